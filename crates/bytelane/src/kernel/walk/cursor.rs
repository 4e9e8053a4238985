//! The way along one row.

use core::sync::atomic::{Ordering, compiler_fence};

use super::Operands;
use super::sink::Sink;
use crate::isa::{Isa, keep_rolled};

/// Registers in a block. That makes it a multiple of 24 bytes, and so of every per-channel pixel.
const fn unroll(register_bytes: usize) -> usize {
    match register_bytes {
        // Where a formula is an instruction or two, the loop's own steps weigh more.
        4 if cfg!(isa_dsp) => 12,
        8 | 16 => 3,
        _ => 6,
    }
}

pub const fn block_bytes(register_bytes: usize) -> usize {
    unroll(register_bytes) * register_bytes
}

/// The widest rows that take no loop. With 16-byte vectors, where size counts for more, those are
/// only the rows that the loop cannot take.
pub const fn narrow_bytes<I: Isa>() -> usize {
    if I::BYTES > 16 {
        2 * I::BYTES
    } else {
        I::BYTES - 1
    }
}

/// A position in a row of each operand. Unsafe methods need the bytes that they take to lie in it.
#[derive(Clone, Copy)]
pub struct Cursor {
    a: *const u8,
    b: *const u8,
    out: *mut u8,
    a_repeats: bool,
    b_repeats: bool,
}

impl Cursor {
    #[inline(always)]
    pub fn new(&Operands { a, b, out, .. }: &Operands) -> Self {
        Self {
            a: a.rows.start,
            b: b.rows.start,
            out: out.start,
            a_repeats: a.repeats,
            b_repeats: b.repeats,
        }
    }

    #[inline(always)]
    pub fn next_row(&mut self, Operands { a, b, out, .. }: &Operands) {
        self.a = self.a.wrapping_add(a.rows.stride);
        self.b = self.b.wrapping_add(b.rows.stride);
        self.out = self.out.wrapping_add(out.stride);
    }

    /// Moves on by a whole number of blocks.
    #[inline(always)]
    pub fn skip_blocks(&mut self, bytes: usize) {
        self.a = self.a.wrapping_add(if self.a_repeats { 0 } else { bytes });
        self.b = self.b.wrapping_add(if self.b_repeats { 0 } else { bytes });
        self.out = self.out.wrapping_add(bytes);
    }

    /// Moves on within a block.
    #[inline(always)]
    fn skip(&mut self, bytes: usize) {
        self.a = self.a.wrapping_add(bytes);
        self.b = self.b.wrapping_add(bytes);
        self.out = self.out.wrapping_add(bytes);
    }

