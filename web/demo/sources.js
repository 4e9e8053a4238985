// Where the demo's frames come from.

import { drawScene } from "./scene.js";

/**
 * @typedef {object} Source
 * @property {import("bytelane").Drawable} first
 * @property {import("bytelane").Drawable} second
 * @property {() => OffscreenCanvasRenderingContext2D | undefined} [next] A new frame, if there is one yet.
 * @property {string[]} [names] The files that it holds.
 * @property {(paused: boolean) => void} [setPaused]
 * @property {() => void} [stop]
 */

/** Each pixel takes 18 bytes in the demo's buffers. */
const MAX_PIXELS = 25e6;

/** @returns {Source} */
export function openScene() {
  const context = newContext(1280, 720);
  let frame = 0;
  const next = () => drawScene(context, ++frame);
  return { first: drawScene(newContext(1280, 720), 0), second: next(), next };
}

/** @type {(width: number, height: number) => OffscreenCanvasRenderingContext2D} */
function newContext(width, height) {
  return new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
}

/** What each refusal of `getUserMedia` means. @type {Record<string, string>} */
const CAMERA_FAULTS = {
  NotAllowedError: "permission was refused. Allow it in this page's settings, and try again.",
  NotFoundError: "none is connected.",
  NotReadableError: "another program is using it, or it has failed.",
};

/** @returns {Promise<Source>} */
export async function openCamera() {
  if (!navigator.mediaDevices) {
    throw new Error("this browser offers none here. The page must come from https or from localhost.");
  }
  const stream = await navigator.mediaDevices
    .getUserMedia({ video: { width: 1280, height: 720 } })
    .catch((cause) => {
      throw new Error(CAMERA_FAULTS[cause.name] ?? "it could not be started.", { cause });
    });
  const stop = () => {
    for (const track of stream.getTracks()) track.stop();
  };
  return play({ srcObject: stream }, stop, () => {
    if (stream.getVideoTracks()[0].readyState === "ended") {
      throw new Error("The camera has stopped: it was unplugged, or its permission was withdrawn.");
    }
  });
}

/** @type {(file: File) => Promise<Source>} */
export async function openVideo(file) {
  const src = URL.createObjectURL(file);
  const check = (video) => {
    if (video.error) throw new Error(`${file.name} is damaged, and cannot be played further.`);
  };
  try {
    return {
      ...(await play({ src, loop: true }, () => URL.revokeObjectURL(src), check)),
      names: [file.name],
    };
  } catch (error) {
    throw new Error(`${file.name} cannot be played here: ${error.message}`);
  }
}

/**
 * @param {Partial<HTMLVideoElement>} properties
 * @param {() => void} release Gives up what the video plays.
 * @param {(video: HTMLVideoElement) => void} check Throws if no more frames will come.
 * @returns {Promise<Source>}
 */
async function play(properties, release, check) {
  const video = Object.assign(
    document.createElement("video"),
    { muted: true, playsInline: true },
    properties,
  );
  const stop = () => {
    video.pause();
    release();
  };
  try {
    await video.play().catch((cause) => {
      const isForbidden = cause.name === "NotAllowedError";
      const fault = isForbidden
        ? "this browser's settings forbid playing."
        : "it is damaged, or this browser lacks its format. MP4 with H.264, and WebM, usually work.";
      throw new Error(fault, { cause });
    });
    const pixels = video.videoWidth * video.videoHeight;
    if (pixels === 0) throw new Error("it has no picture that this browser can decode.");
    if (pixels > MAX_PIXELS) throw new Error(`this page takes at most ${MAX_PIXELS / 1e6} megapixels.`);
  } catch (error) {
    stop();
    throw error;
  }
  // The screen is redrawn more often than a video has a frame, and a repeat shows no motion.
  let isNew = false;
  const watch = () => {
    isNew = true;
    video.requestVideoFrameCallback(watch);
  };
  watch();
  let context = newContext(video.videoWidth, video.videoHeight);
  const next = () => {
    check(video);
    if (!isNew) return undefined;
    isNew = false;
    // A phone that is turned changes the video's size.
    const { videoWidth: width, videoHeight: height } = video;
    if (sizeOf({ width, height }) !== sizeOf(context.canvas)) context = newContext(width, height);
    context.drawImage(video, 0, 0, width, height);
    return context;
  };
  // A pause that interrupts the start rejects it, and `check` reports every other failure.
  const setPaused = (paused) => (paused ? video.pause() : video.play().catch(() => {}));
  const first = next();
  return { first, second: first, next, setPaused, stop };
}

/** @type {(file: File) => Promise<{ name: string, image: HTMLImageElement }>} */
export async function decode(file) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  try {
    await new Promise((resolve, reject) => Object.assign(image, { onload: resolve, onerror: reject }));
  } catch {
    throw new Error(`${file.name} is not an image that this browser can read.`);
  } finally {
    URL.revokeObjectURL(image.src);
  }
  if (image.width * image.height > MAX_PIXELS) {
    throw new Error(
      `${file.name} is ${sizeOf(image)}, but this page takes at most ${MAX_PIXELS / 1e6} megapixels.`,
    );
  }
  if (await isCutOff(file)) throw new Error(`${file.name} is cut off: the end of the picture is missing.`);
  return { name: file.name, image };
}

/**
 * A browser shows what there is of such a file, and the missing part would count as a difference.
 * @type {(file: File) => Promise<boolean>}
 */
async function isCutOff(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const text = new TextDecoder("latin1").decode(bytes);
  if (text.startsWith("PNG", 1)) return !text.includes("IEND");
  if (!text.startsWith("\xff\xd8")) return false;
  // A JPEG ends with a mark, but so does its thumbnail. That is in the segments before the scan.
  let at = 2;
  while (bytes[at] === 0xff && bytes[at + 1] !== 0xda) at += 2 + 256 * bytes[at + 2] + bytes[at + 3];
  return !text.includes("\xff\xd9", at);
}

/** @type {(image: { width: number, height: number }) => string} */
export const sizeOf = ({ width, height }) => `${width}×${height}`;

/** @type {(pair: Awaited<ReturnType<typeof decode>>[]) => Source} */
export function openPair([before, after]) {
  const [first, second] = [sizeOf(before.image), sizeOf(after.image)];
  if (first !== second) {
    throw new Error(
      `The images must have one size, but ${before.name} is ${first} and ${after.name} is ${second}.`,
    );
  }
  return { first: before.image, second: after.image, names: [before.name, after.name] };
}
