// Bounds for a guessed group, against the linear program over every assignment of rows to groups.
import fc from "fast-check";
import { expect, test } from "vitest";
import { SURNAME_COUNTS } from "../../src/tasks/demo/surname-counts.js";
import { auditCounts, expectInside, gapIn, near, shareOf, total, without } from "../tables.js";
import { simplexRange } from "./simplex.js";

/** Count rows from each true group's and each guess's cells (prediction, label) = 00, 01, 10, 11. */
const rowsOf = (table) =>
  Object.entries(table).flatMap(([group, byGuess]) =>
    Object.entries(byGuess).flatMap(([guess, counts]) =>
      counts.map((n, cell) => ({ group, guess, said: cell >> 1, label: cell & 1, n })),
    ),
  );

const isRight = (row) => row.group === row.guess;

/** Audits the rows without their true groups, stating the true precision and recall of the named groups. */
function withFigures(rows, names, reference) {
  const figures = (column) =>
    Object.fromEntries(names.map((name) => [name, shareOf(rows, isRight, (row) => row[column] === name)]));
  return auditCounts(without(rows, "group"), {
    groupProxy: "guess",
    label: "label",
    reference,
    precision: figures("guess"),
    recall: figures("group"),
    metric: ["selectionRate", "accuracy", "falsePositiveRate"],
  });
}

const range = ({ low, high }, digits = 6) => ({ low: near(low, digits), high: near(high, digits) });
const SURNAMES = rowsOf(SURNAME_COUNTS);

test("guessed surnames hide the gap in COMPAS", async () => {
  // Worked out with pandas from the defendants' own rows.
  const asked = { label: "label", reference: "white", metric: ["selectionRate", "falsePositiveRate"] };
  const result = await auditCounts(SURNAMES, { ...asked, groupProxy: "guess" });
  for (const [metric, truth, naive] of [
    ["selectionRate", 0.2402, 0.058887],
    ["falsePositiveRate", 0.213925, 0.016213],
  ])
    expect(gapIn(result, metric, { group: "black" })).toMatchObject({
      difference: { value: near(truth) },
      proxy: { basis: "full", naive: { value: near(naive) } },
    });
});

// Solved with SciPy's linprog. The false positive rates went through the Charnes–Cooper transformation.
test.each([
  [
    ["black", "white"],
    [-0.90854978, 0.89745671],
    [-0.6758658, 0.92503559],
    [0.00850592 - 1, 0.88781163],
  ],
  [
    Object.keys(SURNAME_COUNTS),
    [-0.90313853, 0.85064935],
    [-0.63230519, 0.92503559],
    [0.00973339 - 1, 0.88781163],
  ],
])("COMPAS's bounds from the figures of %j", async (names, ...expected) => {
  const result = await withFigures(SURNAMES, names, "white");
  const found = ["selectionRate", "accuracy", "falsePositiveRate"].map(
    (metric) => gapIn(result, metric, { group: "black" }).proxy,
  );
  expect(found.map(({ bounds }) => bounds)).toEqual(expected.map(([low, high]) => range({ low, high })));
  expect(found.map(({ sharp }) => sharp)).toEqual([true, true, false]);
});

/** A variable is the number of rows that one named group, or null for all the rest, takes from one visible cell. */
function programOf(rows, names) {
  const keyOf = ({ guess, said, label }) => `${guess} ${said} ${label}`;
  const cells = [...new Map(rows.map((row) => [keyOf(row), row])).values()];
  const variables = [...names, null].flatMap((group) => cells.map((cell) => ({ ...cell, group })));
  const terms = (amount) => variables.map((variable) => Number(amount(variable)));
  const tests = [
    ...cells.map((cell) => (row) => keyOf(row) === keyOf(cell)),
    ...names.flatMap((name) =>
      [true, false].map((kept) => (row) => row.group === name && isRight(row) === kept),
    ),
  ];
  return { terms, equations: tests.map((isIn) => [terms(isIn), total(rows, (row) => Number(isIn(row)))]) };
}

function selectionGapRange(rows, names) {
  const { terms, equations } = programOf(rows, names);
  const size = (name) => total(rows, (row) => Number(row.group === name));
  const coefficients = { b: 1 / size("b"), a: -1 / size("a") };
  return simplexRange(
    terms((row) => row.said * (coefficients[row.group] ?? 0)),
    equations,
  );
}

/** Charnes and Cooper: every variable is divided by the denominator, whose inverse is one more variable. */
function falsePositiveRange(rows, names, name) {
  const { terms, equations } = programOf(rows, names);
  const isNegative = (row) => row.group === name && row.label === 0;
  return simplexRange(
    [...terms((row) => isNegative(row) && row.said === 1), 0],
    [...equations.map(([left, value]) => [[...left, -value], 0]), [[...terms(isNegative), 0], 1]],
  );
}

/** Guesses that are mostly right keep the bounds away from 0 and 1. The last true group may be one that is never guessed. */
const tables = fc
  .record({
    guessed: fc.integer({ min: 2, max: 4 }),
    isOneUnnamed: fc.boolean(),
    stated: fc.integer({ min: 2, max: 4 }),
    boost: fc.constantFrom(1, 5, 25),
    counts: fc.array(fc.integer({ min: 0, max: 30 }), { minLength: 80, maxLength: 80 }),
  })
  .map(({ guessed, isOneUnnamed, stated, boost, counts }) => {
    const guesses = [..."abcd"].slice(0, guessed);
    const left = [...counts];
    const cellsOf = (right) => left.splice(0, 4).map((count) => (right ? 1 + boost * count : count));
    const table = [...guesses, ...(isOneUnnamed ? ["z"] : [])].map((group) => [
      group,
      Object.fromEntries(guesses.map((guess) => [guess, cellsOf(guess === group)])),
    ]);
    return { rows: rowsOf(Object.fromEntries(table)), names: guesses.slice(0, stated) };
  });

test("bounds are those of the joint program, and hold the truth", async () => {
  await fc.assert(
    fc.asyncProperty(tables, async ({ rows, names }) => {
      const result = await withFigures(rows, names, "a");
      const { bounds, sharp } = gapIn(result, "selectionRate", { group: "b" }).proxy;
      expect({ ...bounds, sharp }).toEqual({ ...range(selectionGapRange(rows, names), 5), sharp: true });
      const selected = (name) =>
        shareOf(
          rows,
          (row) => row.said,
          (row) => row.group === name,
        );
      expectInside(bounds, selected("b") - selected("a"), 1e-6);

      const [own, other] = ["b", "a"].map((name) => falsePositiveRange(rows, names, name));
      expect(gapIn(result, "falsePositiveRate", { group: "b" }).proxy.bounds).toEqual(
        range({ low: own.low - other.high, high: own.high - other.low }, 5),
      );
    }),
    { seed: 1, numRuns: 15 },
  );
});
