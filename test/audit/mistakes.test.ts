// Mistakes that other fairness tools have made.
import { randomBinomial } from "d3-random";
import { expect, test } from "vitest";
import { audit, formatAudit, impact } from "../../src/index.js";
import { seededRandom } from "../../src/stats/random.js";
import { auditCounts, codesOf, confusionRows, gapIn, groupIn, near } from "../tables.js";

const audited = (groups, options) =>
  auditCounts(confusionRows(groups), { label: "label", reference: "a", ...options });

test("a group with no positive label has no true positive rate, no gap and no pass", async () => {
  const result = await audited(
    { a: [50, 10, 50, 90], b: [0, 10, 0, 90] },
    { criterion: "equal-opportunity", tolerance: 1 },
  );
  const none = {
    kind: "undefined",
    value: null,
    low: null,
    high: null,
    reason: expect.stringContaining("positive label"),
  };
  expect(groupIn(result, "b").metrics.truePositiveRate).toEqual(none);
  expect(gapIn(result, "truePositiveRate")).toMatchObject({
    difference: none,
    ratio: none,
    verdict: "undefined",
  });
  expect(result.verdict).toBe("undefined");
});

test("where the reference's rate is 0, the ratio is open at one end and the difference stands", async () => {
  const gap = gapIn(await audited({ a: [0, 0, 50, 50], b: [10, 10, 40, 40] }), "selectionRate");
  expect(gap).toMatchObject({ difference: { value: near(0.2) }, ratio: { kind: "bounded", high: null } });
});

test("0 of 10 selected is 0 to 0.31", async () => {
  const { metrics } = groupIn(await audited({ a: [5, 5, 5, 5], b: [0, 0, 5, 5] }), "b");
  expect(metrics.selectionRate).toMatchObject({ value: 0, low: 0, high: near(0.308497, 5) });
});

test("five groups from one population rarely show any gap", async () => {
  const draw = randomBinomial.source(seededRandom(1, "five groups"))(200, 0.3);
  let [anyGap, largestGap] = [0, 0];
  for (let sample = 0; sample < 600; sample++) {
    const rows = [..."abcde"].flatMap((group) => {
      const n = draw();
      return [
        { group, said: 1, n },
        { group, said: 0, n: 200 - n },
      ];
    });
    const { comparisons, largestGaps } = await auditCounts(rows);
    anyGap += comparisons.some(
      ({ metric, difference }) => metric === "selectionRate" && (difference.low > 0 || difference.high < 0),
    );
    largestGap += largestGaps[0].difference.low > 0;
  }
  // 5% of 600 is 30, with a standard deviation of 5. Unadjusted intervals would give about 95.
  expect(anyGap).toBeLessThanOrEqual(40);
  expect(largestGap).toBeLessThanOrEqual(40);
});

test("a model that always says no gets a full result, and its accuracy is called misleading", async () => {
  const result = await audited({ a: [0, 0, 2, 98], b: [0, 0, 2, 98] });
  expect(groupIn(result, "b").metrics).toMatchObject({
    accuracy: { value: 0.98 },
    truePositiveRate: { value: 0 },
    precision: { kind: "undefined" },
  });
  expect(result.findings.find(({ code }) => code === "class-imbalance").message).toContain(
    "always says no is right 98.0%",
  );
  expect(formatAudit(result)).not.toMatch(/NaN|null|Infinity/);
});

test("opposite gaps in the two error rates do not cancel", async () => {
  const result = await audited(
    { a: [6000, 4000, 4000, 6000], b: [8000, 2000, 2000, 8000] },
    { criterion: "equalized-odds" },
  );
  expect(result.verdict).toBe("exceeds");
});

test("equal rates in groups of 1,000 and 100 are no gap", async () => {
  const result = await audited({ a: [200, 100, 100, 600], b: [20, 10, 10, 60] });
  expect(gapIn(result, "selectionRate")).toMatchObject({ difference: { value: 0 }, ratio: { value: 1 } });
  expect(result.findings).toEqual([]);
});

test("2/3 against 5/6 is exactly four fifths, and not flagged", async () => {
  const { tables } = await impact(confusionRows({ a: [5, 0, 1, 0], b: [2, 0, 1, 0] }), {
    group: "group",
    prediction: "said",
    count: "n",
  });
  expect(tables[0].categories[1]).toMatchObject({ impactRatio: { value: 0.8 }, belowFourFifths: false });
});

test("5.3% and 2.7% are within 5 points, but one is twice the other", async () => {
  const groups = { a: [270, 0, 4730, 5000], b: [530, 0, 4470, 5000] };
  const result = await audited(groups, { criterion: "demographic-parity" });
  expect(result.verdict).toBe("within");
  expect(result.findings.find(({ code }) => code === "large-ratio").message).toContain("twice");
  expect((await audited(groups, { criterion: "demographic-parity", minRatio: 0.8 })).verdict).toBe("exceeds");
});

test("scores tied at the threshold are counted, and the rule is printed", async () => {
  const rows = [0.2, 0.5, 0.5, 0.5, 0.9, 0.1].map((score, index) => ({ group: "ab"[index % 2], score }));
  const result = await audit(rows, { group: "group", score: "score", threshold: 0.5 });
  expect(result.cutoffs).toMatchObject([{ operator: ">=", value: 0.5, ties: 3 }]);
  expect(formatAudit(result)).toContain("score ≥ 0.5. Rows tied at that value: 3");
  expect(codesOf(result.findings)).toContain("small-groups");
});
