// A street that is hard on a detector. A tree sways, rain falls, clouds pass and the camera shakes,
// but only the cars, the ball and the clock should get boxes.

/** @typedef {OffscreenCanvasRenderingContext2D} Context */

/** Where the scene's clock is: something that always changes, and is worth ignoring. */
export const CLOCK = { left: 0.72, top: 0.03, right: 0.98, bottom: 0.2 };

/** A repeatable fraction for each whole number. @type {(seed: number) => number} */
const scatter = (seed) => (Math.abs(Math.sin(seed)) * 1e4) % 1;

/** @type {(context: Context, colour: string, x: number, y: number, width: number, height: number, radius?: number) => void} */
function box(context, colour, x, y, width, height, radius = 0) {
  context.fillStyle = colour;
  context.beginPath();
  context.roundRect(x, y, width, height, radius);
  context.fill();
}

/** @type {(context: Context, frame: number) => Context} */
export function drawScene(context, frame) {
  context.setTransform(1, 0, 0, 1, 2 * scatter(2 * frame), 2 * scatter(2 * frame + 1));
  drawStreet(context);
  drawTree(context, frame);
  drawTraffic(context, frame);
  context.resetTransform();
  drawWeather(context, frame);
  box(context, "#11151a", 950, 56, 280, 72, 10);
  context.fillStyle = "#ffffff";
  context.font = "bold 56px monospace";
  context.fillText(String(frame % 1e7).padStart(7, "0"), 972, 112);
  return context;
}

/** It reaches past the picture's edges, which shake would uncover. @type {(context: Context) => void} */
function drawStreet(context) {
  box(context, "#a9cbe8", -4, -4, 1288, 728);
  for (let house = 0; house < 9; house++) {
    const [x, top] = [house * 144 - 4, 200 + ((house * 67) % 150)];
    box(context, house % 2 ? "#5d6f86" : "#71849c", x, top, 136, 500 - top);
    for (let y = top + 22; y < 460; y += 48) {
      for (const column of [20, 58, 96]) box(context, "#e9e2bd", x + column, y, 20, 26);
    }
  }
  box(context, "#3b424d", -4, 500, 1288, 224);
  for (let x = 20; x < 1280; x += 160) box(context, "#d9dde3", x, 606, 80, 8);
}

/** @type {(context: Context, frame: number) => void} */
function drawTree(context, frame) {
  box(context, "#4a3826", 126, 260, 28, 240);
  box(context, "#2f6b3a", 10, 70, 260, 240, 120);
  for (let leaf = 0; leaf < 220; leaf++) {
    const [angle, reach] = [2.4 * leaf, 8 * Math.sqrt(leaf)];
    const x = 133 + reach * Math.cos(angle) + 4 * Math.sin(frame / 2 + leaf);
    box(context, leaf % 2 ? "#5fa85a" : "#1d4a27", x, 185 + 0.9 * reach * Math.sin(angle), 14, 10, 5);
  }
}

/** @type {(context: Context, frame: number) => void} */
function drawTraffic(context, frame) {
  for (const [colour, speed, y] of [
    ["#f2c14e", 9, 520],
    ["#5bc0be", -13, 630],
  ]) {
    const x = ((((frame * speed + 800) % 1500) + 1500) % 1500) - 220;
    box(context, colour, x + 45, y - 28, 115, 50, 22);
    box(context, colour, x, y, 210, 46, 14);
    for (const wheel of [25, 145]) box(context, "#11151a", x + wheel, y + 26, 40, 40, 20);
  }
  const [x, y] = [700 + 380 * Math.sin(frame / 70), 440 - 280 * Math.abs(Math.sin(frame / 22))];
  box(context, "#8f1d2c", x, y, 60, 60, 30);
}

/** @type {(context: Context, frame: number) => void} */
function drawWeather(context, frame) {
  context.strokeStyle = "#ffffff70";
  context.beginPath();
  for (let drop = 0; drop < 120; drop++) {
    const seed = 240 * frame + 2 * drop;
    const [x, y] = [1280 * scatter(seed), 720 * scatter(seed + 1)];
    context.moveTo(x, y);
    context.lineTo(x + 6, y + 30);
  }
  context.stroke();
  // The clouds' shadows. Bands are much cheaper to paint than a gradient.
  for (let x = 0; x < 1280; x += 8) {
    context.fillStyle = `rgba(0, 0, 0, ${0.14 + 0.14 * Math.sin(x / 260 - frame / 40)})`;
    context.fillRect(x, 0, 8, 720);
  }
}
