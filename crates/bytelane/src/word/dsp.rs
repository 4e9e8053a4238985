//! Everything in [`word`](super), but on the DSP instructions of Cortex-M4, M7 and M33.
//!
//! There `vaddus4` is one `uqadd8`, `vsadu4` one `usad8`, and `vminu4` a `usub8` and a `sel`. A
//! `const fn` cannot hold assembly, so these are not to be used in constants. On every other target
//! they are the functions of `word`, so that the same code can be tested on a desktop.
//!
//! ```
//! use bytelane::word::dsp::vaddus4;
//!
//! assert_eq!(vaddus4(0xF0F0_0102, 0x2020_0101), 0xFFFF_0203);
//! ```

#[cfg(not(isa_dsp))]
#[doc(no_inline)]
pub use super::{arithmetic::*, cmp::*, distance::*, opencv::*, set::*};
#[doc(no_inline)]
pub use super::{dot::*, dpx::*};
#[cfg(isa_dsp)]
pub use instructions::*;

#[cfg(isa_dsp)]
mod instructions {
    use crate::isa::Isa;
    use crate::isa::dsp::Dsp;

    macro_rules! words {
        ($($four:ident, $two:ident: $byte:ty, $half:ty = |$($operand:ident),+| $result:expr;)*) => {$(
            words!($four, $byte, $($operand),+ => $result);
            words!($two, $half, $($operand),+ => $result);
        )*};
        ($name:ident, $lane:ty, $($operand:ident),+ => $result:expr) => {
            #[doc = concat!("[`word::", stringify!($name), "`](crate::word::", stringify!($name), "), on the DSP instructions.")]
            #[inline(always)]
            #[must_use]
            pub fn $name($($operand: u32),+) -> u32 {
                type L = $lane;
                $result
            }
        };
    }

