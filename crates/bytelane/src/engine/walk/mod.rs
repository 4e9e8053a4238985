//! The loop that drives every element-wise operation and reduction, the user's own included.
//!
//! It goes row by row over `N` inputs and `M` destinations. With vectors, a row is taken so:
//!
//! ```text
//! | head | block          | block          | single | tail |
//! [==]    [==][==][==]     [==][==][==]     [==]     [==]
//!    [==]                                               [==]
//! ```
//!
//! - The *head* brings the first destination to a register's alignment, in long rows only.
//! - A *block* is 3 to 12 registers of straight-line code, and the loop's usual step.
//! - *Singles* take what is less than a block.
//! - The *tail* ends at the row's last byte. Head and tail are each two registers that overlap, both
//!   read before either is written. A map writes some bytes twice, and a reduction masks them out.
//!
//! A row narrower than a register is one partial load. With words for registers, the head and the
//! tail are partial loads too, so that every store between them is aligned.
//!
//! A per-channel operand is a short buffer of the repeated values, which the loop reads again for
//! each block. A block is a multiple of 24 bytes, and so of every such pixel.

mod cursor;
mod operands;
mod sink;
mod vectors;
mod words;

use super::measure::Measure;
use super::{Extent, Formula};
use crate::isa::{Isa, Kernel, MAX_BYTES};
use cursor::{Cursor, block_bytes};
use sink::{Reduce, Sink, Store};
use vectors::narrow_bytes;

pub use operands::{Input, Operands, Plan, Slices};
pub use sink::Reducer;

/// The most that the loop reads of a repeating input: a block, and the head and tail around it.
pub const REPEAT_BYTES: usize = block_bytes(MAX_BYTES) + 3 * MAX_BYTES;

/// Writes `formula` of the inputs to the destinations.
///
/// # Safety
///
/// `operands` must be as [`Operands`] describes, and if `WIDE` have rows of over two registers.
#[inline(always)]
pub unsafe fn map<const WIDE: bool, I: Isa, const N: usize, const M: usize>(
    isa: I,
    operands: &Operands<N, M>,
    formula: impl Fn([I::V; N]) -> [I::V; M],
) {
    // SAFETY: this function has the same contract.
    unsafe { each_row::<WIDE, _, _, _>(isa, operands, &mut Store(formula)) }
}

/// Gives `reducer` every byte of the inputs once.
///
/// # Safety
///
/// `operands` must be as [`Operands`] describes, and if `WIDE` have rows of over two registers.
#[inline(always)]
pub unsafe fn reduce<const WIDE: bool, I: Isa, R: Reducer<I, N>, const N: usize>(
    isa: I,
    operands: &Operands<N, 0>,
    reducer: &mut R,
) {
    let mut sink = Reduce::new(reducer);
    if const { R::CAPACITY == usize::MAX } {
        // SAFETY: this function has the same contract.
        return unsafe { each_row::<WIDE, _, _, _>(isa, operands, &mut sink) };
    }
    let Extent { width, height } = operands.extent;
    let mut row = Cursor::new(operands);
    if const { !I::IS_WORD && !WIDE } && width <= narrow_bytes::<I>() {
        let mut left = height;
        while left > 0 {
            let rows = left.min(R::CAPACITY / 2);
            sink.reserve(isa, 2 * rows);
            // SAFETY: at least that many rows are left, and they are narrow.
            unsafe { row.narrow_rows(isa, operands, rows, &mut sink) };
            left -= rows;
        }
        return;
    }
    // Long rows go in pieces, so that the sums can be emptied before they overflow. The last takes
    // up to a register more, which saves it from being shorter than one.
    let piece = const {
        let block = block_bytes(I::BYTES);
        (R::CAPACITY - 4).saturating_mul(I::BYTES) / block * block
    };
    for _ in 0..height {
        let (mut cursor, mut left) = (row, width);
        while left > 0 {
            let len = if left.saturating_sub(I::BYTES) < piece {
                left
            } else {
                piece
            };
            // A head and a tail can each use a register without filling it.
            sink.reserve(isa, len / I::BYTES + 2);
            // SAFETY: `len` bytes of the row are left, which for vectors is at least one.
            unsafe { cursor.walk(isa, len, &mut sink) };
            cursor.skip_blocks(len);
            left -= len;
        }
        row.next_row(operands);
    }
}

/// # Safety
///
/// `operands` must be as [`Operands`] describes, and if `WIDE` have rows of over two registers.
#[inline(always)]
unsafe fn each_row<const WIDE: bool, I: Isa, const N: usize, const M: usize>(
    isa: I,
    operands: &Operands<N, M>,
    sink: &mut impl Sink<I, N, M>,
) {
    let Extent { width, height } = operands.extent;
    let mut row = Cursor::new(operands);
    // SAFETY: `row` is at the start of each row of `width` bytes in turn, and only a row that is
    // not narrow is walked.
    unsafe {
        if const { !I::IS_WORD && !WIDE } && width <= narrow_bytes::<I>() {
            row.narrow_rows(isa, operands, height, sink);
        } else {
            for _ in 0..height {
                row.walk(isa, width, sink);
                row.next_row(operands);
            }
        }
    }
}

/// Writes a formula of the inputs to the destination. The plan must be as [`Operands`] describes.
#[derive(Clone, Copy)]
pub struct Map<P, F, const N: usize>(pub P, pub F);

/// Takes a measure of the inputs. The plan must be as [`Operands`] describes.
#[derive(Clone, Copy)]
pub struct Sum<P, F, const N: usize>(pub P, pub F);

impl<P: Plan<N, 1>, F: Formula<N>, const N: usize> Kernel for Map<P, F, N> {
    type Output = ();

    #[inline(always)]
    fn row_bytes(&self) -> usize {
        self.0.operands().extent.width
    }

    #[inline(always)]
    unsafe fn run<I: Isa>(self, isa: I) -> Self::Output {
        // SAFETY: the contracts are the same.
        unsafe { self.run_rows::<false, I>(isa) }
    }

    #[inline(always)]
    unsafe fn run_rows<const WIDE: bool, I: Isa>(self, isa: I) {
        let formula = self.1;
        // SAFETY: the plan is valid, by the contract of `Kernel::run_rows`.
        unsafe {
            map::<WIDE, _, _, _>(
                isa,
                &self.0.operands(),
                #[inline(always)]
                |inputs| [formula.apply(isa, inputs)],
            )
        }
    }
}

impl<P: Plan<N, 0>, F: Measure<N>, const N: usize> Kernel for Sum<P, F, N> {
    type Output = F::Output;

    const TAKES_DOTS: bool = F::TAKES_DOTS;

    #[inline(always)]
    fn row_bytes(&self) -> usize {
        self.0.operands().extent.width
    }

    #[inline(always)]
    unsafe fn run<I: Isa>(self, isa: I) -> Self::Output {
        // SAFETY: the contracts are the same.
        unsafe { self.run_rows::<false, I>(isa) }
    }

    #[inline(always)]
    unsafe fn run_rows<const WIDE: bool, I: Isa>(self, isa: I) -> F::Output {
        let mut reducer = self.1.start(isa);
        // SAFETY: the plan is valid, by the contract of `Kernel::run_rows`.
        unsafe { reduce::<WIDE, _, _, _>(isa, &self.0.operands(), &mut reducer) };
        reducer.finish(isa)
    }
}
