import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { sizeChangeWithin } from "../../../src/audit/compare/change.js";
import { auditCounts, codesOf, expanded, expectInside, gapIn, near, shareOf } from "../../tables.js";
import { COMPAS, comparing, only, pairedRows, widthOf } from "./rows.js";

const Z = 1.959964;
const compas = (options = {}) => comparing(COMPAS, { label: "label", reference: "white", ...options });

describe("on COMPAS", () => {
  test("the false positive gap narrows, by the figures that pandas gives", async () => {
    const result = await compas();
    const gap = only(result.changes, { metric: "falsePositiveRate" });
    expect(gap).toMatchObject({
      attribute: ["group"],
      group: ["black"],
      reference: ["white"],
      before: { value: near(0.213925) },
      after: { value: near(0.157627) },
      change: { kind: "estimated", value: near(-0.056298) },
      sizeChange: { value: near(-0.056298) },
      verdict: "narrower",
    });
    expect(widthOf(gap.change) / (2 * Z)).toBeCloseTo(0.0131, 3);
    expect(only(result.overall, { metric: "accuracy" }).before.value).toBeCloseTo(4003 / 6150, 9);
    expect(only(result.groups, { metric: "falsePositiveRate", group: "black" }).change.value).toBeCloseTo(
      -358 / 1795,
      9,
    );
    expect(result).toMatchObject({
      verdict: "narrower",
      gate: null,
      caveats: [],
      baseline: "old",
      model: "said",
    });
  });

  // The standard errors are those of 200,000 bootstrap samples, drawn with NumPy.
  test.each([
    ["precision", -0.027482, 0.01884],
    ["accuracy", -0.005261, 0.01131],
  ])("the change in %s has a bootstrap's width", async (metric, value, error) => {
    const { change } = only((await compas()).changes, { metric });
    expect(change.value).toBeCloseTo(value, 6);
    expect(widthOf(change) / (2 * Z * error)).toBeCloseTo(1, 1);
  });

  test("a ratio can grow while the difference shrinks", async () => {
    const result = await compas({ metric: "selectionRate", minRatio: 0.9 });
    const [{ change, ratio, verdict }] = result.changes;
    expect(change.value).toBeLessThan(0);
    expect(Math.log(ratio.change.value)).toBeCloseTo(0.289663, 6);
    expect(Math.log(ratio.change.high / ratio.change.low) / (2 * Z * 0.03831)).toBeCloseTo(1, 1);
    expect([verdict, result.gate]).toEqual(["wider", "exceeds"]);
  });

  test("before and after are each model's own audit, and every change is their difference", async () => {
    const options = { label: "label", reference: "white", criterion: "equalized-odds" };
    const { changes } = await compas(options);
    const [old, said] = await Promise.all(
      ["old", "said"].map((prediction) => auditCounts(COMPAS, { ...options, prediction })),
    );
    expect(changes).toHaveLength(14);
    for (const { metric, before, after, change } of changes) {
      expect([before, after]).toEqual([gapIn(old, metric).difference, gapIn(said, metric).difference]);
      expect(change.value).toBeCloseTo(after.value - before.value, 12);
      expect(widthOf(change)).toBeLessThan(Math.hypot(widthOf(before), widthOf(after)));
      expect(change.value - change.low).toBeGreaterThan(0.4 * widthOf(change));
      expect(change.high - change.value).toBeGreaterThan(0.4 * widthOf(change));
    }
    expect(changes.filter(({ judged }) => judged).map(({ confidence }) => confidence)).toEqual([
      0.975, 0.975,
    ]);
  });

  test("swapping the models negates each change, and the weights' units do not matter", async () => {
    const heavy = COMPAS.map((row) => ({ ...row, w: 250 }));
    const swapped = await comparing(heavy, {
      label: "label",
      reference: "white",
      weight: "w",
      baseline: "said",
      prediction: "old",
    });
    for (const { metric, change } of (await compas()).changes) {
      expect(only(swapped.changes, { metric }).change).toMatchObject({
        low: near(-change.high),
        high: near(-change.low),
      });
    }
  });
});

