// Where the selected pixels of a mask are.

import { checkOptions, integer } from "./check.js";
import { BYTES } from "./elements.js";
import { aligned, type Engine, engine } from "./engine.js";
import { fit, type Plane, readWhole } from "./plane.js";
import { MAX_MASK_SIDE, REGION_BYTES, readRegions } from "./region-list.js";
import type { Box, ImageLike, Region } from "./types.js";
import { checkWhole, runWhole } from "./whole.js";

/** The length of the first list, which fits in the window. If it is too short, the mask is read again. */
const USUAL_REGIONS = 4096;

function readMask(mask: unknown): Plane {
  const plane = readWhole(mask, "mask", BYTES);
  fit(plane, plane, true);
  checkWhole(plane);
  return plane;
}

/** The box around all selected pixels of `mask`, or `undefined` if there are none. */
export function bounds(mask: ImageLike): Box | undefined {
  let box: Box | undefined;
  const collect = (x: number, y: number, width: number, height: number): void => {
    if (width > 0) box = { x, y, width, height };
  };
  runWhole({ kernel: () => "bounds", src: readMask(mask), collect });
  return box;
}

/**
 * The 8-connected groups of selected pixels, in the order of their first pixels by rows. The time is
 * linear in the size of the mask, which has at most 65,535 pixels a side.
 *
 * @param options.minArea Groups of fewer pixels are left out.
 */
export function regions(mask: ImageLike, options?: { readonly minArea?: number | undefined }): Region[] {
  const { minArea = 0 } = checkOptions(options, ["minArea"]);
  const parameters = [integer(minArea, "minArea", 0, 0xffff_ffff)] as const;
  const src = readMask(mask);
  integer(src.width, "mask.width", 0, MAX_MASK_SIDE);
  integer(src.height, "mask.height", 0, MAX_MASK_SIDE);
  const scratchBytes = aligned(engine().wasm.regions_scratch_bytes(src.width));

  let found: Region[] = [];
  const list = (capacity: number): number => {
    const kernel = (running: Engine, spare: number) => (call: number) => {
      const count = running.wasm.regions(call, spare, spare + scratchBytes, capacity);
      if (count <= capacity) found = readRegions(running, spare + scratchBytes, count);
      return count;
    };
    return runWhole({ kernel, src, parameters, spareBytes: scratchBytes + capacity * REGION_BYTES });
  };
  // A third round is needed only if another thread changes the mask meanwhile.
  for (let capacity = USUAL_REGIONS; ; ) {
    const count = list(capacity);
    if (count <= capacity) return found;
    capacity = count;
  }
}
