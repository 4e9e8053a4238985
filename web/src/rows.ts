// Copies rows of bytes, from the first to the last.

import type { Engine } from "./engine.js";
import { bytesOf, type Plane, refuseLost, rowBytes } from "./plane.js";

/** A row shorter than this is copied faster by a loop than through a new view. */
const SHORT_ROW = 48;

/** Copies between planes of one shape. */
export function copyPixels(to: Plane, from: Plane): void {
  refuseLost(to);
  refuseLost(from);
  const { height } = to;
  const row = rowBytes(to);
  if (row === 0 || height === 0) return;
  const home = to.buffer === from.buffer && to.home;
  if (home) copyInWasm(home, to.offset, to.stride, from.offset, from.stride, row, height);
  else copyRows(bytesOf(to), 0, to.stride, bytesOf(from), 0, from.stride, row, height);
}

export function copyInWasm(
  { wasm }: Engine,
  to: number,
  toStride: number,
  from: number,
  fromStride: number,
  row: number,
  rows: number,
): void {
  const joined = toStride === row && fromStride === row;
  wasm.copy_rows(to, toStride, from, fromStride, joined ? row * rows : row, joined ? 1 : rows);
}

export function copyRows(
  to: Uint8Array,
  toAt: number,
  toStride: number,
  from: Uint8Array,
  fromAt: number,
  fromStride: number,
  row: number,
  rows: number,
): void {
  const joined = toStride === row && fromStride === row;
  const length = joined ? row * rows : row;
  for (let y = 0; y < (joined ? 1 : rows); y++) {
    const [target, source] = [toAt + y * toStride, fromAt + y * fromStride];
    if (length >= SHORT_ROW) to.set(from.subarray(source, source + length), target);
    else for (let i = 0; i < length; i++) to[target + i] = from[source + i] as number;
  }
}
