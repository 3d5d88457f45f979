// The headlines of hiring, adjusted and paired audits, checked against the counts that the rows were built from.

import { cross } from "d3-array";
import { expect, test } from "vitest";
import { audit, impact } from "../../src/index.js";
import { auditSummary } from "../../src/report/audit/summary.js";
import { impactSummary } from "../../src/report/impact/page.js";
import { seededRandom } from "../../src/stats/random.js";
import { answerOf, expectOften, NAMES, nounOf, picker, rateOf, rowsOf } from "./findings.js";

const ASKED = { group: "g", prediction: "yes", count: "n" };

test("every claim of a hiring audit's first screen agrees with the counts", async () => {
  const pick = picker(seededRandom(29));
  const seen = new Set();
  for (let round = 0; round < 40; round++) {
    const cells = NAMES.slice(0, pick([2, 3, 4])).map((g, place) => {
      const size = pick([200, 1000, 4000]);
      return { g, size, yeses: Math.round(size * pick([0.2, 0.39, 0.43, 0.5, 0.5])) + place };
    });
    const { headline, text } = answerOf(impactSummary(await impact(cells.flatMap(rowsOf), ASKED)));
    const context = JSON.stringify({ cells, text });
    const highest = Math.max(...cells.map((cell) => rateOf([cell])));
    const ratioOf = (noun) => rateOf(cells.filter(({ g }) => nounOf(g) === noun.toLowerCase())) / highest;
    const below = cells.filter(({ g }) => ratioOf(nounOf(g)) < 0.8).length;
    seen.add(below > 0);
    if (below === 0) {
      expect(headline, context).toBe("No impact ratio is below four fifths");
      continue;
    }
    const [, group, times, top] = /^(.+) was selected ([\d.]+) times as often as (.+)$/.exec(headline);
    expect(Math.abs(Number(times) - ratioOf(group)), context).toBeLessThan(0.00051);
    expect([Number(times) < 0.8, ratioOf(top)], context).toEqual([true, 1]);
    expect(text, context).toContain(`\n${below} of ${cells.length} impact ratios`);
    const [, high] = /impact ratio of \S+ \(\S+ to (\S+)\)/.exec(text);
    expect(text.includes("whole interval is below"), context).toBe(Number(high) < 0.8);
  }
  expect(seen.size).toBe(2);
});

test("an adjusted headline is of like rows, even where the raw gap points the other way", async () => {
  const pick = picker(seededRandom(29));
  const seen = new Set();
  for (const [factor, mix] of cross([0.7, 1, 1.5], [0.2, 0.8])) {
    // In each level of the control, the group's rate is `factor` times the reference's, so that is the adjusted ratio.
    const g = pick(NAMES.slice(0, 4));
    const cells = [0.1, 0.5].flatMap((rate, level) => {
      const size = 10_000 * (level ? mix : 1 - mix);
      return [
        { g, c: `c${level}`, size: Math.round(size), yeses: Math.round(size * rate * factor) },
        { g: "west", c: `c${level}`, size: 10_000, yeses: 10_000 * rate },
      ];
    });
    const result = await audit(cells.flatMap(rowsOf), { ...ASKED, adjust: "c", tolerance: 0.03 });
    const { headline, text } = answerOf(auditSummary(result));
    const context = JSON.stringify({ cells, text });
    const raw = rateOf(cells.filter((cell) => cell.g === g)) - 0.3;
    expect(text, context).toContain(`The raw gap is ${raw > 0 ? "+" : "−"}${Math.abs(100 * raw).toFixed(1)}`);
    seen.add(factor === 1 ? "none" : raw > 0 === factor > 1 ? "agrees" : "reverses");
    if (factor === 1) expect(headline, context).toBe("The gap is within the tolerance");
    else {
      const [, group, often] = /^Among rows alike in c, (.+) was selected (.+) the west group$/.exec(
        headline,
      );
      expect(group, context).toBe(nounOf(g));
      expectOften(often, factor, context);
    }
  }
  expect(seen.size).toBe(3);
});

test("a paired headline is of cases, and agrees with the flips", async () => {
  const pick = picker(seededRandom(29));
  const seen = new Set();
  for (const [groupOnly, westOnly] of cross([2, 6, 40], [2, 6, 40])) {
    const g = pick(NAMES.slice(0, 4));
    const cases = [
      ...Array(groupOnly).fill([1, 0]),
      ...Array(westOnly).fill([0, 1]),
      ...Array(30).fill([1, 1]),
      ...Array(30).fill([0, 0]),
    ];
    const rows = cases.flatMap(([own, other], id) => [
      { id, g, yes: own },
      { id, g: "west", yes: other },
    ]);
    const options = { group: "g", prediction: "yes", pair: "id", reference: "west", yesMeans: "refused" };
    const { headline, text } = answerOf(auditSummary(await audit(rows, options)));
    const context = JSON.stringify({ groupOnly, westOnly, text });
    expect(text, context).toMatch(`Of those, ${groupOnly} were refused only for`);
    expect(text, context).toMatch(`and ${westOnly} only for west`);
    // By a sign test, 40 flips against 6 are beyond chance, and 6 against 2 are not.
    const differs = groupOnly !== westOnly && Math.max(groupOnly, westOnly) === 40;
    const [, group, often] = /^Cases in (.+) were refused (.+) in the west group$/.exec(headline) ?? [];
    expect(group, context).toBe(differs ? nounOf(g) : undefined);
    if (differs) expectOften(often, (30 + groupOnly) / (30 + westOnly), context);
    seen.add(differs && groupOnly > westOnly ? "higher" : differs);
  }
  expect(seen.size).toBe(3);
});
