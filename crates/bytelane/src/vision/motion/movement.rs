//! Which cells have just moved.
//!
//! The last frame would be a poor thing to compare with: a slow walker differs from it by less than
//! the noise. So each cell rests at a luma until it is too far from it, and small changes add up.
//! Neighbours have different limits, or all the cells of a slow edge would move in the same frame,
//! and none in the next.

use crate::Backend;
use crate::hint::keep_rolled;
use crate::launch;
use crate::vision::rows::rest_mut;
use crate::warp::Warp;

/// Turns `luma` into the mask of the cells that moved, which come to rest at their new luma. Their
/// limits are 3 to 6 eighths of `threshold`, in diagonal stripes.
#[inline]
pub fn find_moved(
    backend: Backend,
    luma: &mut [u8],
    resting: &mut [u8],
    width: usize,
    threshold: u8,
) {
    let mut limits =
        u32::from_le_bytes([3, 4, 5, 6].map(|eighths| (eighths * u16::from(threshold) / 8) as u8));
    let (mut luma, mut resting) = (luma, resting);
    while let (Some(luma), Some(resting)) =
        (luma.split_off_mut(..width), resting.split_off_mut(..width))
    {
        if backend == Backend::PORTABLE {
            by_bytes(luma, resting, limits);
        } else {
            launch!(backend, |w| by_registers(w, luma, resting, limits));
        }
        limits = limits.rotate_right(8);
    }
}

#[inline(always)]
fn by_registers<W: Warp>(w: W, luma: &mut [u8], resting: &mut [u8], limits: u32) {
    let (lanes, wide_limits) = (w.lanes::<u8>(), w.splat(limits.to_le()).reinterpret());
    let aligned = (luma.as_ptr().addr() | resting.as_ptr().addr()).is_multiple_of(4);
    let whole = if lanes > 4 || aligned {
        luma.len() / lanes * lanes
    } else {
        0
    };
    for at in (0..whole).step_by(lanes) {
        keep_rolled();
        let (new, old) = (w.load_whole(luma, at), w.load_whole(resting, at));
        let moved = new.abs_diff(old).cmp_gt(wide_limits);
        moved.select_bits(new, old).store_whole(resting, at);
        moved.store_whole(luma, at);
    }
    let (luma, resting) = (rest_mut(luma, whole), rest_mut(resting, whole));
    if lanes < 16 {
        return by_bytes(luma, resting, limits);
    }
    let (new, old) = (w.load(luma), w.load(resting));
    let moved = new.abs_diff(old).cmp_gt(wide_limits);
    moved.select_bits(new, old).store(resting);
    moved.store(luma);
}

#[inline(never)]
fn by_bytes(luma: &mut [u8], resting: &mut [u8], mut limits: u32) {
    for (luma, resting) in luma.iter_mut().zip(resting) {
        keep_rolled();
        if luma.abs_diff(*resting) > limits as u8 {
            (*resting, *luma) = (*luma, 255);
        } else {
            *luma = 0;
        }
        limits = limits.rotate_right(8);
    }
}
