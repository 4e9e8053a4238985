// Shows regions: as boxes on the picture, and as a list under it.

import { element } from "./page.js";

/** Two photographs can differ in a million places. */
const MAX_SHOWN = 100;
/** The width of a box's outline on the screen, however far the picture is scaled. */
const LINE = 2;

/** @type {(canvas: HTMLCanvasElement, regions: import("bytelane").Region[]) => void} */
export function showRegions(canvas, regions) {
  const shown = regions.slice(0, MAX_SHOWN);
  const context = canvas.getContext("2d");
  const line = Math.ceil((LINE * canvas.width) / canvas.clientWidth);
  Object.assign(context, { strokeStyle: "#19e05a", lineWidth: line });
  for (const { x, y, width, height } of shown)
    context.strokeRect(x - line / 2, y - line / 2, width + line, height + line);

  const total = `${regions.length.toLocaleString("en")} region${regions.length === 1 ? "" : "s"}`;
  element("region-count").textContent =
    shown.length < regions.length ? `${total}, of which these are the largest` : total;
  const lines = shown.map(({ x, y, width, height }) => `${width}×${height} at ${x}, ${y}`);
  element("regions").replaceChildren(
    ...lines.map((textContent) => Object.assign(document.createElement("li"), { textContent })),
  );
}

/** In the order that `showRegions` needs of a long list. @type {<T extends { area: number }>(regions: T[]) => T[]} */
export const largestFirst = (regions) => regions.sort((a, b) => b.area - a.area);
