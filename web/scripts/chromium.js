// Headless Chromium beside a server, for the tests and the benchmark.

import { chromium } from "playwright-core";
import { serve } from "./serve.js";

/**
 * Serves `folder` and starts the browser at `$CHROMIUM`. `open` gives a page whose uncaught errors
 * collect in `page.errors`.
 *
 * @param {string} folder
 * @param {string[]} args
 */
export async function browse(folder, args = []) {
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args });
  const server = await serve(folder);
  return {
    version: browser.version(),
    /** @type {(path: string, options?: import("playwright-core").BrowserContextOptions) => Promise<import("playwright-core").Page>} */
    async open(path, options) {
      const page = await browser.newPage(options);
      page.setDefaultTimeout(120_000);
      page.errors = [];
      page.on("pageerror", (error) => page.errors.push(error.message));
      await page.goto(server.url + path);
      return page;
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}
