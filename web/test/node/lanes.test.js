import assert from "node:assert/strict";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import { LANE_ANSWERS, LANE_TYPES } from "../support/catalog.js";
import {
  assertSameBits,
  generator,
  HOMES,
  onBothBuilds,
  pick,
  place,
  randomArray,
  randomShape,
} from "../support/helpers.js";

onBothBuilds("lane operations", (api) => {
  /** Pixels in any home, a scalar or a value per channel. */
  function operand(random, Type, shape, mayBeConstant) {
    if (!mayBeConstant || random(3)) return place(api, random, pick(random, HOMES), Type, shape);
    const values = [...randomArray(random, Type, random(2) ? 1 : shape.channels)];
    const length = shape.width * shape.height * shape.channels;
    return {
      isConstant: true,
      value: values.length === 1 ? values[0] : values,
      read: () => Type.from({ length }, (_, i) => values[i % values.length]),
    };
  }

  test("every function gives the reference's answers, in the right type", () => {
    for (const { name, Type, Out, a, b, expected } of LANE_ANSWERS) {
      const first = Type.from(b.length ? a.flatMap((value) => b.map(() => value)) : a);
      const second = b.length ? [Type.from(a.flatMap(() => b))] : [];
      assert.deepEqual(api[name](first, ...second), Out.from(expected), `${name} of ${Type.name}`);
    }
  });

  test("two operands of every type and kind", () => {
    const random = generator(1);
    for (const [name, formula] of Object.entries({
      wrappingSub: (a, b) => a - b,
      cmpLt: (a, b) => -(a < b),
    })) {
      for (const { Type, Unsigned } of LANE_TYPES) {
        for (let trial = 0; trial < 50; trial++) {
          const shape = randomShape(random, 1 + random(4));
          const Out = name === "cmpLt" ? Unsigned : Type;
          const a = operand(random, Type, shape, true);
          const b = operand(random, Type, shape, !a.isConstant);
          const reusable = [a, b].filter((input) => !input.isConstant && Out === Type);
          const out = pick(random, [operand(random, Out, shape, false), ...reusable]);
          const second = b.read();
          const expected = Out.from(a.read(), (value, i) => formula(value, second[i]));
          const what = `${name} of ${Type.name}, ${JSON.stringify(shape)}`;

          const made = api[name](a.value, b.value);
          assert.equal((made.data ?? made).constructor, Out);
          assertSameBits(made.data ?? made, expected, what);
          const destination = out.value;
          assert.equal(api[name](a.value, b.value, { out: destination }), destination);
          assertSameBits(out.read(), expected, what);
          out.check();
        }
      }
    }
  });

  test("one operand, also in place", () => {
    const random = generator(2);
    for (const [name, formula] of Object.entries({ not: (a) => ~a, wrappingAbs: Math.abs })) {
      for (const { Type } of LANE_TYPES) {
        for (const home of HOMES) {
          const a = place(api, random, home, Type, randomShape(random, 1 + random(5)));
          const expected = a.read().map((value) => formula(value));
          const made = api[name](a.value);
          assertSameBits(made.data ?? made, expected, `${name} of ${Type.name}`);
          api[name](a.value, { out: a.value });
          assertSameBits(a.read(), expected, `${name} of ${Type.name} in a ${home}`);
          a.check();
        }
      }
    }
  });

  test("sums and extremes", () => {
    const random = generator(3);
    for (let trial = 0; trial < 120; trial++) {
      const { Type } = pick(random, LANE_TYPES);
      const shape = randomShape(random, 1 + random(4));
      const [a, b] = [operand(random, Type, shape, false), operand(random, Type, shape, true)];
      const [first, second] = [a.read(), b.read()];
      const total = (term) => first.reduce((sum, value, i) => sum + term(value, second[i]), 0);
      assert.equal(
        api.sumAbsDiff(a.value, b.value),
        total((x, y) => Math.abs(x - y)),
      );
      const squares = total((x, y) => (x - y) ** 2);
      assert.equal(
        api.sumSquaredDiff(a.value, b.value),
        Type.BYTES_PER_ELEMENT === 2 ? BigInt(squares) : squares,
      );
      assert.equal(
        api.sum(a.value),
        total((x) => x),
      );
      first.sort();
      assert.deepEqual(api.minMax(a.value), [first[0], first.at(-1)]);
    }
    assert.deepEqual([api.sum(new Int8Array(0)), api.minMax(new Int8Array(0))], [0, undefined]);
  });

  test("minMax finds extremes in different tiles", () => {
    const levels = new Int16Array(200_000).fill(5);
    [levels[70_000], levels[199_999]] = [-3, 9];
    assert.deepEqual(api.minMax(levels), [-3, 9]);
  });

  test("dot, in each mix of signs", () => {
    const random = generator(4);
    for (let trial = 0; trial < 100; trial++) {
      const isWide = trial % 5 === 0;
      const shape = randomShape(random, 1 + random(4));
      const [a, b] = [0, 1].map(() =>
        operand(random, isWide ? Int16Array : pick(random, [Uint8Array, Int8Array]), shape, false),
      );
      const second = b.read();
      const expected = a.read().reduce((sum, value, i) => sum + value * second[i], 0);
      assert.equal(api.dot(a.value, b.value), isWide ? BigInt(expected) : expected);
    }
  });

  test("totals are exact past 2^53", () => {
    const width = 2 ** 23 + 2 ** 20 + 1;
    const arrays = [32767, -32767].map((value) => new Int16Array(width).fill(value));
    const images = arrays.map((data) => api.WasmImage.from({ data, width, height: 1 }));
    for (const [high, low] of [arrays, images]) {
      assert.equal(api.dot(high, high), 32767n ** 2n * BigInt(width));
      assert.equal(api.dot(high, low), -(32767n ** 2n) * BigInt(width));
      assert.equal(api.sumSquaredDiff(high, -32768), 65535n ** 2n * BigInt(width));
      assert.equal(api.sum(low), -32767 * width);
    }
  });

  test("shifts, also in place", () => {
    const random = generator(5);
    for (let trial = 0; trial < 80; trial++) {
      const a = operand(random, pick(random, LANE_TYPES).Type, randomShape(random, 1 + random(5)), false);
      const count = pick(random, [random(3), random(18), random(18), 32, 2 ** 32 - 1]);
      const scale = 2 ** Math.min(count, 16);
      const [name, formula] =
        trial % 2 ? ["shiftLeft", (x) => x * scale] : ["shiftRight", (x) => Math.floor(x / scale)];
      const expected = a.read().map(formula);
      const made = api[name](a.value, count);
      assertSameBits(made.data ?? made, expected, `${name} by ${count}`);
      api[name](a.value, count, { out: a.value });
      assertSameBits(a.read(), expected, `${name} by ${count} in place`);
      a.check();
    }
  });

  test("select, into any of its operands", () => {
    const random = generator(6);
    for (let trial = 0; trial < 200; trial++) {
      const { Type, Unsigned } = pick(random, LANE_TYPES);
      const shape = randomShape(random, 1 + random(4));
      const mask = operand(random, Unsigned, shape, false);
      const selected = mask.read().map((value) => value * random(2));
      mask.write(selected);
      const [a, b] = [0, 1].map(() => operand(random, Type, shape, true));
      const reusable = [a, b, ...(Type === Unsigned ? [mask] : [])].filter((input) => !input.isConstant);
      const out = pick(random, [operand(random, Type, shape, false), ...reusable]);
      const second = b.read();
      const expected = a.read().map((value, i) => (selected[i] ? value : second[i]));
      if (reusable.length > 1) {
        const made = api.select(mask.value, a.value, b.value);
        assertSameBits(made.data ?? made, expected, `trial ${trial}`);
        assertSameBits(mask.read(), selected, "the mask");
      }
      api.select(mask.value, a.value, b.value, { out: out.value });
      assertSameBits(out.read(), expected, `trial ${trial}`);
      out.check();
    }
    assert.deepEqual(api.select(Uint16Array.of(256, 0), 7, 9), Uint16Array.of(7, 9));
  });

  test("a wrong argument of a total, a shift or select is named", () => {
    const [bytes, halves] = [new Uint8Array(8), new Int16Array(8)];
    for (const [call, message] of [
      [() => api.dot(bytes, halves), /b must be an 8-bit typed array to go with a, but is an Int16Array/],
      [() => api.dot(halves, bytes), /b must be an Int16Array to go with a/],
      [() => api.dot(new Uint16Array(8), halves), /a must be an 8-bit typed array or an Int16Array/],
      [() => api.dot(bytes, bytes.subarray(1)), /b must have 8 elements, but has 7/],
      [() => api.shiftRight(bytes, -1), /count must be an integer from 0/],
      [() => api.select(bytes, halves, 0), /mask must be a Uint16Array to go with a/],
      [() => api.select(bytes, bytes, 256), /b must be an integer from 0 to 255/],
    ]) {
      assert.throws(call, message);
    }
  });

  test("a result is like its input", () => {
    assert.deepEqual(api.not(Uint8ClampedArray.of(1)), Uint8ClampedArray.of(254));
    assert.deepEqual(
      api.wrappingAdd(Uint8ClampedArray.of(200), Uint8Array.of(100)),
      Uint8ClampedArray.of(44),
    );
    assert.deepEqual(api.absDiff(Int8Array.of(127), -128), Uint8Array.of(255));
    const image = { data: Uint16Array.of(1, 2, 9, 3, 4), width: 1, height: 2, channels: 2, stride: 3 };
    assert.deepEqual(api.saturatingSub(3, image), { ...image, data: Uint16Array.of(2, 1, 0, 0), stride: 2 });
    assert.deepEqual(api.min(new Uint8Array(0), 3), new Uint8Array(0));
  });

  test("takes a Buffer from the pool, and an array from another realm", () => {
    const foreign = runInNewContext("Uint8Array.of(5, 1, 5)");
    assert.deepEqual(api.absDiff(Buffer.from([1, 2, 3]), foreign), Uint8Array.of(4, 1, 2));
  });

  test("a scalar suits any number of channels", () => {
    const image = { data: new Uint8Array(14).fill(250), width: 2, height: 1 };
    assert.deepEqual(api.saturatingAdd(image, 9).data, new Uint8Array(14).fill(255));
  });
});
