// Each sample here holds the same shares as the rows that it was drawn from, so a right correction gives the truth.
import { expect, test } from "vitest";
import { expectInside, near, shareOf, without } from "../../tables.js";
import { comparing, only, pairedRows, widthOf } from "./rows.js";

const TRUE_ROWS = pairedRows({
  a: [20_000, 1000, 1000, 4000, 4000, 1000, 1000, 8000],
  b: [14_000, 1000, 3000, 6000, 4000, 1000, 2000, 9000],
});

const METRICS = ["falsePositiveRate", "falseNegativeRate", "precision", "accuracy"];
const OPTIONS = { label: "label", reference: "a", metric: METRICS };
const truth = await comparing(TRUE_ROWS, OPTIONS);

/** Adds a guess at a column, which is wrong in a fifth of the rows. */
const guessed = (column, other) =>
  TRUE_ROWS.flatMap((row) => [
    { ...row, guess: row[column], n: 0.8 * row.n },
    { ...row, guess: other(row[column]), n: 0.2 * row.n },
  ]);
const BY_LABEL = guessed("label", (label) => 1 - label);
const BY_GROUP = guessed("group", (group) => (group === "a" ? "b" : "a"));

/** Rows that the baseline selected are checked four times as often, which must not bias the new model's figures. */
const checked = (rows, column) =>
  rows.flatMap((row) => {
    const n = row.n / (row.old ? 25 : 100);
    return [
      { ...row, n },
      { ...row, n: row.n - n, [column]: null },
    ];
  });

test.each([
  ["label", checked(BY_LABEL, "label"), { labelProxy: "guess" }],
  ["group", checked(BY_GROUP, "group"), { groupProxy: "guess" }],
])("one set of checked rows corrects both models for a guessed %s", async (_, rows, proxy) => {
  const result = await comparing(rows, { ...OPTIONS, ...proxy });
  for (const metric of METRICS) {
    const [found, real] = [result, truth].map(({ changes }) => only(changes, { metric }));
    for (const key of ["before", "after", "change"]) expect(found[key].value).toBeCloseTo(real[key].value, 9);
    expect(found.proxy.basis).toBe("corrected");
    expect(widthOf(found.change)).toBeGreaterThan(widthOf(real.change));
    expect(widthOf(found.change)).toBeLessThan(0.5 * (widthOf(found.before) + widthOf(found.after)));
    expect(found.change.value - found.change.low).toBeGreaterThan(0.3 * widthOf(found.change));
  }
  const [found, real] = [result, truth].map(({ overall }) => only(overall, { metric: "accuracy" }));
  expect(found).toMatchObject({
    before: { value: near(real.before.value) },
    change: { value: near(real.change.value) },
  });
});

test("a guessed covariate is corrected inside its stratum", async () => {
  const result = await comparing(checked(BY_LABEL, "label"), {
    given: "label=1",
    givenProxy: "guess=1",
    metric: "selectionRate",
    reference: "a",
  });
  const { change } = result.changes.find(({ metric, judged }) => judged && metric === "selectionRate");
  expect(change.value).toBeCloseTo(-only(truth.changes, { metric: "falseNegativeRate" }).change.value, 9);
});

test("checked rows that lack the baseline's decision give bounds", async () => {
  const validation = without(
    checked(BY_LABEL, "label").filter(({ label }) => label !== null),
    "old",
  );
  const result = await comparing(without(BY_LABEL, "label"), { ...OPTIONS, labelProxy: "guess", validation });
  const [found, real] = [result, truth].map(({ changes }) => only(changes, { metric: "falsePositiveRate" }));
  expect([found.change.kind, found.proxy.basis]).toEqual(["bounded", "measured"]);
  expectInside(found.change, real.change.value);
});

const qualityOf = (group) => ({
  precision: shareOf(
    BY_LABEL,
    (row) => row.label,
    (row) => row.guess && row.group === group,
  ),
  recall: 0.8,
});
const STATED = { precision: { a: qualityOf("a").precision, b: qualityOf("b").precision }, recall: 0.8 };

test.each([
  ["nothing", "label", BY_LABEL, { labelProxy: "guess", label: undefined }],
  ["stated quality", "label", BY_LABEL, { labelProxy: "guess", label: undefined, ...STATED }],
  [
    "an assumption",
    "label",
    BY_LABEL,
    { labelProxy: "guess", label: undefined, ...STATED, independence: "proxy" },
  ],
  ["stated quality", "group", BY_GROUP, { groupProxy: "guess", precision: 0.8, recall: 0.8 }],
])("with %s known of a guessed %s, the bounds hold the true change", async (_, column, rows, proxy) => {
  const result = await comparing(without(rows, column), { ...OPTIONS, ...proxy });
  for (const metric of METRICS) {
    const [found, real] = [result, truth].map(({ changes }) => only(changes, { metric }));
    for (const key of ["change", "sizeChange"]) expectInside(found[key], real[key].value);
    expect(found.change.kind).toBe("bounded");
  }
});

test("models that seldom disagree can pass on stated quality alone", async () => {
  const rows = BY_LABEL.map((row) => (row.old === row.said ? row : { ...row, n: row.n / 100 }));
  const options = {
    labelProxy: "guess",
    precision: "0.7..0.8",
    recall: "0.75..0.85",
    criterion: "predictive-equality",
    metric: "falsePositiveRate",
    tolerance: 0.01,
  };
  const result = await comparing(without(rows, "label"), options);
  expect(widthOf(only(result.changes, { judged: true }).before)).toBeGreaterThan(0.3);
  expect(result.gate).toBe("within");
  // The models disagree on 100 rows in 70,100.
  expect(widthOf(only(result.overall, { metric: "accuracy" }).change)).toBeLessThan(0.005);
});
