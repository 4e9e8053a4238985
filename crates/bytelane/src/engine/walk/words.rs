//! The way along a row in words, which are cheap only where they are aligned.

use bytemuck::cast;

use super::cursor::{Cursor, block_bytes};
use super::sink::Sink;
use crate::engine::each;
use crate::isa::{Isa, NEEDS_ALIGNMENT, keep_rolled};

impl<const N: usize, const M: usize> Cursor<N, M> {
    /// The first destination is always stored aligned. The other operands are loaded and stored so
    /// if all of them are aligned alike.
    ///
    /// # Safety
    ///
    /// As for [`walk`](Self::walk).
    #[inline(always)]
    pub(super) unsafe fn by_words<I: Isa>(
        mut self,
        isa: I,
        mut len: usize,
        sink: &mut impl Sink<I, N, M>,
    ) {
        let block = const { block_bytes(I::BYTES) };
        // SAFETY: every step takes its bytes off `len`. The head aligns the anchor, unless it
        // leaves less than a word, and is a whole number of elements, since they are aligned.
        unsafe {
            let head = self.anchor().wrapping_neg() % I::BYTES;
            if head > 0 && len > head {
                self.partial(isa, head, sink);
                self.skip(head);
                len -= head;
            }
            if self.is_aligned::<I>() {
                while len >= block {
                    self.block::<I, true>(isa, sink);
                    self.skip_blocks(block);
                    len -= block;
                }
                // Where a block is long, so is what it leaves of a camera's line.
                while const { cfg!(isa_dsp) && !cfg!(optimized_for_size) } && len >= 3 * I::BYTES {
                    keep_rolled();
                    self.three::<I, true>(isa, 0, sink);
                    self.skip(3 * I::BYTES);
                    len -= 3 * I::BYTES;
                }
                while len >= I::BYTES {
                    keep_rolled();
                    self.whole::<I, true>(isa, 0, sink);
                    self.skip(I::BYTES);
                    len -= I::BYTES;
                }
            } else {
                if const { NEEDS_ALIGNMENT && !cfg!(optimized_for_size) }
                    && len >= 16
                    && !self.has_repeats()
                {
                    let joined = len / 4 * 4 - 4;
                    self.join_words(isa, joined, sink);
                    self.skip(joined);
                    len -= joined;
                }
                let mut offset = 0;
                while len >= I::BYTES {
                    self.whole::<I, false>(isa, offset, sink);
                    offset += I::BYTES;
                    len -= I::BYTES;
                    if self.has_repeats() && offset == block {
                        self.skip_blocks(block);
                        offset = 0;
                    }
                }
                self.skip(offset);
            }
            if len > 0 {
                self.partial(isa, len, sink);
            }
        }
    }

    /// Whether every operand is aligned, given that the anchor is.
    #[inline(always)]
    fn is_aligned<I: Isa>(&self) -> bool {
        let mut addresses = 0;
        each::<(), N>(
            #[inline(always)]
            |i| addresses |= self.inputs[i].addr(),
        );
        each::<(), M>(
            #[inline(always)]
            |i| addresses |= if i > 0 { self.outputs[i].addr() } else { 0 },
        );
        addresses.is_multiple_of(I::BYTES)
    }

    #[inline(always)]
    fn has_repeats(&self) -> bool {
        let mut any = false;
        each::<(), N>(
            #[inline(always)]
            |i| any |= self.repeats[i],
        );
        any
    }

    /// Takes `len` bytes of inputs that are not aligned, by loading aligned words and joining each
    /// to what was left of the one before. An input that is aligned just runs a word ahead.
    ///
    /// # Safety
    ///
    /// A register must be a little-endian `u32`, and the anchor aligned. `len` must be whole words,
    /// with one more left after them. No input may repeat.
    #[inline(always)]
    unsafe fn join_words<I: Isa>(&self, isa: I, len: usize, sink: &mut impl Sink<I, N, M>) {
        debug_assert!(I::BYTES == 4 && len.is_multiple_of(4) && !self.has_repeats());
        let skews: [u32; N] = each(
            #[inline(always)]
            |i| 8 * (self.inputs[i].addr() % 4) as u32,
        );
        let ahead: [*const u32; N] = each(
            #[inline(always)]
            |i| self.inputs[i].map_addr(|at| (at & !3) + 4).cast(),
        );
        // SAFETY: the first word of each input is left. The aligned words after its start end at
        // most a word past `len`.
        unsafe {
            let mut carried: [u32; N] = each(
                #[inline(always)]
                |i| self.inputs[i].cast::<u32>().read_unaligned() & u32::MAX >> skews[i],
            );
            for offset in (0..len).step_by(4) {
                keep_rolled();
                let inputs = each(
                    #[inline(always)]
                    |i| {
                        let next = ahead[i].byte_add(offset).read();
                        let word = carried[i] | next << 1 << (31 - skews[i]);
                        carried[i] = next >> skews[i];
                        cast(word)
                    },
                );
                sink.whole::<false>(isa, inputs, self.outputs, offset);
            }
        }
    }
}
