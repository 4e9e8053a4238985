// api.txt is a snapshot of the declarations, so that a change to them shows in review.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import { declarationsOf } from "../../scripts/declarations.js";

const current = declarationsOf(".");

test("the declarations are those that `cargo xtask api` recorded", () => {
  assert.deepEqual(current, readFileSync("api.txt", "utf8").trim().split(/\r?\n/));
});

test("each entry has the values that it declares, by import and by require", async () => {
  const declared = current.map((line) => line.match(/^(\S+) exports (\w+)$/)).filter(Boolean);
  const entries = new Set(declared.map(([, entry]) => entry));
  assert.ok(entries.has("bytelane") && entries.has("bytelane/portable"));
  for (const entry of entries) {
    const names = declared.filter((match) => match[1] === entry).map((match) => match[2]);
    assert.deepEqual(Object.keys(await import(entry)).sort(), names.sort());
    assert.deepEqual(Object.keys(createRequire(import.meta.url)(entry)).sort(), names);
  }
});
