// The functions that are written from the catalog, and the reference's answers for them.

import { readTable } from "./helpers.js";

export const LANE_TYPES = [
  { name: "u8", Type: Uint8Array, Unsigned: Uint8Array, range: [0, 255] },
  { name: "i8", Type: Int8Array, Unsigned: Uint8Array, range: [-128, 127] },
  { name: "u16", Type: Uint16Array, Unsigned: Uint16Array, range: [0, 65535] },
  { name: "i16", Type: Int16Array, Unsigned: Uint16Array, range: [-32768, 32767] },
];

const rows = readTable("../web/test/support/catalog.csv");
const numbers = (list) => list.split(" ").filter(Boolean).map(Number);

export const WORD_NAMES = rows.filter(({ type }) => type === "word").map(({ name }) => name);

/** Each lane operation on each type. `expected` has an answer for each of `a` with each of `b`, if any. */
export const LANE_ANSWERS = rows
  .filter(({ type }) => type !== "word")
  .map(({ name, type, output, a, b, expected }) => {
    const { Type, Unsigned } = LANE_TYPES.find((lane) => lane.name === type);
    const Out = output === "Same" ? Type : Unsigned;
    return { name, Type, Out, a: numbers(a), b: numbers(b), expected: numbers(expected) };
  });

const namesOf = (list) => [...new Set(list.map(({ name }) => name))];
export const UNARY = namesOf(LANE_ANSWERS.filter(({ b }) => b.length === 0));
export const BINARY = namesOf(LANE_ANSWERS.filter(({ b }) => b.length > 0));
export const LANE_NAMES = [...UNARY, ...BINARY];
