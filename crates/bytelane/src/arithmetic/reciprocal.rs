//! Division by a known divisor as a multiplication.

/// Divides every `u32` by one divisor, exactly, as `(a * multiplier + addend) >> (32 + shift)`.
///
/// The multiplier is 2^(32 + shift) / divisor, rounded to fit 32 bits. Rounding up is exact for all
/// dividends when its error is at most 2^shift. If not, rounding down has an error that small, and
/// is exact once the dividend is incremented, which is what an addend equal to the multiplier does.
/// [`reciprocal64`](super::reciprocal64) has the same for `u64`, and the reasoning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Reciprocal<T = u32> {
    pub multiplier: T,
    pub addend: T,
    pub shift: u32,
}

impl Reciprocal {
    pub const fn new(divisor: core::num::NonZeroU32) -> Self {
        let shift = divisor.ilog2();
        if divisor.is_power_of_two() {
            return Self {
                multiplier: u32::MAX,
                addend: u32::MAX,
                shift,
            };
        }
        let down = if usize::BITS == 64 {
            ((1 << (32 + shift)) / divisor.get() as u64) as u32
        } else {
            long_division(1 << shift, divisor.get())
        };
        // Modulo 2^32 this is how far the rounded-up product lies above 2^(32 + shift).
        let error_up = (down + 1).wrapping_mul(divisor.get());
        if error_up <= 1 << shift {
            Self {
                multiplier: down + 1,
                addend: 0,
                shift,
            }
        } else {
            Self {
                multiplier: down,
                addend: down,
                shift,
            }
        }
    }

    /// The same bits, as a signed divisor holds them.
    #[inline(always)]
    pub const fn cast_signed(self) -> Reciprocal<i32> {
        Reciprocal {
            multiplier: self.multiplier.cast_signed(),
            addend: self.addend.cast_signed(),
            shift: self.shift,
        }
    }

    #[inline(always)]
    pub const fn quotient(self, a: u32) -> u32 {
        mul_add_high(a, self.multiplier, self.addend).wrapping_shr(self.shift)
    }
}

/// `(high << 32) / divisor` for `high < divisor`, without the large 64-bit division helper of
/// 32-bit targets.
const fn long_division(high: u32, divisor: u32) -> u32 {
    let (mut quotient, mut remainder, mut bit) = (0, high, 32);
    while bit > 0 {
        bit -= 1;
        let lacking = divisor - remainder;
        if remainder >= lacking {
            remainder -= lacking;
            quotient |= 1 << bit;
        } else {
            remainder *= 2;
        }
    }
    quotient
}

/// The upper half of `a * b + c`.
#[inline(always)]
pub const fn mul_add_high(a: u32, b: u32, c: u32) -> u32 {
    if cfg!(isa_armv6m) {
        mul_add_high_by_halves(a, b, c)
    } else {
        ((a as u64 * b as u64 + c as u64) >> 32) as u32
    }
}

/// For the Cortex-M0, whose multiplier gives only a lower half. No sum here can overflow.
#[inline(always)]
const fn mul_add_high_by_halves(a: u32, b: u32, c: u32) -> u32 {
    const LOW: u32 = 0xFFFF;
    let bottom = (a & LOW) * (b & LOW) + (c & LOW);
    let first = (a >> 16) * (b & LOW) + (bottom >> 16) + (c >> 16);
    let second = (a & LOW) * (b >> 16) + (first & LOW);
    (a >> 16) * (b >> 16) + (first >> 16) + (second >> 16)
}

#[cfg(test)]
mod tests {
    use super::*;

    const EDGES: [u32; 10] = [
        0,
        1,
        2,
        7,
        0xFFFF,
        0x1_0001,
        0x7FFF_FFFF,
        0x8000_0001,
        0xFFFF_0000,
        u32::MAX,
    ];

    #[test]
    fn the_forms_for_small_cores_match_64_bit_arithmetic() {
        for a in EDGES {
            for b in EDGES {
                if a < b {
                    assert_eq!(
                        u64::from(long_division(a, b)),
                        (u64::from(a) << 32) / u64::from(b)
                    );
                }
                for c in EDGES {
                    let exact = u64::from(a) * u64::from(b) + u64::from(c);
                    assert_eq!(u64::from(mul_add_high_by_halves(a, b, c)), exact >> 32);
                }
            }
        }
    }
}
