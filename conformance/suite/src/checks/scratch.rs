//! The buffers that bulk functions run on, and where in them a run lies.

use core::ops::Range;

use super::{Checked, same};
use crate::{ImageVector, Part, WordVector};

/// The bytes in the widest vector of any back end that this target can have.
pub const WIDEST: usize = if cfg!(any(target_arch = "x86", target_arch = "x86_64")) {
    64
} else if cfg!(all(target_os = "none", target_pointer_width = "32")) {
    4
} else {
    16
};

/// Enough for the largest image vector with a guard, and for a row of 32-byte pixels whose mask
/// is a few vectors long.
pub const BYTES: usize = ImageVector::MAX_BYTES + if WIDEST == 4 { 128 } else { 128 * WIDEST };

/// What surrounds a destination.
pub const GUARD: u8 = 0xA5;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Buffer(pub [u8; BYTES]);

pub struct Scratch {
    pub a: Buffer,
    pub b: Buffer,
    pub out: Buffer,
    pub expected: Buffer,
}

impl Scratch {
    pub const EMPTY: Self = {
        let empty = Buffer([0; BYTES]);
        Self {
            a: empty,
            b: empty,
            out: empty,
            expected: empty,
        }
    };
}

/// A repeatable series of choices. It depends on the vector alone, so that a failure shows again
/// when its row is run by itself.
pub struct Choices(u32);

impl Choices {
    pub fn new(vector: &WordVector) -> Self {
        let [a, b, _] = vector.operands;
        Self(a ^ b.rotate_left(11) ^ vector.expected[0].unwrap_or(0).rotate_left(22))
    }

    /// A number below `limit`, which must be less than 2^16.
    pub fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(747_796_405).wrapping_add(2_891_336_453);
        ((self.0 >> 16) as usize * limit) >> 16
    }

    /// A run of whole `granule`s, in elements of `size` bytes, each buffer at its own offset.
    pub fn run(&mut self, reach: Reach, size: usize, granule: usize) -> Run {
        let bytes = match reach {
            Reach::Short => 4 + self.below(2 * WIDEST),
            // Now and then, long enough for a kernel to find aligning its stores worth while.
            Reach::Long if self.below(4) == 0 => 20 * WIDEST + self.below(4 * WIDEST),
            Reach::Long => 6 * WIDEST + self.below(4 * WIDEST),
        };
        // Half the runs share one offset, which is what word-aligned loops wait for.
        let mut offsets = [(); 3].map(|()| (WIDEST + self.below(WIDEST)) & !(size - 1));
        if self.below(2) == 0 {
            offsets = [offsets[0]; 3];
        }
        let [a, b, out] = offsets.map(|offset| offset..offset + (bytes & !(granule - 1)));
        Run { a, b, out }
    }
}

#[derive(Clone, Copy)]
pub enum Reach {
    /// At most a few vectors.
    Short,
    /// A head, an unrolled body, single vectors and a tail.
    Long,
}

/// Where the operands and the destination lie in their buffers.
pub struct Run {
    pub a: Range<usize>,
    pub b: Range<usize>,
    pub out: Range<usize>,
}

/// Which variation each word of a run is. The period is odd, so that a read from the wrong vector
/// shows.
const VARIATIONS: [u8; 13] = [0, 1, 3, 2, 1, 0, 2, 3, 3, 0, 2, 1, 0];

pub fn variation(index: usize) -> usize {
    VARIATIONS[index % VARIATIONS.len()].into()
}

impl Run {
    /// Fills the operands and the expected result with words, and guards the destination. Word `k`
    /// is `words[variation(k)]`, which holds `a`, `b` and the result.
    pub fn prepare(&self, scratch: &mut Scratch, words: [[u32; 3]; 4]) {
        let tile = |buffer: &mut Buffer, range: &Range<usize>, word: &dyn Fn([u32; 3]) -> u32| {
            let variations = words.map(|triple| word(triple).to_ne_bytes());
            let period = VARIATIONS.map(|variation| variations[usize::from(variation)]);
            let period = period.as_flattened();
            for piece in buffer.0[range.clone()].chunks_mut(period.len()) {
                piece.copy_from_slice(&period[..piece.len()]);
            }
        };
        tile(&mut scratch.a, &self.a, &|[a, _, _]| a);
        tile(&mut scratch.b, &self.b, &|[_, b, _]| b);
        tile(&mut scratch.expected, &self.out, &|[_, _, result]| result);
        // No byte that a kernel fails to write can pass.
        tile(&mut scratch.out, &self.out, &|[_, _, result]| !result);
        for guard in self.guards() {
            scratch.out.0[guard].fill(GUARD);
        }
    }

    fn guards(&self) -> [Range<usize>; 2] {
        [0..self.out.start, self.out.end..self.out.end + WIDEST]
    }

    /// Compares the destination with the expected result. `restore` turns word `k` back into the
    /// vector's own arrangement, for the report.
    pub fn verify(
        &self,
        scratch: &Scratch,
        call: &'static str,
        part: Part,
        restore: impl Fn(usize, u32) -> u32,
    ) -> Checked {
        let expected = &scratch.expected.0[self.out.clone()];
        let actual = &scratch.out.0[self.out.clone()];
        if expected != actual {
            for (k, (expected, actual)) in expected.chunks(4).zip(actual.chunks(4)).enumerate() {
                let [expected, actual] = [expected, actual].map(|piece| {
                    let mut word = [0; 4];
                    word[..piece.len()].copy_from_slice(piece);
                    u64::from(restore(k, u32::from_ne_bytes(word)))
                });
                same(call, part, expected, actual)?;
            }
        }
        let guards = self.guards().map(|guard| &scratch.out.0[guard]);
        for guard in guards
            .into_iter()
            .filter(|guard| **guard != [GUARD; 2 * WIDEST][..guard.len()])
        {
            for &byte in guard {
                same(call, Part::Guard, GUARD.into(), byte.into())?;
            }
        }
        Ok(())
    }
}
