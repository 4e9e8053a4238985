//! The functions of `lanes`, which are also methods of `Backend` and of `Warp`. Each runs a method of
//! `Register` over slices and images, or takes a total of them.

/// What [`lane_functions`] needs in scope.
pub mod prelude {
    pub(crate) use super::{formula, row_functions};
    pub use crate::engine::Run;
    pub use crate::engine::measure::{Distances, Extremes, Products, SquaredDistances, Values};
    pub use crate::engine::operand::Cast;
    pub use crate::engine::plan::INPUTS;
    pub use crate::lane::sealed::Total;
    pub use crate::{Argument, Dst, Error, InPlace, Lane, Operand, Src};
}

/// Declares a function for each formula, which gives it as a value that the engine's loop can run.
/// The formula gets that function's arguments, and a register of lanes of `L` for each input.
macro_rules! formulas {
    ($($name:ident<$bound:path>($($argument:ident: $type:ty),*) = |$($input:ident),+| $result:expr;)*) => {$(
        #[inline(always)]
        pub(crate) fn $name<L: $bound>($($argument: $type),*) -> impl $crate::engine::Formula<{ [$(stringify!($input)),+].len() }> {
            const N: usize = [$(stringify!($input)),+].len();
            #[derive(Clone, Copy)]
            struct Of<L>(($($type,)*), core::marker::PhantomData<L>);

            impl<L: $bound> $crate::engine::Formula<N> for Of<L> {
                #[inline(always)]
                fn apply<I: $crate::isa::Isa>(self, isa: I, [$($input),+]: [I::V; N]) -> I::V {
                    let ($($argument,)*) = self.0;
                    $(let $input = $crate::warp::Register::<_, L>::new($crate::warp::On(isa), $input);)+
                    $result.bits
                }
            }
            Of::<L>(($($argument,)*), core::marker::PhantomData)
        }
    )*};
}

#[allow(dead_code, reason = "some rows run another's kernel")]
pub mod formula {
    use crate::Lane;

    macro_rules! of_rows {
        ($(
            $name:ident, $assign:ident($a:ident $(, $b:ident)?) -> $output:ident: $doc:literal,
            example: $($operand:expr),+ => $result:expr, kernel: $kernel:ident on $lane:ident $($swapped:ident)?,
            formula: |$isa:ident| $formula:expr;
        )*) => {
            formulas! { $($name<Lane>() = |$a $(, $b)?| $a.$name($($b)?);)* }
        };
    }
    operation_table!(of_rows);

    formulas! {
        shift_left<Lane>(count: u32) = |a| a.shift_left(count);
        shift_right<Lane>(count: u32) = |a| a.shift_right(count);
        select<Lane>() = |mask, a, b| mask.select(a, b);
    }
}

/// Hands `$declare` the two functions of each row of the table.
macro_rules! row_functions {
    ($declare:ident; $(
        $name:ident, $assign:ident($a:ident $(, $b:ident)?) -> $output:ident: $doc:literal,
        example: $first:expr $(, $second:expr)? => $result:expr, kernel: $kernel:ident on $lane:ident $($swapped:ident)?,
        formula: |$isa:ident| $formula:expr;
    )*) => {
        $declare! { lanes: $(
            #[doc = concat!(
                $doc, "\n```\nlet a = ", stringify!($first), ";\nlet mut out = a.map(|_| 0);\n",
                "bytelane::lanes::", stringify!($name), "(&a, ", $(stringify!($second), ", ",)? "&mut out)?;\n",
                "assert_eq!(out, ", stringify!($result), ");\n# Ok::<(), bytelane::Error>(())\n```"
            )]
            fn $name[T: Lane](
                run, $a: impl Operand<T>, $($b: impl Operand<T>,)? out: &mut (impl Dst<row_functions!($output)> + ?Sized),
            ) -> Result<(), Error> where [inline] {
                let formula = formula::$kernel::<row_functions!($lane)>();
                run.map_to::<{ row_functions!($($swapped)?) }, T, _, _, _, _>(formula, (row_functions!(@inputs $a $(, $b)?), INPUTS), out)
            }

            #[doc = concat!("[`", stringify!($name), "`] in place.")]
            fn $assign[T: Lane](run, $a: &mut (impl Dst<T> + ?Sized) $(, $b: impl Operand<T>)?) -> Result<(), Error> where [inline] {
                let formula = formula::$kernel::<row_functions!($lane)>();
                run.map_to::<{ row_functions!($($swapped)?) }, T, _, _, _, _>(formula, (row_functions!(@inputs InPlace $(, $b)?), INPUTS), $a)
            }
        )* }
    };
    (@inputs $a:ident) => { $a };
    (@inputs $a:ident, $b:ident) => { ($a, $b) };
    (Same) => { T };
    (Unsigned) => { T::Unsigned };
    (Bytes) => { u8 };
    (swapped) => { true };
    () => { false };
}

