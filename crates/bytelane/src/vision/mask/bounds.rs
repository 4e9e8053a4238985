//! The box around everything that a mask selects.

use super::runs::any_of_four;
use crate::hint::keep_rolled;
use crate::vision::rows::{line, lines};
use crate::warp::MAX_BYTES;
use crate::warp::Warp;
use crate::{Argument, Backend, Error, View, launch};

/// A rectangle of pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(C)]
pub struct Rect {
    /// The leftmost column.
    pub x: usize,
    /// The top row.
    pub y: usize,
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
}

#[inline]
pub fn bounds(backend: Backend, mask: &View<u8>) -> Result<Option<Rect>, Error> {
    let mask = View::sized(mask, mask.layout().with_channels(1), Argument::Mask)?;
    Ok(if const { MAX_BYTES < 16 } {
        bounds_in_words(&mask)
    } else {
        launch!(backend.for_rows(mask.width()), |w| find_bounds(w, &mask))
    })
}

/// One copy serves every back end and every caller in firmware.
#[inline(never)]
fn bounds_in_words(mask: &View<u8>) -> Option<Rect> {
    launch!(Backend::PORTABLE, |w| find_bounds(w, mask))
}

/// Each row is read up to its first selected pixel, and then backwards as far as the box so far.
#[inline(always)]
fn find_bounds<W: Warp>(w: W, mask: &View<u8>) -> Option<Rect> {
    let (mut left, mut right, mut rows) = (usize::MAX, 0, None);
    for y in 0..lines(mask.layout()) {
        let row = line(mask, y);
        let first = clear_bytes::<W, false>(w, row);
        if first < row.len() {
            (left, right) = (left.min(first), right.max(first));
            right = row.len() - clear_bytes::<W, true>(w, row.get(right..)?);
            rows = Some((rows.map_or(y, |(top, _)| top), y));
        }
    }
    rows.map(|(top, last)| Rect {
        x: left,
        y: top,
        width: right - left,
        height: last + 1 - top,
    })
}

/// How many zeros lie at the front of `bytes`, or at its back.
#[inline(always)]
fn clear_bytes<W: Warp, const BACK: bool>(w: W, bytes: &[u8]) -> usize {
    let (lanes, mut rest) = (w.lanes::<u8>(), bytes);
    while let Some((four, others)) = split::<BACK>(rest, 4 * lanes)
        && lanes >= 16
        && !any_of_four(w, four)
    {
        rest = others;
    }
    while let Some((one, others)) = split::<BACK>(rest, lanes)
        && (lanes >= 8 || one.as_ptr().addr().is_multiple_of(4))
        && !w.load(one).any()
    {
        keep_rolled();
        rest = others;
    }
    if lanes >= 16 {
        let last = split::<BACK>(rest, lanes).map_or(rest, |(one, _)| one);
        let selected = w.load(last).bitmask();
        let clear = if BACK {
            selected.leading_zeros() as usize - (64 - last.len())
        } else {
            selected.trailing_zeros() as usize
        };
        return bytes.len() - rest.len() + clear.min(last.len());
    }
    while let Some(([0], others)) = split::<BACK>(rest, 1) {
        keep_rolled();
        rest = others;
    }
    bytes.len() - rest.len()
}

/// `len` bytes from the front or the back, and the others.
#[inline(always)]
fn split<const BACK: bool>(bytes: &[u8], len: usize) -> Option<(&[u8], &[u8])> {
    if BACK {
        let (others, last) = bytes.split_at_checked(bytes.len().checked_sub(len)?)?;
        Some((last, others))
    } else {
        bytes.split_at_checked(len)
    }
}
