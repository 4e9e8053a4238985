// `cargo xtask bench web [FILTER]`: the package beside its peers and its targets.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { cpus } from "node:os";
import { gzipSync } from "node:zlib";
import { browse } from "../scripts/chromium.js";
import { MASKS, measure, median } from "./motion.js";
import { columnOfOneImage, manyImages } from "./scaling.js";
import { CONTENDERS } from "./whole-job.js";

const OPENCV = "node_modules/@techstark/opencv-js";
const BLANK = "test/support/blank.html";
const STARTS = 11;
/** How many times faster than the plain loop and than opencv.js. */
const TARGETS = { arrays: [4, 10], images: [12, 25] };
/** The same for the whole job. */
const JOB_TARGETS = { "wasm memory": [4, 8], "plain array": [2, 4] };
const JOB_RUNS = 3;
const OPENCV_PEER = { arrays: "opencvArrays", images: "opencvImages" };
const LABELS = {
  loop: "one hand-written JS loop",
  opencvArrays: "opencv.js, plain typed arrays",
  opencvImages: "opencv.js, matrices in its memory",
  arrays: "bytelane, plain typed arrays",
  images: "bytelane, images in wasm memory",
};

/** @type {(met: boolean, target: string) => string} */
const verdict = (met, target) => `(target ${target}: ${met ? "met" : "MISSED"})`;

/** @type {(result: ReturnType<typeof measure>) => void} */
function printMotion({ selected, times }) {
  console.log(`  diffMask then fillMasked on 1080p RGBA, ${(100 * selected).toFixed(0)}% of pixels changed`);
  for (const [name, time] of Object.entries(times)) {
    const ratios = (TARGETS[name] ?? []).map((target, index) => {
      const ratio = [times.loop, times[OPENCV_PEER[name]]][index] / time;
      return `${ratio.toFixed(1).padStart(5)}x ${["the loop", "opencv.js"][index]} ${verdict(ratio >= target, `${target}x`)}`;
    });
    console.log(
      `  ${LABELS[name].padEnd(34)}${time.toFixed(2).padStart(7)} ms ${ratios.join(" ")}`.trimEnd(),
    );
  }
}

/**
 * Times each contender afresh a few times. They take turns, so that they share any disturbance.
 * @type {(timeAlone: (name: string) => number | Promise<number>) => Promise<void>}
 */
async function printWholeJob(timeAlone) {
  const runs = Object.fromEntries(Object.keys(CONTENDERS).map((name) => [name, []]));
  for (let run = 0; run < JOB_RUNS; run++) {
    for (const name in runs) runs[name].push(await timeAlone(name));
  }
  console.log("  1080p RGBA to boxes, at a shrink of 4");
  for (const name in runs) console.log(`  ${name.padEnd(38)}${median(runs[name]).toFixed(2).padStart(7)} ms`);
  const best = (start) =>
    Math.min(
      ...Object.keys(runs)
        .filter((name) => name.startsWith(start))
        .map((name) => median(runs[name])),
    );
  for (const [home, targets] of Object.entries(JOB_TARGETS)) {
    for (const [index, peer] of ["tuned JavaScript", `opencv.js, ${home}`].entries()) {
      const ratio = best(peer) / best(`bytelane, ${home}`);
      console.log(
        `  from ${home}: ${ratio.toFixed(1)}x ${peer.split(",")[0]} ${verdict(ratio >= targets[index], `${targets[index]}x`)}`,
      );
    }
  }
}

/** What `script` prints in a fresh process. @type {(script: string) => number} */
const inNewNode = (script) =>
  Number(execFileSync(process.execPath, ["--input-type=module", "--eval", script]));

/** @type {(time: (entry: string) => number | Promise<number>) => Promise<void>} */
async function printStarts(time) {
  for (const entry of ["bytelane", "motion"]) {
    const times = [];
    while (times.length < STARTS) times.push(await time(entry));
    const middle = median(times);
    console.log(
      `  from importing ${entry}.js to the first result: ${middle.toFixed(1)} ms ${verdict(middle <= 20, "20 ms")}`,
    );
  }
}

/**
 * Runs in a fresh process or page. The detector's first result is that of a VGA frame.
 * @type {(url: string) => Promise<number>}
 */
async function timeStart(url) {
  const frame = new Uint8Array(640 * 480 * 4).fill(9);
  const start = performance.now();
  const { absDiff, MotionDetector } = await import(url);
  const isRight = absDiff
    ? absDiff(Uint8Array.of(3), Uint8Array.of(10))[0] === 7
    : new MotionDetector({ width: 640, height: 480 }).detect(frame).length === 0;
  if (!isRight) throw new Error("wrong result");
  return performance.now() - start;
}

/** @type {<T>(work: (browser: Awaited<ReturnType<typeof browse>>) => Promise<T>) => Promise<T>} */
async function inChromium(work) {
  const browser = await browse(".");
  try {
    console.log(`  Chromium ${browser.version}`);
    return await work(browser);
  } finally {
    await browser.close();
  }
}

