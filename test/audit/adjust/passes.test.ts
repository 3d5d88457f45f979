// When an adjusted gap may pass, and what is refused. The tables are counts, so each gap is plain arithmetic.
import { expect, test } from "vitest";
import { audit, compare, count, impact, subgroups, trend } from "../../../src/index.js";
import { scratch } from "../../run-cli.js";
import { auditCounts, codesOf, gapIn } from "../../tables.js";
import { ADJUSTED, applicants } from "./applicants.js";

/** Count rows from [group, job, rows, share selected]. */
const table = (...lines) =>
  lines.flatMap(([group, job, rows, share]) =>
    [1, 0].map((said) => ({ group, job, said, n: Math.round(rows * (said ? share : 1 - share)) })),
  );
const GATE = { adjust: "job", metric: "selectionRate", tolerance: 0.05 };
const ALIKE = table(
  ["a", "x", 8000, 0.7],
  ["a", "y", 3000, 0.3],
  ["b", "x", 3000, 0.7],
  ["b", "y", 7000, 0.3],
);

test("a gap that the control accounts for passes, with the raw gap beside it", async () => {
  const result = await auditCounts(ALIKE, GATE);
  const { difference, adjustment } = gapIn(result, "selectionRate");
  expect(result.verdict).toBe("within");
  expect(difference.value).toBeCloseTo(0, 3);
  expect(adjustment.raw.value).toBeCloseTo(0.42 - 6500 / 11_000, 9);
});

test("a blank in a control is a value of its own, however it is written", async () => {
  const rows = ALIKE.map((row) => ({
    ...row,
    job: row.job === "y" ? { a: null, b: "NA" }[row.group] : { a: "X", b: " x" }[row.group],
  }));
  const result = await auditCounts(rows, GATE);
  expect([result.verdict, result.rows.used]).toEqual(["within", 21_000]);
  expect(gapIn(result, "selectionRate").adjustment.overlap).toBe(1);
});

test("rows with none like them in the reference stop a pass", async () => {
  const result = await auditCounts([...ALIKE, ...table(["b", "z", 2500, 0])], { ...GATE, reference: "a" });
  const { difference, adjustment } = gapIn(result, "selectionRate");
  expect([difference.low > -0.05, difference.high < 0.05, result.verdict]).toEqual([
    true,
    true,
    "inconclusive",
  ]);
  expect(adjustment.overlap).toBeCloseTo(0.8, 6);
  expect(codesOf(result.caveats)).toContain("poor-overlap");
});

test.each([
  [0.06, "inconclusive"],
  [0, "undefined"],
])("a control that names the group in all but %s of rows stops a pass", async (others, verdict) => {
  const rows = table(
    ["a", "x", 1e5, 0.7],
    ["a", "y", 1e5 * others, 0.3],
    ["b", "x", 9e4 * others, 0.7],
    ["b", "y", 9e4, 0.3],
  );
  const result = await auditCounts(rows, GATE);
  expect([result.verdict, gapIn(result, "selectionRate").adjustment.standIn]).toEqual([verdict, "job"]);
  expect(codesOf(result.caveats)).toContain("control-names-group");
});

test.each([{}, { tolerance: undefined, minRatio: 0.85 }])(
  "blank decisions stop a pass if they could hide a gap, under %j",
  async (judged) => {
    const blanks = (n) => [...ALIKE, { group: "b", job: "x", said: null, n }];
    const verdictOf = async (rows, more) =>
      (await auditCounts(rows, { ...GATE, ...judged, ...more })).verdict;
    expect(await verdictOf(blanks(10))).toBe("within");
    expect(await verdictOf(blanks(1500))).toBe("inconclusive");
    expect(await verdictOf(blanks(1500), { missingAtRandom: true })).toBe("within");
  },
);

test("every pair of groups counts, unless a reference is named", async () => {
  const rows = table(
    ...["x", "y"].flatMap((job) => [
      ["a", job, 9e4, 0.5],
      ["b", job, 5e4, 0.54],
      ["c", job, 5e4, 0.46],
    ]),
  );
  const result = await auditCounts(rows, GATE);
  expect([result.verdict, Math.abs(result.decidingPairs[0].difference.value)]).toEqual([
    "exceeds",
    expect.closeTo(0.08, 3),
  ]);
  expect((await auditCounts(rows, { ...GATE, reference: "a" })).verdict).toBe("within");
});

test("too few rows for the controls give no figure", async () => {
  const { comparisons } = await audit(applicants(16), ADJUSTED);
  expect(comparisons[0].difference.reason).toMatch(/too few rows/);
});

const ROWS = applicants(400).map((row) => ({
  ...row,
  note: `seen on day ${row.id}`,
  dirty: row.id ? row.pay * row.debt : "n/k",
  none: "",
}));
const WIDE = Array.from({ length: 31 }, (_, index) => `x${index}`);

test.each([
  [{ adjust: "id" }, /"id" looks like an id/],
  [{ adjust: "note" }, /over 300 values.*free text/],
  [{ adjust: "dirty" }, /holds numbers, and also "n\/k".*--also-missing/],
  [{ adjust: "none" }, /blank in every row/],
  [{ adjust: "group" }, /names the groups/],
  [{ adjust: "refused" }, /holds the decision/],
  [{ adjust: "detb" }, /"debt"/],
  [{ adjust: WIDE }, /31 columns, and the most is 30/],
  [{ metric: "numberSelected" }, /--adjust cannot be used with the metric numberSelected/],
  [{ labelProxy: "defaulted", validation: [[{ defaulted: 1, truth: 1 }]] }, /--validation needs --id/],
])("%j is refused", async (options, message) => {
  const rows = ROWS.map((row) => ({ ...row, ...Object.fromEntries(WIDE.map((column) => [column, 1])) }));
  await expect(audit(rows, { ...ADJUSTED, ...options })).rejects.toThrow(message);
});

test("other jobs, and saved counts, refuse it by name", async () => {
  for (const job of [compare, trend, subgroups, impact])
    await expect(job(ROWS, { group: "group", prediction: "refused", adjust: "debt" })).rejects.toThrow(
      /--adjust cannot be used with/,
    );
  const out = `${scratch()}/day.counts.json`;
  await count(ROWS, { group: "group", prediction: "refused", out });
  await expect(audit(out, { adjust: "debt" })).rejects.toThrow(/--adjust needs the rows/);
});

test.each([
  ["a rate that only granted loans have", (granted, size) => (granted ? size : null), "after"],
  [
    "a reason that nearly all denials have",
    (granted, size) => (granted || size === 0 ? null : "debt"),
    "after",
  ],
  ["a number with a cut-off", (granted, size) => size + 100 * granted, null],
])("only a control that gives the decision away stops a pass: %s", async (_, after, giveaway) => {
  const rows = [
    ["a", 1, 70],
    ["a", 0, 30],
    ["b", 1, 50],
    ["b", 0, 50],
  ].flatMap(([g, granted, n]) =>
    Array.from({ length: 20 }, (_, size) => ({ g, granted, n, after: after(granted, size) })),
  );
  const options = { group: "g", prediction: "granted", count: "n", metric: "selectionRate", adjust: "after" };
  const result = await audit(rows, options);
  expect(gapIn(result, "selectionRate").adjustment.giveaway).toBe(giveaway);
  expect(result.verdict).toBe(giveaway ? "inconclusive" : "within");
  expect(result.caveats.map(({ code }) => code)).toEqual(giveaway ? ["control-gives-outcome"] : []);
});
