//! The way along a row in vectors, which may be loaded and stored anywhere.

use super::Operands;
use super::cursor::{Cursor, block_bytes};
use super::sink::Sink;
use crate::isa::{Isa, keep_rolled};

/// The widest rows that take no loop. With 16-byte vectors, where size counts for more, those are
/// only the rows that the loop cannot take.
pub const fn narrow_bytes<I: Isa>() -> usize {
    if I::BYTES > 16 {
        2 * I::BYTES
    } else {
        I::BYTES - 1
    }
}

impl<const N: usize, const M: usize> Cursor<N, M> {
    /// Takes `rows` whole rows, and moves to the next.
    ///
    /// # Safety
    ///
    /// The cursor must be at the start of the first of that many rows of `operands`, which are at
    /// most `narrow_bytes` wide.
    #[inline(always)]
    pub unsafe fn narrow_rows<I: Isa>(
        &mut self,
        isa: I,
        operands: &Operands<N, M>,
        rows: usize,
        sink: &mut impl Sink<I, N, M>,
    ) {
        let width = operands.extent.width;
        debug_assert!(width <= narrow_bytes::<I>() && rows <= operands.extent.height);
        // SAFETY: each step takes one row, and rows are never empty.
        unsafe {
            if const { narrow_bytes::<I>() >= I::BYTES } && width >= I::BYTES {
                for _ in 0..rows {
                    self.pair(isa, width, sink);
                    self.next_row(operands);
                }
            } else {
                for _ in 0..rows {
                    self.partial(isa, width, sink);
                    self.next_row(operands);
                }
            }
        }
    }

    /// # Safety
    ///
    /// As for [`walk`](Self::walk).
    #[inline(always)]
    pub(super) unsafe fn by_vectors<I: Isa>(
        mut self,
        isa: I,
        mut len: usize,
        sink: &mut impl Sink<I, N, M>,
    ) {
        debug_assert!(len >= I::BYTES);
        let block = const { block_bytes(I::BYTES) };
        // SAFETY: every step takes its bytes off `len`, and leaves at least a vector for the tail.
        // The head is a whole number of elements, since they are aligned.
        unsafe {
            // Aligning pays for long rows of wide vectors, which would keep straddling cache lines.
            let misalignment = self.anchor() % I::BYTES;
            if const { I::BYTES > 16 } && len > 16 * I::BYTES && misalignment > 0 {
                let head = 2 * I::BYTES - misalignment;
                self.pair(isa, head, sink);
                self.skip(head);
                len -= head;
            }
            while len >= block + I::BYTES {
                self.block::<I, false>(isa, sink);
                self.skip_blocks(block);
                len -= block;
            }
            while len > 2 * I::BYTES {
                keep_rolled();
                self.whole::<I, false>(isa, 0, sink);
                self.skip(I::BYTES);
                len -= I::BYTES;
            }
            self.pair(isa, len, sink);
        }
    }

    /// Takes `len` bytes as two vectors that overlap. Both are read before either is written, which
    /// is what makes that right in place.
    ///
    /// # Safety
    ///
    /// The bytes must be left, and be from one to two vectors' worth.
    #[cfg_attr(not(unoptimized), inline(always))]
    unsafe fn pair<I: Isa>(&self, isa: I, len: usize, sink: &mut impl Sink<I, N, M>) {
        debug_assert!((I::BYTES..=2 * I::BYTES).contains(&len));
        let fresh = len - I::BYTES;
        // SAFETY: the second vector ends at `len`.
        unsafe {
            let last = self.load::<I, false>(isa, fresh);
            self.whole::<I, false>(isa, 0, sink);
            sink.overlapping(isa, last, self.outputs, fresh);
        }
    }
}
