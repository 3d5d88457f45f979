// Each claim of a search's first screen is checked against the counts that the rows were built from.

import { expect, test } from "vitest";
import { subgroups } from "../../src/index.js";
import { searchFinding } from "../../src/report/subgroups/subgroup-text.js";
import { searchSummary } from "../../src/report/subgroups/summary.js";
import { seededRandom } from "../../src/stats/random.js";
import { answerOf, expectOften, NAMES, picker, rateOf, rowsOf } from "./findings.js";

const ASKED = { group: ["g", "h"], prediction: "yes", count: "n" };

function world(pick) {
  const [base, factors] = [pick([0.02, 0.3]), pick([[1], [1, 1, 1, 0.3], [1, 1, 1.1, 2.5]])];
  const cells = NAMES.slice(0, pick([2, 4])).flatMap((g) =>
    ["x", "y"].map((h) => {
      const size = pick([60, 900, 30_000]);
      return { g, h, size, yeses: Math.round(size * base * pick(factors)) };
    }),
  );
  const options = {
    ...pick([{}, { minRatio: 0.8 }, { tolerance: 0.05 }]),
    ...pick([{}, { yesMeans: "hired", yesIs: "good" }, { yesMeans: "flagged", yesIs: "bad" }]),
  };
  return { cells, options };
}

test("every claim of a search's first screen agrees with the counts", async () => {
  const pick = picker(seededRandom(29));
  const seen = new Set();
  for (let round = 0; round < 50; round++) {
    const { cells, options } = world(pick);
    const result = await subgroups(cells.flatMap(rowsOf), { ...ASKED, ...options });
    const finding = searchFinding(result);
    const { headline, text } = answerOf(searchSummary(result));
    const context = JSON.stringify({ cells, options, text });
    seen.add(finding.kind).add(finding.isHigher).add(result.verdict);
    expect(text, context).not.toMatch(/NaN|Infinity|undefined/);
    expect(/Each of the \d+ subgroups is within/.test(text), context).toBe(result.verdict === "within");
    expect(text.includes("gap exceeds the tolerance"), context).toBe(result.verdict === "exceeds");
    if (finding.kind === "none") {
      expect([headline.startsWith("No subgroup differs"), result.subgroups], context).toEqual([true, []]);
      expect(result.verdict, context).not.toBe("exceeds");
      continue;
    }
    const [, where, often] = /^Cases where (.+) were \w+ (.+) the rest$/.exec(headline);
    const conditions = where.split(" and ").map((condition) => condition.split(" is "));
    const isInside = (cell) => conditions.every(([column, value]) => cell[column] === value);
    const inside = cells.filter(isInside);
    const [own, others] = [inside, cells.filter((cell) => !isInside(cell))].map(rateOf);
    expect(finding.isHigher, context).toBe(own > others);
    expectOften(often, own / others, context);
    expect(text, context).toContain(`${(100 * own).toFixed(1)}% of this subgroup`);
    const [, way] = /about [\d,]+ (more|fewer) of them/.exec(text) ?? [];
    if (way) expect(way, context).toBe(own < others ? "more" : "fewer");
    const loser = own < others === (options.yesIs === "good") ? "this subgroup" : "everyone else";
    expect(/(\w+ \w+) is worse off/.exec(text)?.[1], context).toBe(options.yesIs && loser);
  }
  expect([...seen]).toEqual(
    expect.arrayContaining(["none", "differs", true, false, "within", "exceeds", "inconclusive", null]),
  );
});

test("a gap that lies on the tolerance is named, though its subgroup is not listed", async () => {
  // The old town's 35% is 5 points above the 30% of everyone else, in too few rows to be listed.
  const cells = [
    { g: "female", size: 5000, yeses: 1500 },
    { g: "age>=60", size: 5000, yeses: 1500 },
    { g: "old town", size: 100, yeses: 35 },
  ];
  const result = await subgroups(cells.flatMap(rowsOf), { ...ASKED, group: "g", tolerance: 0.05 });
  expect(result.subgroups).toEqual([]);
  expect(answerOf(searchSummary(result)).text).toContain("a gap for the old town group lies so near");
});
