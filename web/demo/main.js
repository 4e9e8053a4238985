// Connects the page's controls to a source of frames and the detector.

import { Detector } from "./detector.js";
import { CLOCK, decode, openCamera, openPair, openScene, sizeOf } from "./sources.js";

/** How many frames the times are the median of. A still pair is compared this often too. */
const SAMPLES = 15;

/** @type {(id: string) => HTMLElement} */
const element = (id) => document.getElementById(id);
const [view, stage, threshold, ignore] = ["view", "stage", "threshold", "ignore"].map(element);

/** @type {import("./sources.js").Source | undefined} */
let source;
/** @type {Detector | undefined} */
let detector;
/** @type {ReturnType<Detector["show"]>[]} */
let samples = [];
let region = CLOCK;
/** An image that waits for its partner. */
let waiting = [];
/** Counts the choices of source, so that a slow one cannot replace a later one. */
let choices = 0;

/** @type {(text: string) => void} */
function say(text) {
  Object.assign(element("message"), { textContent: text, hidden: !text });
}

/** @type {(names: string[]) => void} */
function listNames(names) {
  const items = names.map((textContent) => Object.assign(document.createElement("li"), { textContent }));
  element("names").replaceChildren(...items);
}

/** @type {(button: string, open: () => Promise<import("./sources.js").Source | undefined>) => Promise<void>} */
async function choose(button, open) {
  const choice = ++choices;
  try {
    const opened = await open();
    if (choice !== choices) return opened?.stop?.();
    if (!opened) return say("Now add a second image of the same size.");
    const next = new Detector(opened.first);
    source?.stop?.();
    detector?.dispose();
    [source, detector, samples] = [opened, next, []];
    const { width, height } = detector.current;
    Object.assign(view, { width, height });
    stage.style.maxWidth = `${(75 * width) / height}vh`;
    element("size").textContent = sizeOf(view);
    for (const id of ["scene", "camera", "images"]) element(id).ariaPressed = String(id === button);
    if (button !== "images") listNames([]);
    say("");
  } catch (error) {
    say(button === "camera" ? `The camera cannot be used: ${error.message}` : error.message);
  }
}

/** @type {(files: File[]) => Promise<void>} */
function addImages(files) {
  return choose("images", async () => {
    if (files.length > 2) throw new Error(`Choose two images, not ${files.length}.`);
    const images = [...waiting, ...(await Promise.all(files.map(decode)))].slice(-2);
    waiting = images.length === 1 ? images : [];
    const opened = images.length === 2 ? openPair(images) : undefined;
    listNames(images.map(({ name }) => name));
    return opened;
  });
}

function tick() {
  requestAnimationFrame(tick);
  try {
    const frame = source?.next();
    if (frame) detector.advance(frame);
    else if (!source?.isStill || samples.length >= SAMPLES) return;
    const result = detector.show(view, threshold.valueAsNumber, ignore.checked ? region : undefined);
    samples = [...samples, result].slice(-SAMPLES);
    const median = (key) => samples.map((sample) => sample[key]).sort((a, b) => a - b)[samples.length >> 1];
    const [ours, plain] = [median("ourTime"), median("plainTime")];
    element("our-time").textContent = `${ours.toFixed(2)} ms`;
    element("plain-time").textContent = `${plain.toFixed(2)} ms`;
    element("ratio").textContent = ours > 0 ? `${(plain / ours).toFixed(1)}×` : "–";
    element("count").textContent = result.count.toLocaleString("en");
  } catch (error) {
    source?.stop?.();
    source = undefined;
    say(error.message);
  }
}

function settingsChanged() {
  samples = [];
  element("threshold-value").textContent = threshold.value;
  const { left, top, right, bottom } = region;
  element("region").hidden = !ignore.checked;
  element("region").style.inset = [top, 1 - right, 1 - bottom, left]
    .map((part) => `${100 * part}%`)
    .join(" ");
}

/** @type {(event: PointerEvent) => number[]} */
function pointOf({ clientX, clientY }) {
  const { x, y, width, height } = view.getBoundingClientRect();
  return [(clientX - x) / width, (clientY - y) / height].map((part) => Math.min(Math.max(part, 0), 1));
}

stage.onpointerdown = (down) => {
  if (down.pointerType === "touch" && !ignore.checked) return;
  const [x0, y0] = pointOf(down);
  stage.setPointerCapture(down.pointerId);
  stage.onpointermove = (move) => {
    const [x1, y1] = pointOf(move);
    region = {
      left: Math.min(x0, x1),
      top: Math.min(y0, y1),
      right: Math.max(x0, x1),
      bottom: Math.max(y0, y1),
    };
    ignore.checked = true;
    settingsChanged();
  };
};
stage.onlostpointercapture = () => {
  stage.onpointermove = null;
};

threshold.oninput = ignore.oninput = settingsChanged;
element("scene").onclick = () => choose("scene", openScene);
element("camera").onclick = () => choose("camera", openCamera);
element("images").onclick = () => element("files").click();
element("files").onchange = ({ target }) => {
  addImages([...target.files]);
  target.value = "";
};
document.ondragover = (event) => event.preventDefault();
document.ondrop = (event) => {
  event.preventDefault();
  if (event.dataTransfer.files.length > 0) addImages([...event.dataTransfer.files]);
};

element("check").onclick = async () => {
  const report = element("report");
  report.textContent = "Running…";
  try {
    const suite = await import("./suite/module.js");
    const [response] = await Promise.all([fetch("suite/vectors.bin"), suite.default()]);
    report.textContent = suite.run(new Uint8Array(await response.arrayBuffer()), []).text;
  } catch (error) {
    report.textContent = `The vectors could not be run: ${error.message}`;
  }
};

choose("scene", openScene);
tick();
