/** A small real job. It gives `1 255,0,0 4294967295 14,2`. */
export function job({ diffMask, divRemU32, fillMasked, vcmpeq4, WasmImage }) {
  const before = { data: new Uint8Array(300), width: 10, height: 10 };
  const after = WasmImage.from(before);
  after.data[298] = 25;
  const { mask, count } = diffMask(before, after, 24);
  fillMasked(after, mask, [255, 0, 0]);
  return `${count} ${after.data.slice(297)} ${vcmpeq4(0, 0)} ${divRemU32(100, 7)}`;
}
