// The cells of a WebCodecs `VideoFrame`, as a canvas would give them but read without one. The frame
// is shrunk as it is stored, and only its cells are then turned, scaled and brought to full range.

import type { Analysis } from "./analysis.js";
import { tagOf } from "./check.js";
import { readFrame, writeLuma } from "./luma.js";
import type { Plane } from "./plane.js";
import { resample, type Side } from "./resample.js";
import { type Colours, reweigh, rgbColours } from "./reweigh.js";
import type { PixelFormat } from "./types.js";

export function isVideoFrame(value: unknown): value is VideoFrame {
  return tagOf(value) === "VideoFrame";
}

/** The format of the first plane, if it has 8 bits and colours that are known here. */
export function firstPlaneFormat({ format, colorSpace }: VideoFrame): PixelFormat | undefined {
  if (format?.startsWith("RGB")) return "rgba";
  if (format?.startsWith("BGR")) return "bgra";
  const isKnown = /^(I4\d\dA?|NV12) (bt709|bt470bg|smpte170m|null)$/.test(`${format} ${colorSpace.matrix}`);
  return isKnown ? "grey" : undefined;
}

/** Gives `analysis` the cells of `frame`, which was copied to `bytes`. */
export function writeFrameCells(
  analysis: Analysis,
  frame: VideoFrame,
  bytes: Uint8Array,
  layout: PlaneLayout[],
): void {
  const { grid, cells } = analysis;
  const { width, height } = frame.visibleRect as DOMRectReadOnly;
  const { fullRange, matrix } = frame.colorSpace;
  const format = firstPlaneFormat(frame) as PixelFormat;
  const isYuv = format === "grey";

  // A frame is turned clockwise, and then flipped from left to right.
  const { rotation = 0, flip = false } = frame as { rotation?: number; flip?: boolean };
  const isSideways = rotation % 180 !== 0;
  const across = [grid.width, grid.columns, (rotation === 90 || rotation === 180) !== flip] as const;
  const down = [grid.height, grid.rows, rotation >= 180] as const;
  const [alongX, alongY] = isSideways ? [down, across] : [across, down];
  // Stored cells that were much coarser than the shown ones would blur the edges of things.
  const coarsest = Math.min(
    (4 / 3) * grid.shrink * Math.min(width / alongX[0], height / alongY[0]),
    width,
    height,
  );
  const shrink = [16, 8, 4, 2].find((side) => side <= coarsest) ?? 1;
  const sideOf = (pixels: number, [shownPixels, shown, isReversed]: typeof down): Side => ({
    stored: Math.floor(pixels / shrink),
    shown,
    step: (grid.shrink * pixels) / (shrink * shownPixels),
    isReversed,
  });
  const [x, y] = [sideOf(width, alongX), sideOf(height, alongY)];

  const write = (stored: Plane): void => {
    // The pixels that make no whole cell must be those at the right and the bottom of what is shown.
    const [left, top] = [x.isReversed ? width % shrink : 0, y.isReversed ? height % shrink : 0];
    const [{ offset, stride }, u, v] = layout as [PlaneLayout, PlaneLayout, PlaneLayout?];
    const channels = isYuv ? 1 : 4;
    const data = bytes.subarray(offset + top * stride + left * channels);
    const first = readFrame(
      { data, width: width - left, height: height - top, channels, stride },
      "frame",
      format,
    );
    writeLuma(first, format, shrink, stored);
    const sign = analysis.changeOfWeights(isYuv && matrix === "bt709");
    if (sign)
      reweigh(stored, isYuv ? chromaOf(frame, bytes, u, v, shrink) : rgbColours(first, format, shrink), sign);
  };
  if (isSideways || x.isReversed || y.isReversed || x.step !== 1 || y.step !== 1)
    resample(cells, x, y, isSideways, write);
  else write(cells);
  if (isYuv && !fullRange) analysis.widenRange();
}

/** @param v Left out by NV12, where it follows each byte of `u`. */
function chromaOf(
  { format }: VideoFrame,
  bytes: Uint8Array,
  u: PlaneLayout,
  v: PlaneLayout | undefined,
  shrink: number,
): Colours {
  return {
    bytes,
    channels: [
      [u.offset, 128, -0.1],
      [v?.offset ?? u.offset + 1, 128, -0.2],
    ],
    pitch: v ? 1 : 2,
    stride: u.stride,
    across: format?.includes("444") ? shrink : shrink / 2,
    down: /422|444/.test(format as string) ? shrink : shrink / 2,
  };
}
