// Runs a bulk export over planes. Those in its own memory are used where they lie. The others pass
// through a fixed window, a tile at a time, so that the copies stay in the processor's cache.

import type { ElementType } from "./elements.js";
import {
  CALL,
  CONSTANTS,
  type Engine,
  engine,
  PIXEL_BYTES,
  SLOT_BYTES,
  type Wasm,
  WINDOW,
} from "./engine.js";
import { bytesOf, type Plane, refuseLost, rowBytes, type Shape } from "./plane.js";
import { copyInWasm, copyRows } from "./rows.js";

/** A bulk export takes the address of a `Call`, and returns a count or sum, or -1. */
type BulkExport = (call: number) => number;

/**
 * The name of one, or a function that calls one with more arguments.
 * @internal
 */
export type Kernel =
  { [Name in keyof Wasm]: Wasm[Name] extends BulkExport ? Name : never }[keyof Wasm] | BulkExport;

/** Pixels, or the bytes of the values that every pixel has. */
export type Input = Plane | Uint8Array;

/** How the bytes of a mask hold its pixels. */
export interface Packing {
  readonly bits: number;
  /** The pixels in the first byte of a row that are not part of it. */
  readonly skipped: number;
}

export interface Job {
  readonly kernel: Kernel;
  readonly type: ElementType;
  readonly shape: Shape;
  readonly a: Input;
  /** If left out, the kernel is given `out` here. */
  readonly b?: Input | undefined;
  readonly out?: Plane | undefined;
  /** A third input. */
  readonly mask?: Plane | undefined;
  readonly packing?: Packing | undefined;
  readonly parameters?: readonly [number, number?] | undefined;
  /** How many times wider and taller `a` is than `shape`. */
  readonly shrink?: number;
  /** Whether the kernel reads `out` before it writes. */
  readonly updates?: boolean;
  /** Takes the results that the kernel left, after each tile. */
  readonly collect?: (first: number, second: number, third: number, fourth: number) => void;
  readonly thresholds?: Uint8Array;
  /** Whether the kernel writes only the pixels of `out` that the mask `a` selects. */
  readonly masked?: boolean;
}

// The fields of `Call` in crates/bytelane-wasm/steps/src/call.rs, by their index in words.
const FIELDS = CALL / 4;
const ELEMENT = 0;
const WIDTH = 1;
const HEIGHT = 2;
const CHANNELS = 3;
const A = 4;
const B = 7;
const OUT = 10;
const THRESHOLDS = 13;
const MASK = 16;
const PARAMETERS = 19;
const RESULTS = 21;

/** Returns the total of what the kernel returns. */
export function run(job: Job): number {
  const { shape, out, mask, parameters, thresholds, type } = job;
  const a = isPlane(job.a) ? job.a : undefined;
  const b = isPlane(job.b) ? job.b : undefined;
  if (a) refuseLost(a);
  if (b) refuseLost(b);
  if (out) refuseLost(out);
  if (mask) refuseLost(mask);
  if (shape.width === 0 || shape.height === 0) return 0;
  const running = costlier(costlier(a, b), costlier(out, mask))?.home ?? engine();
  const { words } = running;
  words[FIELDS + ELEMENT] = type.id;
  words[FIELDS + CHANNELS] = shape.channels;
  if (thresholds) setValues(running, THRESHOLDS, thresholds, CONSTANTS, type);
  if (a) setPlane(running, A, a);
  else setValues(running, A, job.a as Uint8Array, CONSTANTS, type);
  if (b || !job.b) setPlane(running, B, b ?? out);
  else setValues(running, B, job.b as Uint8Array, CONSTANTS + PIXEL_BYTES, type);
  setPlane(running, OUT, out);
  setPlane(running, MASK, mask);
  words[FIELDS + PARAMETERS] = parameters?.[0] ?? 0;
  words[FIELDS + PARAMETERS + 1] = parameters?.[1] ?? 0;
  const isTiled =
    needsWindow(running, a) ||
    needsWindow(running, b) ||
    needsWindow(running, out) ||
    needsWindow(running, mask);
  return isTiled ? runTiles(running, job) : invoke(running, job, shape);
}

/** Of the planes in wasm memories, the one that would cost most to copy chooses the instance. */
function costlier(first: Plane | undefined, second: Plane | undefined): Plane | undefined {
  return first?.home && !(second?.home && second.stride > first.stride) ? first : second;
}

function isPlane(input: Input | undefined): input is Plane {
  return input !== undefined && !ArrayBuffer.isView(input);
}

function needsWindow({ buffer }: Engine, plane: Plane | undefined): boolean {
  return plane !== undefined && (plane.buffer !== buffer || plane.staged);
}

function setPlane(running: Engine, field: number, plane: Plane | undefined): void {
  setArgument(running, field, plane?.offset ?? 0, plane?.stride ?? 0, 0);
}

function setValues(
  running: Engine,
  field: number,
  values: Uint8Array,
  room: number,
  type: ElementType,
): void {
  running.bytes.set(values, room);
  setArgument(running, field, room, 0, values.length / type.bytes);
}

function setArgument({ words }: Engine, field: number, start: number, stride: number, values: number): void {
  const at = FIELDS + field;
  words[at] = start;
  words[at + 1] = stride;
  words[at + 2] = values;
}

