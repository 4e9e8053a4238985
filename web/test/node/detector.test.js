import assert from "node:assert/strict";
import { test } from "node:test";
import * as motion from "bytelane/motion";
import { onBothBuilds } from "../support/helpers.js";
import { isAround, picture, SIZE, squareAt } from "../support/scene.js";

function assertFollows(detector, frameOf, slack) {
  assert.deepEqual(detector.detect(frameOf(undefined)), []);
  for (const square of [1, 2, 3].map(squareAt)) {
    const found = detector.detect(frameOf(square));
    assert.ok(isAround(found, square, slack), JSON.stringify({ found, square }));
  }
}

test("bytelane/motion has the detector alone, and it works", () => {
  assert.deepEqual(Object.keys(motion), ["MotionDetector"]);
  const detector = new motion.MotionDetector({ ...SIZE, zones: new Uint8Array(320 * 240).fill(1) });
  assertFollows(detector, picture);
  assert.equal(detector.mask.width, 160);
  detector.reset();
  assert.deepEqual([detector.detect(picture(squareAt(4))), detector.restarted], [[], true]);
});

onBothBuilds("MotionDetector", ({ crop, fill, MotionDetector, regions, WasmImage }) => {
  /** What a new detector finds when the square appears. */
  function firstFind(options, square = squareAt(1)) {
    const detector = new MotionDetector({ ...SIZE, ...options });
    detector.detect(picture());
    return detector.detect(picture(square));
  }

  test("follows a square in frames of each kind, at each shrink", () => {
    for (const frameOf of [
      picture,
      (square) => picture(square).data,
      (square) => WasmImage.from(picture(square)),
    ]) {
      assertFollows(new MotionDetector(SIZE), frameOf);
    }
    for (const [format, channels] of Object.entries({ grey: 1, yuyv: 2, bgr: 3 })) {
      assertFollows(new MotionDetector({ ...SIZE, format }), (square) =>
        Buffer.from(picture(square, channels).data),
      );
    }
    for (const shrink of [1, 2, 4])
      assertFollows(new MotionDetector({ ...SIZE, shrink }), picture, 2 * shrink);
    for (const shrink of [8, 16])
      assert.ok(isAround(firstFind({ shrink, minArea: 0 }), squareAt(1), shrink), `${shrink}`);
    const padded = (square) => ({ ...picture(square), width: 301, channels: 4, stride: 4 * 320 });
    assertFollows(new MotionDetector({ ...SIZE, width: 301 }), padded);
  });

  test("detectors share nothing", () => {
    const [first, second] = [new MotionDetector(SIZE), new MotionDetector(SIZE)];
    first.detect(picture());
    second.detect(picture(squareAt(1)));
    assert.deepEqual(
      [first, second].map((detector) => detector.detect(picture(squareAt(1))).length),
      [1, 0],
    );
  });

  test("the mask has the regions, in cells", () => {
    const detector = new MotionDetector({ ...SIZE, shrink: 4 });
    detector.detect(picture());
    const [found] = detector.detect(picture(squareAt(1)));
    const { mask } = detector;
    detector.detect(picture(squareAt(2)));
    assert.deepEqual([mask.width, mask.height], [80, 60]);
    const scaled = Object.entries(found).map(([key, value]) => [key, value / (key === "area" ? 16 : 4)]);
    assert.deepEqual(regions(mask), [Object.fromEntries(scaled)]);
  });

  test("the threshold, the least area and the rate count, and can be changed", () => {
    const [{ area }] = firstFind({});
    assert.deepEqual(
      [area, area + 1].map((minArea) => firstFind({ minArea }).length),
      [1, 0],
    );
    const detector = new MotionDetector({ ...SIZE, threshold: 250 });
    detector.detect(picture());
    assert.deepEqual(detector.detect(picture(squareAt(1))), []);
    detector.threshold = 30;
    assert.ok(isAround(detector.detect(picture(squareAt(3))), squareAt(3)));

    const restartsAtDawn = (learningRate) => {
      const dawn = new MotionDetector({ ...SIZE, threshold: 20, learningRate });
      return [0, 12, 24, 36].filter((light) => dawn.detect(picture(undefined, 4, light)) && dawn.restarted);
    };
    assert.deepEqual([restartsAtDawn(1), restartsAtDawn(0)], [[0], [0, 24]]);
  });

  test("a least number of frames delays the first box, and can be changed", () => {
    const detector = new MotionDetector({ ...SIZE, minFrames: 3 });
    const counts = (...frames) => frames.map((frame) => detector.detect(picture(squareAt(frame))).length);
    assert.deepEqual(counts(0, 1, 2, 3, 0), [0, 0, 0, 1, 0]);
    detector.minFrames = 1;
    assert.deepEqual([detector.minFrames, counts(5)], [1, [1]]);
  });

  test("what is not watched affects nothing, though it covers part of a cell", () => {
    const hole = { x: 63, y: 63, width: 66, height: 66 };
    const zones = fill(new WasmImage(320, 240, { channels: 1 }), 1);
    fill(crop(zones, ...Object.values(hole)), 0);
    const detector = new MotionDetector({ ...SIZE, shrink: 4, zones });
    for (const square of [undefined, hole, undefined, hole]) {
      assert.deepEqual(detector.detect(picture(square)), []);
      assert.deepEqual(regions(detector.mask), []);
    }
  });

  test("it recovers when the lights are switched", () => {
    const detector = new MotionDetector(SIZE);
    detector.detect(picture());
    assertFollows(detector, (square) => picture(square, 4, 70));
    assert.equal(detector.restarted, false);
  });

  test("zones of any size", () => {
    for (const scale of [1, 2, 8, 0.5]) {
      const zones = new WasmImage(320 / scale, 240 / scale, { channels: 1 });
      fill(crop(zones, 136 / scale, 0, 56 / scale, 240 / scale), 1);
      assert.deepEqual(
        [1, 3, 5].map((frame) => firstFind({ zones }, squareAt(frame)).length),
        [0, 1, 0],
      );
      const detector = new MotionDetector({ ...SIZE, zones: fill(zones, 0) });
      detector.setZones(undefined);
      assertFollows(detector, picture);
    }
  });

  test("with no size, it follows that of its frames, and stretches its zones over each", () => {
    const rightHalf = { data: Uint8Array.of(0, 1), width: 2, height: 1 };
    const detector = new MotionDetector({ format: "grey", zones: rightHalf });
    rightHalf.data.fill(0);
    assert.deepEqual([detector.width, detector.mask.width, detector.restarted], [0, 0, false]);
    for (const [width, height, shrink] of [
      [640, 480, 4],
      [480, 360, 2],
      [640, 480, 4],
      [120, 160, 1],
    ]) {
      const frame = { width, height, data: new Uint8Array(width * height) };
      assert.deepEqual([detector.detect(frame), detector.restarted], [[], true]);
      assert.deepEqual(
        [detector.width, detector.height, detector.shrink, detector.minArea, detector.mask.width],
        [width, height, shrink, 8 * shrink ** 2, width / shrink],
      );
      const [left, right] = [8, width / 2 + 8].map((x) => ({ x, y: 40, width: 32, height: 32 }));
      for (const { x, y } of [left, right]) fill(crop(frame, x, y, 32, 32), 200);
      // A frame that is refused restarts nothing.
      assert.throws(() => detector.detect(picture()), /1 bytes a pixel/);
      assert.ok(isAround(detector.detect(frame), right), `${width}x${height}`);
    }
  });

  test("a wrong argument is named, and leaves the detector as it was", () => {
    const detector = new MotionDetector({ ...SIZE, threshold: 25 });
    detector.detect(picture());
    const make = (options) => () => new MotionDetector({ ...SIZE, ...options });
    for (const [call, message] of [
      [() => new MotionDetector({ height: 9 }), /width must be an integer from 1 to 65535, but is undefined/],
      [make({ height: 65536 }), /height must be an integer from 1 to 65535/],
      [make({ width: 7, shrink: 8 }), /must give 1 to 67108864 cells of 8x8 pixels, but give 0/],
      [make({ width: 9000, height: 9000, shrink: 1 }), /but give 81000000/],
      [make({ format: "nv12" }), /format must be one of/],
      [make({ rate: 0.1 }), /has the key "rate"/],
      [make({ learningRate: 32 }), /learningRate must be/],
      [make({ minFrames: 0 }), /minFrames must be an integer from 1 to 255/],
      [() => Object.assign(detector, { threshold: 256 }), /threshold must be an integer from 0 to 255/],
      [() => new MotionDetector().detect(picture().data), /an array needs the detector's width and height/],
      [() => new MotionDetector({ zones: new Uint8Array(4) }), /zones must be an image such as/],
      [() => detector.setZones({ data: new Uint8Array(0), width: 0, height: 0 }), /zones must have pixels/],
      [() => detector.setZones(picture()), /zones must have 320x240 pixels of 1 channel/],
      [() => detector.setZones(new Uint8Array(5)), /zones must have 76800 elements/],
      [() => detector.detect(new Uint8Array(5)), /frame must have 307200 elements for 320x240 pixels/],
      [() => detector.detect(picture(undefined, 3)), /4 bytes a pixel for the format "rgba", but has 3/],
      [
        () => detector.detect({ ...picture(), width: 240, height: 320 }),
        /must have 320x240 pixels, but has 240x320: .* leave out the options width and height/,
      ],
    ]) {
      assert.throws(call, message);
    }
    assert.equal(detector.threshold, 25);
    assert.ok(isAround(detector.detect(picture(squareAt(1))), squareAt(1)));
  });
});
