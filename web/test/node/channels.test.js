// No function guesses how many channels an image or an array has.

import assert from "node:assert/strict";
import { test } from "node:test";
import * as entry from "../../dist/bytelane.js";
import { BINARY, UNARY, WORD_NAMES } from "../support/catalog.js";

const api = { ...entry };
const SIZE = { width: 2, height: 2 };
const image = (channels, Type = Uint8Array) => ({ ...SIZE, data: new Type(4 * channels).fill(1) });

/** For each function, a call for each of its arguments that take pixels. `x` makes that argument. */
const CALLS = {
  diffMask: [
    (x) => api.diffMask(x(), image(1), 0),
    (x) => api.diffMask(image(1), x(), 0),
    (x) => api.diffMask(image(1), image(1), 0, { out: x() }),
  ],
  fillMasked: [(x) => api.fillMasked(x(), image(1), 7), (x) => api.fillMasked(image(1), x(), 7)],
  copyMasked: [
    (x) => api.copyMasked(x(), image(1), image(1)),
    (x) => api.copyMasked(image(1), image(1), x()),
  ],
  paint: [(x) => api.paint(x(), 9, 7), (x) => api.paint(image(1), x(), 7)],
  copyKeyed: [(x) => api.copyKeyed(x(), image(1), 7), (x) => api.copyKeyed(image(1), x(), 7)],
  fill: [(x) => api.fill(x(), 7)],
  copy: [(x) => api.copy(x(), image(1)), (x) => api.copy(image(1), x())],
  crop: [(x) => api.crop(x(), 0, 0, 1, 1)],
  select: [(x) => api.select(x(), 1, 2), (x) => api.select(image(1), x(), 2)],
  divEach: [(x) => api.divEach(x(Uint32Array), 1)],
  remEach: [(x) => api.remEach(1, x(Uint32Array))],
  toLuma: [(x) => api.toLuma(x(), { format: "grey" }), (x) => api.toLuma(image(4), { out: x() })],
  blend: [(x) => api.blend(x(), image(1), 1), (x) => api.blend(image(1), image(1), x())],
  learn: [(x) => api.learn(x(Uint16Array), image(1), 1), (x) => api.learn(image(1, Uint16Array), x(), 1)],
  foreground: [(x) => api.foreground(image(1, Uint16Array), x(), 1)],
  WasmImage: [(x) => api.WasmImage.from(x()), (x) => new api.WasmImage(2, 2, { channels: 1 }).read(x())],
  MotionDetector: [
    (x) => new api.MotionDetector({ format: "grey" }).detect(x()),
    (x) => new api.MotionDetector({ zones: x() }),
  ],
};
for (const name of [...UNARY, "countMask", "sum", "minMax", "blur", "regions", "bounds"]) {
  CALLS[name] = [(x) => api[name](x())];
}
for (const name of [...BINARY, "sumAbsDiff", "sumSquaredDiff", "dot"]) {
  CALLS[name] = [(x) => api[name](x(), image(1)), (x) => api[name](image(1), x())];
}
for (const name of ["shiftLeft", "shiftRight", "erode", "dilate"]) CALLS[name] = [(x) => api[name](x(), 1)];

test("every function that takes pixels is tried here", () => {
  const takesNone = /^(backend|loadModule|memoryBytes|reserveMemory|divRem.32|gk110.32)$/;
  const names = Object.keys(api).filter((name) => !WORD_NAMES.includes(name) && !takesNone.test(name));
  assert.deepEqual(Object.keys(CALLS).sort(), names.sort());
});

test("a stride needs channels, unless there can be only one", () => {
  for (const call of Object.values(CALLS).flat()) {
    // RGBA, grey with as much padding, and RGBA whose stride was counted in pixels.
    for (const [stride, length] of [
      [8, 16],
      [4, 6],
      [2, 16],
    ]) {
      let data;
      const x = (Type = Uint8Array) => {
        data = new Type(length).fill(1);
        return { ...SIZE, stride, data };
      };
      const message = /\.channels must be stated, because it has a stride: add channels: 4 for RGBA/;
      assert.throws(() => call(x), { name: "TypeError", message }, `${call}`);
      assert.deepEqual([...data], Array(length).fill(1));
      call((Type) => ({ ...x(Type), channels: 1 }));
    }
    call((Type = Uint8Array) => ({ ...SIZE, stride: 3, data: new Type(5).fill(1) }));
  }
});

test("diffMask on plain arrays must be told their channels", () => {
  const [a, b] = [new Uint8Array(8), Uint8Array.of(0, 0, 0, 0, 90, 90, 90, 0)];
  const message = /^channels must be stated, because a is a plain array: pass \{ channels: 4 \} for RGBA/;
  assert.throws(() => api.diffMask(a, b, 24), { name: "TypeError", message });

  const expected = { mask: Uint8Array.of(0, 255), count: 1 };
  assert.deepEqual(api.diffMask(a, b, 24, { channels: 4 }), expected);
  assert.deepEqual(api.diffMask(a, b, [24, 24, 24, 24]), expected);
  assert.deepEqual(api.diffMask(a, b, 24, { out: new Uint8Array(2) }), expected);
  assert.equal(api.diffMask(a, b, 24, { out: { data: new Uint8Array(2), width: 1, height: 2 } }).count, 1);
  assert.equal(api.diffMask(a, { data: b, width: 2, height: 1 }, 24).count, 1);
  assert.equal(api.diffMask(a, b, 24, { channels: 1 }).count, 3);

  for (const [call, message] of [
    [() => api.diffMask(a, b, [1, 2], { channels: 4 }), /threshold must have one value for each of 4/],
    [() => api.diffMask(a, b, 1, { channels: 4, out: new Uint8Array(8) }), /out must have 2 elements/],
    [() => api.diffMask(a, b, 1, { out: new Uint8Array(3) }), /out must have 8 elements/],
    [() => api.diffMask(a, b, 1, { channels: 3 }), /a must have whole pixels of 3 channels/],
    [() => api.diffMask(image(4), image(4), 1, { channels: 3 }), /a must have 2x2 pixels of 3 channels/],
  ]) {
    assert.throws(call, { name: "RangeError", message });
  }
});
