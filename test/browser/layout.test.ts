// Looks for text that is printed over other text, or cut off, in every kind of report.
import { describe, expect, test } from "vitest";
import { startChromium } from "./chromium.js";
import { CROWDED_NAMES, reports } from "./reports.js";

const open = await startChromium();
const made = reports();

/** A4 less two margins of 16 mm, in pixels. */
const PAPER = { width: 672, height: 1001 };
/** DejaVu Sans is among the widest of the fonts that systems fall back on. */
const FONTS = ["Noto Sans", "DejaVu Sans"];

/** Runs in the page. */
function faultsInLayout() {
  const boxes = [];
  const walker = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const [node, parent] = [walker.currentNode, walker.currentNode.parentElement];
    if (!node.data.trim() || !parent.checkVisibility()) continue;
    const ancestors = [];
    for (let each = parent; each; each = each.parentElement) ancestors.push([each, getComputedStyle(each)]);
    // Text that is there only for screen readers.
    if (ancestors.some(([, style]) => style.clipPath !== "none")) continue;
    const frames = ancestors
      .filter(([each, style]) => style.overflowX !== "visible" && !each.ownerSVGElement)
      .map(([each]) => each.getBoundingClientRect());
    const range = document.createRange();
    range.selectNodeContents(node);
    for (const { left, right, top, bottom, height } of range.getClientRects()) {
      // A line's box is taller than its letters.
      const inset = Math.min(height, 40) * 0.25;
      if (right > left) boxes.push({ node, frames, left, right, top: top + inset, bottom: bottom - inset });
    }
  }
  const faults = new Set();
  boxes.sort((one, other) => one.top - other.top);
  boxes.forEach((box, index) => {
    const frames = [{ left: 0, right: innerWidth }, ...box.frames];
    if (frames.some(({ left, right }) => box.left < left - 1 || box.right > right + 1))
      faults.add(`cut off: ${box.node.data}`);
    for (let next = index + 1; boxes[next]?.top < box.bottom; next++) {
      const other = boxes[next];
      if (other.node !== box.node && Math.min(box.right, other.right) - Math.max(box.left, other.left) > 1)
        faults.add(`${box.node.data} over ${other.node.data}`);
    }
  });
  return [...faults].slice(0, 8);
}

async function opened(name, { width, media }) {
  const page = await open(made(name).report, { width });
  await page.emulateMedia({ media });
  await page.evaluate(() => {
    for (const details of document.querySelectorAll("details")) details.open = true;
  });
  return page;
}

describe.each([...CROWDED_NAMES, "exact", "proxy", "awkward names"])("%s", (name) => {
  test.each([
    { width: 360, media: "screen" },
    { width: 600, media: "screen" },
    { width: PAPER.width, media: "print" },
  ])("no text overlaps or is cut off at $width px, for $media", async (view) => {
    const page = await opened(name, view);
    for (const font of FONTS) {
      await page.addStyleTag({ content: `main, main * { font-family: "${font}" !important; }` });
      expect(await page.evaluate(faultsInLayout), font).toEqual([]);
    }
  });

  test("names flags only under How to reproduce this", async () => {
    const text = await (await opened(name, { width: 1000, media: "print" })).locator("main").innerText();
    const elsewhere = text.replace(/How to reproduce this.*?Signature/s, "");
    expect(elsewhere.match(/(?<![\w!])--[a-z][a-z-]+/g)).toBeNull();
  });
});

test("the box that shows all lines stays in sight, with the focus", async () => {
  const page = await opened("sixty groups", { width: 600, media: "screen" });
  await page.locator(".folded input").first().focus();
  const placeOfFocus = () => page.evaluate(() => document.activeElement.getBoundingClientRect().top);
  const before = await placeOfFocus();
  await page.keyboard.press("Space");
  expect(await page.locator(".folded input").first().isChecked()).toBe(true);
  expect(await placeOfFocus()).toBeCloseTo(before, 0);
});

test("the signature lines keep with the text above them in print", async () => {
  const page = await opened("exact", { width: PAPER.width, media: "print" });
  expect(await page.locator(".signature").evaluate((lines) => getComputedStyle(lines).breakBefore)).toBe(
    "avoid",
  );
});

test("the check finds text that overlaps, and text that is cut off", async () => {
  const page = await opened("exact", { width: 360, media: "screen" });
  await page.addStyleTag({ content: "h1 { white-space: nowrap; margin-bottom: -2rem; }" });
  const faults = (await page.evaluate(faultsInLayout)).join("\n");
  expect(faults).toContain("cut off");
  expect(faults).toContain(" over ");
});

test.each(["exact", "proxy", "ratio"])(
  "%s: the first page stands alone, in six pages at most",
  async (name) => {
    const page = await open(made(name).report, { width: PAPER.width });
    await page.emulateMedia({ media: "print" });
    const first = page.locator(".first-page");
    expect((await first.boundingBox()).height).toBeLessThan(PAPER.height);
    expect(await first.locator("figure").count()).toBe(1);
    expect(await first.innerText()).toContain("Next:");
    const pdf = (await page.pdf({ format: "A4" })).toString("latin1");
    expect(pdf.match(/\/Type \/Page\b/g).length).toBeLessThanOrEqual(6);
  },
);

test("a plot's legend tells apart two long names that differ in the middle", async () => {
  const page = await opened("crowded scores", { width: 1000, media: "screen" });
  const legend = await page.getByRole("img", { name: "What a score means in each group" }).textContent();
  expect(legend).toContain("north");
  expect(legend).toContain("south");
});
