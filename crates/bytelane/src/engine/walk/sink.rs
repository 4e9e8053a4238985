//! What becomes of the registers that the loop reads: results in memory, or a reduction.

use crate::engine::each;
use crate::isa::Isa;

pub trait Sink<I: Isa, const N: usize, const M: usize> {
    /// Takes a register of each input.
    ///
    /// # Safety
    ///
    /// Each of `out` must be writable for a register from offset `at`. If that is a word, it must
    /// be aligned in the first, and in the others too if `ALIGNED`.
    unsafe fn whole<const ALIGNED: bool>(
        &mut self,
        isa: I,
        inputs: [I::V; N],
        out: [*mut u8; M],
        at: usize,
    );

    /// Takes the vectors from offset `fresh`, of which only that many last bytes are new.
    ///
    /// # Safety
    ///
    /// Each of `out` must be writable for a vector from there, and `fresh <= I::BYTES`.
    unsafe fn overlapping(&mut self, isa: I, inputs: [I::V; N], out: [*mut u8; M], fresh: usize);

    /// Takes `len` bytes of each input, followed by zeros.
    ///
    /// # Safety
    ///
    /// Each of `out` must be writable for `len` bytes, and `0 < len < I::BYTES`.
    unsafe fn partial(&mut self, isa: I, inputs: [I::V; N], out: [*mut u8; M], len: usize);
}

pub struct Store<F>(pub F);

impl<I: Isa, F: Fn([I::V; N]) -> [I::V; M], const N: usize, const M: usize> Sink<I, N, M>
    for Store<F>
{
    #[inline(always)]
    unsafe fn whole<const ALIGNED: bool>(
        &mut self,
        isa: I,
        inputs: [I::V; N],
        out: [*mut u8; M],
        at: usize,
    ) {
        let results = self.0(inputs);
        // SAFETY: each is writable, and aligned where this says so, by the trait's contract.
        each::<(), M>(
            #[inline(always)]
            |i| unsafe {
                if I::IS_WORD && (ALIGNED || i == 0) {
                    isa.store::<true>(out[i].add(at), results[i])
                } else {
                    isa.store::<false>(out[i].add(at), results[i])
                }
            },
        );
    }

    /// The bytes that overlap get the results that they already have.
    #[inline(always)]
    unsafe fn overlapping(&mut self, isa: I, inputs: [I::V; N], out: [*mut u8; M], fresh: usize) {
        // SAFETY: each is writable for a vector, which needs no alignment.
        unsafe { self.whole::<false>(isa, inputs, out, fresh) }
    }

    #[inline(always)]
    unsafe fn partial(&mut self, isa: I, inputs: [I::V; N], out: [*mut u8; M], len: usize) {
        let results = self.0(inputs);
        // SAFETY: each is writable for `len` bytes, which are less than a register.
        each::<(), M>(
            #[inline(always)]
            |i| unsafe { isa.store_narrow(out[i], len, results[i]) },
        );
    }
}

/// A running result.
pub trait Reducer<I: Isa, const N: usize> {
    type Output;

    /// How many times it can [`take`](Self::take) before it must be emptied: at least 32.
    const CAPACITY: usize = usize::MAX;

    /// Takes a register of each input. Bytes outside the mask `live` are no input, and are zero.
    fn take(&mut self, isa: I, inputs: [I::V; N], live: I::V);

    /// Makes room for `CAPACITY` more.
    #[inline(always)]
    fn empty(&mut self, _: I) {}

    fn finish(self, isa: I) -> Self::Output;
}

pub struct Reduce<'a, R> {
    reducer: &'a mut R,
    /// How many registers it has been promised since it was last emptied.
    reserved: usize,
}

impl<'a, R> Reduce<'a, R> {
    #[inline(always)]
    pub fn new(reducer: &'a mut R) -> Self {
        Self {
            reducer,
            reserved: 0,
        }
    }

    /// Makes room for at most `R::CAPACITY` registers.
    #[inline(always)]
    pub fn reserve<I: Isa, const N: usize>(&mut self, isa: I, registers: usize)
    where
        R: Reducer<I, N>,
    {
        debug_assert!(registers <= R::CAPACITY);
        self.reserved += registers;
        if self.reserved > R::CAPACITY {
            self.reducer.empty(isa);
            self.reserved = registers;
        }
    }
}

/// The mask of the last `len` bytes of a register, or of all of them.
#[inline(always)]
fn last_bytes<I: Isa>(isa: I, len: usize) -> I::V {
    static ZEROS_THEN_ONES: [[u8; 64]; 2] = [[0; 64], [0xFF; 64]];
    const { assert!(I::BYTES <= 64) };
    let start = 64 - I::BYTES + len.min(I::BYTES);
    // SAFETY: the register ends at most 128 bytes into the table.
    unsafe { isa.load::<false>(ZEROS_THEN_ONES.as_ptr().cast::<u8>().add(start)) }
}

impl<I: Isa, R: Reducer<I, N>, const N: usize> Sink<I, N, 0> for Reduce<'_, R> {
    #[inline(always)]
    unsafe fn whole<const ALIGNED: bool>(
        &mut self,
        isa: I,
        inputs: [I::V; N],
        _: [*mut u8; 0],
        _: usize,
    ) {
        self.reducer.take(isa, inputs, isa.splat(u32::MAX));
    }

    #[inline(always)]
    unsafe fn overlapping(&mut self, isa: I, inputs: [I::V; N], _: [*mut u8; 0], fresh: usize) {
        let live = last_bytes(isa, fresh);
        self.reducer.take(
            isa,
            each(
                #[inline(always)]
                |i| isa.and(inputs[i], live),
            ),
            live,
        );
    }

    #[inline(always)]
    unsafe fn partial(&mut self, isa: I, inputs: [I::V; N], _: [*mut u8; 0], len: usize) {
        self.reducer
            .take(isa, inputs, isa.not(last_bytes(isa, I::BYTES - len)));
    }
}
