import { expect, test } from "vitest";
import { impact } from "../../src/index.js";

const rowsOf = (table, more = {}) =>
  Object.entries(table).flatMap(([group, [selected, all]]) => [
    { group, hired: 1, n: selected, ...more },
    { group, hired: 0, n: all - selected, ...more },
  ]);
const tablesOf = async (rows, options) =>
  (await impact(rows, { group: "group", prediction: "hired", count: "n", ...options })).tables;

/** Published ratios may be off by one in their last digit. */
function expectRatios({ categories }, published, step, nameOf = ({ group }) => published[group]) {
  for (const category of categories)
    expect(Math.abs(category.impactRatio.value - nameOf(category)[2])).toBeLessThan(1.5 * step);
}

// The example in New York City's rules for Local Law 144: selected, applicants and impact ratio.
const SEX = { male: [667, 1390, 1], female: [555, 1181, 0.979] };
const RACE = {
  hispanic: [204, 408, 0.97],
  white: [412, 797, 1],
  black: [170, 390, 0.84],
  pacific: [52, 119, 0.85],
  asian: [302, 616, 0.95],
  native: [18, 41, 0.85],
  two: [96, 213, 0.87],
};
const BOTH = {
  male: {
    hispanic: [90, 205, 0.841],
    white: [215, 412, 1],
    black: [95, 226, 0.806],
    pacific: [37, 87, 0.815],
    asian: [167, 321, 0.997],
    native: [11, 24, 0.878],
    two: [52, 115, 0.866],
  },
  female: {
    hispanic: [82, 190, 0.827],
    white: [197, 385, 0.981],
    black: [75, 164, 0.876],
    pacific: [15, 32, 0.898],
    asian: [135, 295, 0.877],
    native: [7, 17, 0.789],
    two: [44, 98, 0.86],
  },
};

test("the city's example, by sex, by race and by both", async () => {
  expectRatios((await tablesOf(rowsOf(SEX)))[0], SEX, 0.001);
  expectRatios((await tablesOf(rowsOf(RACE)))[0], RACE, 0.01);
  const tables = await tablesOf(
    Object.entries(BOTH).flatMap(([sex, table]) => rowsOf(table, { sex })),
    { group: ["sex", "group"] },
  );
  expect(tables.map(({ categories }) => categories.length)).toEqual([2, 7, 14]);
  expectRatios(tables[2], null, 0.001, ({ group: [sex, race] }) => BOTH[sex][race]);
});

test("of 60%, 45%, 48% and 51%, only 45% is under four fifths", async () => {
  const [{ categories }] = await tablesOf(rowsOf({ a: [60, 100], b: [45, 100], c: [48, 100], d: [51, 100] }));
  expect(categories.map(({ impactRatio }) => impactRatio.value)).toEqual([1, 0.75, 0.8, 0.85]);
  expect(categories.map(({ belowFourFifths }) => belowFourFifths)).toEqual([false, true, false, false]);
  expect(categories[1].interval).toBe("both-sides");
});

test("a category under 2% can be left out of the ratios, and is still listed, as are unknowns", async () => {
  const rows = rowsOf({ a: [300, 600], b: [150, 375], c: [15, 15], "": [5, 10] });
  expect((await tablesOf(rows))[0]).toMatchObject({ highest: ["c"], unknown: 10 });
  const [{ highest, categories }] = await tablesOf(rows, { excludeSmall: true });
  expect(highest).toEqual(["a"]);
  expect(categories[2]).toMatchObject({
    size: 15,
    excluded: true,
    rate: { value: 1 },
    impactRatio: { kind: "undefined" },
  });
});

test("ratios to a tiny category get a warning", async () => {
  const { warnings } = await impact(rowsOf({ a: [300, 600], c: [1, 1] }), {
    group: "group",
    prediction: "hired",
    count: "n",
  });
  expect(warnings).toMatchObject([
    { code: "small-highest", message: expect.stringContaining("--exclude-small") },
  ]);
});

test("a scoring rate is the share strictly above the whole sample's median", async () => {
  const rows = Object.entries({ a: [1, 5, 5, 9], b: [2, 5, 7, 8] }).flatMap(([group, scores]) =>
    scores.map((score) => ({ group, score })),
  );
  const { measure, median, tables } = await impact(rows, { group: "group", score: "score" });
  expect([measure, median]).toEqual(["scoringRate", 5]);
  expect(tables[0].categories.map(({ selected }) => selected)).toEqual([1, 2]);
});
