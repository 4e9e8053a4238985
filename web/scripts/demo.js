import { serve } from "./serve.js";

try {
  const { url } = await serve("build/demo", Number(process.argv[2]));
  console.log(`The demo is at ${url} until you press Ctrl-C.`);
} catch (error) {
  console.error(`Cannot serve the demo: ${error.message}. Choose another port with --port.`);
  process.exitCode = 1;
}
