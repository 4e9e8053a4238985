//! A running background: 16 bits for each byte of the frames, in 256ths of a level.

use super::registers::{launch_or, load_whole, overlapping, rest, rest_mut, store_whole};
use crate::image::{Geometry, common_size};
use crate::isa::{MAX_BYTES, keep_rolled};
use crate::warp::{Register, Warp};
use crate::{Argument, Backend, Dst, Error, Src, View, ViewMut};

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

/// Moves each element of `background` toward 256 times that of `frame`, by `rate` of the distance.
/// The step is rounded up, so the background always arrives. Start one with [`Rate::ALL`].
///
/// ```
/// use bytelane::filter::{self, Rate};
///
/// let mut background = [0; 2];
/// filter::learn(&mut background, &[100, 100], Rate::ALL)?;
/// filter::learn(&mut background, &[200, 0], Rate::one_in(4))?;
/// assert_eq!(background, [125 * 256, 75 * 256]);
/// # Ok::<(), bytelane::Error>(())
/// ```
///
/// # Errors
///
/// If the images differ in size or channels.
#[inline]
pub fn learn(
    background: &mut (impl Dst<u16> + ?Sized),
    frame: &(impl Src<u8> + ?Sized),
    rate: Rate,
) -> Result<(), Error> {
    Backend::best().learn(background, frame, rate)
}

/// Like [`learn`] for one channel, but at `masked_rate` where `mask` is not zero. A lower rate
/// there keeps what is passing by out of the background.
///
/// ```
/// use bytelane::filter::{self, Rate};
///
/// let mut background = [0; 2];
/// filter::learn_masked(&mut background, &[8, 8], Rate::one_in(2), &[0, 1], Rate::one_in(8))?;
/// assert_eq!(background, [4 * 256, 256]);
/// # Ok::<(), bytelane::Error>(())
/// ```
///
/// # Errors
///
/// If the images differ in size, or have more than one channel.
#[inline]
pub fn learn_masked(
    background: &mut (impl Dst<u16> + ?Sized),
    frame: &(impl Src<u8> + ?Sized),
    rate: Rate,
    mask: &(impl Src<u8> + ?Sized),
    masked_rate: Rate,
) -> Result<(), Error> {
    Backend::best().learn_masked(background, frame, rate, mask, masked_rate)
}

/// Writes 255 to `out` where `frame` differs by more than `threshold` from `background`, rounded to
/// the nearest level, and 0 elsewhere.
///
/// ```
/// let mut mask = [0; 2];
/// bytelane::filter::foreground(&[100 * 256; 2], &[120, 79], 20, &mut mask)?;
/// assert_eq!(mask, [0, 255]);
/// # Ok::<(), bytelane::Error>(())
/// ```
///
/// # Errors
///
/// If the images differ in size, or have more than one channel.
#[inline]
pub fn foreground(
    background: &(impl Src<u16> + ?Sized),
    frame: &(impl Src<u8> + ?Sized),
    threshold: u8,
    out: &mut (impl Dst<u8> + ?Sized),
) -> Result<(), Error> {
    Backend::best().foreground(background, frame, threshold, out)
}

#[allow(
    clippy::missing_errors_doc,
    reason = "each links to the function that lists them"
)]
impl Backend {
    /// [`filter::learn`](learn) on this back end.
    #[inline]
    pub fn learn(
        self,
        background: &mut (impl Dst<u16> + ?Sized),
        frame: &(impl Src<u8> + ?Sized),
        rate: Rate,
    ) -> Result<(), Error> {
        let (background, frame) = (background.elements_mut(), frame.elements());
        let size = common_size([frame.1, background.1]);
        let frame = View::of_size(frame, size, Argument::Frame)?;
        let background = ViewMut::of_size(background, size, Argument::Background)?;
        // With one rate for both, any mask will do.
        learn_rows(self, background, frame, frame, [rate; 2]);
        Ok(())
    }

    /// [`filter::learn_masked`](learn_masked) on this back end.
    #[inline]
    pub fn learn_masked(
        self,
        background: &mut (impl Dst<u16> + ?Sized),
        frame: &(impl Src<u8> + ?Sized),
        rate: Rate,
        mask: &(impl Src<u8> + ?Sized),
        masked_rate: Rate,
    ) -> Result<(), Error> {
        let (background, frame) = (background.elements_mut(), frame.elements());
        let mask = mask.elements();
        let size = common_size([frame.1, background.1, mask.1]).with_channels(1);
        let frame = View::of_size(frame, size, Argument::Frame)?;
        let background = ViewMut::of_size(background, size, Argument::Background)?;
        let mask = View::of_size(mask, size, Argument::Mask)?;
        learn_rows(self, background, frame, mask, [rate, masked_rate]);
        Ok(())
    }

