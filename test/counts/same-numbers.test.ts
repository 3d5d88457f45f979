// Rows in memory are counted in JavaScript, and files in SQL: each checks the other.
import fc from "fast-check";
import { expect, test } from "vitest";
import { memorySource } from "../../src/counts/query/memory.js";
import { audit } from "../../src/index.js";
import { withSources } from "../../src/sources/open.js";
import {
  COUNTS,
  CSV,
  countsIn,
  csvOf,
  gridOf,
  OPTIONS,
  parquetOf,
  ROWS,
  saved,
  selectedIn,
} from "../sources/tables.js";
import { outcomeOf, untidyCases } from "./untidy-rows.js";

/** Sums of fractions are added in another order, so their last digits may differ. */
const numbersIn = ({ rows, groups, comparisons, criteria }) =>
  JSON.parse(JSON.stringify({ rows, groups, comparisons, criteria }), (_, value) =>
    typeof value === "number" ? expect.closeTo(value, 9) : value,
  );

test.each([
  [OPTIONS],
  [{ group: "region", score: "score", threshold: 0.5, label: "label", weight: "id" }],
  [{ group: "region", prediction: "score>p50", outcome: "id", where: "id>=105", given: "label" }],
])("memory, CSV and Parquet give the same numbers for %j", async (options) => {
  const expected = numbersIn(await audit(ROWS, options));
  expect(await audit(saved(CSV), options)).toMatchObject(expected);
  expect(await audit(await parquetOf(), options)).toMatchObject(expected);
});

test("a table of counts gives the numbers of its rows", async () => {
  const table = Object.entries(COUNTS).flatMap(([region, { tp, fp, fn, tn }]) => [
    { region, hired: 1, label: 1, n: tp },
    { region, hired: 1, label: 0, n: fp },
    { region, hired: 0, label: 1, n: fn },
    { region, hired: 0, label: 0, n: tn },
    { region: "Nobody", hired: 0, label: 0, n: 0 },
  ]);
  const rows = await audit(ROWS, OPTIONS);
  expect(countsIn(rows)).toEqual(COUNTS);
  for (const input of [table, saved(csvOf(gridOf(table)))]) {
    expect(await audit(input, { ...OPTIONS, count: "n" })).toMatchObject(numbersIn(rows));
  }
});

test.each(["point", "comma"])("both read any text as the same number under a decimal %s", async (decimal) => {
  const piece = fc.constantFrom(
    ..."0 1 5 12 345 . , - + e E % _ x d inf nan 0x".split(" "),
    " ",
    "\u00a0",
    "\t",
  );
  const texts = fc.sample(fc.array(piece, { minLength: 1, maxLength: 6 }), { numRuns: 5000, seed: 1 });
  const rows = [...new Set(texts.map((pieces) => pieces.join("")))].map((x) => ({ id: `<${x}>`, x }));
  const request = {
    keys: [
      { kind: "text", column: "id" },
      { kind: "number", column: "x" },
    ],
  };
  const numbersOf = ({ cells }) =>
    Object.fromEntries(cells.flatMap(({ values: [id, x] }) => (typeof x === "number" ? [[id, x + 0]] : [])));

  const expected = numbersOf(await memorySource(rows, { decimal }).tally(request));
  const path = saved(csvOf(gridOf(rows), { quoteAll: true }));
  const table = await withSources({}, async (open) =>
    (await open.source(path, { decimal }, [])).tally(request),
  );
  expect(Object.keys(expected).length).toBeGreaterThan(100);
  expect(numbersOf(table)).toEqual(expected);
});

test("untidy rows get the same result, or the same refusal, in memory and from a file", async () => {
  const outcomes = [];
  for (const { rows, options } of untidyCases(120)) {
    const expected = await outcomeOf(audit(rows, options));
    const path = saved(csvOf(gridOf(rows), { quoteAll: true }));
    expect(await outcomeOf(audit(path, options)), JSON.stringify({ rows, options })).toEqual(expected);
    outcomes.push(typeof expected);
  }
  for (const kind of ["object", "string"])
    expect(outcomes.filter((each) => each === kind).length).toBeGreaterThan(20);
});

test.each([
  ["after values that could be either", 0],
  ["after more whole numbers than the first look takes in", 100_001],
])("a decimal comma in the last row settles the column, %s", async (_, wholes) => {
  const rows = [
    ...Array(wholes).fill({ g: "c", x: "7" }),
    ...Array(3000).fill({ g: "a", x: "2.500" }),
    ...Array(2999).fill({ g: "b", x: "1.200" }),
    { g: "b", x: "0,5" },
  ];
  for (const input of [rows, saved(csvOf(gridOf(rows)))]) {
    const result = await audit(input, { group: "g", prediction: "x>=2000" });
    expect(selectedIn(result)).toMatchObject({ a: [3000, 3000], b: [3000, 0] });
  }
});
