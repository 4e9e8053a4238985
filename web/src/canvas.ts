// Pixels to and from canvases.

import { tagOf, wrongType } from "./check.js";

type Context = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

const DRAWABLE = /^(HTML(Canvas|Video|Image)Element|OffscreenCanvas|ImageBitmap|VideoFrame)$/;
const HAVE_CURRENT_DATA = 2;

function isContext(value: unknown): value is Context {
  return typeof (value as Context | undefined)?.putImageData === "function";
}

export function isDrawable(value: unknown): boolean {
  return isContext(value) || DRAWABLE.test(tagOf(value));
}

let scratch: Context | undefined;

/** The pixels of `source` in sRGB, as it is shown. */
export function capture(source: unknown, name: string): ImageData {
  const state = (isContext(source) ? source.canvas : source) as Record<string, number | undefined>;
  const width = state.videoWidth ?? state.naturalWidth ?? state.displayWidth ?? state.width;
  const height = state.videoHeight ?? state.naturalHeight ?? state.displayHeight ?? state.height;
  if (!width || !height || (source as HTMLImageElement).complete === false) throw noPicture(name);
  if (isContext(source)) return source.getImageData(0, 0, width, height, { colorSpace: "srgb" });

  scratch ??= newCanvas().getContext("2d", { willReadFrequently: true }) as Context;
  const context = scratch;
  if (context.canvas.width !== width) context.canvas.width = width;
  if (context.canvas.height !== height) context.canvas.height = height;
  context.globalCompositeOperation = "copy";
  // A video that has no picture draws nothing, and one that is seeking has the same state but draws.
  const mayBeMissing = (state.readyState as number) < HAVE_CURRENT_DATA;
  if (mayBeMissing) context.clearRect(0, 0, width, height);
  // A source from another origin taints a canvas for good, so it is kept only on success.
  scratch = undefined;
  context.drawImage(source as CanvasImageSource, 0, 0, width, height);
  const pixels = context.getImageData(0, 0, width, height);
  scratch = context;
  if (mayBeMissing && isBlank(pixels)) throw noPicture(name);
  return pixels;
}

function noPicture(name: string): RangeError {
  const advice = "await video.play() or image.decode() first";
  return new RangeError(`${name} must have a picture, but is empty or has not loaded yet: ${advice}`);
}

function isBlank({ data }: ImageData): boolean {
  const pixels = new Int32Array(data.buffer);
  for (let i = 0; i < pixels.length; i++) if (pixels[i] !== 0) return false;
  return true;
}

/** For each canvas that has been looked at, its 2D context if that is not sRGB, or else null. */
const wideContexts = /* @__PURE__ */ new WeakMap<object, Context | null>();

/** Like `capture`, but a 2D canvas keeps its own colour space, of which sRGB may hold only a part. */
export function captureOwnColours(source: unknown, name: string): ImageData {
  const canvas = source as HTMLCanvasElement;
  const context = isContext(source) ? source : wideContexts.get(canvas);
  if (context) {
    const { width, height } = context.canvas;
    if (!width || !height) throw noPicture(name);
    return context.getImageData(0, 0, width, height);
  }
  const pixels = capture(source, name);
  // Asking for a context would fix the kind of a canvas that has none. Only a blank one can have none.
  if (context === null || !("getContext" in canvas) || isBlank(pixels)) return pixels;
  const wide = wideContextOf(canvas);
  wideContexts.set(canvas, wide);
  return wide ? captureOwnColours(wide, name) : pixels;
}

function wideContextOf(canvas: HTMLCanvasElement): Context | null {
  try {
    const context = canvas.getContext("2d");
    return context?.createImageData(1, 1).colorSpace === "srgb" ? null : context;
  } catch {
    // It has handed its drawing over to an OffscreenCanvas.
    return null;
  }
}

function newCanvas(): HTMLCanvasElement | OffscreenCanvas {
  return typeof OffscreenCanvas === "function" ? new OffscreenCanvas(1, 1) : document.createElement("canvas");
}

export function contextOf(canvas: unknown): Context {
  const context = isContext(canvas) ? canvas : (canvas as HTMLCanvasElement | undefined)?.getContext?.("2d");
  if (!context) throw wrongType("canvas", "a 2D context, or a canvas that can give one", canvas);
  return context;
}
