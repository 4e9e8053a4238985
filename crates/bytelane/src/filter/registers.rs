//! What the steps' kernels share.

use crate::warp::{Element, Register, Warp};

/// Runs `$kernel` as `launch!` does, or on the portable back end evaluates `$plain`.
///
/// There a plain loop takes fewer instructions than emulated lanes and unaligned words. It also
/// keeps a second copy of each kernel out of firmware and wasm.
macro_rules! launch_or {
    ($backend:expr, $kernel:expr, $plain:expr $(,)?) => {
        if $backend == $crate::Backend::PORTABLE {
            $plain
        } else {
            $crate::launch!($backend, $kernel)
        }
    };
}
pub(crate) use launch_or;

/// The elements from `at`.
#[inline(always)]
pub fn rest<T>(row: &[T], at: usize) -> &[T] {
    row.get(at..).unwrap_or_default()
}

#[inline(always)]
pub fn rest_mut<T>(row: &mut [T], at: usize) -> &mut [T] {
    row.get_mut(at..).unwrap_or_default()
}

/// The register at `at`, which the caller keeps inside `row`. It has no code for a tail.
#[inline(always)]
pub fn load_whole<W: Warp, T: Element>(w: W, row: &[T], at: usize) -> Register<W, T> {
    match row.get(at..at.wrapping_add(w.lanes::<T>())) {
        Some(whole) => w.load(whole),
        None => {
            debug_assert!(false, "a register at {at} is not within {}", row.len());
            crate::isa::rarely();
            w.splat(T::zeroed())
        }
    }
}

/// Like [`load_whole`].
#[inline(always)]
pub fn store_whole<W: Warp, T: Element>(value: Register<W, T>, row: &mut [T], at: usize) {
    if let Some(whole) = row.get_mut(at..at.wrapping_add(value.warp().lanes::<T>())) {
        value.store(whole);
    } else {
        debug_assert!(false, "a register at {at} is not within {}", row.len());
    }
}

/// Where pieces of `step` start that cover `len`, which is no less. The last overlaps its neighbour.
#[inline(always)]
pub fn overlapping(len: usize, step: usize) -> impl Iterator<Item = usize> {
    (0..len.div_ceil(step)).map(move |index| (index * step).min(len - step))
}

/// Copies the front of `from` to all of `to`.
#[inline(always)]
pub fn copy_row(from: &[u8], to: &mut [u8]) {
    debug_assert!(from.len() >= to.len());
    if crate::isa::MAY_TRAP {
        // Its `memcpy` may make unaligned accesses, even from aligned rows.
        for (to, from) in to.iter_mut().zip(from) {
            crate::isa::keep_rolled();
            *to = *from;
        }
    } else if let Some(from) = from.get(..to.len()) {
        to.copy_from_slice(from);
    }
}
