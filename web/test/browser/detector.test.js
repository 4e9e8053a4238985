// The detector on what only a browser has, on the main thread and in a Worker.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { browse } from "../../scripts/chromium.js";
import { isAround, squareAt } from "../support/scene.js";

const browser = await browse(".");
after(() => browser.close());
const page = await browser.open("test/support/blank.html");

/** Runs `job`, which is given the detector's class and the scene, in a Worker. */
const inWorker = (job) =>
  page.evaluate((job) => {
    const source = `import { MotionDetector } from "${location.origin}/dist/motion.js";
      import * as scene from "${location.origin}/test/support/scene.js";
      (${job})(MotionDetector, scene).then(postMessage, (error) => postMessage(String(error)));`;
    const worker = new Worker(URL.createObjectURL(new Blob([source], { type: "text/javascript" })), {
      type: "module",
    });
    return new Promise((resolve, reject) =>
      Object.assign(worker, { onmessage: ({ data }) => resolve(data), onerror: reject }),
    );
  }, String(job));

function assertFollowed(results, count) {
  assert.equal(Object.keys(results).length, count, String(results));
  for (const [kind, [first, ...rest]] of Object.entries(results)) {
    assert.deepEqual(first, [], kind);
    assert.ok(
      rest.every((found, i) => isAround(found, squareAt(i + 1))),
      `${kind}: ${JSON.stringify(rest)}`,
    );
  }
}

test("ImageData, canvases and bitmaps, whatever the format of arrays is", async () => {
  const results = await inWorker(async (MotionDetector, { picture, SIZE, squareAt }) => {
    const context = new OffscreenCanvas(SIZE.width, SIZE.height).getContext("2d");
    const kinds = {
      imageData: (pixels) => pixels,
      context: () => context,
      canvas: () => context.canvas,
      bitmap: () => context.canvas.transferToImageBitmap(),
    };
    const follow = ([kind, frameOf]) => {
      const detector = new MotionDetector({ ...SIZE, format: "grey" });
      const detect = (frame) => {
        const pixels = new ImageData(picture(squareAt(frame)).data, SIZE.width);
        context.putImageData(pixels, 0, 0);
        return detector.detect(frameOf(pixels));
      };
      return [kind, [0, 1, 2].map(detect)];
    };
    return Object.fromEntries(Object.entries(kinds).map(follow));
  });
  assertFollowed(results, 4);
});

test("video frames need no canvas, keep their order, and may be closed at once", async () => {
  const results = await inWorker(async (MotionDetector, { picture, SIZE, squareAt }) => {
    const results = {};
    // The first frame's copy ends last.
    const { copyTo } = VideoFrame.prototype;
    VideoFrame.prototype.copyTo = function (room) {
      const delay = 20 - 10 * this.timestamp;
      return copyTo.call(this, room).then((layout) => new Promise((done) => setTimeout(done, delay, layout)));
    };
    for (const format of ["I420P10", "NV12", "I420", "I444", "RGBX", "BGRA"]) {
      const detector = new MotionDetector(SIZE);
      const detect = (index) => {
        const { data } = picture(squareAt(index), /^[RB]/.test(format) ? 4 : 1);
        let planes = new Uint8Array(4 * SIZE.width * SIZE.height).fill(128);
        planes.set(data);
        if (format === "I420P10") planes = Uint16Array.from(planes, (level) => 4 * level);
        const frame = new VideoFrame(planes, {
          format,
          codedWidth: SIZE.width,
          codedHeight: SIZE.height,
          timestamp: index,
        });
        const found = detector.detect(frame);
        frame.close();
        return found;
      };
      results[format] = await Promise.all([0, 1, 2].map(detect));
      // Only the first format, of 10 bits, may use a canvas.
      OffscreenCanvasRenderingContext2D.prototype.drawImage = undefined;
    }
    return results;
  });
  assertFollowed(results, 6);
});

