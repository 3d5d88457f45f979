// The app's shortest whole path, from disk, in the browsers that the other tests do not use.
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { By } from "selenium-webdriver";
import { expect, test, vi } from "vitest";
import { scratch } from "../run-cli.js";
import { csvOf } from "../sources/tables.js";
import { BROWSERS, PATIENCE_MS, startBrowser } from "./webdriver.js";

// Of the 100 posts in each group that the guess flags, 30 coastal and 10 inland ones are removed: a gap of 20 points.
const POSTS = Array.from({ length: 600 }, (_, number) => {
  const isCoastal = number < 300;
  const isRemoved = number % 10 < (isCoastal ? 3 : 1);
  return [`post-${number}`, isCoastal ? "coastal" : "inland", Number(isRemoved), Number(number % 3 === 0)];
});
const FILES = {
  "posts.csv": csvOf([["id", "dialect", "removed", "guess"], ...POSTS]),
  "spec.yaml":
    "group: dialect\nprediction: removed\nlabelProxy: guess\ncriterion: equal-opportunity\nid: id\n",
};

/** Each step is tried until the page is ready for it. */
function userOf(driver) {
  const patiently = (step) => vi.waitFor(step, { timeout: PATIENCE_MS, interval: 200 });
  const find = (path) => driver.findElement(By.xpath(path));
  const textOf = (selector) =>
    driver.executeScript(
      "return [...document.querySelectorAll(arguments[0])].map((part) => (part.shadowRoot?.lastChild ?? part).textContent).join()",
      selector,
    );
  return {
    give: (label, path) => patiently(() => find(`//label[contains(., "${label}")]//input`).sendKeys(path)),
    press: (name) =>
      patiently(() => find(`//button[not(@disabled)][starts-with(normalize-space(), "${name}")]`).click()),
    sees: (selector, pattern) =>
      patiently(async () => {
        const text = await textOf(selector);
        expect(text).toMatch(pattern);
        return text;
      }),
  };
}

test.each(Object.keys(BROWSERS))(
  "%s audits a file and checks a row",
  { timeout: 5 * PATIENCE_MS },
  async (name) => {
    const folder = scratch(FILES);
    const driver = await startBrowser(name);
    const user = userOf(driver);
    await driver.get(pathToFileURL(resolve("dist/app.html")).href);
    await user.give("Load its spec", join(folder, "spec.yaml"));
    await user.sees("main", "spec.yaml");
    await user.give("Choose a file", join(folder, "posts.csv"));
    await user.sees("main", "600 rows and 4 columns");
    await user.press("Get the answer");
    await user.sees(".paper", "−20.0");

    await user.press("Check rows");
    await user.press("Start checking");
    const first = /post-\d+/.exec(await user.sees(".record", /post-\d+/))[0];
    await user.press("Yes");
    await user.sees(".record", new RegExp(`(?!${first}(?!\\d))post-\\d+`));
    expect(await driver.executeScript("return JSON.stringify(localStorage)")).toContain(first);
  },
);
