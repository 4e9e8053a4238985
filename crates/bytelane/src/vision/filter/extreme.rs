//! The least or the greatest byte of a square: the kernels of erosion and dilation.
//!
//! Into another image, a small square takes one pass: the extremes down its rows go to a buffer, and
//! are read back across. A larger one goes on from there in place.
//!
//! In place, each pass takes the extreme of four corners that the pass has not yet written. Passes
//! that look right and down, at distances of 1, 2, 4 and so on, grow a square of side `radius + 1`.
//! As many that look left and up, and so run backwards, complete it.

use core::cell::Cell;

use super::mix::IS_SMALL;
use crate::hint::{keep_rolled, prefetch};
use crate::vision::rows::{copy_row, for_any_rows, line, line_mut, lines, rest};
use crate::warp::overlapping;
use crate::warp::{Register, Warp};
use crate::{Aligned, Argument, Backend, Dst, Error, View, ViewMut};
use crate::{launch_or, unroll};

/// The greatest radius of one pass, and the most bytes that it may reach to either side.
const DIRECT_RADIUS: usize = 8;
const REACH: usize = 64;
/// The bytes of a row that are buffered at a time.
const PIECE: usize = 2048;

#[inline(always)]
fn pick<W: Warp, const MAX: bool>(a: Register<W, u8>, b: Register<W, u8>) -> Register<W, u8> {
    if MAX { a.max(b) } else { a.min(b) }
}

#[inline(always)]
fn pick_of_three<W: Warp, const MAX: bool>([a, b, c]: [Register<W, u8>; 3]) -> Register<W, u8> {
    pick::<W, MAX>(pick::<W, MAX>(a, b), c)
}

#[inline(always)]
fn pick_byte<const MAX: bool>(a: u8, b: u8) -> u8 {
    if MAX { a.max(b) } else { a.min(b) }
}

/// Dilates if `MAX`, and otherwise erodes.
#[inline]
pub fn extreme<const MAX: bool>(
    backend: Backend,
    src: &View<u8>,
    radius: usize,
    out: &mut (impl Dst<u8> + ?Sized),
) -> Result<(), Error> {
    let mut out = ViewMut::sized(out, src.layout(), Argument::Destination)?;
    apart::<MAX>(backend, src, radius, &mut out);
    Ok(())
}

#[inline]
fn apart<const MAX: bool>(backend: Backend, src: &View<u8>, radius: usize, out: &mut ViewMut<u8>) {
    let done = launch_or!(
        match radius {
            1 => for_any_rows(backend, src.layout()),
            _ => backend.for_rows(src.width() * src.channels()),
        },
        |w| directly::<_, MAX>(w, *src, radius, out.reborrow()),
        0
    );
    if done == 0 {
        for y in 0..lines(src.layout()) {
            copy_row(line(src, y), line_mut(out, y));
        }
    }
    extreme_in_place::<MAX>(backend, out, radius - done);
}

/// Returns as much of `radius` as it has done. If that is 0, it has written nothing.
#[inline(always)]
fn directly<W: Warp, const MAX: bool>(
    w: W,
    src: View<u8>,
    radius: usize,
    mut out: ViewMut<u8>,
) -> usize {
    let (lanes, pixel, stride) = (w.lanes::<u8>(), src.channels(), src.stride());
    let (len, height) = (src.width() * pixel, lines(src.layout()));
    if const { !IS_SMALL } && radius == 1 {
        let done = w.map_3x3(
            &src,
            &mut out,
            pick_of_three::<W, MAX>,
            pick_of_three::<W, MAX>,
        );
        return done.is_ok().into();
    }
    let radius = radius.min(DIRECT_RADIUS).min(REACH / pixel.max(1));
    if radius == 0 || len < lanes {
        return 0;
    }
    let (piece, outside) = (PIECE.min(len), w.splat(if MAX { 0u8 } else { 255 }));
    // Byte `REACH` is the piece's first.
    let buffer = &mut Aligned([0; PIECE + 3 * REACH]).0;
    for y in 0..height {
        let top = y.saturating_sub(radius);
        let (rows, count) = (
            rest(src.as_slice(), top * stride),
            height.min(y + radius + 1) - top,
        );
        let out = line_mut(&mut out, y);
        for start in overlapping(len, piece) {
            let (from, to) = (start.saturating_sub(REACH), len.min(start + piece + REACH));
            for at in (0..REACH).step_by(lanes) {
                outside.store_whole(buffer, at);
                outside.store_whole(buffer, REACH + to - start + at);
            }
            let (rows, out) = (rest(rows, from), out.get_mut(start..start + piece));
            let line = buffer.get_mut(REACH + from - start..REACH + to - start);
            let (line, out) = (line.unwrap_or_default(), out.unwrap_or_default());
            extremes::<W, MAX>(w, rows, stride, count, line, out);
            let line = rest(buffer, REACH - radius * pixel);
            let next_row = rest(rows, count.wrapping_mul(stride));
            extremes::<W, MAX>(w, line, pixel, 2 * radius + 1, out, next_row);
        }
    }
    radius
}

