// The public types name nothing of the DOM's, so that a project without its types compiles too.

/** The arrays that lane operations take. A Node `Buffer` is a `Uint8Array`. */
export type LaneArray = UnsignedLaneArray | Int8Array | Int16Array;

/** What distances and comparisons give. */
export type UnsignedLaneArray = ByteArray | Uint16Array;

/** An array of unsigned bytes. The two kinds can be mixed freely. */
export type ByteArray = Uint8Array | Uint8ClampedArray;

/** The arrays that division takes. */
export type WordArray = Uint32Array | Int32Array;

/** Any typed array. */
export interface TypedArray extends ArrayBufferView {
  readonly length: number;
  readonly BYTES_PER_ELEMENT: number;
  readonly [index: number]: number | bigint;
}

/** An image with interleaved channels. An `ImageData` and a `WasmImage` are such images. */
export interface ImageLike<T extends TypedArray = ByteArray> {
  /** Starts at the first pixel. The last row needs no padding. */
  readonly data: T;
  /** In pixels. */
  readonly width: number;
  readonly height: number;
  /** Elements per pixel, at most 512. It follows from the length if there is no `stride`. */
  readonly channels?: number | undefined;
  /** Elements from one row's start to the next. If left out, rows have no padding. State `channels` with it. */
  readonly stride?: number | undefined;
}

/** An image that states its whole layout. */
export interface FullImage<T extends TypedArray = ByteArray> extends ImageLike<T> {
  readonly channels: number;
  readonly stride: number;
}

/** An image or a typed array. Beside an image, an array is read as one of that size with no padding. */
export type Pixels<T extends TypedArray = LaneArray> = T | ImageLike<T>;

/** One byte per pixel. Any byte but 0 selects its pixel. */
export type Mask = Pixels<ByteArray>;

/** A glyph or an icon, with several pixels to a byte. The first is in the highest bits. */
export interface PackedMask {
  readonly data: ByteArray;
  readonly width: number;
  readonly height: number;
  /** Of coverage, in each pixel. */
  readonly bits: 1 | 2 | 4 | 8;
  /** Bytes from one row's start to the next. If left out, each row starts on the next whole byte. */
  readonly stride?: number | undefined;
  /** The pixels to skip at the start of each row, which clips the mask's left side. */
  readonly skip?: number | undefined;
}

/** The byte order of RGB565 pixels in a `Uint16Array`. `"rgb565le"` is that of the array's own numbers. */
export type Rgb565Format = "rgb565le" | "rgb565be";

/** An input of a lane operation: pixels, one number for all, or one for each of 1 to 4 channels. */
export type Operand = Pixels | number | readonly number[];

/** What to fill with: one value for all channels, or one for each. */
export type FillValue = number | bigint | readonly number[] | readonly bigint[] | TypedArray;

/** A canvas, on or off screen, or its 2D context. */
export type CanvasLike =
  { getContext(kind: "2d"): unknown } | { readonly canvas: unknown; putImageData: unknown };

/** Something a browser can draw: a canvas or its 2D context, a video, an image, a bitmap or a video frame. */
export type Drawable =
  | CanvasLike
  | { readonly videoWidth: number }
  | { readonly naturalWidth: number }
  | { readonly displayWidth: number }
  | { readonly width: number; close(): void };

/** A WebCodecs `VideoFrame`. */
export interface VideoFrameLike {
  readonly codedWidth: number;
  copyTo(destination: never): Promise<unknown>;
}

/** How a pixel's bytes give its colour. The last four have two bytes a pixel. */
export type PixelFormat =
  "grey" | "rgb" | "bgr" | "rgba" | "bgra" | "rgb565le" | "rgb565be" | "yuyv" | "uyvy";

/** A rectangle of pixels. */
export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** A group of connected pixels: its box, and how many it has. */
export interface Region extends Box {
  area: number;
}

/** The last argument of a function that gives pixels. */
export interface Options<Out> {
  /** Where to write the result, which may be an input. If left out, a new array or image is made. */
  readonly out?: Out | undefined;
}

/** The type of the array in `P`. */
export type ArrayOf<P> = P extends TypedArray ? P : P extends ImageLike<infer T> ? T : never;

/** A new array like `T`. `slice` gives the type that owns a plain `ArrayBuffer`. */
export type Fresh<T> = T extends Uint8Array
  ? ReturnType<Uint8Array["slice"]>
  : T extends { slice(): infer Copy }
    ? Copy
    : never;

/** The unsigned array with the lane width of `T`. */
export type Unsigned<T> = T extends Int8Array ? Uint8Array : T extends Int16Array ? Uint16Array : T;

/** `A`, unless it is a constant. */
export type FirstPixels<A, B> = A extends number | readonly number[] ? B : A;

/** A new array `T`, as an image if `A` or `B` is one. */
export type Shaped<A, B, T extends TypedArray> = [Extract<A | B, { width: number }>] extends [never]
  ? T
  : [Extract<A | B, TypedArray>] extends [never]
    ? FullImage<T>
    : [A] extends [{ width: number }]
      ? FullImage<T>
      : [B] extends [{ width: number }]
        ? FullImage<T>
        : T | FullImage<T>;

/** What an operation on `A` and `B` makes, with elements `T`: an `ImageData` gives an `ImageData`. */
export type Made<A, B, T> =
  FirstPixels<A, B> extends { colorSpace: string }
    ? FirstPixels<A, B>
    : Shaped<A, B, Extract<Fresh<T>, TypedArray>>;

/** The result of an operation that keeps the element type. */
export type Result<A, B = A> = Made<A, B, ArrayOf<FirstPixels<A, B>>>;

/** The result of a distance or a comparison. */
export type UnsignedResult<A, B = A> = Made<A, B, Unsigned<ArrayOf<FirstPixels<A, B>>>>;

/** The type of `out` if there is one, and otherwise `New`. */
export type OutOr<Out, New> = Out extends undefined ? New : Out;

/** A total that grows with the square of the lanes of `P`. For 16 bits it can pass 2^53. */
export type SquareTotal<P> =
  ArrayOf<P> extends infer T ? (T extends Uint16Array | Int16Array ? bigint : number) : never;

/** What `out` can be. */
export type Out = Pixels | undefined;

/** What `out` can be for a distance or a comparison. */
export type UnsignedOut = Pixels<UnsignedLaneArray> | undefined;
