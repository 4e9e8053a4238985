// Instances of the WebAssembly module. The main one is started by the first call that needs it.
//
// No memory ever grows. That would kill its views, and V8 would then run all of the program's
// typed-array code more slowly.

import type * as Exports from "#exports";
import { tagOf, wrongType } from "./check.js";
import { unpack } from "./unpack.js";

/** scripts/bundle.js defines it. */
declare const PACKED_MODULE: string;

/** @internal */
export type Wasm = typeof Exports;

/** The bytes of each of the four operands that the window holds at a time. */
export const SLOT_BYTES = 64 * 1024;
export const WINDOW_BYTES = 4 * SLOT_BYTES;
/** The most that one pixel takes: 512 channels of 8 bytes. */
export const PIXEL_BYTES = 4096;

/** Every image starts at a multiple of this. */
const ALIGNMENT = 64;
const PAGE_BYTES = 65536;

// The addresses in every memory. The module's stack and data come before them.
/** A `Call`, or a few words of results. */
export const CALL = 17 * PAGE_BYTES;
/** Two pixels of constants. */
export const CONSTANTS = CALL + 128;
/** Four slots, through which arrays from outside pass. */
export const WINDOW = CONSTANTS + 2 * PIXEL_BYTES;
/** Where images start. */
export const HEAP = WINDOW + WINDOW_BYTES;

/** As `bytelane_interface` in the module. */
const INTERFACE = 5;

/**
 * An instance of the module, and views of all its memory.
 * @internal
 */
export class Engine {
  readonly module: WebAssembly.Module;
  readonly wasm: Wasm;
  readonly buffer: ArrayBuffer;
  readonly bytes: Uint8Array<ArrayBuffer>;
  readonly words: Uint32Array<ArrayBuffer>;

  constructor(module: WebAssembly.Module, memory: WebAssembly.Memory) {
    this.module = module;
    this.wasm = instantiate(module, memory);
    this.buffer = memory.buffer;
    this.bytes = new Uint8Array(this.buffer);
    this.words = new Uint32Array(this.buffer);
  }

  /** A word of what an export wrote at `CALL`. */
  result(index: number): number {
    return this.words[CALL / 4 + index] as number;
  }
}

let running: Engine | undefined;

/** @internal */
export function engine(): Engine {
  running ??= new Engine(compile(), newMemory(0));
  return running;
}

/**
 * Another instance, with `bytes` of zeros from `HEAP`. The collector frees it.
 * @internal
 */
export function separateEngine(bytes: number): Engine {
  return new Engine(engine().module, newMemory(bytes));
}

/** The collector may take it between tasks. Some edge runtimes have no `WeakRef`. */
let lastScratch: { deref(): Engine | undefined } | undefined;

/**
 * An instance with `bytes` from `HEAP`, which are the caller's until it returns.
 * @internal
 */
export function scratchEngine(bytes: number): Engine {
  const last = lastScratch?.deref();
  if (last && HEAP + bytes <= last.buffer.byteLength) return last;
  // With room to spare, images that keep growing make few instances. It is never touched.
  const scratch = separateEngine(Math.max(bytes, Math.min(2 * bytes, 2 ** 29)));
  lastScratch = typeof WeakRef === "function" ? new WeakRef(scratch) : { deref: () => scratch };
  return scratch;
}

/** @internal */
export function aligned(bytes: number): number {
  return Math.ceil(bytes / ALIGNMENT) * ALIGNMENT;
}

/** @internal */
export function newMemory(bytes: number): WebAssembly.Memory {
  requireWebAssembly();
  try {
    return new WebAssembly.Memory({ initial: Math.ceil((HEAP + bytes) / PAGE_BYTES) });
  } catch (cause) {
    throw new RangeError(`this host has no room for another wasm memory, of ${bytes} bytes`, { cause });
  }
}

function requireWebAssembly(): void {
  if (typeof WebAssembly !== "object") {
    throw new Error("bytelane needs WebAssembly, which this engine lacks or has turned off");
  }
}

function compile(): WebAssembly.Module {
  requireWebAssembly();
  const binary = unpack(PACKED_MODULE);
  try {
    return new WebAssembly.Module(binary);
  } catch (cause) {
    const advice = WebAssembly.validate(binary)
      ? 'this host forbids compiling WebAssembly from bytes: import the entry "bytelane", and pass the compiled "bytelane/bytelane.wasm" to loadModule() first'
      : 'this engine lacks WebAssembly SIMD: import the entry "bytelane/portable" instead';
    throw new Error(`bytelane cannot start, because ${advice}`, { cause });
  }
}

function instantiate(module: WebAssembly.Module, memory: WebAssembly.Memory): Wasm {
  const isOurs = WebAssembly.Module.exports(module).some(({ name }) => name === "bytelane_interface");
  // wasm-bindgen always asks for the function. No JavaScript value crosses the boundary, so nothing calls it.
  const imports = { "./module_bg.js": { memory, __wbindgen_init_externref_table(): void {} } };
  const wasm = isOurs ? (new WebAssembly.Instance(module, imports).exports as unknown as Wasm) : undefined;
  if (wasm?.bytelane_interface() !== INTERFACE || wasm.own_bytes() > CALL) {
    throw new TypeError("module must be compiled from a .wasm file of this release of bytelane");
  }
  return wasm;
}

/**
 * Supplies the compiled module, on a host that forbids compiling from bytes. Call it before
 * anything else. Once bytelane is running, it only checks its argument.
 *
 * @param module The `WebAssembly.Module` of `bytelane/bytelane.wasm` or `bytelane/portable.wasm`.
 */
export function loadModule(module: object): void {
  if (tagOf(module) !== "WebAssembly.Module") {
    throw wrongType("module", "a WebAssembly.Module", module);
  }
  const started = new Engine(module, newMemory(0));
  running ??= started;
}

/** The instruction set in use. */
export function backend(): "simd128" | "portable" {
  return engine().wasm.has_simd() ? "simd128" : "portable";
}
