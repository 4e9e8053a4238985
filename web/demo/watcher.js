// The work on a moving picture: bytelane's detector, and a plain one to time it against.

import { countMask, fill, MotionDetector, toLuma, WasmImage } from "bytelane";
import { largestFirst } from "./boxes.js";
import { cropRegion } from "./comparison.js";
import { PlainDetector } from "./plain-detector.js";

/** @typedef {import("./comparison.js").Region} Region */
/** @typedef {import("./comparison.js").Outcome} Outcome */

/** How many frames are detected again when a setting changes during a pause. */
const REMEMBERED = 60;
/** The plain detector cannot adapt, and would be slowed by all that a threshold of 0 selects. */
const PLAIN_THRESHOLD = 20;

export class Watcher {
  /** @param {import("bytelane").Drawable} first The first background. */
  constructor(first) {
    this.current = WasmImage.from(first);
    this.previous = WasmImage.from(this.current);
    // These two do the whole job to be timed, and go on doing it during a pause.
    this.timed = new MotionDetector();
    this.timed.detect(this.current);
    this.plain = new PlainDetector(this.timed);
    this.plain.detect(this.current.data, 0);
    this.timings = 0;

    // This one finds the boxes. It is given the frames' cells, which are small enough to remember.
    this.detector = new MotionDetector({ format: "grey", shrink: 1 });
    this.history = [toLuma(this.current, { shrink: this.timed.shrink })];
    this.detector.detect(this.history[0]);
    /** Those of the current frame, and the settings that gave them. */
    this.found = undefined;
  }

  /** @param {import("bytelane").Drawable} frame */
  advance(frame) {
    [this.previous, this.current] = [this.current, this.previous.read(frame)];
    this.history = [...this.history, toLuma(this.current, { shrink: this.timed.shrink })].slice(-REMEMBERED);
    [this.found, this.timings] = [undefined, 0];
  }

  /** @type {(canvas: HTMLCanvasElement, threshold: number, ignored: Region | undefined) => Outcome} */
  show(canvas, threshold, ignored) {
    if (this.found?.threshold !== threshold || this.found.ignored !== ignored) this.find(threshold, ignored);
    this.current.draw(canvas);
    return { ...this.found, ...this.time(threshold) };
  }

  /** @type {(threshold: number, ignored: Region | undefined) => void} */
  find(threshold, ignored) {
    const { detector, history } = this;
    const zones = fill(detector.mask, 255);
    if (ignored) fill(cropRegion(zones, ignored), 0);
    detector.setZones(zones);
    detector.threshold = threshold;
    // A detector must see each frame once, so to see this one again it starts from an earlier one.
    if (this.found) {
      detector.reset();
      for (const cells of history.slice(0, -1)) detector.detect(cells);
    }
    const { shrink } = this.timed;
    const regions = detector.detect(history.at(-1)).map(({ x, y, width, height, area }) => ({
      x: x * shrink,
      y: y * shrink,
      width: width * shrink,
      height: height * shrink,
      area: area * shrink ** 2,
    }));
    const count = countMask(detector.mask) * shrink ** 2;
    this.found = { threshold, ignored, regions: largestFirst(regions), count, restarted: detector.restarted };
  }

  /**
   * During a pause the last two frames take turns, so that something still moves.
   * @type {(threshold: number) => { ourTime: number, plainTime: number }}
   */
  time(threshold) {
    const frame = this.timings++ % 2 === 0 ? this.current : this.previous;
    this.timed.threshold = threshold;
    const start = performance.now();
    this.plain.detect(frame.data, threshold || PLAIN_THRESHOLD);
    const middle = performance.now();
    this.timed.detect(frame);
    return { ourTime: performance.now() - middle, plainTime: middle - start };
  }

  dispose() {
    this.current.dispose();
    this.previous.dispose();
  }
}
