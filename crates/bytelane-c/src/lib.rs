//! bytelane's C interface. `include/bytelane.h` declares and documents every symbol.
//!
//! # Safety
//!
//! Whatever can be checked about a pointer is checked. What remains is the one promise that every
//! unsafe function here relies on, called "the caller's promise": a pointer that passes the checks
//! leads to as many elements as the call says, and nothing else changes them during the call.

#![no_std]
// No one group uses all of the shared modules.
#![cfg_attr(not(feature = "default"), allow(unused))]

#[cfg(all(panic = "abort", not(feature = "object-only")))]
compile_error!(
    "an archive straight from cargo would replace your memcpy and arithmetic helpers with Rust's. \
     Build it with `cargo xtask c-lib` or CMake, as docs/firmware.md shows"
);

/// Defines a C function named `bytelane_` and then the parts in brackets. A body that gives a
/// [`Result`](status::Result) goes through [`status::of`].
macro_rules! export {
    ([$($name:expr),+] fn($($argument:ident: $type:ty),* $(,)?) -> $output:ty $body:block) => {
        // Otherwise a shared library that calls one function would keep and export them all.
        #[cfg(hide_symbols)]
        core::arch::global_asm!(concat!(".hidden bytelane_", $($name),+));

        const _: () = {
            #[unsafe(export_name = concat!("bytelane_", $($name),+))]
            unsafe extern "C" fn export($($argument: $type),*) -> $output $body
        };
    };
    ([$($name:expr),+] fn($($argument:ident: $type:ty),* $(,)?) $body:block) => {
        export!([$($name),+] fn($($argument: $type),*) -> $crate::status::Status {
            // SAFETY: the caller's promise.
            $crate::status::of(#[inline(always)] || unsafe { $body })
        });
    };
}

#[cfg(feature = "detector")]
mod detector;
#[cfg(feature = "div")]
mod div;
#[cfg(feature = "filter")]
mod filter;
mod image;
#[cfg(feature = "lanes")]
mod lanes;
#[cfg(feature = "mask")]
mod mask;
mod memory;
#[cfg(feature = "paint")]
mod paint;
#[cfg(any(feature = "detector", feature = "mask"))]
mod regions;
mod status;
#[cfg(feature = "word")]
mod word;

use core::ffi::c_char;

export!(["backend"] fn() -> *const c_char {
    let name = bytelane::Backend::best().name().as_bytes();
    let names = [c"avx512", c"avx2", c"sse2", c"neon", c"simd128", c"dsp"];
    names.into_iter().find(|known| known.to_bytes() == name).unwrap_or(c"portable").as_ptr()
});

/// Rust demands a handler of an archive. Nothing calls it, which the tests check, so it is dropped.
#[cfg(panic = "abort")]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    loop {
        core::hint::spin_loop();
    }
}
