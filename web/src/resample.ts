// Turns, flips and scales a video frame's cells.

import { aligned, HEAP, scratchEngine } from "./engine.js";
import { newMask, type Plane } from "./plane.js";
import { copyPixels } from "./rows.js";

/** One side of the stored frame. */
export interface Side {
  /** Its cells, and those of the side that shows it. */
  readonly stored: number;
  readonly shown: number;
  /** The stored cells for each shown one. */
  readonly step: number;
  readonly isReversed: boolean;
}

/** Gives `cells` the stored cells that `write` makes, as they are shown. */
export function resample(
  cells: Plane,
  x: Side,
  y: Side,
  isSideways: boolean,
  write: (stored: Plane) => void,
): void {
  // Each part is followed by what `detector_resample` may read past it.
  const lineAt = HEAP + aligned(x.stored * (y.stored + 1) + 16);
  const placesAt = lineAt + aligned(x.stored + 1);
  const outAt = placesAt + 4 * (x.shown + y.shown);
  const room = scratchEngine(outAt + x.shown * y.shown - HEAP);
  write(newMask(x.stored, y.stored, room, HEAP));

  let at = placesAt >>> 2;
  for (const { stored, shown, step, isReversed } of [x, y]) {
    for (let cell = 0; cell < shown; cell++) {
      const along = Math.max(0, Math.min((cell + 0.5) * step - 0.5, stored - 1));
      room.words[at++] = 256 * (isReversed ? stored - 1 - along : along);
    }
  }
  const { width, height } = cells;
  const pitches: [number, number] = isSideways ? [width, 1] : [1, width];
  room.wasm.detector_resample(HEAP, x.stored, lineAt, placesAt, x.shown, y.shown, outAt, ...pitches);
  copyPixels(cells, newMask(width, height, room, outAt));
}
