// Written from crates/catalog by `cargo xtask generate`. Do not edit.

import { lanes, NO_OPERAND } from "../elementwise.js";
import type * as T from "../types.js";

/** a + b, wrapping: CUDA's vadd. Works lane by lane. */
export function wrappingAdd<A extends T.Operand, B extends T.Operand, Out extends T.Out = undefined>(
  a: A, b: B, options?: T.Options<Out>,
): T.OutOr<Out, T.Result<A, B>> {
  return lanes("wrapping_add", "same", a, b, options);
}

/** a - b, wrapping: CUDA's vsub. Works lane by lane. */
export function wrappingSub<A extends T.Operand, B extends T.Operand, Out extends T.Out = undefined>(
  a: A, b: B, options?: T.Options<Out>,
): T.OutOr<Out, T.Result<A, B>> {
  return lanes("wrapping_sub", "same", a, b, options);
}

/** a + b, clamped: CUDA's vaddus and vaddss. Works lane by lane. */
export function saturatingAdd<A extends T.Operand, B extends T.Operand, Out extends T.Out = undefined>(
  a: A, b: B, options?: T.Options<Out>,
): T.OutOr<Out, T.Result<A, B>> {
  return lanes("saturating_add", "same", a, b, options);
}

/** a - b, clamped: CUDA's vsubus and vsubss. Works lane by lane. */
export function saturatingSub<A extends T.Operand, B extends T.Operand, Out extends T.Out = undefined>(
  a: A, b: B, options?: T.Options<Out>,
): T.OutOr<Out, T.Result<A, B>> {
  return lanes("saturating_sub", "same", a, b, options);
}

/** The mean, rounded down: CUDA's vhaddu and OpenCV's vavg. Works lane by lane. */
export function averageFloor<A extends T.Operand, B extends T.Operand, Out extends T.Out = undefined>(
  a: A, b: B, options?: T.Options<Out>,
): T.OutOr<Out, T.Result<A, B>> {
  return lanes("average_floor", "same", a, b, options);
}

/** The mean, with ties away from zero: CUDA's vavgu and vavgs. Works lane by lane. */
export function averageRound<A extends T.Operand, B extends T.Operand, Out extends T.Out = undefined>(
  a: A, b: B, options?: T.Options<Out>,
): T.OutOr<Out, T.Result<A, B>> {
  return lanes("average_round", "same", a, b, options);
}

/** The smaller of a and b: CUDA's vminu and vmins. Works lane by lane. */
export function min<A extends T.Operand, B extends T.Operand, Out extends T.Out = undefined>(
  a: A, b: B, options?: T.Options<Out>,
): T.OutOr<Out, T.Result<A, B>> {
  return lanes("min", "same", a, b, options);
}

/** The larger of a and b: CUDA's vmaxu and vmaxs. Works lane by lane. */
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

/** The bits of a that b lacks, such as one mask without another. Works lane by lane. */
export function andNot<A extends T.Operand, B extends T.Operand, Out extends T.Out = undefined>(
  a: A, b: B, options?: T.Options<Out>,
): T.OutOr<Out, T.Result<A, B>> {
  return lanes("and_not", "same", a, b, options);
}

/** The distance between a and b: CUDA's vabsdiffu and vabsdiffs. Works lane by lane. The result is unsigned. */
export function absDiff<A extends T.Operand, B extends T.Operand, Out extends T.UnsignedOut = undefined>(
  a: A, b: B, options?: T.Options<Out>,
): T.OutOr<Out, T.UnsignedResult<A, B>> {
  return lanes("abs_diff", "unsigned", a, b, options);
}

/** All ones where a == b, else 0: CUDA's vcmpeq. Works lane by lane. The result is unsigned. */
export function cmpEq<A extends T.Operand, B extends T.Operand, Out extends T.UnsignedOut = undefined>(
  a: A, b: B, options?: T.Options<Out>,
): T.OutOr<Out, T.UnsignedResult<A, B>> {
  return lanes("cmp_eq", "unsigned", a, b, options);
}

/** All ones where a != b, else 0: CUDA's vcmpne. Works lane by lane. The result is unsigned. */
export function cmpNe<A extends T.Operand, B extends T.Operand, Out extends T.UnsignedOut = undefined>(
  a: A, b: B, options?: T.Options<Out>,
): T.OutOr<Out, T.UnsignedResult<A, B>> {
  return lanes("cmp_ne", "unsigned", a, b, options);
}

/** All ones where a > b, else 0: CUDA's vcmpgtu and vcmpgts. Works lane by lane. The result is unsigned. */
export function cmpGt<A extends T.Operand, B extends T.Operand, Out extends T.UnsignedOut = undefined>(
  a: A, b: B, options?: T.Options<Out>,
): T.OutOr<Out, T.UnsignedResult<A, B>> {
  return lanes("cmp_gt", "unsigned", a, b, options);
}

/** All ones where a >= b, else 0: CUDA's vcmpgeu and vcmpges. Works lane by lane. The result is unsigned. */
export function cmpGe<A extends T.Operand, B extends T.Operand, Out extends T.UnsignedOut = undefined>(
  a: A, b: B, options?: T.Options<Out>,
): T.OutOr<Out, T.UnsignedResult<A, B>> {
  return lanes("cmp_ge", "unsigned", a, b, options);
}

