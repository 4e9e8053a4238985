// Blurring, eroding, dilating and blending images of bytes.

import { integer, outOption } from "./check.js";
import { BYTES } from "./elements.js";
import { separate } from "./overlap.js";
import { fit, MAX_SIDE, readPlane, readWhole, shapeOf } from "./plane.js";
import { allocateLike, fitResult } from "./result.js";
import { type Kernel, run } from "./tiles.js";
import type { ArrayOf, ByteArray, ImageLike, Made, Mask, Options, OutOr, Pixels, Result } from "./types.js";
import { checkWhole, runWhole } from "./whole.js";

/** @param radius Left out for the blur, which alone cannot work in place. */
function filter(kernel: Kernel, image: unknown, options: unknown, radius?: number): never {
  const out = outOption(options);
  const src = readWhole(image, "image", BYTES);
  const shape = shapeOf([src], 0);
  fit(src, shape);
  checkWhole(src);
  const result = out === undefined ? allocateLike(image, [src], src.type, shape) : out;
  const target = fitResult(result, readPlane(result, "out", BYTES), [src], src.type, shape);
  runWhole({
    kernel: () => kernel,
    src,
    out: target,
    parameters: [radius ?? 0],
    inPlace: radius !== undefined,
  });
  return result as never;
}

/**
 * Blurs each channel with the kernel (1 2 1) by (1 2 1), repeating the pixels at the edges: OpenCV's
 * `GaussianBlur` of size 3 with `BORDER_REPLICATE`.
 */
export function blur<Image extends ImageLike, Out extends Pixels<ByteArray> | undefined = undefined>(
  image: Image,
  options?: Options<Out>,
): OutOr<Out, Result<Image>> {
  return filter("blur", image, options);
}

/**
 * The least byte of each channel in the square of side `2 * radius + 1` around each pixel. What lies
 * outside the image is ignored, as in OpenCV.
 */
export function erode<Image extends ImageLike, Out extends Pixels<ByteArray> | undefined = undefined>(
  image: Image,
  radius: number,
  options?: Options<Out>,
): OutOr<Out, Result<Image>> {
  return filter("erode", image, options, integer(radius, "radius", 0, MAX_SIDE));
}

/** Like {@link erode}, with the greatest byte. */
export function dilate<Image extends ImageLike, Out extends Pixels<ByteArray> | undefined = undefined>(
  image: Image,
  radius: number,
  options?: Options<Out>,
): OutOr<Out, Result<Image>> {
  return filter("dilate", image, options, integer(radius, "radius", 0, MAX_SIDE));
}

/**
 * `(a * (255 - alpha) + b * alpha) / 255`, rounded to nearest: the soft form of `copyMasked`.
 *
 * @param alpha An integer from 0 to 255, or a mask with one for each pixel.
 */
export function blend<
  A extends Pixels<ByteArray>,
  B extends Pixels<ByteArray>,
  Out extends Pixels<ByteArray> | undefined = undefined,
>(a: A, b: B, alpha: number | Mask, options?: Options<Out>): OutOr<Out, Made<A, B, ArrayOf<A>>> {
  const out = outOption(options);
  const first = readPlane(a, "a", BYTES);
  const second = readPlane(b, "b", BYTES);
  const given = out === undefined ? undefined : readPlane(out, "out", BYTES);
  const mask = typeof alpha === "number" ? undefined : readPlane(alpha, "alpha", BYTES);
  const parameters = [mask ? 0 : integer(alpha, "alpha", 0, 255)] as const;
  const shape = shapeOf(given ? [first, second, given] : [first, second], 0, mask);
  fit(first, shape);
  fit(second, shape);
  if (mask) fit(mask, shape, true);

  const result = out ?? allocateLike(a, [first, second], first.type, shape);
  const target = fitResult(result, given, [first, second], first.type, shape);
  separate(first, target, true);
  separate(second, target, true);
  if (mask) separate(mask, target, false);
  run({
    kernel: "blend",
    type: first.type,
    shape,
    a: first,
    b: second,
    mask,
    parameters,
    out: target,
  });
  return result as never;
}
