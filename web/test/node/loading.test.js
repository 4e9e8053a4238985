import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import * as simd from "bytelane";
import * as portable from "bytelane/portable";

function inNode(flags, script) {
  const options = { encoding: "utf8", stdio: "pipe" };
  return execFileSync(process.execPath, [...flags, "--input-type=module", "--eval", script], options).trim();
}

test("each entry has its own back end", () => {
  assert.deepEqual([simd.backend(), portable.backend()], ["simd128", "portable"]);
});

test("the default entry is at most 80 KB gzipped, and the detector's 30 KB", () => {
  for (const [entry, limit] of Object.entries({ bytelane: 80_000, motion: 30_000 })) {
    const { length } = gzipSync(readFileSync(`dist/${entry}.js`));
    assert.ok(length <= limit, `${entry} has ${length} bytes`);
  }
});

// V8 turns WebAssembly SIMD off on an x86 processor without SSE4.1.
test("an engine without SIMD is sent to the portable entry", { skip: process.arch !== "x64" }, () => {
  const use = (entry) =>
    inNode(["--no-enable-sse4-1"], `import { vadd4 } from "${entry}"; console.log(vadd4(1, 2))`);
  assert.throws(() => use("bytelane"), /lacks WebAssembly SIMD: import the entry "bytelane\/portable"/);
  assert.equal(use("bytelane/portable"), "3");
});

test("an uncaught error is short enough to read", () => {
  const script = 'import { vadd4 } from "bytelane"; vadd4("1", 2)';
  assert.throws(
    () => inNode([], script),
    ({ stderr }) => stderr.includes("TypeError") && stderr.length < 2000,
  );
});

test("an engine without WebAssembly is told so", () => {
  const script = 'import { vadd4 } from "bytelane"; delete globalThis.WebAssembly; vadd4(1, 2)';
  assert.throws(() => inNode([], script), /bytelane needs WebAssembly/);
});

test("a second loadModule keeps the images of the first", () => {
  const image = simd.fill(new simd.WasmImage(1, 1), 7);
  simd.loadModule(new WebAssembly.Module(readFileSync("dist/bytelane.wasm")));
  assert.equal(simd.sumAbsDiff(image, 0), 28);
});

/** V8 names each of its assumptions that a program breaks. */
const detaches = (script) =>
  inNode(["--trace-protector-invalidation"], `import * as api from "bytelane"; ${script}`).includes(
    "ArrayBufferDetaching",
  );

test("starting, and calls on plain arrays, detach no buffer", () => {
  const calls = "api.vadd4(1, 2); api.not(new Uint8Array(1e6));";
  const load = 'api.loadModule(new WebAssembly.Module(fs.readFileSync("dist/portable.wasm")));';
  assert.equal(detaches(calls), false);
  assert.equal(detaches(`import fs from "node:fs"; ${load} ${calls} ${load}`), false);
});

test("the image steps and the detector, on plain 4K frames, detach no buffer", () => {
  const steps = `const size = { width: 3840, height: 2160 };
    const frame = { ...size, data: new Uint8Array(4 * 3840 * 2160) };
    new api.MotionDetector(size).detect(frame);
    api.regions(api.dilate(api.blur(api.toLuma(frame, { shrink: 4 })), 9));
    api.bounds(api.erode(api.toLuma(frame), 1));`;
  assert.equal(detaches(steps), false);
});

test("images detach no buffer, however many there are", () => {
  const images = "globalThis.kept = Array.from({ length: 40 }, () => new api.WasmImage(1920, 1080));";
  assert.equal(detaches(images), false);
  assert.equal(detaches(`${images} new WebAssembly.Memory({ initial: 1 }).grow(1);`), true);
});

test("room may be reserved before the module is loaded", () => {
  const script = `import fs from "node:fs"; import * as api from "bytelane";
    api.reserveMemory(1e6);
    api.loadModule(new WebAssembly.Module(fs.readFileSync("dist/portable.wasm")));
    console.log(api.backend(), api.sum(api.fill(new api.WasmImage(2, 2), 1)));`;
  assert.equal(inNode([], script), "portable 16");
});
