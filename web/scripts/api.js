// Records the declarations of the built package in api.txt. `cargo xtask api` runs it.

import { writeFileSync } from "node:fs";
import { declarationsOf } from "./declarations.js";

writeFileSync("api.txt", `${declarationsOf(".").join("\n")}\n`);
