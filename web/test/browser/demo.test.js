import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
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
  await page.locator("#count", { hasText: /\d/ }).waitFor();
  return page;
}

const shows = (page, id, pattern) => page.locator(`#${id}`, { hasText: pattern }).waitFor();

/** Drops files on the page. Each is text, or a `share` of a grey image with white rectangles. */
function drop(page, ...files) {
  return page.evaluate(async (files) => {
    const dataTransfer = new DataTransfer();
    for (const { name, text, size = [200, 100], white = [], type = "image/png", share = 1 } of files) {
      const context = new OffscreenCanvas(...size).getContext("2d");
      context.fillStyle = "#808080";
      context.fillRect(0, 0, ...size);
      context.fillStyle = "#ffffff";
      for (const rectangle of white) context.fillRect(...rectangle);
      const blob = new Blob([text ?? (await context.canvas.convertToBlob({ type }))]);
      dataTransfer.items.add(new File([blob.slice(0, share * blob.size)], name, { type }));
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

const hasBox = () => {
  const view = document.getElementById("view");
  const { data } = view.getContext("2d").getImageData(0, 0, view.width, view.height);
  return new Uint32Array(data.buffer).includes(0xff5ae019);
};

test("the scene moves, is timed beside plain JavaScript, and fits a desktop and a phone", async (t) => {
  const page = await open(t);
  await shows(page, "count", /^[1-9]/);
  await shows(page, "our-time", /\d ms/);
  await shows(page, "plain-time", /\d ms/);
  await page.waitForFunction(hasBox);
  await page.check("#ignore");
  await page.evaluate(() => scrollTo(0, 0));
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
  assert.deepEqual(await page.locator("#regions li").allTextContents(), [
    "20×10 at 10, 10",
    "10×10 at 150, 60",
  ]);

  const { x, y, width, height } = await page.locator("#view").boundingBox();
  await page.mouse.move(x + width * 0.99, y + height * 0.9);
  await page.mouse.down();
  await page.mouse.move(x + width / 2, y - 20);
  await page.mouse.up();
  await shows(page, "count", /^200$/);
  await shows(page, "region-count", /^1 region$/);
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
  assert.deepEqual(await namesOn(page), [name, "b.png"]);
  assert.equal(await page.locator("img").count(), 0);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  assert.ok(await page.isHidden("#message"));
});

test("the camera is used if it is allowed, and explained if not", async (t) => {
  const page = await open(t);
  await page.click("#camera");
  await shows(page, "message", /The camera cannot be used: permission was refused/);
  await drop(page, { name: "a.png" }, { name: "b.png" });
  await shows(page, "count", /^0$/);
  await page.context().grantPermissions(["camera"]);
  await page.click("#camera");
  await page.locator("#camera[aria-pressed=true]").waitFor();
  await shows(page, "count", /^[1-9]/);
  await page.waitForFunction(hasBox);
});

test("a video gets boxes, and one that cannot be played gets a message", async (t) => {
  const page = await open(t, STILL);
  const name = "<b>door</b>.webm";
  await page.setInputFiles("#film", { name, mimeType: "video/webm", buffer: Buffer.from("no video") });
  await shows(
    page,
    "message",
    `${name} cannot be played here: it is damaged, or this browser lacks its format`,
  );

  await page.evaluate(async (name) => {
    const film = Object.assign(document.createElement("canvas"), { width: 160, height: 96 }).getContext("2d");
    const recorder = new MediaRecorder(film.canvas.captureStream(), { mimeType: "video/webm" });
    recorder.start();
    for (let x = 0; x < 140; x += 7) {
      film.fillStyle = "black";
      film.fillRect(0, 0, 160, 96);
      film.fillStyle = "white";
      film.fillRect(x, 40, 20, 20);
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
    recorder.stop();
    const { data } = await new Promise((resolve) => recorder.addEventListener("dataavailable", resolve));
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([data], name, { type: "video/webm" }));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, name);
  await page.locator("#video[aria-pressed=true]").waitFor();
  assert.deepEqual(await namesOn(page), [name]);
  await shows(page, "regions", /×2\d at \d+, (3[7-9]|40)/);
  await page.waitForFunction(hasBox);
});

/** Left, top, width and height, in whole percent of the picture. */
async function regionOf(page) {
  // Both at one instant, since the page may still be scrolling.
  const [region, view] = await page.evaluate(() =>
    ["region", "view"].map((id) => document.getElementById(id).getBoundingClientRect().toJSON()),
  );
  const { x, y, width, height } = view;
  const parts = [
    (region.x - x) / width,
    (region.y - y) / height,
    region.width / width,
    region.height / height,
  ];
  return parts.map((part) => Math.round(100 * part));
}

const namesOn = (page) => page.locator("#names li").allTextContents();
const STILL = { reducedMotion: "reduce" };
const PHONE = { ...STILL, viewport: { width: 390, height: 720 }, hasTouch: true };

test("the region is moved and sized by keyboard", async (t) => {
  const page = await open(t, STILL);
  await drop(page, { name: "a.png" }, { name: "b.png", white: [[0, 0, 200, 100]] });
  await page.focus("#threshold");
  const keys = "Tab Space Tab Home ArrowRight Tab ArrowRight Tab ArrowRight Tab ArrowLeft";
  for (const key of keys.split(" ")) await page.keyboard.press(key);
  assert.deepEqual(await regionOf(page), [1, 4, 27, 16]);
  // 54x16 of the 200x100 pixels are ignored.
  await shows(page, "count", /^19,136$/);
  for (const slider of ["#region-left", "#region-top"]) {
    const value = await page.inputValue(slider);
    await page.press(slider, "End");
    await page.fill(slider, value);
  }
  assert.deepEqual(await regionOf(page), [1, 4, 27, 16]);
});

test("a finger draws a region in any direction, and a click that slips leaves it alone", async (t) => {
  const page = await open(t, PHONE);
  const { x, y, width, height } = await page.locator("#view").boundingBox();
  const devTools = await page.context().newCDPSession(page);
  /** In percent of the picture. */
  async function drag(left, top, across, down) {
    const touch = (type, touchPoints) => devTools.send("Input.dispatchTouchEvent", { type, touchPoints });
    for (let step = 0; step <= 10; step++) {
      const [atX, atY] = [left + (across * step) / 10, top + (down * step) / 10];
      await touch(step ? "touchMove" : "touchStart", [
        { x: x + (width * atX) / 100, y: y + (height * atY) / 100 },
      ]);
    }
    await touch("touchEnd", []);
    await page.waitForFunction((side) => document.getElementById("region-width").value === side, `${across}`);
  }
  await drag(10, 10, 10, 70);
  assert.deepEqual(await regionOf(page), [10, 10, 10, 70]);
  await drag(50, 90, 20, -80);
  assert.deepEqual([await regionOf(page), await page.evaluate(() => scrollY)], [[50, 10, 20, 80], 0]);

  await page.mouse.move(x + 50, y + 50);
  await page.mouse.down();
  await page.mouse.move(x + 51, y + 51);
  await page.mouse.up();
  assert.deepEqual(await regionOf(page), [50, 10, 20, 80]);
});

const isOnTop = (page, selector) =>
  page.locator(selector).evaluate((element) => {
    const { x, width, top, bottom } = element.getBoundingClientRect();
    return [top + 2, bottom - 2].every((y) => element.contains(document.elementFromPoint(x + width / 2, y)));
  });

const openPortrait = async (page) => {
  await page.setInputFiles("#film", "test/support/videos/rotated-anamorphic.mp4");
  await page.locator("#video[aria-pressed=true]").waitFor();
};

for (const [width, height] of [
  [390, 720],
  [360, 560],
  [667, 320],
]) {
  test(`at ${width}x${height}, the result, a message and the focused control are all in view`, async (t) => {
    const page = await open(t, { ...PHONE, viewport: { width, height } });
    for (const picture of ["wide", "tall"]) {
      if (picture === "tall") await openPortrait(page);
      await page.focus("#threshold");
      await drop(page, { name: `${picture} notes from the camera by the back door.txt`, text: "a" });
      await shows(page, "message", new RegExp(`${picture} .* is not an image`));
      await page.evaluate(async () => {
        for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
      });
      await page.screenshot({ path: `build/demo-${width}x${height}-${picture}.png` });
      for (const id of ["#message", "#view", "#count", ":focus"])
        assert.ok(await isOnTop(page, id), `${picture} ${id}`);
      for (const key of [...Array(6).fill("Tab"), ...Array(11).fill("Shift+Tab")]) {
        await page.keyboard.press(key);
        assert.ok(await isOnTop(page, ":focus"), await page.evaluate(() => document.activeElement.id));
      }
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
    }
  });
}

test("on a phone, a portrait picture is large, and its boxes are thick enough to see", async (t) => {
  const page = await open(t, PHONE);
  const size = [1080, 1920];
  await drop(page, { name: "a.png", size }, { name: "b.png", size, white: [[400, 400, 200, 200]] });
  await shows(page, "count", /^40,000$/);
  const { width, height } = await page.locator("#view").boundingBox();
  assert.ok(height >= 360, `${height}`);
  assert.deepEqual(await pixelAt(page, 400 - Math.floor((2 * 1080) / width), 500), [0x19, 0xe0, 0x5a, 255]);
});

test("a paused picture answers its settings, and its times are medians", async (t) => {
  const page = await open(t);
  await shows(page, "regions", /×/);
  await page.click("#pause");
  await page.fill("#threshold", "255");
  await shows(page, "count", /^0$/);
  assert.equal(await page.evaluate(hasBox), false);
  await page.fill("#threshold", "24");
  await page.waitForFunction(hasBox);

  const { x, y, width, height } = await page.locator("#view").boundingBox();
  await page.mouse.move(x + 1, y + 1);
  await page.mouse.down();
  await page.mouse.move(x + width + 9, y + height + 9);
  await page.mouse.up();
  await shows(page, "region-count", /^0 regions$/);

  // Every span on this clock is 7 ms, but for the first few.
  await page.evaluate(() => {
    let calls = 0;
    let now = 0;
    performance.now = () => (now += ++calls <= 9 ? 500 : 7);
    document.getElementById("threshold").dispatchEvent(new Event("input"));
  });
  await shows(page, "our-time", /^7\.00 ms$/);
});

test("a message names the cause or the state", async (t) => {
  const page = await open(t, STILL);
  const video = { name: "a.mp4", type: "video/mp4", text: "a" };
  await drop(page, video, video);
  await shows(page, "message", "Choose one video, not 2.");
  await drop(page, video, { name: "a.png" });
  await shows(page, "message", "Choose a video or two images, not both.");
  for (const type of ["image/png", "image/jpeg"]) {
    const file = { name: type, type, size: [900, 900], white: [[9, 9, 50, 800]] };
    await drop(page, file, { ...file, name: `half ${type}`, share: 0.5 });
    await shows(page, "message", `half ${type} is cut off`);
    await drop(page, file, file);
    await page.locator("#message").waitFor({ state: "hidden" });
  }

  await page.evaluate(() => {
    const film = Object.assign(document.createElement("canvas"), { width: 160, height: 96 }).getContext("2d");
    const paint = () =>
      Object.assign(film, { fillStyle: globalThis.light ?? "#222" }).fillRect(0, 0, 160, 160);
    setInterval(paint, 30);
    globalThis.film = film.canvas;
    navigator.mediaDevices.getUserMedia = () =>
      new Promise((resolve) =>
        Object.assign(globalThis, { allow: () => resolve(film.canvas.captureStream()) }),
      );
  });
  await page.click("#camera");
  await shows(page, "message", /Waiting for the camera/);
  await page.evaluate(() => allow());
  await shows(page, "job", /160×96/);
  assert.ok(await page.isHidden("#message"));
  await page.evaluate(() => Reflect.set(globalThis, "light", "#ddd"));
  await shows(page, "notice", /Most of the picture changed, so the detector restarted/);
  await page.evaluate(() => Reflect.set(globalThis.film, "height", 160));
  await shows(page, "notice", /The picture changed size/);
  await shows(page, "job", /160×160/);
});

test("the colours need nothing that Chromium 115 lacks, and follow the colour scheme", async (t) => {
  assert.doesNotMatch(readFileSync("demo/style.css", "utf8"), /light-dark\(/);
  const page = await open(t, STILL);
  for (const [colorScheme, colours] of Object.entries({
    light: ["rgb(26, 31, 39)", "rgb(246, 247, 249)"],
    dark: ["rgb(232, 235, 240)", "rgb(20, 23, 28)"],
  })) {
    await page.emulateMedia({ colorScheme });
    const found = await page.evaluate(() => {
      const { color, backgroundColor } = getComputedStyle(document.body);
      return [color, backgroundColor];
    });
    assert.deepEqual(found, colours);
  }
});

test("the list names what is held, and another source abandons a waiting image", async (t) => {
  const page = await open(t, STILL);
  await drop(page, { name: "a.png" });
  await shows(page, "names", "a.png");
  await page.click("#scene");
  await page.locator("#names").waitFor({ state: "hidden" });
  await drop(page, { name: "b.png" });
  await shows(page, "message", /add a second image/);
  assert.deepEqual(await namesOn(page), ["b.png"]);
  await drop(page, { name: "c.png" });
  await shows(page, "count", /^0$/);
  await drop(page, { name: "d.png" });
  await shows(page, "names", "d.png");
  await drop(page, { name: "small.png", size: [5, 5] });
  await shows(page, "message", /must have one size/);
  assert.deepEqual(await namesOn(page), ["b.png", "c.png"]);
});

test("a camera that stops, or that the browser does not offer, is explained", async (t) => {
  const page = await open(t, { ...STILL, permissions: ["camera"] });
  await page.evaluate(() => {
    const ask = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
    navigator.mediaDevices.getUserMedia = async (wanted) => (globalThis.stream = await ask(wanted));
  });
  await page.click("#camera");
  await page.locator("#camera[aria-pressed=true]").waitFor();
  await page.evaluate(() => stream.getTracks()[0].stop());
  await shows(page, "message", /The camera has stopped/);
  assert.deepEqual(await pixelAt(page, 5, 5), [0, 0, 0, 0]);
  assert.equal(await page.textContent("#count"), "–");

  await page.evaluate(() => delete Navigator.prototype.mediaDevices);
  await page.click("#camera");
  await shows(page, "message", /must come from https or from localhost/);
});

test("a download that fails is named", async (t) => {
  const page = await open(t, STILL);
  for (const [file, fail, cause] of [
    ["vectors.bin", (route) => route.fulfill({ status: 404, body: "Not found" }), "the server answered 404"],
    ["module_bg.wasm", (route) => route.abort(), "Failed to fetch"],
  ]) {
    await page.route(`**/${file}`, fail, { times: 1 });
    await page.click("#check");
    await shows(page, "report", `${file} could not be downloaded (${cause})`);
  }
  await page.route("**/bytelane.js", (route) => route.abort());
  await page.reload();
  await shows(page, "message", /scripts could not be downloaded/);
});

test("for those who prefer reduced motion, the scene starts paused", async (t) => {
  const page = await open(t, STILL);
  const picture = () =>
    page.evaluate(async () => {
      for (let frame = 0; frame < 4; frame++) await new Promise(requestAnimationFrame);
      return document.getElementById("view").toDataURL();
    });
  await shows(page, "count", /^[1-9]/);
  const first = await picture();
  assert.ok(first === (await picture()));
  await page.getByRole("button", { name: "Play" }).click();
  assert.ok(first !== (await picture()));
  await page.getByRole("button", { name: "Pause" }).click();
  const last = await picture();
  assert.ok(last === (await picture()));
});

test("the button runs the conformance vectors", async (t) => {
  const page = await open(t);
  await page.click("#check");
  await shows(page, "report", /passed|could not/);
  assert.match(await page.textContent("#report"), /^back ends: simd128 portable\n\d{4,} passed, 0 failed$/);
});
