//! The loops of [`Warp::map_3x3`].
//!
//! Within a band of rows, the middle goes from left to right, four rows at a time. The columns at the
//! edges, whose neighbours are not all in memory, then go from top to bottom.

use core::convert::identity;
use core::ops::Range;

use super::{Register, Warp};
use crate::isa::fetch::{whole, whole_mut};
use crate::isa::hint::keep_rolled;
use crate::{View, ViewMut, unroll};

/// Few enough rows that the edges still find them in a near cache.
const BAND: usize = 16;
/// The rows that are written together. Two more are read, and their addresses all fit in registers.
const ROWS: usize = 4;

type Three<W> = [Register<W, u8>; 3];

/// `out` has the size and channels of `src`.
#[inline(always)]
pub fn walk<W: Warp, S: Copy>(
    w: W,
    src: View<u8>,
    mut out: ViewMut<u8>,
    across: impl Fn(Three<W>) -> S,
    down: impl Fn([S; 3]) -> Register<W, u8>,
) {
    let (lanes, pixel) = (W::BYTES, src.channels());
    let len = src.width() * pixel;
    let (mut top, height) = (0, if len == 0 { 0 } else { src.height() });
    let has_middle = height >= ROWS && pixel <= lanes && len >= 2 * lanes + pixel;
    while top < height {
        let rows = top..height.min(top + BAND);
        while has_middle && top < rows.end {
            middle(w, src, top.min(height - ROWS), &mut out, &across, &down);
            top += ROWS;
        }
        let (mut at, last) = (0, len.saturating_sub(lanes));
        loop {
            column(w, src, rows.clone(), at, &mut out, &across, &down);
            if at == last {
                break;
            }
            at = if has_middle {
                last
            } else {
                last.min(at + lanes)
            };
        }
        top = rows.end;
    }
}

/// All but the first and the last register of the rows from `top`.
#[inline(always)]
fn middle<W: Warp, S: Copy>(
    w: W,
    src: View<u8>,
    top: usize,
    out: &mut ViewMut<u8>,
    across: &impl Fn(Three<W>) -> S,
    down: &impl Fn([S; 3]) -> Register<W, u8>,
) -> Option<()> {
    let (lanes, pixel, out_stride) = (W::BYTES, src.channels(), out.stride());
    let len = (src.width() * pixel).checked_sub(2 * lanes)?.max(lanes);
    let mut rows = [&[][..]; ROWS + 2];
    for (index, row) in rows.iter_mut().enumerate() {
        let y = (top + index).saturating_sub(1).min(src.height() - 1);
        *row = whole(
            src.as_slice(),
            y * src.stride() + lanes - pixel,
            len + 2 * pixel,
        )?;
    }
    let mut outs = <[&mut [u8]; ROWS]>::default();
    let mut rest = out.as_mut_slice().get_mut(top * out_stride + lanes..)?;
    for out in &mut outs {
        let (row, below) = rest.split_at_mut_checked(out_stride.min(rest.len()))?;
        (*out, rest) = (row.get_mut(..len)?, below);
    }
    let (mut at, last) = (0, len - lanes);
    loop {
        let combine = identity(
            #[inline(always)]
            |row: &[u8]| {
                let bytes = whole(row, at, lanes + 2 * pixel)?;
                let [left, centre, right] = [
                    whole(bytes, 0, lanes)?,
                    whole(bytes, pixel, lanes)?,
                    whole(bytes, 2 * pixel, lanes)?,
                ];
                Some(across([w.load(left), w.load(centre), w.load(right)]))
            },
        );
        let (mut above, mut here) = (combine(rows[0])?, combine(rows[1])?);
        unroll!(ROWS, |y| {
            if let Some(below) = combine(rows[y + 2]) {
                down([above, here, below]).store_whole(outs[y], at);
                (above, here) = (here, below);
            }
        });
        if at == last {
            return Some(());
        }
        at = last.min(at + lanes);
    }
}

/// The register at `at` of each of `rows`, wherever in the row that is.
#[inline(always)]
fn column<W: Warp, S: Copy>(
    w: W,
    src: View<u8>,
    rows: Range<usize>,
    at: usize,
    out: &mut ViewMut<u8>,
    across: &impl Fn(Three<W>) -> S,
    down: &impl Fn([S; 3]) -> Register<W, u8>,
) -> Option<()> {
    let (stride, pixel) = (src.stride(), src.channels());
    let (len, out_stride) = (src.width() * pixel, out.stride());
    let combine = identity(
        #[inline(always)]
        |from: usize| {
            Some(across(at_edge(
                w,
                whole(src.as_slice(), from, len)?,
                at,
                pixel,
            )?))
        },
    );
    let bottom = (src.height() - 1) * stride;
    let (mut from, mut to) = (rows.start * stride, rows.start * out_stride + at);
    let (mut above, mut here) = (combine(from.saturating_sub(stride))?, combine(from)?);
    for _ in rows {
        keep_rolled();
        from = from.saturating_add(stride).min(bottom);
        let below = combine(from)?;
        down([above, here, below]).store(whole_mut(out.as_mut_slice(), to, len.min(W::BYTES))?);
        (above, here, to) = (here, below, to.wrapping_add(out_stride));
    }
    Some(())
}

/// The register at `at`, between its neighbours. A byte that has none to one side stands in for it.
///
/// Neighbours that would start or end outside the row are loaded from within it, and turned into place.
#[inline(always)]
fn at_edge<W: Warp>(w: W, row: &[u8], at: usize, pixel: usize) -> Option<Three<W>> {
    let (before, after) = (at.saturating_sub(pixel), at + pixel);
    let nearest = after.min(row.len().saturating_sub(W::BYTES));
    let [left, centre, right] = if row.len() < W::BYTES {
        [w.load(row); 3]
    } else {
        [
            w.load(whole(row, before, W::BYTES)?),
            w.load(whole(row, at, W::BYTES)?),
            w.load(whole(row, nearest, W::BYTES)?),
        ]
    };
    let missing = pixel.saturating_sub(at);
    Some([
        centre.first_lanes(missing, left.rotate(missing.wrapping_neg())),
        centre,
        (right.rotate(after - nearest)).first_lanes(row.len().saturating_sub(after), centre),
    ])
}
