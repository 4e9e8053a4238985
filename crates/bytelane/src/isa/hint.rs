//! Hints to the compiler and the processor, for tuning a kernel. None changes a result.

/// Stops the compiler from unrolling or vectorising the loop that this is in. On Cortex-M a short
/// loop would spend more on setting out than it saves, and on AVX-512 stores would become scatters.
#[inline(always)]
pub fn keep_rolled() {
    #[cfg(all(any(target_arch = "arm", isa_x86), not(miri)))]
    // SAFETY: there is no instruction.
    unsafe {
        core::arch::asm!("", options(nomem, nostack, preserves_flags));
    }
}

/// Hides a value from the compiler, at no cost. On Cortex-M it would otherwise keep an index beside
/// a loop's pointers, and spend an addition on every access.
#[inline(always)]
#[must_use]
pub fn opaque(value: usize) -> usize {
    #[cfg(all(target_arch = "arm", not(miri)))]
    let mut value = value;
    #[cfg(all(target_arch = "arm", not(miri)))]
    // SAFETY: there is no instruction.
    unsafe {
        core::arch::asm!("/* {} */", inout(reg) value, options(pure, nomem, nostack, preserves_flags));
    }
    value
}

/// Asks for the cache line that holds `elements[at]`, which may lie outside the slice. The processor's
/// own prefetching stops at the end of each page. Only x86 takes the hint.
#[inline(always)]
pub fn prefetch<T>(elements: &[T], at: usize) {
    super::prefetch(elements.as_ptr().wrapping_add(at).cast());
}

/// [`prefetch`], or in WebAssembly, which has no such hint, a read of the byte if there is one.
#[inline(always)]
pub fn read_ahead(bytes: &[u8], at: usize) {
    if !cfg!(isa_simd128) {
        prefetch(bytes, at);
    } else if let Some(byte) = bytes.get(at) {
        // SAFETY: a reference is valid to read.
        unsafe { core::ptr::read_volatile(byte) };
    }
}
