// Painting one colour through a mask, or at one alpha.

import { checkOptions, integer, wrongType } from "./check.js";
import { type Accepted, BYTE, BYTES, encodePixel, listLength, U16 } from "./elements.js";
import { MAX_LISTED } from "./elementwise.js";
import { separate } from "./overlap.js";
import { fit, fitList, MAX_SIDE, type Plane, readPlane, shapeOf } from "./plane.js";
import { type Packing, run } from "./tiles.js";
import type { ByteArray, Mask, PackedMask, Pixels, Rgb565Format } from "./types.js";

const OPTIONS = ["format"];

/** In the order of the module's numbers. */
const FORMATS: readonly unknown[] = [undefined, "rgb565le", "rgb565be"];
const CHANNELS: Accepted = { ...BYTES, noun: `${BYTES.noun} (or a Uint16Array with an RGB565 format)` };
const RGB565: Accepted = { first: U16, last: U16, noun: "a Uint16Array to go with the format" };

/**
 * Mixes `colour` into each pixel of `dst` by its coverage: the soft form of `fillMasked`. Each channel
 * becomes `(old * (255 - alpha) + colour * alpha) / 255`, rounded to nearest.
 *
 * @param coverage One alpha from 0 to 255, a mask with one for each pixel, or a packed mask.
 * @param colour One value for all channels, or one for each of 1 to 4.
 * @returns `dst`.
 */
export function paint<Dst extends Pixels<ByteArray>>(
  dst: Dst,
  coverage: number | Mask | PackedMask,
  colour: number | readonly number[] | ByteArray,
): Dst;
/** Paints RGB565. The `colour` is not swapped for either byte order: red is `0xf800`. */
export function paint<Dst extends Pixels<Uint16Array>>(
  dst: Dst,
  coverage: number | Mask | PackedMask,
  colour: number,
  options: { readonly format: Rgb565Format },
): Dst;
export function paint(dst: unknown, coverage: unknown, colour: unknown, options?: unknown): unknown {
  const named = checkOptions(options, OPTIONS).format;
  const format = FORMATS.indexOf(named);
  if (format < 0) throw wrongType("format", '"rgb565le" or "rgb565be", or left out for bytes', named);
  const out = readPlane(dst, "dst", format ? RGB565 : CHANNELS);
  const [mask, packing, size = mask] = readCoverage(coverage);
  const alpha = mask ? 0 : integer(coverage, "coverage", 0, 255);
  const listed = listLength(colour, "colour", MAX_LISTED);
  const shape = shapeOf([out], listed, size);
  if (format) shape.channels = 1;
  if (shape.channels > MAX_LISTED) {
    throw new RangeError(`dst must have 1 to ${MAX_LISTED} channels, but has ${shape.channels}`);
  }
  fit(out, shape);
  fitList(listed, "colour", shape);
  const pixel = encodePixel(colour, "colour", out.type, shape.channels);
  if (size) fit(size, shape, true);
  if (mask) separate(mask, out, false);
  run({
    kernel: "paint",
    type: BYTE,
    shape: { ...shape, channels: pixel.length },
    a: pixel,
    mask,
    packing,
    parameters: [mask ? (packing?.bits ?? 8) + 16 * (packing?.skipped ?? 0) : alpha, format],
    out,
    updates: true,
  });
  return dst;
}

/** The plane of a mask's bytes. A packed one also gives how they hold its pixels, and their size. */
function readCoverage(coverage: unknown): [Plane?, Packing?, Plane?] {
  const name = "coverage";
  if (typeof coverage === "number") return [];
  if ((coverage as PackedMask | undefined)?.bits === undefined) return [readPlane(coverage, name, BYTES)];
  const { data, width, height, bits, stride, skip = 0 } = coverage as PackedMask;
  if (![1, 2, 4, 8].includes(bits)) throw wrongType(`${name}.bits`, "1, 2, 4 or 8", bits);
  const end = integer(skip, `${name}.skip`, 0, MAX_SIDE) + integer(width, `${name}.width`, 0, MAX_SIDE);
  const row = Math.ceil((end * bits) / 8);
  const bytes = readPlane({ data, width: row, height, channels: 1, stride: stride ?? row }, name, BYTES);
  const before = Math.floor((skip * bits) / 8);
  bytes.offset += before;
  bytes.width -= before;
  return [bytes, { bits, skipped: skip % (8 / bits) }, { ...bytes, width }];
}
