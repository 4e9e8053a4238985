import assert from "node:assert/strict";
import { test } from "node:test";
import { LANE_TYPES } from "../support/catalog.js";
import {
  assertSameBits,
  bytesOf,
  generator,
  HOMES,
  onBothBuilds,
  pick,
  place,
  randomArray,
  randomShape,
} from "../support/helpers.js";

const ALL_TYPES = [
  Uint8Array,
  Uint8ClampedArray,
  Int8Array,
  Uint16Array,
  Int16Array,
  Uint32Array,
  Int32Array,
  Float32Array,
  Float64Array,
  BigInt64Array,
  BigUint64Array,
];

onBothBuilds("masks", (api) => {
  const anywhere = (random, Type, shape) => place(api, random, pick(random, HOMES), Type, shape);
  const asImage = (random, Type, shape) => place(api, random, pick(random, HOMES.slice(1)), Type, shape);

  /** Empty, full, sparse, dense, or in runs long enough to leave whole tiles empty and full. */
  function randomMask(random, shape) {
    const mask = anywhere(random, Uint8Array, { ...shape, channels: 1 });
    const selects = pick(random, [
      () => false,
      () => true,
      () => !random(100),
      () => random(2),
      (i) => i % 100_000 > 45_000,
    ]);
    mask.write(mask.read().map((_, i) => (selects(i) ? 1 + random(255) : 0)));
    return mask;
  }

  /** `dense` with each selected pixel's bytes taken from `source`, which repeats. */
  function painted(dense, mask, source) {
    const [bytes, from] = [bytesOf(dense), bytesOf(source)];
    const pixelBytes = bytes.length / mask.length;
    return bytes.map((byte, i) => (mask[Math.floor(i / pixelBytes)] ? from[i % from.length] : byte));
  }

  test("diffMask and countMask", () => {
    const random = generator(4);
    for (let trial = 0; trial < 200; trial++) {
      const { Type, Unsigned } = pick(random, LANE_TYPES);
      const shape = randomShape(random, 1 + random(4));
      const { width, height, channels } = shape;
      const [a, b] = [anywhere(random, Type, shape), anywhere(random, Type, shape)];
      const out = anywhere(random, Uint8Array, { ...shape, channels: 1 });
      const limits = [...randomArray(random, Unsigned, channels)];
      const [first, second] = [a.read(), b.read()];
      const expected = Uint8Array.from({ length: width * height }, (_, pixel) => {
        const at = pixel * channels;
        return limits.some((limit, c) => Math.abs(first[at + c] - second[at + c]) > limit) ? 255 : 0;
      });
      const count = expected.filter(Boolean).length;

      const made = api.diffMask(a.value, b.value, limits);
      assertSameBits(made.mask.data ?? made.mask, expected, "a new mask");
      assert.equal(made.count, count);
      assert.equal(api.diffMask(a.value, b.value, limits, { out: out.value }).count, count);
      assertSameBits(out.read(), expected, "a reused mask");
      assert.equal(api.countMask(out.value), count);
      out.check();
    }
  });

  test("diffMask against a colour", () => {
    const random = generator(6);
    for (let trial = 0; trial < 100; trial++) {
      const { Type } = pick(random, LANE_TYPES);
      const shape = randomShape(random, 1 + random(4));
      const a = anywhere(random, Type, shape);
      const colour = [...randomArray(random, Type, shape.channels)];
      const [pixels, limit] = [a.read(), random(256)];
      const expected = Uint8Array.from({ length: shape.width * shape.height }, (_, pixel) =>
        colour.some((value, c) => Math.abs(pixels[pixel * shape.channels + c] - value) > limit) ? 255 : 0,
      );
      const { mask, count } = api.diffMask(a.value, colour, limit);
      assertSameBits(mask.data ?? mask, expected, `trial ${trial}`);
      assert.equal(count, expected.filter(Boolean).length);
    }
    const image = { data: Uint8Array.of(9, 9, 9, 9, 9, 12), width: 1, height: 2 };
    assert.deepEqual(api.diffMask(image, 9, 2).mask.data, Uint8Array.of(0, 255));
    assert.throws(() => api.diffMask(image, [9, 9], 2), /b must have one value for each of 3 channels/);
    assert.throws(() => api.diffMask(image.data, 9, 2), /channels must be stated/);
  });

  test("fillMasked, copyMasked, fill and copy keep the bits of every type", () => {
    const random = generator(5);
    for (let trial = 0; trial < 200; trial++) {
      const Type = pick(random, ALL_TYPES);
      const shape = randomShape(random, 1 + random(5));
      const [dst, src] = [anywhere(random, Type, shape), asImage(random, Type, shape)];
      const mask = randomMask(random, shape);
      const value = randomArray(random, Type, shape.channels);
      const all = mask.read().fill(1);
      for (const [call, selection, source] of [
        [() => api.fillMasked(dst.value, mask.value, value), mask.read(), value],
        [() => api.copy(dst.value, src.value), all, src.read()],
        [() => api.fill(dst.value, value), all, value],
        [() => api.copyMasked(dst.value, mask.value, src.value), mask.read(), src.read()],
      ]) {
        const expected = painted(dst.read(), selection, source);
        call();
        assertSameBits(dst.read(), expected, `${call} on ${Type.name}, ${JSON.stringify(shape)}`);
      }
      dst.check();
    }
  });

  test("one threshold or value serves every channel", () => {
    const image = (...values) => ({ data: Uint8Array.of(...values), width: 2, height: 1 });
    const { mask, count } = api.diffMask(image(0, 0, 0, 0, 0, 0), image(24, 24, 24, 0, 0, 25), 24);
    assert.deepEqual([mask, count], [{ ...image(0, 255), channels: 1, stride: 2 }, 1]);
    assert.deepEqual(api.fillMasked(image(1, 1, 1, 1, 1, 1), mask, 7), image(1, 1, 1, 7, 7, 7));
  });

  test("fills with numbers and bigints", () => {
    const mask = Uint8Array.of(1);
    const floats = [0.1, Number.NaN, -Infinity, -0];
    assert.deepEqual(api.fillMasked(new Float32Array(4), mask, floats), Float32Array.from(floats));
    assert.deepEqual(
      api.fillMasked(new BigInt64Array(1), mask, -(2n ** 63n)),
      BigInt64Array.of(-(2n ** 63n)),
    );
    assert.deepEqual(api.fillMasked(new Uint16Array(2), mask, Uint8Array.of(1, 2)), Uint16Array.of(1, 2));
  });

  test("the widest pixel fits the window", () => {
    const dst = { data: new Float64Array(512 * 20), width: 20, height: 1 };
    api.fillMasked(
      dst,
      Uint8Array.from({ length: 20 }, (_, i) => i % 2),
      1.5,
    );
    assertSameBits(
      dst.data,
      dst.data.map((_, i) => ((i >> 9) % 2) * 1.5),
      "512 doubles a pixel",
    );
  });
});
