//! The DSP extension of Cortex-M4, M7 and M33: byte and halfword SIMD in 32-bit registers.
//!
//! Its intrinsics are unstable, so this is inline assembly. A subtraction leaves one GE flag per
//! byte for `sel` to read, and the two share a block so that nothing comes between them.

pub mod divide;
pub mod veil;

use super::derived::after_wider_shr;
use super::portable::Portable;
use super::{Isa, Primitives, Token};
use crate::lane::{Element, Kind, Lane, Packing, Widen};

/// This file is built only where the extension is part of the target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Dsp;

/// Runs instructions that write `{result}` from the named registers.
macro_rules! assembly {
    ($output:ident, $($line:expr),+; $($name:ident),+ $(; $option:ident)?) => {{
        let result: u32;
        // SAFETY: the target has the instructions. They touch only the registers named, and flags
        // that are declared clobbered unless the caller knows them to be preserved.
        unsafe {
            core::arch::asm!(
                $($line),+, result = $output(reg) result, $($name = in(reg) $name),+,
                options(pure, nomem, nostack $(, $option)?),
            );
        }
        result
    }};
}

/// One instruction on `a` and `b`, given its forms for `u8`, `i8`, `u16` and `i16`, and what a 32-bit
/// lane takes instead.
macro_rules! by_lane {
    ($lane:ident, $forms:tt($a:ident, $b:ident), $word:expr $(, $option:ident)?) => {{
        let (a, b) = ($a, $b);
        each_form!($lane, $forms, $word, lateout, " {result}, {a}, {b}"; a, b $(; $option)?)
    }};
}

macro_rules! each_form {
    ($lane:ident, [$u8:literal, $i8:literal, $u16:literal, $i16:literal], $word:expr, $output:ident, $rest:literal; $($operands:tt)+) => {
        match $lane::KIND {
            Kind::U8 => assembly!($output, concat!($u8, $rest); $($operands)+),
            Kind::I8 => assembly!($output, concat!($i8, $rest); $($operands)+),
            Kind::U16 => assembly!($output, concat!($u16, $rest); $($operands)+),
            Kind::I16 => assembly!($output, concat!($i16, $rest); $($operands)+),
            Kind::U32 | Kind::I32 => $word,
        }
    };
}

impl Dsp {
    /// The lanes of `chosen` where `a >= b`, and of `other` elsewhere.
    #[inline(always)]
    fn where_ge<L: Element>(self, a: u32, b: u32, chosen: u32, other: u32) -> u32 {
        each_form!(
            L, ["usub8", "ssub8", "usub16", "ssub16"],
            if Portable.ge::<L>(a, b) == 0 { other } else { chosen }, out,
            " {result}, {a}, {b}\n sel {result}, {chosen}, {other}"; a, b, chosen, other
        )
    }
}

impl Primitives for Dsp {
    type V = u32;

    /// Neighbouring loads become one `ldm` or `ldrd`.
    const LOADS_AHEAD: bool = true;

    #[inline(always)]
    fn splat(self, value: u32) -> u32 {
        value
    }

    #[inline(always)]
    fn and(self, a: u32, b: u32) -> u32 {
        a & b
    }

    #[inline(always)]
    fn or(self, a: u32, b: u32) -> u32 {
        a | b
    }

    #[inline(always)]
    fn xor(self, a: u32, b: u32) -> u32 {
        a ^ b
    }

    #[inline(always)]
    fn shl<L: Element>(self, a: u32, count: u32) -> u32 {
        Portable.shl::<L>(a, count)
    }

    #[inline(always)]
    fn shr<L: Element>(self, a: u32, count: u32) -> u32 {
        match L::KIND {
            Kind::I8 | Kind::I16 => after_wider_shr::<_, L>(self, a >> count, count),
            _ => Portable.shr::<L>(a, count),
        }
    }

    #[inline(always)]
    fn add<L: Element>(self, a: u32, b: u32) -> u32 {
        by_lane!(
            L,
            ["uadd8", "sadd8", "uadd16", "sadd16"](a, b),
            a.wrapping_add(b)
        )
    }

