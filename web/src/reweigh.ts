// HD video weighs red, green and blue into luma by BT.709, and everything else here by BT.601. Pure
// green differs by 32 levels, so a frame is brought to the weights of its detector's background.

import { bytesOf, type Plane, viewOf } from "./plane.js";

/** Where a frame's colours are. */
export interface Colours {
  readonly bytes: Uint8Array;
  /** For each channel: its offset, its value in grey, and what a level of it adds to BT.709's luma. */
  readonly channels: readonly (readonly [offset: number, grey: number, gain: number])[];
  /** The bytes from one sample to the next, in a row and in a column. */
  readonly pitch: number;
  readonly stride: number;
  /** The samples for each cell. */
  readonly across: number;
  readonly down: number;
}

/** Of a frame with three or four bytes a pixel. */
export function rgbColours(frame: Plane, format: string, shrink: number): Colours {
  const red = format.indexOf("r");
  const channels = [
    [red, 0, -0.088],
    [1, 0, 0.129],
    [2 - red, 0, -0.041],
  ] as const;
  return {
    bytes: bytesOf(frame),
    channels,
    pitch: frame.channels,
    stride: frame.stride,
    across: shrink,
    down: shrink,
  };
}

/** Goes by the colour at the centre of each cell. `sign` is 1 toward BT.709, and -1 away from it. */
export function reweigh(
  cells: Plane,
  { bytes, channels, pitch, stride, across, down }: Colours,
  sign: number,
): void {
  const levels = viewOf(cells, Uint8ClampedArray) as Uint8ClampedArray;
  for (let y = 0, at = 0; y < cells.height; y++) {
    const row = Math.floor((y + 0.5) * down) * stride;
    for (let x = 0; x < cells.width; x++) {
      const centre = row + Math.floor((x + 0.5) * across) * pitch;
      let change = 0;
      for (const channel of channels)
        change += ((bytes[centre + channel[0]] as number) - channel[1]) * channel[2];
      (levels[at++] as number) += sign * change;
    }
  }
}
