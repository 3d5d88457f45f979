// Files of each format version, as users have stored them. They must always open, and are never rewritten.
import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { applyRule, audit, count, readSpec, trend } from "../../src/index.js";
import { scratch } from "../run-cli.js";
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

// Expected values are worked out by hand from v2/rows.csv. Group a is rows 01 to 06, and b is rows 07 to 12.
// A risk of at most 5 selects 01, 02, 04, 07 and 12. The true cases are 01 to 03, and 07 to 09.
describe("version 2", () => {
  const stored = (name) => `test/fixtures/v2/${name}`;
  const opened = (name) => audit(stored(`${name}.counts.json`), { reference: "a" });
  const [SELECTION_GAP, RECALL_GAP] = [2 / 6 - 3 / 6, 1 / 3 - 2 / 3];

  test("counts with clusters, which today's counts of the same homes add nothing to", async () => {
    const result = await opened("clusters");
    expect(gapIn(result, "truePositiveRate").difference.value).toBeCloseTo(RECALL_GAP, 12);
    expect(result.clusters).toMatchObject({ columns: ["home"], count: 6 });

    const out = `${scratch()}/today.counts.json`;
    await count(stored("rows.csv"), {
      group: "race",
      prediction: "risk<=5",
      label: "truth",
      cluster: "home",
      out,
    });
    expect(await audit([stored("clusters.counts.json"), out])).toMatchObject({
      rows: { used: 24 },
      clusters: { count: 6 },
    });
  });

  test("counts with group probabilities", async () => {
    // The likeliest group is wrong for 04 and 09. Over the selected rows p_a sums to 2.3, and over all to 5.9.
    expect(gapIn(await opened("probabilities"), "selectionRate")).toMatchObject({
      difference: { value: near(SELECTION_GAP) },
      proxy: { naive: { value: near(3 / 6 - 2 / 6) }, weighted: { value: near(2.7 / 6.1 - 2.3 / 5.9) } },
    });
  });

  test("counts with two proxies", async () => {
    // By the guesses, the true cases of a are 01 and 02, and those of b are 04, 07, 08 and 10.
    expect(gapIn(await opened("two-proxies"), "truePositiveRate")).toMatchObject({
      difference: { value: near(RECALL_GAP) },
      proxy: { naive: { value: near(2 / 4 - 2 / 2) } },
    });
  });

  test("counts of a numeric model", async () => {
    // The errors of b are 5, 0, −4, 6, −1 and 2.
    expect(groupIn(await opened("numeric"), "b").metrics).toMatchObject({
      meanPrediction: { value: near(18) },
      meanError: { value: near(8 / 6) },
      meanAbsoluteError: { value: near(3) },
      rootMeanSquaredError: { value: near(Math.sqrt(82 / 6)) },
    });
  });

  test("counts with dates", async () => {
    const { periods } = await trend(stored("dates.counts.json"), { reference: "a", every: "month" });
    expect(periods.map(({ rows, comparisons }) => [rows, comparisons[0].difference.value])).toEqual([
      [6, near(1 / 3 - 2 / 3)],
      [6, near(0)],
    ]);
  });

  test("a threshold rule under which a low score means yes", () => {
    const rule = JSON.parse(readFileSync(stored("rule.json"), "utf8"));
    const rows = [
      ["a", 4],
      ["a", 4.1],
      ["b", 7],
      ["b", 7.1],
    ].map(([race, risk]) => ({ race, risk }));
    expect(applyRule(rule, rows)).toEqual([true, false, true, false]);
  });

  test("a spec with the newer keys, whose date leaves out row 12", async () => {
    const result = await audit(stored("rows.csv"), await readSpec(stored("spec.yaml")));
    expect(gapIn(result, "selectionRate").difference.value).toBeCloseTo(1 / 5 - 3 / 6, 12);
    expect(result).toMatchObject({
      clusters: { count: 6 },
      proxies: [{ kind: "probabilities" }],
      spec: { metric: ["selectionRate"], yesMeans: "approved", yesIs: "good", system: "The loan model" },
    });
  });

  test("a plan's file for an inferred group, filled in", async () => {
    const result = await audit(stored("rows.csv"), {
      group: "told",
      groupProbability: ["a=p_a", "b=p_b"],
      reference: "a",
      prediction: "risk<=5",
      validation: stored("checked.csv"),
    });
    expect(gapIn(result, "selectionRate").difference.value).toBeCloseTo(SELECTION_GAP, 12);
    expect(result.warnings).toEqual([]);
  });
});

