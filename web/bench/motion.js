// The job that is measured, and its contenders. It runs unchanged in Node and in a browser.

import { motionInPlainJs } from "../demo/plain.js";
import { diffMask, fillMasked, WasmImage } from "../dist/bytelane.js";

/**
 * @typedef {{ before: Uint8ClampedArray, after: Uint8ClampedArray }} Scene
 * @typedef {object} Contender
 * @property {() => void} reset Restores the frame that `run` paints.
 * @property {() => number} run Returns the number of changed pixels.
 * @property {() => [ArrayLike<number>, ArrayLike<number>]} results The mask and the painted frame.
 * @property {() => Uint8Array[]} [inputs] The two frames, where it keeps them.
 * @property {() => void} [free]
 */

const [WIDTH, HEIGHT] = [1920, 1080];
const PIXELS = WIDTH * HEIGHT;
const THRESHOLD = 24;
const RED = [255, 0, 0, 255];
const WARM_UP_ROUNDS = 8;
const ROUNDS = 41;

const DISCS = [
  [400, 300, 180],
  [1150, 620, 240],
  [1650, 250, 110],
  [520, 860, 130],
];

/** @type {Record<string, (x: number, y: number, random: () => number) => boolean>} */
export const MASKS = {
  blob: (x, y) => DISCS.some(([cx, cy, radius]) => (x - cx) ** 2 + (y - cy) ** 2 < radius ** 2),
  random: (_x, _y, random) => random() < 128,
};

/**
 * Two noisy frames, in which the pixels of the mask differ by over the threshold in one channel.
 * @param {string} mask
 * @returns {Scene}
 */
function makeScene(mask) {
  let state = 1;
  const random = () => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    return state >>> 24;
  };
  const before = new Uint8ClampedArray(4 * PIXELS).map((_, i) => (i % 4 === 3 ? 255 : random()));
  const after = before.map((value, i) => (i % 4 === 3 ? value : value + (random() % 9) - 4));
  for (let pixel = 0; pixel < PIXELS; pixel++) {
    if (!MASKS[mask](pixel % WIDTH, Math.floor(pixel / WIDTH), random)) continue;
    const at = 4 * pixel + (random() % 3);
    after[at] = before[at] ^ 0x80;
  }
  return { before, after };
}

/** @type {(scene: Scene) => Contender} */
function plainLoop({ before, after }) {
  const [frame, mask] = [after.slice(), new Uint8Array(PIXELS)];
  return {
    reset: () => frame.set(after),
    run: () => motionInPlainJs(before, frame, mask, THRESHOLD, RED),
    results: () => [mask, frame],
  };
}

/** @type {(scene: Scene, place: (image: object) => { data: Uint8ClampedArray }) => Contender} */
function bytelane({ before, after }, place) {
  const [previous, frame, mask] = [before, after.slice(), new Uint8ClampedArray(PIXELS)].map((data) =>
    place({ data, width: WIDTH, height: HEIGHT }),
  );
  return {
    reset: () => frame.data.set(after),
    run() {
      const { count } = diffMask(previous, frame, THRESHOLD, { out: mask });
      fillMasked(frame, mask, RED);
      return count;
    },
    results: () => [mask.data, frame.data],
    free() {
      for (const image of [previous, frame, mask]) image.dispose?.();
    },
  };
}

/**
 * The frames are already in its memory and every matrix is reused, so it pays for no copy.
 * @type {(scene: Scene, cv: any) => Contender}
 */
function opencv({ before, after }, cv) {
  const [previous, frame, distance] = [0, 1, 2].map(() => new cv.Mat(HEIGHT, WIDTH, cv.CV_8UC4));
  const mask = new cv.Mat(HEIGHT, WIDTH, cv.CV_8UC1);
  const zero = cv.Mat.zeros(HEIGHT, WIDTH, cv.CV_32SC1);
  // Seeing a pixel as one 32-bit value merges its channels faster than inRange or split does.
  const excess = new cv.Mat(HEIGHT, WIDTH, cv.CV_32SC1);
  previous.data.set(before);
  return {
    reset: () => frame.data.set(after),
    run() {
      cv.absdiff(previous, frame, distance);
      cv.threshold(distance, distance, THRESHOLD, 255, cv.THRESH_BINARY);
      excess.data.set(distance.data);
      cv.compare(excess, zero, mask, cv.CMP_NE);
      frame.setTo(RED, mask);
      return cv.countNonZero(mask);
    },
    results: () => [mask.data, frame.data],
    inputs: () => [previous.data, frame.data],
    free() {
      for (const matrix of [previous, frame, distance, mask, zero, excess]) matrix.delete();
    },
  };
}

/**
 * opencv.js on plain arrays: both frames go in, and the mask and the painted frame come out.
 * @type {(scene: Scene, resident: Contender) => Contender}
 */
function withCopies({ before, after }, { inputs, run, results, free }) {
  const [frame, mask] = [after.slice(), new Uint8Array(PIXELS)];
  return {
    reset: () => frame.set(after),
    run() {
      inputs()[0].set(before);
      inputs()[1].set(frame);
      const count = run();
      mask.set(results()[0]);
      frame.set(results()[1]);
      return count;
    },
    results: () => [mask, frame],
    free,
  };
}

/**
 * The median milliseconds of each contender. They take turns, so that they share any disturbance.
 * @param {string} mask
 * @param {any} cv opencv.js, ready for use.
 * @returns {{ selected: number, times: Record<string, number> }}
 */
export function measure(mask, cv) {
  const scene = makeScene(mask);
  const contenders = Object.entries({
    loop: plainLoop(scene),
    opencvArrays: withCopies(scene, opencv(scene, cv)),
    opencvImages: opencv(scene, cv),
    arrays: bytelane(scene, (image) => image),
    images: bytelane(scene, (image) => WasmImage.from(image)),
  });
  const samples = contenders.map(() => []);
  const counts = new Set();
  for (let round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
    for (const [index, [, { reset, run }]] of contenders.entries()) {
      reset();
      const start = performance.now();
      counts.add(run());
      if (round >= 0) samples[index].push(performance.now() - start);
    }
  }

  if (counts.size !== 1) throw new Error(`the counts differ: ${[...counts]}`);
  const expected = contenders[0][1].results();
  for (const [name, { results, free }] of contenders) {
    const same = results().every((found, which) => expected[which].every((value, i) => value === found[i]));
    if (!same) throw new Error(`${name} and the plain loop disagree`);
    free?.();
  }
  const medians = samples.map((times, index) => [contenders[index][0], median(times)]);
  return { selected: [...counts][0] / PIXELS, times: Object.fromEntries(medians) };
}

/** @type {(values: number[]) => number} */
export function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}
