//! A divisor that is prepared once and used many times.

use core::num::{NonZeroU32, NonZeroU64};
use core::ops::{Div, DivAssign, Rem, RemAssign};

use super::{PREFERS_INSTRUCTION, with_signs};
use crate::arithmetic::reciprocal::Reciprocal;
use crate::arithmetic::reciprocal64;

/// A non-zero `u32`, `i32` or `u64`, prepared so that dividing by it is a multiplication and a shift.
/// A Cortex-M that has a divide instruction uses that for 32 bits, since it is as quick.
///
/// ```
/// use bytelane::div::Divisor;
///
/// const TEN: Divisor<u32> = Divisor::<u32>::new(10).unwrap();
/// assert_eq!(TEN.div_rem(1234), (123, 4));
/// assert_eq!((1234 / TEN, 1234 % TEN), (123, 4));
///
/// let mut tens = [0; 3];
/// TEN.div_slice(&[5, 50, 555], &mut tens)?;
/// assert_eq!(tens, [0, 5, 55]);
/// # Ok::<(), bytelane::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Divisor<T> {
    pub(super) value: T,
    /// That of the magnitude, whose bits are unsigned whatever `T` is.
    pub(super) reciprocal: Reciprocal<T>,
}

impl<T: Copy> Divisor<T> {
    /// The value that this divides by.
    #[must_use]
    pub const fn get(self) -> T {
        self.value
    }
}

impl Divisor<u32> {
    /// Prepares `value`, or gives `None` if it is zero.
    #[must_use]
    pub const fn new(value: u32) -> Option<Self> {
        match NonZeroU32::new(value) {
            Some(magnitude) => Some(Self {
                value,
                reciprocal: Reciprocal::new(magnitude),
            }),
            None => None,
        }
    }

    /// The quotient and remainder of `a` by this.
    #[inline]
    #[must_use]
    pub const fn div_rem(self, a: u32) -> (u32, u32) {
        let quotient = match self.value {
            _ if !PREFERS_INSTRUCTION => self.reciprocal.quotient(a),
            0 => 0,
            b => a / b,
        };
        (quotient, a - quotient * self.value)
    }
}

impl Divisor<i32> {
    /// Prepares `value`, or gives `None` if it is zero.
    #[must_use]
    pub const fn new(value: i32) -> Option<Self> {
        match Divisor::<u32>::new(value.unsigned_abs()) {
            Some(Divisor { reciprocal, .. }) => Some(Self {
                value,
                reciprocal: reciprocal.cast_signed(),
            }),
            None => None,
        }
    }

    /// The quotient and remainder of `a` by this. `i32::MIN / -1` wraps.
    #[inline]
    #[must_use]
    pub const fn div_rem(self, a: i32) -> (i32, i32) {
        if PREFERS_INSTRUCTION {
            return match self.value {
                -1 | 0 => (a.wrapping_neg(), 0),
                b => (a / b, a % b),
            };
        }
        let magnitude = Divisor {
            value: self.value.unsigned_abs(),
            reciprocal: Reciprocal {
                multiplier: self.reciprocal.multiplier.cast_unsigned(),
                addend: self.reciprocal.addend.cast_unsigned(),
                shift: self.reciprocal.shift,
            },
        };
        with_signs(a, self.value, magnitude.div_rem(a.unsigned_abs()))
    }
}

impl Divisor<u64> {
    /// Prepares `value`, or gives `None` if it is zero.
    ///
    /// ```
    /// use bytelane::div::Divisor;
    ///
    /// const TICKS_PER_MICROSECOND: Divisor<u64> = Divisor::<u64>::new(48).unwrap();
    /// assert_eq!(4_147_200_000_000 / TICKS_PER_MICROSECOND, 86_400_000_000);
    /// ```
    #[inline]
    #[must_use]
    pub const fn new(value: u64) -> Option<Self> {
        match NonZeroU64::new(value) {
            Some(magnitude) => Some(Self {
                value,
                reciprocal: Reciprocal::of_u64(magnitude),
            }),
            None => None,
        }
    }

    /// The quotient and remainder of `a` by this, with no helper of the run-time library.
    #[inline]
    #[must_use]
    pub const fn div_rem(self, a: u64) -> (u64, u64) {
        let quotient = self.reciprocal.quotient_u64(a);
        (quotient, reciprocal64::remainder(a, quotient, self.value))
    }

    /// The same for the operators, which are not `const` and so may use assembly.
    #[inline(always)]
    fn div_rem_at_run_time(self, a: u64) -> (u64, u64) {
        #[cfg(isa_dsp)]
        let quotient = crate::isa::dsp::divide::quotient_u64(&self.reciprocal, a);
        #[cfg(not(isa_dsp))]
        let quotient = self.reciprocal.quotient_u64(a);
        (quotient, reciprocal64::remainder(a, quotient, self.value))
    }
}

macro_rules! operators {
    ($($integer:ty: $div_rem:ident),*) => {$(
        impl Div<Divisor<$integer>> for $integer {
            type Output = Self;

            #[inline]
            fn div(self, divisor: Divisor<Self>) -> Self {
                divisor.$div_rem(self).0
            }
        }

        impl Rem<Divisor<$integer>> for $integer {
            type Output = Self;

            #[inline]
            fn rem(self, divisor: Divisor<Self>) -> Self {
                divisor.$div_rem(self).1
            }
        }

        impl DivAssign<Divisor<$integer>> for $integer {
            #[inline]
            fn div_assign(&mut self, divisor: Divisor<Self>) {
                *self = *self / divisor;
            }
        }

        impl RemAssign<Divisor<$integer>> for $integer {
            #[inline]
            fn rem_assign(&mut self, divisor: Divisor<Self>) {
                *self = *self % divisor;
            }
        }
    )*};
}

operators!(u32: div_rem, i32: div_rem, u64: div_rem_at_run_time);
