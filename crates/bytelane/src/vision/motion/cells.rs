//! What a detector knows of each cell, in the memory that it is lent.

use core::ops::Range;

use bytemuck::Pod;

use super::Config;
use crate::hint::{keep_rolled, opaque};
use crate::vision::rows::rest;
use crate::warp::{MAX_BYTES, Register, Warp};
use crate::{Aligned, Layout};

/// Every plane starts on a multiple of this, and has a multiple of this many elements. So a loop
/// over registers needs no tail. The elements past the last cell stay 0.
const ALIGN: usize = align_of::<Aligned<u8>>();
const _: () = assert!(ALIGN >= MAX_BYTES);

/// The bits of a cell's state that count the frames since its region moved, from 1. They are 0 if
/// the cell was not selected.
pub const STILL: u8 = 7;
/// Its region was a thing, which the background should not learn.
pub const THING: u8 = 1 << 3;
/// Its region was reported.
pub const REPORTED: u8 = 1 << 4;
/// It is watched, and one of the eight cells around it is not.
pub const FENCED: u8 = 1 << 5;
/// It is fenced, or on the edge of the frame.
pub const BORDER: u8 = 1 << 6;
/// It is outside the zones.
pub const UNWATCHED: u8 = 1 << 7;
/// The bits that do not change from frame to frame.
pub const PLACE: u8 = FENCED | BORDER | UNWATCHED;

pub struct Cells<'a> {
    pub width: usize,
    pub height: usize,
    /// In 256ths of a level, and at most 255 levels.
    pub background: &'a mut [u16],
    /// Four times the cell's usual distance from the background, in 256ths of a level.
    pub spread: &'a mut [u16],
    /// Of the latest frame, blurred.
    pub luma: &'a mut [u8],
    /// The cell's luma when it last moved. A slow walker differs from the last frame by less than
    /// the noise, but this way small changes add up.
    pub resting: &'a mut [u8],
    pub mask: &'a mut [u8],
    pub state: &'a mut [u8],
    /// Where the state has [`THING`], the frames in which that thing has moved.
    pub age: &'a mut [u8],
    /// Where the next frame's luma gathers. Once that is blurred, the other steps work here.
    pub scratch: &'a mut [u16],
    /// For the row of cells that is arriving.
    pub sums: &'a mut [u32],
}

/// The scratch holds two numbers for each run of the mask. Closing leaves three cells between runs,
/// but zones can part them by one.
const fn scratch_len(config: &Config) -> usize {
    let (width, height) = config.cells();
    let runs = (width >> if config.has_zones() { 1 } else { 2 }) + 1;
    2 * runs * height
}

/// The bytes that [`Cells::divide`] takes, if a slice can have that many. The sides must fit in
/// 16 bits.
#[inline]
pub const fn memory_len(config: &Config) -> Option<usize> {
    let (width, height) = config.cells();
    let cells = width.wrapping_mul(height);
    // Within these limits nothing below overflows, nor does the size of a frame.
    if cells > isize::MAX as usize / 16
        || config.width().wrapping_mul(config.height()) > usize::MAX / 4
    {
        return None;
    }
    Some(ALIGN - 1 + 9 * padded(cells) + padded(2 * scratch_len(config)) + 4 * width)
}

const fn padded(len: usize) -> usize {
    len.next_multiple_of(ALIGN)
}

impl<'a> Cells<'a> {
    /// Clears `memory`, which must have [`memory_len`] bytes.
    #[inline]
    pub fn divide(config: &Config, memory: &'a mut [u8]) -> Option<Self> {
        let (width, height) = config.cells();
        let len = padded(width * height);
        fill(memory, 0);
        let skipped = memory.as_ptr().addr().wrapping_neg() % ALIGN;
        let rest = &mut memory.get_mut(skipped..)?;
        let (background, spread) = take(rest, 2 * len)?.split_at_mut_checked(len)?;
        let scratch = take(rest, padded(2 * scratch_len(config)) / 2)?;
        let mut plane = || rest.split_off_mut(..len);
        let cells = Self {
            width,
            height,
            background,
            spread,
            luma: plane()?,
            resting: plane()?,
            mask: plane()?,
            state: plane()?,
            age: plane()?,
            scratch,
            sums: take(rest, width)?,
        };
        mark_edges(cells.state, width, width * height);
        Some(cells)
    }

    #[inline(always)]
    pub fn count(&self) -> usize {
        self.width * self.height
    }

    #[inline(always)]
    pub fn layout(&self) -> Layout {
        Layout::new(self.width, self.height).with_channels(1)
    }

