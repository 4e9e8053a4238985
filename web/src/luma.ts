// From a camera's or a canvas's pixels to luma.

import { checkOptions, describe } from "./check.js";
import { BYTE, BYTES } from "./elements.js";
import { separate } from "./overlap.js";
import { allocate, fit, isImageData, type Plane, readPlane, readWhole, type Shape } from "./plane.js";
import { run } from "./tiles.js";
import type { Fresh, FullImage, ImageLike, Mask, Options, OutOr, PixelFormat } from "./types.js";

/** The bytes in a pixel of each format, in the order of the module's `Format::ALL`. */
const CHANNELS = { grey: 1, rgb: 3, bgr: 3, rgba: 4, bgra: 4, rgb565le: 2, rgb565be: 2, yuyv: 2, uyvy: 2 };
const FORMATS = Object.keys(CHANNELS) as PixelFormat[];
const SHRINKS = [1, 2, 4, 8, 16];

function oneOf<T>(value: unknown, name: string, allowed: readonly T[]): T {
  if (allowed.includes(value as T)) return value as T;
  const Kind = typeof value === typeof allowed[0] ? RangeError : TypeError;
  throw new Kind(`${name} must be one of ${allowed.map(describe).join(", ")}, but is ${describe(value)}`);
}

/** @internal */
export const checkFormat = (format: unknown): PixelFormat => oneOf(format, "format", FORMATS);
/** @internal */
export const checkShrink = (shrink: unknown): number => oneOf(shrink, "shrink", SHRINKS);

/**
 * An image of `format`, or with `size` also an array of one.
 * @internal
 */
export function readFrame(
  value: unknown,
  name: string,
  format: PixelFormat,
  size?: Omit<Shape, "channels">,
): Plane {
  const channels = CHANNELS[format];
  const plane = size ? readPlane(value, name, BYTES) : readWhole(value, name, BYTES);
  if ((plane.channels || channels) !== channels) {
    throw new RangeError(
      `${name} must have ${channels} bytes a pixel for the format "${format}", but has ${plane.channels}`,
    );
  }
  const { width, height } = size ?? plane;
  fit(plane, { width, height, channels });
  return plane;
}

/**
 * `out` has a pixel for each whole block of `src`, and does not overlap it.
 * @internal
 */
export function writeLuma(src: Plane, format: PixelFormat, shrink: number, out: Plane): void {
  const parameters = [FORMATS.indexOf(format), shrink] as const;
  run({ kernel: "to_luma", type: BYTE, shape: out, a: src, out, parameters, shrink });
}

/**
 * The mean luma of each whole block of `shrink` by `shrink` pixels. Pixels that make no whole block
 * are left out. In 256ths, a pixel's luma is 77 R + 150 G + 29 B.
 *
 * @param options.format `"rgba"` unless given. The luma plane of NV12 or I420 is `"grey"`.
 * @param options.shrink 1, 2, 4, 8 or 16. It is 1 unless given.
 */
export function toLuma<Out extends Mask | undefined = undefined>(
  image: ImageLike,
  options?: Options<Out> & {
    readonly format?: PixelFormat | undefined;
    readonly shrink?: number | undefined;
  },
): OutOr<Out, FullImage<Fresh<Uint8Array>>> {
  const {
    format: named = "rgba",
    shrink: asked = 1,
    out,
  } = checkOptions(options, ["format", "shrink", "out"]);
  const [format, shrink] = [checkFormat(named), checkShrink(asked)];
  const src = readFrame(image, "image", format);
  if (format !== "rgba" && isImageData(image)) {
    throw new TypeError("format must be left out, because an ImageData is always RGBA");
  }
  const shape = {
    width: Math.floor(src.width / shrink),
    height: Math.floor(src.height / shrink),
    channels: 1,
  };
  const result = out === undefined ? allocate(BYTE, shape, true) : out;
  const target = readPlane(result, "out", BYTES);
  fit(target, shape);
  separate(src, target, false);
  writeLuma(src, format, shrink, target);
  return result as never;
}