    #[inline(always)]
    fn sub<L: Element>(self, a: u32, b: u32) -> u32 {
        by_lane!(
            L,
            ["usub8", "ssub8", "usub16", "ssub16"](a, b),
            a.wrapping_sub(b)
        )
    }

    #[inline(always)]
    fn saturating_add<L: Element>(self, a: u32, b: u32) -> u32 {
        by_lane!(
            L,
            ["uqadd8", "qadd8", "uqadd16", "qadd16"](a, b),
            Portable.saturating_add::<L>(a, b),
            preserves_flags
        )
    }

    #[inline(always)]
    fn saturating_sub<L: Element>(self, a: u32, b: u32) -> u32 {
        by_lane!(
            L,
            ["uqsub8", "qsub8", "uqsub16", "qsub16"](a, b),
            Portable.saturating_sub::<L>(a, b),
            preserves_flags
        )
    }

    #[inline(always)]
    fn average_floor<L: Element>(self, a: u32, b: u32) -> u32 {
        by_lane!(
            L,
            ["uhadd8", "shadd8", "uhadd16", "shadd16"](a, b),
            Portable.average_floor::<L>(a, b),
            preserves_flags
        )
    }

    /// Taking away half the difference, rounded down, leaves the mean rounded up.
    #[inline(always)]
    fn average_ceil<L: Element>(self, a: u32, b: u32) -> u32 {
        self.sub::<L>(
            a,
            by_lane!(
                L,
                ["uhsub8", "shsub8", "uhsub16", "shsub16"](a, b),
                a.wrapping_sub(Portable.average_ceil::<L>(a, b)),
                preserves_flags
            ),
        )
    }

    #[inline(always)]
    fn mean_up<L: Element>(self, a: u32, b: u32) -> u32 {
        self.average_ceil::<L::AsUnsigned>(a, b)
    }

    #[inline(always)]
    fn select_nonzero(self, mask: u32, chosen: u32, other: u32) -> u32 {
        self.where_ge::<u8>(0, mask, other, chosen)
    }

    /// `pkhbt` and `pkhtb` gather the even and the odd halves, which then fold in opposite ways.
    #[inline(always)]
    fn narrow2(self, a: u32, b: u32) -> u32 {
        let even = assembly!(lateout, "pkhbt {result}, {a}, {b}, lsl #16"; a, b; preserves_flags);
        let odd = assembly!(lateout, "pkhtb {result}, {b}, {a}, asr #16"; a, b; preserves_flags);
        (even | even >> 8) & 0x00FF_00FF | (odd | odd << 8) & 0xFF00_FF00
    }

    #[inline(always)]
    fn min<L: Element>(self, a: u32, b: u32) -> u32 {
        self.where_ge::<L>(a, b, b, a)
    }

    #[inline(always)]
    fn max<L: Element>(self, a: u32, b: u32) -> u32 {
        self.where_ge::<L>(a, b, a, b)
    }

    #[inline(always)]
    fn eq<L: Element>(self, a: u32, b: u32) -> u32 {
        self.ge::<L::AsUnsigned>(0, a ^ b)
    }

    #[inline(always)]
    fn ne<L: Element>(self, a: u32, b: u32) -> u32 {
        self.gt::<L::AsUnsigned>(a ^ b, 0)
    }

    #[inline(always)]
    fn gt<L: Element>(self, a: u32, b: u32) -> u32 {
        self.where_ge::<L>(b, a, 0, u32::MAX)
    }

    #[inline(always)]
    fn ge<L: Element>(self, a: u32, b: u32) -> u32 {
        self.where_ge::<L>(a, b, u32::MAX, 0)
    }

    #[inline(always)]
    fn abs_diff<L: Element>(self, a: u32, b: u32) -> u32 {
        if L::SIGNED {
            self.where_ge::<L>(a, b, self.sub::<L>(a, b), self.sub::<L>(b, a))
        } else {
            self.saturating_sub::<L>(a, b) | self.saturating_sub::<L>(b, a)
        }
    }