test("the change in size is bounded by its corners", () => {
  const [gap, reach] = [
    fc.double({ min: -1, max: 1, noNaN: true }),
    fc.double({ min: 0, max: 1, noNaN: true }),
  ];
  fc.assert(
    fc.property(gap, gap, fc.tuple(reach, reach, reach, reach), (before, after, [a, b, c, d]) => {
      const difference = { low: after - before - a, high: after - before + b };
      const total = { low: after + before - c, high: after + before + d };
      expectInside(sizeChangeWithin(difference, total), Math.abs(after) - Math.abs(before));
    }),
    { seed: 1 },
  );
});

test("a gap that only changes its sign has changed, and is no narrower", async () => {
  const [gap] = (
    await comparing(pairedRows({ a: [7000, 0, 0, 3000], b: [6200, 0, 1600, 2200] }), { reference: "a" })
  ).changes;
  expect(gap).toMatchObject({
    change: { value: near(-0.16) },
    sizeChange: { value: near(0) },
    verdict: "inconclusive",
  });
  expect(gap.change.high).toBeLessThan(-0.14);
});

test("models that agree on every row seen may still differ on others", async () => {
  const rows = pairedRows({ a: [30, 0, 0, 20, 20, 0, 0, 30], b: [30, 0, 0, 20, 20, 0, 0, 30] });
  const result = await comparing(rows, {
    label: "label",
    metric: ["selectionRate", "precision"],
    tolerance: 0.01,
  });
  for (const { change } of result.changes) expect(change.high).toBeGreaterThan(0.03);
  expect([result.gate, codesOf(result.caveats)]).toEqual(["inconclusive", ["same-models"]]);
});

test.each([
  [0.02, "exceeds"],
  [0.05, "inconclusive"],
  [0.08, "within"],
])("a gap that grew by 5.6 points, against a tolerance of %s, is %s", async (tolerance, gate) => {
  const options = { baseline: "said", prediction: "old", criterion: "predictive-equality" };
  expect(await compas({ ...options, tolerance: tolerance + (gate === "within" ? 0.01 : 0) })).toMatchObject({
    gate,
    verdict: "wider",
  });
});

test("nothing passes that could not be judged", async () => {
  const options = { label: "label", criterion: "predictive-parity", tolerance: 1 };
  const nobody = await comparing(
    pairedRows({ a: [50, 0, 0, 50, 50, 0, 0, 50], b: [50, 0, 50, 0, 50, 0, 50] }),
    options,
  );
  expect(nobody).toMatchObject({
    gate: "undefined",
    reason: expect.stringContaining("under the new model, nobody"),
  });
  const lost = await comparing([...COMPAS, { group: "other", label: 1, old: 1, said: null, n: 40 }], options);
  expect(lost).toMatchObject({ gate: "undefined", reason: expect.stringContaining("every row for other") });
  const small = await comparing(COMPAS, { ...options, minGroup: 3000 });
  expect([small.gate, codesOf(small.caveats)]).toEqual(["undefined", ["not-judged"]]);
});

test("levelling down is found only where nobody gains", async () => {
  const findings = async (a, b) =>
    codesOf(
      (await comparing(pairedRows({ a, b }), { label: "label", criterion: "equal-opportunity" })).findings,
    );
  expect(await findings([900, 0, 0, 100, 100, 0, 200, 700], [900, 0, 0, 100, 400, 0, 0, 600])).toEqual([
    "levelling-down",
  ]);
  expect(await findings([900, 0, 0, 100, 100, 0, 100, 800], [900, 0, 0, 100, 400, 100, 0, 500])).toEqual([]);
});

test("a fall in selections is levelling down only if the user says that a yes is good", async () => {
  const rows = pairedRows({ a: [400, 0, 200, 400], b: [700, 0, 0, 300] });
  const results = await Promise.all(["good", "bad", undefined].map((yesIs) => comparing(rows, { yesIs })));
  expect(results.map(({ findings }) => codesOf(findings))).toEqual([["levelling-down"], [], []]);
  expect(results[0].groups.map(({ rowsChanged }) => rowsChanged)).toEqual([-200, 0]);
});

