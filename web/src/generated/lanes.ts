// Written from crates/catalog by `cargo xtask npm-sources`. Do not edit.

import { lanes, NO_OPERAND } from "../elementwise.js";
import type * as T from "../types.js";

/** a + b, wrapping. Works lane by lane. */
export function wrappingAdd<A extends T.Operand, B extends T.Operand, Out extends T.Out = undefined>(
  a: A, b: B, options?: T.Options<Out>,
): T.OutOr<Out, T.Result<A, B>> {
  return lanes("wrapping_add", "same", a, b, options);
}

/** a - b, wrapping. Works lane by lane. */
export function wrappingSub<A extends T.Operand, B extends T.Operand, Out extends T.Out = undefined>(
  a: A, b: B, options?: T.Options<Out>,
): T.OutOr<Out, T.Result<A, B>> {
  return lanes("wrapping_sub", "same", a, b, options);
}

/** a + b, clamped. Works lane by lane. */
export function saturatingAdd<A extends T.Operand, B extends T.Operand, Out extends T.Out = undefined>(
  a: A, b: B, options?: T.Options<Out>,
): T.OutOr<Out, T.Result<A, B>> {
  return lanes("saturating_add", "same", a, b, options);
}

/** a - b, clamped. Works lane by lane. */
export function saturatingSub<A extends T.Operand, B extends T.Operand, Out extends T.Out = undefined>(
  a: A, b: B, options?: T.Options<Out>,
): T.OutOr<Out, T.Result<A, B>> {
  return lanes("saturating_sub", "same", a, b, options);
}

/** The mean of a and b, rounded down. Works lane by lane. */
export function averageFloor<A extends T.Operand, B extends T.Operand, Out extends T.Out = undefined>(
  a: A, b: B, options?: T.Options<Out>,
): T.OutOr<Out, T.Result<A, B>> {
  return lanes("average_floor", "same", a, b, options);
}

/** The mean of a and b, ties away from zero. Works lane by lane. */
export function averageRound<A extends T.Operand, B extends T.Operand, Out extends T.Out = undefined>(
  a: A, b: B, options?: T.Options<Out>,
): T.OutOr<Out, T.Result<A, B>> {
  return lanes("average_round", "same", a, b, options);
}

/** The minimum of a and b. Works lane by lane. */
export function min<A extends T.Operand, B extends T.Operand, Out extends T.Out = undefined>(
  a: A, b: B, options?: T.Options<Out>,
): T.OutOr<Out, T.Result<A, B>> {
  return lanes("min", "same", a, b, options);
}

/** The maximum of a and b. Works lane by lane. */
export function max<A extends T.Operand, B extends T.Operand, Out extends T.Out = undefined>(
  a: A, b: B, options?: T.Options<Out>,
): T.OutOr<Out, T.Result<A, B>> {
  return lanes("max", "same", a, b, options);
}

/** The bitwise and of a and b. Works lane by lane. */
export function and<A extends T.Operand, B extends T.Operand, Out extends T.Out = undefined>(
  a: A, b: B, options?: T.Options<Out>,
): T.OutOr<Out, T.Result<A, B>> {
  return lanes("and", "same", a, b, options);
}

/** The bitwise or of a and b. Works lane by lane. */
export function or<A extends T.Operand, B extends T.Operand, Out extends T.Out = undefined>(
  a: A, b: B, options?: T.Options<Out>,
): T.OutOr<Out, T.Result<A, B>> {
  return lanes("or", "same", a, b, options);
}

/** The bitwise exclusive or of a and b. Works lane by lane. */
export function xor<A extends T.Operand, B extends T.Operand, Out extends T.Out = undefined>(
  a: A, b: B, options?: T.Options<Out>,
): T.OutOr<Out, T.Result<A, B>> {
  return lanes("xor", "same", a, b, options);
}

/** The distance between a and b. Works lane by lane. The result is unsigned. */
export function absDiff<A extends T.Operand, B extends T.Operand, Out extends T.UnsignedOut = undefined>(
  a: A, b: B, options?: T.Options<Out>,
): T.OutOr<Out, T.UnsignedResult<A, B>> {
  return lanes("abs_diff", "unsigned", a, b, options);
}

/** All ones where a == b, else 0. Works lane by lane. The result is unsigned. */
export function cmpEq<A extends T.Operand, B extends T.Operand, Out extends T.UnsignedOut = undefined>(
  a: A, b: B, options?: T.Options<Out>,
): T.OutOr<Out, T.UnsignedResult<A, B>> {
  return lanes("cmp_eq", "unsigned", a, b, options);
}

/** All ones where a != b, else 0. Works lane by lane. The result is unsigned. */
export function cmpNe<A extends T.Operand, B extends T.Operand, Out extends T.UnsignedOut = undefined>(
  a: A, b: B, options?: T.Options<Out>,
): T.OutOr<Out, T.UnsignedResult<A, B>> {
  return lanes("cmp_ne", "unsigned", a, b, options);
}

/** All ones where a > b, else 0. Works lane by lane. The result is unsigned. */
export function cmpGt<A extends T.Operand, B extends T.Operand, Out extends T.UnsignedOut = undefined>(
  a: A, b: B, options?: T.Options<Out>,
): T.OutOr<Out, T.UnsignedResult<A, B>> {
  return lanes("cmp_gt", "unsigned", a, b, options);
}

