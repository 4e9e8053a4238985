//! The loops of a kernel.

/// Calls a closure with each index of `0..count`, as straight-line code: CUDA's `#pragma unroll`.
///
/// A build for size leaves a `for` loop rolled, and an array of registers that it indexes then lives
/// in memory. `count` should be known to the compiler, and indices from 64 do run in a loop. The closure, which
/// must be written in the call, is inlined as that of [`launch!`](crate::launch) is.
///
/// ```
/// use bytelane::{launch, unroll};
///
/// let rows = [[1u8, 9], [7, 2], [3, 4]];
/// let mut highest = [0; 2];
/// launch!(|w| {
///     let mut most = w.splat(0);
///     unroll!(3, |y| most = most.max(w.load(&rows[y])));
///     most.store(&mut highest);
/// });
/// assert_eq!(highest, [7, 9]);
/// ```
#[macro_export]
macro_rules! unroll {
    ($count:expr, $step:expr $(,)?) => {
        $crate::warp::unrolled(
            $count,
            &mut $crate::warp::as_step(
                #[inline(always)]
                $step,
            ),
        )
    };
}

/// What [`unroll!`] calls. No part of the API.
///
/// The compiler inlines direct calls before it drops the steps past `count`, and nested levels would
/// multiply those copies. Behind `dyn`, it finds the closure only once they are gone.
#[doc(hidden)]
#[inline(always)]
#[allow(
    clippy::identity_op,
    clippy::absurd_extreme_comparisons,
    reason = "the first step"
)]
pub fn unrolled(count: usize, step: &mut dyn FnMut(usize)) {
    macro_rules! steps {
        ($($eights:literal)*) => {$(steps!($eights; 0 1 2 3 4 5 6 7);)*};
        ($eights:literal; $($ones:literal)*) => {$(
            if count <= $eights + $ones {
                return;
            }
            step($eights + $ones);
        )*};
    }
    // Unoptimised, each copy would have stack of its own.
    const COPIES: usize = if cfg!(unoptimized) { 0 } else { 64 };
    if const { COPIES > 0 } {
        steps!(0 8 16 24 32 40 48 56);
    }
    for index in COPIES..count {
        step(index);
    }
}

/// Gives the closure of [`unroll!`] its type. No part of the API.
#[doc(hidden)]
#[inline(always)]
pub fn as_step<F: FnMut(usize)>(step: F) -> F {
    step
}

/// Where pieces of `step` start that cover `len`. The last overlaps its neighbour, so a loop whose
/// results do not feed its inputs needs no tail. There are none if `len` is less than `step`.
///
/// ```
/// assert!(bytelane::warp::overlapping(10, 4).eq([0, 4, 6]));
/// ```
#[inline(always)]
pub fn overlapping(len: usize, step: usize) -> impl Iterator<Item = usize> {
    let pieces = if len < step {
        0
    } else {
        len.div_ceil(step.max(1))
    };
    (0..pieces).map(move |index| (index * step).min(len - step))
}
