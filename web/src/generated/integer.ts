// Written from crates/catalog by `cargo xtask generate`. Do not edit.

import { engine } from "../engine.js";
import { word } from "../check.js";

/** c plus the distance between a and b as signed values, wrapping. */
export function sad(a: number, b: number, c: number): number {
  return engine().wasm.sad(word(a, "a"), word(b, "b"), word(c, "c")) >>> 0;
}

/** c plus the distance between a and b as unsigned values, wrapping. */
export function usad(a: number, b: number, c: number): number {
  return engine().wasm.usad(word(a, "a"), word(b, "b"), word(c, "c")) >>> 0;
}

/** As signed 32-bit values: the mean, rounded down. */
export function hadd(a: number, b: number): number {
  return engine().wasm.hadd(word(a, "a"), word(b, "b")) >>> 0;
}

/** As signed 32-bit values: the mean, rounded up. */
export function rhadd(a: number, b: number): number {
  return engine().wasm.rhadd(word(a, "a"), word(b, "b")) >>> 0;
}

/** As unsigned 32-bit values: the mean, rounded down. */
export function uhadd(a: number, b: number): number {
  return engine().wasm.uhadd(word(a, "a"), word(b, "b")) >>> 0;
}

/** As unsigned 32-bit values: the mean, rounded up. */
export function urhadd(a: number, b: number): number {
  return engine().wasm.urhadd(word(a, "a"), word(b, "b")) >>> 0;
}

/** The low 32 bits of the product of the low 24 bits of a and b, as signed values. */
export function mul24(a: number, b: number): number {
  return engine().wasm.mul24(word(a, "a"), word(b, "b")) >>> 0;
}

/** The low 32 bits of the product of the low 24 bits of a and b, as unsigned values. */
export function umul24(a: number, b: number): number {
  return engine().wasm.umul24(word(a, "a"), word(b, "b")) >>> 0;
}

/** The high 32 bits of the signed product. */
export function mulhi(a: number, b: number): number {
  return engine().wasm.mulhi(word(a, "a"), word(b, "b")) >>> 0;
}

/** The high 32 bits of the unsigned product. */
export function umulhi(a: number, b: number): number {
  return engine().wasm.umulhi(word(a, "a"), word(b, "b")) >>> 0;
}

/** The bits in reverse order. */
export function brev(a: number): number {
  return engine().wasm.brev(word(a, "a")) >>> 0;
}

/** The number of leading zero bits, from 0 to 32. */
export function clz(a: number): number {
  return engine().wasm.clz(word(a, "a")) >>> 0;
}

/** The place of the lowest set bit, counted from 1, or 0 if there is none. */
export function ffs(a: number): number {
  return engine().wasm.ffs(word(a, "a")) >>> 0;
}

/** The number of set bits. */
export function popc(a: number): number {
  return engine().wasm.popc(word(a, "a")) >>> 0;
}

/** The high word of hi:lo, shifted left by shift modulo 32. */
export function funnelshift_l(lo: number, hi: number, shift: number): number {
  return engine().wasm.funnelshift_l(word(lo, "lo"), word(hi, "hi"), word(shift, "shift")) >>> 0;
}

/** The high word of hi:lo, shifted left by shift or 32, whichever is less. */
export function funnelshift_lc(lo: number, hi: number, shift: number): number {
  return engine().wasm.funnelshift_lc(word(lo, "lo"), word(hi, "hi"), word(shift, "shift")) >>> 0;
}

/** The low word of hi:lo, shifted right by shift modulo 32. */
export function funnelshift_r(lo: number, hi: number, shift: number): number {
  return engine().wasm.funnelshift_r(word(lo, "lo"), word(hi, "hi"), word(shift, "shift")) >>> 0;
}

/** The low word of hi:lo, shifted right by shift or 32, whichever is less. */
export function funnelshift_rc(lo: number, hi: number, shift: number): number {
  return engine().wasm.funnelshift_rc(word(lo, "lo"), word(hi, "hi"), word(shift, "shift")) >>> 0;
}

/** As byte_perm, but the top bit of a selector fills its byte with the sign of the chosen one. */
export function prmt(a: number, b: number, s: number): number {
  return engine().wasm.prmt(word(a, "a"), word(b, "b"), word(s, "s")) >>> 0;
}

/** The four bytes of b:a from byte s & 3 upward. */
export function prmt_f4e(a: number, b: number, s: number): number {
  return engine().wasm.prmt_f4e(word(a, "a"), word(b, "b"), word(s, "s")) >>> 0;
}

