//! How a detector divides the memory that it is lent.

use bytemuck::Pod;

use super::Config;
use crate::Aligned;
use crate::vision::mask::regions_scratch_len;

/// Every part starts on a multiple of this.
const ALIGN: usize = align_of::<Aligned<u8>>();

/// All but the last two have an element for each cell.
pub struct Memory<'a> {
    pub background: &'a mut [u16],
    /// Each cell's luma when it last moved.
    pub resting: &'a mut [u8],
    /// Where the next frame's luma gathers.
    pub incoming: &'a mut [u8],
    pub mask: &'a mut [u8],
    /// 255 in the cells that are watched. Empty unless there is room for zones.
    pub zones: &'a mut [u8],
    pub sums: &'a mut [u32],
    pub runs: &'a mut [u16],
}

/// The bytes that [`Memory::divide`] takes, if a slice can have that many. The sides must fit in
/// 16 bits.
#[inline]
pub const fn len(config: &Config) -> Option<usize> {
    let (width, height) = config.cells();
    let cells = width.wrapping_mul(height);
    // Within these limits nothing below overflows, nor does the size of a frame.
    if cells > isize::MAX as usize / 8
        || config.width().wrapping_mul(config.height()) > usize::MAX / 4
    {
        return None;
    }
    let planes = 3 + config.has_zones() as usize;
    let per_column = padded(4 * width) + padded(2 * regions_scratch_len(width));
    Some(ALIGN - 1 + padded(2 * cells) + planes * padded(cells) + per_column)
}

const fn padded(bytes: usize) -> usize {
    bytes.next_multiple_of(ALIGN)
}

impl<'a> Memory<'a> {
    /// `None` if `memory` is too short.
    #[inline]
    pub fn divide(config: &Config, memory: &'a mut [u8]) -> Option<Self> {
        let (width, height) = config.cells();
        let cells = width * height;
        let skipped = memory.as_ptr().addr().wrapping_neg() % ALIGN;
        let rest = &mut memory.get_mut(skipped..)?;
        Some(Self {
            background: take(rest, cells)?,
            resting: take(rest, cells)?,
            incoming: take(rest, cells)?,
            mask: take(rest, cells)?,
            zones: take(rest, if config.has_zones() { cells } else { 0 })?,
            sums: take(rest, width)?,
            runs: take(rest, regions_scratch_len(width))?,
        })
    }
}

#[inline]
fn take<'a, T: Pod>(rest: &mut &'a mut [u8], len: usize) -> Option<&'a mut [T]> {
    let bytes = len * size_of::<T>();
    let part = rest.split_off_mut(..padded(bytes))?;
    bytemuck::try_cast_slice_mut(part.get_mut(..bytes)?).ok()
}
