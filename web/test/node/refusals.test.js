import assert from "node:assert/strict";
import { test } from "node:test";
import * as api from "../../dist/bytelane.js";

const { absDiff, copy, copyMasked, countMask, crop, diffMask, divEach, divRemI32, divRemU32 } = api;
const { fill, fillMasked, loadModule, not, reserveMemory, sumAbsDiff, vadd4, vibmax_s32, WasmImage } = api;

const out = new Uint8Array(8).fill(9);
const words = new Uint32Array(2).fill(9);
const eight = new Uint8Array(8).fill(1);
const two = Uint8Array.of(1, 1);
const rgba = { data: out, width: 2, height: 1 };
const image = (fields) => ({ data: eight, width: 2, height: 1, ...fields });

const transferred = new Uint8Array(8);
structuredClone(transferred.buffer, { transfer: [transferred.buffer] });
const shrunk = new Uint8Array(new ArrayBuffer(8, { maxByteLength: 8 }), 4, 4);
shrunk.buffer.resize(2);

const TYPE_ERRORS = [
  [() => vadd4(1), "b must be an integer from -2147483648 to 4294967295, but is undefined"],
  [() => vadd4(1n, 1), "a must be an integer from -2147483648 to 4294967295, but is 1n"],
  [() => vibmax_s32(1, null), /^b must be an integer.* but is null$/],
  [() => divRemU32("7", 1), 'a must be an integer from 0 to 4294967295, but is "7"'],
  [
    () => absDiff([1, 2], [3, 4]),
    /^a must be an 8- or 16-bit integer typed array, or an image of one, but is an Array$/,
  ],
  [() => absDiff(1, 2, { out }), /^a must be an 8- or 16-bit/],
  [() => absDiff(eight), /^b must be .* but is undefined$/],
  [() => absDiff(eight, eight.buffer), /^b must be .* but is an ArrayBuffer$/],
  [() => absDiff(new DataView(eight.buffer), 1), /^a must be .* but is a DataView$/],
  [() => absDiff(new Float32Array(8), 1), /^a must be .* but is a Float32Array$/],
  [
    () => absDiff(eight, new Int8Array(8), { out }),
    "b must be a Uint8Array to go with a, but is an Int8Array",
  ],
  [() => absDiff(new Int8Array(8), 1, { out: new Int8Array(8) }), /^out must be a Uint8Array/],
  [() => absDiff(eight, [1, "2"], { out }), /^b\[1\] must be an integer from 0 to 255/],
  [() => absDiff(eight, eight, out), "options must be an object such as { out }, but is a Uint8Array"],
  [
    () => absDiff(eight, eight, rgba),
    "options must be an object such as { out }, but is an image: to write to it, pass { out: image }",
  ],
  [() => absDiff(eight, eight, new WasmImage(2, 1)), /^options must be .* but is an image/],
  [() => absDiff(eight, eight, { dst: out }), /but has the key "dst"$/],
  [() => absDiff(eight, eight, { out: null }), /^out must be .* but is null$/],
  [() => not(3), /^a must be .* but is 3$/],
  [() => not(image({ data: [1, 2] })), /^a\.data must be .* but is an Array$/],
  [() => not(image({ width: "2" })), /^a\.width must be an integer/],
  [() => not(transferred), /^a must be a live view/],
  [() => not(shrunk), /^a must be a live view/],
  [() => not(new Uint8Array(0), { out: transferred }), /^out must be a live view/],
  [() => fill(new Uint8Array(0), transferred), /^value must be a live view/],
  [() => sumAbsDiff(1, eight), /^a must be .* but is 1$/],
  [() => diffMask(eight, eight, undefined, { out }), /^threshold must be an integer from 0 to 255/],
  [
    () => diffMask(eight, eight, 1, { out: new Int8Array(8) }),
    /^out must be a Uint8Array or Uint8ClampedArray/,
  ],
  [() => fillMasked(out, [1, 1], 0), /^mask must be a Uint8Array/],
  [() => fillMasked(rgba, two, "red"), /^value must be an integer/],
  [() => fillMasked(rgba, two, new Array(4)), /^value\[0\] must be an integer/],
  [() => fillMasked(new BigInt64Array(2), two, 1), /^value must be a bigint from/],
  [() => fill(new Float64Array(2), 1n), /^value must be a number from/],
  [() => copyMasked(out, eight, new Int8Array(8)), /^src must be a Uint8Array to go with dst/],
  [() => divEach(eight, 1), /^a must be a Uint32Array or Int32Array/],
  [() => divEach(words, [1, 2], { out: words }), /^b must be a Uint32Array or Int32Array/],
  [() => divEach(words, Int32Array.of(1, 1), { out: words }), /^b must be a Uint32Array to go with a/],
  [() => crop(eight, 0, 0, 1, 1), /^image must be an image/],
  [() => new WasmImage(1, 1, 4), /^options must be an object such as \{ channels, type \}/],
  [() => new WasmImage(1, 1, { type: Array }), /^type must be a typed array class/],
  [() => WasmImage.from(eight), /^source must be an image/],
  [() => new WasmImage(1, 1).draw({}), /^canvas must be a 2D context/],
  [() => loadModule(eight), "module must be a WebAssembly.Module, but is a Uint8Array"],
  [
    () => loadModule(new WebAssembly.Module(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0))),
    /^module must be compiled from/,
  ],
];

