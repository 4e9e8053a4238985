// The motion detector: its options, and the way from each kind of frame to an `Analysis`.

import { Analysis, defaultsFor, type Grid, gridOf, type Settings } from "./analysis.js";
import { capture, isDrawable } from "./canvas.js";
import { checkOptions, integer, rateBits, wrongType } from "./check.js";
import { BYTES, typeOf } from "./elements.js";
import { checkFormat, checkShrink, readFrame } from "./luma.js";
import { fit, isImageData, newMask, type Plane, readPlane } from "./plane.js";
import { copyPixels } from "./rows.js";
import { Turns } from "./turns.js";
import type {
  ByteArray,
  Drawable,
  Fresh,
  FullImage,
  Mask,
  PixelFormat,
  Pixels,
  Region,
  VideoFrameLike,
} from "./types.js";
import { firstPlaneFormat, isVideoFrame, writeFrameCells } from "./video-frame.js";

const OPTIONS = [
  "width",
  "height",
  "format",
  "shrink",
  "threshold",
  "learningRate",
  "minArea",
  "minFrames",
  "zones",
];

/** The frames that a {@link MotionDetector} takes, and its settings. */
export interface MotionOptions {
  /**
   * The size of every frame, which plain arrays need. If it is left out, the detector takes the size
   * from its frames, and starts again when that changes. Each side is at most 65,535.
   */
  readonly width?: number | undefined;
  readonly height?: number | undefined;
  /** Of arrays and images: `"rgba"` unless given. An `ImageData`, a canvas and a video know their own. */
  readonly format?: PixelFormat | undefined;
  /**
   * The side of a cell in pixels: 1, 2, 4, 8 or 16. Larger cells take less time and see less noise.
   * The default grows with the frame, and is 4 at 1080p.
   */
  readonly shrink?: number | undefined;
  /** See {@link MotionDetector.threshold}. */
  readonly threshold?: number | undefined;
  /** See {@link MotionDetector.learningRate}. */
  readonly learningRate?: number | undefined;
  /** See {@link MotionDetector.minArea}. */
  readonly minArea?: number | undefined;
  /** See {@link MotionDetector.minFrames}. */
  readonly minFrames?: number | undefined;
  /** See {@link MotionDetector.setZones}. */
  readonly zones?: Mask | undefined;
}

/**
 * Finds what moves before a fixed camera. It learns the background from the first frame on,, adapts to
 * noise, light and shake, and starts again by itself when the lights are switched.
 */
export class MotionDetector {
  /** Set if the options gave a size. */
  readonly #fixed: Grid | undefined;
  readonly #format: PixelFormat;
  readonly #shrink: number | undefined;
  /** Replaced and never changed, so that a frame which waits for its turn keeps those of its call. */
  #settings: Settings;
  #analysis: Analysis | undefined;
  readonly #turns = new Turns();
  /** What held the last video frame, for the next. */
  #spareRoom: Uint8Array | undefined;

  constructor(options?: MotionOptions) {
    const given = checkOptions(options, OPTIONS) as MotionOptions;
    const { width, height, format = "rgba", shrink, threshold, learningRate, minArea, minFrames } = given;
    this.#format = checkFormat(format);
    this.#shrink = shrink === undefined ? undefined : checkShrink(shrink);
    if (width !== undefined || height !== undefined) this.#fixed = gridOf(width, height, this.#shrink, "");
    this.#settings = { ...defaultsFor(1, 1), minArea: undefined, minFrames: 1, zones: undefined };
    if (threshold !== undefined) this.threshold = threshold;
    if (learningRate !== undefined) this.learningRate = learningRate;
    if (minArea !== undefined) this.minArea = minArea;
    if (minFrames !== undefined) this.minFrames = minFrames;
    this.setZones(given.zones);
    this.#analysis = this.#fixed && new Analysis(this.#fixed);
  }

  /** Of the last frame, as it is shown. With no size in the options, it is 0 until the first. */
  get width(): number {
    return this.#analysis?.grid.width ?? 0;
  }

  get height(): number {
    return this.#analysis?.grid.height ?? 0;
  }

  /** The side of a cell, in pixels. Pixels that make no whole cell are not watched. */
  get shrink(): number {
    return this.#analysis?.grid.shrink ?? this.#shrink ?? 1;
  }

  /**
   * How many levels of luma a cell may differ from the background and still be part of it. A noisy
   * or restless cell may differ by more. The default, 0, leaves it to the detector.
   */
  get threshold(): number {
    return this.#settings.threshold;
  }

  set threshold(levels: number) {
    this.#change({ threshold: integer(levels, "threshold", 0, 255) });
  }

  /** The share of its distance from a frame that the background covers where nothing differs: 0 to 1. */
  get learningRate(): number {
    return this.#settings.learningRate;
  }

  set learningRate(rate: number) {
    rateBits(rate, "learningRate");
    this.#change({ learningRate: rate });
  }

  /** The least area of a region, in the frame's pixels. Until it is set, it follows the size of a cell. */
  get minArea(): number {
    return this.#settings.minArea ?? defaultsFor(1, 1).minCells * this.shrink ** 2;
  }

  set minArea(pixels: number) {
    this.#change({ minArea: integer(pixels, "minArea", 0, 0xffff_ffff) });
  }

