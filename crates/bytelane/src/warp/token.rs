//! What a kernel is given: registers from memory, and the loops over whole operands.

use super::bulk::{lane_functions, prelude::*};
use super::operands::{Fold, LaneSum};
use super::{Inputs, On, Outputs, Register, sealed};
use crate::Backend;
use crate::engine::plan::{self, Scalars};
use crate::engine::walk::{self, Reducer};
use crate::engine::{Repeats, each};
use crate::isa::{Isa, Primitives};
use crate::lane::{DotWith, Element};

/// Declares functions of `lanes` as methods that are compiled into the kernel.
macro_rules! in_line {
    (lanes: $(
        $(#[$doc:meta])*
        fn $name:ident[$($generics:tt)*]($run:ident $(, $argument:ident: $type:ty)* $(,)?) -> $output:ty
            where [inline $(, $attribute:meta)*] $body:block
    )*) => {$(
        #[doc = concat!("[`lanes::", stringify!($name), "`](crate::lanes::", stringify!($name), ") on this back end.")]
        #[inline(always)]
        $(#[$attribute])*
        fn $name<$($generics)*>(self, $($argument: $type),*) -> $output {
            let $run = On(self.isa());
            $body
        }
    )*};
}

/// A back end, inside [`launch!`](crate::launch). It takes no space. Sealed.
///
/// Every function of [`lanes`](crate::lanes) is a method here too, and is compiled into the kernel.
/// That suits many small calls, such as blocks of a fixed size. Each one adds its own loop to the
/// code.
pub trait Warp: sealed::Warp {
    /// Which back end this is. Its methods give the rest of the bulk operations, such as
    /// [`diff`](Backend::diff), with no dispatch.
    #[must_use]
    fn backend(self) -> Backend;

    /// How many `T` a register holds: a constant power of two, from 1 to 64.
    #[inline(always)]
    #[must_use]
    fn lanes<T: Element>(self) -> usize {
        Self::Isa::BYTES / size_of::<T>()
    }

    /// `value` in every lane.
    #[inline(always)]
    fn splat<T: Element>(self, value: T) -> Register<Self, T> {
        Register::new(self, self.isa().splat_lane(value))
    }

    /// Up to a register from the front of `from`. The lanes past its end are zero.
    #[inline(always)]
    fn load<T: Element>(self, from: &[T]) -> Register<Self, T> {
        Register::new(self, self.isa().load_front(from))
    }

    /// The register at index `at` of `from`, which must hold all of it. With no code for a tail, it
    /// suits a filter's inner loop. See [`overlapping`](super::overlapping).
    ///
    /// Like an overflow, a register that does not fit panics where debug assertions are on.
    /// Elsewhere it is all zeros.
    #[inline(always)]
    #[track_caller]
    fn load_whole<T: Element>(self, from: &[T], at: usize) -> Register<Self, T> {
        let whole = from.get(at..at.wrapping_add(self.lanes::<T>()));
        debug_assert!(
            whole.is_some(),
            "a register at {at} is not within {} elements",
            from.len()
        );
        match whole {
            Some(whole) => self.load(whole),
            None => {
                crate::isa::rarely();
                self.splat(T::zeroed())
            }
        }
    }

    /// Writes `formula` of one to four operands to one to four destinations, in one pass.
    ///
    /// An input is anything that [`lanes`](crate::lanes) takes, and several are a tuple. So are
    /// several destinations, and [`InPlace`] is the first of them. The inputs have one type of
    /// element, and the destinations one of the same width.
    ///
    /// An element may come in any lane, and more than once, and a register may be padded with zeros.
    /// So each lane's result must follow from that lane alone.
    ///
    /// ```
    /// use bytelane::launch;
    ///
    /// let (frame, mut background) = ([10u8, 200, 90], [12u8, 100, 90]);
    /// let mut changed = [0u8; 3];
    /// launch!(|w| w.map(
    ///     (&frame, bytelane::InPlace),
    ///     (&mut background, &mut changed),
    ///     |(f, b)| (f.average_round(b), f.abs_diff(b).cmp_gt(w.splat(24))),
    /// ))?;
    /// assert_eq!((background, changed), ([11, 150, 90], [0, 255, 0]));
    /// # Ok::<(), bytelane::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the operands differ in length, size or channels. Nothing is then written.
    #[inline(always)]
    fn map<T, U, A, D, const N: usize, const M: usize>(
        self,
        inputs: A,
        mut outputs: D,
        formula: impl Fn(A::Registers<Self>) -> D::Registers<Self>,
    ) -> Result<(), Error>
    where
        T: Element,
        U: Element<AsUnsigned = T::AsUnsigned>,
        A: Inputs<T, N>,
        D: Outputs<U, M>,
    {
        let (mut values, mut repeats) = (inputs.all_values(), [Repeats::EMPTY; N]);
        let scalars = Scalars::take::<T, A>(&mut values);
        let operands =
            plan::mapping::<T, A, N, M>(values, plan::INPUTS, outputs.buffers(), &mut repeats)?;
        let (isa, formula) = (self.isa(), &formula);
        // SAFETY: the plan checked the operands, which are still borrowed, `outputs` exclusively.
        unsafe {
            walk::map::<false, _, _, _>(
                isa,
                &operands,
                #[inline(always)]
                |loaded| {
                    let registers = A::registers(self, scalars.among(isa, loaded));
                    D::bits(isa.inside(
                        #[inline(always)]
                        move || formula(registers),
                    ))
                },
            );
        }
        Ok(())
    }

    /// The exact sum of `formula` over all elements of one to four operands, taken as by
    /// [`map`](Self::map).
    ///
    /// ```
    /// let (a, b) = ([10u8, 200, 90, 7], [12u8, 100, 90, 70]);
    /// let far_apart = bytelane::launch!(|w| {
    ///     w.map_sum((&a, &b), |(a, b)| a.abs_diff(b).set_gt(w.splat(24)))
    /// });
    /// assert_eq!(far_apart, Ok(2));
    /// ```
    ///
    /// # Errors
    ///
    /// If the operands differ in length, size or channels, or have over 2^32 elements of 32 bits.
    #[inline(always)]
    fn map_sum<T, U, A, const N: usize>(
        self,
        inputs: A,
        formula: impl Fn(A::Registers<Self>) -> Register<Self, U>,
    ) -> Result<U::ExactSum, Error>
    where
        T: Element,
        U: Element<AsUnsigned = T::AsUnsigned>,
        A: Inputs<T, N>,
    {
        let (mut values, mut repeats) = (inputs.all_values(), [Repeats::EMPTY; N]);
        let scalars = Scalars::take::<T, A>(&mut values);
        let operands = plan::reducing::<T, A, N>(values, &mut repeats)?;
        plan::check_count::<T>(operands.extent, 1 << (64 - U::LANE_BITS))?;
        let (isa, formula) = (self.isa(), &formula);
        let mut sum = LaneSum::<_, U, _>::new(
            isa,
            #[inline(always)]
            |loaded| {
                let registers = A::registers(self, scalars.among(isa, loaded));
                isa.inside(
                    #[inline(always)]
                    move || formula(registers),
                )
                .bits
            },
        );
        // SAFETY: the plan checked the operands, which are still borrowed.
        unsafe { walk::reduce::<false, _, _, _>(isa, &operands, &mut sum) };
        Ok(Total::from_bits(sum.finish(isa)))
    }

    /// Carries `state` through one to four operands, taken as by [`map`](Self::map), and gives it
    /// back. Each element comes exactly once, in any lane.
    ///
    /// `step` also gets a mask of the lanes that hold elements. The others are zero in every input,
    /// so a sum of products or distances can ignore it.
    ///
    /// ```
    /// let (a, b) = ([10u8, 200, 90], [12u8, 100, 95]);
    /// let closest = bytelane::launch!(|w| {
    ///     let least = w.reduce((&a, &b), w.splat(255u8), |least, (a, b), live| {
    ///         live.select(least.min(a.abs_diff(b)), least)
    ///     })?;
    ///     Ok::<_, bytelane::Error>(least.least())
    /// });
    /// assert_eq!(closest, Ok(2));
    /// ```
    ///
    /// # Errors
    ///
    /// If the operands differ in length, size or channels.
    #[inline(always)]
    fn reduce<T: Element, A: Inputs<T, N>, S: Copy, const N: usize>(
        self,
        inputs: A,
        state: S,
        step: impl Fn(S, A::Registers<Self>, Register<Self, T::AsUnsigned>) -> S,
    ) -> Result<S, Error> {
        let (mut values, mut repeats) = (inputs.all_values(), [Repeats::EMPTY; N]);
        let scalars = Scalars::take::<T, A>(&mut values);
        let operands = plan::reducing::<T, A, N>(values, &mut repeats)?;
        let (isa, step) = (self.isa(), &step);
        let mut fold = Fold::new(
            state,
            #[inline(always)]
            |state, loaded, live| {
                let inputs = scalars.among(isa, loaded);
                let registers = A::registers(
                    self,
                    each(
                        #[inline(always)]
                        |i| isa.and(inputs[i], live),
                    ),
                );
                isa.inside(
                    #[inline(always)]
                    move || step(state, registers, Register::new(self, live)),
                )
            },
        );
        // SAFETY: the plan checked the operands, which are still borrowed.
        unsafe { walk::reduce::<false, _, _, _>(isa, &operands, &mut fold) };
        Ok(Reducer::<Self::Isa, N>::finish(fold, isa))
    }

    lane_functions!(in_line);
}
