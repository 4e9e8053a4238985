import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { assertSameBits, generator, randomArray } from "../support/helpers.js";

let copies = 0;
/** The package with a memory of its own. */
const fresh = () => import(`../../dist/bytelane.js?${copies++}`);

async function collect() {
  for (let round = 0; round < 5; round++) {
    await setImmediate();
    globalThis.gc();
  }
  await setImmediate();
}

test("plain arrays take no more wasm memory", async () => {
  const { absDiff, diffMask, fillMasked, memoryBytes } = await fresh();
  const before = memoryBytes();
  const frame = { data: new Uint8Array(3840 * 2160 * 4), width: 3840, height: 2160 };
  fillMasked(frame, diffMask(frame, absDiff(frame, 50), 24).mask, 7);
  assert.equal(frame.data.at(-1), 7);
  assert.equal(memoryBytes(), before);
});

test("10,000 frames that are disposed of take the memory of one", async () => {
  const { diffMask, memoryBytes, WasmImage } = await fresh();
  const sizes = new Set();
  for (let frame = 0; frame < 10_000; frame++) {
    const image = new WasmImage(64, 48);
    diffMask(image, image, 0);
    image[Symbol.dispose]();
    sizes.add(memoryBytes());
  }
  assert.equal(sizes.size, 1);
});

test("frames that are just dropped are freed, with no forced collection", async () => {
  const { memoryBytes, WasmImage } = await fresh();
  for (let frame = 0; frame < 400; frame++) {
    new WasmImage(1920, 1080);
    await setImmediate();
  }
  // Kept, they would take 3.3 GB.
  assert.ok(memoryBytes() < 1e9, `${memoryBytes()} bytes`);
});

test("a crop or a view keeps its image's memory", async () => {
  const { crop, fill, WasmImage } = await fresh();
  new WasmImage(1000, 1000).dispose();
  const part = crop(fill(new WasmImage(4, 4), 5), 1, 1, 1, 1);
  const view = fill(new WasmImage(1, 1), 6).data;
  await collect();
  for (let i = 0; i < 4; i++) fill(new WasmImage(4, 4), 1);
  assert.deepEqual([...part.data, ...view], [5, 5, 5, 5, 6, 6, 6, 6]);
});

test("a disposed image, its crops and its view are refused", async () => {
  const { crop, not, WasmImage } = await fresh();
  const image = new WasmImage(4, 4);
  const [part, view] = [crop(image, 0, 0, 2, 2), image.data];
  part.dispose();
  assert.equal(not(part).data[0], 255);
  image.dispose();
  image.dispose();
  for (const use of [() => not(image), () => not(part), () => not(view), () => image.data]) {
    assert.throws(use, { name: "TypeError", message: /must be a live image, but was disposed of/ });
  }
});

test("images start as zeros and never share memory, and gaps are joined", async () => {
  const { fill, memoryBytes, reserveMemory, sumAbsDiff, WasmImage } = await fresh();
  reserveMemory(1e8);
  const random = generator(8);
  const live = [];
  const release = (index) => {
    const [[image, value]] = live.splice(index, 1);
    assert.equal(sumAbsDiff(image, value), 0);
    image.dispose();
  };
  for (let step = 0; step < 3000; step++) {
    if (live.length > random(60)) release(random(live.length));
    const image = new WasmImage(random(300), random(30));
    assert.equal(sumAbsDiff(image, 0), 0);
    live.push([fill(image, 1 + (step % 255)), 1 + (step % 255)]);
  }
  while (live.length > 0) release(random(live.length));
  const peak = memoryBytes();
  new WasmImage(1e8, 1, { channels: 1 });
  assert.equal(memoryBytes(), peak);
});

test("a view lives as long as its image, however many others are made", async () => {
  const { crop, sum, WasmImage } = await fresh();
  const image = new WasmImage(4, 4);
  const [view, part] = [image.data, crop(image, 1, 1, 1, 1).data];
  const words = new Uint32Array(view.buffer, view.byteOffset, 16);
  const others = Array.from({ length: 40 }, () => new WasmImage(1920, 1080));
  assert.notEqual(others.at(-1).data.buffer, view.buffer);
  [view[0], part[0], words[15]] = [9, 20, 0x0100];
  assert.deepEqual([sum(image), sum(view), image.data[0]], [30, 30, 9]);
});