    /// [`filter::foreground`](foreground) on this back end.
    #[inline]
    pub fn foreground(
        self,
        background: &(impl Src<u16> + ?Sized),
        frame: &(impl Src<u8> + ?Sized),
        threshold: u8,
        out: &mut (impl Dst<u8> + ?Sized),
    ) -> Result<(), Error> {
        let (background, frame) = (background.elements(), frame.elements());
        let out = out.elements_mut();
        let size = common_size([frame.1, background.1, out.1]).with_channels(1);
        let frame = View::of_size(frame, size, Argument::Frame)?;
        let background = View::of_size(background, size, Argument::Background)?;
        let out = ViewMut::of_size(out, size, Argument::Mask)?;
        compare_rows(self, background, frame, threshold, out);
        Ok(())
    }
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
    let images = [
        &mut background.geometry,
        &mut frame.geometry,
        &mut mask.geometry,
    ];
    Geometry::join_rows(images.map(Some));
    for y in 0..frame.geometry.lines() {
        keep_rolled();
        let (levels, frame, mask) = (background.line(y), frame.line(y), mask.line(y));
        // Without vectors, 16-bit products are no faster two at a time.
        if const { MAX_BYTES < 16 } {
            learn_each(levels, frame, mask, rates);
        } else {
            launch_or!(
                backend,
                |w| learn_registers(w, levels, frame, mask, rates),
                learn_each(levels, frame, mask, rates),
            );
        }
    }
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
    let (lanes, zero) = (w.lanes::<u8>(), w.splat(0u8));
    let (kept, masked_kept) = (
        w.splat(rates[0].0).wrapping_neg(),
        w.splat(rates[1].0).wrapping_neg(),
    );
    let whole = levels.len() / lanes * lanes;
    // With one rate the compiler would widen it outside the loop, and then multiply in 32 bits.
    let masked_kept = core::hint::black_box(masked_kept);
    for at in (0..whole).step_by(lanes) {
        let (targets, masks) = (
            zero.interleave(load_whole(w, frame, at)),
            load_whole(w, mask, at).widen(),
        );
        for part in 0..2 {
            let at = at + part * lanes / 2;
            let (level, kept) = (
                load_whole(w, levels, at),
                masks[part].select(masked_kept, kept),
            );
            // A rate of 0 keeps 65,536, which has wrapped.
            let new = kept.select(approach(level, targets[part].reinterpret(), kept), level);
            store_whole(new, levels, at);
        }
    }
    learn_each(
        rest_mut(levels, whole),
        rest(frame, whole),
        rest(mask, whole),
        rates,
    );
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
    let images = [
        &mut background.geometry,
        &mut frame.geometry,
        &mut out.geometry,
    ];
    Geometry::join_rows(images.map(Some));
    for y in 0..frame.geometry.lines() {
        let (levels, frame, out) = (background.line(y), frame.line(y), out.line(y));
        let done = const { MAX_BYTES >= 16 }
            && launch_or!(
                backend,
                |w| compare_registers(w, levels, frame, threshold, out),
                false
            );
        if !done {
            compare_each(levels, frame, threshold, out);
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

/// Returns false, having done nothing, if the row is shorter than a register.
#[inline(always)]
fn compare_registers<W: Warp>(
    w: W,
    levels: &[u16],
    frame: &[u8],
    threshold: u8,
    out: &mut [u8],
) -> bool {
    let (lanes, half) = (w.lanes::<u8>(), w.splat(128u16));
    if out.len() < lanes {
        return false;
    }
    for at in overlapping(out.len(), lanes) {
        keep_rolled();
        let first = load_whole(w, levels, at).saturating_add(half) >> 8;
        let second = load_whole(w, levels, at + lanes / 2).saturating_add(half) >> 8;
        let level: Register<W, u8> = first
            .reinterpret::<i16>()
            .saturating_narrow(second.reinterpret());
        let differs = level
            .abs_diff(load_whole(w, frame, at))
            .cmp_gt(w.splat(threshold));
        store_whole(differs, out, at);
    }
    true
}
