// Several challengers against one baseline. Expected values are counted from the rows here.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { compare, count } from "../../../src/index.js";
import { scratch } from "../../run-cli.js";
import { only, widthOf } from "./rows.js";

/**
 * 100 kinds of row in each group, of which those from 50 up have a positive label. Each model is a cut for each group.
 * `fair` is always right, `blunt` treats the groups alike but errs more, and `twin` is `old` but for one kind.
 */
const CUTS = { old: [50, 70], fair: [50, 50], blunt: [80, 80], twin: [50, 69] };
const rowsOf = (n) =>
  ["a", "b"].flatMap((group, side) =>
    Array.from({ length: 100 }, (_, rank) => ({
      group,
      label: Number(rank >= 50),
      rank,
      n,
      ...Object.fromEntries(Object.entries(CUTS).map(([model, cuts]) => [model, Number(rank >= cuts[side])])),
    })),
  );
const ASKED = { group: "group", label: "label", count: "n", baseline: "old", metric: "selectionRate" };
const ALL = { ...ASKED, prediction: ["fair", "blunt", "twin"] };
const near = (value) => expect.closeTo(value, 9);

test("each model has its accuracy and largest gap, and is dominated only by one that is surely better on both", async () => {
  const { models, changes } = await compare(rowsOf(10), ALL);
  const figures = models.map((each) => [
    each.model,
    each.accuracy.value,
    each.largestGap.value,
    each.dominatedBy,
  ]);
  expect(figures).toEqual([
    ["old", near(0.9), near(0.2), ["fair"]],
    ["fair", near(1), near(0), []],
    ["blunt", near(0.7), near(0), []],
    ["twin", near(0.905), near(0.19), ["fair"]],
  ]);
  expect(models.map(({ dominated }) => dominated)).toEqual([true, false, false, true]);
  expect(models[2]).toMatchObject({
    accuracyChange: { value: near(-0.2) },
    largestGapChange: { value: near(-0.2) },
  });
  expect(changes.map(({ model }) => model)).toEqual(ALL.prediction);
});

test("a model that looks better on both, by chance alone, beats nobody", async () => {
  const { models } = await compare(rowsOf(1), { ...ASKED, prediction: ["twin", "blunt"] });
  expect(models.some(({ dominated }) => dominated)).toBe(false);
  const plenty = await compare(rowsOf(1000), { ...ASKED, prediction: ["twin", "blunt"] });
  expect(plenty.models[0].dominatedBy).toEqual(["twin"]);
});

test("each challenger's change is the one that it has alone, at a level shared among them", async () => {
  const together = await compare(rowsOf(10), ALL);
  for (const model of ALL.prediction) {
    const alone = await compare(rowsOf(10), { ...ASKED, prediction: model, confidence: 1 - 0.05 / 3 });
    const { low, high, value } = alone.changes[0].change;
    expect(only(together.changes, { model }).change).toMatchObject({
      low: near(low),
      high: near(high),
      value,
    });
  }
});

test("a gate passes only if every challenger does", async () => {
  const gated = { ...ASKED, tolerance: 0.05, baseline: "twin" };
  expect((await compare(rowsOf(100), { ...gated, prediction: ["fair", "old"] })).gate).toBe("within");
  const worse = await compare(rowsOf(100), { ...gated, baseline: "fair", prediction: ["blunt", "old"] });
  expect([worse.gate, ...worse.changes.map(({ gate }) => gate)]).toEqual(["exceeds", "within", "exceeds"]);
});

test("the largest gap is between any two groups, unless the reference is named", async () => {
  const rows = Object.entries({ a: [500, 2000], b: [700, 1000], c: [50, 1000] }).flatMap(
    ([group, [yes, all]]) => [
      { group, old: 1, one: 1, two: 0, n: yes },
      { group, old: 0, one: 0, two: 1, n: all - yes },
    ],
  );
  const asked = { ...ASKED, label: undefined, prediction: ["one", "two"] };
  expect((await compare(rows, asked)).models[0].largestGap.value).toBeCloseTo(0.65, 9);
  expect((await compare(rows, { ...asked, reference: "a" })).models[0].largestGap.value).toBeCloseTo(0.45, 9);
});

