import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { gatherRows } from "../../src/audit/inputs/opening.js";
import { memorySource } from "../../src/counts/query/memory.js";
import { jobSettings, runJob } from "../../src/jobs/run.js";
import { compareSummary } from "../../src/report/compare/summary.js";
import { markdownOf } from "../../src/report/render/markdown.js";
import { textOf } from "../../src/report/render/text.js";
import { count } from "../../src/tasks/count.js";
import { compare } from "../../src/tasks/jobs.js";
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
  const { changes, model } = await compare(rows, { ...SHARED, ...models });
  expect(changes).toEqual(expected.changes.map((change) => ({ ...change, model })));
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
  const result = await comparing([...ROWS, { group: "black", label: 0, old: null, said: 1, n: 300 }], {
    ...SHARED,
    missingAtRandom: true,
  });
  expect(result.changes).toEqual(expected.changes);
  expect(result.rows.skipped).toEqual([{ reason: "missing", column: "old", count: 300 }]);
});

test.each([
  [{ baseline: undefined }, "--baseline"],
  [{ prediction: undefined }, "Name the new model"],
  [{ predicted: "decile" }, "--prediction and --predicted"],
  [{ baseline: "said" }, 'both "said"'],
  [{ baseline: "olde" }, /--baseline.*"olde"/],
  [{ baseline: undefined, baselineScore: "olde", baselineThreshold: 5 }, /--baseline-score.*"olde"/],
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

const WORDS = { yesMeans: "flagged", yesIs: "bad", labelMeans: ["reoffended", "did not reoffend"] };
const screenOf = (result) => textOf(compareSummary(result), { colour: false });
const inOneLine = (result) => screenOf(result).replace(/\s+/g, " ");

// From ProPublica's counts: 805 and 447 of 1,795, and 349 and 136 of 1,488. The reference is black, the higher group.
test("the answer leads with the rates in the user's words, and says what the change cost", async () => {
  const text = inOneLine(await comparing(ROWS, { ...SHARED, ...WORDS }));
  expect(text).toMatch(
    /^For white against black, the new model narrowed the gap in the share wrongly flagged/,
  );
  for (const sentence of [
    "among those who did not reoffend, 23.5% of the white group were flagged, against 44.8% for black. Under the new one, the figures are 9.1% against 24.9%.",
    "The gap (white minus black) went from −21.4 to −15.8 points, a change of +5.6 points (+3.",
    "As a ratio it went from 0.523 to 0.367.",
    "about 210 fewer in the white group and 360 fewer in the black group are flagged.",
    "still leaves the black group worse off",
    "wrongly not flagged got worse: from 28.0% to 48.6% for black and from 47.7% to 70.7% for white",
    "accuracy went from 65.1% to 64.4%",
  ])
    expect(text).toContain(sentence);
  expect(inOneLine(expected)).not.toContain("worse off");
});

test("a ratio is the group over the reference, and a gate that cannot pass says so", async () => {
  const text = inOneLine(await comparing(ROWS, { ...SHARED, metric: "selectionRate", minRatio: 0.75 }));
  // 854/2454 over 2174/3696, and then 419/2454 over 1425/3696.
  expect(text).toMatch(
    /^For white against black, the new model widened .* \(white over black\) went from 0\.592 to 0\.443, a change by a factor of 0\.749 /,
  );
  expect(text).toContain("No pass: the gap may have grown by more than a factor of 1.33");
});

test("the answer fits a screen however many groups there are, and names stay text in Markdown", async () => {
  const many = await comparing(
    [..."abcdefghijklmno"].flatMap((letter) =>
      ROWS.map((row) => ({ ...row, group: `${row.group} <${letter}>` })),
    ),
    { ...SHARED, ...WORDS, metric: "falsePositiveRate" },
  );
  expect(screenOf(many).split("\n").length).toBeLessThanOrEqual(40);
  expect(screenOf(many)).toContain("Next: ");
  const markdown = markdownOf(compareSummary(many, { markdown: true }));
  expect(markdown).toContain("| white \\<a\\> minus black \\<a\\> |");
  expect(markdown).toContain("holds 9 more gaps");
});

test("the entry that needs no Node gives the same result", async () => {
  const written = { ...SHARED, baseline: "old", prediction: "said" };
  const gather = (asked) => gatherRows({ source: async (rows) => memorySource(rows) }, ROWS, [], asked);
  const { result } = await runJob("compare", jobSettings("compare", written), {
    written,
    control: {},
    gather,
  });
  expect(result).toEqual(expected);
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
  expect(readFileSync(join(cwd, "r.html"), "utf8")).toMatch(
    /Before: the old model: −15\.8 .*After: the new model: −21\.4 /,
  );
});
