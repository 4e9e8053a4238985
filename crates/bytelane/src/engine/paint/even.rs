//! Painting at one alpha without vectors: by aligned words, and by pixels in the columns beside them.

use super::pixels::{Channels, Pixel};
use super::veil::Veil;
use crate::engine::tiles::Lines;
use crate::engine::{Extent, Rows};
use crate::isa::{keep_rolled, opaque};

/// # Safety
///
/// `dst` must have the pixels of `extent`, which are at least one.
#[inline(always)]
pub unsafe fn paint<P: Pixel>(
    dst: Rows,
    Extent { width, height }: Extent,
    colour: u32,
    alpha: u32,
) {
    if alpha == 0 {
        return;
    }
    // A group is the fewest pixels that make whole words.
    let (pixels, words) = if P::BYTES == 3 {
        (4, 3)
    } else {
        (4 / P::BYTES, 1)
    };
    let over = match P::BYTES {
        1 => colour * 0x0101_0101,
        2 => colour * 0x0001_0001,
        3 => colour << 24 | colour,
        _ => colour,
    };
    let veil = P::Veil::new(alpha).of(over);
    // Every first, second or fourth row is aligned alike.
    let shift = (dst.stride | dst.stride << 1) % 4 / 2 + dst.stride % 2;
    let stride = dst.stride << shift;
    for y in 0..height.min(1 << shift) {
        keep_rolled();
        let (row, rows) = (dst.row(y), ((height - y - 1) >> shift) + 1);
        let head = width.min(match P::BYTES {
            3 => row.addr() % 4,
            _ if P::IS_WHOLE || row.addr().is_multiple_of(P::BYTES) => {
                row.addr().wrapping_neg() % 4 / P::BYTES
            }
            _ => width,
        });
        let groups = (width - head) / pixels;
        // SAFETY: the columns of the head, of the groups' words and of the tail make up those rows.
        unsafe {
            let (mut x, mut singles) = (0, head);
            for _ in 0..opaque(2) {
                if singles > 0 {
                    let first = [row.add(x * P::BYTES)];
                    let lines = Lines {
                        first,
                        step: [stride],
                        len: rows,
                        next: [P::BYTES],
                        count: singles,
                    };
                    mix::<P>(&lines, &veil, over, alpha);
                }
                x = head + groups * pixels;
                singles = width - x;
            }
            for word in 0..if groups > 0 { words } else { 0 } {
                let over = if word == 0 {
                    over
                } else {
                    colour >> (8 * word) | colour << (24 - 8 * word)
                };
                let first = [row.add(head * P::BYTES + 4 * word)];
                let lines = Lines::over(first, ([4 * words], groups), ([stride], rows));
                let turned = veil.of(over);
                mix::<Channels<4, true>>(
                    &lines,
                    if word == 0 { &veil } else { &turned },
                    over,
                    alpha,
                );
            }
        }
    }
}

/// # Safety
///
/// Each place must be a writable `P`.
#[inline(always)]
unsafe fn mix<P: Pixel>(lines: &Lines<1>, veil: &impl Veil, over: u32, alpha: u32) {
    // SAFETY: each is.
    unsafe {
        if opaque(alpha as usize) == 255 {
            lines.each(
                #[inline(always)]
                |[at]| P::write(at, over),
            );
        } else {
            veil.paint::<P>(lines);
        }
    }
}
