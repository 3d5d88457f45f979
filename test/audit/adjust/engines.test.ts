// Past the sample's size, the models are fitted on part of the rows, and each engine takes the sums over all of them.
import { expect, test } from "vitest";
import { SAMPLE_SIZE } from "../../../src/counts/controls/sample.js";
import { audit } from "../../../src/index.js";
import { scratch } from "../../run-cli.js";
import { total } from "../../tables.js";
import { ADJUSTED, applicants } from "./applicants.js";

const ROWS = applicants(1.25 * SAMPLE_SIZE).map((row) => ({
  ...row,
  group: row.group === "c" ? "a" : row.group,
  debt: row.id % 10 ? row.debt + row.id / 1e7 : null,
  job: row.job === "clerk" ? "clerk's" : row.job,
}));
const csvOf = (rows) =>
  `${[Object.keys(rows[0]), ...rows.map(Object.values)].map((line) => line.join()).join("\n")}\n`;
const rounded = ({ comparisons }) =>
  JSON.parse(JSON.stringify(comparisons), (_, value) =>
    typeof value === "number" ? Number(value.toFixed(7)) + 0 : value,
  );

test("DuckDB gives the figures of rows in memory, in any order of the rows", async () => {
  const path = `${scratch({ "rows.csv": csvOf(ROWS.toReversed()) })}/rows.csv`;
  const options = { ...ADJUSTED, adjust: ["debt", "job"], weight: "weight" };
  expect(rounded(await audit(path, options))).toEqual(rounded(await audit(ROWS, options)));
}, 60_000);

test("the sums are over all rows: an amount's gap is that of least squares, to well within the sample's own error", async () => {
  // Pay depends on the job alone, so least squares within jobs, worked out here, is the best estimate.
  const parts = ["clerk's", "driver", "nurse"].map((job) => {
    const [a, b] = ["a", "b"].map((group) => ROWS.filter((row) => row.job === job && row.group === group));
    const mean = (rows) => total(rows, ({ pay }) => pay) / rows.length;
    return { gap: mean(b) - mean(a), weight: (a.length * b.length) / (a.length + b.length) };
  });
  const weight = total(parts, (part) => part.weight);
  const [expected, error] = [total(parts, (part) => part.weight * part.gap) / weight, 3 / Math.sqrt(weight)];
  const rows = ROWS.map(({ id, group, job, pay }) => ({ group, job, pay, noise: Math.sin(id) }));
  const path = `${scratch({ "rows.csv": csvOf(rows) })}/rows.csv`;
  const [{ difference }] = (await audit(path, { group: "group", predicted: "pay", adjust: ["job", "noise"] }))
    .comparisons;
  expect(Math.abs(difference.value - expected)).toBeLessThan(error / 8);
  expect((difference.high - difference.low) / (2 * 1.96 * error)).toBeCloseTo(1, 1);
}, 60_000);
