// Where the demo's frames come from.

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

/** Where the scene's clock is: something that always changes, and is worth ignoring. */
export const CLOCK = { left: 0.72, top: 0.03, right: 0.98, bottom: 0.2 };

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

/** @type {(context: OffscreenCanvasRenderingContext2D, frame: number) => OffscreenCanvasRenderingContext2D} */
function drawScene(context, frame) {
  /** @type {(colour: string, x: number, y: number, width: number, height: number, radius?: number) => void} */
  const box = (colour, x, y, width, height, radius = 0) => {
    context.fillStyle = colour;
    context.beginPath();
    context.roundRect(x, y, width, height, radius);
    context.fill();
  };
  box("#a9cbe8", 0, 0, 1280, 720);
  // A faint cloud, which only a low threshold sees.
  box("#bad8f0", ((frame * 3 + 500) % 1600) - 320, 70, 320, 80, 40);
  for (let house = 0; house < 9; house++) {
    const [x, top] = [house * 144 - 4, 200 + ((house * 67) % 150)];
    box(house % 2 ? "#5d6f86" : "#71849c", x, top, 136, 500 - top);
    for (let y = top + 22; y < 460; y += 48) {
      for (const column of [20, 58, 96]) box("#e9e2bd", x + column, y, 20, 26);
    }
  }
  box("#3b424d", 0, 500, 1280, 220);
  for (let x = 20; x < 1280; x += 160) box("#d9dde3", x, 606, 80, 8);
  for (const [colour, speed, y] of [
    ["#f2c14e", 9, 520],
    ["#5bc0be", -13, 630],
  ]) {
    const x = ((((frame * speed + 800) % 1500) + 1500) % 1500) - 220;
    box(colour, x + 45, y - 28, 115, 50, 22);
    box(colour, x, y, 210, 46, 14);
    for (const wheel of [25, 145]) box("#11151a", x + wheel, y + 26, 40, 40, 20);
  }
  box("#ffffff", 600 + 420 * Math.sin(frame / 70), 440 - 300 * Math.abs(Math.sin(frame / 22)), 60, 60, 30);
  box("#11151a", 950, 56, 280, 72, 10);
  context.fillStyle = "#ffffff";
  context.font = "bold 56px monospace";
  context.fillText(String(frame % 1e7).padStart(7, "0"), 972, 112);
  return context;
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
