// The packed tarball, installed in a project outside the source tree.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { promisify } from "node:util";
import webpack from "webpack";
import { browse } from "../../scripts/chromium.js";

const EXPECTED = "1 255,0,0 4294967295 14,2";

const project = mkdtempSync(join(tmpdir(), "bytelane-"));
after(() => rmSync(project, { recursive: true }));

function run(program, ...args) {
  const { status, stdout, stderr } = spawnSync(program, args, { cwd: project, encoding: "utf8" });
  assert.equal(status, 0, `${program} failed:\n${stdout}${stderr}`);
  return stdout.trim();
}

const write = (name, text) => writeFileSync(join(project, name), text);
const writePage = (name, body) => write(name, `<!doctype html><title>Test</title>${body}`);

cpSync("test/tarball/project", project, { recursive: true });
write("package.json", '{ "private": true, "type": "module" }');
run("npm", "install", "--offline", "--no-audit", process.env.TARBALL);

const browser = await browse(project);
after(() => browser.close());

async function assertPageWorks(path) {
  const page = await browser.open(path);
  assert.deepEqual(page.errors, []);
  assert.equal(await page.evaluate(() => globalThis.result), EXPECTED);
}

const installed = (path) => join(project, "node_modules/bytelane", path);

for (const [name, node] of [
  ["this Node", process.execPath],
  ["the oldest Node", process.env.OLDEST_NODE],
]) {
  test(`${name}, by import and by require, with one state`, () => {
    assert.equal(run(node, "main.js"), EXPECTED);
    assert.equal(run(node, "--disallow-code-generation-from-strings", "main.js"), EXPECTED);
    assert.deepEqual(run(node, "both.cjs").split("\n"), Array(2).fill(`${EXPECTED} true true`));
  });
}

test("the oldest Node that is tested is the oldest that is claimed", () => {
  const { engines } = JSON.parse(readFileSync(installed("package.json"), "utf8"));
  assert.equal(engines.node, `>=${run(process.env.OLDEST_NODE, "-p", "parseInt(process.versions.node)")}`);
});

test("Jest, with no configuration", () => {
  const { numPassedTests } = JSON.parse(run("jest", "--projects", "jest", "--json", "--no-cache"));
  assert.equal(numPassedTests, 1);
});

test("the manual is there, with the pages that it links to", () => {
  for (const [page, folder] of [
    ["README.md", "."],
    ["dist/docs/browser.md", "dist/docs"],
  ]) {
    const links = [...readFileSync(installed(page), "utf8").matchAll(/\]\(([^#):]+)[#)]/g)];
    assert.ok(links.length > 0, page);
    for (const [, link] of links) assert.ok(existsSync(installed(join(folder, link))), link);
  }
});

test("a host that forbids compiling from bytes", () => {
  const [advice, result] = run("node", "--experimental-vm-modules", "no-compiling.js").split("\n");
  assert.match(advice, /forbids compiling .* loadModule/);
  assert.equal(result, EXPECTED);
});

test("a plain module script, under a policy that forbids eval", async () => {
  writePage(
    "plain.html",
    `<meta http-equiv="Content-Security-Policy" content="script-src 'self' 'unsafe-inline' 'wasm-unsafe-eval'">
    <script type="module">
      import * as bytelane from "./node_modules/bytelane/dist/bytelane.js";
      import { job } from "./job.js";
      globalThis.result = job(bytelane);
    </script>`,
  );
  await assertPageWorks("plain.html");
});

test("a Web Worker", async () => {
  writePage(
    "worker.html",
    `<script>
      const worker = new Worker("worker.js", { type: "module" });
      globalThis.result = new Promise((done) => (worker.onmessage = worker.onerror = (event) => done(event.data)));
    </script>`,
  );
  await assertPageWorks("worker.html");
});

test("Vite", async () => {
  writePage("index.html", '<script type="module" src="main.js"></script>');
  run("vite", "build", "--base=./", "--outDir=vite");
  await assertPageWorks("vite/");
});

test("webpack", async () => {
  const output = { path: project, filename: "webpack.js" };
  const stats = await promisify(webpack)({
    mode: "production",
    context: project,
    entry: "./main.js",
    output,
  });
  assert.deepEqual(stats.compilation.errors, []);
  writePage("webpack.html", '<script src="webpack.js"></script>');
  await assertPageWorks("webpack.html");
});

test("esbuild", async () => {
  run("esbuild", "main.js", "--bundle", "--minify", "--outfile=esbuild.js");
  writePage("esbuild.html", '<script src="esbuild.js"></script>');
  await assertPageWorks("esbuild.html");
});

test("a bundle that both imports and requires it has one copy", () => {
  for (const platform of ["browser", "node"]) {
    run("esbuild", "both-bundled.js", "--bundle", `--platform=${platform}`, "--outfile=bundled.cjs");
    assert.equal(run("node", "bundled.cjs"), "true");
  }
});

test("publint finds no fault", () => {
  run("publint", "run", process.env.TARBALL, "--strict");
});

test("the types of every entry resolve under every module setting, old ones included", () => {
  run("attw", process.env.TARBALL, "--no-definitely-typed", "--entrypoints", ".", "motion", "portable");
});

test("strict TypeScript, with and without the DOM's types", () => {
  const strict = ["--strict", "--exactOptionalPropertyTypes", "--noEmit", "--target", "es2022"];
  run("tsc", ...strict, "--module", "nodenext", "--lib", "es2022", "anywhere.ts");
  run("tsc", ...strict, "--module", "node16", "--lib", "es2022", "required.cts");
  run("tsc", ...strict, "--module", "preserve", "--lib", "es2022,dom", "anywhere.ts", "page.ts");
});
