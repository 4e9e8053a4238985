//! Just enough of `f32` to scale integer sums and add them up, as quantised dot products do.

use core::{fmt, ops};

use super::{Register, Warp};
use crate::isa::Isa;

/// An `f32` for each 32-bit lane of a [`Register`], with `+`, `-` and `*`.
///
/// Each step rounds to nearest and none is fused, as with CUDA's `__fadd_rn` and `__fmul_rn`. So
/// every back end gives the same bits, except that a NaN may be any NaN.
///
/// ```
/// use bytelane::{launch, warp::Floats};
///
/// let mut total = [100.0];
/// launch!(|w| {
///     let sums = w.splat(0).add_dot4(w.load(&[1i8, 2, 3, 4]), w.load(&[-1i8, 1, 1, 1]));
///     (Floats::load(w, &total) + Floats::splat(w, 0.25) * sums.to_floats()).store(&mut total);
/// });
/// assert_eq!(total, [102.0]);
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Floats<W: Warp>(Register<W, u32>);

impl<W: Warp> Register<W, i32> {
    /// The nearest `f32` to each lane, as `__int2float_rn` gives it.
    #[inline(always)]
    pub fn to_floats(self) -> Floats<W> {
        Floats(self.with(self.isa().to_floats(self.bits)))
    }
}

impl<W: Warp> Floats<W> {
    /// `value` in every lane.
    #[inline(always)]
    pub fn splat(warp: W, value: f32) -> Self {
        Self(warp.splat(value.to_bits()))
    }

    /// Up to a register from the front of `from`. The lanes past its end are zero.
    #[inline(always)]
    pub fn load(warp: W, from: &[f32]) -> Self {
        Self(warp.load(bytemuck::cast_slice(from)))
    }

    /// Writes as many lanes as fit to the front of `out`.
    #[inline(always)]
    pub fn store(self, out: &mut [f32]) {
        self.0.store(bytemuck::cast_slice_mut(out));
    }

    /// The `f16` in the lower half of each lane, exactly: `__half2float`.
    #[inline(always)]
    pub fn from_f16(bits: Register<W, u32>) -> Self {
        Self(bits.with(bits.isa().widen_f16(bits.bits)))
    }

    /// The sum of the lanes. The second half is added to the first, and so on, which is the order of
    /// CUDA's usual `__shfl_xor_sync` by 16, 8, 4, 2 and 1. On [`warp32`](Warp::warp32) every back end
    /// therefore gives the same bits.
    #[must_use]
    #[inline(always)]
    pub fn sum(self) -> f32 {
        let isa = self.0.isa();
        f32::from_bits(isa.fold::<u32>(
            self.0.bits,
            #[inline(always)]
            |a, b| isa.add_floats(a, b),
        ))
    }

    /// The floats with these bits: `__uint_as_float`.
    #[inline(always)]
    pub fn from_bits(bits: Register<W, u32>) -> Self {
        Self(bits)
    }

    /// The bits of each lane, to select or move them: `__float_as_uint`.
    #[inline(always)]
    pub fn to_bits(self) -> Register<W, u32> {
        self.0
    }
}

macro_rules! operators {
    ($($operator:ident::$function:ident, $assigning:ident::$assign:ident = |$a:ident, $b:ident| $bits:expr;)*) => {$(
        impl<W: Warp> ops::$operator for Floats<W> {
            type Output = Self;

            #[inline(always)]
            fn $function(self, Self($b): Self) -> Self {
                let $a = self.0;
                Self($a.with($bits))
            }
        }

        impl<W: Warp> ops::$operator<f32> for Floats<W> {
            type Output = Self;

            #[inline(always)]
            fn $function(self, other: f32) -> Self {
                ops::$operator::$function(self, Self::splat(self.0.warp, other))
            }
        }

        impl<W: Warp, R> ops::$assigning<R> for Floats<W> where Self: ops::$operator<R, Output = Self> {
            #[inline(always)]
            fn $assign(&mut self, other: R) {
                *self = ops::$operator::$function(*self, other);
            }
        }
    )*};
}

operators! {
    Add::add, AddAssign::add_assign = |a, b| a.isa().add_floats(a.bits, b.bits);
    Sub::sub, SubAssign::sub_assign = |a, b| a.isa().add_floats(a.bits, b.xor(0x8000_0000).bits);
    Mul::mul, MulAssign::mul_assign = |a, b| a.isa().mul_floats(a.bits, b.bits);
}

impl<W: Warp> fmt::Debug for Floats<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        bytemuck::cast_slice::<_, f32>(&[self.0.bits]).fmt(f)
    }
}
