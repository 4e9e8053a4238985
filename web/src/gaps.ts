// The unused spans between the images of one memory. No operation walks through all of them.

export interface Span {
  readonly start: number;
  readonly end: number;
}

interface Gap extends Span {
  /** Its place among the gaps of its size. */
  index: number;
}

/** Spans that are never adjacent. */
export class Gaps {
  readonly #byStart = new Map<number, Gap>();
  readonly #byEnd = new Map<number, Gap>();
  /** Each has the gaps of one size, and they are in order of size. */
  readonly #bins: { readonly bytes: number; readonly gaps: Gap[] }[] = [];

  add({ start, end }: Span): void {
    const bytes = end - start;
    const at = this.#firstBinOf(bytes);
    let bin = this.#bins[at];
    if (bin?.bytes !== bytes) {
      bin = { bytes, gaps: [] };
      this.#bins.splice(at, 0, bin);
    }
    const gap = { start, end, index: bin.gaps.length };
    bin.gaps.push(gap);
    this.#byStart.set(start, gap);
    this.#byEnd.set(end, gap);
  }

  /** Removes the smallest gap that holds `bytes`. */
  takeBestFit(bytes: number): Span | undefined {
    return this.#remove(this.#bins[this.#firstBinOf(bytes)]?.gaps.at(-1));
  }

  /** Removes the gaps that touch `span`, and returns it joined with them. */
  takeNeighbours({ start, end }: Span): Span {
    return {
      start: this.#remove(this.#byEnd.get(start))?.start ?? start,
      end: this.#remove(this.#byStart.get(end))?.end ?? end,
    };
  }

  #remove(gap: Gap | undefined): Gap | undefined {
    if (!gap) return undefined;
    const at = this.#firstBinOf(gap.end - gap.start);
    const gaps = this.#bins[at]?.gaps as Gap[];
    const last = gaps.pop() as Gap;
    if (last !== gap) {
      last.index = gap.index;
      gaps[gap.index] = last;
    }
    if (gaps.length === 0) this.#bins.splice(at, 1);
    this.#byStart.delete(gap.start);
    this.#byEnd.delete(gap.end);
    return gap;
  }

  /** The index of the first bin of at least `bytes`. */
  #firstBinOf(bytes: number): number {
    let [low, high] = [0, this.#bins.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((this.#bins[middle]?.bytes as number) < bytes) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
