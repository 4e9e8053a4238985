// Connects the page's controls to a source of frames and the detector.

import { showRegions } from "./boxes.js";
import { Comparison } from "./comparison.js";
import { runVectors } from "./conformance.js";
import { element, notify, say, watchResult } from "./page.js";
import { ignoredRegion, watchRegion } from "./region.js";
import { decode, openCamera, openPair, openScene, openVideo, sizeOf } from "./sources.js";
import { Watcher } from "./watcher.js";

/** @typedef {import("./sources.js").Source} Source */

/** How many frames the times are the median of. A still picture is compared this often too. */
const SAMPLES = 15;

const [view, threshold, pause] = ["view", "threshold", "pause"].map(element);
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {Source | undefined} */
let source;
/** @type {Watcher | Comparison | undefined} */
let detector;
/** @type {import("./comparison.js").Outcome[]} */
let samples = [];
let isPaused = false;
/** An image that waits for its partner. @type {Awaited<ReturnType<typeof decode>>[]} */
let waiting = [];
/** Counts the choices of source, so that a slow one cannot replace a later one. */
let choices = 0;

function listNames() {
  const names = waiting.length > 0 ? waiting.map(({ name }) => name) : (source?.names ?? []);
  const items = names.map((textContent) => Object.assign(document.createElement("li"), { textContent }));
  element("names").replaceChildren(...items);
}

/** @type {(paused: boolean) => void} */
function setPaused(paused) {
  isPaused = paused;
  source?.setPaused?.(paused);
  pause.textContent = paused ? "Play" : "Pause";
}

/** @type {(next: Source | undefined, button?: string) => void} */
function setSource(next, button) {
  source?.stop?.();
  [source, samples] = [next, []];
  for (const id of ["scene", "camera", "video", "images"]) element(id).ariaPressed = String(id === button);
  pause.disabled = !next?.next;
  setPaused(button === "scene" && reducedMotion.matches);
}

/** @type {(next: Watcher | Comparison, second: import("bytelane").Drawable) => void} */
function setDetector(next, second) {
  next.advance(second);
  if (next.constructor !== detector?.constructor) {
    // A detector adapts by itself, but two images need a threshold.
    threshold.valueAsNumber = next instanceof Watcher ? 0 : 24;
    settingsChanged();
  }
  detector?.dispose();
  [detector, samples] = [next, []];
  clearFigures();
  const { width, height } = detector.current;
  Object.assign(view, { width, height });
  element("result").style.setProperty("--aspect", width / height);
  element("result").classList.toggle("portrait", height > width);
  const job = next instanceof Watcher ? "find what moves in" : "compare, count and paint";
  element("job").textContent = `${job} ${sizeOf(view)} pixels`;
}

/** @type {(frame: OffscreenCanvasRenderingContext2D) => void} */
function advance(frame) {
  if (sizeOf(frame.canvas) === sizeOf(view)) return detector.advance(frame);
  setDetector(new Watcher(frame), frame);
  notify("The picture changed size, so the detector restarted.");
}

/** @type {(button: string, open: () => Source | Promise<Source | undefined>) => Promise<void>} */
async function choose(button, open) {
  const choice = ++choices;
  /** @type {Source | undefined} */
  let opened;
  if (button !== "images") waiting = [];
  if (button === "camera")
    say("Waiting for the camera. If the browser asks, allow this page to use it.", "state");
  try {
    opened = await open();
    if (choice !== choices) return opened?.stop?.();
    if (!opened) return say("Now add a second image of the same size.", "state");
    setDetector(opened.next ? new Watcher(opened.first) : new Comparison(opened.first), opened.second);
    setSource(opened, button);
    say("");
    notify("");
  } catch (error) {
    if (opened !== source) opened?.stop?.();
    if (choice !== choices) return;
    say(button === "camera" ? `The camera cannot be used: ${error.message}` : error.message);
  } finally {
    listNames();
  }
}

/** @type {(files: File[]) => Promise<void>} */
function addFiles(files) {
  const videos = files.filter(({ type }) => type.startsWith("video/")).length;
  if (videos > 0) {
    return choose("video", () => {
      if (videos > 1) throw new Error(`Choose one video, not ${videos}.`);
      if (files.length > 1) throw new Error("Choose a video or two images, not both.");
      return openVideo(files[0]);
    });
  }
  // If another source is chosen while these are decoded, they join a list that was abandoned.
  const images = waiting;
  return choose("images", async () => {
    if (files.length > 2) throw new Error(`Choose two images, not ${files.length}.`);
    images.push(...(await Promise.all(files.map(decode))));
    return images.length >= 2 ? openPair(images.splice(0).slice(-2)) : undefined;
  });
}

function tick() {
  requestAnimationFrame(tick);
  if (!source) return;
  try {
    const isStill = isPaused || !source.next;
    const frame = isStill ? undefined : source.next();
    if (frame) advance(frame);
    else if (!isStill || samples.length >= SAMPLES) return;
    const result = detector.show(view, threshold.valueAsNumber, ignoredRegion());
    samples = [...samples, result].slice(-SAMPLES);
    if (result.restarted) notify("Most of the picture changed, so the detector restarted.");
    showRegions(view, result.regions);
    element("count").textContent = result.count.toLocaleString("en");
    if (samples.length === SAMPLES) showTimes();
  } catch (error) {
    setSource(undefined);
    listNames();
    view.getContext("2d").reset();
    showRegions(view, []);
    clearFigures();
    say(error.message);
  }
}

function clearFigures() {
  for (const figure of document.querySelectorAll("dd")) figure.textContent = "–";
}

function showTimes() {
  /** @type {(key: "ourTime" | "plainTime") => number} */
  const median = (key) => samples.map((sample) => sample[key]).sort((a, b) => a - b)[samples.length >> 1];
  const [ours, plain] = [median("ourTime"), median("plainTime")];
  element("our-time").textContent = `${ours.toFixed(2)} ms`;
  element("plain-time").textContent = `${plain.toFixed(2)} ms`;
  element("ratio").textContent = ours > 0 ? `${(plain / ours).toFixed(1)}×` : "–";
}

function settingsChanged() {
  samples = [];
  element("threshold-value").textContent = threshold.value;
}

watchRegion(settingsChanged);
// The boxes' outlines depend on how large the picture is shown.
watchResult(() => samples.shift());
threshold.oninput = settingsChanged;
pause.onclick = () => setPaused(!isPaused);
element("scene").onclick = () => choose("scene", openScene);
element("camera").onclick = () => choose("camera", openCamera);
element("images").onclick = () => element("files").click();
element("files").onchange = ({ target }) => {
  if (target.files.length > 0) addFiles([...target.files]);
  target.value = "";
};
element("video").onclick = () => element("film").click();
element("film").onchange = ({ target }) => {
  const [file] = target.files;
  if (file) choose("video", () => openVideo(file));
  target.value = "";
};
document.ondragover = (event) => event.preventDefault();
document.ondrop = (event) => {
  event.preventDefault();
  if (event.dataTransfer.files.length > 0) addFiles([...event.dataTransfer.files]);
};

element("check").onclick = async () => {
  const report = element("report");
  report.textContent = "Running…";
  report.textContent = await runVectors().catch((error) => `The vectors could not be run: ${error.message}`);
  report.scrollIntoView({ block: "nearest" });
};

choose("scene", openScene);
tick();
