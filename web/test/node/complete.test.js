// The lists of operations that are kept by hand must miss none.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import * as api from "../../dist/bytelane.js";
import { LANE_NAMES, WORD_NAMES } from "../support/catalog.js";

const read = (path) => readFileSync(path, "utf8");
const missingFrom = (text, names) => names.filter((name) => !new RegExp(`\\b${name}\\b`).test(text));

test("the package exports every function of the catalog", () => {
  assert.deepEqual(
    [...LANE_NAMES, ...WORD_NAMES].filter((name) => !(name in api)),
    [],
  );
});

test("the package uses every export of the module", () => {
  const files = readdirSync("src", { recursive: true }).filter((file) => file.endsWith(".ts"));
  const source = files.map((file) => read(`src/${file}`)).join("\n");
  const names = WebAssembly.Module.exports(new WebAssembly.Module(readFileSync("dist/bytelane.wasm")))
    .filter(({ kind, name }) => kind === "function" && !name.startsWith("__"))
    .map(({ name }) => name);
  assert.deepEqual(missingFrom(source, names), []);
});

test("the manual names every export but those that operations.md lists", () => {
  const names = Object.keys(api).filter((name) => ![...WORD_NAMES, ...LANE_NAMES].includes(name));
  assert.deepEqual(missingFrom(read("../docs/browser.md"), names), []);
});

test("the manual names every lane operation", () => {
  const names = LANE_NAMES.map((name) => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`));
  assert.deepEqual(missingFrom(read("../docs/operations.md"), names), []);
});
