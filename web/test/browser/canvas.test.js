import assert from "node:assert/strict";
import { after, test } from "node:test";
import { browse } from "../../scripts/chromium.js";

const browser = await browse(".");
after(() => browser.close());
const page = await browser.open("test/support/blank.html");

await page.evaluate(async () => {
  globalThis.api = await import("/dist/bytelane.js");
  globalThis.PIXELS = [1, 2, 3, 255, 4, 5, 6, 255, 7, 8, 9, 255, 10, 11, 12, 255];
  globalThis.painted = () => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 2, height: 2 });
    canvas.getContext("2d").putImageData(new ImageData(Uint8ClampedArray.from(PIXELS), 2), 0, 0);
    return canvas;
  };
  globalThis.failure = (call) => {
    try {
      call();
    } catch (error) {
      return String(error);
    }
  };
});
const PIXELS = await page.evaluate(() => PIXELS);

test("an image comes from anything that can be drawn", async () => {
  const found = await page.evaluate(async () => {
    const canvas = painted();
    const picture = Object.assign(new Image(9, 9), { src: canvas.toDataURL() });
    await picture.decode();
    const context = canvas.getContext("2d");
    const frame = new VideoFrame(canvas, { timestamp: 0 });
    const sources = [
      canvas,
      context,
      context.getImageData(0, 0, 2, 2),
      picture,
      await createImageBitmap(canvas),
      frame,
    ];
    const images = sources.flatMap((source) => [
      api.WasmImage.from(source),
      new api.WasmImage(2, 2).read(source),
    ]);
    frame.close();
    return images.map((image) => [...image.data]);
  });
  assert.deepEqual(found, Array(12).fill(PIXELS));
});

test("a transparent source does not show the one before it", async () => {
  const found = await page.evaluate(() => {
    const empty = new OffscreenCanvas(2, 2);
    empty.getContext("2d");
    return [...api.WasmImage.from(painted()).read(empty).data];
  });
  assert.deepEqual(found, Array(16).fill(0));
});

test("a video with no picture yet is refused and not learnt, and one that is seeking works", async () => {
  const found = await page.evaluate(async () => {
    const red = new OffscreenCanvas(320, 192).getContext("2d");
    red.fillStyle = "red";
    red.fillRect(0, 0, 320, 192);
    const film = await (await fetch("/test/support/videos/upright.mp4")).blob();
    const when = (video, event) => new Promise((done) => video.addEventListener(event, done));

    // Only the file's header arrives, so the video knows its size and has nothing to show.
    const bytes = new Uint8Array(await film.arrayBuffer());
    const header = bytes.subarray(0, String.fromCharCode(...bytes).indexOf("moof") - 4);
    const stream = new MediaSource();
    const waiting = Object.assign(document.createElement("video"), { src: URL.createObjectURL(stream) });
    await when(stream, "sourceopen");
    stream.addSourceBuffer('video/mp4; codecs="vp09.00.10.08"').appendBuffer(header);
    await when(waiting, "loadedmetadata");
    api.WasmImage.from(red.canvas);
    const detector = new api.MotionDetector({ width: 320, height: 192 });
    const refusals = [() => api.WasmImage.from(waiting), () => detector.detect(waiting)].map(failure);

    const seeking = Object.assign(document.createElement("video"), { src: URL.createObjectURL(film) });
    await new Promise((shown) => seeking.requestVideoFrameCallback(shown));
    seeking.currentTime = 2;
    return {
      refusals,
      states: [waiting.videoWidth, waiting.readyState, seeking.readyState],
      corner: [...api.WasmImage.from(seeking).data.subarray(0, 4)].map((level) => level >> 4),
      first: [detector.restarted, detector.detect(seeking), detector.restarted],
    };
  });
  for (const refusal of found.refusals) assert.match(refusal, /^RangeError: \w+ must have a picture/);
  assert.deepEqual(found.states, [320, 1, 1]);
  assert.deepEqual(found.corner, [6, 6, 6, 15]);
  assert.deepEqual(found.first, [false, [], true]);
});

test("the colours of a display-p3 canvas come back unchanged, and others are converted", async () => {
  const WIDE = [234, 51, 35, 255, 0, 255, 0, 255];
  const { trips, converted } = await page.evaluate((WIDE) => {
    const { copy, crop, dilate, max, WasmImage } = api;
    const after = (work) => {
      const context = new OffscreenCanvas(2, 1).getContext("2d", { colorSpace: "display-p3" });
      context.putImageData(
        new ImageData(Uint8ClampedArray.from(WIDE), 2, 1, { colorSpace: "display-p3" }),
        0,
        0,
      );
      work(context).draw(context);
      return [...context.getImageData(0, 0, 2, 1).data];
    };
    const red = new ImageData(Uint8ClampedArray.of(255, 0, 0, 255, 255, 0, 0, 255), 2);
    return {
      trips: [
        (context) => WasmImage.from(context),
        (context) => WasmImage.from(context.canvas),
        (context) => WasmImage.from(red).read(context),
        (context) => WasmImage.from(crop(context.getImageData(0, 0, 2, 1), 0, 0, 2, 1)),
        (context) => crop(WasmImage.from(context), 0, 0, 1, 1),
        (context) => copy(new WasmImage(2, 1), WasmImage.from(context)),
        (context) => max(WasmImage.from(context), 0, { out: new WasmImage(2, 1) }),
        (context) => WasmImage.from(dilate(WasmImage.from(context), 0)),
      ].map(after),
      converted: after((context) => WasmImage.from(context).read(red)),
    };
  }, WIDE);
  assert.deepEqual(trips, Array(8).fill(WIDE));
  assert.deepEqual(converted, [234, 51, 35, 255, 234, 51, 35, 255]);
});

