//! One pixel, repeated across registers.

use core::marker::PhantomData;
use core::mem::MaybeUninit;

use crate::isa::Isa;

/// The registers of a row in which every `P`-byte pixel is the same.
pub struct RepeatedPixel<I: Isa, const P: usize> {
    /// Holds a register's worth of bytes after every offset within the first pixel.
    bytes: MaybeUninit<(I::V, [[u8; P]; 2])>,
    isa: PhantomData<I>,
}

impl<I: Isa, const P: usize> RepeatedPixel<I, P> {
    /// # Safety
    ///
    /// `pixel` must be readable for `P` bytes.
    #[inline(always)]
    pub unsafe fn new(pixel: *const u8) -> Self {
        let mut bytes = MaybeUninit::<(I::V, [[u8; P]; 2])>::uninit();
        let copies = bytes.as_mut_ptr().cast::<[u8; P]>();
        for i in 0..const { I::BYTES.div_ceil(P) + 1 } {
            // SAFETY: the copies end before `BYTES + 2 * P`, the least size of `bytes`.
            unsafe { copies.add(i).write(pixel.cast::<[u8; P]>().read()) };
        }
        Self {
            bytes,
            isa: PhantomData,
        }
    }

    /// Register number `part` of the row.
    #[inline(always)]
    pub fn part(&self, isa: I, part: usize) -> I::V {
        // SAFETY: `new` wrote at least `BYTES + P` bytes.
        unsafe { isa.load::<false>(self.bytes.as_ptr().cast::<u8>().add(part * I::BYTES % P)) }
    }
}
