// Ties the views from `WasmImage.data` to their memory, so that none is taken for what next lies there.

import type { Engine } from "./engine.js";
import type { Block } from "./heap.js";
import type { TypedArray } from "./types.js";

class Existing {
  constructor(object: object) {
    // biome-ignore lint/correctness/noConstructorReturn: it puts a subclass's fields on `object`
    return object;
  }
}

/** A private field on a view, which keeps its block alive. A `WeakMap` takes twice as long. */
export class Tie extends Existing {
  readonly #block: Block;

  constructor(view: TypedArray, block: Block) {
    super(view);
    this.#block = block;
  }

  static blockOf(view: object): Block | undefined {
    return #block in view ? view.#block : undefined;
  }
}

/** The instance whose buffer was last asked for. Views that are built on it need not be copied. */
export let lastExposed: Engine | undefined;

const SUBARRAY: PropertyDescriptor = {
  configurable: true,
  writable: true,
  value(this: Uint8Array, begin?: number, end?: number): TypedArray {
    const part = Uint8Array.prototype.subarray.call(this, begin, end);
    const block = Tie.blockOf(this);
    return block ? tie(part, block) : part;
  },
};

/** Whoever asks for the buffer can build a view that outlives the image. */
const BUFFER: PropertyDescriptor = {
  configurable: true,
  get(this: Uint8Array): ArrayBuffer {
    const { lease, engine } = Tie.blockOf(this) as Block;
    if (lease) lease.hasOtherViews = true;
    lastExposed = engine;
    return engine.buffer;
  },
};

export function tie<T extends TypedArray>(view: T, block: Block): T {
  new Tie(view, block);
  Object.defineProperty(view, "subarray", SUBARRAY);
  return Object.defineProperty(view, "buffer", BUFFER);
}
