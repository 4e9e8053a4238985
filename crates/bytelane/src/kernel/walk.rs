//! The loop that drives every element-wise operation and sum.
//!
//! A row is a head that aligns the destination, unrolled *blocks*, single registers, and a tail.
//! Head and tail are partial registers, so no byte is visited twice and in-place work is safe.
//!
//! A scalar or per-channel operand is a short buffer of the repeated values, which the loop reads
//! again for each block. So one compiled loop serves every kind of operand.

use super::formula::{Formula, Measure};
use super::{Extent, Rows, unrolled};
use crate::isa::{Isa, Kernel, MAX_BYTES};

/// Registers in a block. A block is a multiple of 24 bytes, and so of every per-channel pixel.
const fn unroll(register_bytes: usize) -> usize {
    if register_bytes < 8 { 6 } else { 3 }
}

/// The most that the loop reads of a repeating input: a head and a block.
pub const REPEAT_BYTES: usize = (unroll(MAX_BYTES) + 1) * MAX_BYTES;

/// An input of the loop.
#[derive(Clone, Copy)]
pub struct Input {
    pub rows: Rows,
    /// Whether every block reads the same bytes. There must then be `REPEAT_BYTES` of them, or a
    /// row's worth if that is less, with a period that divides 24.
    pub repeats: bool,
}

impl Input {
    /// The index of the first 32-bit element that is zero, counted row by row.
    ///
    /// # Safety
    ///
    /// The input must be valid over `extent`, and have such an element.
    #[cold]
    pub unsafe fn first_zero_word(self, extent: Extent) -> usize {
        let (mut index, mut x, mut y) = (0, 0, 0);
        // SAFETY: the search ends at that element. A repeating input has it in its first period.
        while unsafe { self.rows.row(y).add(x).cast::<u32>().read() } != 0 {
            index += 1;
            (x, y) = if x + 4 < extent.width {
                (x + 4, y)
            } else {
                (0, y + 1)
            };
        }
        index
    }
}

/// Two inputs and a destination, all valid over `extent`, with elements that are aligned. The
/// destination may be an input, but must not otherwise overlap one.
#[derive(Clone, Copy)]
pub struct Operands {
    pub a: Input,
    pub b: Input,
    pub out: Rows,
    pub extent: Extent,
}

/// Writes a formula of the inputs to the destination.
pub struct Map<F>(pub Operands, pub F);

/// Adds up a measure of the inputs. The destination only sets the alignment, and is not written.
pub struct Sum<M>(pub Operands, pub M);

impl<F: Formula> Kernel for Map<F> {
    type Output = ();

    #[inline(always)]
    unsafe fn run<I: Isa>(self, isa: I) {
        let Self(operands, formula) = self;
        let Extent { width, height } = operands.extent;
        let mut sink = Store(formula);
        // SAFETY: each cursor is at the start of a row of `width` bytes.
        unsafe {
            if !I::IS_WORD && width < I::BYTES {
                for y in 0..height {
                    Cursor::at_row(&operands, y).partial(isa, width, &mut sink);
                }
            } else {
                for y in 0..height {
                    Cursor::at_row(&operands, y).walk(isa, width, &mut sink);
                }
            }
        }
    }
}

impl<M: Measure> Kernel for Sum<M> {
    type Output = u64;

    #[inline(always)]
    unsafe fn run<I: Isa>(self, isa: I) -> u64 {
        let Self(operands, measure) = self;
        let Extent { width, height } = operands.extent;
        let mut sink = Accumulate::<I, M> {
            measure,
            sums: isa.zero(),
        };
        let mut total = 0;
        if !I::IS_WORD && width < I::BYTES && height <= I::SAD_CAPACITY {
            for y in 0..height {
                // SAFETY: the cursor is at the start of a row of `width` bytes.
                unsafe { Cursor::at_row(&operands, y).partial(isa, width, &mut sink) };
            }
            return sink.take(isa);
        }
        // Long rows go in pieces, so that the sums can be emptied before they overflow. A piece
        // takes one register more than it fills when it has both a head and a tail.
        let piece_blocks = const { (I::SAD_CAPACITY - 1) / unroll(I::BYTES) };
        let mut room = I::SAD_CAPACITY;
        for y in 0..height {
            let mut cursor = Cursor::at_row(&operands, y);
            let mut left = width;
            while left > 0 {
                let len = left.min(piece_blocks * Cursor::block::<I>());
                let registers = len.div_ceil(I::BYTES) + 1;
                if room < registers {
                    total += sink.take(isa);
                    room = I::SAD_CAPACITY;
                }
                room -= registers;
                // SAFETY: `len` bytes of the row are left.
                unsafe { cursor.walk(isa, len, &mut sink) };
                cursor.skip_blocks(len);
                left -= len;
            }
        }
        total + sink.take(isa)
    }
}

/// What becomes of each pair of input registers.
trait Sink<I: Isa> {
    /// # Safety
    ///
    /// `out` must be valid for a register, and aligned to one if `I::IS_WORD`.
    unsafe fn whole(&mut self, isa: I, a: I::V, b: I::V, out: *mut u8);

    /// # Safety
    ///
    /// `out` must be valid for `len` bytes, and `0 < len < I::BYTES`.
    unsafe fn partial(&mut self, isa: I, a: I::V, b: I::V, out: *mut u8, len: usize);
}

struct Store<F>(F);

impl<I: Isa, F: Formula> Sink<I> for Store<F> {
    #[inline(always)]
    unsafe fn whole(&mut self, isa: I, a: I::V, b: I::V, out: *mut u8) {
        let result = self.0.apply(isa, a, b);
        // SAFETY: passed on from the caller.
        unsafe {
            if I::IS_WORD {
                isa.store::<true>(out, result)
            } else {
                isa.store::<false>(out, result)
            }
        }
    }

