import { job } from "./job.js";
import * as bytelane from "./node_modules/bytelane/dist/bytelane.js";

postMessage(job(bytelane));
