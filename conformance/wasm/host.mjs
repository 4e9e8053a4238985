// Runs the guest in the folder given as the argument, from the file `vectors` to the file `results`.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const folder = process.argv[2];
// As a file, Node would take the bindings for CommonJS.
const bindings = readFileSync(join(folder, "module.js"), "base64");
const { initSync, run } = await import(`data:text/javascript;base64,${bindings}`);
initSync({ module: readFileSync(join(folder, "module_bg.wasm")) });

const events = [];
try {
  run(readFileSync("vectors"), events);
} finally {
  writeFileSync("results", Buffer.concat(events));
}
