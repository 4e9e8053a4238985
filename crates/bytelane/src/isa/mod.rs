//! The instruction sets, one file or folder each, and the primitives that define one.
//!
//! An instruction set is a zero-sized token. Holding one proves that the processor has it, which
//! is what makes its methods safe. Everything here is `#[inline(always)]`, so that a kernel becomes
//! one function compiled for that set, whatever the caller's build flags.

#[cfg(any(isa_x86, isa_neon, isa_simd128))]
#[macro_use]
mod instructions;
#[macro_use]
mod tiled;

#[cfg(isa_armv6m)]
pub mod armv6m;
#[cfg(isa_dsp)]
pub mod dsp;
pub mod fetch;
pub mod hint;
#[cfg(isa_neon)]
pub mod neon;
pub mod portable;
#[cfg(isa_simd128)]
pub mod simd128;
#[cfg(isa_x86)]
pub mod x86;

mod cross_lane;
mod derived;
mod each_lane;
mod partial;
mod primitives;
mod tables;
mod token;
#[cfg(any(isa_x86, isa_simd128))]
mod words;

// The instruction set that every processor of the target has.
#[cfg(isa_dsp)]
pub use dsp::Dsp as Native;
#[cfg(isa_neon)]
pub use neon::Neon as Native;
#[cfg(not(any(isa_dsp, isa_neon, isa_simd128, isa_x86)))]
pub use portable::Portable as Native;
#[cfg(isa_simd128)]
pub use simd128::Simd128 as Native;
#[cfg(isa_x86)]
pub use x86::sse2::Sse2 as Native;

pub use cross_lane::Isa;
pub use hint::{keep_rolled, opaque};
pub use primitives::Primitives;
pub use token::Token;

#[cfg(not(isa_armv6m))]
pub use crate::arithmetic::software_divide::div_rem;
#[cfg(isa_armv6m)]
pub use armv6m::div_rem;

/// The bytes in the widest register of any back end of the target, for sizing buffers. It is under 16
/// on a target that has no vectors.
pub const MAX_BYTES: usize = if cfg!(isa_x86) {
    64
} else if cfg!(any(isa_neon, isa_simd128)) {
    16
} else {
    size_of::<crate::arithmetic::swar::Word>()
};

/// Whether a word that is not aligned has to be loaded and stored byte by byte.
pub const NEEDS_ALIGNMENT: bool = cfg!(any(isa_armv6m, target_arch = "riscv32"));

/// Whether the compiler joins neighbouring bytes into unaligned accesses, on a core that faults on
/// those in Device memory or when it is told to trap them.
pub const MAY_TRAP: bool = cfg!(all(
    target_arch = "arm",
    target_os = "none",
    not(isa_armv6m)
));

/// Reads `P` bytes at any address, with no unaligned access where that [`MAY_TRAP`].
///
/// # Safety
///
/// They must be readable.
#[inline(always)]
pub unsafe fn read_bytes<const P: usize>(from: *const u8) -> [u8; P] {
    // SAFETY: they are, and bytes need no alignment.
    unsafe {
        if MAY_TRAP {
            core::array::from_fn(|i| from.add(i).read_volatile())
        } else {
            from.cast::<[u8; P]>().read()
        }
    }
}

/// The counterpart of [`read_bytes`].
///
/// # Safety
///
/// `to` must be writable for `P` bytes.
#[inline(always)]
pub unsafe fn write_bytes<const P: usize>(to: *mut u8, bytes: [u8; P]) {
    // SAFETY: it is, and bytes need no alignment.
    unsafe {
        if MAY_TRAP {
            for (i, byte) in bytes.into_iter().enumerate() {
                to.add(i).write_volatile(byte);
            }
        } else {
            to.cast::<[u8; P]>().write(bytes);
        }
    }
}

/// Marks a branch as seldom taken.
#[cold]
#[inline(always)]
pub fn rarely() {}

/// Asks for the cache line at `at`, which may be any address.
#[inline(always)]
pub fn prefetch(at: *const u8) {
    #[cfg(isa_x86)]
    x86::sse2::prefetch(at);
    let _ = at;
}

/// A whole bulk operation, written once for every instruction set.
pub trait Kernel: Copy {
    type Output;

    /// Whether it may take dot products, and so is worth compiling again for a processor that has
    /// an instruction for them.
    #[cfg_attr(not(isa_x86), allow(dead_code))]
    const TAKES_DOTS: bool = false;

    /// The bytes in each row of its narrowest operand, if a narrower register may suit them better.
    #[inline(always)]
    #[cfg_attr(not(isa_x86), allow(dead_code))]
    fn row_bytes(&self) -> usize {
        usize::MAX
    }

    /// # Safety
    ///
    /// The kernel's pointers must be valid as its type describes.
    unsafe fn run<I: Isa>(self, isa: I) -> Self::Output;

    /// [`run`](Self::run), which if `WIDE` need compile nothing for narrow rows.
    ///
    /// # Safety
    ///
    /// As for `run`. If `WIDE`, [`row_bytes`](Self::row_bytes) must be over two registers.
    #[inline(always)]
    unsafe fn run_rows<const WIDE: bool, I: Isa>(self, isa: I) -> Self::Output {
        // SAFETY: that contract covers `run`'s.
        unsafe { self.run(isa) }
    }
}
