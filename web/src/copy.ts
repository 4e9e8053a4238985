// Filling and copying whole images.

import { ANY, encodePixel, listLength } from "./elements.js";
import { separate } from "./overlap.js";
import {
  bytesOf,
  fit,
  fitList,
  fitType,
  MAX_CHANNELS,
  type Plane,
  readPlane,
  rowBytes,
  shapeOf,
} from "./plane.js";
import { copyPixels } from "./rows.js";
import type { FillValue, Pixels, TypedArray } from "./types.js";

/** Lays out `target` to be filled with `value`, and returns the bytes of one pixel. */
export function fitValue(target: Plane, value: unknown, mask?: Plane): Uint8Array {
  const listed = listLength(value, "value", MAX_CHANNELS);
  const shape = shapeOf([target], listed, mask);
  fit(target, shape);
  fitList(listed, "value", shape);
  return encodePixel(value, "value", target.type, shape.channels);
}

/** Lays out `target` and `source` for a copy, and returns `source`. */
export function fitSource(target: Plane, source: Plane, shape = shapeOf([target, source], 0)): Plane {
  fitType(source, target.type, target);
  fit(target, shape);
  fit(source, shape);
  separate(source, target, false);
  if (source.colorSpace && target.block) target.block.colorSpace ??= source.colorSpace;
  return source;
}

export function copyPlane(target: Plane, source: Plane): void {
  copyPixels(target, fitSource(target, source));
  const { block } = target;
  const { colorSpace } = source;
  // Pixels that replace a whole image replace its colour space too.
  if (colorSpace && block?.bytes === rowBytes(target) * target.height) block.colorSpace = colorSpace;
}

/**
 * Copies every pixel of `src` to `dst`, which has the same size, channels and type.
 *
 * @returns `dst`.
 */
export function copy<Dst extends Pixels<TypedArray>>(dst: Dst, src: Pixels<TypedArray>): Dst {
  copyPlane(readPlane(dst, "dst", ANY), readPlane(src, "src", ANY));
  return dst;
}

/**
 * Sets every pixel of `dst` to `value`, which is as for `fillMasked`. Filling a crop of a mask with
 * 0 ignores that region.
 *
 * @returns `dst`.
 */
export function fill<Dst extends Pixels<TypedArray>>(dst: Dst, value: FillValue): Dst {
  const target = readPlane(dst, "dst", ANY);
  fillPlane(target, fitValue(target, value));
  return dst;
}

export function fillPlane(target: Plane, pixel: Uint8Array): void {
  const bytes = bytesOf(target);
  if (bytes.length === 0) return;
  const row = rowBytes(target);
  bytes.set(pixel);
  for (let done = pixel.length; done < row; done *= 2) bytes.copyWithin(done, 0, Math.min(done, row - done));
  for (let y = 1; y < target.height; y++) bytes.copyWithin(y * target.stride, 0, row);
}