    /// Selects the cells whose state has one of `bits`.
    #[inline(never)]
    pub fn select(&mut self, bits: u8) {
        for (mask, state) in self.mask.iter_mut().zip(&*self.state) {
            rolled_in_firmware();
            *mask = if state & bits == 0 { 0 } else { 255 };
        }
    }
}

/// Gives [`BORDER`] to the cells on the edge of the frame, which has `count` of them.
#[inline(never)]
pub fn mark_edges(states: &mut [u8], width: usize, count: usize) {
    let mut x = 0;
    for (at, state) in states.iter_mut().enumerate().take(count) {
        keep_rolled();
        x = if x == width { 1 } else { x + 1 };
        if x == 1 || x == width || at < width || at + width >= count {
            *state |= BORDER;
        }
    }
}

#[inline]
fn take<'a, T: Pod>(rest: &mut &'a mut [u8], len: usize) -> Option<&'a mut [T]> {
    bytemuck::try_cast_slice_mut(rest.split_off_mut(..len * size_of::<T>())?).ok()
}

/// For a loop that the compiler should vectorise where it can, and keep small elsewhere.
#[inline(always)]
pub fn rolled_in_firmware() {
    if const { MAX_BYTES < 16 } {
        keep_rolled();
    }
}

/// Counts to `N`, which a Cortex-M's compiler then cannot unroll.
#[inline(always)]
pub fn times<const N: usize>() -> impl Iterator<Item = usize> {
    let hidden = |count| {
        if const { MAX_BYTES < 16 } {
            opaque(count)
        } else {
            count
        }
    };
    (0..hidden(N)).map(hidden)
}

#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline(always))]
pub fn fill(bytes: &mut [u8], value: u8) {
    for byte in bytes {
        rolled_in_firmware();
        *byte = value;
    }
}

/// The first cell of `range` in which `bit` is set, or is not. If there is none, its end.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline(always))]
pub fn find(plane: &[u8], bit: u8, is_set: bool, range: Range<usize>) -> usize {
    let (mut at, end, flip) = (range.start, range.end, if is_set { 0 } else { bit });
    // Most runs are shorter than a register, and a word takes less to set up.
    while const { MAX_BYTES >= 16 }
        && at < end
        && let Some(&eight) = rest(plane, at).first_chunk()
    {
        let found = u64::from_le_bytes(eight) & u64::from_le_bytes([bit; 8])
            ^ u64::from_le_bytes([flip; 8]);
        if found != 0 {
            return end.min(at + found.trailing_zeros() as usize / 8);
        }
        at += 8;
    }
    for cell in plane.get(at..end).unwrap_or_default() {
        keep_rolled();
        if cell & bit != flip {
            return at;
        }
        at += 1;
    }
    end
}

/// An element of a plane, with no panic code for firmware to link.
#[inline(always)]
pub fn read<T: Copy + Default>(plane: &[T], at: usize) -> T {
    debug_assert!(at < plane.len());
    plane.get(at).copied().unwrap_or_default()
}

/// The level nearest to a background.
#[inline(always)]
pub fn level(background: u16) -> u32 {
    (u32::from(background) + 128) >> 8
}

#[inline(always)]
pub fn wide_levels<W: Warp>(background: Register<W, u16>) -> Register<W, u16> {
    background.wrapping_add(background.warp().splat(128)) >> 8
}

/// The [`level`]s of a register of cells from `at`.
#[inline(always)]
pub fn levels<W: Warp>(w: W, background: &[u16], at: usize) -> Register<W, u8> {
    let [first, second] = load_pair(w, background, at);
    narrow([wide_levels(first), wide_levels(second)])
}

/// The 16-bit elements of as many cells as a register has bytes.
#[inline(always)]
pub fn load_pair<W: Warp>(w: W, plane: &[u16], at: usize) -> [Register<W, u16>; 2] {
    let second = at + w.lanes::<u16>();
    [w.load_whole(plane, at), w.load_whole(plane, second)]
}

/// For lanes under 32,768.
#[inline(always)]
pub fn narrow<W: Warp>([first, second]: [Register<W, u16>; 2]) -> Register<W, u8> {
    (first.reinterpret::<i16>()).saturating_narrow(second.reinterpret())
}

/// All ones in the lanes of `state` that have none of `bits`.
#[inline(always)]
pub fn lacks<W: Warp>(state: Register<W, u8>, bits: u8) -> Register<W, u8> {
    let w = state.warp();
    (state & w.splat(bits)).cmp_eq(w.splat(0))
}
