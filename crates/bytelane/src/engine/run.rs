//! From operands to a running loop: what `lanes`, `mask` and `div` share.

use super::measure::{Measure, Nonzeros};
use super::operand::Tuple;
use super::plan::{self, INPUTS, Scalars};
use super::walk::{Map, Operands, Slices, Sum};
use super::{Backend, Formula, Repeats};
use crate::isa::{Isa, Kernel};
use crate::lane::{Element, Integer};
use crate::{Argument, Dst, Error, Src};

/// Where a kernel runs: on a [`Backend`], on the best one, or in line inside `launch!`.
pub trait Run: Copy {
    /// If not, code that only words would run need not be compiled.
    const MAY_BE_WORDS: bool = true;

    fn on(self) -> Backend;

    /// # Safety
    ///
    /// As for [`Kernel::run`].
    unsafe fn run<K: Kernel>(self, kernel: K) -> K::Output;

    /// Writes `formula` of `inputs` to `out`. If `SWAP`, it is given them in reverse.
    ///
    /// Plain slices get a loop for one row, in which a scalar stays in a register. All other kinds
    /// of operand share one loop.
    #[inline(always)]
    fn map_to<
        const SWAP: bool,
        T: Element,
        U,
        A: Tuple<T, N>,
        D: Dst<U> + ?Sized,
        const N: usize,
    >(
        self,
        formula: impl Formula<N>,
        (inputs, names): (A, [Argument; 4]),
        out: &mut D,
    ) -> Result<(), Error> {
        const { assert!(size_of::<T>() == size_of::<U>()) };
        let (mut values, mut repeats, mut scalar) = (inputs.all_values(), [Repeats::EMPTY; N], 0);
        if const { D::IS_SLICE && has_lone_scalar(A::SLICES, A::SCALARS) } {
            let Scalars(words) = Scalars::take::<T, A>(&mut values);
            scalar = words[0].or(words[N - 1]).unwrap_or(0);
        }
        let mut operands =
            plan::mapping::<T, A, N, 1>(values, names, [out.buffer_mut()], &mut repeats)?;
        if SWAP {
            (operands.inputs[0], operands.inputs[N - 1]) =
                (operands.inputs[N - 1], operands.inputs[0]);
        }
        // SAFETY: the plan checked the operands, which are still borrowed, `out` exclusively.
        unsafe {
            if const { D::IS_SLICE && all(A::SLICES) } {
                self.run(Map(Slices::new(operands), formula));
            } else if const { !D::IS_SLICE || !has_lone_scalar(A::SLICES, A::SCALARS) } {
                self.run(Map(operands, formula));
            } else if const { A::SCALARS[0] != SWAP } {
                self.run(Map(
                    Slices::new(operands.only(N - 1)),
                    WithScalar::<_, 0, N>(formula, scalar),
                ));
            } else {
                self.run(Map(
                    Slices::new(operands.only(0)),
                    WithScalar::<_, 1, N>(formula, scalar),
                ));
            }
        }
        Ok(())
    }

    /// Like [`map_to`](Self::map_to) for 32-bit elements, but refuses a zero in the second input.
    #[inline(always)]
    fn map_refusing_zeros<T: Integer, A: Tuple<T, 2>, D: Dst<T> + ?Sized>(
        self,
        formula: impl Formula<2>,
        inputs: A,
        out: &mut D,
    ) -> Result<(), Error> {
        let mut repeats = [Repeats::EMPTY; 2];
        let operands = plan::mapping::<T, A, 2, 1>(
            inputs.all_values(),
            INPUTS,
            [out.buffer_mut()],
            &mut repeats,
        )?;
        let (divisors, extent) = (operands.only(1).without_outputs(), operands.extent);
        // SAFETY: the plan checked the operands, which are still borrowed, `out` exclusively.
        unsafe {
            if self.run(Sum(divisors, Nonzeros::<u32>::NEW))
                != (extent.width / 4 * extent.height) as u64
                && let Some(index) = operands.inputs[1].first_zero_word(extent)
            {
                return Err(Error::ZeroDivisor { index });
            }
            if const { D::IS_SLICE && all(A::SLICES) } {
                self.run(Map(Slices::new(operands), formula));
            } else {
                self.run(Map(operands, formula));
            }
        }
        Ok(())
    }

    /// Takes `measure` of `a`.
    #[inline(always)]
    fn measure1<T, F: Measure<1>, A: Src<T> + ?Sized>(self, measure: F, a: &A) -> F::Output {
        let operands = plan::whole::<T>(a.buffer());
        // SAFETY: that is all of `a`, which is still borrowed.
        unsafe {
            if const { A::IS_SLICE } {
                self.run(Sum(Slices::new(operands), measure))
            } else {
                self.run(Sum(operands, measure))
            }
        }
    }

    /// Takes `measure` of two inputs.
    #[inline(always)]
    fn measure2<T: Element, F: Measure<2>, A: Tuple<T, 2>>(
        self,
        measure: F,
        inputs: A,
    ) -> Result<F::Output, Error> {
        let mut repeats = [Repeats::EMPTY; 2];
        let operands: Operands<2, 0> =
            plan::reducing::<T, A, 2>(inputs.all_values(), &mut repeats)?;
        plan::check_count::<T>(operands.extent, F::MAX_ELEMENTS)?;
        // SAFETY: the plan checked the operands, which are still borrowed.
        Ok(unsafe {
            if const { all(A::SLICES) } {
                self.run(Sum(Slices::new(operands), measure))
            } else {
                self.run(Sum(operands, measure))
            }
        })
    }
}

const fn all<const N: usize>(flags: [bool; N]) -> bool {
    matches!(flags.as_slice(), [true] | [true, true] | [true, true, true])
}

/// Whether there are two operands, a plain slice and a scalar.
const fn has_lone_scalar<const N: usize>(slices: [bool; N], scalars: [bool; N]) -> bool {
    N == 2 && (slices[0] && scalars[N - 1] || scalars[0] && slices[N - 1])
}

/// A formula whose operand number `AT` is this word, repeated.
#[derive(Clone, Copy)]
struct WithScalar<F, const AT: usize, const N: usize>(F, u32);

impl<F: Formula<N>, const AT: usize, const N: usize> Formula<1> for WithScalar<F, AT, N> {
    #[inline(always)]
    fn apply<I: Isa>(self, isa: I, [other]: [I::V; 1]) -> I::V {
        let inputs = super::each(
            #[inline(always)]
            |i| if i == AT { isa.splat(self.1) } else { other },
        );
        self.0.apply(isa, inputs)
    }
}
