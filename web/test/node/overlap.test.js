import assert from "node:assert/strict";
import { test } from "node:test";
import { assertSameBits, generator, onBothBuilds, randomArray } from "../support/helpers.js";

const LENGTH = 100_000;

onBothBuilds("inputs that overlap the output", (api) => {
  const random = generator(7);
  const noise = (Memory) => randomArray(random, Uint8Array, 2 * LENGTH, Memory);
  let keptAlive;

  /** Each gives two views of the same bytes. */
  const memories = {
    "one array": () => Array(2).fill(noise()),
    "wasm memory": () => {
      keptAlive = api.WasmImage.from({ data: noise(), width: 2 * LENGTH, height: 1 });
      return [keptAlive.data, keptAlive.data];
    },
    "two handles of one shared memory": () => {
      const first = noise(SharedArrayBuffer);
      return [first, new Uint8Array(structuredClone(first.buffer))];
    },
  };

  /** Each call, and its result from the old input and the old output. */
  const calls = [
    [(input, out) => api.wrappingSub(input, out, { out }), (input, old) => input - old],
    [(input, out) => api.not(input, { out }), (input) => ~input],
    [
      (input, out) => api.diffMask(input, new Uint8Array(LENGTH), 99, { out }),
      (input) => (input > 99 ? 255 : 0),
    ],
    [(input, out) => api.fillMasked(out, input, 0), (input, old) => (input ? 0 : old)],
    [(input, out) => api.copyMasked(out, new Uint8Array(LENGTH).fill(1), input), (input) => input],
    [(input, out) => api.copy(out, input), (input) => input],
  ];

  for (const [name, memory] of Object.entries(memories)) {
    test(`in ${name}, at any shift`, () => {
      for (const shift of [-40_000, -1, 0, 1, 17, 40_000]) {
        for (const [call, formula] of calls) {
          const [first, second] = memory();
          const input = first.subarray(50_000 + shift, 50_000 + shift + LENGTH);
          const out = second.subarray(50_000, 50_000 + LENGTH);
          const expected = input.map((value, i) => formula(value, out[i]));
          call(input, out);
          assertSameBits(out, expected, `${call} at ${shift}`);
        }
      }
    });
  }

  test("a mask written over the start of its own frame", () => {
    for (const memory of Object.values(memories)) {
      const [frame, same] = memory();
      const expected = Uint8Array.from({ length: LENGTH / 2 }, (_, i) => (frame[4 * i] > 99 ? 255 : 0));
      const out = same.subarray(0, LENGTH / 2);
      api.diffMask(frame, new Uint8Array(2 * LENGTH), [99, 255, 255, 255], { out });
      assertSameBits(out, expected, "the mask");
    }
  });

  test("crops side by side, and a scroll by one row", () => {
    const plain = () => ({ data: Uint8Array.of(1, 2, 3, 4, 5, 6), width: 2, height: 3 });
    for (const image of [plain(), api.WasmImage.from(plain())]) {
      api.wrappingAdd(api.crop(image, 0, 0, 1, 3), 10, { out: api.crop(image, 1, 0, 1, 3) });
      api.copy(api.crop(image, 0, 1, 2, 2), api.crop(image, 0, 0, 2, 2));
      assert.deepEqual([...image.data], [1, 11, 1, 11, 3, 13]);
    }
  });
});
