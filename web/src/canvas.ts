// Pixels to and from canvases.

import { wrongType } from "./check.js";

type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

const DRAWABLE = /^\[object (HTML(Canvas|Video|Image)Element|OffscreenCanvas|ImageBitmap|VideoFrame)\]$/;

function isContext(value: unknown): value is Context {
  return typeof (value as Context | undefined)?.putImageData === "function";
}

export function isDrawable(value: unknown): boolean {
  return isContext(value) || DRAWABLE.test(Object.prototype.toString.call(value));
}

let scratch: Context | undefined;

/** The pixels of `source` at its own size. */
export function capture(source: unknown): ImageData {
  const sizes = (isContext(source) ? source.canvas : source) as Record<string, number | undefined>;
  const width = sizes.videoWidth ?? sizes.naturalWidth ?? sizes.displayWidth ?? sizes.width;
  const height = sizes.videoHeight ?? sizes.naturalHeight ?? sizes.displayHeight ?? sizes.height;
  if (!width || !height) {
    throw new RangeError("source must have pixels, but is empty or has not loaded yet");
  }
  if (isContext(source)) return source.getImageData(0, 0, width, height);

  // Asking a canvas for a context would fix its kind, and fail on one that WebGL has.
  scratch ??= newCanvas().getContext("2d", { willReadFrequently: true }) as Context;
  const context = scratch;
  if (context.canvas.width !== width) context.canvas.width = width;
  if (context.canvas.height !== height) context.canvas.height = height;
  context.globalCompositeOperation = "copy";
  // A source from another origin taints a canvas for good, so it is kept only on success.
  scratch = undefined;
  context.drawImage(source as CanvasImageSource, 0, 0, width, height);
  const pixels = context.getImageData(0, 0, width, height);
  scratch = context;
  return pixels;
}

function newCanvas(): HTMLCanvasElement | OffscreenCanvas {
  return typeof OffscreenCanvas === "function" ? new OffscreenCanvas(1, 1) : document.createElement("canvas");
}

export function contextOf(canvas: unknown): Context {
  const context = isContext(canvas) ? canvas : (canvas as HTMLCanvasElement | undefined)?.getContext?.("2d");
  if (!context) throw wrongType("canvas", "a 2D context, or a canvas that can give one", canvas);
  return context;
}
