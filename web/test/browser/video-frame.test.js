// A `VideoFrame` must give what the browser's own drawing of it gives, however it is stored.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { browse } from "../../scripts/chromium.js";

const browser = await browse(".");
after(() => browser.close());
const page = await browser.open("test/support/blank.html");

await page.evaluate(async () => {
  const { MotionDetector } = await import("/dist/motion.js");
  const [WIDTH, HEIGHT] = [340, 250];

  /** A frame of YUV pixels. They are grey with the same bytes in an RGB format. */
  function frameOf(pixelAt, { format, ...rest }) {
    const plane = (channels, across = 1, down = 1) => {
      const samples = [];
      for (let y = 0; y < HEIGHT; y += down) {
        for (let x = 0; x < WIDTH; x += across)
          for (const c of channels) samples.push(pixelAt(x, y)[c] ?? 255);
      }
      return samples;
    };
    const block = { I422: [2, 1], I444: [1, 1] }[format] ?? [2, 2];
    const chroma = format === "NV12" ? [[1, 2]] : [[1], [2]];
    const samples = /^[RB]/.test(format)
      ? plane([0, 0, 0, 3])
      : plane([0]).concat(...chroma.map((channels) => plane(channels, ...block)));
    const data = format.endsWith("P10")
      ? Uint16Array.from(samples, (level) => 4 * level)
      : Uint8Array.from(samples);
    return new VideoFrame(data, { format, codedWidth: WIDTH, codedHeight: HEIGHT, timestamp: 0, ...rest });
  }

  /**
   * The boxes in four frames of a square that moves over `ground`, from a detector for each way of
   * giving them: V as a frame, and C as a canvas.
   */
  globalThis.boxesOf = async (init, { ground, square, options }) => {
    const frames = [undefined, 40, 100, 160].map((left) =>
      frameOf(
        (x, y) =>
          x >= left && x < left + 36 && y >= 40 && y < 68 ? square : ground[(x >> 6) % ground.length],
        init,
      ),
    );
    const canvases = frames.map((frame) => {
      const canvas = new OffscreenCanvas(frame.displayWidth, frame.displayHeight);
      canvas.getContext("2d", { willReadFrequently: true }).drawImage(frame, 0, 0);
      return canvas;
    });
    const results = {};
    for (const kinds of ["CCCC", "VVVV", "VCVC", "CVCV"]) {
      const detector = new MotionDetector(options);
      const found = [];
      for (const [i, kind] of [...kinds].entries())
        found.push(await detector.detect((kind === "V" ? frames : canvases)[i]));
      results[kinds] = {
        found,
        sizes: [detector.width, detector.height, detector.mask.width, detector.mask.height],
      };
    }
    for (const frame of frames) frame.close();
    return results;
  };
});

const GREYS = {
  ground: [
    [70, 128, 128],
    [130, 128, 128],
  ],
  square: [220, 128, 128],
};

/** @param slack By how many pixels an edge of a box may differ from the canvas's. */
async function assertLikeCanvas(init, scene, slack) {
  const results = await page.evaluate((args) => boxesOf(...args), [init, scene]);
  const expected = results.CCCC;
  const edges = ({ found }) =>
    found.flat().flatMap(({ x, y, width, height }) => [x, y, x + width, y + height]);
  for (const [kinds, result] of Object.entries(results)) {
    const what = JSON.stringify({ init, kinds, result, expected });
    assert.deepEqual(
      result.found.map(({ length }) => length),
      [0, 1, 1, 1],
      what,
    );
    assert.deepEqual(result.sizes, expected.sizes, what);
    assert.ok(
      edges(result).every((edge, i) => Math.abs(edge - edges(expected)[i]) <= slack),
      what,
    );
  }
}

test("turned and flipped, with pixels that make no whole cell", async () => {
  const visibleRect = { x: 4, y: 2, width: 334, height: 246 };
  for (const format of ["I420", "BGRA", "I420P10"]) {
    for (const rotation of [0, 90, 180, 270]) {
      for (const flip of [false, true]) {
        await assertLikeCanvas(
          { format, rotation, flip, visibleRect },
          { ...GREYS, options: { shrink: 4 } },
          0,
        );
      }
    }
  }
});

test("shown at another size", async () => {
  for (const [displayWidth, displayHeight] of [
    [453, 250],
    [255, 187],
    [680, 500],
    [340, 125],
    [85, 62],
  ]) {
    for (const [format, rotation, flip] of [
      ["NV12", 0, false],
      ["I420", 90, true],
      ["RGBA", 180, false],
      ["I420P10", 270, false],
    ]) {
      await assertLikeCanvas({ format, rotation, flip, displayWidth, displayHeight }, GREYS, 4);
    }
  }
});

test("zones lie on the frame as it is shown", async () => {
  // The square runs along the top of the stored frame, which a quarter turn puts on the right.
  for (const [zones, count] of [
    [[0, 1], 3],
    [[1, 0], 0],
  ]) {
    const { VVVV } = await page.evaluate(
      ([scene, zones]) => {
        const options = { zones: { data: Uint8Array.from(zones), width: 2, height: 1 } };
        return boxesOf({ format: "I420", rotation: 90 }, { ...scene, options });
      },
      [GREYS, zones],
    );
    assert.equal(VVVV.found.flat().length, count);
  }
});

test("levels are a canvas's: a change of 22 is seen from both, and black and white never", async () => {
  const limited = { format: "I420", colorSpace: { matrix: "smpte170m", fullRange: false } };
  const options = { threshold: 20 };
  // 19 levels of video are 22 of a canvas.
  await assertLikeCanvas(limited, { ground: [[100, 128, 128]], square: [119, 128, 128], options }, 0);
  const extremes = {
    ground: [
      [16, 128, 128],
      [235, 128, 128],
    ],
    square: [126, 128, 128],
    options: { threshold: 5 },
  };
  await assertLikeCanvas(limited, extremes, 0);
  await assertLikeCanvas({ ...limited, colorSpace: { matrix: "smpte170m", fullRange: true } }, extremes, 0);
});

test("strong colours do not change by turns, whatever weighs them", async () => {
  // BT.709's green and magenta, whose luma by BT.601 is over 20 levels away.
  const scene = {
    ground: [
      [160, 50, 36],
      [80, 206, 220],
    ],
    square: [16, 128, 128],
  };
  for (const format of ["I420", "NV12", "I422", "I444"]) {
    for (const [fullRange, rotation] of [
      [false, 0],
      [true, 90],
    ]) {
      await assertLikeCanvas({ format, rotation, colorSpace: { matrix: "bt709", fullRange } }, scene, 2);
    }
  }
  await assertLikeCanvas(
    { format: "I420", colorSpace: { matrix: "bt2020-ncl", fullRange: false } },
    scene,
    0,
  );
});
