//! The mix of a whole word of pixels, at one alpha.

use super::pixels::{Pixel, kept};
use crate::engine::tiles::{Lines, along};
use crate::isa::{keep_rolled, opaque};

/// An alpha and a word to lay over others, prepared.
pub trait Veil: Copy {
    /// Its word is yet to be given.
    fn new(alpha: u32) -> Self;

    fn of(self, over: u32) -> Self;

    fn mix(self, under: u32) -> u32;

    /// Mixes the `P` at each place of `lines`, which is a word or a part of one.
    ///
    /// # Safety
    ///
    /// Each must be writable.
    #[inline(always)]
    unsafe fn paint<P: Pixel>(&self, lines: &Lines<1>) {
        // SAFETY: the contracts are the same.
        unsafe { paint::<P>(*self, lines) }
    }
}

/// A word that is like the one before it gets the same result, which makes a flat background quick.
///
/// # Safety
///
/// As for [`Veil::paint`].
#[inline(always)]
unsafe fn paint<P: Pixel>(veil: impl Veil, lines: &Lines<1>) {
    let [step] = lines.step;
    // SAFETY: each place is one of the line's.
    along(
        lines.first,
        lines.next,
        lines.count,
        #[inline(always)]
        |[mut at]| unsafe {
            let (end, mut under) = (at.wrapping_add(step.wrapping_mul(lines.len)), P::read(at));
            loop {
                let (last, mixed) = (under, veil.mix(under));
                while under == last {
                    keep_rolled();
                    P::write(at, mixed);
                    at = at.wrapping_add(step).map_addr(opaque);
                    if at == end {
                        return;
                    }
                    under = P::read(at);
                }
            }
        },
    );
}

/// A half in each half of a word, where 256 is one.
const HALVES: u32 = 0x0080_0080;

/// Divides each half of `sum` by 255, and leaves the quotient in its upper byte. It has `bits`.
#[inline(always)]
fn over_255(sum: u32, bits: u32) -> u32 {
    sum + (sum >> 8 & bits)
}

/// Four channels of a byte, of which two share each product.
#[derive(Clone, Copy)]
pub struct ByteVeil {
    alpha: u32,
    even: u32,
    odd: u32,
}

const EVEN: u32 = 0x00FF_00FF;

impl Veil for ByteVeil {
    #[inline(always)]
    fn new(alpha: u32) -> Self {
        Self {
            alpha,
            even: 0,
            odd: 0,
        }
    }

    #[inline(always)]
    fn of(self, over: u32) -> Self {
        let added = |over: u32| (over & EVEN) * self.alpha + HALVES;
        Self {
            even: added(over),
            odd: added(over >> 8),
            ..self
        }
    }

    #[inline(always)]
    fn mix(self, under: u32) -> u32 {
        let mix =
            |under: u32, added: u32| over_255((under & EVEN) * (255 - self.alpha) + added, EVEN);
        mix(under, self.even) >> 8 & EVEN | mix(under >> 8, self.odd) & !EVEN
    }
}

/// Two pixels of RGB565, whose like fields share a product. The assembly reads it in this order.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Rgb565Veil<const HIGH_FIRST: bool> {
    /// What is added to each product.
    red: u32,
    blue: u32,
    green: u32,
    /// The weight of the green under it, in 255ths.
    green_rest: u32,
    /// Five bits in each half.
    fives: u32,
    /// The weight of the red and the blue under it, in 2,048ths.
    rest: u32,
    sixes: u32,
}

impl<const HIGH_FIRST: bool> Rgb565Veil<HIGH_FIRST> {
    #[inline(always)]
    fn in_order(pair: u32) -> u32 {
        match HIGH_FIRST {
            true => pair >> 8 & EVEN | pair << 8 & !EVEN,
            false => pair,
        }
    }
}

impl<const HIGH_FIRST: bool> Veil for Rgb565Veil<HIGH_FIRST> {
    #[inline(always)]
    fn new(alpha: u32) -> Self {
        Self {
            red: 0,
            blue: 0,
            green: 0,
            green_rest: 255 - alpha,
            fives: kept(0x001F_001F),
            rest: 2048 - weight_of_five_bits(alpha),
            sixes: kept(0x003F_003F),
        }
    }

    #[inline(always)]
    fn of(self, over: u32) -> Self {
        let over = Self::in_order(over);
        let added = |over: u32| (over & self.fives) * (2048 - self.rest) + 8 * HALVES;
        let green = (over >> 5 & self.sixes) * (255 - self.green_rest) + HALVES;
        Self {
            red: added(over >> 11),
            blue: added(over),
            green,
            ..self
        }
    }

    #[inline(always)]
    fn mix(self, under: u32) -> u32 {
        let (
            under,
            Self {
                fives, sixes, rest, ..
            },
        ) = (Self::in_order(under), self);
        let red = ((under >> 11 & fives) * rest + self.red) & fives << 11;
        let blue = ((under & fives) * rest + self.blue) >> 11 & fives;
        let green =
            over_255((under >> 5 & sixes) * self.green_rest + self.green, sixes) >> 8 & sixes;
        Self::in_order(red | green << 5 | blue)
    }

    #[cfg(any(isa_armv6m, isa_dsp))]
    #[inline(always)]
    unsafe fn paint<P: Pixel>(&self, lines: &Lines<1>) {
        #[cfg(isa_armv6m)]
        use crate::isa::armv6m::veil::paint_rgb565;
        #[cfg(isa_dsp)]
        use crate::isa::dsp::veil::paint_rgb565;
        let (veil, places) = ((&raw const *self).cast(), (&raw const *lines).cast());
        // SAFETY: both have the order that the assembly reads, and each arm names the access.
        unsafe {
            match P::BYTES {
                4 => paint_rgb565::<true, HIGH_FIRST>(veil, places),
                _ if P::IS_WHOLE => paint_rgb565::<false, HIGH_FIRST>(veil, places),
                _ => paint::<P>(*self, lines),
            }
        }
    }
}

/// alpha / 255 in 2,048ths, such that every step of up to 31 rounds as it should with no division.
///
/// A step of d changes its rounding at the fractions with 2d below the line. Two of those lie more
/// than 1 / 2,048 apart, so either the weight just under alpha / 255 or the one over it will do.
#[inline(always)]
fn weight_of_five_bits(alpha: u32) -> u32 {
    const fn under(alpha: u32) -> u32 {
        8 * alpha + alpha / 32
    }
    static TAKES_THE_ONE_OVER: [u8; 32] = {
        let (mut bits, mut case) = ([0; 32], 0);
        while case < 256 * 63 {
            let (alpha, step) = (case / 63, case % 63 - 31);
            let weight = under(alpha as u32) as i32;
            if (step * weight + 1024) >> 11 != (2 * step * alpha + 255).div_euclid(510) {
                bits[alpha as usize / 8] |= 1 << (alpha % 8);
            }
            case += 1;
        }
        bits
    };
    under(alpha) + u32::from(TAKES_THE_ONE_OVER[alpha as usize / 8 % 32] >> (alpha % 8) & 1)
}
