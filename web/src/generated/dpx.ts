// Written from crates/catalog by `cargo xtask generate`. Do not edit.

import { engine } from "../engine.js";
import { word } from "../check.js";
import { onePredicate, twoPredicates } from "../predicates.js";

/** As signed 32-bit values: the maximum of a and b, then at least 0. */
export function vimax_s32_relu(a: number, b: number): number {
  return engine().wasm.vimax_s32_relu(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per signed 16-bit lane: the maximum of a and b, then at least 0. */
export function vimax_s16x2_relu(a: number, b: number): number {
  return engine().wasm.vimax_s16x2_relu(word(a, "a"), word(b, "b")) >>> 0;
}

/** As signed 32-bit values: the minimum of a and b, then at least 0. */
export function vimin_s32_relu(a: number, b: number): number {
  return engine().wasm.vimin_s32_relu(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per signed 16-bit lane: the minimum of a and b, then at least 0. */
export function vimin_s16x2_relu(a: number, b: number): number {
  return engine().wasm.vimin_s16x2_relu(word(a, "a"), word(b, "b")) >>> 0;
}

/** As signed 32-bit values: the maximum of a, b and c. */
export function vimax3_s32(a: number, b: number, c: number): number {
  return engine().wasm.vimax3_s32(word(a, "a"), word(b, "b"), word(c, "c")) >>> 0;
}

/** As signed 32-bit values: the maximum of a, b and c, then at least 0. */
export function vimax3_s32_relu(a: number, b: number, c: number): number {
  return engine().wasm.vimax3_s32_relu(word(a, "a"), word(b, "b"), word(c, "c")) >>> 0;
}

/** As unsigned 32-bit values: the maximum of a, b and c. */
export function vimax3_u32(a: number, b: number, c: number): number {
  return engine().wasm.vimax3_u32(word(a, "a"), word(b, "b"), word(c, "c")) >>> 0;
}

/** Per signed 16-bit lane: the maximum of a, b and c. */
export function vimax3_s16x2(a: number, b: number, c: number): number {
  return engine().wasm.vimax3_s16x2(word(a, "a"), word(b, "b"), word(c, "c")) >>> 0;
}

/** Per signed 16-bit lane: the maximum of a, b and c, then at least 0. */
export function vimax3_s16x2_relu(a: number, b: number, c: number): number {
  return engine().wasm.vimax3_s16x2_relu(word(a, "a"), word(b, "b"), word(c, "c")) >>> 0;
}

/** Per unsigned 16-bit lane: the maximum of a, b and c. */
export function vimax3_u16x2(a: number, b: number, c: number): number {
  return engine().wasm.vimax3_u16x2(word(a, "a"), word(b, "b"), word(c, "c")) >>> 0;
}

/** As signed 32-bit values: the minimum of a, b and c. */
export function vimin3_s32(a: number, b: number, c: number): number {
  return engine().wasm.vimin3_s32(word(a, "a"), word(b, "b"), word(c, "c")) >>> 0;
}

/** As signed 32-bit values: the minimum of a, b and c, then at least 0. */
export function vimin3_s32_relu(a: number, b: number, c: number): number {
  return engine().wasm.vimin3_s32_relu(word(a, "a"), word(b, "b"), word(c, "c")) >>> 0;
}

/** As unsigned 32-bit values: the minimum of a, b and c. */
export function vimin3_u32(a: number, b: number, c: number): number {
  return engine().wasm.vimin3_u32(word(a, "a"), word(b, "b"), word(c, "c")) >>> 0;
}

/** Per signed 16-bit lane: the minimum of a, b and c. */
export function vimin3_s16x2(a: number, b: number, c: number): number {
  return engine().wasm.vimin3_s16x2(word(a, "a"), word(b, "b"), word(c, "c")) >>> 0;
}

/** Per signed 16-bit lane: the minimum of a, b and c, then at least 0. */
export function vimin3_s16x2_relu(a: number, b: number, c: number): number {
  return engine().wasm.vimin3_s16x2_relu(word(a, "a"), word(b, "b"), word(c, "c")) >>> 0;
}

/** Per unsigned 16-bit lane: the minimum of a, b and c. */
export function vimin3_u16x2(a: number, b: number, c: number): number {
  return engine().wasm.vimin3_u16x2(word(a, "a"), word(b, "b"), word(c, "c")) >>> 0;
}

/** As signed 32-bit values: the maximum of a + b (wrapping) and c. */
export function viaddmax_s32(a: number, b: number, c: number): number {
  return engine().wasm.viaddmax_s32(word(a, "a"), word(b, "b"), word(c, "c")) >>> 0;
}

/** As signed 32-bit values: the maximum of a + b (wrapping) and c, then at least 0. */
export function viaddmax_s32_relu(a: number, b: number, c: number): number {
  return engine().wasm.viaddmax_s32_relu(word(a, "a"), word(b, "b"), word(c, "c")) >>> 0;
}

/** As unsigned 32-bit values: the maximum of a + b (wrapping) and c. */
export function viaddmax_u32(a: number, b: number, c: number): number {
  return engine().wasm.viaddmax_u32(word(a, "a"), word(b, "b"), word(c, "c")) >>> 0;
}

/** Per signed 16-bit lane: the maximum of a + b (wrapping) and c. */
export function viaddmax_s16x2(a: number, b: number, c: number): number {
  return engine().wasm.viaddmax_s16x2(word(a, "a"), word(b, "b"), word(c, "c")) >>> 0;
}

/** Per signed 16-bit lane: the maximum of a + b (wrapping) and c, then at least 0. */
export function viaddmax_s16x2_relu(a: number, b: number, c: number): number {
  return engine().wasm.viaddmax_s16x2_relu(word(a, "a"), word(b, "b"), word(c, "c")) >>> 0;
}

/** Per unsigned 16-bit lane: the maximum of a + b (wrapping) and c. */
export function viaddmax_u16x2(a: number, b: number, c: number): number {
  return engine().wasm.viaddmax_u16x2(word(a, "a"), word(b, "b"), word(c, "c")) >>> 0;
}

/** As signed 32-bit values: the minimum of a + b (wrapping) and c. */
export function viaddmin_s32(a: number, b: number, c: number): number {
  return engine().wasm.viaddmin_s32(word(a, "a"), word(b, "b"), word(c, "c")) >>> 0;
}

/** As signed 32-bit values: the minimum of a + b (wrapping) and c, then at least 0. */
export function viaddmin_s32_relu(a: number, b: number, c: number): number {
  return engine().wasm.viaddmin_s32_relu(word(a, "a"), word(b, "b"), word(c, "c")) >>> 0;
}

/** As unsigned 32-bit values: the minimum of a + b (wrapping) and c. */
export function viaddmin_u32(a: number, b: number, c: number): number {
  return engine().wasm.viaddmin_u32(word(a, "a"), word(b, "b"), word(c, "c")) >>> 0;
}

/** Per signed 16-bit lane: the minimum of a + b (wrapping) and c. */
export function viaddmin_s16x2(a: number, b: number, c: number): number {
  return engine().wasm.viaddmin_s16x2(word(a, "a"), word(b, "b"), word(c, "c")) >>> 0;
}

/** Per signed 16-bit lane: the minimum of a + b (wrapping) and c, then at least 0. */
export function viaddmin_s16x2_relu(a: number, b: number, c: number): number {
  return engine().wasm.viaddmin_s16x2_relu(word(a, "a"), word(b, "b"), word(c, "c")) >>> 0;
}

/** Per unsigned 16-bit lane: the minimum of a + b (wrapping) and c. */
export function viaddmin_u16x2(a: number, b: number, c: number): number {
  return engine().wasm.viaddmin_u16x2(word(a, "a"), word(b, "b"), word(c, "c")) >>> 0;
}

/** As signed 32-bit values: the maximum, and whether a was chosen (true on ties). */
export function vibmax_s32(a: number, b: number): [word: number, choseA: boolean] {
  return onePredicate(engine().wasm.vibmax_s32, a, b);
}

/** As unsigned 32-bit values: the maximum, and whether a was chosen (true on ties). */
export function vibmax_u32(a: number, b: number): [word: number, choseA: boolean] {
  return onePredicate(engine().wasm.vibmax_u32, a, b);
}

/** Per signed 16-bit lane: the maximum, and whether a was chosen (true on ties). */
export function vibmax_s16x2(a: number, b: number): [word: number, lowChoseA: boolean, highChoseA: boolean] {
  return twoPredicates(engine().wasm.vibmax_s16x2, a, b);
}

/** Per unsigned 16-bit lane: the maximum, and whether a was chosen (true on ties). */
export function vibmax_u16x2(a: number, b: number): [word: number, lowChoseA: boolean, highChoseA: boolean] {
  return twoPredicates(engine().wasm.vibmax_u16x2, a, b);
}

/** As signed 32-bit values: the minimum, and whether a was chosen (true on ties). */
export function vibmin_s32(a: number, b: number): [word: number, choseA: boolean] {
  return onePredicate(engine().wasm.vibmin_s32, a, b);
}

/** As unsigned 32-bit values: the minimum, and whether a was chosen (true on ties). */
export function vibmin_u32(a: number, b: number): [word: number, choseA: boolean] {
  return onePredicate(engine().wasm.vibmin_u32, a, b);
}

/** Per signed 16-bit lane: the minimum, and whether a was chosen (true on ties). */
export function vibmin_s16x2(a: number, b: number): [word: number, lowChoseA: boolean, highChoseA: boolean] {
  return twoPredicates(engine().wasm.vibmin_s16x2, a, b);
}

/** Per unsigned 16-bit lane: the minimum, and whether a was chosen (true on ties). */
export function vibmin_u16x2(a: number, b: number): [word: number, lowChoseA: boolean, highChoseA: boolean] {
  return twoPredicates(engine().wasm.vibmin_u16x2, a, b);
}