    words! {
        vadd4, vadd2: u8, u16 = |a, b| Dsp.add::<L>(a, b);
        vsub4, vsub2: u8, u16 = |a, b| Dsp.sub::<L>(a, b);
        vaddus4, vaddus2: u8, u16 = |a, b| Dsp.saturating_add::<L>(a, b);
        vaddss4, vaddss2: i8, i16 = |a, b| Dsp.saturating_add::<L>(a, b);
        vsubus4, vsubus2: u8, u16 = |a, b| Dsp.saturating_sub::<L>(a, b);
        vsubss4, vsubss2: i8, i16 = |a, b| Dsp.saturating_sub::<L>(a, b);
        vneg4, vneg2: i8, i16 = |a| Dsp.sub::<L>(0, a);
        vnegss4, vnegss2: i8, i16 = |a| Dsp.saturating_sub::<L>(0, a);
        vabs4, vabs2: i8, i16 = |a| Dsp.wrapping_abs::<L>(a);
        vabsss4, vabsss2: i8, i16 = |a| Dsp.saturating_abs::<L>(a);
        vhaddu4, vhaddu2: u8, u16 = |a, b| Dsp.average_floor::<L>(a, b);
        vabsdiffu4, vabsdiffu2: u8, u16 = |a, b| Dsp.abs_diff::<L>(a, b);
        vabsdiffs4, vabsdiffs2: i8, i16 = |a, b| Dsp.abs_diff::<L>(a, b);
        vsadu4, vsadu2: u8, u16 = |a, b| Dsp.sum_abs_diff::<L>(a, b);
        vsads4, vsads2: i8, i16 = |a, b| Dsp.sum_abs_diff::<L>(a, b);
        vavgu4, vavgu2: u8, u16 = |a, b| Dsp.average_round::<L>(a, b);
        vavgs4, vavgs2: i8, i16 = |a, b| Dsp.average_round::<L>(a, b);
        vminu4, vminu2: u8, u16 = |a, b| Dsp.min::<L>(a, b);
        vmins4, vmins2: i8, i16 = |a, b| Dsp.min::<L>(a, b);
        vmaxu4, vmaxu2: u8, u16 = |a, b| Dsp.max::<L>(a, b);
        vmaxs4, vmaxs2: i8, i16 = |a, b| Dsp.max::<L>(a, b);
        vcmpeq4, vcmpeq2: u8, u16 = |a, b| Dsp.eq::<L>(a, b);
        vcmpne4, vcmpne2: u8, u16 = |a, b| Dsp.ne::<L>(a, b);
        vcmpgtu4, vcmpgtu2: u8, u16 = |a, b| Dsp.gt::<L>(a, b);
        vcmpgts4, vcmpgts2: i8, i16 = |a, b| Dsp.gt::<L>(a, b);
        vcmpgeu4, vcmpgeu2: u8, u16 = |a, b| Dsp.ge::<L>(a, b);
        vcmpges4, vcmpges2: i8, i16 = |a, b| Dsp.ge::<L>(a, b);
        vcmpltu4, vcmpltu2: u8, u16 = |a, b| Dsp.gt::<L>(b, a);
        vcmplts4, vcmplts2: i8, i16 = |a, b| Dsp.gt::<L>(b, a);
        vcmpleu4, vcmpleu2: u8, u16 = |a, b| Dsp.ge::<L>(b, a);
        vcmples4, vcmples2: i8, i16 = |a, b| Dsp.ge::<L>(b, a);
        vseteq4, vseteq2: u8, u16 = |a, b| Dsp.low_bits::<L>(Dsp.eq::<L>(a, b));
        vsetne4, vsetne2: u8, u16 = |a, b| Dsp.low_bits::<L>(Dsp.ne::<L>(a, b));
        vsetgtu4, vsetgtu2: u8, u16 = |a, b| Dsp.low_bits::<L>(Dsp.gt::<L>(a, b));
        vsetgts4, vsetgts2: i8, i16 = |a, b| Dsp.low_bits::<L>(Dsp.gt::<L>(a, b));
        vsetgeu4, vsetgeu2: u8, u16 = |a, b| Dsp.low_bits::<L>(Dsp.ge::<L>(a, b));
        vsetges4, vsetges2: i8, i16 = |a, b| Dsp.low_bits::<L>(Dsp.ge::<L>(a, b));
        vsetltu4, vsetltu2: u8, u16 = |a, b| Dsp.low_bits::<L>(Dsp.gt::<L>(b, a));
        vsetlts4, vsetlts2: i8, i16 = |a, b| Dsp.low_bits::<L>(Dsp.gt::<L>(b, a));
        vsetleu4, vsetleu2: u8, u16 = |a, b| Dsp.low_bits::<L>(Dsp.ge::<L>(b, a));
        vsetles4, vsetles2: i8, i16 = |a, b| Dsp.low_bits::<L>(Dsp.ge::<L>(b, a));
    }

    // OpenCV's names.
    pub use self::{
        vabsdiffu2 as vabsdiff2, vabsdiffu4 as vabsdiff4, vavgu2 as vavrg2, vavgu4 as vavrg4,
        vcmpgeu2 as vcmpge2, vcmpgeu4 as vcmpge4, vcmpgtu2 as vcmpgt2, vcmpgtu4 as vcmpgt4,
        vcmpleu2 as vcmple2, vcmpleu4 as vcmple4, vcmpltu2 as vcmplt2, vcmpltu4 as vcmplt4,
        vhaddu2 as vavg2, vhaddu4 as vavg4, vmaxu2 as vmax2, vmaxu4 as vmax4, vminu2 as vmin2,
        vminu4 as vmin4, vsetgeu2 as vsetge2, vsetgeu4 as vsetge4, vsetgtu2 as vsetgt2,
        vsetgtu4 as vsetgt4, vsetleu2 as vsetle2, vsetleu4 as vsetle4, vsetltu2 as vsetlt2,
        vsetltu4 as vsetlt4,
    };
}
