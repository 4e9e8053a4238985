// Turns whatever a caller passes into one checked form, and fits a call's arguments together.

import { isDrawable } from "./canvas.js";
import { integer, isInteger, notInteger, tagOf, withArticle, wrongType } from "./check.js";
import { type Accepted, BYTES, type ElementType, refuseDead, typeOf, wrongElements } from "./elements.js";
import type { Engine } from "./engine.js";
import type { Block } from "./heap.js";
import type { FullImage, ImageLike, TypedArray } from "./types.js";
import { lastExposed, Tie } from "./views.js";

export const MAX_CHANNELS = 512;
export const MAX_SIDE = 0x7fff_ffff;

/** The key of the method by which a `WasmImage` gives its plane without making a view. */
export const toPlane = Symbol();

export interface Shape {
  width: number;
  height: number;
  channels: number;
}

/** One argument's pixels. A plain array is one row of elements until `fit` gives it a shape. */
export interface Plane extends Shape {
  readonly name: string;
  readonly type: ElementType;
  readonly isImage: boolean;
  buffer: ArrayBufferLike;
  /**
   * The instance whose memory `buffer` is, if that is known.
   * @internal
   */
  home: Engine | undefined;
  /**
   * The image's memory, if the pixels are known to be in one.
   * @internal
   */
  readonly block: Block | undefined;
  /** @internal */
  colorSpace: PredefinedColorSpace | undefined;
  /** Whether it must pass through the window even if it lies in the kernel's own memory. */
  staged: boolean;
  /** In bytes, within the buffer. */
  offset: number;
  /** In bytes. */
  stride: number;
  /** 0 if nothing states it. */
  channels: number;
}

/** @internal */
export function isImageData(value: unknown): value is ImageData {
  return (value as ImageData | undefined)?.colorSpace !== undefined && tagOf(value) === "ImageData";
}

export function rowBytes({ width, channels, type }: Plane): number {
  return width * channels * type.bytes;
}

/** From the first pixel to the end of the last. */
export function spanBytes(plane: Plane): number {
  const row = rowBytes(plane);
  return row === 0 || plane.height === 0 ? 0 : (plane.height - 1) * plane.stride + row;
}

export function readPlane(value: unknown, name: string, accepted: Accepted): Plane {
  const plane = readAny(value, name, accepted);
  if (plane.type.id < accepted.first || plane.type.id > accepted.last) {
    throw wrongElements(plane.isImage ? `${name}.data` : name, accepted.noun, plane.type);
  }
  return plane;
}

/** Refuses an array, which has no size of its own. */
export function readWhole(image: unknown, name: string, accepted: Accepted): Plane {
  const plane = readPlane(image, name, accepted);
  if (!plane.isImage) throw wrongType(name, "an image such as { data, width, height }", image);
  return plane;
}

function readAny(value: unknown, name: string, accepted: Accepted): Plane {
  const type = typeOf(value);
  if (type) return readArray(value as TypedArray, name, type, false);
  if (typeof value === "object" && value !== null) {
    if (toPlane in value) return (value[toPlane] as (name: string) => Plane)(name);
    if ("data" in value) return readImage(value as ImageLike<TypedArray>, name, accepted);
  }
  throw notPixels(value, name, accepted);
}

export function notPixels(value: unknown, name: string, accepted: Accepted): TypeError {
  const advice = isDrawable(value) ? "copy its pixels with WasmImage.from() first" : undefined;
  return wrongType(name, `${accepted.noun}, or an image of one`, value, advice);
}

function readArray(array: TypedArray, name: string, type: ElementType, isImage: boolean): Plane {
  const { byteOffset, length } = array;
  if (length === 0) refuseDead(array, name);
  const block = Tie.blockOf(array);
  if (block && !block.lease) throw disposed(name);
  const buffer = block?.engine.buffer ?? array.buffer;
  return {
    name,
    type,
    isImage,
    buffer,
    home: block?.engine ?? (buffer === lastExposed?.buffer ? lastExposed : undefined),
    block,
    colorSpace: block?.colorSpace,
    staged: false,
    offset: byteOffset,
    width: length,
    height: 1,
    channels: 0,
    stride: 0,
  };
}