/** All ones where a < b, else 0: CUDA's vcmpltu and vcmplts. Works lane by lane. The result is unsigned. */
export function cmpLt<A extends T.Operand, B extends T.Operand, Out extends T.UnsignedOut = undefined>(
  a: A, b: B, options?: T.Options<Out>,
): T.OutOr<Out, T.UnsignedResult<A, B>> {
  return lanes("cmp_lt", "unsigned", a, b, options);
}

/** All ones where a <= b, else 0: CUDA's vcmpleu and vcmples. Works lane by lane. The result is unsigned. */
export function cmpLe<A extends T.Operand, B extends T.Operand, Out extends T.UnsignedOut = undefined>(
  a: A, b: B, options?: T.Options<Out>,
): T.OutOr<Out, T.UnsignedResult<A, B>> {
  return lanes("cmp_le", "unsigned", a, b, options);
}

/** 1 where a == b, else 0: CUDA's vseteq. Works lane by lane. The result is unsigned. */
export function setEq<A extends T.Operand, B extends T.Operand, Out extends T.UnsignedOut = undefined>(
  a: A, b: B, options?: T.Options<Out>,
): T.OutOr<Out, T.UnsignedResult<A, B>> {
  return lanes("set_eq", "unsigned", a, b, options);
}

/** 1 where a != b, else 0: CUDA's vsetne. Works lane by lane. The result is unsigned. */
export function setNe<A extends T.Operand, B extends T.Operand, Out extends T.UnsignedOut = undefined>(
  a: A, b: B, options?: T.Options<Out>,
): T.OutOr<Out, T.UnsignedResult<A, B>> {
  return lanes("set_ne", "unsigned", a, b, options);
}

/** 1 where a > b, else 0: CUDA's vsetgtu and vsetgts. Works lane by lane. The result is unsigned. */
export function setGt<A extends T.Operand, B extends T.Operand, Out extends T.UnsignedOut = undefined>(
  a: A, b: B, options?: T.Options<Out>,
): T.OutOr<Out, T.UnsignedResult<A, B>> {
  return lanes("set_gt", "unsigned", a, b, options);
}

/** 1 where a >= b, else 0: CUDA's vsetgeu and vsetges. Works lane by lane. The result is unsigned. */
export function setGe<A extends T.Operand, B extends T.Operand, Out extends T.UnsignedOut = undefined>(
  a: A, b: B, options?: T.Options<Out>,
): T.OutOr<Out, T.UnsignedResult<A, B>> {
  return lanes("set_ge", "unsigned", a, b, options);
}

/** 1 where a < b, else 0: CUDA's vsetltu and vsetlts. Works lane by lane. The result is unsigned. */
export function setLt<A extends T.Operand, B extends T.Operand, Out extends T.UnsignedOut = undefined>(
  a: A, b: B, options?: T.Options<Out>,
): T.OutOr<Out, T.UnsignedResult<A, B>> {
  return lanes("set_lt", "unsigned", a, b, options);
}

/** 1 where a <= b, else 0: CUDA's vsetleu and vsetles. Works lane by lane. The result is unsigned. */
export function setLe<A extends T.Operand, B extends T.Operand, Out extends T.UnsignedOut = undefined>(
  a: A, b: B, options?: T.Options<Out>,
): T.OutOr<Out, T.UnsignedResult<A, B>> {
  return lanes("set_le", "unsigned", a, b, options);
}

/** The magnitude of a, where MIN stays MIN: CUDA's vabs. Works lane by lane. */
export function wrappingAbs<A extends T.Pixels, Out extends T.Out = undefined>(
  a: A, options?: T.Options<Out>,
): T.OutOr<Out, T.Result<A>> {
  return lanes("wrapping_abs", "same", a, NO_OPERAND, options);
}

/** -a, wrapping: CUDA's vneg. Works lane by lane. */
export function wrappingNeg<A extends T.Pixels, Out extends T.Out = undefined>(
  a: A, options?: T.Options<Out>,
): T.OutOr<Out, T.Result<A>> {
  return lanes("wrapping_neg", "same", a, NO_OPERAND, options);
}

/** The magnitude of a, where MIN gives MAX: CUDA's vabsss. Works lane by lane. */
export function saturatingAbs<A extends T.Pixels, Out extends T.Out = undefined>(
  a: A, options?: T.Options<Out>,
): T.OutOr<Out, T.Result<A>> {
  return lanes("saturating_abs", "same", a, NO_OPERAND, options);
}

/** -a, clamped: CUDA's vnegss. Works lane by lane. */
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

/** The upper half of a * b, as CUDA's __mulhi gives it. Works lane by lane. */
export function mulHigh<A extends T.Operand, B extends T.Operand, Out extends T.Out = undefined>(
  a: A, b: B, options?: T.Options<Out>,
): T.OutOr<Out, T.Result<A, B>> {
  return lanes("mul_high", "same", a, b, options);
}