/// Fills `out` with the extremes of `count` rows of `bytes` that start `step` apart, several at a
/// time. Taking a row twice changes nothing. Meanwhile as many bytes of `soon` are fetched.
#[inline(always)]
fn extremes<W: Warp, const MAX: bool>(
    w: W,
    bytes: &[u8],
    step: usize,
    count: usize,
    out: &mut [u8],
    soon: &[u8],
) -> Option<()> {
    const TOGETHER: usize = if IS_SMALL { 3 } else { 6 };
    let (lanes, len) = (w.lanes::<u8>(), out.len());
    let last = len.checked_sub(lanes)?;
    let row = |index: usize| rest(bytes, index.min(count - 1) * step).get(..len);
    let mut first = 0;
    while first < count {
        let mut rows = [bytes; TOGETHER];
        unroll!(TOGETHER, |i| rows[i] = row(first + i).unwrap_or_default());
        rows.iter().all(|row| row.len() == len).then_some(())?;
        let mut at = 0;
        while at < last {
            prefetch(soon, at);
            fold::<W, MAX, TOGETHER>(w, rows, first > 0, out, at);
            at += lanes;
        }
        fold::<W, MAX, TOGETHER>(w, rows, first > 0, out, last);
        first += TOGETHER;
    }
    Some(())
}

#[inline(always)]
fn fold<W: Warp, const MAX: bool, const N: usize>(
    w: W,
    rows: [&[u8]; N],
    with_out: bool,
    out: &mut [u8],
    at: usize,
) {
    let mut best = w.load_whole(rows[0], at);
    unroll!(N, |i| best =
        pick::<W, MAX>(best, w.load_whole(rows[i], at)));
    if with_out {
        best = pick::<W, MAX>(best, w.load_whole(out, at));
    }
    best.store_whole(out, at);
}

#[inline]
pub fn extreme_in_place<const MAX: bool>(backend: Backend, image: &mut ViewMut<u8>, radius: usize) {
    let size = image.layout();
    let radius = radius.min(size.width().max(lines(size)));
    for backwards in [false, true] {
        let mut reached = 0;
        while reached < radius {
            keep_rolled();
            let distance = (reached + 1).min(radius - reached);
            reached += distance;
            let pass = Pass {
                len: size.width() * size.channels(),
                height: lines(size),
                stride: size.stride(),
                across: distance.min(size.width()) * size.channels(),
                down: distance,
                backwards,
            };
            if !launch_or!(
                backend.for_rows(pass.len - pass.across),
                |w| pass.by_registers::<_, MAX>(w, image.as_mut_slice()),
                false
            ) {
                pass.by_bytes(image.as_mut_slice(), slide::<MAX>);
            }
        }
    }
}

/// One pass in place. `len`, `stride` and `across` count bytes.
#[derive(Clone, Copy)]
struct Pass {
    len: usize,
    height: usize,
    stride: usize,
    across: usize,
    down: usize,
    backwards: bool,
}