const RANGE_ERRORS = [
  [() => vadd4(2 ** 32, 1), /^a must be an integer .* but is 4294967296$/],
  [() => vadd4(1, 0.5), /^b must be an integer .* but is 0.5$/],
  [() => divRemU32(1, 0), "b must not be zero"],
  [() => divRemU32(-1, 1), /^a must be an integer from 0 /],
  [() => divRemI32(2 ** 31, 1), /^a must be an integer from -2147483648 to 2147483647/],
  [() => divEach(words, 0, { out: words }), "b must not be zero"],
  [() => absDiff(eight, two, { out }), "b must have 8 elements, but has 2"],
  [() => absDiff(two, two, { out }), "out must have 2 elements, but has 8"],
  [() => absDiff(eight, -1, { out }), "b must be an integer from 0 to 255, but is -1"],
  [() => absDiff(eight, [], { out }), /^b must have 1 to 4 values/],
  [() => absDiff([1, 2, 3, 4, 5, 6, 7, 8], eight, { out }), /^a must have 1 to 4 values/],
  [() => absDiff(eight, [1, 2, 3], { out }), /^a must have whole pixels of 3 channels/],
  [() => absDiff(rgba, [1], { out }), "b must have one value for each of 4 channels, but has 1"],
  [
    () => absDiff(rgba, image({ width: 1, height: 2 }), { out }),
    "b must have 2x1 pixels of 4 channels, but has 1x2 pixels of 4 channels",
  ],
  [() => not(image({ width: 3 })), /^a\.data must have 1 to 512 elements for each of 3x1 pixels, but has 8$/],
  [() => not(image({ width: 0 })), /^a\.data must have/],
  [() => not(image({ height: -1 })), /^a\.height must be an integer/],
  [() => not(image({ channels: 3 })), "a.data must have 6 elements for 2x1 pixels of 3 channels, but has 8"],
  [() => not(image({ channels: 513 })), /^a\.channels must be an integer from 1 to 512/],
  [() => not(image({ channels: 1, stride: 1 })), /^a\.stride must be an integer from 2 /],
  [() => not(image({ height: 2, channels: 1, stride: 7 })), /^a\.data must have at least 9 elements/],
  [
    () => not(image({ width: 2 ** 31 - 1, height: 2 ** 31 - 1, channels: 1, stride: 2 ** 32 })),
    /^a\.data must have at least/,
  ],
  [() => diffMask(rgba, rgba, [1, 2, 3]), /^threshold must have one value for each of 4 channels/],
  [
    () => diffMask(rgba, rgba, 1, { out }),
    /^out must have 2 elements for 2x1 pixels of 1 channel, but has 8$/,
  ],
  [() => diffMask(image({ width: 1 }), eight, 1), "a must have 1 to 4 channels, but has 8"],
  [
    () => diffMask(new Int8Array(8), new Int8Array(8), -1, { out }),
    /^threshold must be an integer from 0 to 255/,
  ],
  [() => countMask(rgba), /^mask must have 2x1 pixels of 1 channel/],
  [() => fillMasked(rgba, two, [1, 2, 3, 256]), "value[3] must be an integer from 0 to 255, but is 256"],
  [() => fillMasked(rgba, rgba, 0), /^mask must have 2x1 pixels of 1 channel/],
  [() => fillMasked(new Float32Array(2), two, 1e39), /^value must be a number from/],
  [() => fillMasked(new BigUint64Array(2), two, -1n), /^value must be a bigint from 0 /],
  [() => copyMasked(out, two, eight), /^mask must have 8 elements/],
  [() => copy(out, two), /^src must have 8 elements/],
  [
    () => crop(rgba, 1, 0, 2, 1),
    "width must be an integer from 0 to 1, but is 2: the crop must lie within the image's 2x1 pixels",
  ],
  [() => reserveMemory(2 ** 32), /^bytes must be an integer from 0 /],
  [() => crop(rgba, 0, -1, 1, 1), /^y must be an integer from 0 to 1.* 2x1 pixels$/],
  [() => new WasmImage(1.5, 1), /^width must be an integer/],
  [() => new WasmImage(65536, 65536), /^width and height must give at most 2147483647 bytes/],
  [() => new WasmImage(2, 2).read(rgba), /^source must have 2x2 pixels/],
];

for (const [name, cases] of [
  ["TypeError", TYPE_ERRORS],
  ["RangeError", RANGE_ERRORS],
]) {
  test(`a ${name} names the argument, writes nothing and leaves the module usable`, () => {
    for (const [call, message] of cases) {
      assert.throws(call, { name, message }, `${call}`);
      assert.deepEqual([...out, ...words], Array(10).fill(9), `${call}`);
      assert.equal(sumAbsDiff(out, eight), 64);
    }
  });
}
