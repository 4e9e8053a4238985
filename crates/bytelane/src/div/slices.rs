//! Division over slices and views.

use super::{Divisor, Integer};
use crate::engine::plan::INPUTS;
use crate::engine::{Best, Run, functions_and_methods};
use crate::{Backend, Dst, Error, Operand};

mod formula {
    use super::{Divisor, Integer};

    crate::warp::bulk::formulas! {
        div_slice<Integer>(divisor: Divisor<L>) = |a| a.divide(divisor);
        rem_slice<Integer>(divisor: Divisor<L>) = |a| a.remainder(divisor);
        div_each<Integer>() = |a, b| a.divide_each(b);
        rem_each<Integer>() = |a, b| a.wrapping_sub(a.divide_each(b).wrapping_mul(b));
    }
}

macro_rules! by_one_divisor {
    ($($name:ident: $result:literal;)*) => {$(
        impl<T: Integer> Divisor<T> {
            #[doc = concat!("Writes the ", $result, " of each element of `a` to `out`.")]
            /// Pass [`InPlace`](crate::InPlace) to work on `out` itself.
            ///
            /// # Errors
            ///
            /// If `a` and `out` differ in size.
            #[inline]
            pub fn $name(self, a: impl Operand<T>, out: &mut (impl Dst<T> + ?Sized)) -> Result<(), Error> {
                Best.map_to::<false, T, _, _, _, 1>(formula::$name(self), (a, INPUTS), out)
            }
        }

        impl Backend {
            #[doc = concat!("[`Divisor::", stringify!($name), "`] on this back end.")]
            #[inline]
            pub fn $name<T: Integer>(self, divisor: Divisor<T>, a: impl Operand<T>, out: &mut (impl Dst<T> + ?Sized)) -> Result<(), Error> {
                self.map_to::<false, T, _, _, _, 1>(formula::$name(divisor), (a, INPUTS), out)
            }
        }
    )*};
}

by_one_divisor! {
    div_slice: "quotient";
    rem_slice: "remainder";
}

functions_and_methods! { div:
    /// Writes `a[i] / b[i]` to `out[i]`. Either input may be a scalar or [`InPlace`](crate::InPlace).
    ///
    /// ```
    /// let mut out = [0; 2];
    /// bytelane::div::div_each(&[100i32, -100], &[7, 9], &mut out)?;
    /// assert_eq!(out, [14, -11]);
    /// # Ok::<(), bytelane::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the sizes differ, or any divisor is zero.
    fn div_each[T: Integer](run, a: impl Operand<T>, b: impl Operand<T>, out: &mut (impl Dst<T> + ?Sized)) -> Result<(), Error> where [inline] {
        run.map_refusing_zeros(formula::div_each::<T>(), (a, b), out)
    }

    /// Writes `a[i] % b[i]` to `out[i]`. Either input may be a scalar or [`InPlace`](crate::InPlace).
    ///
    /// ```
    /// let mut out = [0; 2];
    /// bytelane::div::rem_each(&[100i32, -100], &[7, 9], &mut out)?;
    /// assert_eq!(out, [2, -1]);
    /// # Ok::<(), bytelane::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the sizes differ, or any divisor is zero.
    fn rem_each[T: Integer](run, a: impl Operand<T>, b: impl Operand<T>, out: &mut (impl Dst<T> + ?Sized)) -> Result<(), Error> where [inline] {
        run.map_refusing_zeros(formula::rem_each::<T>(), (a, b), out)
    }
}
