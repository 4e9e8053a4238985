//! The word functions on registers of `u32`, one lane for each CUDA thread.
//!
//! A row of the tables names functions, the lanes that each reads its operands as, and their
//! formula. `word::native` is made from the same rows.

use super::{Lanes, Register, Warp};
use crate::isa::{Isa, Primitives};
use crate::lane::{Element, Packing, Widen};

/// CUDA's 82 SIMD intrinsics, with OpenCV's names for some.
macro_rules! classic_words {
    ($declare:ident) => {
        $declare! {
            [vadd4: u8, vadd2: u16] |a, b| a.wrapping_add(b);
            [vsub4: u8, vsub2: u16] |a, b| a.wrapping_sub(b);
            [vaddus4: u8, vaddus2: u16] |a, b| a.saturating_add(b);
            [vaddss4: i8, vaddss2: i16] |a, b| a.saturating_add(b);
            [vsubus4: u8, vsubus2: u16] |a, b| a.saturating_sub(b);
            [vsubss4: i8, vsubss2: i16] |a, b| a.saturating_sub(b);
            [vneg4: i8, vneg2: i16] |a| a.wrapping_neg();
            [vnegss4: i8, vnegss2: i16] |a| a.saturating_neg();
            [vabs4: i8, vabs2: i16] |a| a.wrapping_abs();
            [vabsss4: i8, vabsss2: i16] |a| a.saturating_abs();
            [vhaddu4: u8, vhaddu2: u16, vavg4: u8, vavg2: u16] |a, b| a.average_floor(b);
            [vabsdiffu4: u8, vabsdiffu2: u16, vabsdiff4: u8, vabsdiff2: u16] |a, b| a.abs_diff(b);
            [vabsdiffs4: i8, vabsdiffs2: i16] |a, b| a.abs_diff(b);
            [vavgu4: u8, vavgu2: u16, vavrg4: u8, vavrg2: u16] |a, b| a.average_round(b);
            [vavgs4: i8, vavgs2: i16] |a, b| a.average_round(b);
            [vminu4: u8, vminu2: u16, vmin4: u8, vmin2: u16] |a, b| a.min(b);
            [vmins4: i8, vmins2: i16] |a, b| a.min(b);
            [vmaxu4: u8, vmaxu2: u16, vmax4: u8, vmax2: u16] |a, b| a.max(b);
            [vmaxs4: i8, vmaxs2: i16] |a, b| a.max(b);
            [vsadu4: u8, vsadu2: u16] |a, b| a.sad_in_words(b);
            [vsads4: i8, vsads2: i16] |a, b| a.sad_in_words(b);
            [vcmpeq4: u8, vcmpeq2: u16] |a, b| a.cmp_eq(b);
            [vcmpne4: u8, vcmpne2: u16] |a, b| a.cmp_ne(b);
            [vcmpgtu4: u8, vcmpgtu2: u16, vcmpgt4: u8, vcmpgt2: u16] |a, b| a.cmp_gt(b);
            [vcmpgts4: i8, vcmpgts2: i16] |a, b| a.cmp_gt(b);
            [vcmpgeu4: u8, vcmpgeu2: u16, vcmpge4: u8, vcmpge2: u16] |a, b| a.cmp_ge(b);
            [vcmpges4: i8, vcmpges2: i16] |a, b| a.cmp_ge(b);
            [vcmpltu4: u8, vcmpltu2: u16, vcmplt4: u8, vcmplt2: u16] |a, b| a.cmp_lt(b);
            [vcmplts4: i8, vcmplts2: i16] |a, b| a.cmp_lt(b);
            [vcmpleu4: u8, vcmpleu2: u16, vcmple4: u8, vcmple2: u16] |a, b| a.cmp_le(b);
            [vcmples4: i8, vcmples2: i16] |a, b| a.cmp_le(b);
            [vseteq4: u8, vseteq2: u16] |a, b| a.set_eq(b);
            [vsetne4: u8, vsetne2: u16] |a, b| a.set_ne(b);
            [vsetgtu4: u8, vsetgtu2: u16, vsetgt4: u8, vsetgt2: u16] |a, b| a.set_gt(b);
            [vsetgts4: i8, vsetgts2: i16] |a, b| a.set_gt(b);
            [vsetgeu4: u8, vsetgeu2: u16, vsetge4: u8, vsetge2: u16] |a, b| a.set_ge(b);
            [vsetges4: i8, vsetges2: i16] |a, b| a.set_ge(b);
            [vsetltu4: u8, vsetltu2: u16, vsetlt4: u8, vsetlt2: u16] |a, b| a.set_lt(b);
            [vsetlts4: i8, vsetlts2: i16] |a, b| a.set_lt(b);
            [vsetleu4: u8, vsetleu2: u16, vsetle4: u8, vsetle2: u16] |a, b| a.set_le(b);
            [vsetles4: i8, vsetles2: i16] |a, b| a.set_le(b);
        }
    };
}

