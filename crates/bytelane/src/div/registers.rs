//! Division of a register's lanes. Signed division works on the magnitudes.

use super::{Divisor, Integer};
use crate::arithmetic::reciprocal::Reciprocal;
use crate::isa::Isa;
use crate::warp::{Register, Warp};

impl<W: Warp, T: Integer> Register<W, T> {
    /// Each lane over `divisor`, rounded toward zero.
    #[inline(always)]
    pub fn divide(self, divisor: Divisor<T>) -> Self {
        let (isa, w) = (self.isa(), self.warp());
        let mut reciprocal = Reciprocal {
            multiplier: divisor.reciprocal.multiplier.to_word(),
            addend: divisor.reciprocal.addend.to_word(),
            shift: divisor.reciprocal.shift,
        };
        if const { W::BYTES == 4 } {
            // One lane is divided sooner as a number.
            let (a, value) = (self.lane(0).to_word(), divisor.value.to_word());
            let quotient = if T::SIGNED {
                let (value, reciprocal) = (value.cast_signed(), reciprocal.cast_signed());
                (a.cast_signed() / Divisor { value, reciprocal }).cast_unsigned()
            } else {
                a / Divisor { value, reciprocal }
            };
            return w.splat(T::from_word(quotient));
        }
        if !T::SIGNED {
            return self.with(isa.divide_by(self.bits, reciprocal));
        }
        // A magnitude has room to be incremented, which is cheaper than the 64-bit addend.
        let minus_one = u32::from(core::mem::take(&mut reciprocal.addend) != 0).wrapping_neg();
        let magnitudes = self
            .wrapping_abs()
            .wrapping_sub(w.splat(T::from_word(minus_one)));
        let quotients = isa.divide_by(magnitudes.bits, reciprocal);
        self.with(isa.sign_quotients(quotients, self.bits, w.splat(divisor.value).bits))
    }

    /// What [`divide`](Self::divide) leaves over.
    #[inline(always)]
    pub fn remainder(self, divisor: Divisor<T>) -> Self {
        self.wrapping_sub(
            self.divide(divisor)
                .wrapping_mul(self.warp().splat(divisor.value)),
        )
    }

    /// Each lane over that of `divisors`. A zero among them gives any value.
    #[inline(always)]
    pub(super) fn divide_each(self, divisors: Self) -> Self {
        let isa = self.isa();
        let quotients = isa.divide_each(self.wrapping_abs().bits, divisors.wrapping_abs().bits);
        self.with(if T::SIGNED {
            isa.sign_quotients(quotients, self.bits, divisors.bits)
        } else {
            quotients
        })
    }
}
