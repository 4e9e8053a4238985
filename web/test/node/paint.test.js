// Painting and the keyed copy, on pixels in every kind of memory.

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
  readTable,
} from "../support/helpers.js";

const IMAGES = HOMES.filter((home) => home !== "array");
const FORMATS = ["rgb565le", "rgb565be"];

const mix = (under, over, alpha) => Math.round((under * (255 - alpha) + over * alpha) / 255);
const inOrder = (pixel, format) => (format === "rgb565be" ? ((pixel & 255) << 8) | (pixel >> 8) : pixel);

function mixRgb565(under, over, alpha) {
  const field = (shift, bits) => mix((under >> shift) & bits, (over >> shift) & bits, alpha) << shift;
  return field(11, 31) | field(5, 63) | field(0, 31);
}

onBothBuilds("painting", (api) => {
  const anywhere = (random, Type, shape, homes = HOMES) =>
    place(api, random, pick(random, homes), Type, shape);

  /** One alpha, a mask or a packed mask, and a function from a pixel's number to its alpha. */
  function randomCoverage(random, { width, height }) {
    const bits = pick(random, [0, undefined, 1, 2, 4, 8]);
    if (bits === 0) {
      const alpha = random(256);
      return [alpha, () => alpha];
    }
    const skip = bits ? random(20) : 0;
    const row = Math.ceil(((skip + width) * (bits ?? 8)) / 8);
    const mask = anywhere(random, Uint8Array, { width: row, height, channels: 1 }, bits ? IMAGES : HOMES);
    const bytes = mask.read();
    if (!bits) return [mask.value, (i) => bytes[i]];
    const full = 2 ** bits - 1;
    const alphaOf = (i) => {
      const bit = (skip + (i % width)) * bits;
      return (
        (((bytes[Math.floor(i / width) * row + (bit >> 3)] >> (8 - bits - (bit % 8))) & full) * 255) / full
      );
    };
    const { data, stride } = mask.value;
    return [{ data, width, height, bits, stride, skip }, alphaOf];
  }

  test("paint, in every form", () => {
    const random = generator(1);
    for (let trial = 0; trial < 500; trial++) {
      const format = pick(random, [undefined, undefined, ...FORMATS]);
      const shape = randomShape(random, format ? 1 : 1 + random(4));
      const dst = anywhere(random, format ? Uint16Array : Uint8Array, shape, IMAGES);
      const colour = format ? random(0x10000) : Array.from({ length: shape.channels }, () => random(256));
      const [coverage, alphaOf] = randomCoverage(random, shape);
      const expected = dst
        .read()
        .map((old, i) =>
          format
            ? inOrder(mixRgb565(inOrder(old, format), colour, alphaOf(i)), format)
            : mix(old, colour[i % shape.channels], alphaOf(Math.floor(i / shape.channels))),
        );
      const image = dst.value;
      assert.equal(api.paint(image, coverage, colour, { format }), image);
      assertSameBits(dst.read(), expected, `trial ${trial}`);
      dst.check();
    }
  });

  test("a plain array takes the size of its mask, and the channels of its colour", () => {
    const glyph = { data: Uint8Array.of(0xa5, 0xff), width: 9, height: 1, bits: 1 };
    assert.deepEqual([...api.paint(new Uint8Array(9), glyph, 7)], [7, 0, 7, 0, 0, 7, 0, 7, 7]);
    const soft = { data: Uint8Array.of(0xf0, 0x10), width: 1, height: 2, bits: 4 };
    assert.deepEqual([...api.paint(new Uint8Array(4), soft, [255, 30])], [255, 30, 17, 2]);
    const pixels = api.paint(Uint16Array.of(0x3006), 128, 0xffff, { format: "rgb565le" });
    assert.deepEqual([...pixels], [(19 << 11) | (32 << 5) | 19]);
  });

  test("a mask may share memory with the image", () => {
    const data = Uint8Array.from({ length: 200_000 }, (_, i) => i * 37);
    const expected = Uint8Array.from(data, (old, i) => ((data[i >> 3] << (i % 8)) & 128 ? 9 : old));
    assertSameBits(api.paint(data, { data, width: data.length, height: 1, bits: 1 }, 9), expected, "itself");
  });

  test("copyKeyed", () => {
    const random = generator(3);
    for (let trial = 0; trial < 120; trial++) {
      const [Type, channels] = [pick(random, [Uint8Array, Uint16Array, Int16Array]), 1 + random(4)];
      const shape = randomShape(random, channels);
      const [dst, src] = [anywhere(random, Type, shape), anywhere(random, Type, shape)];
      const key = Array.from({ length: channels }, () => random(256));
      const sprite = src.read().map((value, i) => (random(4) ? key[i % channels] : value));
      src.write(sprite);
      const isKey = (first) => key.every((value, channel) => sprite[first + channel] === value);
      const expected = dst.read().map((old, i) => (isKey(i - (i % channels)) ? old : sprite[i]));
      api.copyKeyed(dst.value, src.value, key);
      assertSameBits(dst.read(), expected, `trial ${trial}`);
      dst.check();
    }
  });

  test("the conformance vectors", () => {
    const bytes = (cell) => Uint8Array.from(Buffer.from(cell.slice(2), "hex"));
    for (const row of readTable("vectors/paint.csv").filter(({ op }) => !op.startsWith("blend"))) {
      const [a, b, c, mask, expected] = [row.a, row.b, row.c, row.mask, row.expected].map(bytes);
      const [width, height, channels, offset, stride] = [
        row.width,
        row.height,
        row.pixel_bytes,
        row.offset,
        row.stride,
      ].map(Number);
      const format = FORMATS.find((name) => row.op.endsWith(name));
      const image = { data: a.subarray(offset), width, height, channels, stride };
      const dense = api.copy(new Uint8Array(expected.length), image);
      const typed = (array) => (format ? new Uint16Array(array.buffer) : array);
      const dst = { data: typed(dense), width, height };
      if (row.op === "copy_keyed") api.copyKeyed(dst, b, c);
      else {
        const coverage = mask.length ? { data: mask, width, height, bits: c[0], skip: c[1] } : c[0];
        api.paint(dst, coverage, format ? typed(b)[0] : b, { format });
      }
      assertSameBits(dense, expected, row.op);
    }
  });

  test("bad input is refused by name, and nothing is written", () => {
    const dst = { data: new Uint8Array(24), width: 3, height: 2 };
    const wide = { data: new Uint16Array(dst.data.buffer), width: 3, height: 2 };
    const glyph = { data: Uint8Array.of(255, 255), width: 3, height: 2, bits: 1 };
    const format = "rgb565le";
    for (const [call, message] of [
      [() => api.paint(dst, 0.5, 9), /coverage must be an integer from 0 to 255/],
      [() => api.paint(dst, null, 9), /coverage must be a Uint8Array/],
      [() => api.paint(dst, new Uint8Array(5), 9), /coverage must have 6 elements/],
      [() => api.paint(dst, { ...glyph, bits: 3 }, 9), /coverage.bits must be 1, 2, 4 or 8, but is 3/],
      [() => api.paint(dst, { ...glyph, width: 2 }, 9), /coverage must have 3x2 pixels/],
      [() => api.paint(dst, { ...glyph, bits: 4 }, 9), /coverage.data must have at least 4 elements/],
      [() => api.paint(dst, { ...glyph, skip: -1 }, 9), /coverage.skip must be an integer/],
      [
        () => api.paint(dst, { ...glyph, skip: 6, stride: 1 }, 9),
        /coverage.stride must be an integer from 2/,
      ],
      [() => api.paint(dst, glyph, [1, 2, 3]), /colour must have one value for each of 4 channels/],
      [() => api.paint(dst, glyph, 256), /colour must be an integer from 0 to 255/],
      [() => api.paint({ ...dst, height: 1 }, 9, 9), /dst must have 1 to 4 channels, but has 8/],
      [() => api.paint(wide, 9, 9), /dst.data must be .* with an RGB565 format/],
      [() => api.paint(wide, 9, 9, { format }), /dst must have 3x2 pixels of 1 channel/],
      [() => api.paint(dst, 9, 9, { format }), /dst.data must be a Uint16Array/],
      [() => api.paint(dst, 9, 9, { format: "rgba" }), /format must be "rgb565le" or "rgb565be"/],
      [() => api.copyKeyed(dst, new Uint8Array(23).fill(1), 0), /src must have 24 elements/],
      [() => api.copyKeyed(dst, new Uint8Array(24).fill(1), [1, 2]), /key must have one value for each of 4/],
    ]) {
      assert.throws(call, { message });
    }
    assert.deepEqual(dst.data, new Uint8Array(24));
  });
});
