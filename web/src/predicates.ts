// The results of the DPX intrinsics that return predicates beside a word.

import { word } from "./check.js";
import { CALL, engine } from "./engine.js";

type Intrinsic = (a: number, b: number, results: number) => void;

export function onePredicate(intrinsic: Intrinsic, a: number, b: number): [number, boolean] {
  const [value, chosen] = twoPredicates(intrinsic, a, b);
  return [value, chosen];
}

export function twoPredicates(intrinsic: Intrinsic, a: number, b: number): [number, boolean, boolean] {
  const running = engine();
  intrinsic(word(a, "a"), word(b, "b"), CALL);
  const bits = running.result(1);
  return [running.result(0), (bits & 1) !== 0, (bits & 2) !== 0];
}
