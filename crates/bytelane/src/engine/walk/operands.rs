//! What the loop walks over.

use crate::engine::{Extent, Rows, each};

/// An input of the loop.
#[derive(Clone, Copy)]
pub struct Input {
    pub rows: Rows,
    reads: Reads,
}

/// A `bool` would have the bytes after it copied from an odd address, which a Cortex-M may trap.
#[derive(Clone, Copy)]
#[repr(usize)]
enum Reads {
    Onward,
    TheSame,
}

impl Input {
    #[inline(always)]
    pub fn new(rows: Rows) -> Self {
        let reads = Reads::Onward;
        Self { rows, reads }
    }

    /// Every block reads the same bytes from `start`. There must be `REPEAT_BYTES` of them, or a
    /// row's worth if that is less, with a period that divides 24.
    #[inline(always)]
    pub fn repeating(start: *const u8) -> Self {
        let (rows, reads) = (Rows::one(start), Reads::TheSame);
        Self { rows, reads }
    }

    #[inline(always)]
    pub fn repeats(self) -> bool {
        matches!(self.reads, Reads::TheSame)
    }

    /// The index of the first 32-bit element that is zero, counted row by row.
    ///
    /// # Safety
    ///
    /// The input must be readable over `extent`, and aligned to 32 bits.
    #[cold]
    pub unsafe fn first_zero_word(self, extent: Extent) -> Option<usize> {
        let row_words = extent.width / 4;
        let readable = if self.repeats() {
            row_words.min(super::REPEAT_BYTES / 4)
        } else {
            row_words
        };
        (0..extent.height).find_map(|y| {
            // SAFETY: that many words of row `y` are readable.
            let row =
                unsafe { core::slice::from_raw_parts(self.rows.row(y).cast::<u32>(), readable) };
            Some(y * row_words + row.iter().position(|&word| word == 0)?)
        })
    }
}

/// Inputs that are readable over `extent` and destinations that are writable, all with aligned
/// elements of one size. An input may be a destination, but nothing else may overlap one.
#[derive(Clone, Copy)]
pub struct Operands<const N: usize, const M: usize> {
    pub inputs: [Input; N],
    pub outputs: [Rows; M],
    pub extent: Extent,
}

impl<const N: usize, const M: usize> Operands<N, M> {
    /// The same with one of the inputs alone.
    #[inline(always)]
    pub fn only(self, input: usize) -> Operands<1, M> {
        let (inputs, outputs, extent) = ([self.inputs[input]], self.outputs, self.extent);
        Operands {
            inputs,
            outputs,
            extent,
        }
    }

    #[inline(always)]
    pub fn without_outputs(self) -> Operands<N, 0> {
        let (inputs, outputs, extent) = (self.inputs, [], self.extent);
        Operands {
            inputs,
            outputs,
            extent,
        }
    }
}

/// [`Operands`] in the form in which a kernel is given them.
pub trait Plan<const N: usize, const M: usize>: Copy {
    fn operands(&self) -> Operands<N, M>;
}

impl<const N: usize, const M: usize> Plan<N, M> for Operands<N, M> {
    #[inline(always)]
    fn operands(&self) -> Self {
        *self
    }
}

/// [`Operands`] that are one row, with no repeating input. A loop that is compiled for these has
/// fewer registers to save and set up, which shows on calls of up to a few kilobytes.
#[derive(Clone, Copy)]
pub struct Slices<const N: usize, const M: usize> {
    inputs: [*mut u8; N],
    outputs: [*mut u8; M],
    len: usize,
}

impl<const N: usize, const M: usize> Slices<N, M> {
    #[inline(always)]
    pub fn new(
        Operands {
            inputs,
            outputs,
            extent,
        }: Operands<N, M>,
    ) -> Self {
        debug_assert!(extent.height <= 1 && inputs.iter().all(|input| !input.repeats()));
        Self {
            inputs: each(
                #[inline(always)]
                |i| inputs[i].rows.start,
            ),
            outputs: each(
                #[inline(always)]
                |i| outputs[i].start,
            ),
            len: extent.width,
        }
    }
}

impl<const N: usize, const M: usize> Plan<N, M> for Slices<N, M> {
    #[inline(always)]
    fn operands(&self) -> Operands<N, M> {
        let row = |start| Rows { start, stride: 0 };
        Operands {
            inputs: each(
                #[inline(always)]
                |i| Input::new(row(self.inputs[i])),
            ),
            outputs: each(
                #[inline(always)]
                |i| row(self.outputs[i]),
            ),
            extent: Extent {
                width: self.len,
                height: usize::from(self.len > 0),
            },
        }
    }
}