// The sheets of every version were drawn from rows whose ids are their row numbers.
describe("a plan's sheet is refused once its ids name other rows", () => {
  function withIdsMoved(path) {
    const [header, ...lines] = readFileSync(path, "utf8").trim().split("\n");
    const moved = lines.map((line, row) => lines[(row * 5 + 4) % lines.length].slice(0, 2) + line.slice(2));
    return `${scratch({ "rows.csv": [header, ...moved].join("\n") })}/rows.csv`;
  }
  const first = { group: "group", labelProxy: "proxy", label: "checked", weight: "w" };
  test.each([
    ["v1", "v1", { ...first, prediction: "score>=0.5" }],
    ["v1", "v1", { ...first, prediction: "score>=0.35" }],
    ["v2", "v2", { group: "told", groupProbability: ["a=p_a", "b=p_b"], prediction: "risk<=5" }],
    ["v3", "v2", { group: "race", labelProxyScore: "guess", label: "checked", prediction: "risk<=5" }],
  ])("%s (%#)", (sheet, rows, asked) =>
    expect(
      audit(withIdsMoved(`test/fixtures/${rows}/rows.csv`), {
        ...asked,
        validation: `test/fixtures/${sheet}/checked.csv`,
      }),
    ).rejects.toThrow(/seem to be for other rows/),
  );
});

// These are of v2/rows.csv too. Of a's three true cases two are selected, and of b's one.
describe("version 3", () => {
  const stored = (name) => `test/fixtures/v3/${name}`;
  const recallGap = (result) => gapIn(result, "truePositiveRate").difference.value;
  const asked = {
    group: "race",
    reference: "a",
    prediction: "risk<=5",
    labelProxyScore: "guess",
    label: "checked",
  };

  test("a plan's file, filled in, and counts with a validation file that has no ids", async () => {
    const planned = await audit("test/fixtures/v2/rows.csv", { ...asked, validation: stored("checked.csv") });
    expect(recallGap(planned)).toBeCloseTo(1 / 3 - 2 / 3, 12);
    expect(recallGap(await audit(stored("sample.counts.json")))).toBeCloseTo(1 / 3 - 2 / 3, 12);
  });

  test("counts with a plan's answers, from which row 02 was deleted", async () => {
    // Rows 01 and 04 stand for 02 as well, so a has 1.5 selected true cases of 2.5.
    const result = await audit(stored("planned.counts.json"));
    expect(recallGap(result)).toBeCloseTo(1 / 3 - 1.5 / 2.5, 12);
    expect(result.assumptions.map(({ code }) => code)).toContain("blanks-like-their-kind");
  });

  test("a pilot of four whole items, as a sheet and as counts", async () => {
    const options = {
      group: "group",
      prediction: "said",
      labelProxy: "guess",
      validation: stored("items-pilot.csv"),
    };
    for (const result of [
      await audit(stored("items.csv"), options),
      await audit(stored("items.counts.json")),
    ]) {
      expect(result.look).toMatchObject({ wave: 1, budget: 12, share: 0.1 });
      expect(gapIn(result, "truePositiveRate").proxy.checkedItems).toBe(4);
    }
  });

  test("a score's fine bins merge with the four bands of version 2", async () => {
    const [out, older] = [`${scratch()}/today.counts.json`, "test/fixtures/v2/two-proxies.counts.json"];
    await count("test/fixtures/v2/rows.csv", { ...JSON.parse(readFileSync(older, "utf8")).options, out });
    const copy = `${scratch({ "copy.json": readFileSync(older, "utf8").replace("rows.csv", "more.csv") })}/copy.json`;
    expect((await audit([out, older])).comparisons).toEqual((await audit([copy, older])).comparisons);
  });
});

test("a count file of a plan's sheet that was joined to the data opens, and cannot pass", async () => {
  const stored = JSON.parse(readFileSync(fixture("rows.counts.json"), "utf8"));
  const warnings = [{ code: "plan-sheet-in-data", message: "The data hold a plan's answers." }];
  const folder = scratch({ "joined.json": JSON.stringify({ ...stored, warnings }) });
  const result = await audit(`${folder}/joined.json`, { metric: "selectionRate", tolerance: 0.99 });
  expect(result).toMatchObject({ verdict: "undefined", reason: expect.stringContaining("a plan's answers") });
});
