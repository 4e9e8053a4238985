import assert from "node:assert/strict";
import { after, test } from "node:test";
import { browse } from "../../scripts/chromium.js";

const browser = await browse("build/demo", ["--use-fake-device-for-media-stream"]);
after(() => browser.close());

async function open(t, options) {
  const page = await browser.open("", options);
  t.after(async () => {
    await page.close();
    assert.deepEqual(page.errors, []);
  });
  return page;
}

const shows = (page, id, pattern) => page.locator(`#${id}`, { hasText: pattern }).waitFor();

/** Drops files on the page. Each is text, or a grey PNG with white rectangles. */
function drop(page, ...files) {
  return page.evaluate(async (files) => {
    const dataTransfer = new DataTransfer();
    for (const { name, text, size = [200, 100], white = [] } of files) {
      const context = new OffscreenCanvas(...size).getContext("2d");
      context.fillStyle = "#808080";
      context.fillRect(0, 0, ...size);
      context.fillStyle = "#ffffff";
      for (const rectangle of white) context.fillRect(...rectangle);
      dataTransfer.items.add(
        new File([text ?? (await context.canvas.convertToBlob())], name, { type: "image/png" }),
      );
    }
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, files);
}

const pixelAt = (page, x, y) =>
  page.evaluate(
    (at) => [
      ...document
        .getElementById("view")
        .getContext("2d")
        .getImageData(...at, 1, 1).data,
    ],
    [x, y],
  );

test("the scene moves, is timed beside plain JavaScript, and fits a desktop and a phone", async (t) => {
  const page = await open(t);
  await shows(page, "count", /^[1-9]/);
  await shows(page, "our-time", /\d ms/);
  await shows(page, "plain-time", /\d ms/);
  await page.check("#ignore");
  for (const [name, width, height] of [
    ["desktop", 1280, 800],
    ["phone", 360, 740],
  ]) {
    await page.setViewportSize({ width, height });
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
    await page.screenshot({ path: `build/demo-${name}.png`, fullPage: true });
  }
});

test("two images are compared, with the threshold and the ignored region", async (t) => {
  const page = await open(t);
  await drop(page, { name: "before.png" });
  await shows(page, "message", /add a second image/);
  await drop(page, {
    name: "after.png",
    white: [
      [10, 10, 20, 10],
      [150, 60, 10, 10],
    ],
  });
  await shows(page, "count", /^300$/);
  assert.deepEqual(await pixelAt(page, 155, 65), [255, 32, 32, 255]);

  const { x, y, width, height } = await page.locator("#view").boundingBox();
  await page.mouse.move(x + width * 0.99, y + height * 0.9);
  await page.mouse.down();
  await page.mouse.move(x + width / 2, y - 20);
  await page.mouse.up();
  await shows(page, "count", /^200$/);
  assert.deepEqual(await pixelAt(page, 155, 65), [255, 255, 255, 255]);

  await page.fill("#threshold", "127");
  await shows(page, "count", /^0$/);
  await page.fill("#threshold", "126");
  await page.uncheck("#ignore");
  await shows(page, "count", /^300$/);
});

test("a file's name stays text, and a wrong file gets a message", async (t) => {
  const page = await open(t, { viewport: { width: 360, height: 740 } });
  const name = `<img src=x onerror="document.title='x'">${"long".repeat(40)}.png`;
  await drop(page, { name, text: "no picture" }, { name: "b.png" });
  await shows(page, "message", /is not an image/);
  assert.equal(await page.textContent("#message"), `${name} is not an image that this browser can read.`);
  await drop(page, { name: "a.png" }, { name: "b.png", size: [5, 5] });
  await shows(page, "message", /a\.png is 200×100 and b\.png is 5×5/);
  await drop(page, { name: "a.png" }, { name: "b.png" }, { name: "c.png" });
  await shows(page, "message", /not 3/);
  await drop(page, { name: "wide.png", size: [6000, 4200] });
  await shows(page, "message", /at most 25 megapixels/);

  await drop(page, { name }, { name: "b.png", white: [[0, 0, 7, 1]] });
  await shows(page, "count", /^7$/);
  assert.deepEqual(await page.locator("#names li").allTextContents(), [name, "b.png"]);
  assert.equal(await page.locator("img").count(), 0);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  assert.ok(await page.isHidden("#message"));
});

test("the camera is used if it is allowed, and explained if not", async (t) => {
  const page = await open(t);
  await page.click("#camera");
  await shows(page, "message", /The camera cannot be used/);
  await drop(page, { name: "a.png" }, { name: "b.png" });
  await shows(page, "count", /^0$/);
  await page.context().grantPermissions(["camera"]);
  await page.click("#camera");
  await page.locator("#camera[aria-pressed=true]").waitFor();
  await shows(page, "count", /^[1-9]/);
});

test("the button runs the conformance vectors", async (t) => {
  const page = await open(t);
  await page.click("#check");
  await shows(page, "report", /passed|could not/);
  assert.match(await page.textContent("#report"), /^back ends: simd128 portable\n\d{4,} passed, 0 failed$/);
});
