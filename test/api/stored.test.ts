// Files of format version 1, as users have stored them. They must always open, and are never rewritten.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { applyRule, audit, readSpec } from "../../src/index.js";
import { gapIn, groupIn, near } from "../tables.js";

const fixture = (name) => `test/fixtures/v1/${name}`;

// In rows.csv, the true cases of a weigh 1, 2 and 1, of which the first two are selected. Those of b weigh 1, 1 and 3, and only the first is.
const RECALL_GAP = 1 / 5 - 3 / 4;

test("a spec", async () => {
  const result = await audit(fixture("rows.csv"), await readSpec(fixture("spec.yaml")));
  expect(gapIn(result, "truePositiveRate", { attribute: "group" }).difference.value).toBeCloseTo(
    RECALL_GAP,
    12,
  );
  expect(result.spec).toMatchObject({
    criterion: ["equal-opportunity"],
    minRatio: 0.8,
    gate: true,
    reasoning: [{ answer: "It helps" }],
  });
});

test("a count file", async () => {
  const result = await audit(fixture("rows.counts.json"));
  expect(gapIn(result, "truePositiveRate", { attribute: "group" })).toMatchObject({
    difference: { value: near(RECALL_GAP) },
    proxy: { basis: "full" },
  });
  expect(groupIn(result, "a").metrics.meanScorePositive.value).toBeCloseTo((0.9 + 2 * 0.6 + 0.3) / 4, 12);
  expect(result).toMatchObject({ rows: { read: 13, used: 12 }, spec: { criterion: ["equal-opportunity"] } });
});

test("a threshold rule", () => {
  const rule = JSON.parse(readFileSync(fixture("rule.json"), "utf8"));
  const rows = [
    ["a", 0.6],
    ["a", 0.59],
    ["b", 0.4],
    ["b", 0.39],
  ].map(([group, score]) => ({ group, score }));
  expect(applyRule(rule, rows)).toEqual([true, false, true, false]);
});

test("a plan's file, filled in, for its own model and for another", async () => {
  const asked = {
    group: "group",
    reference: "a",
    labelProxy: "proxy",
    label: "checked",
    weight: "w",
    validation: fixture("checked.csv"),
  };
  for (const [prediction, gap] of [
    ["score>=0.5", RECALL_GAP],
    ["score>=0.35", 1 - 3 / 4],
  ]) {
    const result = await audit(fixture("rows.csv"), { ...asked, prediction });
    expect(gapIn(result, "truePositiveRate").difference.value).toBeCloseTo(gap, 12);
    expect(result.warnings).toEqual([]);
  }
});
