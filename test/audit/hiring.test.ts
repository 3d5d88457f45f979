// Hiring audits on data as employers export and publish it.
import { describe, expect, test } from "vitest";
import { impact } from "../../src/index.js";
import { impactSummary } from "../../src/report/impact/page.js";
import { textOf } from "../../src/report/render/text.js";
import { runCli, scratch } from "../run-cli.js";
import { codesOf, near } from "../tables.js";

const totalsOf = (table) =>
  Object.entries(table).map(([group, [selected, applicants]]) => ({ group, selected, applicants }));
const TOTALS = { group: "group", count: "applicants", selected: "selected" };
const ofTotals = (table, options = {}) => impact(totalsOf(table), { ...TOTALS, ...options });
const printed = (result) => textOf(impactSummary(result), { colour: false }).replace(/\s+/g, " ");
const ratiosIn = ({ categories }) => categories.map(({ impactRatio }) => impactRatio.value);

test("three attributes give each pair's table, after the tables that two would give", async () => {
  const rows = Array.from({ length: 16 }, (_, bits) => ({
    sex: "fm"[bits & 1],
    race: "ab"[(bits >> 1) & 1],
    age: "oy"[(bits >> 2) & 1],
    hired: bits >> 3,
    n: bits + 1,
  }));
  const run = (group) => impact(rows, { group, prediction: "hired", count: "n" });
  const { tables } = await run(["sex", "race", "age"]);
  expect(tables.map(({ attribute }) => attribute.join(" "))).toEqual([
    "sex",
    "race",
    "age",
    "sex race age",
    "sex race",
    "sex age",
    "race age",
  ]);
  expect(tables[4]).toEqual((await run(["sex", "race"])).tables[2]);
  expect(tables[4].categories[0]).toMatchObject({
    group: ["f", "a"],
    size: 1 + 5 + 9 + 13,
    selected: 9 + 13,
  });
});

test("where there is no ratio, the headline gives the cause", async () => {
  const tied = [1, 9, 9, 9, 2, 9].map((score, index) => ({ group: "ab"[index % 2], score }));
  const table = { a: [0, 100], b: [0, 100], c: [1, 1] };
  const tiny = Object.fromEntries(Array.from({ length: 60 }, (_, index) => [`g${index}`, [1, 2]]));
  for (const [result, cause] of [
    [await impact(tied, { group: "group", score: "score" }), "over half of the scores tie at the top"],
    [await ofTotals(tiny, { excludeSmall: true }), "every category is excluded"],
    [await ofTotals(table, { exclude: ["a", "b"] }), "only one category is left"],
    [await ofTotals(table, { exclude: "c" }), "all who were selected are unknown or in an excluded category"],
    [await ofTotals({ a: [0, 9], b: [0, 9] }), "nobody was selected"],
  ])
    expect(printed(result)).toContain(`There is no impact ratio, since ${cause}`);
});

test("a ratio just under four fifths is not printed as 0.800", async () => {
  expect(printed(await ofTotals({ a: [5000, 10_000], b: [3998, 10_000] }))).toContain(
    "an impact ratio of 0.7996 ",
  );
  expect(printed(await ofTotals({ a: [5000, 10_000], b: [4000, 10_000] }))).toContain(
    "an impact ratio of 0.800 ",
  );
});

