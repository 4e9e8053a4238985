// The manual's camera loop, as it is printed. Its boxes must lie on the white square that it draws.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { after, test } from "node:test";
import { browse } from "../../scripts/chromium.js";
import { examplesOf, openForExamples, runModule } from "../support/manual.js";

const LOOP = examplesOf("../docs/browser.md").find((code) => code.includes("getUserMedia"));

/** What the camera sees: a square that crosses a VGA picture, off its centre. */
const film = Array.from({ length: 24 }, (_, index) => {
  const planes = Buffer.alloc(1.5 * 640 * 480, 128).fill(100, 0, 640 * 480);
  for (let y = 120; y < 168; y++) planes.fill(235, 640 * y + 24 * index, 640 * y + 24 * index + 48);
  return [Buffer.from("FRAME\n"), planes];
});
const camera = resolve("build/camera.y4m");
writeFileSync(
  camera,
  Buffer.concat([Buffer.from("YUV4MPEG2 W640 H480 F20:1 Ip A1:1 C420\n"), ...film.flat()]),
);

const browser = await browse(".", [
  "--use-fake-device-for-media-stream",
  `--use-file-for-fake-video-capture=${camera}`,
]);
after(() => browser.close());

/** Counts in `hits`, for each size of the canvas, the boxes that fit the square on it. */
async function setScene({ src, constraints }) {
  globalThis.canvas = document.createElement("canvas");
  globalThis.video = Object.assign(document.createElement("video"), { muted: true, loop: true });
  if (src) video.src = URL.createObjectURL(await (await fetch(src)).blob());
  else video.srcObject = await navigator.mediaDevices.getUserMedia({ video: constraints });
  globalThis.hits = {};
  const context = canvas.getContext("2d", { willReadFrequently: true });
  context.strokeRect = (x, y, width, height) => {
    const { data } = context.getImageData(0, 0, canvas.width, canvas.height);
    const [xs, ys] = [[], []];
    for (let at = 0; at < data.length / 4; at++) {
      if (data[4 * at] < 200) continue;
      xs.push(at % canvas.width);
      ys.push(Math.floor(at / canvas.width));
    }
    const margins = [
      Math.min(...xs) - x,
      Math.min(...ys) - y,
      x + width - 1 - Math.max(...xs),
      y + height - 1 - Math.max(...ys),
    ];
    const size = `${canvas.width}x${canvas.height}`;
    if (margins.every((margin) => margin >= 0 && margin <= 8)) hits[size] = (hits[size] ?? 0) + 1;
  };
}

async function start(t, source) {
  const page = await openForExamples(browser, { permissions: ["camera"] });
  t.after(() => page.close());
  const failure = new Promise((_, reject) => page.on("pageerror", reject));
  await page.evaluate(setScene, source);
  await page.evaluate(runModule, LOOP);
  async function boxesAt(size) {
    await page.evaluate(() => Object.assign(globalThis, { hits: {} }) && undefined);
    await Promise.race([page.waitForFunction((size) => hits[size] >= 8, size), failure]);
    assert.deepEqual(page.errors, []);
  }
  return { page, boxesAt };
}

for (const [width, height] of [
  [640, 480],
  [480, 270],
  [333, 201],
  [240, 400],
  [160, 120],
]) {
  test(`a camera of ${width}x${height}`, async (t) => {
    const { boxesAt } = await start(t, { constraints: { width, height } });
    await boxesAt(`${width}x${height}`);
  });
}

for (const [name, size] of Object.entries({
  upright: "320x192",
  rotated: "192x320",
  anamorphic: "480x192",
  "rotated-anamorphic": "192x480",
})) {
  test(`a video that is ${name}`, async (t) => {
    const { boxesAt } = await start(t, { src: `/test/support/videos/${name}.mp4` });
    await boxesAt(size);
  });
}

test("a stream that drops to three quarters of its size, and comes back", async (t) => {
  const { page, boxesAt } = await start(t, { constraints: { width: 640, height: 480 } });
  for (const [width, height] of [
    [640, 480],
    [480, 360],
    [640, 480],
  ]) {
    await page.evaluate((size) => video.srcObject.getTracks()[0].applyConstraints(size), { width, height });
    await boxesAt(`${width}x${height}`);
  }
});