test("reading a canvas leaves its kind open, and works once it has handed its drawing over", async () => {
  const found = await page.evaluate(async () => {
    const [unused, handed] = [0, 1].map(() =>
      Object.assign(document.createElement("canvas"), { width: 2, height: 2 }),
    );
    api.WasmImage.from(unused);
    document.body.append(handed);
    handed.transferControlToOffscreen().getContext("2d").drawImage(painted(), 0, 0);
    while (api.sum(api.WasmImage.from(handed)) === 0) await new Promise(requestAnimationFrame);
    return [unused.getContext("bitmaprenderer") !== null, ...api.WasmImage.from(handed).data];
  });
  assert.deepEqual(found, [true, ...PIXELS]);
});

test("RGBA, a crop, RGB and a mask are drawn", async () => {
  const found = await page.evaluate(() => {
    const rgba = api.WasmImage.from(painted());
    const of = (...values) => api.WasmImage.from({ data: Uint8Array.from(values), width: 1, height: 1 });
    const canvas = new OffscreenCanvas(2, 2);
    const pixels = () => [...canvas.getContext("2d").getImageData(0, 0, 2, 2).data];
    rgba.draw(canvas);
    const whole = pixels();
    api.crop(rgba, 1, 0, 1, 2).draw(canvas.getContext("2d"));
    of(20, 21, 22).draw(canvas, 1, 0);
    of(30).draw(canvas, 1, 1);
    return [whole, pixels()];
  });
  assert.deepEqual(found, [PIXELS, [4, 5, 6, 255, 20, 21, 22, 255, 10, 11, 12, 255, 30, 30, 30, 255]]);
});

test("an ImageData gives an ImageData", async () => {
  const found = await page.evaluate(() => {
    const source = new ImageData(Uint8ClampedArray.of(10, 20, 250, 255), 1, 1, { colorSpace: "display-p3" });
    const result = api.saturatingAdd(source, [9, 9, 9, 0]);
    return [result instanceof ImageData, result.colorSpace, ...result.data];
  });
  assert.deepEqual(found, [true, "display-p3", 19, 29, 255, 255]);
});

test("`using` frees an image, and shared memory and Float16Array are accepted", async () => {
  const found = await page.evaluate(`(() => {
    let kept;
    { using image = new api.WasmImage(2, 2); kept = image; }
    const shared = new Uint8Array(new SharedArrayBuffer(2)).fill(5);
    const halves = api.fillMasked(new Float16Array(2), Uint8Array.of(0, 1), 1.5);
    return [failure(() => kept.data), api.sumAbsDiff(shared, 1), [...halves]];
  })()`);
  assert.deepEqual(found, ["TypeError: image must be a live image, but was disposed of", 8, [0, 1.5]]);
});

test("what cannot be read or drawn is refused", async () => {
  const found = await page.evaluate(() => {
    const bitmapCanvas = document.createElement("canvas");
    bitmapCanvas.getContext("bitmaprenderer");
    return [
      () => api.WasmImage.from(document.createElement("video")),
      () => new api.WasmImage(3, 2).read(painted()),
      () => new api.WasmImage(2, 2).draw(bitmapCanvas),
      () => new api.WasmImage(2, 2, { type: Uint16Array }).draw(painted()),
      () => api.not(painted()),
      () => api.toLuma(new ImageData(1, 1), { format: "bgra" }),
    ].map(failure);
  });
  assert.deepEqual(found, [
    "RangeError: source must have a picture, but is empty or has not loaded yet: await video.play() or image.decode() first",
    "RangeError: source must have 3x2 pixels of 4 channels, but has 2x2 pixels of 4 channels",
    "TypeError: canvas must be a 2D context, or a canvas that can give one, but is an HTMLCanvasElement",
    "TypeError: image must have 1, 3 or 4 channels of bytes, but has 4 in Uint16Array",
    "TypeError: a must be an 8- or 16-bit integer typed array, or an image of one, but is an HTMLCanvasElement: copy its pixels with WasmImage.from() first",
    "TypeError: format must be left out, because an ImageData is always RGBA",
  ]);
});

test("a canvas or a video in place of an image is sent to WasmImage.from", async () => {
  const messages = await page.evaluate(() =>
    [painted(), painted().getContext("2d"), document.createElement("video")].flatMap((source) => [
      failure(() => api.diffMask(source, new ImageData(2, 2), 0)),
      failure(() => api.absDiff(new ImageData(2, 2), source)),
      failure(() => api.crop(source, 0, 0, 1, 1)),
    ]),
  );
  for (const message of messages) assert.match(message, /^TypeError: .*WasmImage\.from/);
});
