// Expected decisions and counts are read off the small files here.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { apply, applyRule } from "../../src/index.js";
import { scratch } from "../run-cli.js";

const ruleOf = (kind, cuts, more = {}) => ({
  format: "fairbound-rule",
  formatVersion: 1,
  kind,
  score: "s",
  attribute: ["g", "h"].map((column) => ({ column, edges: null })),
  thresholds: cuts.map((threshold, index) => ({ group: ["ab"[index], "x"], threshold })),
  ...more,
});

async function applied(rule, text, options = {}) {
  const folder = scratch({ "in.csv": text, "rule.json": JSON.stringify(rule) });
  const [input, path, out] = ["in.csv", "rule.json", "out.csv"].map((name) => join(folder, name));
  const result = await apply(input, { rule: path, out, ...options });
  const lines = readFileSync(out, "utf8").trim().split("\n").slice(1);
  return { ...result, decisions: lines.map((line) => line.split(",").at(-1)) };
}

const BLANKS = "g,h,s\na,x,0.9\nb,x,0.1\n,,0.9\na,,0.9\na,x,\n";

test("a single threshold needs no group, and the rows used are those decided", async () => {
  const { decisions, undecided, rows, warnings } = await applied(
    ruleOf("single", [0.5, 0.5]),
    `${BLANKS}new,x,0.5\n`,
  );
  expect([decisions, undecided]).toEqual([["1", "0", "1", "1", "", "1"], 1]);
  expect(rows).toMatchObject({ read: 6, used: 5, skipped: [{ column: "s", count: 1 }], unknown: [] });
  expect(warnings).toHaveLength(1);
  expect(applyRule(ruleOf("single", [0.5, 0.5]), [{ g: "new", h: "x", s: 1 }])).toEqual([true]);
});

test("a per-group rule skips each row that lacks any part of its group", async () => {
  const { decisions, undecided, rows } = await applied(ruleOf("per-group", [0.5, 0.1]), BLANKS);
  expect([decisions, undecided, rows.used]).toEqual([["1", "1", "", "", ""], 3, 2]);
  expect(rows.skipped.map(({ column, count }) => `${column} ${count}`)).toEqual(["s 1", "g 1", "h 1"]);
});

test("where low means yes, a score on the threshold is selected, and a null threshold selects nobody", async () => {
  const rule = ruleOf("per-group", [0.5, null], { formatVersion: 2, direction: "low" });
  const { decisions } = await applied(rule, "g,h,s\na,x,0.4\na,x,0.5\na,x,0.6\nb,x,0\n");
  expect(decisions).toEqual(["1", "1", "0", "0"]);
  expect(() => applyRule({ ...rule, formatVersion: 3 }, [])).toThrow(/newer fairbound/);
});

const SHARES = { scoreRange: { least: 0, greatest: 1 } };
test.each([
  [0.5, {}, [5, 40, 90], true],
  [0.5, {}, [0, 40, 90], true],
  [0.5, SHARES, [0, 40, 90], true],
  [50, {}, [0.1, 0.9], true],
  [50, { scoreRange: { least: 0, greatest: 100 } }, [0.1, 0.9], true],
  [620, {}, Array.from({ length: 20 }, (_, index) => 5 * index), true],
  [0.5, {}, [0.7, 0.9], false],
  [0.5, {}, [-4, 0.2, 6], false],
  [0.5, SHARES, [0.1, 1.02], false],
  [0.5, { scoreRange: { least: 0, greatest: 80 } }, [0, 40, 90], false],
])(
  "a threshold of %d with %j, on the scores %j: a refusal for their scale is %s",
  async (cut, more, scores, isRefused) => {
    const run = (options) =>
      applied(ruleOf("single", [cut, cut], more), `s\n${scores.join("\n")}\n`, options);
    if (isRefused) await expect(run()).rejects.toThrow(/another scale.*--accept s/);
    expect((await run(isRefused ? { accept: "s" } : {})).decisions).toEqual(
      scores.map((score) => `${Number(score >= cut)}`),
    );
  },
);

test("applyRule refuses a percentage under a rule that was made for shares", () => {
  const rule = ruleOf("single", [0.5, 0.5], { formatVersion: 2, scoreRange: { least: 0.1, greatest: 0.9 } });
  expect(() => applyRule(rule, [{ g: "a", h: "x", s: 31 }])).toThrow(/holds 31, .* from 0 to 1/);
  expect(applyRule(rule, [{ g: "a", h: "x", s: 1 }])).toEqual([true]);
});