function invoke(
  { words, wasm }: Engine,
  { kernel, collect }: Pick<Job, "kernel" | "collect">,
  { width, height }: Shape | Tile,
): number {
  words[FIELDS + WIDTH] = width;
  words[FIELDS + HEIGHT] = height;
  const result = (typeof kernel === "string" ? (wasm[kernel] as BulkExport) : kernel)(CALL);
  // The arguments were checked, so only another thread can have made them wrong.
  if (result < 0) throw new RangeError("an argument in shared memory changed during the call");
  const at = FIELDS + RESULTS;
  collect?.(words[at] as number, words[at + 1] as number, words[at + 2] as number, words[at + 3] as number);
  return result;
}

/** A rectangle of pixels. */
interface Tile {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** How the tiles of one plane reach the kernel. */
class Port {
  /** What each pixel of a tile takes in the window. */
  readonly windowBytes: number;
  readonly #running: Engine;
  readonly #plane: Plane;
  /** The plane, unless it is in the kernel's memory. */
  readonly #outside: Uint8Array | undefined;
  readonly #slot: number;
  /** The plane's rows, and the bytes of each, that make one pixel of a tile. */
  readonly #rows: number;
  readonly #bytes: number;
  /** The pixels that share a row's first byte with it. Tiles start at multiples of 16, so all have as many. */
  readonly #skipped: number;

  constructor(running: Engine, plane: Plane, slot: number, shrink: number, packing: Packing | undefined) {
    this.#running = running;
    this.#plane = plane;
    this.#outside = plane.buffer === running.buffer ? undefined : bytesOf(plane);
    this.#slot = WINDOW + slot * SLOT_BYTES;
    this.#rows = shrink;
    this.#bytes = packing ? packing.bits / 8 : shrink * plane.channels * plane.type.bytes;
    this.#skipped = packing?.skipped ?? 0;
    this.windowBytes = needsWindow(running, plane) ? Math.ceil(this.#rows * this.#bytes) : 0;
  }

  /** Tells the kernel where the tile is. */
  point(field: number, tile: Tile): void {
    const { offset, stride } = this.#plane;
    const row = this.#rowOf(tile);
    if (this.windowBytes) setArgument(this.#running, field, this.#slot, row, 0);
    else
      setArgument(
        this.#running,
        field,
        offset + this.#startOf(tile),
        tile.height * this.#rows > 1 ? stride : row,
        0,
      );
  }

  /** Copies the tile into the window, or back out of it. */
  move(tile: Tile, inward: boolean): void {
    const { offset, stride, staged } = this.#plane;
    const { bytes } = this.#running;
    const row = this.#rowOf(tile);
    const rows = tile.height * this.#rows;
    const at = this.#startOf(tile);
    if (!this.#outside) {
      if (staged) copyInWasm(this.#running, this.#slot, row, offset + at, stride, row, rows);
    } else if (inward) {
      copyRows(bytes, this.#slot, row, this.#outside, at, stride, row, rows);
    } else {
      copyRows(this.#outside, at, stride, bytes, this.#slot, row, row, rows);
    }
  }

  #rowOf({ width }: Tile): number {
    return Math.ceil((this.#skipped + width) * this.#bytes);
  }

  #startOf({ x, y }: Tile): number {
    return y * this.#rows * this.#plane.stride + x * this.#bytes;
  }
}

function runTiles(running: Engine, job: Job): number {
  const { shrink = 1, packing } = job;
  const inputs = [job.a, job.b, job.out, job.mask];
  const ports = inputs.map((input, slot) =>
    isPlane(input)
      ? new Port(running, input, slot, slot === 0 ? shrink : 1, slot === 3 ? packing : undefined)
      : undefined,
  );
  const [a, b, out, mask] = ports;
  let { width, height } = job.shape;
  if (
    shrink === 1 &&
    !packing &&
    inputs.every((input) => !isPlane(input) || input.stride === rowBytes(input))
  ) {
    [width, height] = [width * height, 1];
  }
  const widest = Math.max(...ports.map((port) => port?.windowBytes ?? 0));
  const capacity = Math.floor(SLOT_BYTES / widest);
  // Whole registers of pixels, where that many fit, leave the kernel no partial ones.
  const columns = width <= capacity ? width : capacity - (capacity % 16) || capacity;
  const rows = Math.floor(capacity / columns);

  let total = 0;
  for (let y = 0; y < height; y += rows) {
    for (let x = 0; x < width; x += columns) {
      const tile = { x, y, width: Math.min(columns, width - x), height: Math.min(rows, height - y) };
      a?.point(A, tile);
      a?.move(tile, true);
      if (job.masked) {
        // Most of a real mask is empty or full, and those tiles need fewer copies.
        const selected = invoke(running, { kernel: "count_mask" }, tile);
        if (selected === 0) continue;
        if (selected < tile.width * tile.height) out?.move(tile, true);
      }
      if (job.updates) out?.move(tile, true);
      mask?.point(MASK, tile);
      mask?.move(tile, true);
      (job.b ? b : out)?.point(B, tile);
      b?.move(tile, true);
      out?.point(OUT, tile);
      total += invoke(running, job, tile);
      out?.move(tile, false);
    }
  }
  return total;
}
