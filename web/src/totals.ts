// One answer from a whole array or image. Sums are exact at any length.

import { I8, I16, LANES, U8, wrongElements } from "./elements.js";
import { isConstant, NO_OPERAND, readInputs } from "./elementwise.js";
import { fit, fitType, notPixels, readPlane, shapeOf } from "./plane.js";
import { type Job, type Kernel, run } from "./tiles.js";
import type { ByteArray, Operand, Pixels, SquareTotal } from "./types.js";

/** Adds up the 64-bit totals of the tiles. Each half is summed apart, so neither is ever rounded. */
function total(job: Omit<Job, "collect">, asBigInt: boolean): number | bigint {
  let low = 0;
  let high = 0;
  const collect = (tileLow: number, tileHigh: number): void => {
    low += tileLow;
    high += tileHigh | 0;
  };
  const { kernel, type, shape, a, b, parameters } = job;
  run({ kernel, type, shape, a, b, parameters, collect });
  return asBigInt ? (BigInt(high) << 32n) + BigInt(low) : high * 2 ** 32 + low;
}

function jobOf(kernel: Kernel, a: unknown, b: unknown): Job {
  if (isConstant(a, LANES)) throw notPixels(a, "a", LANES);
  const inputs = readInputs(a, b, undefined, LANES);
  return { kernel, type: inputs.planes[0].type, shape: inputs.shape, a: inputs.a, b: inputs.b };
}

/** The exact sum of the elements of `a`, in all channels. */
export function sum(a: Pixels): number {
  return total(jobOf("sum", a, NO_OPERAND), false) as number;
}

/** The least and the greatest element of `a`, in all channels, or `undefined` if it is empty. */
export function minMax(a: Pixels): [min: number, max: number] | undefined {
  let [min, max] = [Infinity, -Infinity];
  const collect = (tileMin: number, tileMax: number): void => {
    min = Math.min(min, tileMin | 0);
    max = Math.max(max, tileMax | 0);
  };
  run({ ...jobOf("min_max", a, NO_OPERAND), collect });
  return min <= max ? [min, max] : undefined;
}

/** The exact sum of the distances between the lanes of `a` and `b`, as used in block matching. */
export function sumAbsDiff(a: Pixels, b: Operand): number {
  return total(jobOf("sum_abs_diff", a, b), false) as number;
}

/**
 * The exact sum of the squares of the distances between the lanes of `a` and `b`.
 *
 * @returns A number for 8-bit lanes. For 16-bit lanes it is a `bigint`, because it can pass 2^53.
 */
export function sumSquaredDiff<A extends Pixels>(a: A, b: Operand): SquareTotal<A> {
  const job = jobOf("sum_squared_diff", a, b);
  return total(job, job.type.bytes === 2) as never;
}

/** The exact sum of the products of bytes of either sign: CUDA's `__dp4a` at any length. */
export function dot(a: Pixels<ByteArray | Int8Array>, b: Pixels<ByteArray | Int8Array>): number;
/** The exact sum of the products. It is a `bigint`, because it can pass 2^53. */
export function dot(a: Pixels<Int16Array>, b: Pixels<Int16Array>): bigint;
export function dot(a: Pixels, b: Pixels): number | bigint {
  let first = readPlane(a, "a", LANES);
  let second = readPlane(b, "b", LANES);
  const isWide = first.type.id === I16;
  if (isWide) fitType(second, first.type, first);
  else if (first.type.id > I8) throw wrongElements("a", "an 8-bit typed array or an Int16Array", first.type);
  else if (second.type.id > I8) throw wrongElements("b", "an 8-bit typed array to go with a", second.type);
  const shape = shapeOf([first, second], 0);
  fit(first, shape);
  fit(second, shape);
  // The module has one kernel for both mixed orders.
  if (second.type.id === U8) [first, second] = [second, first];
  const parameters = [second.type.id === U8 ? 0 : 1] as const;
  return total({ kernel: "dot", type: first.type, shape, a: first, b: second, parameters }, isWide);
}
