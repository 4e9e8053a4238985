// What the lane operations and the division of arrays share.

import { outOption } from "./check.js";
import {
  type Accepted,
  type ElementType,
  encodePixel,
  I16,
  LANES,
  listLength,
  unsignedOf,
} from "./elements.js";
import { separate } from "./overlap.js";
import { fit, fitList, fitType, type Plane, readPlane, type Shape, shapeOf } from "./plane.js";
import { allocateLike, fitResult } from "./result.js";
import { type Input, type Kernel, run } from "./tiles.js";

/** The most channels that can each have their own constant or threshold. */
export const MAX_LISTED = 4;

/** Stands for the second operand of an operation that has one. */
export const NO_OPERAND = Symbol();

/** The checked inputs of a call. */
interface Inputs {
  readonly a: Input;
  readonly b: Input | undefined;
  /** Those that are pixels. */
  readonly planes: readonly [Plane, ...Plane[]];
  readonly shape: Shape;
  readonly out: Plane | undefined;
}

export function isConstant(value: unknown, accepted: Accepted): boolean {
  return typeof value === "number" || (accepted.last <= I16 && Array.isArray(value));
}

export function readInputs(a: unknown, b: unknown, out: unknown, accepted: Accepted): Inputs {
  const bIsPlane = b !== NO_OPERAND && !isConstant(b, accepted);
  const aPlane = bIsPlane && isConstant(a, accepted) ? undefined : readPlane(a, "a", accepted);
  const bPlane = bIsPlane ? readPlane(b, "b", accepted) : undefined;
  const outPlane = out === undefined ? undefined : readPlane(out, "out", accepted);
  const first = (aPlane ?? bPlane) as Plane;
  const planes: [Plane, ...Plane[]] = aPlane && bPlane ? [aPlane, bPlane] : [first];

  const [constant, name] = aPlane ? [b, "b"] : [a, "a"];
  const listed = aPlane && bPlane ? 0 : listLength(constant, name, MAX_LISTED);
  const shape = shapeOf(outPlane ? [...planes, outPlane] : planes, listed);
  for (const plane of planes) {
    fitType(plane, first.type, first);
    fit(plane, shape);
  }
  fitList(listed, name, shape);
  return {
    a: aPlane ?? encodePixel(a, "a", first.type, listed || 1),
    b: bPlane ?? (b === NO_OPERAND ? undefined : encodePixel(b, "b", first.type, listed || 1)),
    planes,
    shape,
    out: outPlane,
  };
}

/** Runs `kernel` into `out`, or into something new that is like `model`. */
export function writeResult(
  kernel: Kernel,
  inputs: Inputs,
  type: ElementType,
  out: unknown,
  model: unknown,
): unknown {
  const { planes, shape } = inputs;
  const result = out ?? allocateLike(model, planes, type, shape);
  const target = fitResult(result, inputs.out, planes, type, shape);
  for (const plane of planes) separate(plane, target, true);
  run({ kernel, type: planes[0].type, shape, a: inputs.a, b: inputs.b, out: target });
  return result;
}

/** A lane operation. The generated functions state the type of the result. */
export function lanes(
  kernel: Kernel,
  output: "same" | "unsigned",
  a: unknown,
  b: unknown,
  options: unknown,
): never {
  const out = outOption(options);
  const inputs = readInputs(a, b, out, LANES);
  const { type, name } = inputs.planes[0];
  return writeResult(
    kernel,
    inputs,
    output === "same" ? type : unsignedOf(type),
    out,
    name === "a" ? a : b,
  ) as never;
}
