/**
 * Motion detection on RGBA as one hand-written loop, for bytelane to be measured against: it writes
 * the mask, paints the changed pixels of `frame` and counts them.
 *
 * @param {Uint8ClampedArray} previous
 * @param {Uint8ClampedArray} frame
 * @param {Uint8Array} mask
 * @param {number} threshold
 * @param {readonly number[]} colour
 * @returns {number}
 */
export function motionInPlainJs(previous, frame, mask, threshold, [red, green, blue, alpha]) {
  let count = 0;
  for (let pixel = 0, i = 0; pixel < mask.length; pixel++, i += 4) {
    if (
      Math.abs(previous[i] - frame[i]) > threshold ||
      Math.abs(previous[i + 1] - frame[i + 1]) > threshold ||
      Math.abs(previous[i + 2] - frame[i + 2]) > threshold ||
      Math.abs(previous[i + 3] - frame[i + 3]) > threshold
    ) {
      mask[pixel] = 255;
      frame[i] = red;
      frame[i + 1] = green;
      frame[i + 2] = blue;
      frame[i + 3] = alpha;
      count++;
    } else {
      mask[pixel] = 0;
    }
  }
  return count;
}
