// The wasm memories of images. When they are full another is added, since growing one would kill its
// views. The books are kept out here, where no write through a stale view can corrupt them.

import { integer } from "./check.js";
import { aligned, Engine, engine, HEAP, newMemory } from "./engine.js";
import { Gaps, type Span } from "./gaps.js";

/** For all images together, so that a program which keeps too many gets an error and is not killed. */
const MAX_BYTES = 2 ** 32 - HEAP;

// A call on images from two memories must copy one of them, so a new memory has room for many more
// like its first. Pages that are never touched take no real memory.
const LEAST_ROOM = 2 ** 26;
const MOST_ROOM = 2 ** 30;
const IMAGES_IN_ROOM = 16;

/** @internal */
class Arena {
  readonly memory: WebAssembly.Memory;
  readonly gaps = new Gaps();
  /** The bytes of its live blocks. */
  used = 0;
  /** Where the last block ends. */
  top = HEAP;
  /** The highest that `top` has been. Memory past it is still zero. */
  touched = 0;
  /** Started for the first block, so that `reserveMemory` may come before `loadModule`. */
  engine: Engine | undefined;

  constructor(readonly room: number) {
    this.memory = newMemory(room);
  }

  /** Zeros, if there is room for them. */
  take(bytes: number): Lease | undefined {
    const gap = this.gaps.takeBestFit(bytes);
    const start = gap?.start ?? this.top;
    const end = start + bytes;
    if (end > HEAP + this.room) return undefined;
    this.engine ??= new Engine(engine().module, this.memory);
    if (!gap) this.top = end;
    else if (end < gap.end) this.gaps.add({ start: end, end: gap.end });
    this.engine.bytes.fill(0, start, Math.min(end, this.touched));
    this.touched = Math.max(this.touched, end);
    this.used += bytes;
    return { arena: this, start, end, hasOtherViews: false };
  }

  reuse(span: Span): void {
    const joined = this.gaps.takeNeighbours(span);
    if (joined.end === this.top) this.top = joined.start;
    else this.gaps.add(joined);
  }
}

/** The newest is first, and stays when it is empty. */
let arenas: Arena[] = [];

function addArena(needed: number, wanted: number): Arena {
  let arena: Arena;
  try {
    arena = new Arena(Math.max(needed, wanted));
  } catch {
    // A device that refuses the spare pages may still have the needed ones.
    arena = new Arena(needed);
  }
  arenas = [arena, ...arenas.filter(({ used }) => used > 0)];
  return arena;
}

/**
 * Makes room for `bytes` of images in one wasm memory, counting each as a multiple of 64 bytes. A
 * call on images from two memories copies one of them, so this speeds up a program that keeps many.
 */
export function reserveMemory(bytes: number): void {
  const needed = aligned(integer(bytes, "bytes", 0, MAX_BYTES));
  if (needed > (arenas[0]?.room ?? 0)) addArena(needed, LEAST_ROOM);
}

/** The size of the wasm memories that hold images, and of the one that plain arrays pass through. */
export function memoryBytes(): number {
  return arenas.reduce((bytes, { memory }) => bytes + memory.buffer.byteLength, engine().buffer.byteLength);
}

/**
 * A block's place, which the collector hands back once the block is gone.
 * @internal
 */
interface Lease extends Span {
  readonly arena: Arena;
  /** Whether there may be views of it that the collector does not tie to the block. */
  hasOtherViews: boolean;
}

/** Some edge runtimes have none, and there only `release` frees a block. */
const collector =
  typeof FinalizationRegistry === "function"
    ? new FinalizationRegistry((lease: Lease) => giveBack(lease, !lease.hasOtherViews))
    : undefined;

/**
 * Zeroed memory, which returns to the heap when released or collected.
 * @internal
 */
export class Block {
  readonly engine: Engine;
  readonly start: number;
  lease: Lease | undefined;
  /** That of its pixels, once some have come from a canvas or an `ImageData`. */
  colorSpace: PredefinedColorSpace | undefined;
  /**
   * The collector does not see wasm memory, and would be in no hurry to free an object this small.
   * A buffer of the same size tells it the cost. It is never touched, so it takes no real memory.
   */
  ballast: ArrayBuffer | undefined;

  constructor(readonly bytes: number) {
    this.lease = take(aligned(Math.max(bytes, 1)));
    this.engine = this.lease.arena.engine as Engine;
    this.start = this.lease.start;
    collector?.register(this, this.lease, this);
    this.ballast = new ArrayBuffer(bytes);
  }

  release(): void {
    if (!this.lease) return;
    collector?.unregister(this);
    giveBack(this.lease, true);
    this.lease = this.ballast = undefined;
  }
}

function take(bytes: number): Lease {
  const used = arenas.reduce((total, arena) => total + arena.used, 0);
  if (used + bytes > MAX_BYTES) {
    throw new RangeError(
      `no room for ${bytes} more bytes: images may take 4 GiB in all, so reuse them or dispose of them`,
    );
  }
  for (const arena of arenas) {
    const lease = arena.take(bytes);
    if (lease) return lease;
  }
  const wanted = Math.min(Math.max(LEAST_ROOM, IMAGES_IN_ROOM * bytes, used), MOST_ROOM);
  return addArena(bytes, wanted).take(bytes) as Lease;
}

/** What may not be reused is freed with its whole memory, when the last view of that has gone. */
function giveBack(lease: Lease, mayReuse: boolean): void {
  const { arena, start, end } = lease;
  if (mayReuse) arena.reuse(lease);
  arena.used -= end - start;
  if (arena.used === 0 && arena !== arenas[0]) arenas = arenas.filter((other) => other !== arena);
}
