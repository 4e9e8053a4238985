// Faults that users of similar libraries have met, each with a small input and its right answer.

import assert from "node:assert/strict";
import { test } from "node:test";
import { runInNewContext } from "node:vm";
import { onBothBuilds } from "../support/helpers.js";

const bytes = (...values) => Uint8Array.of(...values);
const nines = (length) => new Uint8Array(length).fill(9);
const repeat = (values, times) => Array(times).fill(values).flat();

onBothBuilds("reported faults", (api) => {
  test("a colour is not spread over all channels", () => {
    assert.deepEqual(api.fillMasked(nines(6), bytes(0, 1), [4, 5, 6]), bytes(9, 9, 9, 4, 5, 6));
    assert.throws(
      () => api.fillMasked({ data: nines(8), width: 2, height: 1 }, bytes(0, 1), [4, 5, 6]),
      RangeError,
    );
  });

  test("a per-channel mask is not taken as per-pixel", () => {
    assert.throws(() => api.fillMasked(nines(6), nines(6), [4, 5, 6]), RangeError);
    assert.throws(() => api.fillMasked({ data: nines(6), width: 2, height: 1 }, nines(6), 4), RangeError);
  });

  test("any mask byte but zero selects", () => {
    const mask = bytes(...repeat([0, 1, 2, 128, 255], 30));
    assert.deepEqual([...api.fillMasked(nines(150), mask, 7)], repeat([9, 7, 7, 7, 7], 30));
  });

  test("an image with no width has no rows to visit", () => {
    const empty = () => ({ data: nines(4), width: 0, height: 2 ** 31 - 1, stride: 4 });
    const calls = () => {
      for (let round = 0; round < 100; round++) {
        api.copy(empty(), empty());
        api.fill(empty(), 1);
        api.copyMasked(empty(), empty(), empty());
        api.WasmImage.from(empty());
        api.divEach(7, { ...empty(), data: new Uint32Array(4) });
      }
      return api.diffMask(empty(), empty(), 0).count;
    };
    // Visiting them would take hours. The limit only turns that hang into a failure.
    assert.equal(runInNewContext("calls()", { calls }, { timeout: 30_000 }), 0);
  });

  test("float bits are kept", () => {
    for (let channels = 1; channels <= 4; channels++) {
      for (const bits of [0x7f800000, 0x7fc00001, 0x7f800001, 0x80000000]) {
        const value = new Float32Array(new Uint32Array(channels).fill(bits).buffer);
        const filled = api.fillMasked(new Float32Array(40 * channels), nines(40), value);
        assert.deepEqual(new Uint32Array(filled.buffer), new Uint32Array(40 * channels).fill(bits));
      }
    }
  });

  test("an empty mask does not fill everything", () => {
    assert.throws(() => api.fillMasked({ data: nines(2), width: 2, height: 1 }, bytes(), 1), RangeError);
    const empty = { data: bytes(), width: 0, height: 0 };
    assert.equal(api.fillMasked(empty, bytes(), [1, 2, 3]), empty);
    assert.equal(api.diffMask(empty, empty, 0).count, 0);
  });

  test("a region is not read as contiguous", () => {
    const data = bytes(1, 2, 3, 4, 5, 6, 7, 8, 9);
    api.fillMasked(api.crop({ data, width: 3, height: 3 }, 1, 1, 2, 2), nines(4), 0);
    assert.deepEqual(data, bytes(1, 2, 3, 4, 0, 0, 7, 0, 0));
    assert.equal(api.countMask({ data: nines(5), width: 2, height: 2, stride: 3 }), 4);
  });

  test("three channels keep their phase", () => {
    const mask = Uint8Array.from({ length: 17 }, (_, i) => i === 5 || i === 16);
    const changed = [...api.fillMasked(nines(51), mask, [1, 2, 3]).entries()].filter(
      ([, value]) => value !== 9,
    );
    assert.deepEqual(
      changed.map(([index]) => index),
      [15, 16, 17, 48, 49, 50],
    );
    assert.deepEqual(
      [...api.absDiff(bytes(...repeat([10, 100, 250], 7)), [20, 30, 40])],
      repeat([10, 70, 210], 7),
    );
  });

  test("wrapping, saturating and comparing are not mixed up", () => {
    const differences = [api.vsub4, api.vsubss4, api.vsubus4].map((op) => op(0x807f0005, 0x01ff0103));
    assert.deepEqual(differences, [0x7f80ff02, 0x807fff02, 0x7f000002]);
    const comparisons = [api.vcmpgtu4, api.vcmpgts4, api.vsetgtu4].map((op) => op(0x80ff0100, 0x7fff0001));
    assert.deepEqual(comparisons, [0xff00ff00, 0x0000ff00, 0x01000100]);
  });

  test("a sum goes past 32 bits", () => {
    const white = { data: new Uint8Array(3840 * 2160 * 4).fill(255), width: 3840, height: 2160 };
    assert.equal(api.sumAbsDiff(white, new Uint8Array(white.data.length)), 8_460_288_000);
    assert.equal(api.sumAbsDiff(api.WasmImage.from(white), 0), 8_460_288_000);
  });

  test("the edges of division", () => {
    const MIN = -(2 ** 31);
    assert.deepEqual(api.divRemU32(0xffffffff, 1), [0xffffffff, 0]);
    assert.deepEqual(api.divRemU32(0xffffffff, 0x80000001), [1, 0x7ffffffe]);
    assert.deepEqual(api.divEach(Uint32Array.of(0xffffffff), 1), Uint32Array.of(0xffffffff));
    assert.deepEqual(api.divRemI32(-6, MIN), [0, -6]);
    assert.deepEqual(api.divEach(MIN, Int32Array.of(MIN, 2097152)), Int32Array.of(1, -1024));
  });

  test("an out-of-range value is not clamped", () => {
    assert.throws(() => api.cmpGt(nines(4), 256), RangeError);
    assert.throws(() => api.diffMask(nines(4), nines(4), [256]), RangeError);
    for (const value of [300, 1.5, Number.NaN]) {
      assert.throws(() => api.fillMasked(new Uint8ClampedArray(1), bytes(1), value), RangeError);
    }
  });

  test("a word comes back unsigned, and may go in signed", () => {
    assert.equal(api.vcmpeq4(0, 0), 4294967295);
    assert.equal(api.vaddus4(-1, 1 << 31), 4294967295);
  });

  test("wrong values are not coerced", () => {
    for (const divisor of [4294967297, "7", undefined]) {
      assert.throws(() => api.divRemU32(100, divisor), /Error: b must be/);
      assert.throws(() => api.divEach(Uint32Array.of(100), divisor), /Error: b must be/);
    }
    assert.throws(() => api.absDiff(nines(2), new Uint16Array(2)), /TypeError: b must be a Uint8Array/);
  });

  test("shared memory is accepted", () => {
    const shared = new Uint8Array(new SharedArrayBuffer(3));
    shared.set([1, 200, 3]);
    assert.deepEqual(api.absDiff(shared, nines(3)), bytes(8, 191, 6));
  });
});
