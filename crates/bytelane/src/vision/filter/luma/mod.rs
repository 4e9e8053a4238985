//! From camera pixels to luma, shrinking as it reads.

mod direct;
mod narrow;
mod vectors;
mod words;

use core::ops::Range;

use super::Format;
use super::mix::IS_SMALL;
use crate::launch_or;
use crate::vision::rows::{line_mut, lines, rest};
use crate::warp::MAX_BYTES;
use crate::warp::Warp;
use crate::{Argument, Backend, Dst, Error, Layout, View, ViewMut};

/// The factors by which [`to_luma`](crate::filter::to_luma) can shrink.
pub const SHRINKS: &[usize] = &[1, 2, 4, 8, 16];

#[inline]
pub fn to_luma(
    backend: Backend,
    src: &View<u8>,
    format: Format,
    shrink: usize,
    out: &mut (impl Dst<u8> + ?Sized),
) -> Result<(), Error> {
    let blocks = Blocks::new(src, format, shrink)?;
    let (width, height) = (src.width(), src.height());
    let size = Layout::new(width >> blocks.log2, height >> blocks.log2);
    let mut out = ViewMut::sized(out, size, Argument::Destination)?;
    let mut src = *src;
    if shrink == 1 && src.is_dense() && out.is_dense() {
        (src, out) = (src.joined(), out.joined());
    }
    let bands = vectors_first(backend, &src, 0, blocks, &mut [], &mut out);
    for (band, y) in bands.filter(|(band, _)| band.completes) {
        words::convert_band(band, blocks, &mut out, y);
    }
    Ok(())
}

#[inline]
pub fn to_luma_rows(
    backend: Backend,
    rows: &View<u8>,
    y: usize,
    format: Format,
    shrink: usize,
    sums: &mut [u32],
    out: &mut ViewMut<u8>,
) -> Result<(), Error> {
    let blocks = Blocks::new(rows, format, shrink)?;
    let size = Layout::new(rows.width() >> blocks.log2, out.height());
    let mut out = ViewMut::sized(out, size, Argument::Destination)?;
    let (needed, found) = (size.width(), sums.len());
    let sums = (sums.get_mut(..needed)).ok_or(Error::MemoryTooShort { needed, found })?;
    to_luma_rows_that_fit(backend, rows, y, blocks, sums, &mut out);
    Ok(())
}

/// The same for a caller that has checked the sizes once for all its lines.
#[inline(always)]
pub fn to_luma_rows_that_fit(
    backend: Backend,
    rows: &View<u8>,
    y: usize,
    blocks: Blocks,
    sums: &mut [u32],
    out: &mut ViewMut<u8>,
) {
    words::convert_rows(
        vectors_first(backend, rows, y, blocks, sums, out),
        sums,
        out,
    );
}

/// Square blocks of pixels.
#[derive(Clone, Copy)]
pub struct Blocks {
    pub format: Format,
    /// Of a block's side.
    pub log2: u32,
}

impl Blocks {
    #[inline]
    fn new(src: &View<u8>, format: Format, shrink: usize) -> Result<Self, Error> {
        let log2 = shrink_log2(shrink)?;
        if src.channels() != format.channels() {
            return Err(Error::Channels {
                argument: Argument::Source,
                expected: format.channels(),
                found: src.channels(),
            });
        }
        Ok(Self { format, log2 })
    }

    #[inline(always)]
    fn side(self) -> usize {
        1 << self.log2
    }

    /// The bytes in one row of a block.
    #[inline(always)]
    fn row_bytes(self) -> usize {
        self.format.channels() << self.log2
    }

    /// A block's sum over 2 to this power is its luma.
    #[inline(always)]
    fn shift(self) -> u32 {
        8 + 2 * self.log2
    }
}

#[inline]
const fn shrink_log2(shrink: usize) -> Result<u32, Error> {
    match shrink {
        1 => Ok(0),
        2 => Ok(1),
        4 => Ok(2),
        8 => Ok(3),
        16 => Ok(4),
        found => Err(Error::Shrink { found }),
    }
}

/// Some rows of one row of blocks.
#[derive(Clone, Copy)]
struct Band<'a> {
    /// From the start of the first row.
    bytes: &'a [u8],
    stride: usize,
    rows: usize,
    /// Whether earlier rows of these blocks are in the sums.
    continues: bool,
    /// Whether the blocks end with these rows.
    completes: bool,
}

/// Divides rows that start at row `y` of a frame into bands, each with its row of the result.
struct Bands<'a> {
    src: View<'a, u8>,
    blocks: Blocks,
    y: usize,
    rows: Range<usize>,
}

impl<'a> Iterator for Bands<'a> {
    type Item = (Band<'a>, usize);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        let (stride, side) = (self.src.stride(), self.blocks.side());
        let (first, y) = (self.rows.start, self.y + self.rows.start);
        let above = y & (side - 1);
        let rows = (side - above).min(self.rows.len());
        self.rows.start += rows;
        let band = Band {
            bytes: rest(self.src.as_slice(), first.wrapping_mul(stride)),
            stride,
            rows,
            continues: above > 0,
            completes: above + rows == side,
        };
        (rows > 0).then_some((band, y >> self.blocks.log2))
    }
}

/// Converts what vectors can, and returns the other bands. Those may go past the end of `out`.
///
/// `sums` may be empty if `src` starts at the top of a block, and no call will follow.
#[inline(always)]
fn vectors_first<'a>(
    backend: Backend,
    src: &View<'a, u8>,
    y: usize,
    blocks: Blocks,
    sums: &mut [u32],
    out: &mut ViewMut<u8>,
) -> Bands<'a> {
    let mut bands = Bands {
        src: *src,
        blocks,
        y,
        rows: 0..lines(src.layout()),
    };
    if const { MAX_BYTES >= 16 } {
        let end = lines(out.layout()).min(usize::MAX >> blocks.log2) << blocks.log2;
        bands.rows.end = bands.rows.end.min(end.saturating_sub(y));
        if const { !IS_SMALL } && narrow::suits(&bands, out.width()) {
            narrow::convert(backend, &mut bands, out);
        }
        on_widest(backend, &mut bands, sums, out);
    }
    bands
}

#[inline(always)]
fn on_widest(backend: Backend, bands: &mut Bands, sums: &mut [u32], out: &mut ViewMut<u8>) {
    let backend = backend.for_rows(out.width() << bands.blocks.log2);
    launch_or!(backend, |w| by_vectors(w, bands, sums, out), ());
}

/// Takes no band if the rows are shorter than a register of pixels.
#[inline(always)]
fn by_vectors<W: Warp>(w: W, bands: &mut Bands, sums: &mut [u32], out: &mut ViewMut<u8>) {
    let blocks = bands.blocks;
    if out.width() << blocks.log2 < w.lanes::<u8>() {
        return;
    }
    let (mut buffer, mut is_direct) = (None, true);
    while let Some((band, y)) = bands.next() {
        if is_direct && band.rows == blocks.side() {
            is_direct = false;
            let more = bands.rows.len() >> blocks.log2;
            if let Ok(mut out) = out.crop(0, y, out.width(), 1 + more)
                && direct::convert(w, band, blocks, &mut out).is_some()
            {
                bands.rows.start += more << blocks.log2;
                continue;
            }
        }
        let buffer = buffer.get_or_insert_with(vectors::buffer);
        vectors::convert_band(w, band, blocks, buffer, sums, line_mut(out, y));
    }
}
