// Small count tables, and ways to pick from an audit's result.
import { expect } from "vitest";
import { audit } from "../src/core.js";
import { TWEET_COUNTS } from "../src/tasks/demo/tweet-counts.js";

/** Count rows from each group's [TP, FP, FN, TN]. */
export const confusionRows = (groups, more = {}) =>
  Object.entries(groups).flatMap(([group, counts]) =>
    counts.map((n, cell) => ({ group, said: Number(cell < 2), label: Number(cell % 2 === 0), n, ...more })),
  );

/** Count rows from each group's cells (proxy, prediction) = 00, 01, 10, 11. */
export const proxyRows = (groups) =>
  Object.entries(groups).flatMap(([group, counts]) =>
    counts.map((n, cell) => ({ group, proxy: cell >> 1, said: cell & 1, n })),
  );

/** Count rows from each group's cells (prediction, proxy, truth) = 000, 001, 010 and so on. */
export const fullRows = (groups) =>
  Object.entries(groups).flatMap(([group, counts]) =>
    counts.map((n, cell) => ({ group, said: cell >> 2, proxy: (cell >> 1) & 1, truth: cell & 1, n })),
  );

export const TWEETS = fullRows({ white: TWEET_COUNTS.white, aae: TWEET_COUNTS.aae });

export const without = (rows, ...columns) =>
  rows.map((row) => Object.fromEntries(Object.entries(row).filter(([column]) => !columns.includes(column))));

/** One row for each that a count row stands for, with an id. */
export const expanded = (rows) =>
  rows.flatMap(({ n, ...row }) => Array(n).fill(row)).map((row, index) => ({ id: `r${index}`, ...row }));

export const total = (rows, amount) => rows.reduce((sum, row) => sum + (row.n ?? 1) * amount(row), 0);

/** The share of the rows that pass `among` which also pass `test`, worked out from the rows themselves. */
export const shareOf = (rows, test, among = () => true) =>
  total(rows, (row) => Number(Boolean(among(row) && test(row)))) /
  total(rows, (row) => Number(Boolean(among(row))));

export const auditCounts = (rows, options = {}) =>
  audit(rows, { group: "group", prediction: "said", count: "n", ...options });

const matches = (entry, wanted) =>
  Object.entries(wanted).every(([key, value]) => String(entry[key]) === String(value));

export function gapIn(result, metric, wanted = {}) {
  const found = result.comparisons.filter((entry) =>
    matches(entry, { metric, stratum: null, pooled: false, ...wanted }),
  );
  expect(found).toHaveLength(1);
  return found[0];
}

export const groupIn = (result, group, wanted = {}) =>
  result.groups.find((entry) => matches(entry, { group, stratum: null, ...wanted }));

export const codesOf = (notices) => notices.map(({ code }) => code);
export const near = (value, digits = 6) => expect.closeTo(value, digits);

export function expectInside({ low, high }, value, slack = 1e-9) {
  expect(value).toBeGreaterThanOrEqual(low - slack);
  expect(value).toBeLessThanOrEqual((high ?? Infinity) + slack);
}

export const csvOf = (rows) =>
  [Object.keys(rows[0]), ...rows.map(Object.values)]
    .map((fields) => `${fields.map((field) => field ?? "").join(",")}\n`)
    .join("");
