import { describe, expect, test } from "vitest";
import { audit, formatAudit } from "../../src/core.js";
import { auditCounts, codesOf, confusionRows, expanded, fullRows, gapIn, near } from "../tables.js";

/** Count rows from each group's [selected, all]. */
const selecting = (groups) =>
  confusionRows(
    Object.fromEntries(Object.entries(groups).map(([name, [yes, all]]) => [name, [yes, 0, 0, all - yes]])),
  );
const textOf = (result) => formatAudit(result).replace(/\s+/g, " ");

describe("a ratio to a rate of 0", () => {
  const rows = selecting({ a: [0, 5000], b: [2000, 4000] });
  const options = { minRatio: 0.8, criterion: ["demographic-parity", "equal-selection-parity"] };

  test.each(["a", "b"])("exceeds, with %s as the reference", async (reference) => {
    const result = await auditCounts(rows, { ...options, reference });
    expect(result.criteria.map(({ verdict }) => verdict)).toEqual(["exceeds", "exceeds"]);
    expect(result.largestGaps[0].ratio).toMatchObject({ value: 0, low: 0, high: near(0, 2) });
    expect(JSON.parse(JSON.stringify(result.comparisons))).toEqual(result.comparisons);
  });

  test("has an open end, and is the other ratio turned over", async () => {
    const [toZero, ofZero] = await Promise.all(
      ["a", "b"].map((reference) => auditCounts(rows, { ...options, reference })),
    );
    for (const metric of ["selectionRate", "numberSelected"]) {
      const low = near(1 / gapIn(ofZero, metric).ratio.high, 6);
      expect(gapIn(toZero, metric).ratio).toEqual({ kind: "bounded", value: null, low, high: null });
    }
    expect(textOf(toZero)).toMatch(/the ratio is [\d.]+ or more/);
  });

  test("is undefined where both rates are 0", async () => {
    expect((await auditCounts(selecting({ a: [0, 50], b: [0, 40] }), options)).verdict).toBe("undefined");
  });

  const proxied = fullRows({ a: [900, 50, 50, 900, 0, 0, 0, 0], b: [450, 25, 25, 450, 450, 25, 25, 450] });
  test.each([
    ["bounds", proxied, { precision: 0.94, recall: 0.94 }],
    [
      "checked rows",
      expanded(proxied).map((row, index) => ({ ...row, n: 1, truth: index % 5 ? null : row.truth })),
      { label: "truth" },
    ],
  ])("exceeds under a proxy with %s", async (_, data, more) => {
    for (const reference of ["a", "b"]) {
      const settings = { labelProxy: "proxy", criterion: "equal-opportunity", minRatio: 0.8, reference };
      const result = await auditCounts(data, { ...settings, ...more });
      expect([result.verdict, gapIn(result, "truePositiveRate").proxy.naiveVerdict]).toEqual([
        "exceeds",
        "exceeds",
      ]);
      expect(JSON.parse(JSON.stringify(result.comparisons))).toEqual(result.comparisons);
    }
  });

  test("is a large ratio, however small the difference", async () => {
    const { findings } = await auditCounts(selecting({ a: [0, 5000], b: [100, 4000] }));
    expect(findings.find(({ code }) => code === "large-ratio").message).toContain(
      "is 0 for a, and not for b",
    );
  });
});

test("a group of five rows is either judged or too small to judge", async () => {
  const rows = selecting({ a: [900, 1000], b: [0, 5], c: [4, 5] });
  const smallIn = ({ findings }) =>
    findings.filter(({ code }) => code === "small-groups").map(({ message }) => message);
  const judged = await auditCounts(rows);
  expect(gapIn(judged, "selectionRate", { group: "b" }).verdict).toBe("exceeds");
  expect(smallIn(judged)).toEqual([expect.stringContaining("Small, with under 30 rows: c (5 rows).")]);
  const unjudged = await auditCounts(rows, { minGroup: 10 });
  expect(unjudged.comparisons).toEqual([]);
  expect(smallIn(unjudged)).toEqual([
    expect.stringContaining("Too small to judge, with under 10 rows: b (5 rows) and c"),
  ]);
});

test("a tolerance for mean scores is in the score's units, and passes no rate", async () => {
  const rows = confusionRows({ a: [800, 100, 200, 900], b: [300, 100, 700, 900] }).map((row) => ({
    ...row,
    score: row.said ? 700 : 400,
  }));
  const result = await auditCounts(rows, {
    label: "label",
    score: "score",
    criterion: "balance-positive",
    tolerance: 1000,
  });
  // The means are 640 and 490, and the true positive rates 80% and 30%.
  expect(result.verdict).toBe("within");
  expect(result.criteria.find(({ name }) => name === "equal-opportunity").verdict).toBe("exceeds");
  expect(codesOf(result.findings)).not.toContain("large-ratio");
  expect(textOf(result)).toContain("The tolerance is a gap of up to 1,000 in the measure's own units.");
  expect(textOf(result)).toContain("The others allow a gap of up to 5 points.");
});

describe("groups whose parts hold commas", () => {
  const rowsOf = (...groups) => groups.flatMap(([g, h]) => [0, 1].map((said) => ({ g, h, said })));
  const referenceOf = async (rows, reference) =>
    (await audit(rows, { group: ["g", "h"], intersect: true, prediction: "said", reference })).comparisons.at(
      -1,
    ).reference;
  const twins = rowsOf(["a, b", "c"], ["a", "b, c"]);

  test("are printed apart, and each printed name is a reference", async () => {
    const text = formatAudit(await audit(twins, { group: ["g", "h"], intersect: true, prediction: "said" }));
    for (const [name, parts] of [
      ['"a, b", c', ["a, b", "c"]],
      ['a, "b, c"', ["a", "b, c"]],
    ]) {
      expect(text).toContain(name);
      expect(await referenceOf(twins, name)).toEqual(parts);
    }
  });

  test("need their quotes only where two could be meant", async () => {
    await expect(referenceOf(twins, "a, b, c")).rejects.toThrow(`'g, h:"a, b", c'`);
    expect(await referenceOf(rowsOf(["a, b", "c"], ["a", "d"]), "a, b, c")).toEqual(["a, b", "c"]);
  });
});

test.each([
  [{ tolerance: 0.05 }, 449_700_000, "The gap is −5.03 points"],
  // 399.8 over 500 is 0.7996, and the tolerance ends at 0.8.
  [{ minRatio: 0.8 }, 399_800_000, "Group b was selected 0.7996 times as often as group a"],
  [{ tolerance: 0.05 }, 400_000_000, "The gap is −10.0 points"],
])("a gap beside the tolerance %o is printed on its own side of it", async (options, selected, text) => {
  const result = await auditCounts(selecting({ a: [5e8, 1e9], b: [selected, 1e9] }), options);
  expect(gapIn(result, "selectionRate").verdict).toBe("exceeds");
  expect(textOf(result)).toContain(text);
});