/// Hands `$declare` every function of `lanes`, in the form that `functions_and_methods!` takes.
macro_rules! lane_functions {
    ($declare:ident) => {
        operation_table!(row_functions $declare;);

        $declare! { lanes:
            /// `a << count`. A count of the lane's width or more gives 0.
            ///
            /// ```
            /// let mut out = [0; 2];
            /// bytelane::lanes::shift_left(&[1u8, 0x41], 2, &mut out)?;
            /// assert_eq!(out, [4, 4]);
            /// # Ok::<(), bytelane::Error>(())
            /// ```
            fn shift_left[T: Lane](run, a: impl Operand<T>, count: u32, out: &mut (impl Dst<T> + ?Sized)) -> Result<(), Error> where [inline] {
                run.map_to::<false, T, _, _, _, 1>(formula::shift_left::<T::Unsigned>(count), (a, INPUTS), out)
            }

            /// [`shift_left`] in place.
            fn shift_left_assign[T: Lane](run, a: &mut (impl Dst<T> + ?Sized), count: u32) -> Result<(), Error> where [inline] {
                run.map_to::<false, T, _, _, _, 1>(formula::shift_left::<T::Unsigned>(count), (InPlace, INPUTS), a)
            }

            /// `a >> count`, keeping the sign. A count of the lane's width or more gives 0, or -1 if negative.
            ///
            /// ```
            /// let mut out = [0; 2];
            /// bytelane::lanes::shift_right(&[100i8, -5], 2, &mut out)?;
            /// assert_eq!(out, [25, -2]);
            /// # Ok::<(), bytelane::Error>(())
            /// ```
            fn shift_right[T: Lane](run, a: impl Operand<T>, count: u32, out: &mut (impl Dst<T> + ?Sized)) -> Result<(), Error> where [inline] {
                run.map_to::<false, T, _, _, _, 1>(formula::shift_right::<T>(count), (a, INPUTS), out)
            }

            /// [`shift_right`] in place.
            fn shift_right_assign[T: Lane](run, a: &mut (impl Dst<T> + ?Sized), count: u32) -> Result<(), Error> where [inline] {
                run.map_to::<false, T, _, _, _, 1>(formula::shift_right::<T>(count), (InPlace, INPUTS), a)
            }

            /// `a` where `mask` is not zero, and `b` elsewhere. The mask has an element for each of theirs, as
            /// the comparisons write it. [`mask::copy`](crate::mask::copy) takes a byte for each pixel.
            ///
            /// ```
            /// let mut out = [0; 3];
            /// bytelane::lanes::select(&[255u8, 0, 1], &[1i8, 2, 3], -1, &mut out)?;
            /// assert_eq!(out, [1, -1, 3]);
            /// # Ok::<(), bytelane::Error>(())
            /// ```
            fn select[T: Lane](
                run, mask: impl Operand<T::Unsigned>, a: impl Operand<T>, b: impl Operand<T>, out: &mut (impl Dst<T> + ?Sized),
            ) -> Result<(), Error> where [inline] {
                let names = [Argument::Mask, Argument::First, Argument::Second, Argument::Third];
                run.map_to::<false, T, _, _, _, 3>(formula::select::<T::Unsigned>(), ((Cast::new(mask), a, b), names), out)
            }

            /// The sum of the elements, as a `u64` or an `i64`.
            ///
            /// ```
            /// assert_eq!(bytelane::lanes::sum(&[200u8, 100]), 300);
            /// assert_eq!(bytelane::lanes::sum(&[-100i8, -100, 1]), -199);
            /// ```
            fn sum[T: Lane](run, a: &(impl Src<T> + ?Sized)) -> T::ExactSum where [inline, must_use] {
                Total::from_bits(run.measure1(Values::<T>::NEW, a))
            }

            /// The least and the greatest element, if there is any.
            ///
            /// ```
            /// assert_eq!(bytelane::lanes::min_max(&[7i16, -300, 40]), Some((-300, 40)));
            /// ```
            fn min_max[T: Lane](run, a: &(impl Src<T> + ?Sized)) -> Option<(T, T)> where [inline, must_use] {
                run.measure1(Extremes::<T>::NEW, a)
            }

            /// The sum of the distances: CUDA's `vsadu` and `vsads`.
            ///
            /// ```
            /// assert_eq!(bytelane::lanes::sum_abs_diff(&[10u8, 200], &[13, 100]), Ok(103));
            /// ```
            fn sum_abs_diff[T: Lane](run, a: &(impl Src<T> + ?Sized), b: impl Operand<T>) -> Result<u64, Error> where [inline] {
                run.measure2::<T, _, _>(Distances::<T>::NEW, (a, b))
            }

            /// The sum of the squares of the distances. It refuses more than 2^32 elements of 16 bits.
            ///
            /// ```
            /// assert_eq!(bytelane::lanes::sum_squared_diff(&[10u8, 200], &[13, 100]), Ok(10_009));
            /// ```
            fn sum_squared_diff[T: Lane](run, a: &(impl Src<T> + ?Sized), b: impl Operand<T>) -> Result<u64, Error> where [inline] {
                run.measure2::<T, _, _>(SquaredDistances::<T>::NEW, (a, b))
            }

            /// The sum of the products: CUDA's `__dp4a` at any length. It refuses more than 2^32 `i16`s.
            ///
            /// ```
            /// assert_eq!(bytelane::lanes::dot(&[255u8, 2], &[-128i8, 3]), Ok(-32_634));
            /// ```
            fn dot[A: DotWith<B>, B: Lane](run, a: &(impl Src<A> + ?Sized), b: impl Operand<B>) -> Result<i64, Error> where [inline] {
                run.measure2::<A, _, _>(Products::<A, B>::NEW, (a, Cast::new(b))).map(u64::cast_signed)
            }
        }
    };
}

pub(crate) use {formulas, lane_functions, row_functions};
