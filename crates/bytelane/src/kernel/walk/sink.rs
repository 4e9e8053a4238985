//! What becomes of the registers that the loop reads: a result in memory, or a sum.

use crate::isa::Isa;
use crate::kernel::formula::{Formula, Measure};

pub trait Sink<I: Isa> {
    /// Takes a register of each input.
    ///
    /// # Safety
    ///
    /// `out` must be valid for a register, and aligned to one if `I::IS_WORD`.
    unsafe fn whole(&mut self, isa: I, a: I::V, b: I::V, out: *mut u8);

    /// Takes vectors of which only the last `fresh` bytes have not been taken before.
    ///
    /// # Safety
    ///
    /// `out` must be valid for a register, and `fresh <= I::BYTES`.
    unsafe fn overlapping(&mut self, isa: I, a: I::V, b: I::V, out: *mut u8, fresh: usize);

    /// Takes `len` bytes of each input, followed by zeros.
    ///
    /// # Safety
    ///
    /// `out` must be valid for `len` bytes, and `0 < len < I::BYTES`.
    unsafe fn partial(&mut self, isa: I, a: I::V, b: I::V, out: *mut u8, len: usize);
}

pub struct Store<F>(pub F);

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

    /// The bytes that overlap get the results that they already have.
    #[inline(always)]
    unsafe fn overlapping(&mut self, isa: I, a: I::V, b: I::V, out: *mut u8, _: usize) {
        // SAFETY: passed on from the caller.
        unsafe { isa.store::<false>(out, self.0.apply(isa, a, b)) }
    }

    #[inline(always)]
    unsafe fn partial(&mut self, isa: I, a: I::V, b: I::V, out: *mut u8, len: usize) {
        // SAFETY: passed on from the caller.
        unsafe { isa.store_partial(out, len, self.0.apply(isa, a, b)) }
    }
}

pub struct Accumulate<I: Isa, M> {
    measure: M,
    sums: I::V,
    /// How many more registers `sums` can take.
    room: usize,
    /// What has been emptied out of `sums`.
    earlier: u64,
}

impl<I: Isa, M: Measure> Accumulate<I, M> {
    #[inline(always)]
    pub fn new(isa: I, measure: M) -> Self {
        Self {
            measure,
            sums: isa.zero(),
            room: I::SAD_CAPACITY,
            earlier: 0,
        }
    }

    /// Makes room for at most `I::SAD_CAPACITY` registers.
    #[inline(always)]
    pub fn reserve(&mut self, isa: I, registers: usize) {
        if self.room < registers {
            *self = Self {
                earlier: self.total(isa),
                ..Self::new(isa, self.measure)
            };
        }
        self.room -= registers;
    }

    #[inline(always)]
    pub fn total(&self, isa: I) -> u64 {
        self.earlier + isa.sad_total::<M::Lane>(self.sums)
    }

    #[inline(always)]
    fn add(&mut self, isa: I, a: I::V, b: I::V) {
        self.sums = self.measure.add(isa, self.sums, a, b);
    }
}

/// A register from offset `64 - BYTES + n` has its last `n` bytes set.
static ZEROS_THEN_ONES: [[u8; 64]; 2] = [[0; 64], [0xFF; 64]];

impl<I: Isa, M: Measure> Sink<I> for Accumulate<I, M> {
    #[inline(always)]
    unsafe fn whole(&mut self, isa: I, a: I::V, b: I::V, _: *mut u8) {
        self.add(isa, a, b);
    }

    #[inline(always)]
    unsafe fn overlapping(&mut self, isa: I, a: I::V, b: I::V, _: *mut u8, fresh: usize) {
        // SAFETY: the register ends `64 + fresh` bytes into the table, and `fresh` is at most 64.
        let keep = unsafe {
            isa.load::<false>(
                ZEROS_THEN_ONES
                    .as_ptr()
                    .cast::<u8>()
                    .add(64 - I::BYTES + fresh),
            )
        };
        self.add(isa, isa.and(a, keep), isa.and(b, keep));
    }

    #[inline(always)]
    unsafe fn partial(&mut self, isa: I, a: I::V, b: I::V, _: *mut u8, _: usize) {
        self.add(isa, a, b);
    }
}
