//! Painting, the blend of RGB565, and the copy that skips a key colour, one pixel at a time.

use crate::mask::Plane;

/// The nearest whole number to `(old * (255 - alpha) + new * alpha) / 255`, which is never a tie.
fn mix(old: i64, new: i64, alpha: u8) -> i64 {
    let alpha = i64::from(alpha);
    (2 * (old * (255 - alpha) + new * alpha) + 255) / 510
}

/// The alpha of pixel number `index` in a run of pixels of `bits`, with the first in the highest bits.
pub fn alpha(mask: &[u8], bits: usize, index: usize) -> u8 {
    let bit = |at: usize| i64::from(mask[at / 8] >> (7 - at % 8)) % 2;
    let level = (0..bits).fold(0, |level, at| 2 * level + bit(index * bits + at));
    (level * 255 / ((1 << bits) - 1)) as u8
}

/// Mixes each of the three fields by itself.
pub fn mix_rgb565(old: u16, new: u16, alpha: u8) -> u16 {
    let field = |unit: i64, levels: i64| {
        let of = |pixel: u16| i64::from(pixel) / unit % levels;
        unit * mix(of(old), of(new), alpha)
    };
    (field(2048, 32) + field(32, 64) + field(1, 32)) as u16
}

/// Paints pixels of byte channels. `alpha` gives that of the pixel at x and y.
pub fn bytes((dst, plane): (&mut [u8], Plane), alpha: impl Fn(usize, usize) -> u8, colour: &[u8]) {
    for (index, at) in plane.pixels().enumerate() {
        let alpha = alpha(index % plane.width, index / plane.width);
        for (old, &new) in dst[at].iter_mut().zip(colour) {
            *old = mix((*old).into(), new.into(), alpha) as u8;
        }
    }
}

/// Paints pixels of RGB565, which are two bytes with the high one first or last.
pub fn rgb565(
    (dst, plane): (&mut [u8], Plane),
    high_first: bool,
    alpha: impl Fn(usize, usize) -> u8,
    colour: u16,
) {
    for (index, at) in plane.pixels().enumerate() {
        let (high, low) = (
            at.start + usize::from(!high_first),
            at.start + usize::from(high_first),
        );
        let old = 256 * u16::from(dst[high]) + u16::from(dst[low]);
        let new = mix_rgb565(old, colour, alpha(index % plane.width, index / plane.width));
        (dst[high], dst[low]) = ((new / 256) as u8, (new % 256) as u8);
    }
}

/// Copies the pixels that differ from `key` in some channel.
pub fn copy_keyed<T: Copy + PartialEq>(
    (dst, plane): (&mut [T], Plane),
    (src, src_plane): (&[T], Plane),
    key: &[T],
) {
    for (to, from) in plane.pixels().zip(src_plane.pixels()) {
        if src[from.clone()] != *key {
            dst[to].copy_from_slice(&src[from]);
        }
    }
}
