//! The lane operations as methods of [`Backend`]: which formula each one runs.
//!
//! To keep binaries small, operations share a kernel where they can. One that ignores the sign runs
//! on the unsigned type, a bitwise one on bytes, and `<` is `>` with its inputs swapped.

use crate::kernel::formula::*;
use crate::kernel::walk::Operands;
use crate::{Backend, Dst, Error, InPlace, Lane, Operand, Src};

#[inline(always)]
fn in_order(operands: Operands) -> Result<Operands, Error> {
    Ok(operands)
}

#[inline(always)]
fn swapped(operands: Operands) -> Result<Operands, Error> {
    Ok(Operands {
        a: operands.b,
        b: operands.a,
        ..operands
    })
}

macro_rules! two_operands {
    ($($name:ident, $assign:ident -> $out:ty = $formula:ty, $order:ident;)*) => {$(
        #[doc = concat!("[`lanes::", stringify!($name), "`](super::", stringify!($name), ") on this back end.")]
        #[inline]
        pub fn $name<T: Lane>(
            self,
            a: impl Operand<T>,
            b: impl Operand<T>,
            out: &mut (impl Dst<$out> + ?Sized),
        ) -> Result<(), Error> {
            self.map_with(<$formula>::NEW, a, b, out, $order)
        }

        #[doc = concat!("[`lanes::", stringify!($assign), "`](super::", stringify!($assign), ") on this back end.")]
        #[inline]
        pub fn $assign<T: Lane>(self, a: &mut (impl Dst<T> + ?Sized), b: impl Operand<T>) -> Result<(), Error> {
            self.map_with(<$formula>::NEW, InPlace, b, a, $order)
        }
    )*};
}

macro_rules! one_operand {
    ($($name:ident, $assign:ident = $formula:ty;)*) => {$(
        #[doc = concat!("[`lanes::", stringify!($name), "`](super::", stringify!($name), ") on this back end.")]
        #[inline]
        pub fn $name<T: Lane>(self, a: impl Operand<T>, out: &mut (impl Dst<T> + ?Sized)) -> Result<(), Error> {
            self.map(<$formula>::NEW, a, InPlace, out)
        }

        #[doc = concat!("[`lanes::", stringify!($assign), "`](super::", stringify!($assign), ") on this back end.")]
        #[inline]
        pub fn $assign<T: Lane>(self, a: &mut (impl Dst<T> + ?Sized)) -> Result<(), Error> {
            self.$name(InPlace, a)
        }
    )*};
}

impl Backend {
    two_operands! {
        wrapping_add, wrapping_add_assign -> T = WrappingAdd<T::Unsigned>, in_order;
        wrapping_sub, wrapping_sub_assign -> T = WrappingSub<T::Unsigned>, in_order;
        saturating_add, saturating_add_assign -> T = SaturatingAdd<T>, in_order;
        saturating_sub, saturating_sub_assign -> T = SaturatingSub<T>, in_order;
        abs_diff, abs_diff_assign -> T::Unsigned = AbsDiff<T>, in_order;
        average_floor, average_floor_assign -> T = AverageFloor<T>, in_order;
        average_round, average_round_assign -> T = AverageRound<T>, in_order;
        min, min_assign -> T = Min<T>, in_order;
        max, max_assign -> T = Max<T>, in_order;

        cmp_eq, cmp_eq_assign -> T::Unsigned = CmpEq<T::Unsigned>, in_order;
        cmp_ne, cmp_ne_assign -> T::Unsigned = CmpNe<T::Unsigned>, in_order;
        cmp_gt, cmp_gt_assign -> T::Unsigned = CmpGt<T>, in_order;
        cmp_ge, cmp_ge_assign -> T::Unsigned = CmpGe<T>, in_order;
        cmp_lt, cmp_lt_assign -> T::Unsigned = CmpGt<T>, swapped;
        cmp_le, cmp_le_assign -> T::Unsigned = CmpGe<T>, swapped;
        set_eq, set_eq_assign -> T::Unsigned = SetEq<T::Unsigned>, in_order;
        set_ne, set_ne_assign -> T::Unsigned = SetNe<T::Unsigned>, in_order;
        set_gt, set_gt_assign -> T::Unsigned = SetGt<T>, in_order;
        set_ge, set_ge_assign -> T::Unsigned = SetGe<T>, in_order;
        set_lt, set_lt_assign -> T::Unsigned = SetGt<T>, swapped;
        set_le, set_le_assign -> T::Unsigned = SetGe<T>, swapped;

        and, and_assign -> T = And<u8>, in_order;
        or, or_assign -> T = Or<u8>, in_order;
        xor, xor_assign -> T = Xor<u8>, in_order;
    }

    one_operand! {
        wrapping_abs, wrapping_abs_assign = WrappingAbs<T>;
        saturating_abs, saturating_abs_assign = SaturatingAbs<T>;
        wrapping_neg, wrapping_neg_assign = WrappingNeg<T::Unsigned>;
        saturating_neg, saturating_neg_assign = SaturatingNeg<T>;
        not, not_assign = Not<u8>;
    }

    /// [`lanes::sum_abs_diff`](super::sum_abs_diff) on this back end.
    #[inline]
    pub fn sum_abs_diff<T: Lane>(
        self,
        a: &(impl Src<T> + ?Sized),
        b: impl Operand<T>,
    ) -> Result<u64, Error> {
        self.sum(AbsDiff::<T>::NEW, a, b)
    }
}