test("a view that was built on an image's buffer outlives the image", async () => {
  const { fill, WasmImage } = await fresh();
  const views = [(data) => data, (data) => data.subarray(4)].map((part) => {
    const { buffer, byteOffset } = part(fill(new WasmImage(4, 4), 1).data);
    return new Uint32Array(buffer, byteOffset, 1);
  });
  await collect();
  for (let i = 0; i < 4; i++) fill(new WasmImage(4, 4), 7);
  assert.deepEqual(views, Array(2).fill(Uint32Array.of(0x01010101)));
});

test("frames that are dropped after their buffer was used are freed too", async () => {
  const { memoryBytes, WasmImage } = await fresh();
  const first = new WeakRef(new WasmImage(1920, 1080).data.buffer);
  for (let frame = 0; frame < 600; frame++) {
    assert.ok(new WasmImage(1920, 1080).data.buffer);
    await setImmediate();
  }
  await collect();
  assert.equal(first.deref(), undefined);
  assert.ok(memoryBytes() < 1e9, `${memoryBytes()} bytes`);
});

test("images in different memories work together", async () => {
  const api = await fresh();
  const random = generator(9);
  const size = { width: 300, height: 250 };
  const plain = [4, 4, 1, 4].map((channels) => ({
    ...size,
    data: randomArray(random, Uint8Array, 75_000 * channels),
  }));
  const apart = plain.map((image, index) => {
    api.reserveMemory(1e8 + 64 * index);
    return api.WasmImage.from(image);
  });
  assert.equal(new Set(apart.map(({ data }) => data.buffer)).size, 4);
  for (const call of [
    (a, b, mask) => api.diffMask(a, b, 200, { out: mask }).count,
    (a, _, mask, out) => void api.copyMasked(out, mask, a),
    (a, b, mask, out) => void api.blend(a, b, mask, { out }),
    (a, b, _, out) => void api.select(a, b, out, { out }),
    (a, _, mask) => void api.toLuma(a, { out: mask }),
    (a, _b, _mask, out) => void api.blur(a, { out }),
    (a, _b, _mask, out) => void api.erode(a, 2, { out }),
    (a, b) => api.sumAbsDiff(a, b),
    (a, b) => void api.copy(b, a),
  ]) {
    assert.equal(call(...apart), call(...plain), `${call}`);
    for (const [i, { data }] of apart.entries()) assertSameBits(data, plain[i].data, `${call}`);
  }
});

test("images work past 2 GiB, and more than 4 GiB of them is a RangeError", async () => {
  const { crop, diffMask, fill, fillMasked, reserveMemory, sumAbsDiff, WasmImage } = await fresh();
  reserveMemory(4e9);
  // These are never touched, so they take only addresses.
  const huge = [new WasmImage(2 ** 15, 2 ** 14 - 1), new WasmImage(2 ** 15, 2 ** 13)];
  const [a, b] = [fill(new WasmImage(33, 3), 30), new WasmImage(33, 3)];
  assert.throws(() => new WasmImage(2 ** 15, 2 ** 13), { name: "RangeError", message: /^no room/ });
  const { mask, count } = diffMask(a, b, 24);
  assert.deepEqual([count, sumAbsDiff(fillMasked(b, mask, 1), 0)], [99, 396]);
  assert.equal(sumAbsDiff(crop(huge[0], 9, 2 ** 14 - 3, 2, 2), 1), 16);
});

test("an image of one entry is a plain image to the other", async () => {
  const [simd, portable] = [await fresh(), await import("../../dist/portable.js")];
  assert.equal(portable.sumAbsDiff(simd.fill(new simd.WasmImage(3, 3), 2), new portable.WasmImage(3, 3)), 72);
});

