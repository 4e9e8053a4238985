// Written from crates/catalog by `cargo xtask generate`. Do not edit.

import { engine } from "../engine.js";
import { word } from "../check.js";

/** Per signed 16-bit lane: the magnitude; MIN stays MIN. */
export function vabs2(a: number): number {
  return engine().wasm.vabs2(word(a, "a")) >>> 0;
}

/** Per signed byte: the magnitude; MIN stays MIN. */
export function vabs4(a: number): number {
  return engine().wasm.vabs4(word(a, "a")) >>> 0;
}

/** Per signed 16-bit lane: the magnitude; MIN gives MAX. */
export function vabsss2(a: number): number {
  return engine().wasm.vabsss2(word(a, "a")) >>> 0;
}

/** Per signed byte: the magnitude; MIN gives MAX. */
export function vabsss4(a: number): number {
  return engine().wasm.vabsss4(word(a, "a")) >>> 0;
}

/** Per signed 16-bit lane: -a; MIN stays MIN. */
export function vneg2(a: number): number {
  return engine().wasm.vneg2(word(a, "a")) >>> 0;
}

/** Per signed byte: -a; MIN stays MIN. */
export function vneg4(a: number): number {
  return engine().wasm.vneg4(word(a, "a")) >>> 0;
}

/** Per signed 16-bit lane: -a; MIN gives MAX. */
export function vnegss2(a: number): number {
  return engine().wasm.vnegss2(word(a, "a")) >>> 0;
}

/** Per signed byte: -a; MIN gives MAX. */
export function vnegss4(a: number): number {
  return engine().wasm.vnegss4(word(a, "a")) >>> 0;
}

