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

onBothBuilds("division of arrays", (api) => {
  test("by one divisor, by one each, and of one dividend", () => {
    const random = generator(6);
    for (let trial = 0; trial < 100; trial++) {
      const Type = pick(random, [Uint32Array, Int32Array]);
      const shape = randomShape(random, 1 + random(2));
      const [a, b, other] = [0, 1, 2].map(() => place(api, random, pick(random, HOMES), Type, shape));
      b.write(b.read().map((value) => value >> random(32) || 1));
      const [dividends, divisors] = [a.read(), b.read()];
      const [name, formula] = pick(random, [
        ["divEach", (x, y) => Math.trunc(x / y)],
        ["remEach", (x, y) => x % y],
      ]);
      const [first, second, expected] = pick(random, [
        [a.value, b.value, (x, i) => formula(x, divisors[i])],
        [a.value, divisors[0], (x) => formula(x, divisors[0])],
        [dividends[0], b.value, (_, i) => formula(dividends[0], divisors[i])],
      ]);
      const made = api[name](first, second);
      assertSameBits(made.data ?? made, dividends.map(expected), name);
      const out = pick(random, [a, b, other]);
      api[name](first, second, { out: out.value });
      assertSameBits(out.read(), dividends.map(expected), name);
      out.check();
    }
  });

  test("a zero in the last tile is found before the first is written", () => {
    const divisors = new Uint32Array(100_000).fill(3);
    divisors[99_999] = 0;
    const out = new Uint32Array(100_000).fill(9);
    assert.throws(() => api.divEach(out, divisors, { out }), {
      name: "RangeError",
      message: "b[99999] must not be zero",
    });
    assert.ok(out.every((value) => value === 9));
  });

  test("zeros in the padding are no divisors", () => {
    const divisors = { data: Int32Array.of(2, 0, -1), width: 1, height: 2, channels: 1, stride: 2 };
    assert.deepEqual(api.divEach(-(2 ** 31), divisors).data, Int32Array.of(-(2 ** 30), -(2 ** 31)));
    assert.deepEqual(api.remEach(new Int32Array(0), new Int32Array(0)), new Int32Array(0));
  });
});
