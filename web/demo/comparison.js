// The work on two images: paint the pixels that differ, and find their regions.

import { copy, countMask, crop, diffMask, fill, fillMasked, regions, WasmImage } from "bytelane";
import { largestFirst } from "./boxes.js";
import { motionInPlainJs } from "./plain.js";

/** @typedef {{ left: number, top: number, right: number, bottom: number }} Region Fractions of the picture. */
/** @typedef {{ regions: import("bytelane").Region[], count: number, restarted?: boolean, ourTime: number, plainTime: number }} Outcome */

const RED = [255, 32, 32, 255];

export class Comparison {
  /**
   * @param {import("bytelane").Drawable} first The frame that the next is compared with.
   */
  constructor(first) {
    this.current = WasmImage.from(first);
    const { width, height } = this.current;
    this.previous = WasmImage.from(this.current);
    this.painted = new WasmImage(width, height);
    this.mask = new WasmImage(width, height, { channels: 1 });
    this.plainFrame = new Uint8ClampedArray(4 * width * height);
    this.plainMask = new Uint8Array(width * height);
    /** The last regions, and the settings that gave them. The work is repeated only to time it. */
    this.found = undefined;
  }

  /** @param {import("bytelane").Drawable} frame */
  advance(frame) {
    [this.previous, this.current] = [this.current, this.previous.read(frame)];
  }

  /**
   * Paints the changes on `canvas`, and does the same work in plain JavaScript to time it.
   * @param {HTMLCanvasElement} canvas
   * @param {number} threshold
   * @param {Region | undefined} ignored
   * @returns {Outcome}
   */
  show(canvas, threshold, ignored) {
    const { previous, current, painted, mask, plainFrame, plainMask } = this;
    copy(plainFrame, current);
    const plainStart = performance.now();
    const plainCount = motionInPlainJs(previous.data, plainFrame, plainMask, threshold, RED);
    const plainTime = performance.now() - plainStart;

    copy(painted, current);
    const start = performance.now();
    const { count } = diffMask(previous, painted, threshold, { out: mask });
    if (ignored) fill(cropRegion(mask, ignored), 0);
    const kept = ignored ? countMask(mask) : count;
    fillMasked(painted, mask, RED);
    const ourTime = performance.now() - start;

    if (count !== plainCount) throw new Error(`bytelane counted ${count}, and the plain loop ${plainCount}.`);
    painted.draw(canvas);
    if (this.found?.threshold !== threshold || this.found.ignored !== ignored) {
      this.found = { threshold, ignored, regions: largestFirst(regions(mask)) };
    }
    return { regions: this.found.regions, count: kept, ourTime, plainTime };
  }

  dispose() {
    for (const image of [this.previous, this.current, this.painted, this.mask]) image.dispose();
  }
}

/** @type {(image: import("bytelane").ImageLike, region: Region) => import("bytelane").ImageLike} */
export function cropRegion(image, { left, top, right, bottom }) {
  const [x, xEnd] = [left, right].map((fraction) => Math.round(fraction * image.width));
  const [y, yEnd] = [top, bottom].map((fraction) => Math.round(fraction * image.height));
  return crop(image, x, y, xEnd - x, yEnd - y);
}
