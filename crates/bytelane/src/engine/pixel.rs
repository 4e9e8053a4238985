//! One pixel, repeated across registers.

use crate::isa::Isa;

/// The registers of a row in which every `P`-byte pixel is the same.
pub struct RepeatedPixel<I: Isa, const P: usize>([I::V; 3]);

impl<I: Isa, const P: usize> RepeatedPixel<I, P> {
    /// After how many registers the row repeats, which is at most 3 for the sizes in use.
    const PERIOD: usize = P >> (P | I::BYTES).trailing_zeros();

    #[inline(always)]
    pub fn new(isa: I, pixel: &[u8; P]) -> Self {
        Self(isa.repeat(pixel))
    }

    /// Register number `part` of the row.
    #[inline(always)]
    pub fn part(&self, part: usize) -> I::V {
        self.0[part % Self::PERIOD]
    }
}