/// The DPX intrinsics on 16-bit lanes, and the dot products.
macro_rules! fused_words {
    ($declare:ident) => {
        $declare! {
            [vimax_s16x2_relu: i16] |a, b| a.max(b).relu();
            [vimax3_s16x2: i16, vimax3_u16x2: u16] |a, b, c| a.max(b).max(c);
            [vimax3_s16x2_relu: i16] |a, b, c| a.max(b).max(c).relu();
            [viaddmax_s16x2: i16, viaddmax_u16x2: u16] |a, b, c| a.wrapping_add(b).max(c);
            [viaddmax_s16x2_relu: i16] |a, b, c| a.wrapping_add(b).max(c).relu();
            [vimin_s16x2_relu: i16] |a, b| a.min(b).relu();
            [vimin3_s16x2: i16, vimin3_u16x2: u16] |a, b, c| a.min(b).min(c);
            [vimin3_s16x2_relu: i16] |a, b, c| a.min(b).min(c).relu();
            [viaddmin_s16x2: i16, viaddmin_u16x2: u16] |a, b, c| a.wrapping_add(b).min(c);
            [viaddmin_s16x2_relu: i16] |a, b, c| a.wrapping_add(b).min(c).relu();

            [dp4a_u32_u32: u8] |a, b, c| a.dp4a::<u8>(b.reinterpret(), c.reinterpret());
            [dp4a_u32_s32: u8] |a, b, c| a.dp4a::<i8>(b.reinterpret(), c.reinterpret());
            [dp4a_s32_u32: i8] |a, b, c| a.dp4a::<u8>(b.reinterpret(), c.reinterpret());
            [dp4a_s32_s32: i8] |a, b, c| a.dp4a::<i8>(b.reinterpret(), c.reinterpret());
            [dp2a_lo_u32_u32: u16] |a, b, c| a.dp2a::<u8>(b.reinterpret(), 0, c.reinterpret());
            [dp2a_lo_u32_s32: u16] |a, b, c| a.dp2a::<i8>(b.reinterpret(), 0, c.reinterpret());
            [dp2a_lo_s32_u32: i16] |a, b, c| a.dp2a::<u8>(b.reinterpret(), 0, c.reinterpret());
            [dp2a_lo_s32_s32: i16] |a, b, c| a.dp2a::<i8>(b.reinterpret(), 0, c.reinterpret());
            [dp2a_hi_u32_u32: u16] |a, b, c| a.dp2a::<u8>(b.reinterpret(), 16, c.reinterpret());
            [dp2a_hi_u32_s32: u16] |a, b, c| a.dp2a::<i8>(b.reinterpret(), 16, c.reinterpret());
            [dp2a_hi_s32_u32: i16] |a, b, c| a.dp2a::<u8>(b.reinterpret(), 16, c.reinterpret());
            [dp2a_hi_s32_s32: i16] |a, b, c| a.dp2a::<i8>(b.reinterpret(), 16, c.reinterpret());
        }
    };
}

#[allow(
    unused_imports,
    reason = "a target with no instruction set of its own has no use for them"
)]
pub(crate) use {classic_words, fused_words};

macro_rules! on_registers {
    ($([$($name:ident: $lane:ty),+] |$($operand:ident),+| $result:expr;)*) => {
        $(on_registers!([$($name: $lane),+] ($($operand),+) $result);)*
    };
    ([$($name:ident: $lane:ty),+] $operands:tt $result:expr) => {
        $(on_registers!($name: $lane, $operands $result);)+
    };
    ($name:ident: $lane:ty, ($first:ident $(, $operand:ident)*) $result:expr) => {
        #[doc = concat!("[`word::", stringify!($name), "`](crate::word::", stringify!($name), ") in each lane.")]
        #[inline(always)]
        pub fn $name<W: Warp>($first: Register<W, u32> $(, $operand: impl Lanes<W, u32>)*) -> Register<W, u32> {
            $(let $operand = $operand.in_lanes($first.warp).reinterpret::<$lane>();)*
            let $first = $first.reinterpret::<$lane>();
            ($result).reinterpret()
        }
    };
}

pub(super) use on_registers;

