// Masks: find the pixels that changed, count them, and fill or copy the selected ones.

import { checkOptions, integer, isInteger } from "./check.js";
import { fillPlane, fitSource, fitValue } from "./copy.js";
import { ANY, BYTE, BYTES, encodePixel, LANES, listLength, unsignedOf } from "./elements.js";
import { isConstant, MAX_LISTED } from "./elementwise.js";
import { separate } from "./overlap.js";
import { allocate, fit, fitList, fitType, newMask, type Plane, readPlane, shapeOf } from "./plane.js";
import { type Input, run } from "./tiles.js";
import type {
  FillValue,
  Fresh,
  LaneArray,
  Mask,
  Operand,
  Options,
  OutOr,
  Pixels,
  Shaped,
  TypedArray,
  UnsignedLaneArray,
} from "./types.js";

const DIFF_OPTIONS = ["out", "channels"];

/**
 * Finds the pixels in which some channel of `a` and `b` differs by more than its threshold.
 *
 * @param b Pixels, or a colour: one number for all channels, or one for each.
 * @param threshold One for all channels, or one for each of 1 to 4. The type's maximum ignores a channel.
 * @param options.channels Those of plain arrays, such as 4 for RGBA. It may be left out if a colour, a list of
 * thresholds or the size of `out` tells them.
 * @returns The mask, with 255 for those pixels and 0 elsewhere, and how many they are. A new mask
 * is an image if an input is one.
 */
export function diffMask<A extends Pixels, B extends Operand, Out extends Mask | undefined = undefined>(
  a: A,
  b: B,
  threshold: number | readonly number[] | UnsignedLaneArray,
  options?: Options<Out> & { readonly channels?: number | undefined },
): { mask: OutOr<Out, Shaped<A, B, Fresh<Uint8Array>>>; count: number } {
  const { out, channels } = checkOptions(options, DIFF_OPTIONS);
  const first = readPlane(a, "a", LANES);
  const other = isConstant(b, LANES) ? undefined : readPlane(b, "b", LANES);
  const planes = other ? [first, other] : [first];
  const given = out === undefined ? undefined : readPlane(out, "out", BYTES);
  const listed = listLength(threshold, "threshold", MAX_LISTED);
  const stated = channels === undefined ? 0 : integer(channels, "channels", 1, MAX_LISTED);
  const image = planes.find(({ isImage }) => isImage);
  const told = stated || listed || (other ? 0 : listLength(b, "b", MAX_LISTED));
  const shape = shapeOf(planes, told || (image ? 0 : channelsBy(given, first)), given);
  shape.channels = stated || shape.channels;
  const { type } = first;
  if (image && shape.channels > MAX_LISTED) {
    throw new RangeError(`${image.name} must have 1 to ${MAX_LISTED} channels, but has ${shape.channels}`);
  }
  fit(first, shape);
  const second = other ?? planeOfColour(b, "b", first);
  fitType(second, type, first);
  fit(second, shape);
  fitList(listed, "threshold", shape);
  const thresholds = encodePixel(threshold, "threshold", unsignedOf(type), shape.channels);

  const mask = out ?? allocate(BYTE, { ...shape, channels: 1 }, image !== undefined);
  const target = given ?? readPlane(mask, "out", BYTES);
  fit(target, shape, true);
  separate(first, target, false);
  separate(second, target, false);
  const kernel = "diff_mask";
  const count = run({ kernel, type, shape, a: first, b: second, out: target, thresholds });
  return { mask: mask as never, count };
}

/** An image like `a` of one colour. Its rows are all the same memory, so it stays in the cache. */
function planeOfColour(colour: unknown, name: string, a: Plane): Plane {
  const { type, width, height, channels } = a;
  fitList(listLength(colour, name, MAX_LISTED), name, a);
  const row = readPlane(allocate(type, { width, height: Math.min(height, 1), channels }, true), name, LANES);
  fillPlane(row, encodePixel(colour, name, type, channels));
  return { ...row, height, stride: 0 };
}

/** The channels of the array `a`, if `mask` has a byte for each of its pixels. */
function channelsBy(mask: Plane | undefined, a: Plane): number {
  if (!mask) {
    const advice = "pass { channels: 4 } for RGBA, or { channels: 1 } for grey";
    throw new TypeError(`channels must be stated, because a is a plain array: ${advice}`);
  }
  const channels = a.width / (mask.width * mask.height);
  // Where no count fits, the check of the mask's size names the mistake.
  return isInteger(channels, 1, MAX_LISTED) ? channels : 1;
}

/** The number of bytes in `mask` that are not 0. */
export function countMask(mask: Mask): number {
  const plane = readPlane(mask, "mask", BYTES);
  fit(plane, plane, true);
  return run({ kernel: "count_mask", type: BYTE, shape: plane, a: plane });
}

/**
 * Sets the selected pixels of `dst` to `value`, as OpenCV's `setTo(value, mask)` does.
 *
 * @param value One for all channels, or one for each. With a plain array, the list's length is the
 * number of channels. A typed array of the type of `dst` is copied bit for bit.
 * @returns `dst`.
 */
export function fillMasked<Dst extends Pixels<TypedArray>>(dst: Dst, mask: Mask, value: FillValue): Dst {
  const target = readPlane(dst, "dst", ANY);
  const selection = readPlane(mask, "mask", BYTES);
  writeSelected(target, selection, fitValue(target, value, selection));
  return dst;
}

/**
 * Copies the selected pixels of `src` to `dst`, as OpenCV's `copyTo(dst, mask)` does. If both are
 * plain arrays, each element is a pixel.
 *
 * @returns `dst`.
 */
export function copyMasked<Dst extends Pixels<TypedArray>>(
  dst: Dst,
  mask: Mask,
  src: Pixels<TypedArray>,
): Dst {
  const target = readPlane(dst, "dst", ANY);
  const selection = readPlane(mask, "mask", BYTES);
  const source = readPlane(src, "src", ANY);
  writeSelected(target, selection, fitSource(target, source, shapeOf([target, source], 0, selection)));
  return dst;
}

/**
 * Copies the pixels of `src` that are not `key` to `dst`, as for a sprite with a transparent colour.
 *
 * @param key One value for all channels, or one for each of 1 to 4.
 * @returns `dst`.
 */
export function copyKeyed<Dst extends Pixels>(
  dst: Dst,
  src: Pixels,
  key: number | readonly number[] | LaneArray,
): Dst {
  const target = readPlane(dst, "dst", LANES);
  const a = readPlane(src, "src", LANES);
  const shape = shapeOf([target, a], listLength(key, "key", MAX_LISTED));
  if (shape.channels > MAX_LISTED) {
    throw new RangeError(`dst must have 1 to ${MAX_LISTED} channels, but has ${shape.channels}`);
  }
  fitSource(target, a, shape);
  // Two kernels that the module has anyway do this, where one of its own would add 3 KB to the download.
  const [b, out] = [planeOfColour(key, "key", a), newMask(shape.width, shape.height)];
  const thresholds = new Uint8Array(shape.channels * a.type.bytes);
  run({ kernel: "diff_mask", type: a.type, shape, a, b, out, thresholds });
  writeSelected(target, out, a);
  return dst;
}

function writeSelected(out: Plane, mask: Plane, source: Input): void {
  fit(mask, out, true);
  separate(mask, out, false);
  // The module paints pixels as bytes, whatever their type.
  const shape = { width: out.width, height: out.height, channels: out.channels * out.type.bytes };
  run({ kernel: "paint_masked", type: BYTE, shape, a: mask, b: source, out, masked: true });
}