describe("a table of totals", () => {
  test("gives the ratios of the example in the city's rules", () => {
    const cwd = scratch({ "sex.csv": 'Sex,Applicants,Selected\nMale,"1,390",667\nFemale,"1,181",555\n' });
    const { stdout, stderr } = runCli(
      "impact sex.csv --group sex --count applicants --selected selected --decimal point --format json",
      { cwd },
    );
    expect(stderr).toBe("");
    const { tables, rows } = JSON.parse(stdout);
    expect(ratiosIn(tables[0])).toEqual([near(0.979, 3), 1]);
    expect(rows).toMatchObject({ read: 2571, used: 2571 });
  });

  test("gives what the same people give when reshaped", async () => {
    const totals = [
      ...totalsOf({ a: [5, 20], b: [0, 7], "": [1, 3] }),
      ...totalsOf({ a: [5, 20], b: [7, 7], c: [0, 0] }),
    ];
    const long = totals.flatMap(({ group, selected, applicants }) => [
      { group, selected: 1, applicants: selected },
      { group, selected: 0, applicants: applicants - selected },
    ]);
    const { tables, rows } = await impact(long, {
      group: "group",
      count: "applicants",
      prediction: "selected",
    });
    expect(await impact(totals, TOTALS)).toMatchObject({ tables, rows });
  });

  test.each([
    [[11, 10], {}, "No more can be selected than applied"],
    [[1, 0], {}, "No more can be selected than applied"],
    [[0.45, 10], {}, '"0.45"'],
    [["<5", 10], {}, '"<5"'],
    [[1, 10.5], {}, '"10.5"'],
    [[1, 10], { count: undefined }, "--selected needs --count"],
    [[1, 10], { prediction: "selected" }, "Keep one"],
    [[1, 10], { where: "selected!=0" }, "--selected and --where both name"],
  ])("refuses %j with %j", async (b, options, message) => {
    await expect(ofTotals({ a: [5, 10], b }, options)).rejects.toThrow(message);
  });

  test("has no plain pass where a category lacks its number", async () => {
    const result = await ofTotals({ a: [50, 100], b: [50, 100], c: [null, 100] });
    expect(codesOf(result.caveats)).toEqual(["group-rows-skipped"]);
    expect(printed(result)).toMatch(/^Subject to the cautions.*all for group c.*By group/);
  });

  test("does not count its total as a category", async () => {
    const table = { a: [50, 100], b: [40, 100], Total: [90, 200] };
    await expect(ofTotals(table)).rejects.toThrow("total row");
    expect(ratiosIn((await ofTotals(table, { where: "group!=Total" })).tables[0])).toEqual([1, 0.8]);
  });
});

test("a category excluded by name leaves its intersections too, and one of 2% or more is pointed out", async () => {
  const rows = ["f", "m"].flatMap((sex) =>
    totalsOf({ a: [50, 100], b: [45, 100], c: [9, 10] }).map((row) => ({ ...row, sex })),
  );
  const { tables, caveats } = await impact(rows, { ...TOTALS, group: ["group", "sex"], exclude: "c" });
  expect(tables.map(ratiosIn)).toEqual([
    [1, 0.9, null],
    [1, 1],
    [1, 1, 0.9, 0.9, null, null],
  ]);
  expect(codesOf(caveats)).toEqual(["large-exclusion"]);
  await expect(impact(rows, { ...TOTALS, exclude: "d" })).rejects.toThrow('--exclude: there is no group "d"');
});

describe("people whose category is unknown", () => {
  const table = {
    Male: [200, 500],
    Female: [180, 500],
    Unknown: [90, 150],
    "Decline to self-identify": [40, 100],
  };

  test("are counted and listed, and are no benchmark", async () => {
    const result = await ofTotals(table);
    expect(result.tables[0]).toMatchObject({ highest: ["Male"], unknown: 250 });
    expect(ratiosIn(result.tables[0])).toEqual([0.9, 1]);
    expect(printed(result)).toContain("Unknown: 250 people");
    expect(printed(result)).toContain('"Decline to self-identify" 100');
  });

  test("are those that the user names, if any", async () => {
    const { tables } = await ofTotals(table, { unknown: "Decline to *" });
    expect(tables[0]).toMatchObject({ highest: ["Unknown"], unknown: 100 });
  });

  const rowsWith = (...more) =>
    [["A", 1, 80], ["A", 0, 20], ["B", 1, 70], ["B", 0, 30], ...more].map(([race, sel, n]) => ({
      race,
      sel,
      n,
    }));

  test("are counted though their decision is missing too", async () => {
    const { tables } = await impact(rowsWith([null, null, 50]), {
      group: "race",
      prediction: "sel",
      count: "n",
    });
    expect(tables[0].unknown).toBe(50);
  });

  test("a doubtful decision stands beside the headline, and withholds the pass", async () => {
    const options = { group: "race", prediction: "sel=1", count: "n" };
    const result = await impact(rowsWith(["A", -99, 5]), options);
    expect(codesOf(result.caveats)).toEqual(["doubtful-value"]);
    expect(printed(result)).toMatch(/^Subject to the cautions.*-99.*By race/);
    const settled = await impact(rowsWith(["A", -99, 5]), { ...options, alsoMissing: "-99" });
    expect(printed(settled)).toMatch(/^No impact ratio is below four fifths/);
  });
});
