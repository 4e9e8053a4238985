// Gives the right result when an input shares memory with the destination.

import { type Plane, rowBytes, spanBytes } from "./plane.js";
import { copyPixels } from "./rows.js";

/**
 * Two `SharedArrayBuffer` objects can be one memory, even with different lengths if it has grown,
 * and nothing tells whether they are.
 */
function mayBeOneMemory(a: ArrayBufferLike, b: ArrayBufferLike): boolean {
  return a === b || (isShared(a) && isShared(b));
}

function isShared(buffer: ArrayBufferLike): boolean {
  return buffer[Symbol.toStringTag] === "SharedArrayBuffer";
}

export function spansMeet(a: Plane, b: Plane): boolean {
  return Math.max(a.offset, b.offset) < Math.min(a.offset + spanBytes(a), b.offset + spanBytes(b));
}

/** Whether the rows of each lie in the padding of the other, as two columns of an image do. */
function areSideBySide(input: Plane, out: Plane): boolean {
  const { stride } = input;
  const shift = (((out.offset - input.offset) % stride) + stride) % stride;
  return out.stride === stride && shift >= rowBytes(input) && shift + rowBytes(out) <= stride;
}

/** Whether writing the pixels in order changes only those of `input` that have been read. */
function trails(out: Plane, input: Plane): boolean {
  return out.offset <= input.offset && out.stride <= input.stride && rowBytes(out) <= rowBytes(input);
}

function areSame(a: Plane, b: Plane): boolean {
  return a.offset === b.offset && a.stride === b.stride && rowBytes(a) === rowBytes(b);
}

/**
 * Makes `input` safe to read while `out` is written. A kernel may not be given two spans that meet,
 * unless they are the same and it works `inPlace`. Passing the input through the window is enough
 * if no write gets ahead of the reading. Otherwise its pixels move to a copy.
 */
export function separate(input: Plane, out: Plane, inPlace: boolean): void {
  if (!mayBeOneMemory(input.buffer, out.buffer) || !spansMeet(input, out)) return;
  if (inPlace && areSame(input, out)) return;
  if (trails(out, input) || areSideBySide(input, out)) {
    input.staged = true;
    return;
  }
  const stride = rowBytes(input);
  const moved = {
    buffer: new ArrayBuffer(stride * input.height),
    home: undefined,
    block: undefined,
    offset: 0,
    stride,
  };
  copyPixels({ ...input, ...moved }, input);
  Object.assign(input, moved);
}