    #[inline(always)]
    fn sad<L: Lane>(self, sums: u32, a: u32, b: u32) -> u32 {
        match L::PACKING {
            Packing::Bytes => {
                let (a, b) = (self.unsigned_order::<L>(a), self.unsigned_order::<L>(b));
                let total;
                // SAFETY: the target has the instruction, which touches only these registers. Were
                // it pure, a block's sums would all be put off until after its loads, and spill them.
                unsafe {
                    core::arch::asm!("usada8 {}, {}, {}, {}", lateout(reg) total, in(reg) a, in(reg) b, in(reg) sums, options(nomem, nostack, preserves_flags));
                }
                total
            }
            Packing::Halves => sums + L::SWAR.add_pairs(self.abs_diff::<L>(a, b)),
        }
    }
}

impl Isa for Dsp {
    is_a_tile!(32, |isa| Token::Native(isa));

    #[inline(always)]
    fn lower_halves<L: Widen>(self, a: u32) -> u32 {
        match L::KIND {
            Kind::U8 => assembly!(lateout, "uxtb16 {result}, {a}"; a; preserves_flags),
            Kind::I8 => assembly!(lateout, "sxtb16 {result}, {a}"; a; preserves_flags),
            Kind::U16 | Kind::I16 | Kind::U32 | Kind::I32 => L::from_word(a).to_word(),
        }
    }

    #[inline(always)]
    fn upper_halves<L: Widen>(self, a: u32) -> u32 {
        match L::KIND {
            Kind::U8 => assembly!(lateout, "uxtb16 {result}, {a}, ror #8"; a; preserves_flags),
            Kind::I8 => assembly!(lateout, "sxtb16 {result}, {a}, ror #8"; a; preserves_flags),
            Kind::U16 | Kind::I16 | Kind::U32 | Kind::I32 => L::from_word(a >> 16).to_word(),
        }
    }

    #[inline(always)]
    fn add_alternate<L: Widen, const ODD: bool>(self, sums: u32, a: u32) -> u32 {
        match (L::KIND, ODD) {
            (Kind::U8, false) => {
                assembly!(lateout, "uxtab16 {result}, {sums}, {a}"; sums, a; preserves_flags)
            }
            (Kind::U8, true) => {
                assembly!(lateout, "uxtab16 {result}, {sums}, {a}, ror #8"; sums, a; preserves_flags)
            }
            (_, false) => self.add::<L::Doubled>(sums, self.even::<L>(a)),
            (_, true) => self.add::<L::Doubled>(sums, self.odd::<L>(a)),
        }
    }

    #[inline(always)]
    fn pack<L: Widen>(self, a: u32, b: u32) -> u32 {
        // These set the sticky saturation flag, so they do not preserve the flags.
        let [a, b] = match L::KIND {
            Kind::U8 => [
                assembly!(lateout, "usat16 {result}, #8, {a}"; a),
                assembly!(lateout, "usat16 {result}, #8, {b}"; b),
            ],
            Kind::I8 => [
                assembly!(lateout, "ssat16 {result}, #8, {a}"; a) & 0x00FF_00FF,
                assembly!(lateout, "ssat16 {result}, #8, {b}"; b) & 0x00FF_00FF,
            ],
            Kind::U16 | Kind::I16 | Kind::U32 | Kind::I32 => return Portable.pack::<L>(a, b),
        };
        (a | a >> 8) & 0xFFFF | (b | b >> 8) << 16
    }

    #[inline(always)]
    fn slide_up<L: Element>(self, before: u32, a: u32) -> u32 {
        Portable.slide_up::<L>(before, a)
    }

    #[inline(always)]
    fn slide_down<L: Element>(self, a: u32, after: u32) -> u32 {
        Portable.slide_down::<L>(a, after)
    }

    #[inline(always)]
    fn dot2(self, sums: u32, a: u32, b: u32) -> u32 {
        assembly!(lateout, "smlad {result}, {a}, {b}, {sums}"; a, b, sums)
    }

    #[inline(always)]
    fn sad4(self, a: u32, b: u32) -> u32 {
        assembly!(lateout, "usad8 {result}, {a}, {b}"; a, b; preserves_flags)
    }

    #[inline(always)]
    fn sad_anywhere(self, sums: u32, a: u32, b: u32) -> u32 {
        self.sad::<u8>(sums, a, b)
    }
}
