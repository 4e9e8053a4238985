//! A scalar or per-channel operand, repeated for the loop to read like a slice.

use core::mem::MaybeUninit;

use crate::Aligned;
use crate::engine::walk::{Input, REPEAT_BYTES};
use crate::engine::{Extent, Rows, each};
use crate::isa::MAX_BYTES;
use crate::lane::Element;

/// 24 bytes, which are a whole number of pixels for 1 to 4 channels.
type Period = [u32; 6];

/// Enough for the loop's reads, from anywhere in the first register.
const PERIODS: usize = (MAX_BYTES - 1 + REPEAT_BYTES).div_ceil(size_of::<Period>());

pub struct Repeats(MaybeUninit<Aligned<[Period; PERIODS]>>);

impl Repeats {
    pub const EMPTY: Self = Self(MaybeUninit::uninit());

    /// Repeats `word` as far as the loop will read, aligned like `like`.
    #[inline]
    pub fn of_scalar(&mut self, word: u32, like: Rows, extent: Extent) -> Input {
        self.fill([word; 6], like, extent)
    }

    /// The same for a pixel of 1 to 4 `values`.
    #[inline]
    pub fn of_pixel<T: Element>(&mut self, values: &[T], like: Rows, extent: Extent) -> Input {
        let early = like.start.addr() % MAX_BYTES / size_of::<T>();
        let period = match *values {
            [a, b] => period([a, b], early),
            [a, b, c] => period([a, b, c], early),
            [a, b, c, d] => period([a, b, c, d], early),
            [a, ..] => period([a], 0),
            [] => [0; 6],
        };
        self.fill(period, like, extent)
    }

    #[inline(always)]
    fn fill(&mut self, period: Period, like: Rows, extent: Extent) -> Input {
        let offset = like.start.addr() % MAX_BYTES;
        let room = self.0.as_mut_ptr().cast::<Period>();
        let needed = offset + extent.width.min(REPEAT_BYTES);
        // A microcontroller's few periods are written sooner than counted.
        for i in (0..PERIODS).take_while(|i| MAX_BYTES < 16 || i * size_of::<Period>() < needed) {
            // SAFETY: the room holds `PERIODS`.
            unsafe { room.add(i).write(period) };
        }
        Input::repeating(room.cast::<u8>().wrapping_add(offset))
    }
}

/// The period in which a pixel starts at element `start`.
#[inline(always)]
fn period<T: Element, const C: usize>(mut pixel: [T; C], start: usize) -> Period {
    // A word holds few elements, and a microcontroller may have no division.
    for _ in 0..if MAX_BYTES < 16 { start } else { start % C } {
        pixel = each(
            #[inline(always)]
            |i| pixel[(i + C - 1) % C],
        );
    }
    [
        word(pixel, 0),
        word(pixel, 1),
        word(pixel, 2),
        word(pixel, 3),
        word(pixel, 4),
        word(pixel, 5),
    ]
}

/// Word number `n` of a row of `pixel`.
#[inline(always)]
fn word<T: Element, const C: usize>(pixel: [T; C], n: usize) -> u32 {
    let elements: [T; 4] = each(
        #[inline(always)]
        |i| pixel[(4 * n / size_of::<T>() + i) % C],
    );
    bytemuck::pod_read_unaligned(&bytemuck::bytes_of(&elements)[..4])
}
