// Planning for each kind of proxy, in memory and on files.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { planOfSource } from "../../src/audit/plan/plan-source.js";
import { audit as auditRows } from "../../src/core.js";
import { memorySource } from "../../src/counts/query/memory.js";
import { audit, count, plan } from "../../src/index.js";
import { checkSheetText } from "../../src/report/render/check-sheet.js";
import { PLAN_OPTIONS } from "../../src/spec/commands/command-options.js";
import { parseOptions } from "../../src/spec/schema.js";
import { seededRandom } from "../../src/stats/random.js";
import { scratch } from "../run-cli.js";
import { codesOf, csvOf, expectInside, gapIn, shareOf, without } from "../tables.js";

const random = seededRandom(1, "rows");
const happens = (chance) => Number(random() < chance);
/** The proxies err most for group b's selected rows. */
const ROWS = Array.from({ length: 2000 }, (_, index) => {
  const [inB, truth] = [happens(0.4), happens(0.3)];
  const said = happens(0.15 + 0.3 * inB + 0.4 * truth);
  const reading = (isSo) => {
    const slips = happens(inB && said ? 0.4 : 0.05);
    return [0.04, 0.3, 0.7, 0.96][slips ? 2 - isSo : 3 * isSo];
  };
  const [pb, score] = [reading(inB), reading(truth)];
  const [group, guess] = [inB, pb > 0.5].map((isB) => (isB ? "b" : "a"));
  return { id: `r${index}`, group, guess, pa: (1 - pb).toFixed(2), pb, score, said, truth };
});
const ASKED = {
  group: "group",
  reference: "a",
  prediction: "said",
  label: "truth",
  criterion: "predictive-equality",
  id: "id",
};
const PROBABILITIES = { groupProbability: ["a=pa", "b=pb"] };

const falsePositives = (name) =>
  shareOf(
    ROWS,
    (row) => row.said,
    (row) => row.group === name && !row.truth,
  );
const TRUE_GAP = falsePositives("b") - falsePositives("a");

const filledIn = ({ header, rows }) =>
  rows.map((row) =>
    Object.fromEntries(header.map((name, at) => [name, row[at] ?? ROWS[row[0].slice(1)][name]])),
  );

function planInMemory(rows, options, sheets = []) {
  const spec = parseOptions(PLAN_OPTIONS, { ...ASKED, budget: 450, out: "sheet.csv", ...options });
  return planOfSource(
    { source: memorySource(rows), validation: sheets.map((sheet) => memorySource(sheet)) },
    spec,
  );
}

test.each([
  ["a score", { labelProxyScore: "score" }, ["truth"]],
  ["two proxies", { groupProxy: "guess", labelProxyScore: "score" }, ["group", "truth"]],
  ["no proxy", {}, ["truth"]],
])("two waves give the true gap, with %s", async (_, options, columns) => {
  const rows = without(ROWS, ...columns);
  const pilot = await planInMemory(rows, options);
  expect(pilot.result).toMatchObject({ pilot: true, picked: 150, columns });
  expect(pilot.sheet.header).toEqual(["id", ...columns, "fairbound_draw"]);
  const second = await planInMemory(rows, options, [filledIn(pilot.sheet)]);
  const validation = [filledIn(pilot.sheet), filledIn(second.sheet)];
  expect(new Set(validation.flat().map(({ id }) => id)).size).toBe(450);

  const result = await auditRows(rows, { ...ASKED, ...options, validation });
  const { difference, proxy } = gapIn(result, "falsePositiveRate");
  expect(proxy).toMatchObject({ basis: "corrected", checkedRows: 450 });
  expectInside(difference, TRUE_GAP);
  expect((difference.high - difference.low) / second.result.forecast.planned.width).toBeCloseTo(1, 0);
  expect(codesOf(result.warnings)).not.toContain("self-reported");
});

test("a file gets the rows that memory does, and their answers can go into saved counts", async () => {
  const rows = without(ROWS, "group");
  const folder = scratch({ "data.csv": csvOf(rows) });
  const [data, out, counts] = ["data.csv", "sheet.csv", "counts.json"].map((name) => join(folder, name));
  const options = { ...PROBABILITIES, singleWave: true, keep: "score" };
  await plan(data, { ...ASKED, ...options, budget: 450, out });
  const { sheet } = await planInMemory(
    rows.map((row) => ({ ...row, score: String(row.score) })),
    options,
  );
  expect(readFileSync(out, "utf8")).toBe(checkSheetText(sheet));

  writeFileSync(out, csvOf(without(filledIn(sheet), "score")));
  const { reference, criterion, id, ...columns } = { ...ASKED, ...PROBABILITIES };
  await expect(count(data, { ...columns, join: out, on: id, out: counts })).rejects.toThrow(
    /as --validation/,
  );
  await count(data, { ...columns, validation: out, out: counts });
  const saved = await audit(counts, { reference, criterion });
  const direct = await audit(data, { ...ASKED, ...PROBABILITIES, validation: out });
  for (const result of [saved, direct]) {
    const { difference, proxy } = gapIn(result, "falsePositiveRate");
    expect(proxy).toMatchObject({ basis: "corrected", checkedRows: 450 });
    expectInside(difference, TRUE_GAP);
  }
  // The products of probabilities are added up in another order, which changes their last digits.
  const rounded = ({ comparisons }) =>
    JSON.stringify(comparisons, (_, value) => (typeof value === "number" ? value.toPrecision(9) : value));
  expect(rounded(saved)).toBe(rounded(direct));
});
