/**
 * Motion detection on RGBA as one hand-written loop, for bytelane to be measured against: it writes
 * the mask, paints the changed pixels of `frame` and counts them. It reads a pixel as one word,
 * which is faster than reading its bytes.
 *
 * @param {Uint8ClampedArray} previous
 * @param {Uint8ClampedArray} frame
 * @param {Uint8Array} mask
 * @param {number} threshold
 * @param {readonly number[]} colour
 * @returns {number}
 */
export function motionInPlainJs(previous, frame, mask, threshold, colour) {
  const before = new Int32Array(previous.buffer, previous.byteOffset, mask.length);
  const after = new Int32Array(frame.buffer, frame.byteOffset, mask.length);
  const [paint] = new Int32Array(Uint8Array.from(colour).buffer);
  let count = 0;
  for (let i = 0; i < mask.length; i++) {
    const a = before[i];
    const b = after[i];
    if (
      Math.abs((a & 255) - (b & 255)) > threshold ||
      Math.abs(((a >> 8) & 255) - ((b >> 8) & 255)) > threshold ||
      Math.abs(((a >> 16) & 255) - ((b >> 16) & 255)) > threshold ||
      Math.abs((a >>> 24) - (b >>> 24)) > threshold
    ) {
      mask[i] = 255;
      after[i] = paint;
      count++;
    } else {
      mask[i] = 0;
    }
  }
  return count;
}
