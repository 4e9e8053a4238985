// 32-bit division. Quotients truncate toward zero, and a remainder has the dividend's sign.

import { integer, outOption } from "./check.js";
import { WORDS } from "./elements.js";
import { readInputs, writeResult } from "./elementwise.js";
import { CALL, engine } from "./engine.js";
import { type Plane, viewOf } from "./plane.js";
import type { Kernel } from "./tiles.js";
import type { Options, OutOr, Pixels, Result, WordArray } from "./types.js";

type Pair = [quotient: number, remainder: number];
type Division = (a: number, b: number, results: number) => void;

function unsigned(division: Division, a: unknown, b: unknown): Pair {
  const running = engine();
  division(integer(a, "a", 0, 0xffff_ffff), integer(b, "b", 0, 0xffff_ffff), CALL);
  return [running.result(0), running.result(1)];
}

function signed(division: Division, a: unknown, b: unknown): Pair {
  const running = engine();
  division(integer(a, "a", -0x8000_0000, 0x7fff_ffff), integer(b, "b", -0x8000_0000, 0x7fff_ffff), CALL);
  return [running.result(0) | 0, running.result(1) | 0];
}

function refuseZero(b: unknown): void {
  if (b === 0) throw new RangeError("b must not be zero");
}

/** `a / b` and `a % b` for integers from 0 to 2^32 - 1. A zero divisor is refused. */
export function divRemU32(a: number, b: number): [quotient: number, remainder: number] {
  refuseZero(b);
  return unsigned(engine().wasm.div_rem_u32, a, b);
}

/** `a / b` and `a % b` for integers from -2^31 to 2^31 - 1. -2^31 / -1 wraps. A zero divisor is refused. */
export function divRemI32(a: number, b: number): [quotient: number, remainder: number] {
  refuseZero(b);
  return signed(engine().wasm.div_rem_i32, a, b);
}

/** Unsigned division exactly as Mesa's driver does it on a Kepler GPU. A zero divisor gives `[2, a]`. */
export function gk110U32(a: number, b: number): [quotient: number, remainder: number] {
  return unsigned(engine().wasm.gk110_u32, a, b);
}

/** The signed form of {@link gk110U32}. */
export function gk110I32(a: number, b: number): [quotient: number, remainder: number] {
  return signed(engine().wasm.gk110_i32, a, b);
}

/** The quotient of each element. Either operand may be one number. A zero divisor anywhere is refused. */
export function divEach<
  A extends Pixels<WordArray> | number,
  B extends Pixels<WordArray> | number,
  Out extends Pixels<WordArray> | undefined = undefined,
>(a: A, b: B, options?: Options<Out>): OutOr<Out, Result<A, B>> {
  return divide("div_each", a, b, options);
}

/** The remainder of each element, with the operands of {@link divEach}. */
export function remEach<
  A extends Pixels<WordArray> | number,
  B extends Pixels<WordArray> | number,
  Out extends Pixels<WordArray> | undefined = undefined,
>(a: A, b: B, options?: Options<Out>): OutOr<Out, Result<A, B>> {
  return divide("rem_each", a, b, options);
}

function divide(kernel: Kernel, a: unknown, b: unknown, options: unknown): never {
  const out = outOption(options);
  const inputs = readInputs(a, b, out, WORDS);
  if (typeof b === "number") refuseZero(b);
  else refuseZeros(inputs.b as Plane);
  return writeResult(kernel, inputs, inputs.planes[0].type, out, undefined) as never;
}

/** The core sees one tile at a time, and would find a zero only after the first are written. */
function refuseZeros(divisors: Plane): void {
  const all = viewOf(divisors) as WordArray;
  const row = divisors.width * divisors.channels;
  for (let start = 0; start < all.length; start += divisors.stride / all.BYTES_PER_ELEMENT) {
    const x = all.subarray(start, start + row).indexOf(0);
    if (x >= 0) throw new RangeError(`b${divisors.isImage ? ".data" : ""}[${start + x}] must not be zero`);
  }
}
