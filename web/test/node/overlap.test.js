import assert from "node:assert/strict";
import { test } from "node:test";
import { assertSameBits, generator, onBothBuilds, pick, randomArray } from "../support/helpers.js";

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
    "a shared memory before and after it grew": () => {
      const memory = new WebAssembly.Memory({ initial: 4, maximum: 5, shared: true });
      const first = new Uint8Array(memory.buffer, 0, 2 * LENGTH);
      first.set(noise());
      memory.grow(1);
      return [first, new Uint8Array(memory.buffer, 0, 2 * LENGTH)];
    },
  };

  /** Each call, and its result from the old input and the old output. */
  const calls = [
    [(input, out) => api.wrappingSub(input, out, { out }), (input, old) => input - old],
    [(input, out) => api.not(input, { out }), (input) => ~input],
    [
      (input, out, pixels) => api.diffMask(input, new Uint8Array(pixels), 99, { out }),
      (input) => (input > 99 ? 255 : 0),
    ],
    [(input, out) => api.fillMasked(out, input, 0), (input, old) => (input ? 0 : old)],
    [(input, out, pixels) => api.copyMasked(out, new Uint8Array(pixels).fill(1), input), (input) => input],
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
          call(input, out, LENGTH);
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

  test("any two rectangles of one memory", () => {
    for (let trial = 0; trial < 300; trial++) {
      const [first, second] = pick(random, Object.values(memories))();
      // Some are taller than the window, and some are wider than a short row.
      const [width, height] = pick(random, [
        [1 + random(40), 1 + random(5)],
        [70, 1000],
        [260 + random(9), 3],
      ]);
      const stride = width + random(width + 9);
      const [input, out] = [first, second].map((data) => ({
        data: data.subarray(random(3 * stride)),
        width,
        height,
        channels: 1,
        stride: random(4) ? stride : width + random(width),
      }));
      const [call, formula] = pick(random, calls);
      const expected = second.slice();
      const start = out.data.byteOffset - second.byteOffset;
      for (let y = 0; y < height; y++) {
        for (let x = 0; x < width; x++) {
          const at = y * out.stride + x;
          expected[start + at] = formula(input.data[y * input.stride + x], out.data[at]);
        }
      }
      call(input, out, width * height);
      assertSameBits(second, expected, `${call} in trial ${trial}`);
    }
  });

  test("a column costs no copy of the image around it", () => {
    const frame = new api.WasmImage(1920, 1080);
    const plain = { data: new Uint8Array(frame.data.length), width: 1920, height: 1080 };
    for (const image of [frame, plain]) {
      for (const x of [8, 500]) {
        const before = process.memoryUsage().arrayBuffers;
        api.not(api.crop(image, 0, 0, 16, 1080), { out: api.crop(image, x, 0, 16, 1080) });
        assert.ok(process.memoryUsage().arrayBuffers - before < 1e6);
      }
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
