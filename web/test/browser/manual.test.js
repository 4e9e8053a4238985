// Runs each example of the manual and of both READMEs as a module in Chromium. A line
// `expression; // => value` also asserts that value.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { browse } from "../../scripts/chromium.js";
import { examplesOf, openForExamples, runModule } from "../support/manual.js";

const browser = await browse(".");
after(() => browser.close());

/** What the examples take as given: a canvas, and a playing video of a square that moves. */
async function setScene() {
  const size = { width: 64, height: 48 };
  globalThis.canvas = Object.assign(document.createElement("canvas"), size);
  const film = Object.assign(document.createElement("canvas"), size).getContext("2d");
  let x = 0;
  setInterval(() => {
    film.fillStyle = "white";
    film.fillRect(0, 0, 64, 48);
    film.fillStyle = "black";
    film.fillRect(x++ % 50, 10, 10, 10);
  }, 20);
  globalThis.video = Object.assign(document.createElement("video"), { muted: true });
  video.srcObject = film.canvas.captureStream();
  await video.play();
}

const hasRed = () =>
  new Uint32Array(canvas.getContext("2d").getImageData(0, 0, 64, 48).data.buffer).includes(0xff0000ff);

for (const file of ["../docs/browser.md", "../README.md", "README.md"]) {
  for (const [index, code] of examplesOf(file).entries()) {
    test(`${file}, example ${index + 1}`, async () => {
      const page = await openForExamples(browser);
      await page.evaluate(setScene);
      const source = code
        .replace(/^(.*); +\/\/ => (.*)$/gm, "seen.push([$1, $2]);")
        .replace("/node_modules/bytelane/", "/");
      const seen = await page.evaluate(runModule, source);
      for (const [actual, expected] of seen) assert.deepEqual(actual, expected);
      // An example that states no value must paint motion.
      if (seen.length === 0) await page.waitForFunction(hasRed);
      assert.deepEqual(page.errors, []);
      await page.close();
    });
  }
}