test.each([
  ["high", undefined],
  ["low", undefined],
  ["high", "weight"],
])("--same-rate comes as near as any cut can (%s, %s)", async (scoreDirection, weight) => {
  const rows = rowsOf(1).map((row, place) => ({
    ...row,
    one: Math.sin(place) ** 3,
    two: place === 7 ? null : Math.exp(30 * Math.cos(place)),
    weight: 1 + (row.old ? 3 : place % 2),
  }));
  const result = await compare(rows, {
    ...ASKED,
    score: ["one", "two"],
    sameRate: true,
    scoreDirection,
    weight,
  });
  const used = rows.filter(({ two }) => two !== null);
  const total = (some) => some.reduce((sum, row) => sum + (weight ? row.weight : 1), 0);
  const wanted = total(used.filter(({ old }) => old));
  for (const [place, column] of ["one", "two"].entries()) {
    const sign = scoreDirection === "low" ? -1 : 1;
    const misses = used.map((cut) =>
      Math.abs(total(used.filter((row) => sign * row[column] >= sign * cut[column])) - wanted),
    );
    const { change } = only(result.overall, {
      model: result.models[place + 1].model,
      metric: "selectionRate",
    });
    expect(Math.abs(change.value) * total(used)).toBeCloseTo(Math.min(...misses), 6);
  }
});

test("--same-rate says so where equal scores keep it from the rate", async () => {
  const rows = rowsOf(1).map((row) => ({ ...row, grade: Math.floor(row.rank / 25) }));
  const { model, caveats } = await compare(rows, { ...ASKED, score: "grade", sameRate: true });
  expect(model).toBe("grade>=2");
  expect(caveats.find(({ code }) => code === "rate-not-matched").message).toMatch(/50\.0%.*40\.0%/);
});

test("a label known only for checked rows, and clusters, widen every challenger's figures", async () => {
  const plain = await compare(rowsOf(10), ALL);
  const guessed = rowsOf(1).flatMap((row) => [
    { ...row, guess: row.label, n: 2 },
    { ...row, guess: row.label, label: null, n: 8 },
  ]);
  const others = [
    await compare(guessed, { ...ALL, labelProxy: "guess" }),
    await compare(rowsOf(10), { ...ALL, cluster: "rank" }),
  ];
  for (const { models } of others) {
    expect(models.map(({ accuracy }) => accuracy.value)).toEqual([0.9, 1, 0.7, 0.905].map(near));
    expect(widthOf(models[2].accuracy)).toBeGreaterThan(widthOf(plain.models[2].accuracy));
  }
});

test("numeric models are ranked by their mean absolute error, and paired row by row", async () => {
  const rows = rowsOf(5).map(({ group, rank, n }) => {
    const noise = (rank % 10) + 1;
    const old = group === "b" ? noise + 3 : noise;
    return { group, n, actual: 0, old, better: group === "b" ? old - 0.2 : old, worse: old + 1 };
  });
  const asked = { ...ASKED, label: undefined, actual: "actual", metric: "meanAbsoluteError" };
  const { models } = await compare(rows, { ...asked, predicted: ["worse", "better"] });
  expect(models.map(({ accuracy }) => accuracy.value)).toEqual([7, 8, 6.9].map(near));
  expect(models[0].dominatedBy).toEqual(["better"]);
});

test("saved counts give the same answer in any order, but cannot be cut anew", async () => {
  const [data, out] = ["rows.json", "all.counts.json"].map((name) => join(scratch(), name));
  writeFileSync(data, JSON.stringify(rowsOf(10)));
  const { baseline, metric, ...counted } = ASKED;
  await count(data, { ...counted, prediction: ["twin", "fair", "old", "blunt"], out });
  const saved = await compare(out, { baseline, metric, prediction: ALL.prediction });
  expect(saved.models).toEqual((await compare(rowsOf(10), ALL)).models);
  await expect(compare(out, { baseline, score: "rank", sameRate: true })).rejects.toThrow(
    /--same-rate needs the rows/,
  );
});

test.each([
  [{ prediction: ["fair", "fair"] }, /Two of the new models are both "fair"/],
  [{ prediction: "fair", sameRate: true }, /--same-rate needs --score/],
  [{ score: "rank", sameRate: true, threshold: 3 }, /--threshold and --same-rate/],
  [{ prediction: Array.from({ length: 21 }, (_, cut) => `rank>=${cut}`) }, /up to 20 new models/],
])("%j is refused", async (options, message) => {
  await expect(compare(rowsOf(1), { ...ASKED, ...options })).rejects.toThrow(message);
});