/** The four bytes of b:a from byte s & 3 downward, where byte 7 follows byte 0. */
export function prmt_b4e(a: number, b: number, s: number): number {
  return engine().wasm.prmt_b4e(word(a, "a"), word(b, "b"), word(s, "s")) >>> 0;
}

/** Byte s & 3 of a, four times. It ignores b. */
export function prmt_rc8(a: number, b: number, s: number): number {
  return engine().wasm.prmt_rc8(word(a, "a"), word(b, "b"), word(s, "s")) >>> 0;
}

/** The bytes of a, with byte s & 3 repeated over those below it. It ignores b. */
export function prmt_ecl(a: number, b: number, s: number): number {
  return engine().wasm.prmt_ecl(word(a, "a"), word(b, "b"), word(s, "s")) >>> 0;
}

/** The bytes of a, with byte s & 3 repeated over those above it. It ignores b. */
export function prmt_ecr(a: number, b: number, s: number): number {
  return engine().wasm.prmt_ecr(word(a, "a"), word(b, "b"), word(s, "s")) >>> 0;
}

/** Half s & 1 of a, twice. It ignores b. */
export function prmt_rc16(a: number, b: number, s: number): number {
  return engine().wasm.prmt_rc16(word(a, "a"), word(b, "b"), word(s, "s")) >>> 0;
}

/** Signed a and b, clamped to unsigned 16 bits, with a above b. */
export function cvt_pack_sat_u16(a: number, b: number): number {
  return engine().wasm.cvt_pack_sat_u16(word(a, "a"), word(b, "b")) >>> 0;
}

/** Signed a and b, clamped to signed 16 bits, with a above b. */
export function cvt_pack_sat_s16(a: number, b: number): number {
  return engine().wasm.cvt_pack_sat_s16(word(a, "a"), word(b, "b")) >>> 0;
}

/** Signed a and b, clamped to unsigned 8 bits, with a above b and c shifted in above both. */
export function cvt_pack_sat_u8(a: number, b: number, c: number): number {
  return engine().wasm.cvt_pack_sat_u8(word(a, "a"), word(b, "b"), word(c, "c")) >>> 0;
}

/** Signed a and b, clamped to signed 8 bits, with a above b and c shifted in above both. */
export function cvt_pack_sat_s8(a: number, b: number, c: number): number {
  return engine().wasm.cvt_pack_sat_s8(word(a, "a"), word(b, "b"), word(c, "c")) >>> 0;
}

/** Signed a and b, clamped to unsigned 4 bits, with a above b and c shifted in above both. */
export function cvt_pack_sat_u4(a: number, b: number, c: number): number {
  return engine().wasm.cvt_pack_sat_u4(word(a, "a"), word(b, "b"), word(c, "c")) >>> 0;
}

/** Signed a and b, clamped to signed 4 bits, with a above b and c shifted in above both. */
export function cvt_pack_sat_s4(a: number, b: number, c: number): number {
  return engine().wasm.cvt_pack_sat_s4(word(a, "a"), word(b, "b"), word(c, "c")) >>> 0;
}

/** Signed a and b, clamped to unsigned 2 bits, with a above b and c shifted in above both. */
export function cvt_pack_sat_u2(a: number, b: number, c: number): number {
  return engine().wasm.cvt_pack_sat_u2(word(a, "a"), word(b, "b"), word(c, "c")) >>> 0;
}

/** Signed a and b, clamped to signed 2 bits, with a above b and c shifted in above both. */
export function cvt_pack_sat_s2(a: number, b: number, c: number): number {
  return engine().wasm.cvt_pack_sat_s2(word(a, "a"), word(b, "b"), word(c, "c")) >>> 0;
}

/** Per signed byte: the maximum of a and b, then at least 0. */
export function vimax_s8x4_relu(a: number, b: number): number {
  return engine().wasm.vimax_s8x4_relu(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per signed byte: the minimum of a and b, then at least 0. */
export function vimin_s8x4_relu(a: number, b: number): number {
  return engine().wasm.vimin_s8x4_relu(word(a, "a"), word(b, "b")) >>> 0;
}

/** Any bitwise function of a, b and c. The low byte of lut is what it gives for 0xF0, 0xCC and 0xAA. */
export function lop3(a: number, b: number, c: number, lut: number): number {
  return engine().wasm.lop3(word(a, "a"), word(b, "b"), word(c, "c"), word(lut, "lut")) >>> 0;
}
