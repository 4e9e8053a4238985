// The wasm memory of images. The books are kept out here, where no write through a stale view of
// that memory can corrupt them.

import { engine } from "./engine.js";

interface Span {
  start: number;
  end: number;
}

const ALIGNMENT = 64;

/** In order of address, and never adjacent. The last has no end. */
let unused: Span[] | undefined;

/** Some edge runtimes have none, and there only `release` frees a block. */
const collector = typeof FinalizationRegistry === "function" ? new FinalizationRegistry(giveBack) : undefined;

/** The block that each view from `WasmImage.data` keeps alive. */
export const blockOfView = new WeakMap<object, Block>();

/** Zeroed memory, which returns to the heap when released or collected. */
export class Block {
  readonly start: number;
  #span: Span | undefined;
  /**
   * The collector does not see wasm memory, and would be in no hurry to free an object this small.
   * A buffer of the same size tells it the cost. It is never touched, so it takes no real memory.
   */
  ballast: ArrayBuffer | undefined;

  constructor(bytes: number) {
    try {
      this.ballast = new ArrayBuffer(bytes);
      this.#span = take(Math.ceil(Math.max(bytes, 1) / ALIGNMENT) * ALIGNMENT);
    } catch (cause) {
      const advice = "it holds at most 4 GiB, so reuse images or dispose of them";
      throw new RangeError(`no room for ${bytes} more bytes in wasm memory: ${advice}`, { cause });
    }
    this.start = this.#span.start;
    collector?.register(this, this.#span, this);
  }

  get released(): boolean {
    return this.#span === undefined;
  }

  release(): void {
    if (!this.#span) return;
    collector?.unregister(this);
    giveBack(this.#span);
    this.#span = this.ballast = undefined;
  }
}

function take(bytes: number): Span {
  const running = engine();
  unused ??= [{ start: running.heap, end: Infinity }];
  const index = unused.findIndex(({ start, end }) => end - start >= bytes);
  const gap = unused[index] as Span;
  const span = { start: gap.start, end: gap.start + bytes };
  // New pages come zeroed, and `fill` stops at the old end.
  running.bytes.fill(0, span.start, span.end);
  running.growTo(span.end);
  gap.start = span.end;
  if (gap.start === gap.end) unused.splice(index, 1);
  return span;
}

function giveBack({ start, end }: Span): void {
  const gaps = unused as Span[];
  const next = gaps.findIndex((gap) => gap.start >= end);
  const [before, after] = [gaps[next - 1], gaps[next] as Span];
  const joinsBefore = before?.end === start;
  const joinsAfter = after.start === end;
  const joined = { start: joinsBefore ? before.start : start, end: joinsAfter ? after.end : end };
  gaps.splice(next - Number(joinsBefore), Number(joinsBefore) + Number(joinsAfter), joined);
}
