// Written from crates/catalog by `cargo xtask generate`. Do not edit.

import { engine } from "../engine.js";
import { word } from "../check.js";

/** Per unsigned 16-bit lane: the distance between a and b. OpenCV's name for vabsdiffu2. */
export function vabsdiff2(a: number, b: number): number {
  return engine().wasm.vabsdiff2(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per unsigned byte: the distance between a and b. OpenCV's name for vabsdiffu4. */
export function vabsdiff4(a: number, b: number): number {
  return engine().wasm.vabsdiff4(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per unsigned 16-bit lane: the mean, rounded down. OpenCV's name for vhaddu2. */
export function vavg2(a: number, b: number): number {
  return engine().wasm.vavg2(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per unsigned byte: the mean, rounded down. OpenCV's name for vhaddu4. */
export function vavg4(a: number, b: number): number {
  return engine().wasm.vavg4(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per unsigned 16-bit lane: the mean, rounded up. OpenCV's name for vavgu2. */
export function vavrg2(a: number, b: number): number {
  return engine().wasm.vavrg2(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per unsigned byte: the mean, rounded up. OpenCV's name for vavgu4. */
export function vavrg4(a: number, b: number): number {
  return engine().wasm.vavrg4(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per unsigned 16-bit lane: the minimum. OpenCV's name for vminu2. */
export function vmin2(a: number, b: number): number {
  return engine().wasm.vmin2(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per unsigned byte: the minimum. OpenCV's name for vminu4. */
export function vmin4(a: number, b: number): number {
  return engine().wasm.vmin4(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per unsigned 16-bit lane: the maximum. OpenCV's name for vmaxu2. */
export function vmax2(a: number, b: number): number {
  return engine().wasm.vmax2(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per unsigned byte: the maximum. OpenCV's name for vmaxu4. */
export function vmax4(a: number, b: number): number {
  return engine().wasm.vmax4(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per unsigned 16-bit lane: 1 if a >= b, else 0. OpenCV's name for vsetgeu2. */
export function vsetge2(a: number, b: number): number {
  return engine().wasm.vsetge2(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per unsigned byte: 1 if a >= b, else 0. OpenCV's name for vsetgeu4. */
export function vsetge4(a: number, b: number): number {
  return engine().wasm.vsetge4(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per unsigned 16-bit lane: 1 if a > b, else 0. OpenCV's name for vsetgtu2. */
export function vsetgt2(a: number, b: number): number {
  return engine().wasm.vsetgt2(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per unsigned byte: 1 if a > b, else 0. OpenCV's name for vsetgtu4. */
export function vsetgt4(a: number, b: number): number {
  return engine().wasm.vsetgt4(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per unsigned 16-bit lane: 1 if a <= b, else 0. OpenCV's name for vsetleu2. */
export function vsetle2(a: number, b: number): number {
  return engine().wasm.vsetle2(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per unsigned byte: 1 if a <= b, else 0. OpenCV's name for vsetleu4. */
export function vsetle4(a: number, b: number): number {
  return engine().wasm.vsetle4(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per unsigned 16-bit lane: 1 if a < b, else 0. OpenCV's name for vsetltu2. */
export function vsetlt2(a: number, b: number): number {
  return engine().wasm.vsetlt2(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per unsigned byte: 1 if a < b, else 0. OpenCV's name for vsetltu4. */
export function vsetlt4(a: number, b: number): number {
  return engine().wasm.vsetlt4(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per unsigned 16-bit lane: all ones if a >= b, else 0. OpenCV's name for vcmpgeu2. */
export function vcmpge2(a: number, b: number): number {
  return engine().wasm.vcmpge2(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per unsigned byte: all ones if a >= b, else 0. OpenCV's name for vcmpgeu4. */
export function vcmpge4(a: number, b: number): number {
  return engine().wasm.vcmpge4(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per unsigned 16-bit lane: all ones if a > b, else 0. OpenCV's name for vcmpgtu2. */
export function vcmpgt2(a: number, b: number): number {
  return engine().wasm.vcmpgt2(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per unsigned byte: all ones if a > b, else 0. OpenCV's name for vcmpgtu4. */
export function vcmpgt4(a: number, b: number): number {
  return engine().wasm.vcmpgt4(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per unsigned 16-bit lane: all ones if a <= b, else 0. OpenCV's name for vcmpleu2. */
export function vcmple2(a: number, b: number): number {
  return engine().wasm.vcmple2(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per unsigned byte: all ones if a <= b, else 0. OpenCV's name for vcmpleu4. */
export function vcmple4(a: number, b: number): number {
  return engine().wasm.vcmple4(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per unsigned 16-bit lane: all ones if a < b, else 0. OpenCV's name for vcmpltu2. */
export function vcmplt2(a: number, b: number): number {
  return engine().wasm.vcmplt2(word(a, "a"), word(b, "b")) >>> 0;
}

/** Per unsigned byte: all ones if a < b, else 0. OpenCV's name for vcmpltu4. */
export function vcmplt4(a: number, b: number): number {
  return engine().wasm.vcmplt4(word(a, "a"), word(b, "b")) >>> 0;
}
