//! A position in a row, and the steps that vectors and words share.
//!
//! An unoptimised build gives every inlined copy its own stack, so there the steps stay calls.

use core::sync::atomic::{Ordering, compiler_fence};

use super::Operands;
use super::sink::Sink;
use crate::engine::each;
use crate::isa::Isa;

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

/// A position in a row of each of some valid [`Operands`].
///
/// The contracts below say how many bytes must be *left*: between the position and the row's end.
#[derive(Clone, Copy)]
pub struct Cursor<const N: usize, const M: usize> {
    pub(super) inputs: [*const u8; N],
    pub(super) outputs: [*mut u8; M],
    pub(super) repeats: [bool; N],
}

impl<const N: usize, const M: usize> Cursor<N, M> {
    #[inline(always)]
    pub fn new(
        Operands {
            inputs, outputs, ..
        }: &Operands<N, M>,
    ) -> Self {
        Self {
            inputs: each(
                #[inline(always)]
                |i| inputs[i].rows.start.cast_const(),
            ),
            outputs: each(
                #[inline(always)]
                |i| outputs[i].start,
            ),
            repeats: each(
                #[inline(always)]
                |i| inputs[i].repeats(),
            ),
        }
    }

    /// The address that a head aligns: the first destination's, or else the first input's.
    #[inline(always)]
    pub(super) fn anchor(&self) -> usize {
        self.outputs
            .first()
            .map_or(self.inputs[0].addr(), |out| out.addr())
    }

    #[inline(always)]
    fn outputs_at(&self, offset: usize) -> [*mut u8; M] {
        each(
            #[inline(always)]
            |i| self.outputs[i].wrapping_add(offset),
        )
    }

    #[inline(always)]
    pub fn next_row(
        &mut self,
        Operands {
            inputs, outputs, ..
        }: &Operands<N, M>,
    ) {
        self.inputs = each(
            #[inline(always)]
            |i| self.inputs[i].wrapping_add(inputs[i].rows.stride),
        );
        self.outputs = each(
            #[inline(always)]
            |i| self.outputs[i].wrapping_add(outputs[i].stride),
        );
    }

    /// Moves on by a whole number of blocks.
    #[inline(always)]
    pub fn skip_blocks(&mut self, bytes: usize) {
        self.inputs = each(
            #[inline(always)]
            |i| self.inputs[i].wrapping_add(if self.repeats[i] { 0 } else { bytes }),
        );
        self.outputs = self.outputs_at(bytes);
    }

    /// Moves on within a block.
    #[inline(always)]
    pub(super) fn skip(&mut self, bytes: usize) {
        self.inputs = each(
            #[inline(always)]
            |i| self.inputs[i].wrapping_add(bytes),
        );
        self.outputs = self.outputs_at(bytes);
    }

    /// Takes `len` bytes.
    ///
    /// # Safety
    ///
    /// They must be left, be whole elements, and for vectors be at least one's worth.
    #[inline(always)]
    pub unsafe fn walk<I: Isa>(self, isa: I, len: usize, sink: &mut impl Sink<I, N, M>) {
        // SAFETY: both have this function's contract.
        unsafe {
            if const { I::IS_WORD } {
                self.by_words(isa, len, sink)
            } else {
                self.by_vectors(isa, len, sink)
            }
        }
    }

    /// Takes a block.
    ///
    /// # Safety
    ///
    /// As for [`whole`](Self::whole), with a block left.
    #[inline(always)]
    pub(super) unsafe fn block<I: Isa, const ALIGNED: bool>(
        &self,
        isa: I,
        sink: &mut impl Sink<I, N, M>,
    ) {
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
    ///
    /// # Safety
    ///
    /// As for [`whole`](Self::whole), with three registers left after `offset`.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) unsafe fn three<I: Isa, const ALIGNED: bool>(
        &self,
        isa: I,
        offset: usize,
        sink: &mut impl Sink<I, N, M>,
    ) {
        // Loading a whole block at once would spill it.
        compiler_fence(Ordering::SeqCst);
        let [x, y, z] = [offset, offset + I::BYTES, offset + 2 * I::BYTES];
        // SAFETY: each is one of the three registers.
        unsafe {
            if const { I::LOADS_AHEAD && N <= 2 } {
                let first = self.load::<I, ALIGNED>(isa, x);
                let second = self.load::<I, ALIGNED>(isa, y);
                let third = self.load::<I, ALIGNED>(isa, z);
                sink.whole::<ALIGNED>(isa, first, self.outputs, x);
                sink.whole::<ALIGNED>(isa, second, self.outputs, y);
                sink.whole::<ALIGNED>(isa, third, self.outputs, z);
            } else {
                self.whole::<I, ALIGNED>(isa, x, sink);
                self.whole::<I, ALIGNED>(isa, y, sink);
                self.whole::<I, ALIGNED>(isa, z, sink);
            }
        }
    }

    /// A register of each input.
    ///
    /// # Safety
    ///
    /// A register must be left after `offset`, and be aligned in every input if `ALIGNED`.
    #[inline(always)]
    pub(super) unsafe fn load<I: Isa, const ALIGNED: bool>(
        &self,
        isa: I,
        offset: usize,
    ) -> [I::V; N] {
        // SAFETY: the register lies in the row.
        each(
            #[inline(always)]
            |i| unsafe { isa.load::<ALIGNED>(self.inputs[i].add(offset)) },
        )
    }

    /// Takes the register at `offset`.
    ///
    /// # Safety
    ///
    /// A register must be left after `offset`. A word must be aligned in the first destination, and
    /// if `ALIGNED` in every operand.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) unsafe fn whole<I: Isa, const ALIGNED: bool>(
        &self,
        isa: I,
        offset: usize,
        sink: &mut impl Sink<I, N, M>,
    ) {
        // SAFETY: this function's contract covers both.
        unsafe {
            sink.whole::<ALIGNED>(
                isa,
                self.load::<I, ALIGNED>(isa, offset),
                self.outputs,
                offset,
            )
        }
    }

    /// Takes `len` bytes.
    ///
    /// # Safety
    ///
    /// They must be left, and `0 < len < I::BYTES`.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) unsafe fn partial<I: Isa>(&self, isa: I, len: usize, sink: &mut impl Sink<I, N, M>) {
        debug_assert!(0 < len && len < I::BYTES);
        // SAFETY: the bytes lie in the row of every operand.
        unsafe {
            let inputs = each(
                #[inline(always)]
                |i| isa.load_narrow(self.inputs[i], len),
            );
            sink.partial(isa, inputs, self.outputs, len);
        }
    }
}