export function disposed(name: string): TypeError {
  return new TypeError(`${name} must be a live image, but was disposed of`);
}

/**
 * Reading a later argument can run a getter that takes away an earlier one's memory, so each plane
 * is checked again just before it is used.
 */
export function refuseLost(plane: Plane): void {
  const { name, block, buffer, offset } = plane;
  if (block && !block.lease) throw disposed(name);
  if (!block && buffer.byteLength < offset + spanBytes(plane)) {
    throw new TypeError(`${name} must be a live view, but its buffer was detached or shrank during the call`);
  }
}

function readImage(image: ImageLike<TypedArray>, name: string, accepted: Accepted): Plane {
  const { data, width, height, stride, colorSpace } = image as typeof image & Partial<ImageData>;
  const type = typeOf(data);
  if (!type) throw wrongType(`${name}.data`, accepted.noun, data);
  const plane = readArray(data, name, type, true);
  const { length } = data;
  if (!isInteger(width, 0, MAX_SIDE)) throw notInteger(width, `${name}.width`, 0, MAX_SIDE);
  if (!isInteger(height, 0, MAX_SIDE)) throw notInteger(height, `${name}.height`, 0, MAX_SIDE);

  let { channels } = image;
  if (channels !== undefined) {
    integer(channels, `${name}.channels`, 1, MAX_CHANNELS);
  } else if (stride !== undefined) {
    // A stride that was counted in pixels shows in the length.
    if (width > 0 && (stride >= 2 * width || isInteger(length / (stride * height), 2, 4))) {
      const advice = "add channels: 4 for RGBA, or channels: 1 for grey or a mask";
      throw new TypeError(`${name}.channels must be stated, because it has a stride: ${advice}`);
    }
    channels = 1;
  } else if (length === 0 && width * height === 0) {
    channels = 0;
  } else {
    channels = length / (width * height);
    if (!isInteger(channels, 1, MAX_CHANNELS)) {
      const expected = `1 to ${MAX_CHANNELS} elements for each of ${width}x${height} pixels`;
      throw new RangeError(`${name}.data must have ${expected}, but has ${length}`);
    }
  }

  const row = width * channels;
  if (stride !== undefined) integer(stride, `${name}.stride`, row, Number.MAX_SAFE_INTEGER);
  plane.width = width;
  plane.height = height;
  plane.channels = channels;
  plane.colorSpace ??= colorSpace;
  plane.stride = (height > 1 ? (stride ?? row) : row) * type.bytes;
  const needed = spanBytes(plane) / type.bytes;
  if (stride === undefined ? length !== needed : length < needed) {
    const expected =
      stride === undefined ? `${needed} elements` : `at least ${needed} elements at stride ${stride}`;
    throw new RangeError(`${name}.data must have ${expected} for ${describeShape(plane)}, but has ${length}`);
  }
  return plane;
}

function describeShape({ width, height, channels }: Shape): string {
  return `${width}x${height} pixels of ${channels} channel${channels === 1 ? "" : "s"}`;
}

/**
 * The shape of a call: that of the first image among `planes` and `mask`, or else one row.
 *
 * @param listed The length of the call's list of values per channel, or 0.
 */
export function shapeOf(planes: readonly Plane[], listed: number, mask?: Plane): Shape {
  const image = planes.find((plane) => plane.isImage) ?? (mask?.isImage ? mask : undefined);
  const channels = planes.find((plane) => plane.channels > 0)?.channels ?? (listed || 1);
  if (image) return { width: image.width, height: image.height, channels };
  const { name, width: length } = planes[0] as Plane;
  if (length % channels !== 0) {
    throw new RangeError(
      `${name} must have whole pixels of ${channels} channels, but has ${length} elements`,
    );
  }
  return { width: length / channels, height: 1, channels };
}