/** Per 16-bit lane: a + b, wrapping. */
export function vadd2(a: number, b: number): number {
  return engine().wasm.vadd2(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per byte: a + b, wrapping. */
export function vadd4(a: number, b: number): number {
  return engine().wasm.vadd4(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per unsigned 16-bit lane: a + b, clamped. */
export function vaddus2(a: number, b: number): number {
  return engine().wasm.vaddus2(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per unsigned byte: a + b, clamped. */
export function vaddus4(a: number, b: number): number {
  return engine().wasm.vaddus4(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per signed 16-bit lane: a + b, clamped. */
export function vaddss2(a: number, b: number): number {
  return engine().wasm.vaddss2(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per signed byte: a + b, clamped. */
export function vaddss4(a: number, b: number): number {
  return engine().wasm.vaddss4(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per 16-bit lane: a - b, wrapping. */
export function vsub2(a: number, b: number): number {
  return engine().wasm.vsub2(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per byte: a - b, wrapping. */
export function vsub4(a: number, b: number): number {
  return engine().wasm.vsub4(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per unsigned 16-bit lane: a - b, clamped. */
export function vsubus2(a: number, b: number): number {
  return engine().wasm.vsubus2(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per unsigned byte: a - b, clamped. */
export function vsubus4(a: number, b: number): number {
  return engine().wasm.vsubus4(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per signed 16-bit lane: a - b, clamped. */
export function vsubss2(a: number, b: number): number {
  return engine().wasm.vsubss2(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per signed byte: a - b, clamped. */
export function vsubss4(a: number, b: number): number {
  return engine().wasm.vsubss4(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per unsigned 16-bit lane: the distance between a and b. */
export function vabsdiffu2(a: number, b: number): number {
  return engine().wasm.vabsdiffu2(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per unsigned byte: the distance between a and b. */
export function vabsdiffu4(a: number, b: number): number {
  return engine().wasm.vabsdiffu4(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per signed 16-bit lane: the distance between a and b, stored unsigned. */
export function vabsdiffs2(a: number, b: number): number {
  return engine().wasm.vabsdiffs2(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per signed byte: the distance between a and b, stored unsigned. */
export function vabsdiffs4(a: number, b: number): number {
  return engine().wasm.vabsdiffs4(word(a, "a"), word(b, "b")) >>> 0;
}

/** The sum of the distances between the unsigned 16-bit lanes of a and b. */
export function vsadu2(a: number, b: number): number {
  return engine().wasm.vsadu2(word(a, "a"), word(b, "b")) >>> 0;
}

/** The sum of the distances between the unsigned bytes of a and b. */
export function vsadu4(a: number, b: number): number {
  return engine().wasm.vsadu4(word(a, "a"), word(b, "b")) >>> 0;
}

/** The sum of the distances between the signed 16-bit lanes of a and b. */
export function vsads2(a: number, b: number): number {
  return engine().wasm.vsads2(word(a, "a"), word(b, "b")) >>> 0;
}

/** The sum of the distances between the signed bytes of a and b. */
export function vsads4(a: number, b: number): number {
  return engine().wasm.vsads4(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per unsigned 16-bit lane: the mean, rounded down. */
export function vhaddu2(a: number, b: number): number {
  return engine().wasm.vhaddu2(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per unsigned byte: the mean, rounded down. */
export function vhaddu4(a: number, b: number): number {
  return engine().wasm.vhaddu4(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per unsigned 16-bit lane: the mean, rounded up. */
export function vavgu2(a: number, b: number): number {
  return engine().wasm.vavgu2(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per unsigned byte: the mean, rounded up. */
export function vavgu4(a: number, b: number): number {
  return engine().wasm.vavgu4(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per signed 16-bit lane: the mean, ties away from zero. */
export function vavgs2(a: number, b: number): number {
  return engine().wasm.vavgs2(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per signed byte: the mean, ties away from zero. */
export function vavgs4(a: number, b: number): number {
  return engine().wasm.vavgs4(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per unsigned 16-bit lane: the minimum. */
export function vminu2(a: number, b: number): number {
  return engine().wasm.vminu2(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per unsigned byte: the minimum. */
export function vminu4(a: number, b: number): number {
  return engine().wasm.vminu4(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per signed 16-bit lane: the minimum. */
export function vmins2(a: number, b: number): number {
  return engine().wasm.vmins2(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per signed byte: the minimum. */
export function vmins4(a: number, b: number): number {
  return engine().wasm.vmins4(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per unsigned 16-bit lane: the maximum. */
export function vmaxu2(a: number, b: number): number {
  return engine().wasm.vmaxu2(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per unsigned byte: the maximum. */
export function vmaxu4(a: number, b: number): number {
  return engine().wasm.vmaxu4(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per signed 16-bit lane: the maximum. */
export function vmaxs2(a: number, b: number): number {
  return engine().wasm.vmaxs2(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per signed byte: the maximum. */
export function vmaxs4(a: number, b: number): number {
  return engine().wasm.vmaxs4(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per 16-bit lane: 1 if a == b, else 0. */
export function vseteq2(a: number, b: number): number {
  return engine().wasm.vseteq2(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per byte: 1 if a == b, else 0. */
export function vseteq4(a: number, b: number): number {
  return engine().wasm.vseteq4(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per 16-bit lane: 1 if a != b, else 0. */
export function vsetne2(a: number, b: number): number {
  return engine().wasm.vsetne2(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per byte: 1 if a != b, else 0. */
export function vsetne4(a: number, b: number): number {
  return engine().wasm.vsetne4(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per unsigned 16-bit lane: 1 if a >= b, else 0. */
export function vsetgeu2(a: number, b: number): number {
  return engine().wasm.vsetgeu2(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per unsigned byte: 1 if a >= b, else 0. */
export function vsetgeu4(a: number, b: number): number {
  return engine().wasm.vsetgeu4(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per signed 16-bit lane: 1 if a >= b, else 0. */
export function vsetges2(a: number, b: number): number {
  return engine().wasm.vsetges2(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per signed byte: 1 if a >= b, else 0. */
export function vsetges4(a: number, b: number): number {
  return engine().wasm.vsetges4(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per unsigned 16-bit lane: 1 if a > b, else 0. */
export function vsetgtu2(a: number, b: number): number {
  return engine().wasm.vsetgtu2(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per unsigned byte: 1 if a > b, else 0. */
export function vsetgtu4(a: number, b: number): number {
  return engine().wasm.vsetgtu4(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per signed 16-bit lane: 1 if a > b, else 0. */
export function vsetgts2(a: number, b: number): number {
  return engine().wasm.vsetgts2(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per signed byte: 1 if a > b, else 0. */
export function vsetgts4(a: number, b: number): number {
  return engine().wasm.vsetgts4(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per unsigned 16-bit lane: 1 if a <= b, else 0. */
export function vsetleu2(a: number, b: number): number {
  return engine().wasm.vsetleu2(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per unsigned byte: 1 if a <= b, else 0. */
export function vsetleu4(a: number, b: number): number {
  return engine().wasm.vsetleu4(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per signed 16-bit lane: 1 if a <= b, else 0. */
export function vsetles2(a: number, b: number): number {
  return engine().wasm.vsetles2(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per signed byte: 1 if a <= b, else 0. */
export function vsetles4(a: number, b: number): number {
  return engine().wasm.vsetles4(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per unsigned 16-bit lane: 1 if a < b, else 0. */
export function vsetltu2(a: number, b: number): number {
  return engine().wasm.vsetltu2(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per unsigned byte: 1 if a < b, else 0. */
export function vsetltu4(a: number, b: number): number {
  return engine().wasm.vsetltu4(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per signed 16-bit lane: 1 if a < b, else 0. */
export function vsetlts2(a: number, b: number): number {
  return engine().wasm.vsetlts2(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per signed byte: 1 if a < b, else 0. */
export function vsetlts4(a: number, b: number): number {
  return engine().wasm.vsetlts4(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per 16-bit lane: all ones if a == b, else 0. */
export function vcmpeq2(a: number, b: number): number {
  return engine().wasm.vcmpeq2(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per byte: all ones if a == b, else 0. */
export function vcmpeq4(a: number, b: number): number {
  return engine().wasm.vcmpeq4(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per 16-bit lane: all ones if a != b, else 0. */
export function vcmpne2(a: number, b: number): number {
  return engine().wasm.vcmpne2(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per byte: all ones if a != b, else 0. */
export function vcmpne4(a: number, b: number): number {
  return engine().wasm.vcmpne4(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per unsigned 16-bit lane: all ones if a >= b, else 0. */
export function vcmpgeu2(a: number, b: number): number {
  return engine().wasm.vcmpgeu2(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per unsigned byte: all ones if a >= b, else 0. */
export function vcmpgeu4(a: number, b: number): number {
  return engine().wasm.vcmpgeu4(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per signed 16-bit lane: all ones if a >= b, else 0. */
export function vcmpges2(a: number, b: number): number {
  return engine().wasm.vcmpges2(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per signed byte: all ones if a >= b, else 0. */
export function vcmpges4(a: number, b: number): number {
  return engine().wasm.vcmpges4(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per unsigned 16-bit lane: all ones if a > b, else 0. */
export function vcmpgtu2(a: number, b: number): number {
  return engine().wasm.vcmpgtu2(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per unsigned byte: all ones if a > b, else 0. */
export function vcmpgtu4(a: number, b: number): number {
  return engine().wasm.vcmpgtu4(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per signed 16-bit lane: all ones if a > b, else 0. */
export function vcmpgts2(a: number, b: number): number {
  return engine().wasm.vcmpgts2(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per signed byte: all ones if a > b, else 0. */
export function vcmpgts4(a: number, b: number): number {
  return engine().wasm.vcmpgts4(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per unsigned 16-bit lane: all ones if a <= b, else 0. */
export function vcmpleu2(a: number, b: number): number {
  return engine().wasm.vcmpleu2(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per unsigned byte: all ones if a <= b, else 0. */
export function vcmpleu4(a: number, b: number): number {
  return engine().wasm.vcmpleu4(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per signed 16-bit lane: all ones if a <= b, else 0. */
export function vcmples2(a: number, b: number): number {
  return engine().wasm.vcmples2(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per signed byte: all ones if a <= b, else 0. */
export function vcmples4(a: number, b: number): number {
  return engine().wasm.vcmples4(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per unsigned 16-bit lane: all ones if a < b, else 0. */
export function vcmpltu2(a: number, b: number): number {
  return engine().wasm.vcmpltu2(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per unsigned byte: all ones if a < b, else 0. */
export function vcmpltu4(a: number, b: number): number {
  return engine().wasm.vcmpltu4(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per signed 16-bit lane: all ones if a < b, else 0. */
export function vcmplts2(a: number, b: number): number {
  return engine().wasm.vcmplts2(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per signed byte: all ones if a < b, else 0. */
export function vcmplts4(a: number, b: number): number {
  return engine().wasm.vcmplts4(word(a, "a"), word(b, "b")) >>> 0;
}
