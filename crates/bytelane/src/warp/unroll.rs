//! The loops of a kernel.

/// Calls a closure with each index of `0..count`, as straight-line code: CUDA's `#pragma unroll`.
///
/// A build for size leaves a `for` loop rolled, and an array of registers that it indexes then lives
/// in memory. `count` should be a constant, and indices from 16 do run in a loop. The closure, which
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
            #[inline(always)]
            $step,
        )
    };
}

/// What [`unroll!`] calls. No part of the API.
#[doc(hidden)]
#[inline(always)]
pub fn unrolled(count: usize, mut step: impl FnMut(usize)) {
    // Unoptimised, each copy would have stack of its own.
    const COPIES: usize = if cfg!(unoptimized) { 0 } else { 16 };
    crate::engine::unrolled::<COPIES>(
        #[inline(always)]
        |index| {
            if index < count {
                step(index);
            }
        },
    );
    for index in COPIES..count {
        step(index);
    }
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
