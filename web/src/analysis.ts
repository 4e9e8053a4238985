// The module's detector for frames of one size. It sees only their cells, and runs in an instance of
// its own, so nothing needs freeing.

import { integer, rateBits } from "./check.js";
import { aligned, CALL, type Engine, engine, HEAP, separateEngine } from "./engine.js";
import { writeLuma } from "./luma.js";
import { bytesOf, newMask, type Plane } from "./plane.js";
import { MAX_MASK_SIDE, REGION_BYTES, readRegions } from "./region-list.js";
import { reweigh, rgbColours } from "./reweigh.js";
import type { FullImage, PixelFormat, Region } from "./types.js";

const MAX_CELLS = 2 ** 26;

/** The size of a frame as it is shown, and its division into cells. */
export interface Grid {
  readonly width: number;
  readonly height: number;
  readonly shrink: number;
  readonly columns: number;
  readonly rows: number;
}

/** What can change between frames. */
export interface Settings {
  readonly threshold: number;
  readonly learningRate: number;
  /** In the frame's pixels. The default depends on the shrink. */
  readonly minArea: number | undefined;
  readonly minFrames: number;
  /** A mask of any size. */
  readonly zones: Plane | undefined;
}

/** The module's defaults, of which only the shrink depends on the size. */
export function defaultsFor(
  width: number,
  height: number,
): { shrink: number; threshold: number; learningRate: number; minCells: number } {
  const main = engine();
  main.wasm.detector_defaults(width, height, CALL);
  const learningRate = main.result(2) / 0x10000;
  return { shrink: main.result(0), threshold: main.result(1), learningRate, minCells: main.result(3) };
}

/** @param prefix What an error puts before `width` and `height`. */
export function gridOf(
  across: unknown,
  down: unknown,
  chosenShrink: number | undefined,
  prefix: string,
): Grid {
  const width = integer(across, `${prefix}width`, 1, MAX_MASK_SIDE);
  const height = integer(down, `${prefix}height`, 1, MAX_MASK_SIDE);
  const shrink = chosenShrink ?? defaultsFor(width, height).shrink;
  const [columns, rows] = [Math.floor(width / shrink), Math.floor(height / shrink)];
  const count = columns * rows;
  if (count < 1 || count > MAX_CELLS) {
    const expected = `1 to ${MAX_CELLS} cells of ${shrink}x${shrink} pixels`;
    throw new RangeError(`${prefix}width and height must give ${expected}, but give ${count}`);
  }
  return { width, height, shrink, columns, rows };
}

export class Analysis {
  /** Its heap holds the module's detector, the cells and the list. */
  readonly #own: Engine;
  /** Where a frame's luma, or the zones, are handed over. */
  readonly cells: Plane;
  readonly #list: number;
  /** No mask has more regions than a grid of single cells, so none is ever left out. */
  readonly #capacity: number;
  readonly #usualMinCells = defaultsFor(1, 1).minCells;
  #zones: Plane | undefined;
  /** Whether the background's luma is BT.709's. Its first frame decides. */
  #isBt709: boolean | undefined;

  constructor(readonly grid: Grid) {
    const { columns, rows } = grid;
    const detectorBytes = aligned(engine().wasm.detector_bytes(columns, rows));
    const listAt = detectorBytes + aligned(columns * rows);
    this.#capacity = Math.ceil(columns / 2) * Math.ceil(rows / 2);
    this.#own = separateEngine(listAt + this.#capacity * REGION_BYTES);
    this.cells = newMask(columns, rows, this.#own, HEAP + detectorBytes);
    this.#list = HEAP + listAt;
    expect(this.#own.wasm.detector_start(HEAP, columns, rows));
  }

  get mask(): FullImage<Uint8Array<ArrayBuffer>> {
    const { wasm, bytes } = this.#own;
    const { width, height } = this.cells;
    const start = wasm.detector_mask(HEAP);
    return { data: bytes.slice(start, start + width * height), width, height, channels: 1, stride: width };
  }

  get restarted(): boolean {
    return this.#own.wasm.detector_restarted(HEAP) !== 0;
  }

  reset(): void {
    this.#own.wasm.detector_reset(HEAP);
    this.#isBt709 = undefined;
  }

  /** The sign with which to `reweigh` a frame, or 0 if it has the background's weights. */
  changeOfWeights(isBt709: boolean): number {
    this.#isBt709 ??= isBt709;
    return Number(this.#isBt709) - Number(isBt709);
  }

  /** Gives the cells the luma of an image that has the grid's size. */
  writeCells(frame: Plane, format: PixelFormat): void {
    const { shrink } = this.grid;
    writeLuma(frame, format, shrink, this.cells);
    if (this.changeOfWeights(false) && frame.channels > 2)
      reweigh(this.cells, rgbColours(frame, format, shrink), 1);
  }

  /** Brings the cells from the levels of video to those of a canvas. */
  widenRange(): void {
    const { offset, width, height } = this.cells;
    this.#own.wasm.detector_widen_range(offset, width * height);
  }

  /** @param writeCells Gives the cells the luma of the next frame. */
  detect(settings: Settings, writeCells: () => void): Region[] {
    const { threshold, learningRate, minArea, minFrames, zones } = settings;
    const { wasm } = this.#own;
    const { shrink } = this.grid;
    if (zones !== this.#zones) {
      if (zones) this.#sampleZones(zones);
      expect(wasm.detector_zones(HEAP, zones ? this.cells.offset : 0));
      this.#zones = zones;
    }
    writeCells();
    const minCells = minArea === undefined ? this.#usualMinCells : Math.ceil(minArea / shrink ** 2);
    wasm.detector_tune(HEAP, threshold, rateBits(learningRate, "learningRate"), minCells, minFrames);
    const count = wasm.detector_detect(HEAP, this.cells.offset, this.#list, this.#capacity);
    expect(count >= 0);
    return readRegions(this.#own, this.#list, count, shrink);
  }

  /** Stretches `zones` over the frame. A cell is watched if all of its pixels are, as in Rust and C. */
  #sampleZones(zones: Plane): void {
    const { width, height, shrink, columns, rows } = this.grid;
    const hasCells = zones.width === columns && zones.height === rows;
    /** For each cell, the zones' pixels under its first pixel and its last. */
    const spans = (length: number, zoneSide: number, frameSide: number): [number, number][] => {
      const under = (pixel: number): number => Math.floor(((pixel + 0.5) * zoneSide) / frameSide);
      return Array.from({ length }, (_, cell) =>
        hasCells ? [cell, cell] : [under(cell * shrink), under((cell + 1) * shrink - 1)],
      );
    };
    const across = spans(columns, zones.width, width);
    const [from, to] = [bytesOf(zones), bytesOf(this.cells)];
    let at = 0;
    for (const [top, bottom] of spans(rows, zones.height, height)) {
      for (const [left, right] of across) {
        let least = 1;
        for (let y = top; y <= bottom; y++) {
          for (let x = left; x <= right; x++) least = Math.min(least, from[y * zones.stride + x] as number);
        }
        to[at++] = least;
      }
    }
  }
}

/** The module's answer to arguments that were checked here. */
function expect(accepted: number | boolean): void {
  if (!accepted) throw new Error("bytelane's module refused a detector's call, which is a bug in bytelane");
}
