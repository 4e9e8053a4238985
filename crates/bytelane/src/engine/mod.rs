//! From a call's arguments to a running loop: the checks, the choice of a back end, and the loops.
//!
//! Kernels work on raw pointers, because a destination may also be an input, and count in bytes.
//! `plan` checks the arguments that they are made from.

pub mod measure;
pub mod operand;
pub mod paint;
pub mod plan;
pub mod walk;

mod backend;
mod diff;
mod fill;
mod masked;
mod pixel;
mod repeats;
mod run;
mod tiles;

use core::mem::MaybeUninit;

pub(crate) use backend::functions_and_methods;
pub use backend::{Backend, Best};
pub use masked::RunMasked;
pub use repeats::Repeats;
pub use run::Run;

use crate::isa::Isa;

/// One register of results from a register of each input.
pub trait Formula<const N: usize>: Copy {
    fn apply<I: Isa>(self, isa: I, inputs: [I::V; N]) -> I::V;
}

/// Where the rows of an operand lie.
#[derive(Clone, Copy)]
pub struct Rows {
    pub start: *mut u8,
    /// In bytes. With a single row it may be any value.
    pub stride: usize,
}

impl Rows {
    #[inline(always)]
    fn one(start: *const u8) -> Self {
        Self {
            start: start.cast_mut(),
            stride: 0,
        }
    }

    #[inline(always)]
    fn row(self, y: usize) -> *mut u8 {
        self.start.wrapping_add(y.wrapping_mul(self.stride))
    }
}

/// How much there is to do. Either both are zero, or neither is.
#[derive(Clone, Copy)]
pub struct Extent {
    /// In bytes for lane kernels, and in pixels for mask kernels.
    pub width: usize,
    pub height: usize,
}

impl Extent {
    #[inline(always)]
    fn row(width: usize) -> Self {
        let height = usize::from(width > 0);
        Self { width, height }
    }
}

/// Calls `step` for `0..N` as straight-line code, which a `for` loop is not when a build
/// optimises for size. `N` is at most 16.
#[inline(always)]
pub fn unrolled<const N: usize>(mut step: impl FnMut(usize)) {
    macro_rules! steps {
        ($($index:literal)*) => {$(
            if const { N > $index } {
                step($index);
            }
        )*};
    }
    steps!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
}

/// `array::from_fn` for each of up to four operands, as straight-line code that is always inlined.
///
/// Every kernel holds hundreds of these, so their form sets the time of a build. [`unrolled`] would
/// copy its 16 steps at each level of nesting, and `[value; N]` would start out as a loop.
#[inline(always)]
pub fn each<T: Copy, const N: usize>(mut element: impl FnMut(usize) -> T) -> [T; N] {
    const { assert!(N <= 4) };
    let mut array = MaybeUninit::<[T; N]>::uninit();
    let first = array.as_mut_ptr().cast::<T>();
    // SAFETY: each of the `N` elements is written.
    unsafe {
        if const { N > 0 } {
            *first = element(0);
        }
        if const { N > 1 } {
            *first.add(1) = element(1);
        }
        if const { N > 2 } {
            *first.add(2) = element(2);
        }
        if const { N > 3 } {
            *first.add(3) = element(3);
        }
        array.assume_init()
    }
}