/** @type {Record<string, () => unknown>} */
const CASES = {
  size() {
    const gzipped = (file) => gzipSync(readFileSync(file)).length;
    const size = gzipped("dist/bytelane.js");
    console.log(`  default entry, gzipped: ${size} bytes ${verdict(size <= 80_000, "80000")}`);
    const motion = gzipped("dist/motion.js");
    console.log(`  motion entry, gzipped: ${motion} bytes ${verdict(motion <= 30_000, "30000")}`);
    console.log(`  portable entry, gzipped: ${gzipped("dist/portable.js")} bytes`);
    console.log(`  opencv.js, gzipped: ${gzipped(`${OPENCV}/dist/opencv.js`)} bytes`);
  },
  // As in Chromium below, the program has loaded a file of its own first.
  "node start": () =>
    printStarts((entry) =>
      inNewNode(`await import("./demo/plain.js"); console.log(await (${timeStart})("./dist/${entry}.js"))`),
    ),
  "chromium start": () =>
    inChromium((browser) =>
      printStarts(async (entry) => {
        const page = await browser.open(BLANK);
        // A real page has loaded a script of its own by then, and its process has finished starting.
        await page.evaluate(() => import("/demo/plain.js"));
        await page.waitForTimeout(300);
        const time = await page.evaluate(timeStart, `/dist/${entry}.js`);
        await page.close();
        return time;
      }),
    ),
  "node whole job": () =>
    printWholeJob((name) =>
      inNewNode(`import { createRequire } from "node:module";
        import { timeContender } from "./bench/whole-job.js";
        const cv = ${name.startsWith("opencv")} && await createRequire(process.cwd() + "/")("./${OPENCV}");
        console.log(await timeContender("${name}", cv));`),
    ),
  // Each page has a context of its own, and so a process.
  "chromium whole job": () =>
    inChromium((browser) =>
      printWholeJob(async (name) => {
        const page = await browser.open(BLANK);
        if (name.startsWith("opencv")) await page.addScriptTag({ url: `/${OPENCV}/dist/opencv.js` });
        const run = async (name) =>
          (await import("/bench/whole-job.js")).timeContender(name, await globalThis.cv);
        const time = await page.evaluate(run, name);
        await page.close();
        return time;
      }),
    ),
  "node scaling"() {
    for (const [job, ratio, target] of [
      ["3000 images against 300", manyImages(), 15],
      ["a column to its own image against to another", columnOfOneImage(), 2],
    ]) {
      console.log(`  ${job}: ${ratio.toFixed(1)}x the time ${verdict(ratio <= target, `${target}x`)}`);
    }
  },
  async "node memory"() {
    const { diffMask, fillMasked, memoryBytes, WasmImage } = await import("../dist/bytelane.js");
    const [width, height] = [640, 360];
    const pixels = { data: new Uint8ClampedArray(4 * width * height), width, height };
    const [previous, mask] = [new WasmImage(width, height), new WasmImage(width, height, { channels: 1 })];
    const marks = [];
    for (let frame = 1; frame <= 10_000; frame++) {
      pixels.data[frame] = 255;
      const image = WasmImage.from(pixels);
      diffMask(previous, image, 24, { out: mask });
      fillMasked(pixels, mask, [0, 0, 0, 0]);
      image.dispose();
      if (frame === 1000 || frame === 10_000) marks.push([memoryBytes(), process.memoryUsage.rss()]);
    }
    const [[wasmEarly, early], [wasmLate, late]] = marks;
    console.log(
      `  wasm memory after 1000 and 10000 frames: ${wasmEarly} and ${wasmLate} bytes ${verdict(wasmLate === wasmEarly, "flat")}`,
    );
    console.log(`  resident memory: ${(early / 1e6).toFixed(0)} and ${(late / 1e6).toFixed(0)} MB`);
  },
};

for (const mask of Object.keys(MASKS)) {
  CASES[`node ${mask}`] = async () => {
    printMotion(measure(mask, await createRequire(import.meta.url)(`../${OPENCV}`)));
  };
  CASES[`chromium ${mask}`] = () =>
    inChromium(async (browser) => {
      const page = await browser.open(BLANK);
      await page.addScriptTag({ url: `/${OPENCV}/dist/opencv.js` });
      const run = async (name) => (await import("/bench/motion.js")).measure(name, await globalThis.cv);
      printMotion(await page.evaluate(run, mask));
    });
}

const filter = process.argv[2] ?? "";
const chosen = Object.entries(CASES).filter(([name]) => name.includes(filter));
const { version } = JSON.parse(readFileSync(`${OPENCV}/package.json`, "utf8"));
console.log(`${cpus()[0].model}, Node ${process.version}, opencv.js ${version}. Times are medians.`);
if (chosen.length === 0) console.log(`No case matches. The cases are: ${Object.keys(CASES).join(", ")}.`);
for (const [name, run] of chosen) {
  console.log(name);
  await run();
}
