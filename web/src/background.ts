// A running background: a Uint16Array with an element for each byte of the frames, in 256ths of a level.

import { checkOptions, integer, outOption, rateBits } from "./check.js";
import { type Accepted, BYTE, BYTES, U16 } from "./elements.js";
import { separate } from "./overlap.js";
import { allocate, fit, readPlane, shapeOf } from "./plane.js";
import { run } from "./tiles.js";
import type { ByteArray, Fresh, Mask, Options, OutOr, Pixels, Shaped } from "./types.js";

const BACKGROUND: Accepted = { first: U16, last: U16, noun: "a Uint16Array" };

/**
 * Moves each element of `background` toward 256 times that of `frame`. The step is rounded up, so the
 * background always arrives.
 *
 * @param rate The share of the distance to cover, rounded down to 65,536ths. Start a background with 1.
 * @param options.mask For frames of one channel: where to learn at `maskedRate` instead.
 * @param options.maskedRate 0 unless given, which keeps what is passing by out of the background.
 * @returns `background`.
 */
export function learn<Background extends Pixels<Uint16Array>>(
  background: Background,
  frame: Pixels<ByteArray>,
  rate: number,
  options?: { readonly mask?: Mask | undefined; readonly maskedRate?: number | undefined },
): Background {
  const { mask: selection, maskedRate } = checkOptions(options, ["mask", "maskedRate"]);
  const parameters = [
    rateBits(rate, "rate"),
    maskedRate === undefined ? 0 : rateBits(maskedRate, "maskedRate"),
  ] as const;
  const out = readPlane(background, "background", BACKGROUND);
  const a = readPlane(frame, "frame", BYTES);
  const mask = selection === undefined ? undefined : readPlane(selection, "mask", BYTES);
  if (!mask && maskedRate !== undefined) throw new TypeError("mask must be given with maskedRate");
  const shape = shapeOf([a, out], 0, mask);
  if (mask) shape.channels = 1;
  for (const plane of mask ? [a, mask, out] : [a, out]) fit(plane, shape);
  separate(a, out, false);
  if (mask) separate(mask, out, false);
  run({ kernel: "learn", type: BYTE, shape, a, mask, parameters, out, updates: true });
  return background;
}

/**
 * A mask with 255 where `frame` differs by more than `threshold` from `background`, rounded to the
 * nearest level, and 0 elsewhere. Both have one channel.
 */
export function foreground<
  Background extends Pixels<Uint16Array>,
  Frame extends Pixels<ByteArray>,
  Out extends Mask | undefined = undefined,
>(
  background: Background,
  frame: Frame,
  threshold: number,
  options?: Options<Out>,
): OutOr<Out, Shaped<Background, Frame, Fresh<Uint8Array>>> {
  const out = outOption(options);
  const parameters = [integer(threshold, "threshold", 0, 255)] as const;
  const a = readPlane(background, "background", BACKGROUND);
  const b = readPlane(frame, "frame", BYTES);
  const given = out === undefined ? undefined : readPlane(out, "out", BYTES);
  const shape = { ...shapeOf([b, a], 0, given), channels: 1 };
  fit(b, shape);
  fit(a, shape);
  const mask = out ?? allocate(BYTE, shape, a.isImage || b.isImage);
  const target = given ?? readPlane(mask, "out", BYTES);
  fit(target, shape);
  separate(a, target, false);
  separate(b, target, false);
  run({ kernel: "foreground", type: BYTE, shape, a, b, parameters, out: target });
  return mask as never;
}
