// The lane operations whose arguments are not just one or two operands: shifts and select.

import { integer, outOption } from "./check.js";
import { encodePixel, LANES, listLength, unsignedOf } from "./elements.js";
import { isConstant, MAX_LISTED, NO_OPERAND, readInputs, writeResult } from "./elementwise.js";
import { separate } from "./overlap.js";
import { fit, fitList, fitType, type Plane, readPlane, type Shape, shapeOf } from "./plane.js";
import { allocateLike, fitResult } from "./result.js";
import { type Input, type Kernel, run } from "./tiles.js";
import type * as T from "./types.js";

/**
 * A shift is a product with a power of two, which spares the download some kernels.
 *
 * @param plan Gives a lane operation and its constant, for a count of at most the lane's `bits`.
 */
function shift(
  a: unknown,
  count: unknown,
  options: unknown,
  plan: (count: number, bits: number) => [Kernel, number],
): never {
  const out = outOption(options);
  const inputs = readInputs(a, NO_OPERAND, out, LANES);
  const { type } = inputs.planes[0];
  const bits = 8 * type.bytes;
  const [kernel, constant] = plan(Math.min(integer(count, "count", 0, 0xffff_ffff), bits), bits);
  const b = encodePixel(constant % 2 ** bits, "count", unsignedOf(type), 1);
  return writeResult(kernel, { ...inputs, b }, type, out, a) as never;
}

/** `a << count`, lane by lane. A count of the lane's width or more gives 0. */
export function shiftLeft<A extends T.Pixels, Out extends T.Out = undefined>(
  a: A,
  count: number,
  options?: T.Options<Out>,
): T.OutOr<Out, T.Result<A>> {
  return shift(a, count, options, (by) => ["wrapping_mul", 2 ** by]);
}

/** `a >> count`, keeping the sign. A count of the lane's width or more gives 0, or -1 if negative. */
export function shiftRight<A extends T.Pixels, Out extends T.Out = undefined>(
  a: A,
  count: number,
  options?: T.Options<Out>,
): T.OutOr<Out, T.Result<A>> {
  // For the two least counts, the factor would not fit in a signed lane.
  return shift(a, count, options, (by, bits) =>
    by > 1 ? ["mul_high", 2 ** (bits - by)] : [by === 1 ? "average_floor" : "or", 0],
  );
}

/**
 * `a` where `mask` is not 0, and `b` elsewhere. If both are constants, the result has the type of
 * `out`, or else of `mask`.
 *
 * @param mask An unsigned element for each of theirs, as the comparisons give. `copyMasked` takes a
 * byte for each pixel.
 */
export function select<
  M extends T.Pixels<T.UnsignedLaneArray>,
  A extends T.Operand,
  B extends T.Operand,
  Out extends T.Out = undefined,
>(mask: M, a: A, b: B, options?: T.Options<Out>): T.OutOr<Out, T.Result<T.FirstPixels<A, B>, M>> {
  const out = outOption(options);
  const selection = readPlane(mask, "mask", LANES);
  const given = out === undefined ? undefined : readPlane(out, "out", LANES);
  const choices = [readChoice(a, "a"), readChoice(b, "b")];
  const planes = [...choices.flatMap(({ plane }) => plane ?? []), ...(given ? [given] : []), selection];
  const model = planes[0] as Plane;
  const shape = shapeOf(planes, Math.max(...choices.map(({ listed }) => listed)));
  const [first, second] = choices.map((choice) => fitChoice(choice, model, shape)) as [Input, Input];
  fitType(selection, unsignedOf(model.type), model);
  fit(selection, shape);

  const like = choices.find(({ plane }) => plane)?.value ?? mask;
  const result = out ?? allocateLike(like, planes, model.type, shape);
  const target = fitResult(result, given, planes, model.type, shape);
  for (const plane of planes) if (plane !== target) separate(plane, target, plane === second);
  // The kernel overwrites the mask, so it gets a copy in the window.
  selection.staged = true;
  run({
    kernel: "select",
    type: model.type,
    shape,
    a: first,
    b: second,
    mask: selection,
    out: target,
  });
  return result as never;
}

/** Pixels or a constant. Unlike the operands of other operations, both choices may be constants. */
interface Choice {
  readonly value: unknown;
  readonly name: string;
  readonly plane: Plane | undefined;
  readonly listed: number;
}

function readChoice(value: unknown, name: string): Choice {
  const plane = isConstant(value, LANES) ? undefined : readPlane(value, name, LANES);
  return { value, name, plane, listed: plane ? 0 : listLength(value, name, MAX_LISTED) };
}

function fitChoice({ value, name, plane, listed }: Choice, model: Plane, shape: Shape): Input {
  fitList(listed, name, shape);
  if (!plane) return encodePixel(value, name, model.type, listed || 1);
  fitType(plane, model.type, model);
  fit(plane, shape);
  return plane;
}