classic_words!(on_registers);
fused_words!(on_registers);
on_registers! {
    [vimax_s32_relu: i32] |a, b| a.max(b).relu();
    [vimax3_s32: i32, vimax3_u32: u32] |a, b, c| a.max(b).max(c);
    [vimax3_s32_relu: i32] |a, b, c| a.max(b).max(c).relu();
    [viaddmax_s32: i32, viaddmax_u32: u32] |a, b, c| a.wrapping_add(b).max(c);
    [viaddmax_s32_relu: i32] |a, b, c| a.wrapping_add(b).max(c).relu();
    [vimin_s32_relu: i32] |a, b| a.min(b).relu();
    [vimin3_s32: i32, vimin3_u32: u32] |a, b, c| a.min(b).min(c);
    [vimin3_s32_relu: i32] |a, b, c| a.min(b).min(c).relu();
    [viaddmin_s32: i32, viaddmin_u32: u32] |a, b, c| a.wrapping_add(b).min(c);
    [viaddmin_s32_relu: i32] |a, b, c| a.wrapping_add(b).min(c).relu();
}

/// [`word::dp4a`](crate::word::dp4a) in each lane: signed bytes. [`Register::add_dot4`] is the same
/// with typed lanes.
#[inline(always)]
pub fn dp4a<W: Warp>(
    a: Register<W, u32>,
    b: impl Lanes<W, u32>,
    c: impl Lanes<W, u32>,
) -> Register<W, u32> {
    dp4a_s32_s32(a, b, c)
}

/// [`word::byte_perm`](crate::word::byte_perm) in each lane.
#[inline(always)]
pub fn byte_perm<W: Warp>(
    x: Register<W, u32>,
    y: impl Lanes<W, u32>,
    s: impl Lanes<W, u32>,
) -> Register<W, u32> {
    let (w, isa) = (x.warp, x.isa());
    let (y, s) = (y.in_lanes(w), s.in_lanes(w));
    let selectors = spread_bytes(s);
    let selectors = selectors | selectors << 4;
    let indices = (selectors & w.splat(0x0303_0303)).bits;
    let from_y = (selectors & w.splat(0x0404_0404)).reinterpret::<u8>();
    let (x, y) = (
        isa.pick_bytes(x.bits, indices),
        isa.pick_bytes(y.bits, indices),
    );
    from_y
        .select(s.with::<u8>(y), s.with::<u8>(x))
        .reinterpret()
}

/// The two lowest bytes of each lane, one in each half.
#[inline(always)]
fn spread_bytes<W: Warp>(a: Register<W, u32>) -> Register<W, u32> {
    a & a.warp.splat(0xFF) | a << 8 & a.warp.splat(0x00FF_0000)
}

impl<W: Warp, T: Element> Register<W, T> {
    /// The compiler would move the zero to the end of a run of maxima, which lengthens a recurrence.
    #[inline(always)]
    fn relu(self) -> Self {
        let isa = self.isa();
        self.with(isa.settled(isa.max::<T>(self.bits, isa.zero())))
    }
}

impl<W: Warp, T: Widen> Register<W, T> {
    /// In each 32 bits, the sum of the distances of the lanes there.
    #[inline(always)]
    fn sad_in_words(self, other: Self) -> Register<W, u32> {
        let (isa, a, b) = (self.isa(), self.bits, other.bits);
        self.with(match T::PACKING {
            Packing::Bytes => isa.sad4(isa.unsigned_order::<T>(a), isa.unsigned_order::<T>(b)),
            Packing::Halves => isa.add_pairs::<u16>(isa.abs_diff::<T>(a, b)),
        })
    }

    #[inline(always)]
    fn dp4a<B: Widen>(self, b: Register<W, B>, sums: Register<W, u32>) -> Register<W, u32> {
        self.with(self.isa().dot4::<T, B>(sums.bits, self.bits, b.bits))
    }

    /// The products of these halves and the two bytes from bit `shift` of `b`.
    #[inline(always)]
    fn dp2a<B: Widen>(
        self,
        b: Register<W, u32>,
        shift: u32,
        sums: Register<W, u32>,
    ) -> Register<W, u32> {
        let isa = self.isa();
        let b = isa.lower_halves::<B>(spread_bytes(b >> shift).bits);
        if T::SIGNED {
            return self.with(isa.dot2(sums.bits, self.bits, b));
        }
        // Flipping the top bit takes 32768 from a half, which the second product restores.
        let lowered = isa.dot2(sums.bits, isa.flip_sign::<u16>(self.bits), b);
        self.with(isa.sub::<u32>(lowered, isa.dot2(isa.zero(), isa.splat(0x8000_8000), b)))
    }
}
