// The package's detector on the conformance films, which are drawn here as the suite's `Shot` draws them.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { onBothBuilds } from "../support/helpers.js";

const SHOT_BYTES = 13;
const RESTARTED = 255;

const FILMS = readFileSync("../conformance/vectors/steps.csv", "utf8")
  .split("\n")
  .filter((line) => line.startsWith("detect,"))
  .map((line) => {
    const [, columns, rows, , , , ...cells] = line.split(",");
    const [ground, shots, settings, , expected] = cells.map((cell) => [...Buffer.from(cell.slice(2), "hex")]);
    return { columns: Number(columns), rows: Number(rows), ground, shots, settings, expected };
  });

function levelOf({ columns, ground, shots }, time, x, y) {
  const [light, shift, noise, ...things] = shots.slice(SHOT_BYTES * time, SHOT_BYTES * (time + 1));
  const at = (column) => ground[y * columns + ((column + (shift >> 2)) % columns)];
  let level = (at(x) * (4 - (shift % 4)) + at(x + 1) * (shift % 4)) >> 2;
  for (const [left, top, width, height, own] of [things.slice(0, 5), things.slice(5)]) {
    if (x >= left && x < left + width && y >= top && y < top + height) level = own;
  }
  const mixed = Math.imul((time << 12) | (y << 6) | x, 0x9e3779b1);
  const random = Math.imul(mixed ^ (mixed >>> 15), 0x9e3779b1) >>> 16;
  return ((level * light) >> 7) + (random % (2 * noise + 1)) - noise;
}

onBothBuilds("the detector's vectors", ({ MotionDetector }) => {
  test("each film gives its boxes", () => {
    assert.ok(FILMS.length > 0);
    const verdictsOf = (film) => {
      const [shrink, threshold, minFrames] = film.settings;
      const [width, height] = [film.columns * shrink, film.rows * shrink];
      const detector = new MotionDetector({ width, height, format: "grey", shrink, threshold, minFrames });
      return Array.from({ length: film.shots.length / SHOT_BYTES }, (_, time) => {
        const frame = Uint8ClampedArray.from({ length: width * height }, (_, at) =>
          levelOf(film, time, Math.floor((at % width) / shrink), Math.floor(at / width / shrink)),
        );
        const found = detector.detect(frame);
        const sides = found.flatMap((box) => [box.x, box.y, box.width, box.height]);
        return [detector.restarted ? RESTARTED : found.length, ...sides.map((side) => side / shrink)];
      });
    };
    for (const [index, film] of FILMS.entries()) {
      assert.equal(verdictsOf(film).join(), film.expected.join(), `film ${index}`);
    }
  });
});
