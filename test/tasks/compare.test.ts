import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { compareSummary } from "../../src/report/compare/summary.js";
import { markdownOf } from "../../src/report/render/markdown.js";
import { textOf } from "../../src/report/render/text.js";
import { count } from "../../src/tasks/count.js";
import { compare } from "../../src/tasks/jobs/compare.js";
import { COMPAS, comparing } from "../audit/compare/rows.js";
import { runCli, scratch } from "../run-cli.js";
import { csvOf, without } from "../tables.js";

const ROWS = COMPAS.map((row, id) => ({ id, ...row, decile: 3 + 2 * row.old + 2 * row.said }));
const SHARED = { group: "group", label: "label", count: "n" };
const expected = await comparing(ROWS, SHARED);

test.each([
  [{ baseline: "decile>=5", prediction: "decile>=7" }],
  [{ baseline: "old", score: "decile", threshold: 7 }],
  [{ baselineThreshold: 5, score: "decile", threshold: 7 }],
  [{ baselineScore: "decile", baselineThreshold: 5, prediction: "said" }],
  [{ baselineThreshold: -5, score: "negated", threshold: -7, scoreDirection: "low" }],
])("%j names the same two models", async (models) => {
  const rows = ROWS.map((row) => ({ ...row, negated: -row.decile }));
  expect((await compare(rows, { ...SHARED, ...models })).changes).toEqual(expected.changes);
});

test("the new model can be in another file, and the rows can be saved counts in either order", async () => {
  const folder = scratch({
    "all.csv": csvOf(ROWS),
    "old.csv": csvOf(without(ROWS, "said")),
    "new.csv": csvOf(ROWS.map(({ id, said }) => ({ id, said })).toReversed()),
  });
  const [all, old, added, out] = ["all.csv", "old.csv", "new.csv", "counts.json"].map((name) =>
    join(folder, name),
  );
  expect((await comparing(old, { ...SHARED, join: added, on: "id" })).changes).toEqual(expected.changes);
  await count(all, { ...SHARED, prediction: ["said", "old"], out });
  expect((await compare(out, { baseline: "old", prediction: "said" })).changes).toEqual(expected.changes);
  await expect(compare(out, { baseline: "decile>=5", prediction: "said" })).rejects.toThrow(
    'The counts are of "said" and "old"',
  );
});

test("a row that lacks either decision counts for neither model", async () => {
  const result = await comparing([...ROWS, { group: "black", label: 0, old: null, said: 1, n: 300 }], SHARED);
  expect(result.changes).toEqual(expected.changes);
  expect(result.rows.skipped).toEqual([{ reason: "missing", column: "old", count: 300 }]);
});

test.each([
  [{ baseline: undefined }, "--baseline"],
  [{ prediction: undefined }, "Name the new model"],
  [{ prediction: ["said", "decile>=6"] }, "one new model"],
  [{ baseline: "said" }, 'both "said"'],
  [{ baseline: "olde" }, /--baseline.*"olde"/],
  [{ baselineThreshold: 5 }, "--baseline and --baseline-threshold"],
  [{ baseline: undefined, baselineScore: "decile" }, "--baseline-score needs --baseline-threshold"],
  [{ prediction: undefined, score: "decile" }, "--score needs --threshold"],
  [{ scoreDirection: "low" }, "--score-direction needs"],
  [{ model: "id" }, "--model cannot"],
  [{ outcome: "decile" }, '"outcome"'],
  [{ criterion: "calibration" }, "--criterion calibration"],
  [{ metric: "baseRate" }, "--metric baseRate"],
  [{ metric: "precision" }, "--metric precision needs --label"],
  [{ gate: true, metric: "selectionRate" }, "--gate needs --tolerance"],
])("%j is refused by name", async (options, message) => {
  await expect(comparing(ROWS, options)).rejects.toThrow(message);
});

test("the answer comes first, and fits a screen however many groups there are", async () => {
  const text = (result) => textOf(compareSummary(result), { colour: false });
  expect(text(expected).replace(/\s+/g, " ")).toMatch(
    /^The new model narrowed 2 of 4 gaps.* false positive rate between white and black is narrower by 5\.6 points .* It was 21\.4 points, and is now 15\.8\. .*accuracy went from 65\.1% to 64\.4%/,
  );
  const many = await comparing(
    [..."abcdefghijklmno"].flatMap((letter) =>
      ROWS.map((row) => ({ ...row, group: `${row.group} <${letter}>` })),
    ),
    SHARED,
  );
  expect(text(many).trimEnd().split("\n").length).toBeLessThanOrEqual(40);
  expect(text(many)).toMatch(/hold \d+ more gaps/);
  expect(markdownOf(compareSummary(many, true))).toContain("white \\<a\\> against black \\<a\\>");
});

test("the gate sets the exit status, and the report draws both models", () => {
  const cwd = scratch({
    "rows.csv": csvOf(ROWS),
    "spec.yaml":
      "input: rows.csv\ngroup: group\nlabel: label\ncount: n\nbaseline: said\nprediction: old\ncriterion: predictive-equality\n",
  });
  const statusAt = (tolerance) =>
    runCli(`compare --spec spec.yaml --gate --tolerance ${tolerance} --report r.html`, { cwd }).status;
  expect([0.1, 0.05, 0.01].map(statusAt)).toEqual([0, 3, 1]);
  expect(readFileSync(join(cwd, "r.html"), "utf8")).toMatch(/Before: said: −15\.8 .*After: old: −21\.4 /);
});
