// A motion detector in hand-tuned JavaScript, for bytelane to be measured against. It has the same
// main steps: luma and shrink, blur, a running background, a threshold, closing, and regions. It
// does not adapt to noise, light or shake, and takes every region for a thing.

/** @typedef {import("bytelane").Region} Region */

export class PlainDetector {
  /** @param {{ width: number, height: number, shrink: number }} frames Of RGBA. `shrink` is 1 to 16. */
  constructor({ width, height, shrink }) {
    this.width = width;
    this.shrink = shrink;
    this.columns = Math.floor(width / shrink);
    this.rows = Math.floor(height / shrink);
    const cells = this.columns * this.rows;
    [this.luma, this.spare] = [new Uint8Array(cells), new Uint8Array(cells)];
    this.background = new Uint16Array(cells);
    this.sums = new Uint16Array(this.columns + 2);
    // A border of one cell spares the masks' loops every test for an edge.
    const bordered = (this.columns + 2) * (this.rows + 2);
    [this.mask, this.across] = [new Uint8Array(bordered), new Uint8Array(bordered)];
    this.stack = new Int32Array(cells);
    this.isFirst = true;
  }

  /** @type {(rgba: Uint8ClampedArray, threshold: number) => Region[]} */
  detect(rgba, threshold) {
    const { width, shrink, columns, rows, luma, spare, background, mask, across } = this;
    const pixels = new Int32Array(rgba.buffer, rgba.byteOffset, rgba.length / 4);
    (shrink === 4 ? shrinkByFour : shrinkByAny)(pixels, width, spare, columns, rows, shrink);
    blur(spare, luma, this.sums, columns, rows);
    if (this.isFirst) background.set(Uint16Array.from(luma, (level) => level << 8));
    this.isFirst = false;
    mask.fill(0);
    compareAndLearn(luma, background, mask, columns, rows, threshold);
    close(mask, across, columns + 2);
    return listRegions(mask, this.stack, columns + 2, shrink);
  }
}

/** Red and blue are summed in the two halves of one integer. */
function shrinkByAny(pixels, width, out, columns, rows, shrink) {
  const shift = 8 + 2 * Math.log2(shrink);
  for (let y = 0, cell = 0; y < rows; y++) {
    for (let x = 0; x < columns; x++) {
      let redBlue = 0;
      let green = 0;
      for (let dy = 0, start = (y * width + x) * shrink; dy < shrink; dy++, start += width) {
        for (let at = start; at < start + shrink; at++) {
          redBlue = (redBlue + (pixels[at] & 0xff00ff)) | 0;
          green += pixels[at] & 0xff00;
        }
      }
      out[cell++] =
        (77 * (redBlue & 0xffff) + 150 * (green >> 8) + 29 * (redBlue >>> 16) + (1 << (shift - 1))) >> shift;
    }
  }
}

/** The usual case, with each row of a block unrolled. */
function shrinkByFour(pixels, width, out, columns, rows) {
  for (let y = 0, cell = 0; y < rows; y++) {
    for (let x = 0; x < columns; x++) {
      let redBlue = 0;
      let green = 0;
      for (let dy = 0, at = (y * width + x) << 2; dy < 4; dy++, at = (at + width) | 0) {
        const a = pixels[at];
        const b = pixels[(at + 1) | 0];
        const c = pixels[(at + 2) | 0];
        const d = pixels[(at + 3) | 0];
        redBlue = (redBlue + (a & 0xff00ff) + (b & 0xff00ff) + (c & 0xff00ff) + (d & 0xff00ff)) | 0;
        green = (green + (a & 0xff00) + (b & 0xff00) + (c & 0xff00) + (d & 0xff00)) | 0;
      }
      out[cell++] = (77 * (redBlue & 0xffff) + 150 * (green >> 8) + 29 * (redBlue >>> 16) + 2048) >> 12;
    }
  }
}

function blur(from, to, sums, columns, rows) {
  for (let y = 0; y < rows; y++) {
    const row = y * columns;
    const above = y > 0 ? row - columns : row;
    const below = y < rows - 1 ? row + columns : row;
    for (let x = 0; x < columns; x++) sums[x + 1] = from[above + x] + 2 * from[row + x] + from[below + x];
    sums[0] = sums[1];
    sums[columns + 1] = sums[columns];
    for (let x = 0; x < columns; x++) to[row + x] = (sums[x] + 2 * sums[x + 1] + sums[x + 2] + 8) >> 4;
  }
}

function compareAndLearn(luma, background, mask, columns, rows, threshold) {
  const limit = threshold << 8;
  for (let y = 0, cell = 0; y < rows; y++) {
    for (let x = 0, at = (y + 1) * (columns + 2) + 1; x < columns; x++, cell++) {
      const gap = (luma[cell] << 8) - background[cell];
      if (gap > limit || gap < -limit) {
        mask[at + x] = 1;
        background[cell] += gap >> 7;
      } else {
        background[cell] += gap >> 5;
      }
    }
  }
}

/** Dilates and erodes, four cells to a word, and then clears the border. */
function close(mask, across, stride) {
  const from = new DataView(mask.buffer);
  const spare = new DataView(across.buffer);
  const end = mask.length - stride - 3;
  for (const isErosion of [0, -1]) {
    // An erosion is the dilation of the complement.
    for (let at = 1; at < mask.length - 4; at += 4) {
      const left = from.getInt32(at - 1, true) ^ isErosion;
      const right = from.getInt32(at + 1, true) ^ isErosion;
      spare.setInt32(at, left | (from.getInt32(at, true) ^ isErosion) | right, true);
    }
    for (let at = stride; at < end; at += 4) {
      const any =
        spare.getInt32(at - stride, true) | spare.getInt32(at, true) | spare.getInt32(at + stride, true);
      from.setInt32(at, any ^ isErosion, true);
    }
  }
  for (let at = stride; at < mask.length; at += stride) mask[at - 1] = mask[at] = 0;
}

/** Flood-fills each group, which clears it. `indexOf` passes over the empty cells in native code. */
function listRegions(mask, stack, stride, shrink) {
  const regions = [];
  const neighbours = Int32Array.of(-stride - 1, -stride, -stride + 1, -1, 1, stride - 1, stride, stride + 1);
  for (let first = mask.indexOf(1); first >= 0; first = mask.indexOf(1, first)) {
    let left = stride;
    let right = 0;
    let last = first;
    let area = 0;
    mask[first] = 0;
    stack[0] = first;
    for (let depth = 1; depth > 0; area++) {
      const at = stack[--depth];
      left = Math.min(left, at % stride);
      right = Math.max(right, at % stride);
      last = Math.max(last, at);
      for (let i = 0; i < 8; i++) {
        const next = at + neighbours[i];
        if (mask[next] === 0) continue;
        mask[next] = 0;
        stack[depth++] = next;
      }
    }
    if (area < 16) continue;
    const [top, bottom] = [Math.floor(first / stride), Math.floor(last / stride)];
    const [x, y, width, height] = [left - 1, top - 1, right - left + 1, bottom - top + 1].map(
      (cells) => cells * shrink,
    );
    regions.push({ x, y, width, height, area: area * shrink ** 2 });
  }
  return regions;
}
