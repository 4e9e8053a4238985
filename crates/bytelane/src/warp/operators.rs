//! Operators on registers, and what may stand to their right.

use core::ops;

use super::{Element, Register, Warp};
use crate::isa::Primitives;

/// A value for each lane of `T`: a [`Register`], or a plain number for all of them.
#[diagnostic::on_unimplemented(
    message = "`{Self}` does not fit lanes of `{T}`",
    label = "expected a register of `{T}`, or one `{T}`",
    note = "write `.reinterpret::<{T}>()` to read a register's bits as `{T}`, `.widen()` to keep its values, or `as {T}` on a number",
    note = "registers of `w` and of `w.warp32()` cannot be mixed"
)]
pub trait Lanes<W: Warp, T: Element>: Copy {
    /// The register that it stands for.
    fn in_lanes(self, warp: W) -> Register<W, T>;
}

impl<W: Warp, T: Element> Lanes<W, T> for Register<W, T> {
    #[inline(always)]
    fn in_lanes(self, _: W) -> Self {
        self
    }
}

impl<W: Warp, T: Element> Lanes<W, T> for T {
    #[inline(always)]
    fn in_lanes(self, warp: W) -> Register<W, T> {
        warp.splat(self)
    }
}

macro_rules! operators {
    ($($operator:ident::$function:ident, $assigning:ident::$assign:ident[$($generics:tt)*]($other:ty) = |$a:ident, $b:ident| $result:expr;)*) => {$(
        impl<W: Warp, T: Element, $($generics)*> ops::$operator<$other> for Register<W, T> {
            type Output = Self;

            #[inline(always)]
            fn $function(self, $b: $other) -> Self {
                let $a = self;
                $result
            }
        }

        impl<W: Warp, T: Element, $($generics)*> ops::$assigning<$other> for Register<W, T> {
            #[inline(always)]
            fn $assign(&mut self, other: $other) {
                *self = ops::$operator::$function(*self, other);
            }
        }
    )*};
}

operators! {
    Add::add, AddAssign::add_assign[R: Lanes<W, T>](R) = |a, b| a.wrapping_add(b);
    Sub::sub, SubAssign::sub_assign[R: Lanes<W, T>](R) = |a, b| a.wrapping_sub(b);
    Mul::mul, MulAssign::mul_assign[R: Lanes<W, T>](R) = |a, b| a.wrapping_mul(b);
    BitAnd::bitand, BitAndAssign::bitand_assign[R: Lanes<W, T>](R) = |a, b| a.and(b);
    BitOr::bitor, BitOrAssign::bitor_assign[R: Lanes<W, T>](R) = |a, b| a.or(b);
    BitXor::bitxor, BitXorAssign::bitxor_assign[R: Lanes<W, T>](R) = |a, b| a.xor(b);
    Shl::shl, ShlAssign::shl_assign[](u32) = |a, count| a.shift_left(count);
    Shr::shr, ShrAssign::shr_assign[](u32) = |a, count| a.shift_right(count);
    Shl::shl, ShlAssign::shl_assign[U: Element<AsUnsigned = T::AsUnsigned>](Register<W, U>) =
        |a, counts| a.with(a.isa().shl_each::<T>(a.bits, counts.bits));
    Shr::shr, ShrAssign::shr_assign[U: Element<AsUnsigned = T::AsUnsigned>](Register<W, U>) =
        |a, counts| a.with(a.isa().shr_each::<T>(a.bits, counts.bits));
}

impl<W: Warp, T: Element> ops::Not for Register<W, T> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self::not(self)
    }
}

impl<W: Warp, T: Element> ops::Neg for Register<W, T> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        self.wrapping_neg()
    }
}
