// The element types of typed arrays, and constants of those types.

import { describe, isInteger, notInteger, withArticle, wrongType } from "./check.js";
import type { TypedArray } from "./types.js";

/** A typed array class, such as `Uint16Array`. */
export interface ArrayClass<T extends TypedArray = TypedArray> {
  readonly prototype: T;
  readonly BYTES_PER_ELEMENT: number;
  new (length: number): TypedArray;
  new (buffer: ArrayBuffer, byteOffset: number, length: number): TypedArray;
}

export interface ElementType {
  readonly name: string;
  readonly array: ArrayClass;
  readonly bytes: number;
  /** Equal for types that can be mixed. Up to `I32`, it is the module's `Element`. */
  readonly id: number;
  readonly min: number | bigint;
  readonly max: number | bigint;
}

export const U8 = 0;
export const I8 = 1;
export const U16 = 2;
export const I16 = 3;
export const U32 = 4;
export const I32 = 5;
const FIRST_FLOAT = 8;

/** A range of ids, and what to call it. */
export interface Accepted {
  readonly first: number;
  readonly last: number;
  readonly noun: string;
}

export const BYTES: Accepted = { first: U8, last: U8, noun: "a Uint8Array or Uint8ClampedArray" };
export const LANES: Accepted = { first: U8, last: I16, noun: "an 8- or 16-bit integer typed array" };
export const WORDS: Accepted = { first: U32, last: I32, noun: "a Uint32Array or Int32Array" };
export const ANY: Accepted = { first: U8, last: Infinity, noun: "a typed array" };

const TYPES = new Map<unknown, ElementType>();
for (const [name, id, min, max] of [
  ["Uint8Array", U8, 0, 0xff],
  ["Uint8ClampedArray", U8, 0, 0xff],
  ["Int8Array", I8, -0x80, 0x7f],
  ["Uint16Array", U16, 0, 0xffff],
  ["Int16Array", I16, -0x8000, 0x7fff],
  ["Uint32Array", U32, 0, 0xffff_ffff],
  ["Int32Array", I32, -0x8000_0000, 0x7fff_ffff],
  ["BigUint64Array", 6, 0n, 2n ** 64n - 1n],
  ["BigInt64Array", 7, -(2n ** 63n), 2n ** 63n - 1n],
  ["Float16Array", FIRST_FLOAT, -65504, 65504],
  ["Float32Array", FIRST_FLOAT + 1, -3.4028235e38, 3.4028235e38],
  ["Float64Array", FIRST_FLOAT + 2, -Number.MAX_VALUE, Number.MAX_VALUE],
] as const) {
  const array = (globalThis as unknown as Record<string, ArrayClass | undefined>)[name];
  if (array) TYPES.set(name, { name, array, bytes: array.BYTES_PER_ELEMENT, id, min, max });
}

export function typeNamed(name: unknown): ElementType | undefined {
  return TYPES.get(name);
}

export const BYTE = typeNamed("Uint8Array") as ElementType;

/** Goes by the tag, which arrays from another frame or context have too. */
export function typeOf(value: unknown): ElementType | undefined {
  return ArrayBuffer.isView(value) ? TYPES.get((value as Uint8Array)[Symbol.toStringTag]) : undefined;
}

/** A dead view has a length of 0, and only its methods tell it from an empty one. */
export function refuseDead(array: unknown, name: string): void {
  try {
    (array as Uint8Array).keys();
  } catch {
    throw new TypeError(`${name} must be a live view, but its buffer was transferred or shrank`);
  }
}

export function unsignedOf(type: ElementType): ElementType {
  if (type.id === I16) return typeNamed("Uint16Array") as ElementType;
  return type.id === I8 ? BYTE : type;
}

export function wrongElements(name: string, expected: string, found: ElementType): TypeError {
  return new TypeError(`${name} must be ${expected}, but is ${withArticle(found.name)}`);
}

/** The channels that a list of values stands for, or 0 for a single value, which suits any. */
export function listLength(values: unknown, name: string, limit: number): number {
  if (!Array.isArray(values) && !typeOf(values)) return 0;
  const { length } = values as ArrayLike<unknown>;
  if (length === 0) refuseDead(values, name);
  if (length < 1 || length > limit) {
    throw new RangeError(`${name} must have 1 to ${limit} values, one per channel, but has ${length}`);
  }
  return length;
}

/** The bytes of one pixel, from a single value or a list of `channels` values. */
export function encodePixel(values: unknown, name: string, type: ElementType, channels: number): Uint8Array {
  if (typeOf(values)?.id === type.id) {
    // Going through numbers could change the bits of a NaN.
    const { buffer, byteOffset, byteLength } = values as TypedArray;
    return new Uint8Array(buffer, byteOffset, byteLength).slice();
  }
  const isList = Array.isArray(values) || typeOf(values) !== undefined;
  const pixel = new type.array(channels) as TypedArray & { [index: number]: unknown };
  for (let i = 0; i < channels; i++) {
    const value = isList ? (values as ArrayLike<unknown>)[i] : values;
    if (!holds(type, value)) throw notElement(value, isList ? `${name}[${i}]` : name, type);
    pixel[i] = value;
  }
  return pixel instanceof Uint8Array ? pixel : new Uint8Array(pixel.buffer);
}

/** Floats may round, but not overflow. */
function holds({ id, min, max }: ElementType, value: unknown): value is number | bigint {
  if (id <= I32) return isInteger(value, min as number, max as number);
  if (typeof value !== typeof min) return false;
  const number = value as number | bigint;
  return (number >= min && number <= max) || (id >= FIRST_FLOAT && !Number.isFinite(number));
}

function notElement(value: unknown, name: string, { id, min, max }: ElementType): Error {
  if (id <= I32) return notInteger(value, name, min as number, max as number);
  const expected = `a ${typeof min} from ${min} to ${max}`;
  if (typeof value !== typeof min) return wrongType(name, expected, value);
  return new RangeError(`${name} must be ${expected}, but is ${describe(value)}`);
}
