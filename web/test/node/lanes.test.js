import assert from "node:assert/strict";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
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
import { BINARY, givesUnsigned, LANE_TYPES, UNARY } from "../support/lanes.js";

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

  test("every two-operand function, on every type and kind of operand", () => {
    const random = generator(1);
    for (const [name, formula] of Object.entries(BINARY)) {
      for (const { Type, Unsigned, range } of LANE_TYPES) {
        for (let trial = 0; trial < 4; trial++) {
          const shape = randomShape(random, 1 + random(4));
          const Out = givesUnsigned(name) ? Unsigned : Type;
          const a = operand(random, Type, shape, true);
          const b = operand(random, Type, shape, !a.isConstant);
          const reusable = [a, b].filter((input) => !input.isConstant && Out === Type);
          const out = pick(random, [operand(random, Out, shape, false), ...reusable]);
          const second = b.read();
          const expected = Out.from(a.read(), (value, i) => formula(value, second[i], range));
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

  test("every one-operand function, also in place", () => {
    const random = generator(2);
    for (const [name, formula] of Object.entries(UNARY)) {
      for (const { Type, range } of LANE_TYPES) {
        for (const home of HOMES) {
          const a = place(api, random, home, Type, randomShape(random, 1 + random(5)));
          const expected = a.read().map((value) => formula(value, range));
          const made = api[name](a.value);
          assertSameBits(made.data ?? made, expected, `${name} of ${Type.name}`);
          api[name](a.value, { out: a.value });
          assertSameBits(a.read(), expected, `${name} of ${Type.name} in a ${home}`);
          a.check();
        }
      }
    }
  });

  test("sumAbsDiff", () => {
    const random = generator(3);
    for (let trial = 0; trial < 120; trial++) {
      const { Type } = pick(random, LANE_TYPES);
      const shape = randomShape(random, 1 + random(4));
      const [a, b] = [operand(random, Type, shape, false), operand(random, Type, shape, true)];
      const second = b.read();
      const expected = a.read().reduce((sum, value, i) => sum + Math.abs(value - second[i]), 0);
      assert.equal(api.sumAbsDiff(a.value, b.value), expected);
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
