//! What x86 and WebAssembly have instructions for on 8- and 16-bit lanes, but not on 32-bit ones.

use super::Primitives;
use crate::lane::Element;

#[inline(always)]
pub fn saturating_add<I: Primitives, L: Element>(isa: I, a: I::V, b: I::V) -> I::V {
    if !L::SIGNED {
        // The complement of `a` is the room above it.
        return isa.add::<u32>(a, isa.min::<u32>(b, isa.not(a)));
    }
    let sum = isa.add::<i32>(a, b);
    clamp_overflow(isa, a, sum, isa.and(isa.xor(a, sum), isa.xor(b, sum)))
}

#[inline(always)]
pub fn saturating_sub<I: Primitives, L: Element>(isa: I, a: I::V, b: I::V) -> I::V {
    if !L::SIGNED {
        return isa.sub::<u32>(isa.max::<u32>(a, b), b);
    }
    let difference = isa.sub::<i32>(a, b);
    clamp_overflow(
        isa,
        a,
        difference,
        isa.and(isa.xor(a, difference), isa.xor(a, b)),
    )
}

/// Where the top bit of `overflow` is set, the limit on `a`'s side of zero; else `wrapped`.
#[inline(always)]
fn clamp_overflow<I: Primitives>(isa: I, a: I::V, wrapped: I::V, overflow: I::V) -> I::V {
    let limit = isa.xor(isa.sign::<i32>(a), isa.splat(0x7FFF_FFFF));
    isa.select(isa.sign::<i32>(overflow), limit, wrapped)
}

#[inline(always)]
pub fn mean_up<I: Primitives, L: Element>(isa: I, a: I::V, b: I::V) -> I::V {
    isa.sub::<L>(isa.or(a, b), isa.shr::<u32>(isa.xor(a, b), 1))
}
