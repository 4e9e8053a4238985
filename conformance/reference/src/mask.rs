//! The masked operations, one pixel at a time.

use core::ops::Range;

/// Where an image lies in its buffer. `offset` and `stride` count elements.
#[derive(Clone, Copy, Debug)]
pub struct Plane {
    pub width: usize,
    pub height: usize,
    pub channels: usize,
    pub offset: usize,
    pub stride: usize,
}

impl Plane {
    /// The elements of each pixel, row by row.
    pub fn pixels(self) -> impl Iterator<Item = Range<usize>> {
        (0..self.height).flat_map(move |y| {
            (0..self.width).map(move |x| {
                let start = self.offset + y * self.stride + x * self.channels;
                start..start + self.channels
            })
        })
    }
}

fn selected(mask: &[u8], mask_plane: Plane) -> impl Iterator<Item = bool> {
    mask_plane.pixels().map(|at| mask[at.start] != 0)
}

pub fn fill<T: Copy>(
    (dst, plane): (&mut [T], Plane),
    (mask, mask_plane): (&[u8], Plane),
    value: &[T],
) {
    for (at, chosen) in plane.pixels().zip(selected(mask, mask_plane)) {
        if chosen {
            dst[at].copy_from_slice(value);
        }
    }
}

pub fn copy<T: Copy>(
    (dst, plane): (&mut [T], Plane),
    (mask, mask_plane): (&[u8], Plane),
    (src, src_plane): (&[T], Plane),
) {
    let pairs = plane.pixels().zip(src_plane.pixels());
    for ((to, from), chosen) in pairs.zip(selected(mask, mask_plane)) {
        if chosen {
            dst[to].copy_from_slice(&src[from]);
        }
    }
}

pub fn count(mask: &[u8], mask_plane: Plane) -> usize {
    selected(mask, mask_plane).filter(|&chosen| chosen).count()
}

/// Writes 255 where some channel differs by more than its threshold and 0 elsewhere, and counts
/// the 255s.
pub fn diff<T: Copy + Into<i64>, U: Copy + Into<i64>>(
    (a, a_plane): (&[T], Plane),
    (b, b_plane): (&[T], Plane),
    thresholds: &[U],
    (out, out_plane): (&mut [u8], Plane),
) -> usize {
    let pairs = a_plane.pixels().zip(b_plane.pixels());
    for ((in_a, in_b), in_out) in pairs.zip(out_plane.pixels()) {
        let mut channels = a[in_a].iter().zip(&b[in_b]).zip(thresholds);
        let changed = channels.any(|((&x, &y), &limit)| (x.into() - y.into()).abs() > limit.into());
        out[in_out.start] = if changed { 255 } else { 0 };
    }
    count(out, out_plane)
}