impl Pass {
    /// Where the row starts that is written in turn `index`, and the row of its other corners.
    /// What lies outside is ignored, as it is if the row stands in for it.
    #[inline(always)]
    fn rows(self, index: usize) -> (usize, usize) {
        let other = if self.down < self.height - index {
            index + self.down
        } else {
            index
        };
        let start = |y| {
            self.stride
                * if self.backwards {
                    self.height - 1 - y
                } else {
                    y
                }
        };
        (start(index), start(other))
    }

    /// The wrapping offset of `len` in the direction of the pass.
    #[inline(always)]
    fn ahead(self, len: usize) -> usize {
        if self.backwards {
            len.wrapping_neg()
        } else {
            len
        }
    }

    /// Returns false, having done nothing, if the rows are too short.
    #[inline(always)]
    fn by_registers<W: Warp, const MAX: bool>(self, w: W, bytes: &mut [u8]) -> bool {
        let (lanes, side) = (w.lanes::<u8>(), self.ahead(self.across));
        let Some(last) = (self.len - self.across).checked_sub(lanes) else {
            return false;
        };
        let (first, end, edge) = if self.backwards {
            (self.across + last, self.across, 0)
        } else {
            (0, last, last + lanes)
        };
        for index in 0..self.height {
            let (row, other) = self.rows(index);
            // The register at the far end overlaps another, so it is read before any is written.
            let at_end = corners::<W, MAX>(w, bytes, [row + end, other + end], side);
            let mut x = first;
            for _ in 0..last.div_ceil(lanes) {
                keep_rolled();
                corners::<W, MAX>(w, bytes, [row + x, other + x], side).store_whole(bytes, row + x);
                x = x.wrapping_add(self.ahead(lanes));
            }
            // The pixels at the edge have no corners to their side.
            for x in edge..edge + self.across {
                keep_rolled();
                if let (Some(far), Some(byte)) =
                    (bytes.get(other + x).copied(), bytes.get_mut(row + x))
                {
                    *byte = pick_byte::<MAX>(*byte, far);
                }
            }
            at_end.store_whole(bytes, row + end);
        }
        true
    }

    #[inline(never)]
    fn by_bytes(self, bytes: &mut [u8], slide: Slide) -> Option<()> {
        let cells = Cell::from_mut(bytes).as_slice_of_cells();
        for index in 0..self.height {
            let (row, other) = self.rows(index);
            let (row, other) = (
                cells.get(row..)?.get(..self.len)?,
                cells.get(other..)?.get(..self.len)?,
            );
            let first = if self.backwards {
                self.len - self.across
            } else {
                0
            };
            for x in first..first + self.across {
                keep_rolled();
                slide(row, other, x, self.ahead(self.across));
            }
        }
        Some(())
    }
}

type Slide = fn(&[Cell<u8>], &[Cell<u8>], usize, usize) -> Option<()>;

/// Writes the bytes of `row` at `x` and at each wrapping `step` from it. `other` may be `row`.
#[inline(never)]
fn slide<const MAX: bool>(
    row: &[Cell<u8>],
    other: &[Cell<u8>],
    mut x: usize,
    step: usize,
) -> Option<()> {
    let other = other.get(..row.len())?;
    let column = |x: usize| Some((row.get(x)?, u32::from(other.get(x)?.get())));
    let pick = |a: u32, b: u32| if MAX { a.max(b) } else { a.min(b) };
    let (mut cell, far) = column(x)?;
    let mut last = pick(cell.get().into(), far);
    loop {
        keep_rolled();
        x = x.wrapping_add(step);
        let Some((near, far)) = column(x) else {
            cell.set(last as u8);
            return Some(());
        };
        let next = pick(near.get().into(), far);
        cell.set(pick(last, next) as u8);
        (cell, last) = (near, next);
    }
}

#[inline(always)]
fn corners<W: Warp, const MAX: bool>(
    w: W,
    bytes: &[u8],
    [near, far]: [usize; 2],
    side: usize,
) -> Register<W, u8> {
    let column = pick::<W, MAX>(w.load_whole(bytes, near), w.load_whole(bytes, far));
    let (near, far) = (near.wrapping_add(side), far.wrapping_add(side));
    pick::<W, MAX>(
        column,
        pick::<W, MAX>(w.load_whole(bytes, near), w.load_whole(bytes, far)),
    )
}
