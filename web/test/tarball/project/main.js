import { diffMask, divRemU32, fillMasked, vcmpeq4, WasmImage } from "bytelane";
import { job } from "./job.js";

globalThis.result = job({ diffMask, divRemU32, fillMasked, vcmpeq4, WasmImage });
console.log(globalThis.result);
