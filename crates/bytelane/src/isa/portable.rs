//! SWAR in ordinary integers, for any target.

use super::derived::after_wider_shr;
use super::each_lane::{from_lanes, lanes_of, zip};
use super::{Isa, Primitives, Token};
use crate::arithmetic::apart::apart;
use crate::arithmetic::swar::Word;
use crate::lane::sealed::Element as _;
use crate::lane::{Element, Kind, Lane, Widen};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Portable;

/// A 32-bit lane is an ordinary integer, and takes that type's own operation in place of SWAR.
macro_rules! or_whole {
    ($lane:ident, $swar:expr, |$a:ident, $b:ident| $whole:expr) => {
        match $lane::KIND {
            Kind::U8 | Kind::I8 | Kind::U16 | Kind::I16 => $swar,
            Kind::U32 => zip::<u32, _>($a, $b, |$a, $b| $whole),
            Kind::I32 => zip::<i32, _>($a, $b, |$a, $b| $whole),
        }
    };
}

/// [`or_whole`] for what is also quicker on two halves taken apart, where a word has only two.
macro_rules! or_apart {
    ($lane:ident, $swar:expr, |$a:ident, $b:ident| $whole:expr) => {
        match ($lane::KIND, Word::BITS) {
            (Kind::U16, 32) => apart!(u16, |$a, $b| $whole) as Word,
            (Kind::I16, 32) => apart!(i16, |$a, $b| $whole) as Word,
            _ => or_whole!($lane, $swar, |$a, $b| $whole),
        }
    };
}

/// All ones if `condition` holds.
#[inline(always)]
fn mask<L: Element>(condition: bool) -> L {
    L::from_word(u32::from(condition).wrapping_neg())
}

impl Primitives for Portable {
    type V = Word;

    /// Each call adds up to 2 * 255 to a 16-bit lane.
    const SAD_CAPACITY: usize = 128;

    #[inline(always)]
    fn splat(self, value: u32) -> Word {
        Word::from(value) * (Word::MAX / Word::from(u32::MAX))
    }

    #[inline(always)]
    fn and(self, a: Word, b: Word) -> Word {
        a & b
    }

    #[inline(always)]
    fn or(self, a: Word, b: Word) -> Word {
        a | b
    }

    #[inline(always)]
    fn xor(self, a: Word, b: Word) -> Word {
        a ^ b
    }

    #[inline(always)]
    fn shl<L: Element>(self, a: Word, count: u32) -> Word {
        (a & self.splat(L::in_every_lane(L::ONE_LANE >> count))) << count
    }

    #[inline(always)]
    fn shr<L: Element>(self, a: Word, count: u32) -> Word {
        match L::KIND {
            Kind::U32 => (a >> count) & self.splat(u32::MAX >> count),
            Kind::I32 => zip::<i32, _>(a, a, |a, _| a >> count),
            _ => after_wider_shr::<_, L>(self, a >> count, count),
        }
    }

    #[inline(always)]
    fn add<L: Element>(self, a: Word, b: Word) -> Word {
        or_apart!(L, L::SWAR.add(a, b), |a, b| a.wrapping_add(b))
    }

    #[inline(always)]
    fn sub<L: Element>(self, a: Word, b: Word) -> Word {
        or_apart!(L, L::SWAR.sub(a, b), |a, b| a.wrapping_sub(b))
    }

    #[inline(always)]
    fn saturating_add<L: Element>(self, a: Word, b: Word) -> Word {
        #[cfg(isa_armv6m)]
        if !L::SIGNED {
            return super::armv6m::swar::saturating_add::<L>(a, b);
        }
        or_apart!(L, L::SWAR.saturating_add(a, b), |a, b| a.saturating_add(b))
    }

    #[inline(always)]
    fn saturating_sub<L: Element>(self, a: Word, b: Word) -> Word {
        or_apart!(L, L::SWAR.saturating_sub(a, b), |a, b| a.saturating_sub(b))
    }

    #[inline(always)]
    fn min<L: Element>(self, a: Word, b: Word) -> Word {
        or_apart!(L, L::SWAR.min(a, b), |a, b| a.min(b))
    }

    #[inline(always)]
    fn max<L: Element>(self, a: Word, b: Word) -> Word {
        or_apart!(L, L::SWAR.max(a, b), |a, b| a.max(b))
    }

