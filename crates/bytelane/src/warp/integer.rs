//! CUDA's other integer intrinsics, and those of PTX, on a register with one `u32` for each thread.

use super::word::on_registers;
use super::{Lanes, Register, Warp, byte_perm};

on_registers! {
    [sad: i32, usad: u32] |a, b, c| a.abs_diff(b) + c.reinterpret::<u32>();
    [hadd: i32, uhadd: u32] |a, b| a.average_floor(b);
    [rhadd: i32, urhadd: u32] |a, b| (a | b) - ((a ^ b) >> 1);
    [mul24: i32, umul24: u32] |a, b| (a << 8 >> 8) * (b << 8 >> 8);
    [mulhi: i32, umulhi: u32] |a, b| a.mul_high(b);

    [popc: u32] |a| a.count_ones();
    [clz: u32] |a| a.leading_zeros();
    [ffs: u32] |a| -(a & -a).leading_zeros() + 32;
    [brev: u32] |a| swap(swap(swap(swap(a << 16 | a >> 16, 8), 4), 2), 1);

    [funnelshift_l: u32] |lo, hi, shift| funnelshift_lc(lo, hi, shift & 31);
    [funnelshift_r: u32] |lo, hi, shift| funnelshift_rc(lo, hi, shift & 31);
    [funnelshift_lc: u32] |lo, hi, shift| hi << shift | lo >> (-shift.min(32) + 32);
    [funnelshift_rc: u32] |lo, hi, shift| lo >> shift | hi << (-shift.min(32) + 32);

    [prmt: u32] |a, b, s| with_signs(byte_perm(a, b, s), s);
    [prmt_f4e: u32] |a, b, s| funnelshift_r(a, b, s << 3);
    [prmt_b4e: u32] |a, b, s| by_mode(a, b, s, [0x6701_5670, 0x0123_7012]);
    [prmt_rc8: u32] |a, b, s| by_mode(a, b, s, [0x1111_0000, 0x3333_2222]);
    [prmt_ecl: u32] |a, b, s| by_mode(a, b, s, [0x3211_3210, 0x3333_3222]);
    [prmt_ecr: u32] |a, b, s| by_mode(a, b, s, [0x1110_0000, 0x3210_2210]);
    [prmt_rc16: u32] |a, b, s| by_mode(a, b, s, [0x3232_1010; 2]);

    [cvt_pack_sat_u16: i32] |a, b| pack(a, b, a, 0, 16);
    [cvt_pack_sat_s16: i32] |a, b| pack(a, b, a, -32768, 16);
    [cvt_pack_sat_u8: i32] |a, b, c| pack(a, b, c, 0, 8);
    [cvt_pack_sat_s8: i32] |a, b, c| pack(a, b, c, -128, 8);
    [cvt_pack_sat_u4: i32] |a, b, c| pack(a, b, c, 0, 4);
    [cvt_pack_sat_s4: i32] |a, b, c| pack(a, b, c, -8, 4);
    [cvt_pack_sat_u2: i32] |a, b, c| pack(a, b, c, 0, 2);
    [cvt_pack_sat_s2: i32] |a, b, c| pack(a, b, c, -2, 2);
    [vimax_s8x4_relu: i8] |a, b| a.max(b).max(0);
    [vimin_s8x4_relu: i8] |a, b| a.min(b).max(0);
}

/// [`word::lop3`](crate::word::lop3) in each lane. The table is one for all, as in PTX.
#[inline(always)]
pub fn lop3<W: Warp>(
    a: Register<W, u32>,
    b: impl Lanes<W, u32>,
    c: impl Lanes<W, u32>,
    lut: u32,
) -> Register<W, u32> {
    let (b, c) = (b.in_lanes(a.warp), c.in_lanes(a.warp));
    let if_a = b.select_bits(function_of(c, lut >> 6), function_of(c, lut >> 4));
    a.select_bits(
        if_a,
        b.select_bits(function_of(c, lut >> 2), function_of(c, lut)),
    )
}

/// Bit 1 of `table` where `c` has a bit set, and bit 0 elsewhere.
#[inline(always)]
fn function_of<W: Warp>(c: Register<W, u32>, table: u32) -> Register<W, u32> {
    c.select_bits((table >> 1 & 1).wrapping_neg(), (table & 1).wrapping_neg())
}

/// Exchanges each field of `bits` with its neighbour.
#[inline(always)]
fn swap<W: Warp>(a: Register<W, u32>, bits: u32) -> Register<W, u32> {
    let lower = u32::MAX / ((1 << bits) + 1);
    (a & lower) << bits | a >> bits & lower
}

/// Fills each byte with its sign, if its selector in `s` has the top bit.
#[inline(always)]
fn with_signs<W: Warp>(bytes: Register<W, u32>, s: Register<W, u32>) -> Register<W, u32> {
    let signs = bytes.reinterpret::<i8>().cmp_lt(0).reinterpret::<u32>();
    byte_perm(bytes, signs, s >> 1 & 0x4444 | 0x3210)
}

/// Permutes by the one of four 16-bit selectors that `s` names.
#[inline(always)]
fn by_mode<W: Warp>(
    a: Register<W, u32>,
    b: Register<W, u32>,
    s: Register<W, u32>,
    [lower, upper]: [u32; 2],
) -> Register<W, u32> {
    let pair = (s & 2).select::<u32>(upper, lower);
    byte_perm(a, b, (s & 1).select(pair >> 16, pair))
}

/// Clamps `a` and `b` to the `bits` wide range from `least`, and shifts them in below `c`.
#[inline(always)]
fn pack<W: Warp>(
    a: Register<W, i32>,
    b: Register<W, i32>,
    c: Register<W, i32>,
    least: i32,
    bits: u32,
) -> Register<W, i32> {
    let ones = (1 << bits) - 1;
    let (a, b) = (
        a.max(least).min(least + ones),
        b.max(least).min(least + ones),
    );
    (c << bits | a & ones) << bits | b & ones
}
