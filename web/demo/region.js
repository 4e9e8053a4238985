// The region to ignore, which is chosen by dragging on the picture or with four sliders.

import { element } from "./page.js";
import { CLOCK } from "./scene.js";

/** @typedef {import("./comparison.js").Region} Region */

/** A drag that is narrower or flatter than this, in pixels, is a click that slipped. */
const MIN_DRAG = 8;

const [stage, outline, ignore] = ["stage", "region", "ignore"].map(element);
const sliders = ["left", "top", "width", "height"].map((name) => element(`region-${name}`));

let region = CLOCK;

/** @type {() => Region | undefined} */
export const ignoredRegion = () => (ignore.checked ? region : undefined);

/** @param {() => void} changed */
export function watchRegion(changed) {
  /** @type {(next: Region, isOn: boolean) => void} */
  function set(next, isOn) {
    region = next;
    ignore.checked = isOn;
    outline.hidden = !isOn;
    const { left, top, right, bottom } = region;
    outline.style.inset = [top, 1 - right, 1 - bottom, left].map((part) => `${100 * part}%`).join(" ");
    changed();
  }

  /** The sliders are left alone when they set it, so that they keep a size that the edge cuts off. */
  function setSliders() {
    const { left, top, right, bottom } = region;
    for (const [i, part] of [left, top, right - left, bottom - top].entries()) sliders[i].value = 100 * part;
  }

  ignore.oninput = () => set(region, ignore.checked);
  for (const slider of sliders) slider.oninput = () => set(regionOfSliders(), true);

  stage.onpointerdown = (down) => {
    if (down.button !== 0) return;
    const before = [region, ignore.checked];
    stage.setPointerCapture(down.pointerId);
    stage.onpointermove = (move) => {
      const dragged = regionBetween(down, move);
      if (dragged) set(dragged, true);
      else set(...before);
    };
    stage.onpointerup = () => region === before[0] || setSliders();
    // The browser cancels a touch once it takes it for a pinch.
    stage.onpointercancel = () => set(...before);
  };
  stage.onlostpointercapture = () => {
    stage.onpointermove = stage.onpointerup = stage.onpointercancel = null;
  };
  set(region, false);
  setSliders();
}

/** @returns {Region} */
function regionOfSliders() {
  const [left, top, width, height] = sliders.map((slider) => slider.valueAsNumber / 100);
  return { left, top, right: Math.min(left + width, 1), bottom: Math.min(top + height, 1) };
}

/** @type {(from: PointerEvent, to: PointerEvent) => Region | undefined} */
function regionBetween(from, to) {
  const { x, y, width, height } = stage.getBoundingClientRect();
  /** @type {(ends: number[], start: number, size: number) => number[]} */
  const fractions = (ends, start, size) =>
    ends.map((end) => Math.min(Math.max((end - start) / size, 0), 1)).sort((a, b) => a - b);
  const [left, right] = fractions([from.clientX, to.clientX], x, width);
  const [top, bottom] = fractions([from.clientY, to.clientY], y, height);
  const isDrag = (right - left) * width >= MIN_DRAG && (bottom - top) * height >= MIN_DRAG;
  return isDrag ? { left, top, right, bottom } : undefined;
}
