/// <reference lib="esnext.disposable" preserve="true" />

import { captureOwnColours, contextOf, isDrawable } from "./canvas.js";
import { checkOptions, integer, wrongType } from "./check.js";
import { copyPlane } from "./copy.js";
import { ANY, type ArrayClass, typeNamed, U8 } from "./elements.js";
import { Block } from "./heap.js";
import {
  bytesOf,
  cropPlane,
  disposed,
  MAX_CHANNELS,
  MAX_SIDE,
  type Plane,
  readPlane,
  readWhole,
  rowBytes,
  toPlane,
  viewOf,
} from "./plane.js";
import { withColorSpace } from "./result.js";
import type { CanvasLike, Drawable, Fresh, FullImage, ImageLike, Pixels, TypedArray } from "./types.js";
import { tie } from "./views.js";

/** Rust's limit for one slice. */
const MAX_BYTES = 0x7fff_ffff;

const toRegion = Symbol();

/** How `crop` tells the constructor to share memory. */
class Region {
  constructor(
    readonly block: Block,
    readonly plane: Plane,
  ) {}
}

/**
 * An image that lives in wasm memory, where every function works on it with no copy.
 *
 * Its memory is freed when it is collected, or at once by `using` or {@link dispose}.
 */
export class WasmImage<T extends TypedArray = Fresh<Uint8ClampedArray>> implements FullImage<T> {
  readonly #block: Block;
  readonly #plane: Plane;
  readonly #ownsBlock: boolean;
  #view: T | undefined;

