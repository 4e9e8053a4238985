//! Everything in [`word`](super), on the processor's own instructions: SSE2, NEON, simd128, or the
//! DSP extension of Cortex-M4, M7 and M33.
//!
//! `vaddus4` is then one `paddusb`, `uqadd` or `uqadd8`. A `const fn` cannot hold those, so these
//! are not to be used in constants. Where a target has none, they are the functions of `word`.
//!
//! They suit a chain of calls on one word. For many words, [`warp`](crate::warp) fills the register.
//!
//! ```
//! use bytelane::word::native::vaddus4;
//!
//! assert_eq!(vaddus4(0xF0F0_0102, 0x2020_0101), 0xFFFF_0203);
//! ```

/// Declares each function of one of `warp`'s tables on a single word.
#[cfg(any(isa_x86, isa_neon, isa_simd128, isa_dsp))]
macro_rules! on_one_word {
    ($([$($name:ident: $lane:ty),+] |$($operand:ident),+| $result:expr;)*) => {
        $(on_one_word!([$($name),+] ($($operand),+));)*
    };
    ([$($name:ident),+] $operands:tt) => {
        $(on_one_word!($name $operands);)+
    };
    ($name:ident($($operand:ident),+)) => {
        #[doc = concat!("[`word::", stringify!($name), "`](super::", stringify!($name), "), on the processor's own instructions.")]
        #[inline(always)]
        #[must_use]
        pub fn $name($($operand: u32),+) -> u32 {
            use crate::warp::{On, Warp};
            crate::warp::$name($(On(crate::isa::Native).splat($operand)),+).first()
        }
    };
}

#[doc(no_inline)]
#[allow(
    unused_imports,
    reason = "on some targets a module's functions are all declared anew"
)]
pub use super::{
    arithmetic::*, cmp::*, distance::*, dot::*, dpx::*, integer::*, opencv::*, set::*,
};

#[cfg(any(isa_x86, isa_neon, isa_simd128, isa_dsp))]
crate::warp::classic_words!(on_one_word);
#[cfg(any(isa_x86, isa_neon, isa_simd128, isa_dsp))]
crate::warp::fused_words!(on_one_word);

/// [`word::dp4a`](super::dp4a), on the processor's own instructions.
#[inline(always)]
#[must_use]
pub fn dp4a(a: i32, b: i32, c: i32) -> i32 {
    dp4a_s32_s32(a.cast_unsigned(), b.cast_unsigned(), c.cast_unsigned()).cast_signed()
}
