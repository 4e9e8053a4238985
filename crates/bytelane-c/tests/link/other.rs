//! Another Rust archive in the same firmware, with a panic handler of its own.

#![no_std]

unsafe extern "C" {
    safe fn exit(status: i32) -> !;
}

#[unsafe(no_mangle)]
extern "C" fn other_prime(index: usize) -> u32 {
    [2, 3, 5][index]
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    exit(0)
}
