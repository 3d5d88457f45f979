// Audits of published tables, against their published or independently computed figures.
import { describe, expect, test } from "vitest";
import { auditCounts, codesOf, confusionRows, gapIn, groupIn, near, TWEETS } from "../tables.js";

const audited = (groups, options) => auditCounts(confusionRows(groups), { label: "label", ...options });
const valuesOf = (result, group) =>
  Object.fromEntries(
    Object.entries(groupIn(result, group).metrics).map(([name, { value }]) => [name, value]),
  );

test("ProPublica's COMPAS tables", async () => {
  const result = await audited(
    { Black: [1369, 805, 532, 990], White: [505, 349, 461, 1139] },
    { reference: "White" },
  );
  expect(groupIn(result, "Black").confusion).toEqual({ tp: 1369, fp: 805, fn: 532, tn: 990 });
  expect(valuesOf(result, "Black")).toMatchObject({
    falsePositiveRate: near(0.4485, 4),
    falseNegativeRate: near(0.2799, 4),
  });
  expect(valuesOf(result, "White")).toMatchObject({
    falsePositiveRate: near(0.2345, 4),
    falseNegativeRate: near(0.4772, 4),
  });
  expect(gapIn(result, "falsePositiveRate")).toMatchObject({
    difference: { low: near(0.182053, 5), high: near(0.245023, 5) },
    verdict: "exceeds",
  });
  expect(codesOf(result.findings)).toContain("base-rates-differ");
});

test("every metric of one confusion matrix, by hand", async () => {
  const result = await audited({ female: [10, 2, 10, 38], male: [7, 22, 6, 5], other: [18, 11, 9, 2] });
  expect(valuesOf(result, "female")).toEqual({
    selectionRate: near(12 / 60),
    baseRate: near(20 / 60),
    truePositiveRate: 0.5,
    falsePositiveRate: near(0.05),
    trueNegativeRate: near(0.95),
    falseNegativeRate: 0.5,
    precision: near(10 / 12),
    negativePredictiveValue: near(38 / 48),
    falseDiscoveryRate: near(2 / 12),
    falseOmissionRate: near(10 / 48),
    accuracy: near(0.8),
    f1: near(20 / 32),
    fHalf: near(12.5 / 17),
    f2: near(50 / 92),
  });
  expect(valuesOf(result, "male")).toMatchObject({
    truePositiveRate: near(0.5385, 4),
    falsePositiveRate: near(0.8148, 4),
    accuracy: near(0.3),
    precision: near(0.2414, 4),
  });
  expect(valuesOf(result, "other")).toMatchObject({
    baseRate: near(0.675),
    truePositiveRate: near(0.6667, 4),
    precision: near(0.6207, 4),
    accuracy: 0.5,
  });
});

test("the figures that Fairlearn 0.14 and AIF360 0.6.1 give", async () => {
  const result = await audited({ reference: [40, 10, 10, 40], group: [12, 9, 8, 21] });
  expect(gapIn(result, "selectionRate")).toMatchObject({
    difference: { value: near(-0.08) },
    ratio: { value: near(0.84) },
  });
  expect(gapIn(result, "truePositiveRate").difference.value).toBeCloseTo(-0.2, 9);
  expect(gapIn(result, "falsePositiveRate").difference.value).toBeCloseTo(0.1, 9);
  const largest = Object.fromEntries(result.largestGaps.map((gap) => [gap.metric, gap]));
  expect(largest.equalizedOdds).toMatchObject({
    difference: { value: near(0.2) },
    ratio: { value: near(2 / 3) },
  });
  expect(largest.selectionRate).toMatchObject({
    highest: ["reference"],
    lowest: ["group"],
    difference: { value: near(0.08) },
  });
});

describe("Berkeley's admissions (Bickel, Hammel and O'Connell 1975)", () => {
  // Men admitted and rejected, then women.
  const departments = {
    A: [512, 313, 89, 19],
    B: [353, 207, 17, 8],
    C: [120, 205, 202, 391],
    D: [138, 279, 131, 244],
    E: [53, 138, 94, 299],
    F: [22, 351, 24, 317],
  };
  const rows = Object.entries(departments).flatMap(([department, counts]) =>
    counts.map((n, cell) => ({ department, group: cell < 2 ? "men" : "women", said: 1 - (cell % 2), n })),
  );

  test("the gap reverses inside departments", async () => {
    const result = await auditCounts(rows, { given: "department" });
    expect(gapIn(result, "selectionRate").difference.value).toBeCloseTo(-0.141645, 6);
    expect(gapIn(result, "selectionRate", { pooled: true })).toMatchObject({
      difference: { value: near(0.042637) },
      leftOut: 0,
    });
    expect(gapIn(result, "selectionRate", { stratum: "A" }).difference.value).toBeCloseTo(
      89 / 108 - 512 / 825,
      9,
    );
    expect(result.disparities[1]).toMatchObject({
      group: ["women"],
      demographicDisparity: { value: near(0.1438, 4) },
      conditionalDemographicDisparity: { value: near(-0.01928, 5) },
    });
    expect(codesOf(result.findings)).toContain("gap-reverses");
  });

  test("a stratum that lacks a group is left out of the pooled gap, and allows no pass", async () => {
    const result = await auditCounts([...rows, { department: "G", group: "men", said: 1, n: 474 }], {
      given: "department",
      criterion: "conditional-statistical-parity",
      tolerance: 0.9,
    });
    expect(gapIn(result, "selectionRate", { pooled: true })).toMatchObject({
      difference: { value: near(0.042637) },
      leftOut: near(474 / 5000),
    });
    expect(result.verdict).toBe("undefined");
  });
});

test("the tweets: a full true column gives the exact gap, with the naive one beside it", async () => {
  const result = await auditCounts(TWEETS, { labelProxy: "proxy", label: "truth", reference: "white" });
  expect(gapIn(result, "falsePositiveRate")).toMatchObject({
    difference: { kind: "estimated", value: near(0.025139) },
    proxy: { basis: "full", naive: { value: near(0.121712) }, bounds: null },
  });
});
