// Group probabilities with no checked rows. Unless a test says otherwise, its values are worked out by hand beside it.
import { join } from "node:path";
import { expect, test } from "vitest";
import { keyOf, probabilitiesIn, withProbabilities } from "../../src/counts/layout/layout.js";
import { indexOfKey, tallyLayout } from "../../src/counts/layout/request.js";
import { resolveLayout } from "../../src/counts/layout/resolve.js";
import { decodeProbabilities } from "../../src/counts/query/formula.js";
import { memorySource } from "../../src/counts/query/memory.js";
import { mergeSaved } from "../../src/counts/saved/merge.js";
import { audit, count, impact } from "../../src/index.js";
import { scratch } from "../run-cli.js";
import { auditCounts, codesOf, csvOf, expectInside, gapIn, near, without } from "../tables.js";

const ASKED = { groupProbability: ["a=pa", "b=pb"], reference: "a", criterion: "demographic-parity" };

/**
 * Two surnames of 10,000 people each, of whom 10% and 80% are in b. Group a is selected at 60% and b at 30%,
 * whatever the surname, so the true gap is −0.3.
 */
const ROWS = [
  { guess: "a", pa: 0.9, pb: 0.1, said: 1, n: 5700 },
  { guess: "a", pa: 0.9, pb: 0.1, said: 0, n: 4300 },
  { guess: "b", pa: 0.2, pb: 0.8, said: 1, n: 3600 },
  { guess: "b", pa: 0.2, pb: 0.8, said: 0, n: 6400 },
];
const WEIGHTED_GAP = (570 + 2880) / 9000 - (5130 + 720) / 11_000;
/** Σp(1 − p) is 900 + 1,600 for both groups. */
const UNCERTAINTY = 2500 / 9000 + 2500 / 11_000;

const selectionGap = async (options = {}, rows = ROWS) =>
  gapIn(await auditCounts(rows, { ...ASKED, ...options }), "selectionRate");

test("with nothing stated, the shortcuts are shown and decide nothing", async () => {
  expect(await selectionGap({ tolerance: 0.9 })).toMatchObject({
    verdict: "inconclusive",
    difference: { kind: "bounded", low: -1, high: 1 },
    proxy: {
      basis: "nothing",
      naive: { value: near(0.36 - 0.57) },
      weighted: { value: near(WEIGHTED_GAP) },
      regression: { value: near(-0.3) },
    },
  });
});

test("weighting understates the gaps in COMPAS", async () => {
  // For (high risk, reoffended) = 00, 01, 10, 11: the people, and the sums of their chances of being black and white.
  // A weighted rate depends on nothing else. The sums and the gaps were worked out with pandas.
  const sums = [
    [2681, 508.35, 1447.55],
    [1216, 239.5, 692.0],
    [1282, 317.9, 711.95],
    [2035, 521.3, 1156.95],
  ];
  const rows = sums.flatMap(([people, black, white], cell) =>
    [
      { pb: 1, pa: 0, n: Math.floor(black) },
      { pb: black % 1, pa: 0, n: 1 },
      { pb: 0, pa: 1, n: Math.floor(white) },
      { pb: 0, pa: white % 1, n: 1 },
      { pb: 0, pa: 0, n: people - Math.floor(black) - Math.floor(white) - 2 },
    ].map((row) => ({ ...row, said: cell >> 1, label: cell & 1 })),
  );
  const result = await auditCounts(rows, { ...ASKED, label: "label" });
  expect(
    ["selectionRate", "falsePositiveRate"].map((metric) => gapIn(result, metric).proxy.weighted.value),
  ).toEqual([near(0.06254), near(0.055068)]);
});

test("--calibrated gives the bounds of Kallus, Mao and Zhou", async () => {
  // Of b's 1,000 and 8,000, from 0 + 1,600 to 1,000 + 3,600 are selected. Of a's 9,000 and 2,000, from 4,700 + 0 to 5,700 + 2,000.
  expect((await selectionGap({ calibrated: true })).proxy).toMatchObject({
    basis: "calibrated",
    bounds: { low: near(1600 / 9000 - 7700 / 11_000), high: near(4600 / 9000 - 4700 / 11_000) },
  });
});

test("--residual widens the weighted gap, and at the true residual reaches the truth", async () => {
  expect((await selectionGap({ calibrated: true, residual: 0.3 })).proxy.bounds).toEqual({
    low: near(-0.3),
    high: near(WEIGHTED_GAP + 0.3 * UNCERTAINTY),
  });
});

test("the weighted verdict falls at its tipping point", async () => {
  const { weighted, residualTippingPoint } = (await selectionGap()).proxy;
  expect(residualTippingPoint).toBeCloseTo((-0.05 - weighted.high) / UNCERTAINTY, 6);
  const verdictAt = async (step) =>
    (await selectionGap({ calibrated: true, residual: residualTippingPoint + step })).verdict;
  expect([await verdictAt(-0.001), await verdictAt(0.001)]).toEqual(["exceeds", "inconclusive"]);
});

