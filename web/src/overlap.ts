// Gives the right result when an input shares memory with the destination.

import { bytesOf, type Plane, rowBytes, spanBytes } from "./plane.js";

/** Two `SharedArrayBuffer` objects can be one memory, and nothing tells whether they are. */
function mayBeOneMemory(a: ArrayBufferLike | null, b: ArrayBufferLike | null): boolean {
  return a === b || (isShared(a) && isShared(b) && a.byteLength === b.byteLength);
}

function isShared(buffer: ArrayBufferLike | null): buffer is SharedArrayBuffer {
  return buffer?.[Symbol.toStringTag] === "SharedArrayBuffer";
}

/**
 * Moves `input` to a copy if writing `out` could change it before it is read. An input that is
 * exactly `out` is safe in the window, and in wasm memory if the kernel works `inPlace`.
 */
export function separate(input: Plane, out: Plane, inPlace: boolean): void {
  if (!mayBeOneMemory(input.buffer, out.buffer)) return;
  if (input.offset >= out.offset + spanBytes(out) || out.offset >= input.offset + spanBytes(input)) return;
  const same =
    input.offset === out.offset && input.stride === out.stride && rowBytes(input) === rowBytes(out);
  if (same && (inPlace || input.buffer !== null)) return;
  input.buffer = bytesOf(input).slice().buffer;
  input.offset = 0;
}