test("a video frame's visible part is used, and a wrong frame stops no later one", async () => {
  const [closed, small, , found] = await inWorker(async (MotionDetector, { picture, SIZE, squareAt }) => {
    const frameOf = (square, height = 200) => {
      const planes = new Uint8Array(1.5 * SIZE.width * SIZE.height);
      planes.set(picture(square, 1).data);
      const visibleRect = { x: 16, y: 8, width: 301, height };
      return new VideoFrame(planes, {
        format: "NV12",
        codedWidth: SIZE.width,
        codedHeight: SIZE.height,
        visibleRect,
        timestamp: 0,
      });
    };
    const frames = [frameOf(), frameOf(undefined, 100), frameOf(), frameOf(squareAt(1))];
    frames[0].close();
    const detector = new MotionDetector({ width: 301, height: 200 });
    return await Promise.all(frames.map((frame) => detector.detect(frame).catch(String)));
  });
  assert.match(closed, /frame must be open/);
  assert.match(
    small,
    /frame must have 301x200 pixels, but has 301x100: .* leave out the options width and height/,
  );
  assert.ok(isAround(found, { ...squareAt(1), x: 32, y: 88 }), JSON.stringify(found));
});

test("an ImageData is RGBA to a detector of BGRA", async () => {
  const counts = await inWorker(async (MotionDetector) =>
    // A luma of 77 is over the threshold, and one of 29 is not.
    [0xff0000ff, 0xffff0000].map((colour) => {
      const detector = new MotionDetector({ format: "bgra", threshold: 50 });
      const frame = new ImageData(64, 64);
      detector.detect(frame);
      new Uint32Array(frame.data.buffer).fill(colour, 0, 64 * 16);
      return detector.detect(frame).length;
    }),
  );
  assert.deepEqual(counts, [1, 0]);
});

test("calls take effect in their order, although frames are not awaited", async () => {
  const results = await inWorker(async (MotionDetector, { picture, SIZE, squareAt }) => {
    const pixels = (index) => new ImageData(picture(squareAt(index)).data, SIZE.width);
    const shape = { format: "RGBA", codedWidth: SIZE.width, codedHeight: SIZE.height, timestamp: 0 };
    const calls = {
      reset: (detector) => detector.reset(),
      threshold: (detector) => Object.assign(detector, { threshold: 255 }),
      minArea: (detector) => Object.assign(detector, { minArea: 1e6 }),
      zones: (detector) => detector.setZones({ data: new Uint8Array(1), width: 1, height: 1 }),
      imageData: (detector) => detector.detect(pixels(2)),
    };
    const results = {};
    for (const [name, call] of Object.entries(calls)) {
      const detector = new MotionDetector();
      const detect = async (index) => {
        const frame = new VideoFrame(pixels(index).data, shape);
        const found = detector.detect(frame);
        frame.close();
        return [await found, detector.restarted];
      };
      const earlier = [detect(0), detect(1)];
      const returned = call(detector);
      const later = detect(3);
      results[name] = [...(await Promise.all([...earlier, later])), Array.isArray(returned) && returned];
    }
    return results;
  });
  assert.equal(Object.keys(results).length, 5, String(results));
  for (const [name, [[first], [second], [last, restarted], between]] of Object.entries(results)) {
    assert.deepEqual(first, [], name);
    assert.ok(isAround(second, squareAt(1)), name);
    assert.equal(restarted, name === "reset", name);
    if (between) assert.ok(isAround(between, squareAt(2)) && isAround(last, squareAt(3)), name);
    else assert.deepEqual(last, [], name);
  }
  assert.deepEqual(
    results.threshold.slice(0, 2).map(([, restarted]) => restarted),
    [true, false],
  );
});

test("a playing video", async () => {
  const found = await page.evaluate(async () => {
    const { MotionDetector } = await import("/dist/motion.js");
    const { picture, SIZE, squareAt } = await import("/test/support/scene.js");
    const film = Object.assign(document.createElement("canvas"), SIZE).getContext("2d");
    const video = Object.assign(document.createElement("video"), {
      muted: true,
      srcObject: film.canvas.captureStream(),
    });
    let square;
    const timer = setInterval(
      () => film.putImageData(new ImageData(picture(square).data, SIZE.width), 0, 0),
      30,
    );
    await video.play();
    const detector = new MotionDetector(SIZE);
    detector.detect(video);
    square = squareAt(1);
    for (;;) {
      await new Promise((shown) => video.requestVideoFrameCallback(shown));
      const regions = detector.detect(video);
      if (regions.length === 0) continue;
      clearInterval(timer);
      return regions;
    }
  });
  assert.ok(isAround(found, squareAt(1)), JSON.stringify(found));
});

test("detectors that are dropped make room for more than a page can hold at once", async () => {
  const made = await inWorker(async (MotionDetector, { SIZE }) => {
    let count = 0;
    while (count < 300) count += new MotionDetector(SIZE).width / SIZE.width;
    return count;
  });
  assert.equal(made, 300);
});