/** Checks that `plane` has `shape`, or one byte for each of its pixels, and lays it out so. */
export function fit(plane: Plane, shape: Shape, isMask = false): void {
  const { name } = plane;
  const { width, height } = shape;
  const channels = isMask ? 1 : shape.channels;
  if (!plane.isImage) {
    const expected = width * height * channels;
    if (plane.width !== expected) {
      const reason =
        height === 1 && channels === 1 && !isMask ? "" : ` for ${describeShape({ width, height, channels })}`;
      throw new RangeError(`${name} must have ${expected} elements${reason}, but has ${plane.width}`);
    }
    plane.width = width;
    plane.height = height;
    plane.stride = width * channels * plane.type.bytes;
  } else if (plane.width !== width || plane.height !== height || (plane.channels || channels) !== channels) {
    throw new RangeError(
      `${name} must have ${describeShape({ width, height, channels })}, but has ${describeShape(plane)}`,
    );
  }
  plane.channels = channels;
}

/** Checks a list's length, from `listLength`, against the call's channels. */
export function fitList(listed: number, name: string, { channels }: Shape): void {
  if (listed !== 0 && listed !== channels) {
    throw new RangeError(`${name} must have one value for each of ${channels} channels, but has ${listed}`);
  }
}

/** Checks that `plane` has elements of `type`, which `model` calls for. */
export function fitType(plane: Plane, type: ElementType, model: Plane): void {
  if (plane.type.id !== type.id) {
    const name = plane.isImage ? `${plane.name}.data` : plane.name;
    throw wrongElements(name, `${withArticle(type.name)} to go with ${model.name}`, plane.type);
  }
}

/** A new array in ordinary memory, as an image if `asImage`. */
export function allocate(
  type: ElementType,
  { width, height, channels }: Shape,
  asImage: boolean,
): TypedArray | FullImage<TypedArray> {
  const data = new type.array(width * height * channels);
  return asImage ? { data, width, height, channels, stride: width * channels } : data;
}

/**
 * Unpadded bytes of one channel: those at `start` in the memory of `home`, or else new zeros.
 * @internal
 */
export function newMask(width: number, height: number, home?: Engine, start = 0): Plane {
  const data = home?.bytes.subarray(start, start + width * height) ?? new Uint8Array(width * height);
  const plane = readPlane({ data, width, height }, "mask", BYTES);
  plane.home = home;
  return plane;
}

/** Narrows an image's plane to the part that starts at (x, y). */
export function cropPlane(plane: Plane, x: number, y: number, width: number, height: number): void {
  checkWithin(plane, x, "x", plane.width);
  checkWithin(plane, y, "y", plane.height);
  checkWithin(plane, width, "width", plane.width - x);
  checkWithin(plane, height, "height", plane.height - y);
  const skipped = width * height === 0 ? 0 : y * plane.stride + x * plane.channels * plane.type.bytes;
  plane.offset += skipped;
  plane.width = width;
  plane.height = height;
}

function checkWithin({ width, height }: Shape, value: unknown, name: string, max: number): void {
  if (!isInteger(value, 0, max)) {
    throw notInteger(value, name, 0, max, `the crop must lie within the image's ${width}x${height} pixels`);
  }
}

/** A view of the plane from its first pixel to its last, as an `array`. */
export function viewOf(plane: Plane, array = plane.type.array): TypedArray {
  refuseLost(plane);
  return new array(plane.buffer as ArrayBuffer, plane.offset, spanBytes(plane) / array.BYTES_PER_ELEMENT);
}

export function bytesOf(plane: Plane): Uint8Array {
  return viewOf(plane, Uint8Array) as Uint8Array;
}
