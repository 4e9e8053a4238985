//! The loop that drives every element-wise operation and sum.
//!
//! A row is a head that aligns the destination, unrolled *blocks*, single registers, and a tail.
//!
//! A scalar or per-channel operand is a short buffer of the repeated values, which the loop reads
//! again for each block. So one compiled loop serves every kind of operand.

mod cursor;
mod sink;

use super::formula::{Formula, Measure};
use super::{Extent, Rows};
use crate::isa::{Isa, Kernel, MAX_BYTES};
use cursor::{Cursor, block_bytes, narrow_bytes};
use sink::{Accumulate, Store};

/// The most that the loop reads of a repeating input: a block, and the head and tail around it.
pub const REPEAT_BYTES: usize = block_bytes(MAX_BYTES) + 3 * MAX_BYTES;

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

/// [`Operands`] that are one row, with no repeating input. A loop that is compiled for these has
/// fewer registers to save and set up, which shows on calls of up to a few kilobytes.
#[derive(Clone, Copy)]
pub struct Slices {
    a: *mut u8,
    b: *mut u8,
    out: *mut u8,
    len: usize,
}

impl Slices {
    #[inline(always)]
    pub fn new(Operands { a, b, out, extent }: Operands) -> Self {
        Self {
            a: a.rows.start,
            b: b.rows.start,
            out: out.start,
            len: extent.width,
        }
    }
}

impl From<Slices> for Operands {
    #[inline(always)]
    fn from(Slices { a, b, out, len }: Slices) -> Self {
        let row = |start| Rows { start, stride: 0 };
        let input = |start| Input {
            rows: row(start),
            repeats: false,
        };
        Self {
            a: input(a),
            b: input(b),
            out: row(out),
            extent: Extent {
                width: len,
                height: usize::from(len > 0),
            },
        }
    }
}

/// Writes a formula of the inputs to the destination.
pub struct Map<O, F>(pub O, pub F);

/// Adds up a measure of the inputs. The destination only sets the alignment, and is not written.
pub struct Sum<O, M>(pub O, pub M);

impl<O: Into<Operands>, F: Formula> Kernel for Map<O, F> {
    type Output = ();

    #[inline(always)]
    unsafe fn run<I: Isa>(self, isa: I) {
        let (operands, formula) = (self.0.into(), self.1);
        let Extent { width, height } = operands.extent;
        let (mut row, mut sink) = (Cursor::new(&operands), Store(formula));
        // SAFETY: `row` is at the start of each row of `width` bytes in turn.
        unsafe {
            if !I::IS_WORD && width <= narrow_bytes::<I>() {
                row.narrow_rows(isa, &operands, height, &mut sink);
            } else {
                for _ in 0..height {
                    row.walk(isa, width, &mut sink);
                    row.next_row(&operands);
                }
            }
        }
    }
}

impl<O: Into<Operands>, M: Measure> Kernel for Sum<O, M> {
    type Output = u64;

    #[inline(always)]
    unsafe fn run<I: Isa>(self, isa: I) -> u64 {
        let (operands, measure) = (self.0.into(), self.1);
        let Extent { width, height } = operands.extent;
        let (mut row, mut sink) = (Cursor::new(&operands), Accumulate::new(isa, measure));
        if !I::IS_WORD && width <= narrow_bytes::<I>() {
            let mut left = height;
            while left > 0 {
                let rows = left.min(I::SAD_CAPACITY / 2);
                sink.reserve(isa, 2 * rows);
                // SAFETY: at least that many rows are left.
                unsafe { row.narrow_rows(isa, &operands, rows, &mut sink) };
                left -= rows;
            }
            return sink.total(isa);
        }
        // Long rows go in pieces, so that the sums can be emptied before they overflow. The last
        // takes up to a register more, which saves it from being shorter than one.
        let piece = const {
            (I::SAD_CAPACITY - 4) * I::BYTES / block_bytes(I::BYTES) * block_bytes(I::BYTES)
        };
        for _ in 0..height {
            let (mut cursor, mut left) = (row, width);
            while left > 0 {
                let len = if left < piece + I::BYTES { left } else { piece };
                // A head and a tail can each use a register without filling it.
                sink.reserve(isa, len / I::BYTES + 2);
                // SAFETY: `len` bytes of the row are left, which for vectors is at least one.
                unsafe { cursor.walk(isa, len, &mut sink) };
                cursor.skip_blocks(len);
                left -= len;
            }
            row.next_row(&operands);
        }
        sink.total(isa)
    }
}
