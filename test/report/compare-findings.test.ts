// Each finding's claims are checked against the rates that the rows were built to have.

import { expect, test } from "vitest";
import { compare } from "../../src/index.js";
import { leadFinding, shownChanges } from "../../src/report/compare/shown.js";
import { compareSummary } from "../../src/report/compare/summary.js";
import { textOf } from "../../src/report/render/text.js";
import { seededRandom } from "../../src/stats/random.js";

const OPTIONS = { group: "group", baseline: "old", prediction: "said", count: "n", reference: "base" };

/** Each group has its share hired by the old model and by the new, which differ in no more rows than they must. */
const rowsOf = (rates, size) =>
  Object.entries(rates).flatMap(([group, [before, after]]) =>
    [
      [1, 1, Math.min(before, after)],
      [1, 0, Math.max(0, before - after)],
      [0, 1, Math.max(0, after - before)],
      [0, 0, 1 - Math.max(before, after)],
    ].map(([old, said, share]) => ({ group, old, said, n: Math.round(size * share) })),
  );
const comparing = (rows, options) =>
  compare(rows, { ...OPTIONS, yesMeans: "hired", yesIs: "good", ...options });
const wordsOf = (result) => textOf(compareSummary(result), { colour: false }).replace(/\s+/g, " ");

test("a gap that changes sides is not just called narrower", async () => {
  const text = wordsOf(await comparing(rowsOf({ base: [0.5, 0.5], "old town": [0.35, 0.55] }, 5000)));
  expect(text).toMatch(
    /^For old town against base, the gap in the share hired changed sides under the new model, and is narrower /,
  );
  expect(text).toContain("The gap (old town minus base) went from −15.0 to +5.0 points");
  expect(text).toContain("The new model leaves the base group worse off.");
  expect(text).toMatch(/old town minus base −15\.0 \+5\.0 .* changed sides, narrower/);
});

test("every finding is true of the gaps that it tells of", async () => {
  const random = seededRandom(1, "findings");
  const pick = (items) => items[Math.floor(random() * items.length)];
  const seen = new Set();
  for (let run = 0; run < 80; run++) {
    const [base, size, isRatio] = [pick([0.02, 0.5]), pick([500, 100_000]), pick([false, true])];
    const level = () => base * pick([0.4, 0.7, 0.9, 1, 1.1, 1.3, 1.6]);
    const names = ["female", "old town", "1", "age>=60"].slice(0, pick([1, 1, 2, 4]));
    const rates = Object.fromEntries(names.map((name) => [name, [level(), level()]]));
    const asked = { metric: "selectionRate", ...(isRatio && { minRatio: 0.8 }) };
    const result = await comparing(rowsOf({ ...rates, base: [base, base] }, size), asked);
    const gapsOf = (name) => rates[name].map((rate) => (isRatio ? Math.log(rate / base) : rate - base));
    const growthOf = (name) => Math.abs(gapsOf(name)[1]) - Math.abs(gapsOf(name)[0]);

    const { kind, gap } = leadFinding(result, shownChanges(result));
    const text = wordsOf(result);
    seen.add(kind);
    if (gap) {
      const [before, after] = gapsOf(gap.group[0]);
      expect(gap.reference, text).toEqual(["base"]);
      if (kind === "narrowed") expect(growthOf(gap.group[0]), text).toBeLessThan(0);
      if (kind === "widened") expect(growthOf(gap.group[0]), text).toBeGreaterThan(0);
      if (kind === "changed sides") expect(before * after, text).toBeLessThan(0);
      else if (size > 500 && base > 0.02) expect(before * after, text).toBeGreaterThanOrEqual(-0);
      const [, loser] = /leaves the (.*?) group worse off/.exec(text) ?? [];
      if (loser) expect(Math.sign(after), text).toBe(loser === "base" ? 1 : -1);
    }
    for (const [did, sign] of Object.entries({ narrowed: -1, widened: 1 })) {
      const truly = names.filter((name) => Math.sign(growthOf(name)) === sign).length;
      expect(Number(new RegExp(`(\\d+) ${did}`).exec(text)?.[1] ?? 0), text).toBeLessThanOrEqual(truly);
      if (new RegExp(`(Both|All \\d+) gaps ${did}`).test(text)) expect(truly, text).toBe(names.length);
    }
  }
  expect([...seen].sort()).toEqual(["all", "changed sides", "narrowed", "unsettled", "widened"]);
});
