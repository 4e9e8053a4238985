//! Blending two images without vectors.

use super::pixels::{Pixel, read, write};
use super::veil::Veil;
use crate::engine::tiles::{along, moved};
use crate::engine::{Extent, Rows};
use crate::isa::opaque;

/// Blends `[a, b, out]`, whose pixels are `channels` of `P`. In place, a pixel that its alpha leaves
/// alone is not written.
///
/// # Safety
///
/// Each image must have the pixels of `extent`, which are at least one, and so must any `alphas`.
#[inline(always)]
pub unsafe fn blend<P: Pixel>(
    [a, b, out]: [Rows; 3],
    (alphas, even_alpha): (Option<Rows>, u32),
    Extent { width, height }: Extent,
    channels: usize,
) {
    let leaves_alone = match out.start {
        start if start == a.start => 0,
        start if start == b.start => 255,
        _ => 256,
    };
    // SAFETY: each place is an element of its image.
    let mix = |[a, b, out]: [*mut u8; 3], alpha| unsafe {
        P::write(out, P::mix(P::read(a), P::read(b), alpha))
    };
    if let Some(alphas) = alphas {
        let (starts, pixel) = (
            [a.start, b.start, out.start, alphas.start],
            channels * P::BYTES,
        );
        return along(
            starts,
            [a.stride, b.stride, out.stride, alphas.stride],
            height,
            #[inline(always)]
            |row| {
                along(
                    row,
                    [pixel, pixel, pixel, 1],
                    width,
                    #[inline(always)]
                    |[a, b, out, alpha]| {
                        // SAFETY: it is the pixel's alpha.
                        let alpha = unsafe { alpha.read() }.into();
                        if alpha != leaves_alone {
                            along(
                                [a, b, out],
                                [P::BYTES; 3],
                                channels,
                                #[inline(always)]
                                |places| mix(places, alpha),
                            );
                        }
                    },
                );
            },
        );
    }
    if even_alpha == leaves_alone {
        return;
    }
    let (len, veil) = (width * channels, P::Veil::new(even_alpha));
    let per_word = 4 / P::BYTES;
    along(
        [a.start, b.start, out.start],
        [a.stride, b.stride, out.stride],
        height,
        #[inline(always)]
        |mut row| {
            let mut left = len;
            // Two halves are joined quickly enough to need no alignment.
            if len >= per_word
                && (P::BYTES == 2
                    || (row[0].addr() | row[1].addr() | row[2].addr()).is_multiple_of(4))
            {
                // SAFETY: each place is a word's worth of its row, aligned for these accesses.
                along(
                    row,
                    [4; 3],
                    len / per_word,
                    #[inline(always)]
                    |[a, b, out]| unsafe {
                        if P::BYTES == 2 {
                            let pair = |at: *mut u8| P::read(at) | P::read(at.add(2)) << 16;
                            let mixed = veil.of(pair(b)).mix(pair(a));
                            P::write(out, mixed);
                            P::write(out.add(2), mixed >> 16);
                        } else {
                            write::<4, true>(
                                out,
                                veil.of(read::<4, true>(b)).mix(read::<4, true>(a)),
                            );
                        }
                    },
                );
                (row, left) = (moved(row, [len / per_word * 4; 3]), len % per_word);
            }
            if left > 0 {
                along(
                    row,
                    [P::BYTES; 3],
                    opaque(left),
                    #[inline(always)]
                    |places| mix(places, even_alpha),
                );
            }
        },
    );
}
