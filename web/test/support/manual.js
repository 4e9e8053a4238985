// Runs the manual's examples in a page.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

export function examplesOf(file) {
  const examples = [...readFileSync(file, "utf8").matchAll(/```js\r?\n(.*?)```/gs)].map(([, code]) => code);
  assert.ok(examples.length > 0, file);
  return examples;
}

/** A blank page that can import the package by its name. */
export async function openForExamples(browser, options) {
  const page = await browser.open("test/support/blank.html", options);
  const imports = {
    bytelane: "/dist/bytelane.js",
    "bytelane/portable": "/dist/portable.js",
    "bytelane/motion": "/dist/motion.js",
  };
  await page.addScriptTag({ type: "importmap", content: JSON.stringify({ imports }) });
  return page;
}

/** Runs in the page, and returns what the module pushed to `seen`. */
export async function runModule(source) {
  globalThis.seen = [];
  await import(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
  const plain = (_, value) => (ArrayBuffer.isView(value) ? [...value] : value);
  return JSON.parse(JSON.stringify(seen, plain));
}