test("--independence proxy recovers the difference and the ratio", async () => {
  expect(await selectionGap({ calibrated: true, independence: "proxy" })).toMatchObject({
    difference: { value: near(-0.3) },
    ratio: { value: near(0.5) },
    verdict: "exceeds",
  });
});

test("a fit that puts a rate far outside 0 to 1 voids --independence proxy", async () => {
  const rows = ROWS.map((row) => ({ ...row, n: (row.guess === "a") === (row.said === 1) ? 10_000 : 0 }));
  expect(await selectionGap({ calibrated: true, independence: "proxy" }, rows)).toMatchObject({
    verdict: "undefined",
    proxy: { contradicted: ["independence"] },
  });
});

test("strata and intersections each get their own rows' gap", async () => {
  // Among women the decisions are reversed, and so is the gap.
  const rows = [
    ...ROWS.map((row) => ({ ...row, sex: "m" })),
    ...ROWS.map((row) => ({ ...row, sex: "f", said: 1 - row.said })),
  ];
  const assumed = {
    ...ASKED,
    criterion: undefined,
    metric: "selectionRate",
    calibrated: true,
    independence: "proxy",
  };
  const given = await auditCounts(rows, { ...assumed, given: "sex" });
  const crossed = await auditCounts(rows, {
    ...assumed,
    group: ["group", "sex"],
    intersect: true,
    reference: ["a", "m"],
  });
  const valueIn = (result, wanted) => gapIn(result, "selectionRate", wanted).difference.value;
  expect([
    valueIn(given, { stratum: "m" }),
    valueIn(given, { stratum: "f" }),
    valueIn(crossed, { group: "b,m" }),
    valueIn(crossed, { group: "b,f" }),
  ]).toEqual([-0.3, 0.3, -0.3, 0.7 - 0.6].map((value) => near(value)));
});

test("the weights' units change nothing", async () => {
  const weighing = (unit) =>
    selectionGap(
      { calibrated: true, residual: 0.1, weight: "w" },
      ROWS.map((row) => ({ ...row, w: unit * (1 + row.said) })),
    );
  const [small, large] = [await weighing(1), await weighing(1000)];
  expect(small.proxy.weighted.value).toBeCloseTo(6900 / 12_450 - 11_700 / 16_850, 6);
  expect(large.difference).toMatchObject({
    low: near(small.difference.low),
    high: near(small.difference.high),
  });
});

test.each([
  ["percentages", (row) => ({ pa: 100 * row.pa, pb: 100 * row.pb }), {}],
  ["per cent signs", (row) => ({ pa: `${100 * row.pa}%`, pb: `${100 * row.pb}%` }), {}],
  ["a guess in capitals beside them", (row) => ({ guess: row.guess.toUpperCase() }), { groupProxy: "guess" }],
])("probabilities are read the same with %s", async (_, change, options) => {
  const assumed = { calibrated: true, residual: 0.1 };
  const { difference } = await selectionGap(
    { ...assumed, ...options },
    ROWS.map((row) => ({ ...row, ...change(row) })),
  );
  expect(difference).toEqual((await selectionGap(assumed)).difference);
});

test.each([
  [{ pa: 0.9, pb: -0.1 }, "in 7 rows one is negative"],
  [{ pa: 0.8, pb: 0.7 }, "in 7 rows they add up to well over 1"],
  [{ pa: 0, pb: 3 }, "in 7 rows one is well over 1"],
  [{ pa: 0.5, pb: "(S)" }, '"(S)" (7 rows)'],
])("%j is refused, with the number of rows", async (bad, message) => {
  await expect(selectionGap({}, [...ROWS, { ...ROWS[0], ...bad, n: 7 }])).rejects.toThrow(message);
});

test("rows with blank probabilities are counted, and take their worst case", async () => {
  const rows = [...ROWS, { ...ROWS[0], pa: null, pb: null, n: 1000 }];
  const result = await auditCounts(rows, { ...ASKED, calibrated: true, residual: 0 });
  expect(result.rows.used).toBe(21_000);
  expect(result.warnings.find(({ code }) => code === "missing-values").message).toContain("1,000 rows");
  // All of them were selected, and all could be in a, or in b.
  expect(gapIn(result, "selectionRate").proxy.bounds).toEqual({
    low: near(3450 / 9000 - 6850 / 12_000),
    high: near(4450 / 10_000 - 5850 / 11_000),
  });
});

