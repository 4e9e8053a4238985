// The image steps, on pixels in every kind of memory.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertSameBits,
  generator,
  HOMES,
  onBothBuilds,
  pick,
  place,
  randomShape,
} from "../support/helpers.js";
import { blurred, boxAround, FORMATS, groups, luma, overSquares } from "../support/steps.js";

const IMAGES = HOMES.filter((home) => home !== "array");
const grey = (width, ...values) => ({ data: Uint8Array.from(values), width, height: values.length / width });

onBothBuilds("image steps", (api) => {
  const bytes = (random, shape, homes = HOMES) => place(api, random, pick(random, homes), Uint8Array, shape);

  /** `call` gives `expected` in a new image, and in `out`. */
  function assertGives(call, out, expected, what) {
    const made = call(undefined);
    assertSameBits(made.data ?? made, expected, what);
    const destination = out.value;
    assert.equal(call(destination), destination);
    assertSameBits(out.read(), expected, what);
    out.check();
  }

  test("toLuma, from every format at every shrink", () => {
    const random = generator(1);
    for (const [format, [channels]] of Object.entries(FORMATS)) {
      for (const shrink of [1, 2, 4, 8, 16]) {
        // The last two are wider and taller than the window.
        const sizes = [
          [shrink + random(90), shrink + random(20)],
          pick(random, [
            [4500, 17],
            [203, 339],
          ]),
        ];
        for (const [width, height] of sizes) {
          const src = bytes(random, { width, height, channels }, IMAGES);
          const out = bytes(random, {
            width: Math.floor(width / shrink),
            height: Math.floor(height / shrink),
            channels: 1,
          });
          const expected = luma(src.read(), { width, height }, format, shrink);
          const what = `${format} of ${width}x${height} at ${shrink}`;
          assertGives((out) => api.toLuma(src.value, { format, shrink, out }), out, expected, what);
        }
      }
    }
  });

  test("toLuma of what cameras give", () => {
    const row = (format, ...values) => [
      ...api.toLuma({ data: Uint8Array.from(values), width: values.length / 2, height: 1 }, { format }).data,
    ];
    assert.deepEqual(row("rgb565be", 0x7b, 0xef, 0x84, 0x10, 0, 0, 0, 0x1f), [125, 130, 0, 29]);
    assert.deepEqual(row("rgb565le", 0xef, 0x7b, 0x10, 0x84), [125, 130]);
    assert.deepEqual(row("yuyv", 10, 128, 20, 128), [10, 20]);
    const nv12 = { data: new Uint8Array(40).fill(9), width: 5, height: 3, stride: 8 };
    assert.deepEqual(api.toLuma(nv12, { format: "grey", shrink: 2 }), {
      ...grey(2, 9, 9),
      channels: 1,
      stride: 2,
    });
    assert.equal(api.toLuma(nv12, { format: "grey", shrink: 4 }).height, 0);
    const padded = {
      data: Uint8Array.of(0, 0, 0, 0, 255, 255, 255, 0, 7),
      width: 2,
      height: 1,
      channels: 4,
      stride: 9,
    };
    assert.deepEqual([...api.toLuma(padded).data], [0, 255]);
  });

  test("toLuma over the start or the end of its own source", () => {
    const random = generator(2);
    const shape = { width: 300, height: 200, channels: 4 };
    for (const home of ["image", "wasm"]) {
      for (const start of [0, 225_000]) {
        const src = bytes(random, shape, [home]);
        const expected = luma(src.read(), shape, "rgba", 2);
        const out = src.value.data.subarray(start, start + expected.length);
        assertSameBits(api.toLuma(src.value, { shrink: 2, out }), expected, `${home} at ${start}`);
      }
    }
  });

  test("blur, erode and dilate, also in place", () => {
    const random = generator(3);
    for (let trial = 0; trial < 90; trial++) {
      const isLarge = trial < 3;
      const [width, height] = isLarge ? [530, 510] : [1 + random(50), 1 + random(12)];
      const shape = { width, height, channels: isLarge ? 1 : 1 + random(5) };
      const src = bytes(random, shape, IMAGES);
      const out = random(2) ? src : bytes(random, shape);
      const radius = isLarge || trial % 3 === 0 ? 1 : random(6);
      const [call, combine] = [
        [(out) => api.blur(src.value, { out }), blurred],
        [(out) => api.erode(src.value, radius, { out }), (square) => Math.min(...square)],
        [(out) => api.dilate(src.value, radius, { out }), (square) => Math.max(...square)],
      ][trial % 3];
      assertGives(call, out, overSquares(src.read(), shape, radius, combine), `trial ${trial}`);
    }
    assert.deepEqual([...api.dilate(grey(2, 1, 2, 9, 3), 2 ** 31 - 1).data], [9, 9, 9, 9]);
  });

  test("a filter whose out is its source, moved by a row", () => {
    const random = generator(4);
    const shape = { width: 40, height: 9, channels: 1 };
    for (const home of ["image", "wasm"]) {
      const { value } = bytes(random, { ...shape, height: 10 }, [home]);
      const expected = overSquares(value.data.slice(0, 360), shape, 1, (square) => Math.min(...square));
      api.erode(api.crop(value, 0, 0, 40, 9), 1, { out: api.crop(value, 0, 1, 40, 9) });
      assertSameBits(value.data.subarray(40), expected, home);
    }
  });

  test("blend, evenly and through a mask", () => {
    const random = generator(5);
    for (let trial = 0; trial < 80; trial++) {
      const shape = randomShape(random, 1 + random(5));
      const [a, b] = [bytes(random, shape, IMAGES), bytes(random, shape)];
      const alpha = random(3) ? bytes(random, { ...shape, channels: 1 }) : { value: random(256) };
      const out = pick(random, [a, b, bytes(random, shape), alpha.read && shape.channels === 1 ? alpha : a]);
      const [over, shares] = [b.read(), alpha.read?.()];
      const expected = a.read().map((under, i) => {
        const share = shares?.[Math.floor(i / shape.channels)] ?? alpha.value;
        return Math.round((under * (255 - share) + over[i] * share) / 255);
      });
      assertGives(
        (out) => api.blend(a.value, b.value, alpha.value, { out }),
        out,
        expected,
        `trial ${trial}`,
      );
    }
    assert.deepEqual(api.blend(Uint8Array.of(100), Uint8Array.of(200), 26), Uint8Array.of(110));
  });

  test("learn and foreground", () => {
    const random = generator(6);
    for (let trial = 0; trial < 60; trial++) {
      const shape = randomShape(random, trial % 3 ? 1 : 3);
      const background = place(api, random, pick(random, HOMES), Uint16Array, shape);
      background.write(background.read().map((level) => Math.min(level, 255 * 256)));
      const frame = bytes(random, shape, IMAGES);
      const mask = trial % 3 === 1 ? bytes(random, shape) : undefined;
      const [levels, selected] = [frame.read(), mask?.read()];
      if (shape.channels === 1) {
        const threshold = random(256);
        const expected = Uint8Array.from(background.read(), (level, i) =>
          Math.abs(Math.round(level / 256) - levels[i]) > threshold ? 255 : 0,
        );
        const call = (out) => api.foreground(background.value, frame.value, threshold, { out });
        assertGives(call, bytes(random, shape), expected, `foreground, trial ${trial}`);
      }
      const [rate, maskedRate] = [random(65536) / 65536, random(2000) / 65536];
      const expected = background.read().map((level, i) => {
        const gap = 256 * levels[i] - level;
        return level + Math.sign(gap) * Math.ceil(Math.abs(gap) * (selected?.[i] ? maskedRate : rate));
      });
      api.learn(background.value, frame.value, rate, mask && { mask: mask.value, maskedRate });
      assertSameBits(background.read(), expected, `learn, trial ${trial}`);
      background.check();
    }
  });

  test("a background starts at a rate of 1, and always arrives", () => {
    const background = api.learn(new Uint16Array(1), Uint8Array.of(100), 1);
    assert.equal(background[0], 100 * 256);
    for (let frame = 0; frame < 400; frame++) api.learn(background, Uint8Array.of(200), 1 / 32);
    assert.equal(background[0], 200 * 256);
  });

  test("regions and bounds", () => {
    const random = generator(7);
    for (let trial = 0; trial < 80; trial++) {
      const shape = { width: 1 + random(trial < 4 ? 30_000 : 90), height: 1 + random(12), channels: 1 };
      const mask = bytes(random, shape, IMAGES);
      const [percent, minArea] = [pick(random, [0, 2, 20, 45, 100]), random(4)];
      mask.write(mask.read().map(() => (random(100) < percent ? 1 + random(255) : 0)));
      const found = groups(mask.read(), shape);
      const expected = found
        .filter((points) => points.length >= minArea)
        .map((points) => ({ ...boxAround(points), area: points.length }));
      assert.deepEqual(api.regions(mask.value, { minArea }), expected);
      assert.deepEqual(api.bounds(mask.value), found.length > 0 ? boxAround(found.flat()) : undefined);
    }
  });

  test("regions lists all of a grid of single pixels", () => {
    const [width, height] = [640, 480];
    const data = Uint8Array.from(
      { length: width * height },
      (_, i) => i % 2 === 0 && i % (2 * width) < width,
    );
    for (const mask of [{ data, width, height }, api.WasmImage.from({ data, width, height })]) {
      const found = api.regions(mask);
      assert.equal(found.length, 320 * 240);
      assert.ok(
        found.every(
          ({ x, y, area }, i) => x === (i % 320) * 2 && y === Math.floor(i / 320) * 2 && area === 1,
        ),
      );
    }
  });

  test("an empty image gives an empty result", () => {
    const empty = { data: new Uint8Array(0), width: 0, height: 5 };
    for (const made of [
      api.blur(empty),
      api.erode(empty, 1),
      api.toLuma(empty),
      api.blend(empty, empty, 1),
    ]) {
      assert.deepEqual([made.width, made.height], [0, 5]);
    }
    assert.deepEqual([api.regions(empty), api.bounds(empty)], [[], undefined]);
  });

  test("a wrong argument is named, and nothing is written", () => {
    const out = grey(2, 7, 7);
    const image = grey(2, 1, 2);
    const strided = { data: new Uint8Array(8), width: 2, height: 1, stride: 8 };
    const huge = { data: new Uint8Array(2 ** 29 + 2 ** 15), width: 2 ** 15, height: 2 ** 14 + 1 };
    const doomed = api.WasmImage.from(image);
    const disposing = {
      ...out,
      get channels() {
        doomed.dispose();
        return 1;
      },
    };
    const background = new Uint16Array(2);
    for (const [call, message] of [
      [() => api.toLuma(image, { out }), /image must have 4 bytes a pixel for the format "rgba", but has 1/],
      [() => api.toLuma(image, { format: "gray", out }), /format must be one of "grey", .* but is "gray"/],
      [() => api.toLuma(image, { format: "grey", shrink: 3, out }), /shrink must be one of 1, 2, 4, 8, 16/],
      [() => api.toLuma(grey(2, 1, 2, 3, 4), { format: "grey", shrink: 2, out }), /out must have 1x1 pixels/],
      [() => api.blur(image.data, { out }), /image must be an image such as/],
      [() => api.blur(image, out), /to write to it, pass \{ out: image \}/],
      [() => api.blur(doomed, { out: disposing }), /image must be a live image/],
      [() => api.blur(huge), /image must have at most 536870912 bytes/],
      [() => api.erode(image, { out }), /radius must be an integer/],
      [() => api.dilate(image, -1, { out }), /radius must be an integer/],
      [() => api.blend(image, image, 0.5, { out }), /alpha must be an integer from 0 to 255, but is 0.5/],
      [() => api.blend(new Uint8Array(8), new Uint8Array(8), image.data), /alpha must have 8 elements/],
      [() => api.learn(out, image, 1), /background.data must be a Uint16Array/],
      [() => api.learn(background, image, 32), /rate must be 0, or a number from 1\/65536 to 1, but is 32/],
      [() => api.learn(background, image, 1e-6), /rate must be 0, or/],
      [() => api.learn(background, image, 1, { maskedRate: 0 }), /mask must be given/],
      [
        () => api.foreground(background, { ...strided, channels: 4 }, 9, { out }),
        /frame must have 2x1 pixels of 1 channel/,
      ],
      [() => api.regions({ ...strided, channels: 4 }), /mask must have 2x1 pixels of 1 channel/],
      [() => api.regions(image, { minArea: -1 }), /minArea must be an integer/],
      [
        () => api.regions({ data: new Uint8Array(65536), width: 65536, height: 1 }),
        /mask.width must be an integer from 0 to 65535/,
      ],
      [() => api.bounds(image.data), /mask must be an image such as/],
    ]) {
      assert.throws(call, message);
    }
    assert.deepEqual([...out.data, ...background], [7, 7, 0, 0]);
  });
});
