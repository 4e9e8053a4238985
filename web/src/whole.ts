// Runs the exports that must see a whole image at once, which the window may be too small for.
// Pixels from outside go to an instance that has room for them.

import { BYTE } from "./elements.js";
import { aligned, type Engine, HEAP, scratchEngine, WINDOW, WINDOW_BYTES } from "./engine.js";
import { separate, spansMeet } from "./overlap.js";
import { type Plane, refuseLost, rowBytes } from "./plane.js";
import { copyPixels } from "./rows.js";
import { type Job, type Kernel, run } from "./tiles.js";

/** Leaves room in one memory for a source, and for a result or a list of its regions. */
const MAX_BYTES = 2 ** 29;

export interface WholeJob extends Pick<Job, "parameters" | "collect"> {
  /** @param spare The address of the `spareBytes`. */
  readonly kernel: (running: Engine, spare: number) => Kernel;
  readonly src: Plane;
  /** Of the shape of `src`. */
  readonly out?: Plane;
  /** Whether the kernel changes `out` in place, which must first be given the pixels of `src`. */
  readonly inPlace?: boolean;
  readonly spareBytes?: number;
}

function copyOver(out: Plane, src: Plane): void {
  separate(src, out, false);
  copyPixels(out, src);
}

/** Refuses an image that is too large, before a result is made for it. */
export function checkWhole(src: Plane): void {
  const bytes = rowBytes(src) * src.height;
  if (bytes > MAX_BYTES) {
    throw new RangeError(`${src.name} must have at most ${MAX_BYTES} bytes of pixels, but has ${bytes}`);
  }
}

/** Returns what the kernel returns. `src` has passed `checkWhole`. */
export function runWhole(job: WholeJob): number {
  const { src, out, inPlace, spareBytes = 0 } = job;
  const common = { ...job, type: BYTE, shape: src };
  const { home } = out ?? src;
  const isBeside = src.buffer === home?.buffer;
  if (home && out && inPlace) {
    if (isBeside && src.offset === out.offset && src.stride === out.stride) refuseLost(src);
    else copyOver(out, src);
    return run({ ...common, kernel: job.kernel(home, WINDOW), a: out });
  }
  if (home && isBeside && !(out && spansMeet(src, out)) && spareBytes <= WINDOW_BYTES) {
    return run({ ...common, kernel: job.kernel(home, WINDOW), a: src });
  }

  if (out) refuseLost(out);
  const stride = rowBytes(src);
  const bytes = aligned(stride * src.height);
  const resultAt = out && !inPlace ? bytes : 0;
  const running = scratchEngine(resultAt + bytes + spareBytes);
  const { buffer } = running;
  const copyAt = (offset: number): Plane => ({
    ...src,
    buffer,
    home: running,
    block: undefined,
    offset,
    stride,
  });
  const [a, result] = [copyAt(HEAP), copyAt(HEAP + resultAt)];
  copyPixels(a, src);
  const kernel = job.kernel(running, HEAP + resultAt + bytes);
  const returned = run({ ...common, kernel, a, out: out && result });
  if (out) copyPixels(out, result);
  return returned;
}
