// Where a call's pixels go: to `out`, or to something new that is like its inputs.

import { ANY, type ElementType } from "./elements.js";
import { allocate, fit, fitType, isImageData, type Plane, readPlane, type Shape } from "./plane.js";

/**
 * A new array, as an image if one of `inputs` is. An `ImageData` as the `model` gives an `ImageData`.
 */
export function allocateLike(
  model: unknown,
  inputs: readonly Plane[],
  type: ElementType,
  shape: Shape,
): unknown {
  const colorSpace = colorSpaceOf(inputs);
  if (isImageData(model)) return new ImageData(shape.width, shape.height, colorSpace && { colorSpace });
  const asImage = inputs.some(({ isImage }) => isImage);
  const result = allocate(type, shape, asImage);
  return asImage ? withColorSpace(result, colorSpace) : result;
}

/** Checks the plane of `result`, which `given` is if it was read before, and tells it the inputs' colours. */
export function fitResult(
  result: unknown,
  given: Plane | undefined,
  inputs: readonly Plane[],
  type: ElementType,
  shape: Shape,
): Plane {
  const target = given ?? readPlane(result, "out", ANY);
  fitType(target, type, inputs[0] as Plane);
  fit(target, shape);
  if (target.block) target.block.colorSpace ??= colorSpaceOf(inputs);
  return target;
}

function colorSpaceOf(planes: readonly Plane[]): PredefinedColorSpace | undefined {
  return planes[0]?.colorSpace ?? planes[1]?.colorSpace;
}

/** An image that names no colour space is drawn as sRGB. */
export function withColorSpace<Image extends object>(image: Image, colorSpace: string | undefined): Image {
  return colorSpace && colorSpace !== "srgb" ? { ...image, colorSpace } : image;
}
