//! Between the user's tuples and closures, and the arrays that the loop takes.

use super::{Bits, Register, Warp};
use crate::engine::measure;
use crate::engine::operand::Tuple;
use crate::engine::walk::Reducer;
use crate::image::Buffer;
use crate::isa::Isa;
use crate::lane::Element;
use crate::{Dst, Operand};

/// An [`Operand`], or a tuple of `N` of them up to four. Sealed.
///
/// A closure gets one [`Register`] for it, or a tuple of `N`.
pub trait Inputs<T: Element, const N: usize>: sealed::Inputs<T, N> {}

/// A mutable reference to a [`Dst`], or a tuple of `M` of them up to four. Sealed.
///
/// A closure returns one [`Register`] for it, or a tuple of `M`.
pub trait Outputs<T: Element, const M: usize>: sealed::Outputs<T, M> {}

impl<T: Element, A: sealed::Inputs<T, N>, const N: usize> Inputs<T, N> for A {}
impl<T: Element, D: sealed::Outputs<T, M>, const M: usize> Outputs<T, M> for D {}

mod sealed {
    use super::{Bits, Buffer, Element, Tuple, Warp};

    pub trait Inputs<T: Element, const N: usize>: Tuple<T, N> {
        type Registers<W: Warp>;

        fn registers<W: Warp>(warp: W, bits: [Bits<W>; N]) -> Self::Registers<W>;
    }

    pub trait Outputs<T: Element, const M: usize> {
        type Registers<W: Warp>;

        fn buffers(&mut self) -> [Buffer; M];
        fn bits<W: Warp>(registers: Self::Registers<W>) -> [Bits<W>; M];
    }
}

/// Brackets around one name make no tuple, so the first row serves a lone operand.
macro_rules! tuples {
    ($($n:literal: $($type:ident $name:ident),+;)*) => {$(
        #[allow(unused_parens)]
        impl<T: Element, $($type: Operand<T>),+> sealed::Inputs<T, $n> for ($($type),+) {
            type Registers<W: Warp> = ($(tuples!(@register $type)),+);

            #[inline(always)]
            fn registers<W: Warp>(warp: W, [$($name),+]: [Bits<W>; $n]) -> Self::Registers<W> {
                ($(Register::new(warp, $name)),+)
            }
        }

        #[allow(unused_parens)]
        impl<T: Element, $($type: Dst<T> + ?Sized),+> sealed::Outputs<T, $n> for ($(&mut $type),+) {
            type Registers<W: Warp> = ($(tuples!(@register $type)),+);

            #[inline(always)]
            fn buffers(&mut self) -> [Buffer; $n] {
                let ($($name),+) = self;
                [$($type::buffer_mut($name)),+]
            }

            #[inline(always)]
            fn bits<W: Warp>(($($name),+): Self::Registers<W>) -> [Bits<W>; $n] {
                [$($name.bits),+]
            }
        }
    )*};
    (@register $type:ident) => {
        Register<W, T>
    };
}

tuples! {
    1: A a;
    2: A a, B b;
    3: A a, B b, C c;
    4: A a, B b, C c, D d;
}

/// The state of `Warp::reduce`, and its step.
pub struct Fold<S, F>(S, F);

impl<S, F> Fold<S, F> {
    #[inline(always)]
    pub fn new<V, const N: usize>(state: S, step: F) -> Self
    where
        F: Fn(S, [V; N], V) -> S,
    {
        Self(state, step)
    }
}

impl<I: Isa, S: Copy, F: Fn(S, [I::V; N], I::V) -> S, const N: usize> Reducer<I, N> for Fold<S, F> {
    type Output = S;

    #[inline(always)]
    fn take(&mut self, _: I, inputs: [I::V; N], live: I::V) {
        self.0 = self.1(self.0, inputs, live);
    }

    #[inline(always)]
    fn finish(self, _: I) -> S {
        self.0
    }
}

type Sums<I, U> = measure::Total<I, measure::Values<U>>;

/// The sum of the lanes of `U` that a formula gives.
pub struct LaneSum<I: Isa, U, F>(Sums<I, U>, F);

impl<I: Isa, U, F> LaneSum<I, U, F> {
    #[inline(always)]
    pub fn new<const N: usize>(isa: I, formula: F) -> Self
    where
        F: Fn([I::V; N]) -> I::V,
    {
        Self(Sums::new(isa), formula)
    }
}

impl<I: Isa, U: Element, F: Fn([I::V; N]) -> I::V, const N: usize> Reducer<I, N>
    for LaneSum<I, U, F>
{
    type Output = u64;

    const CAPACITY: usize = Sums::<I, U>::CAPACITY;

    #[inline(always)]
    fn take(&mut self, isa: I, inputs: [I::V; N], live: I::V) {
        self.0.take(isa, [isa.and(self.1(inputs), live)], live);
    }

    #[inline(always)]
    fn empty(&mut self, isa: I) {
        self.0.empty(isa);
    }

    #[inline(always)]
    fn finish(self, isa: I) -> u64 {
        self.0.finish(isa)
    }
}