test("a guessed group and a scored label, with nothing checked, give worst-case bounds", async () => {
  const rows = ROWS.flatMap((row) => [0.2, 0.95].map((judge) => ({ ...row, judge })));
  const result = await auditCounts(rows, {
    groupProxy: "guess",
    labelProxyScore: "judge",
    reference: "a",
    criterion: "predictive-equality",
  });
  expect(result.proxies.map(({ of }) => of).sort()).toEqual(["group", "label"]);
  expect(gapIn(result, "falsePositiveRate")).toMatchObject({
    verdict: "inconclusive",
    difference: { low: -1, high: 1 },
    proxy: { naive: { value: near(0.36 - 0.57) } },
  });
});

/** Adding up two days' sums can change a double's last bits. */
const rounded = (gap) =>
  JSON.parse(JSON.stringify(gap, (_, value) => (typeof value === "number" ? value.toFixed(12) : value)));

test("saved counts of two days give the audit of both days' rows", async () => {
  const rows = without(ROWS, "guess");
  const folder = scratch({ "1.csv": csvOf(rows.slice(0, 3)), "2.csv": csvOf(rows.slice(3)) });
  const columns = {
    group: "group",
    prediction: "said",
    count: "n",
    groupProbability: ASKED.groupProbability,
  };
  const saved = [];
  for (const day of [1, 2])
    saved.push(
      (await count(join(folder, `${day}.csv`), { ...columns, out: join(folder, `${day}.counts.json`) })).out,
    );
  for (const assumed of [{}, { residual: 0.1 }, { independence: "proxy" }]) {
    const options = { reference: "a", criterion: "demographic-parity", calibrated: true, ...assumed };
    expect(rounded(gapIn(await audit(saved, options), "selectionRate"))).toEqual(
      rounded(await selectionGap(options, rows)),
    );
  }
});

test("with clusters, counts in ten bands of probability merge with counts in five", async () => {
  const chances = [
    [0.95, 0.05, 0, 0],
    [0.85, 0.15, 0, 0],
    [0.1, 0.25, 0.3, 0.35],
    [0, 0, 0, 1],
  ];
  const rows = chances.map(([a, b, c, d]) => ({ a, b, c, d, said: 1, home: "one" }));
  const groupProbability = ["a=a", "b=b", "c=c", "d=d"];
  const options = { group: ["group"], groupProbability, prediction: ["said"], cluster: ["home"] };
  const layout = await resolveLayout(memorySource(rows), options);
  const saved = async (own) => ({ options, layout: own, table: await tallyLayout(memorySource(rows), own) });
  const [older, newer] = [await saved(withProbabilities(layout, { bands: 10 })), await saved(layout)];
  for (const files of [
    [older, newer],
    [newer, older],
  ]) {
    const merged = mergeSaved(files);
    const field = probabilitiesIn(merged.layout);
    const place = indexOfKey(merged.table.keys, keyOf(field));
    const found = merged.table.cells.map(({ values, tally }) => [
      decodeProbabilities(values[place], field).bands.join(""),
      tally.rows,
    ]);
    expect(Object.fromEntries(found)).toEqual({ 4000: 4, "0111": 2, "0004": 2 });
  }
});

const hiring = async (options) => {
  const result = await impact(ROWS, { group: "group", prediction: "said", count: "n", ...options });
  return { result, table: result.tables[0], category: result.tables[0].categories[1] };
};

test("a hiring audit does not take a guessed group at its word", async () => {
  const { result, table, category } = await hiring({ groupProxy: "guess" });
  expect(table.highest).toBeNull();
  expect(category).toMatchObject({
    naiveRatio: near(0.36 / 0.57),
    impactRatio: { kind: "bounded", low: 0, high: 1 },
    belowFourFifths: null,
    interval: "both-sides",
  });
  expect(codesOf(result.warnings)).toContain("group-unknown");
});

test("a hiring audit finds the true impact ratio under an assumption, and lists it", async () => {
  const { result, table, category } = await hiring({
    groupProbability: ASKED.groupProbability,
    calibrated: true,
    independence: "proxy",
  });
  expect(table.highest).toEqual(["a"]);
  expect(category).toMatchObject({
    impactRatio: { value: near(0.5) },
    belowFourFifths: true,
    interval: "below",
  });
  expect(codesOf(result.assumptions)).toEqual([
    "independent-rows",
    "recorded-correctly",
    "calibrated",
    "independence",
  ]);
});

test("a hiring audit's bounds from precision and recall hold the true ratio", async () => {
  const { category } = await hiring({
    groupProxy: "guess",
    precision: { a: 0.9, b: 0.8 },
    recall: { a: 9 / 11, b: 8 / 9 },
  });
  expectInside(category.impactRatio, 0.5);
  // b's rate is at least 1,600 of 9,000, and a's at most 7,700 of 11,000. Chance takes off a little more.
  expectInside({ low: 0.23, high: 1600 / 9000 / 0.7 }, category.impactRatio.low);
});
