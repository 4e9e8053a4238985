//! The 3 by 3 Gaussian blur.
//!
//! Registers walk down a band of rows, one column after another, so that each row is loaded and
//! summed across once and not three times.

use crate::hint::{keep_rolled, prefetch};
use crate::launch_or;
use crate::vision::rows::{line, line_mut, lines};
use crate::warp::{Register, Warp};
use crate::{Argument, Backend, Dst, Error, View, ViewMut};

/// Few enough rows that the processor can prefetch them all.
const BAND: usize = 8;

#[inline]
pub fn blur(
    backend: Backend,
    src: &View<u8>,
    out: &mut (impl Dst<u8> + ?Sized),
) -> Result<(), Error> {
    let mut out = ViewMut::sized(out, src.layout(), Argument::Destination)?;
    if !launch_or!(backend, |w| by_registers(w, src, &mut out), false) {
        by_bytes(src, &mut out);
    }
    Ok(())
}

#[inline(always)]
fn weigh_bytes([side, middle, other]: [u32; 3]) -> u32 {
    side + 2 * middle + other
}

#[inline(always)]
fn weigh<W: Warp>([side, middle, other]: [Register<W, u16>; 3]) -> Register<W, u16> {
    side.wrapping_add(middle)
        .wrapping_add(middle.wrapping_add(other))
}

/// The sums for the even bytes, and for the odd ones.
type Sums<W> = [Register<W, u16>; 2];

#[inline(always)]
fn across<W: Warp>([left, centre, right]: [Register<W, u8>; 3]) -> Sums<W> {
    [
        weigh([left.even(), centre.even(), right.even()]),
        weigh([left.odd(), centre.odd(), right.odd()]),
    ]
}

#[inline(always)]
fn down<W: Warp>([above, here, below]: [Sums<W>; 3]) -> Register<W, u8> {
    let half = here[0].warp().splat(8);
    Register::from_even_odd(
        weigh([above[0], here[0], below[0]]).wrapping_add(half) >> 4,
        weigh([above[1], here[1], below[1]]).wrapping_add(half) >> 4,
    )
}

/// Returns false, having done nothing, if the rows are too short or the pixels too wide.
#[inline(always)]
fn by_registers<W: Warp>(w: W, src: &View<u8>, out: &mut ViewMut<u8>) -> bool {
    let (lanes, pixel) = (w.lanes::<u8>(), src.channels());
    let (len, height) = (src.width() * pixel, lines(src.layout()));
    if pixel > lanes || len < lanes + 2 * pixel {
        return false;
    }
    let (src, last) = (*src, len - lanes);
    let mut out = out.reborrow();
    let mut top = 0;
    while top < height {
        let rows = top..height.min(top + BAND);
        column::<W, FIRST>(w, &src, rows.clone(), 0, &mut out);
        let mut at = lanes;
        while at < last {
            column::<W, INNER>(w, &src, rows.clone(), at.min(last - pixel), &mut out);
            at += lanes;
        }
        column::<W, LAST>(w, &src, rows, last, &mut out);
        top += BAND;
    }
    true
}

/// Where a register lies in its row.
const FIRST: u8 = 0;
const INNER: u8 = 1;
const LAST: u8 = 2;

#[inline(always)]
fn column<W: Warp, const PLACE: u8>(
    w: W,
    src: &View<u8>,
    rows: core::ops::Range<usize>,
    at: usize,
    out: &mut ViewMut<u8>,
) {
    let (stride, pixel) = (src.stride(), src.channels());
    let bottom = (src.height() - 1) * stride + at;
    let (mut from, mut to) = (rows.start * stride + at, rows.start * out.stride() + at);
    let higher = if rows.start > 0 { from - stride } else { from };
    let mut above = across(neighbours::<W, PLACE>(w, src.as_slice(), higher, pixel));
    let mut here = across(neighbours::<W, PLACE>(w, src.as_slice(), from, pixel));
    for _ in rows {
        keep_rolled();
        prefetch(src.as_slice(), from.wrapping_add(BAND.wrapping_mul(stride)));
        from = from.saturating_add(stride).min(bottom);
        let below = across(neighbours::<W, PLACE>(w, src.as_slice(), from, pixel));
        down([above, here, below]).store_whole(out.as_mut_slice(), to);
        (above, here, to) = (here, below, to.wrapping_add(out.stride()));
    }
}

/// The register at `at`, between those a pixel to its left and to its right.
#[inline(always)]
fn neighbours<W: Warp, const PLACE: u8>(
    w: W,
    bytes: &[u8],
    at: usize,
    pixel: usize,
) -> [Register<W, u8>; 3] {
    let centre = w.load_whole(bytes, at);
    let (mut left, mut right) = (centre, centre);
    if PLACE == FIRST {
        for &byte in bytes.get(at..at + pixel).unwrap_or_default().iter().rev() {
            keep_rolled();
            left = left.move_up(byte);
        }
    } else {
        left = w.load_whole(bytes, at - pixel);
    }
    if PLACE == LAST {
        let end = at + w.lanes::<u8>();
        for &byte in bytes.get(end - pixel..end).unwrap_or_default() {
            keep_rolled();
            right = right.move_down(byte);
        }
    } else {
        right = w.load_whole(bytes, at + pixel);
    }
    [left, centre, right]
}

/// Slides along each channel of each row, combining down first.
#[inline(never)]
fn by_bytes(src: &View<u8>, out: &mut ViewMut<u8>) -> Option<()> {
    let (height, pixel) = (lines(src.layout()), src.channels());
    for y in 0..height {
        let out = line_mut(out, y);
        let len = out.len();
        let above = line(src, y.saturating_sub(1)).get(..len)?;
        let here = line(src, y).get(..len)?;
        let below = line(src, (y + 1).min(height - 1)).get(..len)?;
        let column = |x| {
            let (above, here, below) = (*above.get(x)?, *here.get(x)?, *below.get(x)?);
            Some(weigh_bytes([
                u32::from(above),
                u32::from(here),
                u32::from(below),
            ]))
        };
        for mut x in 0..pixel {
            let mut centre = column(x)?;
            let mut left = centre;
            while let Some(byte) = out.get_mut(x) {
                keep_rolled();
                x += pixel;
                let right = column(x).unwrap_or(centre);
                *byte = ((weigh_bytes([left, centre, right]) + 8) >> 4) as u8;
                (left, centre) = (centre, right);
            }
        }
    }
    Some(())
}
