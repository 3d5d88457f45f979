import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { afterAll, expect, onTestFinished } from "vitest";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "chrome"];
const QUIET = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--no-first-run",
];

function executable() {
  const onPath = (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => NAMES.map((name) => join(folder, name)));
  const found = process.env.CHROMIUM || onPath.find(existsSync);
  if (!found) throw new Error("These tests need Chromium. Put it on the PATH, or set CHROMIUM to its path.");
  return found;
}

/** Starts Chromium for a test file. A test that opens a page fails on any console error, dialog or request. */
export async function startChromium() {
  const browser = await chromium.launch({ executablePath: executable(), args: QUIET });
  afterAll(() => browser.close());
  return async function open(path, { width = 1000, javaScriptEnabled = true } = {}) {
    const url = pathToFileURL(path).href;
    const page = await browser.newPage({
      viewport: { width, height: 800 },
      javaScriptEnabled,
      offline: true,
    });
    const trouble = [];
    page.on("console", (message) => message.type() === "error" && trouble.push(message.text()));
    page.on("pageerror", (error) => trouble.push(error.message));
    page.on("request", (request) => request.url() !== url && trouble.push(`Request: ${request.url()}`));
    page.on("dialog", (dialog) => {
      trouble.push(`Dialog: ${dialog.message()}`);
      return dialog.dismiss();
    });
    onTestFinished(async () => {
      await page.close();
      expect(trouble).toEqual([]);
    });
    await page.goto(url);
    return page;
  };
}