test("strata and intersections are judged as in an audit", async () => {
  const rows = ["north", "south"].flatMap((region) =>
    COMPAS.map((row) => ({ ...row, region, n: region === "south" && row.old ? 2 * row.n : row.n })),
  );
  const inSouth = (group, model) =>
    shareOf(
      rows,
      (row) => row[model],
      (row) => row.group === group && row.region === "south",
    );
  const expected =
    inSouth("black", "said") - inSouth("white", "said") - inSouth("black", "old") + inSouth("white", "old");
  const strata = await comparing(rows, { given: "region", reference: "white", metric: "selectionRate" });
  expect(only(strata.changes, { stratum: "south" })).toMatchObject({
    change: { value: near(expected) },
    judged: true,
  });
  expect(only(strata.changes, {}).judged).toBe(false);
  const crossed = await comparing(rows, {
    group: ["group", "region"],
    intersect: true,
    reference: ["white", "south"],
    metric: "selectionRate",
  });
  expect(only(crossed.changes, { group: "black,south" })).toMatchObject({
    change: { value: near(expected) },
    confidence: 0.99,
  });
});

test("for models that name classes, accuracy changes only where one of them is right", async () => {
  const names = ["cat", "dog", "eel"];
  const rows = expanded(COMPAS).map(({ group, old, said }, index) => {
    const guess = (isRight, step) => names[(index + (isRight ? 0 : step)) % 3];
    return { group, label: names[index % 3], old: guess(old, 1), said: guess(said, 2) };
  });
  const result = await comparing(rows, { count: undefined, classes: true, label: "label" });
  const asDecisions = only((await comparing(COMPAS)).changes, { metric: "selectionRate" }).change;
  expect(only(result.changes, { class: null }).change).toMatchObject({ value: near(asDecisions.value) });
  const alone = only(result.overall, { class: null });
  expect(alone.change).toMatchObject({ value: near(-1184 / 6150) });
  // A plain binomial share of 1,184 in 6,150, since the new model is never right alone.
  expect(widthOf(alone.change)).toBeCloseTo(2 * Z * Math.sqrt((1184 * 4966) / 6150 ** 3), 3);
});

test("rows repeated inside clusters tell no more than the rows once", async () => {
  const people = expanded(COMPAS.map((row) => ({ ...row, n: Math.round(row.n / 4) })));
  const options = { label: "label", metric: ["falsePositiveRate", "precision"] };
  const once = await comparing(people, { ...options, count: undefined });
  const clustered = await comparing(
    people.map((row) => ({ ...row, n: 5 })),
    { ...options, cluster: "id" },
  );
  for (const { metric, change } of once.changes) {
    const ratio = widthOf(only(clustered.changes, { metric }).change) / widthOf(change);
    expect(ratio).toBeGreaterThan(0.9);
    expect(ratio).toBeLessThan(1.4);
  }
  // Five copies of each row, taken as independent, would narrow an interval by √5.
  expect(clustered.clusters.widening / Math.sqrt(5)).toBeGreaterThan(0.9);
  expect(clustered.clusters.widening / Math.sqrt(5)).toBeLessThan(1.4);
});

test("numeric models are paired row by row", async () => {
  const rows = Array.from({ length: 4000 }, (_, index) => {
    const [group, error] = [index % 2 ? "b" : "a", ((index * 37) % 101) - 50];
    return {
      group,
      actual: 1000,
      old: 1000 + error * (index % 2 ? 2 : 1),
      said: 1000 + error * (index % 2 ? 1.8 : 1),
    };
  });
  const errorOf = (group, model, power) =>
    (rows.reduce((sum, row) => sum + (row.group === group) * Math.abs(row[model] - 1000) ** power, 0) /
      2000) **
    (1 / power);
  const options = {
    prediction: undefined,
    count: undefined,
    predicted: "said",
    actual: "actual",
    reference: "a",
  };
  const result = await comparing(rows, options);
  for (const [metric, power] of [
    ["meanAbsoluteError", 1],
    ["rootMeanSquaredError", 2],
  ]) {
    const gap = only(result.changes, { metric });
    expect(gap).toMatchObject({
      change: { value: near(errorOf("b", "said", power) - errorOf("b", "old", power)) },
      verdict: "narrower",
    });
    expect(widthOf(gap.change)).toBeLessThan(widthOf(gap.before) / 4);
    expect(gap.change.high - gap.change.value).toBeGreaterThan(0.25 * widthOf(gap.change));
  }
  expect((await comparing(rows, { ...options, metric: "meanAbsoluteError" })).gate).toBeNull();
  expect((await comparing(rows, { ...options, metric: "meanAbsoluteError", tolerance: 2 })).gate).toBe(
    "within",
  );
});