    /// Takes `rows` whole rows of up to `narrow_bytes`, and moves to the next.
    #[inline(always)]
    pub unsafe fn narrow_rows<I: Isa>(
        &mut self,
        isa: I,
        operands: &Operands,
        rows: usize,
        sink: &mut impl Sink<I>,
    ) {
        let width = operands.extent.width;
        // SAFETY: passed on from the caller. Rows are never empty.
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

    /// Takes `len` bytes. For vectors, that must be at least one's worth.
    #[inline(always)]
    pub unsafe fn walk<I: Isa>(self, isa: I, len: usize, sink: &mut impl Sink<I>) {
        // SAFETY: passed on from the caller.
        unsafe {
            if I::IS_WORD {
                self.by_words(isa, len, sink)
            } else {
                self.by_vectors(isa, len, sink)
            }
        }
    }

    #[inline(always)]
    unsafe fn by_vectors<I: Isa>(mut self, isa: I, mut len: usize, sink: &mut impl Sink<I>) {
        let block = const { block_bytes(I::BYTES) };
        // SAFETY: every step takes its bytes off `len`, and leaves at least a vector for the tail.
        // The head is a whole number of elements, since they are aligned.
        unsafe {
            // Aligning pays for long rows of wide vectors, which would keep straddling cache lines.
            let misalignment = self.out.addr() % I::BYTES;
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

    /// Takes from one to two vectors' worth as two that overlap. Both are read before either is
    /// written, which is what makes that right in place.
    #[inline(always)]
    unsafe fn pair<I: Isa>(&self, isa: I, len: usize, sink: &mut impl Sink<I>) {
        let fresh = len - I::BYTES;
        // SAFETY: the second vector ends at `len`.
        unsafe {
            let (a, b) = (
                isa.load::<false>(self.a.add(fresh)),
                isa.load::<false>(self.b.add(fresh)),
            );
            self.whole::<I, false>(isa, 0, sink);
            sink.overlapping(isa, a, b, self.out.add(fresh), fresh);
        }
    }

    /// Words are always stored aligned, and are loaded so if the inputs are aligned alike.
    #[inline(always)]
    unsafe fn by_words<I: Isa>(mut self, isa: I, mut len: usize, sink: &mut impl Sink<I>) {
        let block = const { block_bytes(I::BYTES) };
        // SAFETY: every step takes its bytes off `len`. The head aligns `out`, unless it leaves
        // less than a word, and is a whole number of elements, since they are aligned.
        unsafe {
            let head = self.out.addr().wrapping_neg() % I::BYTES;
            if head > 0 && len > head {
                self.partial(isa, head, sink);
                self.skip(head);
                len -= head;
            }
            if (self.a.addr() | self.b.addr()).is_multiple_of(I::BYTES) {
                while len >= block {
                    self.block::<I, true>(isa, sink);
                    self.skip_blocks(block);
                    len -= block;
                }
                while len >= I::BYTES {
                    keep_rolled();
                    self.whole::<I, true>(isa, 0, sink);
                    self.skip(I::BYTES);
                    len -= I::BYTES;
                }
            } else {
                let mut offset = 0;
                while len >= I::BYTES {
                    self.whole::<I, false>(isa, offset, sink);
                    offset += I::BYTES;
                    len -= I::BYTES;
                    if offset == block {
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

    /// Takes a block. `ALIGNED` is a promise about the inputs.
    #[inline(always)]
    unsafe fn block<I: Isa, const ALIGNED: bool>(&self, isa: I, sink: &mut impl Sink<I>) {
        // SAFETY: the registers make up the block.
        unsafe {
            self.three::<I, ALIGNED>(isa, 0, sink);
            if const { unroll(I::BYTES) > 3 } {
                self.three::<I, ALIGNED>(isa, 3 * I::BYTES, sink);
            }
            if const { unroll(I::BYTES) > 6 } {
                self.three::<I, ALIGNED>(isa, 6 * I::BYTES, sink);
                self.three::<I, ALIGNED>(isa, 9 * I::BYTES, sink);
            }
        }
    }

    /// Takes three registers from `offset`.
    #[inline(always)]
    unsafe fn three<I: Isa, const ALIGNED: bool>(
        &self,
        isa: I,
        offset: usize,
        sink: &mut impl Sink<I>,
    ) {
        // Loading a whole block at once would spill it.
        compiler_fence(Ordering::SeqCst);
        let [x, y, z] = [offset, offset + I::BYTES, offset + 2 * I::BYTES];
        // SAFETY: passed on from the caller.
        unsafe {
            if I::LOADS_AHEAD {
                let a = [
                    isa.load::<ALIGNED>(self.a.add(x)),
                    isa.load::<ALIGNED>(self.a.add(y)),
                    isa.load::<ALIGNED>(self.a.add(z)),
                ];
                let b = [
                    isa.load::<ALIGNED>(self.b.add(x)),
                    isa.load::<ALIGNED>(self.b.add(y)),
                    isa.load::<ALIGNED>(self.b.add(z)),
                ];
                sink.whole(isa, a[0], b[0], self.out.add(x));
                sink.whole(isa, a[1], b[1], self.out.add(y));
                sink.whole(isa, a[2], b[2], self.out.add(z));
            } else {
                self.whole::<I, ALIGNED>(isa, x, sink);
                self.whole::<I, ALIGNED>(isa, y, sink);
                self.whole::<I, ALIGNED>(isa, z, sink);
            }
        }
    }

    /// Takes the register at `offset`.
    #[inline(always)]
    unsafe fn whole<I: Isa, const ALIGNED: bool>(
        &self,
        isa: I,
        offset: usize,
        sink: &mut impl Sink<I>,
    ) {
        // SAFETY: passed on from the caller.
        unsafe {
            let (a, b) = (
                isa.load::<ALIGNED>(self.a.add(offset)),
                isa.load::<ALIGNED>(self.b.add(offset)),
            );
            sink.whole(isa, a, b, self.out.add(offset));
        }
    }

    /// Takes `len` bytes, where `0 < len < I::BYTES`.
    #[inline(always)]
    unsafe fn partial<I: Isa>(&self, isa: I, len: usize, sink: &mut impl Sink<I>) {
        // SAFETY: passed on from the caller.
        unsafe {
            sink.partial(
                isa,
                isa.load_partial(self.a, len),
                isa.load_partial(self.b, len),
                self.out,
                len,
            )
        }
    }
}
