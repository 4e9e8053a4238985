//! A running background: 16 bits for each byte of the frames, in 256ths of a level.

use crate::hint::keep_rolled;
use crate::launch_or;
use crate::vision::rows::{line, line_mut, lines, rest, rest_mut};
use crate::warp::overlapping;
use crate::warp::{Register, Warp};
use crate::{Argument, Backend, Dst, Error, Layout, Src, View, ViewMut};

/// The share of its distance from a frame that a background covers in one step.
///
/// ```
/// use bytelane::filter::Rate;
///
/// assert_eq!(Rate::one_in(32), Rate::from_bits(2048));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rate(u16);

impl Rate {
    /// The background stays as it is.
    pub const NONE: Self = Self(0);
    /// The background becomes the frame.
    pub const ALL: Self = Self(u16::MAX);

    /// One over `frames`, rounded down to 65,536ths. Both 0 and 1 give [`ALL`](Self::ALL).
    #[must_use]
    pub const fn one_in(frames: u16) -> Self {
        match frames {
            0 | 1 => Self::ALL,
            _ => Self((65_536 / frames as u32) as u16),
        }
    }

    /// `bits` over 65,536.
    #[must_use]
    pub const fn from_bits(bits: u16) -> Self {
        Self(bits)
    }

    /// The rate in 65,536ths.
    #[must_use]
    pub const fn to_bits(self) -> u16 {
        self.0
    }
}

#[inline]
pub fn learn(
    backend: Backend,
    background: &mut (impl Dst<u16> + ?Sized),
    frame: &(impl Src<u8> + ?Sized),
    rate: Rate,
) -> Result<(), Error> {
    let size = Layout::of(frame).or(Layout::of_mut(background));
    let size = size.unwrap_or(View::of(frame).layout());
    let frame = View::sized(frame, size, Argument::Frame)?;
    let background = ViewMut::sized(background, size, Argument::Background)?;
    // With one rate for both, any mask will do.
    learn_rows(backend, background, frame, frame, [rate; 2]);
    Ok(())
}

#[inline]
pub fn learn_masked(
    backend: Backend,
    background: &mut (impl Dst<u16> + ?Sized),
    frame: &(impl Src<u8> + ?Sized),
    rate: Rate,
    mask: &(impl Src<u8> + ?Sized),
    masked_rate: Rate,
) -> Result<(), Error> {
    let size = Layout::of(frame)
        .or(Layout::of_mut(background))
        .or(Layout::of(mask));
    let size = size.unwrap_or(View::of(frame).layout()).with_channels(1);
    let frame = View::sized(frame, size, Argument::Frame)?;
    let background = ViewMut::sized(background, size, Argument::Background)?;
    let mask = View::sized(mask, size, Argument::Mask)?;
    learn_rows(backend, background, frame, mask, [rate, masked_rate]);
    Ok(())
}

#[inline]
pub fn foreground(
    backend: Backend,
    background: &(impl Src<u16> + ?Sized),
    frame: &(impl Src<u8> + ?Sized),
    threshold: u8,
    out: &mut (impl Dst<u8> + ?Sized),
) -> Result<(), Error> {
    let size = Layout::of(frame)
        .or(Layout::of(background))
        .or(Layout::of_mut(out));
    let size = size.unwrap_or(View::of(frame).layout()).with_channels(1);
    let frame = View::sized(frame, size, Argument::Frame)?;
    let background = View::sized(background, size, Argument::Background)?;
    let out = ViewMut::sized(out, size, Argument::Mask)?;
    compare_rows(backend, background, frame, threshold, out);
    Ok(())
}

#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline)]
fn learn_rows(
    backend: Backend,
    mut background: ViewMut<u16>,
    mut frame: View<u8>,
    mut mask: View<u8>,
    rates: [Rate; 2],
) {
    if background.is_dense() && frame.is_dense() && mask.is_dense() {
        (background, frame, mask) = (background.joined(), frame.joined(), mask.joined());
    }
    let rows = 0..lines(frame.layout());
    launch_or!(
        backend.for_rows(frame.width()),
        |w| for y in rows {
            let levels = line_mut(&mut background, y);
            learn_registers(w, levels, line(&frame, y), line(&mask, y), rates);
        },
        for y in rows {
            keep_rolled();
            let levels = line_mut(&mut background, y);
            learn_each(levels, line(&frame, y), line(&mask, y), rates);
        },
    );
}

#[inline(never)]
fn learn_each(levels: &mut [u16], frame: &[u8], mask: &[u8], [rate, masked_rate]: [Rate; 2]) {
    for ((level, &byte), &masked) in levels.iter_mut().zip(frame).zip(mask) {
        keep_rolled();
        let rate = u32::from(if masked == 0 { rate.0 } else { masked_rate.0 });
        let (old, target) = (u32::from(*level), u32::from(byte) << 8);
        let new = if old < target {
            old + (((target - old) * rate + 0xFFFF) >> 16)
        } else {
            old - (((old - target) * rate + 0xFFFF) >> 16)
        };
        *level = new as u16;
    }
}