  /**
   * An image of zeros, of at most 2 GiB.
   *
   * @param options.channels 4 unless given. A mask has 1.
   * @param options.type The class of `data`: `Uint8ClampedArray` unless given.
   */
  constructor(width: number, height: number, options?: { channels?: number; type?: ArrayClass<T> }) {
    this.#ownsBlock = !(options instanceof Region);
    if (options instanceof Region) {
      this.#block = options.block;
      this.#plane = options.plane;
      return;
    }
    const { channels: wanted = 4, type: array = Uint8ClampedArray } = checkOptions(options, [
      "channels",
      "type",
    ]);
    const type = typeof array === "function" ? typeNamed(array.name) : undefined;
    if (!type) throw wrongType("type", "a typed array class such as Uint16Array", array);
    const channels = integer(wanted, "channels", 1, MAX_CHANNELS);
    const stride = integer(width, "width", 0, MAX_SIDE) * channels * type.bytes;
    const bytes = integer(height, "height", 0, MAX_SIDE) * stride;
    if (bytes > MAX_BYTES) {
      throw new RangeError(`width and height must give at most ${MAX_BYTES} bytes, but give ${bytes}`);
    }
    this.#block = new Block(bytes);
    const offset = this.#block.start;
    this.#plane = {
      name: "image",
      type,
      isImage: true,
      buffer: this.#block.engine.buffer,
      home: this.#block.engine,
      block: this.#block,
      colorSpace: undefined,
      staged: false,
      offset,
      width,
      height,
      channels,
      stride,
    };
  }

  /** A new image with a copy of the pixels of `source`. A canvas, video or bitmap gives RGBA, as it is shown. */
  static from<T extends TypedArray>(source: ImageLike<T>): WasmImage<Fresh<T> & TypedArray>;
  static from(source: Drawable): WasmImage;
  static from(source: unknown): WasmImage<TypedArray> {
    const plane = readWhole(isDrawable(source) ? captureOwnColours(source, "source") : source, "source", ANY);
    const options = { channels: plane.channels || 4, type: plane.type.array };
    const image = new WasmImage(plane.width, plane.height, options);
    copyPlane(image[toPlane]("image"), plane);
    return image;
  }

  get width(): number {
    return this.#plane.width;
  }

  get height(): number {
    return this.#plane.height;
  }

  get channels(): number {
    return this.#plane.channels;
  }

  /** Elements from one row's start to the next. */
  get stride(): number {
    return this.#plane.stride / this.#plane.type.bytes;
  }

  /** A view of the pixels, which lasts until `dispose()`. They start at its `byteOffset` in a larger buffer. */
  get data(): T {
    const plane = this[toPlane]("image");
    this.#view ??= tie(viewOf(plane) as T, this.#block);
    return this.#view;
  }

  /** Copies in the pixels of `source`, which has this size, and returns this image. */
  read(source: Pixels<TypedArray> | Drawable): this {
    copyPlane(
      this[toPlane]("image"),
      readPlane(isDrawable(source) ? captureOwnColours(source, "source") : source, "source", ANY),
    );
    return this;
  }

  /** Puts the image on `canvas` with its top left at (x, y). It must have bytes: RGBA, RGB or grey. */
  draw(canvas: CanvasLike, x = 0, y = 0): void {
    const context = contextOf(canvas);
    const plane = this[toPlane]("image");
    integer(x, "x", -MAX_SIDE, MAX_SIDE);
    integer(y, "y", -MAX_SIDE, MAX_SIDE);
    const { type, width, height, channels, colorSpace = "srgb" } = plane;
    if (type.id !== U8 || channels === 2 || channels > 4) {
      throw new TypeError(`image must have 1, 3 or 4 channels of bytes, but has ${channels} in ${type.name}`);
    }
    if (width * height > 0)
      context.putImageData(new ImageData(rgbaOf(plane), width, height, { colorSpace }), x, y);
  }

  /** Frees the memory now. The image and its crops cannot be used again. On a crop it does nothing. */
  dispose(): void {
    if (this.#ownsBlock) this.#block.release();
  }

  /** {@link dispose}, for `using`. */
  declare [Symbol.dispose]: () => void;

  /** @internal */
  [toPlane](name: string): Plane {
    const block = this.#block;
    if (!block.lease) throw disposed(name);
    const { type, buffer, home, offset, width, height, channels, stride } = this.#plane;
    return {
      name,
      type,
      isImage: true,
      buffer,
      home,
      block,
      colorSpace: block.colorSpace,
      staged: false,
      offset,
      width,
      height,
      channels,
      stride,
    };
  }

  /** @internal */
  [toRegion](plane: Plane): WasmImage<T> {
    return new WasmImage(0, 0, new Region(this.#block, plane) as never);
  }
}

// Compilers that lower `using` fall back on the same registered symbol.
Object.defineProperty(WasmImage.prototype, Symbol.dispose ?? Symbol.for("Symbol.dispose"), {
  value: WasmImage.prototype.dispose,
  configurable: true,
  writable: true,
});

/** Unpadded RGBA, which is the plane's own memory if it has that form. */
function rgbaOf(plane: Plane): Uint8ClampedArray<ArrayBuffer> {
  const { width, height, channels, stride } = plane;
  if (channels === 4 && stride === rowBytes(plane)) {
    return viewOf(plane, Uint8ClampedArray) as Uint8ClampedArray<ArrayBuffer>;
  }
  const bytes = bytesOf(plane);
  const rgba = new Uint8ClampedArray(4 * width * height);
  const step = channels === 1 ? 0 : 1;
  for (let y = 0, to = 0; y < height; y++) {
    for (let x = 0, from = y * stride; x < width; x++, from += channels) {
      rgba[to++] = bytes[from] as number;
      rgba[to++] = bytes[from + step] as number;
      rgba[to++] = bytes[from + 2 * step] as number;
      rgba[to++] = channels === 4 ? (bytes[from + 3] as number) : 255;
    }
  }
  return rgba;
}

/** A rectangle of `image` that shares its memory. A crop of a `WasmImage` is one too. */
export function crop<T extends TypedArray>(
  image: WasmImage<T>,
  x: number,
  y: number,
  width: number,
  height: number,
): WasmImage<T>;
export function crop<T extends TypedArray>(
  image: ImageLike<T>,
  x: number,
  y: number,
  width: number,
  height: number,
): FullImage<T>;
export function crop(
  image: ImageLike<TypedArray>,
  x: number,
  y: number,
  width: number,
  height: number,
): FullImage<TypedArray> {
  const part = readWhole(image, "image", ANY);
  cropPlane(part, x, y, width, height);
  if (image instanceof WasmImage) return image[toRegion](part);
  const { channels, stride, type, block, colorSpace } = part;
  const data = block ? tie(viewOf(part), block) : viewOf(part);
  return withColorSpace(
    { data, width, height, channels: channels || 1, stride: stride / type.bytes },
    colorSpace,
  );
}