test("thousands of images take only a few memories", async () => {
  const { memoryBytes, WasmImage } = await fresh();
  const sizes = new Set();
  const images = Array.from({ length: 3000 }, () => {
    sizes.add(memoryBytes());
    return new WasmImage(128, 128);
  });
  assert.ok(sizes.size <= 5, `${sizes.size} sizes`);
  assert.ok(memoryBytes() < 1.6 * images.length * 65536);
});

test("an image takes the smallest hole that holds it", async () => {
  const { WasmImage } = await fresh();
  const make = (units) => new WasmImage(16, units);
  const images = [9, 1, 3, 1, 5, 1].map(make);
  const starts = images.map(({ data }) => data.byteOffset);
  for (const index of [0, 2, 4]) images[index].dispose();
  const found = [4, 3, 9, 1].map(make).map(({ data }) => data.byteOffset);
  assert.deepEqual(found, [starts[4], starts[2], starts[0], starts[4] + 4 * 64]);
});

test("images in reserved room share one memory", async () => {
  const { memoryBytes, reserveMemory, WasmImage } = await fresh();
  const first = new WasmImage(4, 4);
  reserveMemory(40 * 1920 * 1080 * 4);
  const size = memoryBytes();
  const frames = Array.from({ length: 40 }, () => new WasmImage(1920, 1080));
  assert.equal(new Set(frames.map(({ data }) => data.buffer)).size, 1);
  assert.equal(memoryBytes(), size);
  first.dispose();
  assert.ok(memoryBytes() < size);
});

test("a part of a disposed image's view never reaches the next image", async () => {
  const { crop, fill, sumAbsDiff, WasmImage } = await fresh();
  const image = new WasmImage(4, 4);
  const part = crop({ data: image.data, width: 4, height: 4 }, 1, 1, 2, 2);
  const parts = [part, crop(part, 0, 0, 1, 1), image.data.subarray(4), part.data.subarray(1).subarray(1)];
  image.dispose();
  const next = new WasmImage(4, 4);
  for (const stale of parts) assert.throws(() => fill(stale, 9), /dst must be a live image/);
  assert.equal(sumAbsDiff(next, 0), 0);
});

test("an argument that a later one's getter disposes of is refused", async () => {
  const api = await fresh();
  const shape = { width: 4, height: 4, channels: 1 };
  const ones = new Uint8Array(16).fill(1);
  for (const call of [
    (image, late) => api.copy(image, late.pixels),
    (image, late) => image.read(late.pixels),
    (image, late) => api.copyMasked(image, ones, late.pixels),
    (image, late) => api.fillMasked(image, late.pixels, 7),
    (image, late) => api.fill(image, late.list),
    (image, late) => api.fill(image.data, late.list),
    (image, late) => api.wrappingAdd(ones, late.list, { out: image }),
    (image, late) => api.diffMask(ones, new Uint8Array(16), late.list, { out: image }),
    (image, late) => api.sumAbsDiff(image, late.pixels),
    (image, late) => api.not(image, { out: late.pixels }),
  ]) {
    const image = new api.WasmImage(4, 4, { channels: 1 });
    let next;
    const get = (value) => () => {
      image.dispose();
      next ??= new api.WasmImage(4, 4, { channels: 1 });
      return value;
    };
    const late = {
      pixels: Object.defineProperty({ ...shape }, "data", { get: get(ones) }),
      list: Object.defineProperty([], 0, { get: get(0) }),
    };
    assert.throws(() => call(image, late), /must be a live image, but was disposed of/, `${call}`);
    assert.equal(api.sumAbsDiff(next, 0), 0, `${call}`);
  }
});

test("an argument whose buffer a later one's getter takes is refused", async () => {
  const { copy } = await fresh();
  const dst = new Uint8Array(4);
  const get = () => structuredClone(dst, { transfer: [dst.buffer] });
  const src = Object.defineProperty({ width: 4, height: 1 }, "data", { get });
  assert.throws(() => copy(dst, src), { name: "TypeError", message: /^dst must be a live view/ });
});
