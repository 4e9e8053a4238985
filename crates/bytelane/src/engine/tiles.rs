//! The way over a small image with no vectors, where setting out on each row would cost the most.
//!
//! The image is cut into columns a few pixels wide. A step is straight-line code for one row of a
//! column, so the loop's own instructions are shared among those pixels.

#![allow(
    clippy::redundant_closure,
    reason = "a closure carries the attribute that inlines it"
)]

use super::{Extent, Rows, each, unrolled};
use crate::isa::{keep_rolled, opaque};

/// The pixels of a step.
const TILE: usize = 4;

/// A position in each of `N` images.
pub type Places<const N: usize> = [*mut u8; N];

#[inline(always)]
pub fn moved<const N: usize>(places: Places<N>, bytes: [usize; N]) -> Places<N> {
    each(
        #[inline(always)]
        |i| places[i].wrapping_add(bytes[i]),
    )
}

/// Calls `step` at `count` places, which is at least one, that are `apart` from each other.
#[inline(always)]
pub fn along<const N: usize>(
    mut places: Places<N>,
    apart: [usize; N],
    mut count: usize,
    mut step: impl FnMut(Places<N>),
) {
    loop {
        keep_rolled();
        step(places);
        places = each(
            #[inline(always)]
            |i| places[i].wrapping_add(apart[i]).map_addr(opaque),
        );
        count -= 1;
        if count == 0 {
            return;
        }
    }
}

/// Calls `pixel` at each pixel of images whose pixels have `sizes` bytes. There must be at least one.
#[inline(always)]
pub fn each_pixel<const N: usize>(
    images: [Rows; N],
    sizes: [usize; N],
    Extent { width, height }: Extent,
    pixel: impl Fn(Places<N>),
) {
    let (starts, strides) = (each(|i| images[i].start), each(|i| images[i].stride));
    let pixels = |count: usize| each(|i| count * sizes[i]);
    let (tiles, singles) = (width / TILE, width % TILE);
    if singles > 0 {
        along(
            starts,
            sizes,
            opaque(singles),
            #[inline(always)]
            |top| {
                along(
                    top,
                    strides,
                    height,
                    #[inline(always)]
                    |places| pixel(places),
                )
            },
        );
    }
    if tiles > 0 {
        let first = moved(starts, pixels(singles));
        Lines::over(first, (pixels(TILE), tiles), (strides, height)).each(
            #[inline(always)]
            |tile| {
                unrolled::<TILE>(
                    #[inline(always)]
                    |x| pixel(moved(tile, pixels(x))),
                );
            },
        );
    }
}

/// A grid of places, as its columns or as its rows. Assembly reads it in this order.
#[repr(C)]
pub struct Lines<const N: usize> {
    pub first: Places<N>,
    /// From one place of a line to the next, and how many places it has.
    pub step: [usize; N],
    pub len: usize,
    /// From one line to the next, and how many lines there are.
    pub next: [usize; N],
    pub count: usize,
}

impl<const N: usize> Lines<N> {
    /// Each direction has a distance, and a count that is at least one.
    #[inline(always)]
    pub fn over(first: Places<N>, across: ([usize; N], usize), down: ([usize; N], usize)) -> Self {
        // The longer lines take fewer instructions, but a tall column would not stay in a cache.
        let goes_across = across.1 >= if down.1 > 64 { 8 } else { down.1 };
        let ((step, len), (next, count)) = if goes_across {
            (across, down)
        } else {
            (down, across)
        };
        Self {
            first,
            step,
            len,
            next,
            count,
        }
    }

    #[inline(always)]
    pub fn each(&self, step: impl Fn(Places<N>)) {
        along(
            self.first,
            self.next,
            self.count,
            #[inline(always)]
            |first| {
                along(
                    first,
                    self.step,
                    self.len,
                    #[inline(always)]
                    |places| step(places),
                )
            },
        );
    }
}