  /** In how many frames a region must have moved before it is reported: 1, the default, to 255. */
  get minFrames(): number {
    return this.#settings.minFrames;
  }

  set minFrames(frames: number) {
    this.#change({ minFrames: integer(frames, "minFrames", 1, 255) });
  }

  #change(settings: Partial<Settings>): void {
    this.#settings = { ...this.#settings, ...settings };
  }

  /**
   * A copy of the last frame's mask, with a pixel for each cell: 255 where it differs from the
   * background. It includes the regions that were too small or too still to be listed.
   */
  get mask(): FullImage<Fresh<Uint8Array>> {
    return this.#analysis?.mask ?? { data: new Uint8Array(), width: 0, height: 0, channels: 1, stride: 0 };
  }

  /** Whether the last frame became the background, being the first or following a change of light, view or size. */
  get restarted(): boolean {
    return this.#analysis?.restarted ?? false;
  }

  /** Forgets the background, as after the camera has been moved. */
  reset(): void {
    const reset = (): void => this.#analysis?.reset();
    if (this.#turns.isIdle) reset();
    else this.#turns.add(reset);
  }

  /**
   * Watches only where `zones` is not 0, or everywhere if it is `undefined`. It is copied.
   *
   * @param zones A mask of any size, which is stretched over the frame. A cell is watched if all
   * of its pixels are.
   */
  setZones(zones: Mask | undefined): void {
    this.#change({ zones: zones === undefined ? undefined : this.#copyZones(zones) });
  }

  #copyZones(zones: unknown): Plane {
    const plane = readPlane(zones, "zones", BYTES);
    const { width, height } = plane.isImage ? plane : this.#sizeOfArray(zones, "zones");
    if (width * height === 0) throw new RangeError(`zones must have pixels, but has ${width}x${height}`);
    fit(plane, { width, height, channels: 1 });
    const copy = newMask(width, height);
    copyPixels(copy, plane);
    return copy;
  }

  #sizeOfArray(array: unknown, name: string): Grid {
    if (this.#fixed) return this.#fixed;
    const advice = "an array needs the detector's width and height options";
    throw wrongType(name, "an image such as { data, width, height }", array, advice);
  }

  /**
   * Lists what moves in a `VideoFrame`, which is read without a canvas. The boxes are in its pixels as
   * it is shown: `displayWidth` by `displayHeight`. Closing it is left to you, and need not wait.
   */
  detect(frame: VideoFrameLike): Promise<Region[]>;
  /** Lists what moves in the next frame, in the frame's own pixels. */
  detect(frame: Pixels<ByteArray> | Drawable): Region[];
  detect(frame: unknown): Region[] | Promise<Region[]> {
    if (isVideoFrame(frame)) return this.#detectInTurn(frame);
    this.#turns.hurry();
    const pixels = isDrawable(frame) ? capture(frame, "frame") : frame;
    const format = isImageData(pixels) ? "rgba" : this.#format;
    const plane = readFrame(pixels, "frame", format, typeOf(pixels) && this.#sizeOfArray(pixels, "frame"));
    const analysis = this.#analysisOf(this.#gridFor(plane.width, plane.height));
    return analysis.detect(this.#settings, () => analysis.writeCells(plane, format));
  }

  #detectInTurn(given: VideoFrame): Promise<Region[]> {
    let grid: Grid;
    try {
      if (!given.visibleRect) throw new TypeError("frame must be open, but was closed");
      grid = this.#gridFor(given.displayWidth, given.displayHeight);
    } catch (error) {
      return Promise.reject(error);
    }
    const [frame, settings] = [given.clone(), this.#settings];
    let copy: [bytes: Uint8Array, layout: PlaneLayout[]] | undefined;
    const startCopy = async (): Promise<void> => {
      const [spare, size] = [this.#spareRoom, frame.allocationSize()];
      const bytes = spare && spare.length >= size ? spare : new Uint8Array(size);
      this.#spareRoom = undefined;
      copy = [bytes, await frame.copyTo(bytes)];
    };
    const step = (): Region[] => {
      try {
        const analysis = this.#analysisOf(grid);
        return analysis.detect(settings, () => {
          if (copy) writeFrameCells(analysis, frame, ...copy);
          // The format allows no copy, or a later frame that cannot wait has come before it.
          else analysis.writeCells(readFrame(capture(frame, "frame"), "frame", "rgba"), "rgba");
        });
      } finally {
        frame.close();
        this.#spareRoom ??= copy?.[0];
      }
    };
    return this.#turns.add(step, firstPlaneFormat(frame) && startCopy());
  }

  #gridFor(width: number, height: number): Grid {
    const known = this.#fixed ?? this.#analysis?.grid;
    if (known?.width === width && known.height === height) return known;
    if (!this.#fixed) return gridOf(width, height, this.#shrink, "frame.");
    const advice = "to follow the frames' size as they are shown, leave out the options width and height";
    throw new RangeError(
      `frame must have ${this.width}x${this.height} pixels, but has ${width}x${height}: ${advice}`,
    );
  }

  #analysisOf(grid: Grid): Analysis {
    if (grid.width !== this.width || grid.height !== this.height) this.#analysis = new Analysis(grid);
    return this.#analysis as Analysis;
  }
}
