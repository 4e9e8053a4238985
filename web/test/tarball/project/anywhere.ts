import * as bl from "bytelane";
import { MotionDetector, type Region } from "bytelane/motion";
import { backend } from "bytelane/portable";

const bytes = new Uint8Array(8);
const image = { data: new Int16Array(8), width: 2, height: 2 };

export const sum: number = bl.vaddus4(1, 2) + bl.sumAbsDiff(bytes, 3);
export const name: "simd128" | "portable" = backend();
export const pair: [number, number] = bl.divRemU32(100, 7);
export const chosen: boolean = bl.vibmax_s16x2(1, 2)[2];
export const same: Uint8Array = bl.saturatingSub(200, bytes);
export const unsigned: Uint16Array = bl.absDiff(image, [1, 2]).data;
export const widened: number = bl.min(image.data, image).stride;
export const reused: typeof image = bl.not(image, { out: image });
export const quotients: Int32Array = bl.divEach(new Int32Array(2), 3);
export const flatMask: Uint8Array = bl.diffMask(bytes, bytes, 1, { channels: 4 }).mask;
export const keyed: bl.FullImage = bl.diffMask(image, [0, 9], 1).mask;
export const keyedFlat: Uint8Array = bl.diffMask(bytes, [0, 9], 1).mask;
export const cropped: bl.FullImage = bl.crop(bl.diffMask(image, image, 24).mask, 0, 0, 1, 1);
export const floats: Float32Array = bl.fillMasked(new Float32Array(8), bytes, 0.5);
export const depth: Uint16Array = new bl.WasmImage(2, 2, { type: Uint16Array }).data;
export const copied: bl.WasmImage<Int16Array> = bl.crop(bl.WasmImage.from(image), 0, 0, 1, 1);

export const product: number = bl.dot(bytes, new Int8Array(8)) + bl.sumSquaredDiff(bytes, 1);
export const wideProduct: bigint = bl.dot(image, image) + bl.sumSquaredDiff(image, 1);
export const picked: Int16Array = bl.select(bl.cmpGt(image, 0), 0, bl.shiftRight(image, 1)).data;
export const flags: Uint8Array = bl.select(bytes, 1, 2);

export function find(frame: bl.ImageLike, background: Uint16Array): (Region | bl.Box | undefined)[] {
  const luma = bl.blur(bl.toLuma(frame, { format: "yuyv", shrink: 2 }));
  const mask = bl.dilate(bl.foreground(bl.learn(background, luma, 0.1), luma, 20), 1);
  const mixed: bl.FullImage = bl.blend(luma, luma, mask);
  const glyph: bl.PackedMask = { data: Uint8Array.of(0xf0), width: 2, height: 1, bits: 4 };
  const screen: Uint16Array = bl.paint(new Uint16Array(2), glyph, 0xf800, { format: "rgb565be" });
  bl.copyKeyed(screen, screen.slice(), 0);
  const detector = new MotionDetector({ width: mixed.width, height: mixed.height, format: "grey" });
  return [...bl.regions(mask, { minArea: 4 }), ...detector.detect(mixed), bl.bounds(detector.mask)];
}

export function changed(a: bl.Pixels, b: bl.ImageLike): number {
  using mask = new bl.WasmImage(b.width, b.height, { channels: 1 });
  return bl.diffMask(bl.max(a, 1), b, 24, { out: mask }).mask.width;
}

// @ts-expect-error Lanes are 8 or 16 bits.
bl.absDiff(new Float32Array(2), 1);
// @ts-expect-error A distance is unsigned.
bl.absDiff(image, 1, { out: image });
// @ts-expect-error A word is a number.
bl.vadd4("1", 2);
// @ts-expect-error An array gives an array.
bl.not(bytes).width;
