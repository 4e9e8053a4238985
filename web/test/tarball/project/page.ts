import {
  absDiff,
  blend,
  blur,
  diffMask,
  fillMasked,
  MotionDetector,
  or,
  type Region,
  WasmImage,
} from "bytelane";

export function show(context: CanvasRenderingContext2D, video: HTMLVideoElement, bitmap: ImageBitmap): void {
  const [a, b] = [context.getImageData(0, 0, 2, 2), new ImageData(2, 2)];
  context.putImageData(or(absDiff(a, b), [0, 0, 0, 255]), 0, 0);
  context.putImageData(fillMasked(b, diffMask(a, b, 24).mask, [255, 0, 0, 255]), 0, 0);
  context.putImageData(blend(blur(a), b, 128), 0, 0);
  const frame = WasmImage.from(video).read(context).read(bitmap).read(new Image()).read(a);
  context.putImageData(new ImageData(frame.data, frame.width), 0, 0);
  frame.draw(context.canvas);
  frame.draw(new OffscreenCanvas(1, 1));
  WasmImage.from(a).draw(context, 1, 1);
}

export function watch(video: HTMLVideoElement): [Region[], Promise<Region[]>] {
  const detector = new MotionDetector();
  return [detector.detect(video), detector.detect(new VideoFrame(video))];
}
