// Writes dist/ from src/ and from the two modules that `cargo xtask` has left in build/.

import { execFileSync } from "node:child_process";
import { copyFileSync, cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { bundle } from "./bundle.js";
import { pack } from "./pack.js";

/** An engine compiles a function at a time, so kernels that are kept apart get fast code sooner. */
const OPTIMISE = ["-O3", "--one-caller-inline-max-function-size=60"];
/** The lane operations' kernels repeat each other more, and pack smaller, with their locals left in order. */
const ALIKE = "--skip-pass=reorder-locals";
const STRIP = ["--strip-debug", "--strip-producers", "--strip-target-features"];

/** @type {(tool: string, ...args: string[]) => void} */
const run = (tool, ...args) => void execFileSync(tool, args, { stdio: "inherit" });

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");

for (const [entry, backend] of [
  ["bytelane", "simd128"],
  ["portable", "portable"],
]) {
  run(
    "wasm-opt",
    ...OPTIMISE,
    ...STRIP,
    ALIKE,
    `build/${backend}/module_bg.wasm`,
    "-o",
    `dist/${entry}.wasm`,
  );
  await bundle(entry, "src/index.ts", pack(readFileSync(`dist/${entry}.wasm`)));
}

// The module of `bytelane/motion` is the default one, less all that these exports do not reach.
const isForMotion = /^(detector_.*|to_luma|copy_rows|own_bytes|bytelane_interface)$/;
const kept = WebAssembly.Module.exports(new WebAssembly.Module(readFileSync("dist/bytelane.wasm")))
  .filter(({ name }) => isForMotion.test(name))
  .map(({ name }) => ({ name, export: name, root: true }));
writeFileSync("build/motion-roots.json", JSON.stringify(kept));
const pruning = ["--graph-file=build/motion-roots.json", "--quiet", "-o", "build/motion.wasm"];
execFileSync("wasm-metadce", ["build/simd128/module_bg.wasm", ...pruning]);
run("wasm-opt", ...OPTIMISE, ...STRIP, "build/motion.wasm", "-o", "build/motion.wasm");
await bundle("motion", "src/motion.ts", pack(readFileSync("build/motion.wasm")));

run("tsc");
// As CommonJS, one set of declarations serves both `import` and `require`.
writeFileSync("dist/types/package.json", '{ "type": "commonjs" }\n');
// Every page goes, because browser.md links to the others.
cpSync("../docs", "dist/docs", { recursive: true });
for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) copyFileSync(`../${licence}`, `dist/${licence}`);