#[inline(always)]
fn learn_registers<W: Warp>(w: W, levels: &mut [u16], frame: &[u8], mask: &[u8], rates: [Rate; 2]) {
    let (lanes, kept) = (
        W::BYTES,
        [
            w.splat(rates[0].0).wrapping_neg(),
            w.splat(rates[1].0).wrapping_neg(),
        ],
    );
    let whole = levels.len() / lanes * lanes;
    let pieces = levels
        .chunks_exact_mut(lanes)
        .zip(frame.chunks_exact(lanes));
    if const { W::BYTES > 16 } && rates[0] == rates[1] && rates[0].0 != 0 {
        for (levels, frame) in pieces {
            let targets = w.splat(0).interleave(w.load(frame));
            for (levels, target) in levels.chunks_exact_mut(lanes / 2).zip(targets) {
                approach(w.load(levels), target.reinterpret(), kept[0]).store(levels);
            }
        }
    } else {
        for ((levels, frame), mask) in pieces.zip(mask.chunks_exact(lanes)) {
            learn_register(w, levels, frame, mask, kept);
        }
    }
    if whole < levels.len() {
        learn_register(
            w,
            rest_mut(levels, whole),
            rest(frame, whole),
            rest(mask, whole),
            kept,
        );
    }
}

/// Up to a register of the frame. `kept` is the share of the distance that stays, and then that under the mask.
#[inline(always)]
fn learn_register<W: Warp>(
    w: W,
    levels: &mut [u16],
    frame: &[u8],
    mask: &[u8],
    kept: [Register<W, u16>; 2],
) {
    let (targets, masks) = (w.splat(0).interleave(w.load(frame)), w.load(mask).widen());
    for ((levels, target), mask) in levels.chunks_mut(W::BYTES / 2).zip(targets).zip(masks) {
        let (level, kept) = (w.load(levels), mask.select(kept[1], kept[0]));
        // A rate of 0 keeps 65,536, which has wrapped.
        (kept.select(approach(level, target.reinterpret(), kept), level)).store(levels);
    }
}

/// Rounding down the share of the distance that is `kept` rounds the step up.
#[inline(always)]
fn approach<W: Warp>(
    level: Register<W, u16>,
    target: Register<W, u16>,
    kept: Register<W, u16>,
) -> Register<W, u16> {
    let (below, above) = (target.saturating_sub(level), level.saturating_sub(target));
    target
        .wrapping_add(above.mul_high(kept))
        .wrapping_sub(below.mul_high(kept))
}

#[inline]
fn compare_rows(
    backend: Backend,
    mut background: View<u16>,
    mut frame: View<u8>,
    threshold: u8,
    mut out: ViewMut<u8>,
) {
    if background.is_dense() && frame.is_dense() && out.is_dense() {
        (background, frame, out) = (background.joined(), frame.joined(), out.joined());
    }
    let rows = 0..lines(frame.layout());
    let done = launch_or!(
        backend.for_rows(frame.width()),
        |w| {
            for y in rows.clone() {
                let (levels, out) = (line(&background, y), line_mut(&mut out, y));
                compare_registers(w, levels, line(&frame, y), threshold, out);
            }
            frame.width() >= w.lanes::<u8>()
        },
        false
    );
    if !done {
        for y in rows {
            let (levels, out) = (line(&background, y), line_mut(&mut out, y));
            compare_each(levels, line(&frame, y), threshold, out);
        }
    }
}

#[inline(never)]
fn compare_each(levels: &[u16], frame: &[u8], threshold: u8, out: &mut [u8]) {
    for ((out, &byte), &level) in out.iter_mut().zip(frame).zip(levels) {
        keep_rolled();
        let level = ((u32::from(level) + 128) >> 8).min(255);
        // One comparison tests both sides, since a difference that is too low wraps.
        let offset = (level + u32::from(threshold)).wrapping_sub(byte.into());
        *out = if offset > 2 * u32::from(threshold) {
            255
        } else {
            0
        };
    }
}

/// Does nothing if the row is shorter than a register.
#[inline(always)]
fn compare_registers<W: Warp>(w: W, levels: &[u16], frame: &[u8], threshold: u8, out: &mut [u8]) {
    let (lanes, half) = (w.lanes::<u8>(), w.splat(128u16));
    for at in overlapping(out.len(), lanes) {
        keep_rolled();
        let first = w.load_whole(levels, at).saturating_add(half) >> 8;
        let second = w.load_whole(levels, at + lanes / 2).saturating_add(half) >> 8;
        let level: Register<W, u8> = first
            .reinterpret::<i16>()
            .saturating_narrow(second.reinterpret());
        let differs = level
            .abs_diff(w.load_whole(frame, at))
            .cmp_gt(w.splat(threshold));
        differs.store_whole(out, at);
    }
}