    #[inline(always)]
    fn abs_diff<L: Element>(self, a: Word, b: Word) -> Word {
        #[cfg(isa_armv6m)]
        if !L::SIGNED {
            return super::armv6m::swar::abs_diff::<L>(a, b);
        }
        L::SWAR.abs_diff(a, b)
    }

    #[inline(always)]
    fn average_floor<L: Element>(self, a: Word, b: Word) -> Word {
        L::SWAR.average_floor(a, b)
    }

    #[inline(always)]
    fn average_round<L: Element>(self, a: Word, b: Word) -> Word {
        #[cfg(isa_armv6m)]
        if !L::SIGNED {
            return super::armv6m::swar::mean_up::<L>(a, b);
        }
        L::SWAR.average_round(a, b)
    }

    #[inline(always)]
    fn eq<L: Element>(self, a: Word, b: Word) -> Word {
        or_whole!(L, L::SWAR.mask(L::SWAR.eq(a, b)), |a, b| mask(a == b))
    }

    #[inline(always)]
    fn ne<L: Element>(self, a: Word, b: Word) -> Word {
        or_whole!(L, L::SWAR.mask(L::SWAR.ne(a, b)), |a, b| mask(a != b))
    }

    #[inline(always)]
    fn gt<L: Element>(self, a: Word, b: Word) -> Word {
        or_whole!(L, L::SWAR.mask(L::SWAR.gt(a, b)), |a, b| mask(a > b))
    }

    #[inline(always)]
    fn ge<L: Element>(self, a: Word, b: Word) -> Word {
        or_whole!(L, L::SWAR.mask(L::SWAR.ge(a, b)), |a, b| mask(a >= b))
    }

    #[inline(always)]
    fn mean_up<L: Element>(self, a: Word, b: Word) -> Word {
        L::AsUnsigned::SWAR.average_round(a, b)
    }

    #[inline(always)]
    fn wrapping_abs<L: Element>(self, a: Word) -> Word {
        L::SWAR.wrapping_abs(a)
    }

    #[inline(always)]
    fn saturating_abs<L: Element>(self, a: Word) -> Word {
        L::SWAR.saturating_abs(a)
    }

    #[inline(always)]
    fn sad<L: Lane>(self, sums: Word, a: Word, b: Word) -> Word {
        sums + L::SWAR.add_pairs(self.abs_diff::<L>(a, b))
    }

    #[inline(always)]
    #[allow(
        clippy::useless_conversion,
        reason = "the word's width depends on the target"
    )]
    fn sad_total<L: Lane>(self, sums: Word) -> u64 {
        L::SWAR.sum_pairs(sums).into()
    }
}

/// The word that starts `bits` into `first`, in memory order, and goes on into `second`.
#[inline(always)]
fn join(first: Word, second: Word, bits: u32) -> Word {
    if cfg!(target_endian = "big") {
        first.unbounded_shl(bits) | second.unbounded_shr(Word::BITS - bits)
    } else {
        first.unbounded_shr(bits) | second.unbounded_shl(Word::BITS - bits)
    }
}

impl Isa for Portable {
    is_a_tile!(128 / size_of::<Word>(), |_| Token::Portable);

    #[inline(always)]
    fn slide_up<L: Element>(self, before: Word, a: Word) -> Word {
        join(before, a, Word::BITS - L::LANE_BITS)
    }

    #[inline(always)]
    fn slide_down<L: Element>(self, a: Word, after: Word) -> Word {
        join(a, after, L::LANE_BITS)
    }

    #[inline(always)]
    fn dot4<A: Widen, B: Widen>(self, sums: Word, a: Word, b: Word) -> Word {
        from_lanes(|i| {
            let word = |word: Word| lanes_of::<u32, _>(&word)[i];
            let (sum, a, b) = (word(sums), word(a), word(b));
            let product = |shift: u32| {
                A::from_word(a >> shift)
                    .to_word()
                    .wrapping_mul(B::from_word(b >> shift).to_word())
            };
            sum.wrapping_add(product(0))
                .wrapping_add(product(8))
                .wrapping_add(product(16))
                .wrapping_add(product(24))
        })
    }

    #[inline(always)]
    fn sad4(self, a: Word, b: Word) -> Word {
        self.add_pairs::<u16>(self.add_pairs::<u8>(self.abs_diff::<u8>(a, b)))
    }

    #[cfg(isa_armv6m)]
    #[inline(always)]
    fn divide_each(self, a: Word, b: Word) -> Word {
        core::num::NonZeroU32::new(b).map_or(0, |b| super::div_rem(a, b).0)
    }
}
