// The page bounds a gap again from two groups' counts. The library's audit of the rows must agree.
import { expect, test } from "vitest";
import { audit } from "../../src/index.js";
import { startChromium } from "./chromium.js";
import { reports, TWO_GROUPS } from "./reports.js";

const open = await startChromium();
const made = reports();

const STATED = { precision: "0.98..1", recall: "0.97..1" };
const inPoints = (gap) => (gap * 100).toFixed(1);

async function libraryGives(options) {
  const { comparisons } = await audit(TWO_GROUPS, {
    group: "group",
    count: "n",
    prediction: "predicted",
    labelProxy: "label",
    criterion: "equal-opportunity",
    ...options,
  });
  const { difference, ratio, verdict, proxy } = comparisons.find(
    ({ metric }) => metric === "truePositiveRate",
  );
  const ends = options.minRatio
    ? [ratio.low, ratio.high].map((end) => end.toFixed(end < 1 ? 3 : 2))
    : [difference.low, difference.high].map(inPoints);
  return { ends: ends.map(Number), verdict, tippingPoint: `${proxy.tippingPoint ?? "none"}` };
}

async function pageGives(page) {
  const [, , supposed, verdict, tippingPoint] = await page.locator("#what-if td").allInnerTexts();
  const ends = supposed
    .replaceAll("−", "-")
    .match(/[-+]?\d+\.\d+/g)
    .slice(-2)
    .map(Number);
  return { ends, verdict: verdict.split(" ").at(-1), tippingPoint };
}

const expectShown = async (page, options) => {
  const expected = await libraryGives(options);
  await expect.poll(() => pageGives(page), { timeout: 30_000 }).toEqual(expected);
  return expected;
};

test("the sliders start at the audit's own figures", async () => {
  const page = await open(made("proxy").report);
  const { verdict, tippingPoint } = await expectShown(page, STATED);
  expect(verdict).toBe("exceeds");
  expect(await page.locator(".tipping").first().innerText()).toContain(tippingPoint);
});

test.each([
  ["precision", "0.8", { precision: "0.8..1" }],
  ["recall", "0.75", { recall: "0.75..1" }],
  ["tolerance", "0.3", { tolerance: 0.3 }],
])(
  "moving %s gives the library's answer, and nothing outside the box changes",
  async (id, value, options) => {
    const page = await open(made("proxy").report);
    const outside = () => page.locator("main > :not(#what-if)").allInnerTexts();
    const [before, findings] = [await pageGives(page), await outside()];
    await page.locator(`#${id}`).fill(value);
    expect(await expectShown(page, { ...STATED, ...options })).not.toEqual(before);
    expect(await outside()).toEqual(findings);
  },
);

test.each(["diagonal", "closeness"])("assuming the %s narrows the bounds as in the library", async (id) => {
  const page = await open(made("proxy").report);
  const exact = { precision: 0.85, recall: 0.85 };
  await page.getByLabel("The quality is exactly this").check();
  for (const name of Object.keys(exact)) await page.locator(`#${name}`).fill("0.85");
  const wide = await expectShown(page, exact);
  await page.locator(`#${id}`).fill("0.1");
  const narrow = await expectShown(page, { ...exact, [id]: 0.1 });
  expect(narrow.ends[1] - narrow.ends[0]).toBeLessThan(wide.ends[1] - wide.ends[0]);
});

test("an audit judged by ratios supposes ratios", async () => {
  const page = await open(made("ratio").report);
  await page.locator("#precision").fill("0.99");
  await page.locator("#minRatio").fill("0.9");
  await expectShown(page, { precision: "0.99..1", recall: "0.9..1", minRatio: 0.9 });
});

test("one click resets everything", async () => {
  const page = await open(made("proxy").report);
  const state = async () => [
    await page.locator("#what-if").innerText(),
    await page
      .locator("#what-if input")
      .evaluateAll((all) => all.map(({ value, checked }) => [value, checked])),
  ];
  const start = await state();
  const moves = { precision: "0.6", recall: "0.7", tolerance: "0.1", diagonal: "0.3", closeness: "0.4" };
  for (const [id, value] of Object.entries(moves)) await page.locator(`#${id}`).fill(value);
  await page.getByLabel("The quality is exactly this").check();
  expect(await state()).not.toEqual(start);
  await page.getByRole("button", { name: "Reset" }).click();
  await expect.poll(state, { timeout: 30_000 }).toEqual(start);
});

test("the keyboard alone reaches a slider, moves it and resets it", async () => {
  const page = await open(made("proxy").report);
  const tabTo = async (selector) => {
    const target = page.locator(`${selector}:focus-visible`);
    for (let presses = 0; presses < 60 && (await target.count()) === 0; presses++)
      await page.keyboard.press("Tab");
    expect(await target.count()).toBe(1);
  };
  await tabTo("#precision");
  await page.keyboard.press("Home");
  await page.keyboard.press("ArrowRight");
  await expectShown(page, { ...STATED, precision: "0.501..1" });
  await tabTo("button");
  await page.keyboard.press("Enter");
  await expectShown(page, STATED);
});

test("the box is left out of print", async () => {
  const page = await open(made("proxy").report);
  expect(await page.locator("#what-if").isVisible()).toBe(true);
  await page.emulateMedia({ media: "print" });
  expect(await page.locator("#what-if").isVisible()).toBe(false);
});