    #[inline(always)]
    unsafe fn partial(&mut self, isa: I, a: I::V, b: I::V, out: *mut u8, len: usize) {
        // SAFETY: passed on from the caller.
        unsafe { isa.store_partial(out, len, self.0.apply(isa, a, b)) }
    }
}

struct Accumulate<I: Isa, M> {
    measure: M,
    sums: I::V,
}

impl<I: Isa, M: Measure> Accumulate<I, M> {
    #[inline(always)]
    fn take(&mut self, isa: I) -> u64 {
        isa.sad_total::<M::Lane>(core::mem::replace(&mut self.sums, isa.zero()))
    }
}

impl<I: Isa, M: Measure> Sink<I> for Accumulate<I, M> {
    #[inline(always)]
    unsafe fn whole(&mut self, isa: I, a: I::V, b: I::V, _: *mut u8) {
        self.sums = self.measure.add(isa, self.sums, a, b);
    }

    #[inline(always)]
    unsafe fn partial(&mut self, isa: I, a: I::V, b: I::V, _: *mut u8, _: usize) {
        self.sums = self.measure.add(isa, self.sums, a, b);
    }
}

/// A position in a row of each operand.
#[derive(Clone, Copy)]
struct Cursor {
    a: *const u8,
    b: *const u8,
    out: *mut u8,
    a_repeats: bool,
    b_repeats: bool,
}

impl Cursor {
    const fn block<I: Isa>() -> usize {
        unroll(I::BYTES) * I::BYTES
    }

    #[inline(always)]
    fn at_row(&Operands { a, b, out, .. }: &Operands, y: usize) -> Self {
        Self {
            a: a.rows.row(y),
            b: b.rows.row(y),
            out: out.row(y),
            a_repeats: a.repeats,
            b_repeats: b.repeats,
        }
    }

    /// The position `bytes` further on within a block.
    #[inline(always)]
    fn offset(self, bytes: usize) -> Self {
        Self {
            a: self.a.wrapping_add(bytes),
            b: self.b.wrapping_add(bytes),
            out: self.out.wrapping_add(bytes),
            ..self
        }
    }

    /// Moves on by a whole number of blocks.
    #[inline(always)]
    fn skip_blocks(&mut self, bytes: usize) {
        self.a = self.a.wrapping_add(if self.a_repeats { 0 } else { bytes });
        self.b = self.b.wrapping_add(if self.b_repeats { 0 } else { bytes });
        self.out = self.out.wrapping_add(bytes);
    }

    /// # Safety
    ///
    /// `len` bytes of the row must be left.
    #[inline(always)]
    unsafe fn walk<I: Isa>(mut self, isa: I, mut len: usize, sink: &mut impl Sink<I>) {
        let block = const { Self::block::<I>() };
        // SAFETY: every step takes its bytes off `len`, and a repeating input moves by at most a
        // head and a block. The head aligns `out` for words, and is a whole number of elements.
        unsafe {
            // An aligned store is a must for words. For vectors it only pays on longer rows.
            let head = self.out.addr().wrapping_neg() % I::BYTES;
            if head > 0 && len > if I::IS_WORD { head } else { 16 * I::BYTES } {
                self.partial(isa, head, sink);
                self = self.offset(head);
                len -= head;
            }
            if !I::IS_WORD || (self.a.addr() | self.b.addr()).is_multiple_of(I::BYTES) {
                while len >= block {
                    self.whole_block(isa, sink);
                    self.skip_blocks(block);
                    len -= block;
                }
            }
            let mut offset = 0;
            while len >= I::BYTES {
                let Self { a, b, out, .. } = self.offset(offset);
                sink.whole(isa, isa.load::<false>(a), isa.load::<false>(b), out);
                offset += I::BYTES;
                len -= I::BYTES;
                // Only words with misaligned inputs get this far with a block or more to go.
                if I::IS_WORD && offset == block {
                    self.skip_blocks(block);
                    offset = 0;
                }
            }
            if len > 0 {
                self.offset(offset).partial(isa, len, sink);
            }
        }
    }

    /// # Safety
    ///
    /// A block of the row must be left, and for words every operand must be aligned.
    #[inline(always)]
    unsafe fn whole_block<I: Isa>(self, isa: I, sink: &mut impl Sink<I>) {
        // SAFETY: passed on from the caller.
        unsafe {
            if const { I::BYTES < 8 } {
                unrolled::<{ unroll(4) }>(
                    #[inline(always)]
                    |i| self.offset(i * I::BYTES).whole(isa, sink),
                );
            } else {
                unrolled::<{ unroll(8) }>(
                    #[inline(always)]
                    |i| self.offset(i * I::BYTES).whole(isa, sink),
                );
            }
        }
    }

    /// # Safety
    ///
    /// A register of the row must be left, and for words every operand must be aligned.
    #[inline(always)]
    unsafe fn whole<I: Isa>(self, isa: I, sink: &mut impl Sink<I>) {
        // SAFETY: passed on from the caller.
        unsafe {
            if I::IS_WORD {
                sink.whole(
                    isa,
                    isa.load::<true>(self.a),
                    isa.load::<true>(self.b),
                    self.out,
                );
            } else {
                sink.whole(
                    isa,
                    isa.load::<false>(self.a),
                    isa.load::<false>(self.b),
                    self.out,
                );
            }
        }
    }

    /// # Safety
    ///
    /// `len` bytes of the row must be left, and `0 < len < I::BYTES`.
    #[inline(always)]
    unsafe fn partial<I: Isa>(self, isa: I, len: usize, sink: &mut impl Sink<I>) {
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
