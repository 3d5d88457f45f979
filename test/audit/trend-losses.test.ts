// In each world the rows that survive show no gap, so any verdict but "within" comes from what was lost.
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { audit, count, trend } from "../../src/index.js";
import { textOf } from "../../src/report/render/text.js";
import { trendSummary } from "../../src/report/trend/summary.js";
import { scratch } from "../run-cli.js";
import { codesOf, csvOf } from "../tables.js";

const OPTIONS = { group: "g", prediction: "p", count: "n", metric: "selectionRate", tolerance: 0.05 };
const month = (d, sizes = { a: 5000, b: 5000, c: 5000 }) =>
  Object.entries(sizes).flatMap(([g, n]) => [0, 1].map((p) => ({ d, g, p, n })));
const [JANUARY, FEBRUARY, MARCH] = ["2025-01", "2025-02", "2025-03"].map((d) => month(d));
const blank = (rows, column) => rows.map((row) => ({ ...row, [column]: "" }));
const gate = (input, options) => trend(input, { ...OPTIONS, date: "d", gate: true, ...options });
const messagesOf = ({ caveats }) => caveats.map(({ message }) => message).join(" ");

test("the whole world passes", async () => {
  expect((await gate([...JANUARY, ...FEBRUARY, ...MARCH])).verdict).toBe("within");
});

test("an average names only the periods that hold both groups", async () => {
  const months = ["2025-01", "2025-02", "2025-03"].flatMap((d) => month(d, { a: 5000, b: 5000 }));
  const result = await gate([...months, ...month("2025-04", { a: 5000 })]);
  expect(textOf(trendSummary(result), { colour: false })).toContain("On average from 2025-01 to 2025-03,");
});

describe("a period that loses all its rows", () => {
  test.each(["g", "p"])("for lacking %s is still the one that is gated", async (column) => {
    const result = await gate([...JANUARY, ...FEBRUARY, ...blank(MARCH, column)], { missingAtRandom: true });
    expect(result).toMatchObject({
      verdict: "undefined",
      reason: `every row of 2025-03 was skipped for lacking "${column}"`,
    });
    expect(result.periods.at(-1)).toMatchObject({ period: "2025-03", rows: 0 });
    expect(result.trends.map(({ latest }) => latest.verdict)).toEqual(["undefined", "undefined"]);
  });

  test("is not described as if it had rows", async () => {
    const screen = textOf(trendSummary(await gate([...JANUARY, ...FEBRUARY, ...blank(MARCH, "g")])), {
      colour: false,
    });
    expect(screen).toContain("from 2025-01 to 2025-02,");
    expect(screen).toMatch(/2025-03 +0 +all skipped/);
    expect(screen).toContain("Next: find the rows or values that were lost");
  });

  test("stops a pass from the middle too, in saved counts as in rows", async () => {
    const out = join(scratch(), "saved.json");
    await count([...JANUARY, ...blank(FEBRUARY, "g"), ...MARCH], { ...OPTIONS, date: "d", out });
    expect((await trend(out)).reason).toBe('every row of 2025-02 was skipped for lacking "g"');
  });

  test("is named where nothing is judged", async () => {
    const result = await gate([...JANUARY, ...blank(FEBRUARY, "p")], { gate: false, metric: undefined });
    expect(messagesOf(result)).toContain('every row of 2025-02 was skipped for lacking "p".');
  });
});

describe("a group that the latest period", () => {
  const others = month("2025-03", { a: 5000, b: 5000 });
  const [few, many] = [5, 5000].map((c) => month("2025-03", { c }));

  test.each([
    ["does not hold", []],
    ["holds only with blank decisions", blank(many, "p")],
    ["holds mostly with blank decisions", [...few, ...blank(many, "p")]],
    ["may hold among rows of unknown group", [...few, ...blank(many, "g")]],
  ])("%s stops a pass", async (_, rows) => {
    const { verdict, reason } = await gate([...JANUARY, ...FEBRUARY, ...others, ...rows], { minGroup: 30 });
    expect([verdict, reason]).toEqual(["undefined", expect.stringContaining("the c group")]);
  });

  test("holds few of, or that was never large enough to judge, is only named", async () => {
    for (const rows of [
      [...JANUARY, ...others, ...few],
      [...month("2025-02", { a: 5000, b: 5000, c: 5 }), ...others],
    ]) {
      const result = await gate(rows, { minGroup: 30 });
      expect([result.verdict, codesOf(result.caveats)]).toEqual([
        "within",
        expect.arrayContaining(["not-judged"]),
      ]);
    }
  });
});

describe("a last file that renames a column", () => {
  const folderWith = (column) =>
    scratch({
      "1.csv": csvOf([...JANUARY, ...FEBRUARY]),
      "2.csv": csvOf(MARCH.map(({ [column]: renamed, ...row }) => ({ ...row, renamed }))),
    });

  test.each(["p", "g", "d"])("%s stops the trend's pass, and is named", async (column) => {
    const result = await gate(folderWith(column), { missingAtRandom: true });
    expect(result.verdict).toBe("undefined");
    expect(messagesOf(result)).toMatch(new RegExp(`no column "${column}" in ".*2\\.csv"`));
  });

  test("stops an audit's pass, of saved counts too, until the column is accepted", async () => {
    const [folder, out] = [folderWith("g"), join(scratch(), "saved.json")];
    await count(folder, { ...OPTIONS, out });
    for (const input of [folder, out])
      expect(await audit(input, OPTIONS)).toMatchObject({
        verdict: "undefined",
        reason: "some of the files lack a column",
      });
    expect((await audit(folder, { ...OPTIONS, accept: "g" })).verdict).toBe("within");
  });

  test("is no doubt where it is the truth beside a proxy", async () => {
    const judged = (rows) => rows.map((row) => ({ ...row, judge: row.p }));
    const folder = scratch({
      "1.csv": csvOf(judged(JANUARY).map((row) => ({ ...row, truth: row.p }))),
      "2.csv": csvOf(judged(FEBRUARY)),
    });
    const result = await audit(folder, { ...OPTIONS, labelProxy: "judge", label: "truth" });
    expect(codesOf(result.warnings)).toContain("column-not-in-every-file");
    expect(result.verdict).toBe("within");
  });
});

test("a slip in the year cannot be the period that passes, until it is accepted", async () => {
  const rows = [...month("2025-01", { a: 5e5, b: 5e5 }), ...month("2052-01", { a: 5000, b: 5000 })];
  const result = await gate(rows);
  expect([result.verdict, result.caveats[0].code]).toEqual(["undefined", "stray-dates"]);
  expect((await gate(rows, { accept: "2052-01" })).verdict).toBe("within");
});

test("checked rows with no date stop a pass, since they may be the hard ones", async () => {
  const rows = JANUARY.map((row) => ({ ...row, judge: row.p }));
  const checked = rows.map((row) => ({ ...row, n: 2000, truth: row.p }));
  const withChecks = (validation) =>
    gate(rows, {
      labelProxy: "judge",
      label: "truth",
      metric: "accuracy",
      validation: join(scratch({ "c.csv": csvOf(validation) }), "c.csv"),
    });
  expect((await withChecks(checked)).verdict).toBe("within");
  const hard = blank(checked, "d").map((row) => ({ ...row, truth: 1 - row.p }));
  expect((await withChecks([...checked, ...hard])).reason).toContain(
    "the date is missing in 12,000 checked rows",
  );
});
