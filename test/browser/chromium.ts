import { pathToFileURL } from "node:url";
import { afterAll, expect, onTestFinished } from "vitest";
import { launchChromium } from "../../scripts/chromium.mjs";

/** Starts Chromium for a test file. A test that opens a page fails on any console error, dialog or request that is not `expected`. */
export async function startChromium() {
  const browser = await launchChromium();
  afterAll(() => browser.close());
  return async function open(
    path,
    { width = 1000, javaScriptEnabled = true, colorScheme = "light", expected = /^$/ } = {},
  ) {
    const url = pathToFileURL(path).href;
    const page = await browser.newPage({
      viewport: { width, height: 800 },
      javaScriptEnabled,
      colorScheme,
      offline: true,
    });
    const trouble = [];
    page.on("console", (message) => message.type() === "error" && trouble.push(message.text()));
    page.on("pageerror", (error) => trouble.push(error.message));
    // A blob is the page's own memory.
    page.on(
      "request",
      (request) =>
        request.url() !== url &&
        !request.url().startsWith("blob:") &&
        trouble.push(`Request: ${request.url()}`),
    );
    page.on("dialog", (dialog) => {
      trouble.push(`Dialog: ${dialog.message()}`);
      return expected.test(dialog.message()) ? dialog.accept() : dialog.dismiss();
    });
    onTestFinished(async () => {
      await page.close();
      expect(trouble.filter((line) => !expected.test(line))).toEqual([]);
    });
    await page.goto(url);
    return page;
  };
}