/** All ones where a >= b, else 0. Works lane by lane. The result is unsigned. */
export function cmpGe<A extends T.Operand, B extends T.Operand, Out extends T.UnsignedOut = undefined>(
  a: A, b: B, options?: T.Options<Out>,
): T.OutOr<Out, T.UnsignedResult<A, B>> {
  return lanes("cmp_ge", "unsigned", a, b, options);
}

/** All ones where a < b, else 0. Works lane by lane. The result is unsigned. */
export function cmpLt<A extends T.Operand, B extends T.Operand, Out extends T.UnsignedOut = undefined>(
  a: A, b: B, options?: T.Options<Out>,
): T.OutOr<Out, T.UnsignedResult<A, B>> {
  return lanes("cmp_lt", "unsigned", a, b, options);
}

/** All ones where a <= b, else 0. Works lane by lane. The result is unsigned. */
export function cmpLe<A extends T.Operand, B extends T.Operand, Out extends T.UnsignedOut = undefined>(
  a: A, b: B, options?: T.Options<Out>,
): T.OutOr<Out, T.UnsignedResult<A, B>> {
  return lanes("cmp_le", "unsigned", a, b, options);
}

/** 1 where a == b, else 0. Works lane by lane. The result is unsigned. */
export function setEq<A extends T.Operand, B extends T.Operand, Out extends T.UnsignedOut = undefined>(
  a: A, b: B, options?: T.Options<Out>,
): T.OutOr<Out, T.UnsignedResult<A, B>> {
  return lanes("set_eq", "unsigned", a, b, options);
}

/** 1 where a != b, else 0. Works lane by lane. The result is unsigned. */
export function setNe<A extends T.Operand, B extends T.Operand, Out extends T.UnsignedOut = undefined>(
  a: A, b: B, options?: T.Options<Out>,
): T.OutOr<Out, T.UnsignedResult<A, B>> {
  return lanes("set_ne", "unsigned", a, b, options);
}

/** 1 where a > b, else 0. Works lane by lane. The result is unsigned. */
export function setGt<A extends T.Operand, B extends T.Operand, Out extends T.UnsignedOut = undefined>(
  a: A, b: B, options?: T.Options<Out>,
): T.OutOr<Out, T.UnsignedResult<A, B>> {
  return lanes("set_gt", "unsigned", a, b, options);
}

/** 1 where a >= b, else 0. Works lane by lane. The result is unsigned. */
export function setGe<A extends T.Operand, B extends T.Operand, Out extends T.UnsignedOut = undefined>(
  a: A, b: B, options?: T.Options<Out>,
): T.OutOr<Out, T.UnsignedResult<A, B>> {
  return lanes("set_ge", "unsigned", a, b, options);
}

/** 1 where a < b, else 0. Works lane by lane. The result is unsigned. */
export function setLt<A extends T.Operand, B extends T.Operand, Out extends T.UnsignedOut = undefined>(
  a: A, b: B, options?: T.Options<Out>,
): T.OutOr<Out, T.UnsignedResult<A, B>> {
  return lanes("set_lt", "unsigned", a, b, options);
}

/** 1 where a <= b, else 0. Works lane by lane. The result is unsigned. */
export function setLe<A extends T.Operand, B extends T.Operand, Out extends T.UnsignedOut = undefined>(
  a: A, b: B, options?: T.Options<Out>,
): T.OutOr<Out, T.UnsignedResult<A, B>> {
  return lanes("set_le", "unsigned", a, b, options);
}

/** The magnitude of a, wrapping. Works lane by lane. */
export function wrappingAbs<A extends T.Pixels, Out extends T.Out = undefined>(
  a: A, options?: T.Options<Out>,
): T.OutOr<Out, T.Result<A>> {
  return lanes("wrapping_abs", "same", a, NO_OPERAND, options);
}

/** -a, wrapping. Works lane by lane. */
export function wrappingNeg<A extends T.Pixels, Out extends T.Out = undefined>(
  a: A, options?: T.Options<Out>,
): T.OutOr<Out, T.Result<A>> {
  return lanes("wrapping_neg", "same", a, NO_OPERAND, options);
}

/** The magnitude of a, clamped. Works lane by lane. */
export function saturatingAbs<A extends T.Pixels, Out extends T.Out = undefined>(
  a: A, options?: T.Options<Out>,
): T.OutOr<Out, T.Result<A>> {
  return lanes("saturating_abs", "same", a, NO_OPERAND, options);
}

/** -a, clamped. Works lane by lane. */
export function saturatingNeg<A extends T.Pixels, Out extends T.Out = undefined>(
  a: A, options?: T.Options<Out>,
): T.OutOr<Out, T.Result<A>> {
  return lanes("saturating_neg", "same", a, NO_OPERAND, options);
}

/** The bitwise complement of a. Works lane by lane. */
export function not<A extends T.Pixels, Out extends T.Out = undefined>(
  a: A, options?: T.Options<Out>,
): T.OutOr<Out, T.Result<A>> {
  return lanes("not", "same", a, NO_OPERAND, options);
}

/** The lower half of a * b. Works lane by lane. */
export function wrappingMul<A extends T.Operand, B extends T.Operand, Out extends T.Out = undefined>(
  a: A, b: B, options?: T.Options<Out>,
): T.OutOr<Out, T.Result<A, B>> {
  return lanes("wrapping_mul", "same", a, b, options);
}

/** The upper half of a * b. Works lane by lane. */
export function mulHigh<A extends T.Operand, B extends T.Operand, Out extends T.Out = undefined>(
  a: A, b: B, options?: T.Options<Out>,
): T.OutOr<Out, T.Result<A, B>> {
  return lanes("mul_high", "same", a, b, options);
}
