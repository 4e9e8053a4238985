// Written from crates/catalog by `cargo xtask generate`. Do not edit.

import { engine } from "../engine.js";
import { word } from "../check.js";

/** c plus a's unsigned bytes times b's unsigned bytes, wrapping. */
export function dp4a_u32_u32(a: number, b: number, c: number): number {
  return engine().wasm.dp4a_u32_u32(word(a, "a"), word(b, "b"), word(c, "c")) >>> 0;
}

/** c plus a's unsigned bytes times b's signed bytes, wrapping. */
export function dp4a_u32_s32(a: number, b: number, c: number): number {
  return engine().wasm.dp4a_u32_s32(word(a, "a"), word(b, "b"), word(c, "c")) >>> 0;
}

/** c plus a's signed bytes times b's unsigned bytes, wrapping. */
export function dp4a_s32_u32(a: number, b: number, c: number): number {
  return engine().wasm.dp4a_s32_u32(word(a, "a"), word(b, "b"), word(c, "c")) >>> 0;
}

/** c plus a's signed bytes times b's signed bytes, wrapping. */
export function dp4a_s32_s32(a: number, b: number, c: number): number {
  return engine().wasm.dp4a_s32_s32(word(a, "a"), word(b, "b"), word(c, "c")) >>> 0;
}

/** c plus a's unsigned halves times b's unsigned bytes 0 and 1, wrapping. */
export function dp2a_lo_u32_u32(a: number, b: number, c: number): number {
  return engine().wasm.dp2a_lo_u32_u32(word(a, "a"), word(b, "b"), word(c, "c")) >>> 0;
}

/** c plus a's unsigned halves times b's signed bytes 0 and 1, wrapping. */
export function dp2a_lo_u32_s32(a: number, b: number, c: number): number {
  return engine().wasm.dp2a_lo_u32_s32(word(a, "a"), word(b, "b"), word(c, "c")) >>> 0;
}

/** c plus a's signed halves times b's unsigned bytes 0 and 1, wrapping. */
export function dp2a_lo_s32_u32(a: number, b: number, c: number): number {
  return engine().wasm.dp2a_lo_s32_u32(word(a, "a"), word(b, "b"), word(c, "c")) >>> 0;
}

/** c plus a's signed halves times b's signed bytes 0 and 1, wrapping. */
export function dp2a_lo_s32_s32(a: number, b: number, c: number): number {
  return engine().wasm.dp2a_lo_s32_s32(word(a, "a"), word(b, "b"), word(c, "c")) >>> 0;
}

/** c plus a's unsigned halves times b's unsigned bytes 2 and 3, wrapping. */
export function dp2a_hi_u32_u32(a: number, b: number, c: number): number {
  return engine().wasm.dp2a_hi_u32_u32(word(a, "a"), word(b, "b"), word(c, "c")) >>> 0;
}

/** c plus a's unsigned halves times b's signed bytes 2 and 3, wrapping. */
export function dp2a_hi_u32_s32(a: number, b: number, c: number): number {
  return engine().wasm.dp2a_hi_u32_s32(word(a, "a"), word(b, "b"), word(c, "c")) >>> 0;
}

/** c plus a's signed halves times b's unsigned bytes 2 and 3, wrapping. */
export function dp2a_hi_s32_u32(a: number, b: number, c: number): number {
  return engine().wasm.dp2a_hi_s32_u32(word(a, "a"), word(b, "b"), word(c, "c")) >>> 0;
}

/** c plus a's signed halves times b's signed bytes 2 and 3, wrapping. */
export function dp2a_hi_s32_s32(a: number, b: number, c: number): number {
  return engine().wasm.dp2a_hi_s32_s32(word(a, "a"), word(b, "b"), word(c, "c")) >>> 0;
}

/** Byte i is byte (s >> 4i) & 7 of the eight bytes of x and then y. */
export function byte_perm(x: number, y: number, s: number): number {
  return engine().wasm.byte_perm(word(x, "x"), word(y, "y"), word(s, "s")) >>> 0;
}
