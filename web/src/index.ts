export { foreground, learn } from "./background.js";
export { select, shiftLeft, shiftRight } from "./bitwise.js";
export { copy, fill } from "./copy.js";
export { divEach, divRemI32, divRemU32, gk110I32, gk110U32, remEach } from "./division.js";
export { backend, loadModule } from "./engine.js";
export { blend, blur, dilate, erode } from "./filter.js";
export * from "./generated/classic.js";
export * from "./generated/dot.js";
export * from "./generated/dpx.js";
export * from "./generated/integer.js";
export * from "./generated/lanes.js";
export * from "./generated/opencv.js";
export { memoryBytes, reserveMemory } from "./heap.js";
export { toLuma } from "./luma.js";
export { copyKeyed, copyMasked, countMask, diffMask, fillMasked } from "./mask.js";
export * from "./motion.js";
export { paint } from "./paint.js";
export { bounds, regions } from "./regions.js";
export { dot, minMax, sum, sumAbsDiff, sumSquaredDiff } from "./totals.js";
export type {
  Box,
  ByteArray,
  CanvasLike,
  Drawable,
  FillValue,
  FullImage,
  ImageLike,
  LaneArray,
  Mask,
  Operand,
  Options,
  PackedMask,
  Pixels,
  Rgb565Format,
  TypedArray,
  UnsignedLaneArray,
  WordArray,
} from "./types.js";
export { crop, WasmImage } from "./wasm-image.js";
