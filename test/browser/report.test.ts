import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import axe from "axe-core";
import { describe, expect, test } from "vitest";
import { startChromium } from "./chromium.js";
import { AWKWARD_NAMES, MARKUP, REPORT_NAMES, reports } from "./reports.js";

const open = await startChromium();
const made = reports();

/** The text that a reader sees, less the invisible marks around right-to-left names. */
const textOf = async (locator) => (await locator.innerText()).replace(/[\u2068\u2069]/g, "");
const tableUnder = (page, heading) =>
  page.getByRole("heading", { name: heading, exact: true }).first().locator("xpath=following::table[1]");

async function seriousFindings(page) {
  await page.evaluate(axe.source);
  const { violations, passes } = await page.evaluate(() =>
    globalThis.axe.run({ resultTypes: ["violations"] }),
  );
  expect(passes.map(({ id }) => id)).toContain("color-contrast");
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
}

describe.each(REPORT_NAMES)("the report: %s", (name) => {
  test("is under 1 MB, and has no serious finding from axe", async () => {
    const { report } = made(name);
    expect(statSync(report).size).toBeLessThan(1_000_000);
    expect(await seriousFindings(await open(report))).toEqual([]);
  });

  test("at 380 px, needs no sideways scroll and has no serious finding", async () => {
    const page = await open(made(name).report, { width: 380 });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(380);
    expect(await seriousFindings(page)).toEqual([]);
  });

  test("fits the width of a printed page", async () => {
    // A4 less two margins of 16 mm.
    const page = await open(made(name).report, { width: 672 });
    await page.emulateMedia({ media: "print" });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(672);
  });

  test("saves charts that are SVG documents, with all their text inside", async () => {
    const { charts } = made(name);
    const files = readdirSync(charts);
    expect(files).not.toEqual([]);
    for (const file of files) {
      expect(readFileSync(join(charts, file), "utf8")).not.toMatch(/NaN|Infinity|href=|class=/);
      const page = await open(join(charts, file));
      const found = await page.evaluate(() => {
        const root = document.documentElement;
        const { right, bottom } = root.getBoundingClientRect();
        const texts = [...root.querySelectorAll("text")];
        const outside = texts.filter((text) => {
          const box = text.getBoundingClientRect();
          return box.left < 0 || box.top < 0 || box.right > right || box.bottom > bottom;
        });
        return {
          isSvg: root instanceof SVGSVGElement && !document.querySelector("parsererror"),
          hasText: texts.length > 0,
          outside: outside.map((text) => text.textContent),
        };
      });
      expect(found, file).toEqual({ isSvg: true, hasText: true, outside: [] });
    }
  });
});

test("the first screen has the answer and its picture", async () => {
  const page = await open(made("exact").report);
  // Of true cases, 2,800 of 7,000 are missed in the south, and 2,000 of 10,000 in the north.
  expect(await textOf(page.locator("h1"))).toBe(
    "The false negative rate is higher for the south group than for the north group",
  );
  expect(await textOf(page.locator(".lead"))).toMatch(/40\.0% of the south group.*20\.0% for north/);
  const figure = page.locator("figure").first();
  expect(await figure.getByRole("img").first().textContent()).toContain("+20.0");
  const { y, height } = await figure.boundingBox();
  expect(y + height).toBeLessThan(800);
});

test("each gap stands under its measure, with its verdict in words", async () => {
  const table = tableUnder(await open(made("exact").report), "By group, against north");
  const [header, cells] = await Promise.all(["th", "td"].map((tag) => table.locator(tag).allTextContents()));
  expect(Object.fromEntries(header.map((name, column) => [name, cells[column]]))).toEqual({
    Group: expect.stringMatching(/^south/),
    // 6,200/16,000 − 9,000/20,000 is −6.25, with a margin of about 1.
    "Selection rate": expect.stringMatching(/^−6\.[23] ▲ exceeds/),
    "False negative rate": expect.stringMatching(/^\+20\.0 ▲ exceeds/),
    // 2,000/9,000 − 1,000/10,000
    "False positive rate": expect.stringMatching(/^\+12\.2 ▲ exceeds/),
    // 4,200/6,200 − 8,000/9,000
    Precision: expect.stringMatching(/^−21\.1 ▲ exceeds/),
  });
});

test("without JavaScript, only the sliders are missing", async () => {
  const [still, live] = await Promise.all(
    [false, true].map((javaScriptEnabled) => open(made("proxy").report, { javaScriptEnabled })),
  );
  const around = (page) => page.locator("main > :not(#what-if)").allInnerTexts();
  expect(await around(still)).toEqual(await around(live));
  expect(await textOf(still.locator("#what-if"))).toContain("With JavaScript on");
  expect(await textOf(still.locator("main"))).toContain("Tipping point");
});

test("a long table opens by keyboard without JavaScript, and prints whole", async () => {
  const page = await open(made("sixty groups").report, { javaScriptEnabled: false });
  const rows = tableUnder(page, "Rates by group").locator("tbody tr:visible");
  expect(await rows.count()).toBe(8);
  await page.emulateMedia({ media: "print" });
  expect(await rows.count()).toBe(60);
  await page.emulateMedia({ media: "screen" });
  await page.getByLabel("Show all 60 lines").first().press("Space");
  expect(await rows.count()).toBe(60);
});

test("the contents lead to every section", async () => {
  const page = await open(made("proxy").report);
  const targets = await page
    .locator("nav a")
    .evaluateAll((links) => links.map((link) => document.querySelector(link.hash).textContent));
  expect(targets).toEqual(await page.locator("h2").allTextContents());
  expect(targets).toContain("What if the proxy is worse?");
});

test.each(["awkward names", "impact", "thresholds"])("%s: every name shows whole, as text", async (name) => {
  const page = await open(made(name).report);
  const text = await textOf(page.locator("main"));
  for (const group of AWKWARD_NAMES) expect(text).toContain(group);
  expect(await page.locator("img, script, [onload], [onerror]").count()).toBe(0);
});

test("markup in a column's name and a group's is text, in the what-if box too", async () => {
  const page = await open(made("markup").report);
  await page.locator("#precision").fill("0.99");
  expect(await page.title()).toContain(MARKUP);
  expect(await textOf(page.locator("#what-if table"))).toContain(`${MARKUP} against north`);
  expect(await page.locator("img").count()).toBe(0);
});
