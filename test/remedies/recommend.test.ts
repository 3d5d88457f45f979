// Expected values are worked out by hand from the counts, or from the populations in score-worlds.ts.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { applyRule, thresholds } from "../../src/index.js";
import { headlineOf } from "../../src/report/commands/threshold-answer.js";
import { thresholdBlocks } from "../../src/report/commands/thresholds.js";
import { markdownOf } from "../../src/report/render/markdown.js";
import { scratch } from "../run-cli.js";
import { codesOf, expanded, near, total } from "../tables.js";
import { population, trial } from "./score-worlds.js";

const ASKED = { group: "group", score: "score", label: "label", count: "n" };
const RECALL = { ...ASKED, criterion: "equal-opportunity" };

/** Each group's negatives and positives at the scores 1, 2, 3 and so on. */
const rowsOf = (groups) =>
  groups.flatMap((counts, index) =>
    counts.map((n, cell) => ({ group: "abc"[index], score: 1 + (cell >> 1), label: cell & 1, n })),
  );
// Group b's scores run one step lower than a's.
const SHIFTED = rowsOf([
  [0, 0, 900, 100, 600, 400, 100, 900],
  [900, 100, 600, 400, 100, 900, 0, 0],
]);
const textOf = (result) => markdownOf(thresholdBlocks(result));
const cutsOf = (rule) => rule.thresholds.map(({ threshold }) => threshold);

async function saving(rows, options) {
  const out = join(scratch(), "rule.json");
  const result = await thresholds(rows, { ...options, out });
  return { result, rule: JSON.parse(readFileSync(out, "utf8")) };
}

describe("a rule is recommended only on evidence", () => {
  test("one that closes a real gap is saved and marked", async () => {
    const { result, rule } = await saving(SHIFTED, { ...ASKED, criterion: "equalized-odds" });
    expect(result.recommendation).toEqual({ rule: "perGroup", reason: "narrows-gap" });
    expect(rule).toMatchObject({ formatVersion: 2, scoreRange: { least: 1, greatest: 4 } });
    expect(cutsOf(rule)).toEqual([4, 3]);
    expect(textOf(result)).toContain("A threshold per group (saved)");
  });

  test("a threshold in use that passes is kept, with no call for more rows", async () => {
    const alike = rowsOf(Array(2).fill([9000, 1000, 1000, 9000]));
    expect(textOf(await thresholds(alike, { ...RECALL, threshold: 2 }))).toContain(
      "keep the threshold in use",
    );
  });

  test("between equal groups the plain best threshold is saved, though chance makes gaps", async () => {
    const equal = population(Array(4).fill([200, 0])).map((row) => ({ ...row, n: Math.round(row.n) }));
    const { result, rule } = await saving(equal, { ...RECALL, tolerance: 0.01 });
    expect(result).toMatchObject({ saved: "single", savedRule: "baseline", recommendation: { rule: null } });
    expect(rule).toEqual(result.baseline.rule);
    expect(headlineOf(result)).toMatch(/^No rule was shown to help/);
  });

  // At 95%, 13 or more misses in 120 samples have a chance under 1%.
  test.each([
    ["equal groups", population(Array(4).fill([300, 0])), {}],
    ["equal groups with weights", population(Array(2).fill([900, 0]), true), { weight: "w", minRatio: 0.95 }],
  ])("among %s a harmful rule is rare, and the intervals shown cover", async (_, people, options) => {
    const { harmful, gapCovered, objectiveCovered } = await trial(people, options, 120);
    expect(Math.max(harmful, 1 - gapCovered, 1 - objectiveCovered) * 120).toBeLessThan(12.5);
  });

  test.each([
    ["single", /^One threshold/, "One threshold (saved)"],
    ["per-group", /^A threshold per group/, "A threshold per group (saved)"],
  ])("--rule %s is what the headline describes", async (kind, headline, mark) => {
    const { result, rule } = await saving(SHIFTED, { ...RECALL, rule: kind });
    expect([rule.kind, result.saved]).toEqual([kind, kind]);
    expect(headlineOf(result)).toMatch(headline);
    expect(textOf(result)).toContain(mark);
  });

  test("so it is without a criterion", async () => {
    const { result } = await saving(SHIFTED, { ...ASKED, rule: "per-group" });
    expect(headlineOf(result)).toMatch(/^A threshold per group/);
  });

  test.each([
    [{ falseNegativeCost: 10 }, "yes", 0.4, 2.1],
    [{ falsePositiveCost: 10 }, "no", 0.6, 1.2],
  ])("at %o, saying %s to everybody wins", async (costs, answer, blind, best) => {
    const rows = rowsOf(Array(2).fill([300, 200, 100, 400]));
    const { result, rule } = await saving(rows, { ...ASKED, ...costs, holdout: 0 });
    expect([result.blind.objective.value, result.baseline.objective.value]).toEqual([
      near(blind),
      near(best),
    ]);
    expect(headlineOf(result)).toContain(`Saying ${answer} to everybody wins`);
    expect(textOf(result)).not.toContain("hardly better");
    expect(applyRule(rule, [{ score: -50 }, { score: 50 }])).toEqual(Array(2).fill(answer === "yes"));
  });

  test.each([
    ["score", { score: -99, label: 0 }],
    ["label", { score: 1, label: -99 }],
  ])("a doubtful %s allows no pass and no recommendation, until it is explained", async (column, odd) => {
    const rows = [...rowsOf(Array(2).fill([9000, 1000, 1000, 9000])), { group: "a", n: 30, ...odd }];
    const options = { ...RECALL, label: "label=1" };
    const result = await thresholds(rows, options);
    expect(result).toMatchObject({ recommendation: { rule: null }, single: { verdict: "inconclusive" } });
    expect(textOf(result)).toMatch(/^#+ No rule is recommended.*\n+.*"-99" \(30 rows\)/);
    const { single, values } = await thresholds(rows, { ...options, alsoMissing: "-99" });
    expect([single.joint.verdict, single.rule.scoreRange]).toEqual(["within", { least: 1, greatest: 2 }]);
    expect(values.find((each) => each.column === column).missing).toEqual([{ value: "-99", rows: 30 }]);
  });

  test("a group that lost all its rows allows no pass and no recommendation", async () => {
    const rows = [...rowsOf(Array(2).fill([9000, 1000, 1000, 9000])), { group: "c", score: 1, n: 500 }];
    const result = await thresholds(rows, RECALL);
    expect(result).toMatchObject({ recommendation: { rule: null }, single: { verdict: "inconclusive" } });
    expect(textOf(result)).toMatch(/^#+ No rule is recommended.*\n+.*Every row of "c"/);
    expect((await thresholds(rows, { ...RECALL, minGroup: 501 })).single.verdict).toBe("within");
  });
});

test("only those whose rate got worse are named", async () => {
  // On the rows kept back, the per-group rule selects 14 more men, all of them true cases.
  const { findings } = await thresholds("examples/loans.csv", {
    ...{ group: "sex", score: "score", label: "repaid", criterion: "predictive-equality" },
    ...{ falsePositiveCost: 5000, falseNegativeCost: 800 },
  });
  expect(findings.find(({ code }) => code === "levels-down").message).toMatch(
    /(worse for|fewer people in) the female group, and/,
  );
});

describe("a score on which low means yes", () => {
  const REVERSED = SHIFTED.map((row) => ({ ...row, score: 10 - row.score }));

  test("is named without the flag, and no rule is saved", async () => {
    const result = await thresholds(REVERSED, ASKED);
    expect(result.recommendation).toEqual({ rule: null, reason: "score-reversed" });
    expect(textOf(result)).toContain("--score-direction low");
    const out = join(scratch(), "rule.json");
    await expect(thresholds(REVERSED, { ...ASKED, rule: "single", out })).rejects.toThrow(/seems reversed/);
    expect(existsSync(out)).toBe(false);
  });

  test("gives the mirror image with it, in a rule of version 2", async () => {
    const options = { ...ASKED, criterion: "equalized-odds" };
    const { result, rule } = await saving(REVERSED, { ...options, scoreDirection: "low", threshold: 7 });
    const upright = await thresholds(SHIFTED, { ...options, threshold: 3 });
    expect(rule).toMatchObject({ formatVersion: 2, direction: "low" });
    expect(cutsOf(rule)).toEqual([6, 7]);
    expect([result.perGroup.joint, result.current.joint]).toEqual([
      upright.perGroup.joint,
      upright.current.joint,
    ]);
    expect(
      applyRule(
        rule,
        [5, 6, 7].map((score) => ({ group: "a", score })),
      ),
    ).toEqual([true, true, false]);
  });
});

describe("--threshold", () => {
  test("is what rules are compared with", async () => {
    const result = await thresholds(SHIFTED, { ...ASKED, threshold: 3.5, holdout: 0 });
    expect(cutsOf(result.current.rule)).toEqual([3.5, 3.5]);
    expect(result.current.objective.value).toBeCloseTo(4000 / 6000, 9);
    expect(result.single.groups.map(({ change }) => change.selected)).toEqual([1000, 1000]);
    expect(result.recommendation).toEqual({ rule: "single", reason: "better-objective" });
  });

  test("is kept where nothing beats it", async () => {
    const { result, rule } = await saving(SHIFTED, { ...ASKED, threshold: 2.5 });
    expect([result.savedRule, cutsOf(rule)]).toEqual(["current", [2.5, 2.5]]);
  });

  test.each(["high", "low"])(
    "is counted exactly inside a bin of many scores, where %s means yes",
    async (end) => {
      const rows = Array.from({ length: 12_000 }, (_, score) => ({
        group: "ab"[score % 2],
        score,
        label: score % 3 > 0,
        n: 1,
      }));
      const { current, exact } = await thresholds(rows, {
        ...ASKED,
        scoreDirection: end,
        threshold: 5001,
        holdout: 0,
      });
      expect(exact).toBe(false);
      expect(total(current.groups, ({ confusion }) => confusion.tp + confusion.fp)).toBe(
        end === "low" ? 5002 : 6999,
      );
    },
  );
});

test("--min-group sets a small group aside, and gives it the common threshold", async () => {
  const rows = [...SHIFTED, { group: "c", score: 1, label: 1, n: 4 }];
  const options = { ...ASKED, criterion: "equalized-odds", holdout: 0 };
  expect((await thresholds(rows, options)).perGroup.verdict).not.toBe("within");
  const { perGroup, caveats } = await thresholds(rows, { ...options, minGroup: 5 });
  expect([cutsOf(perGroup.rule), perGroup.verdict]).toEqual([[4, 3, 3], "within"]);
  expect(codesOf(caveats)).toEqual(["not-judged"]);
  await expect(thresholds(rows, { ...options, minGroup: 9000 })).rejects.toThrow(/Lower --min-group/);
});

test("--weight counts like copies of a row, but gives wider intervals", async () => {
  const rows = SHIFTED.map((row) => ({ ...row, n: row.n / 10, w: row.label ? 3 : 1 }));
  const weighted = await thresholds(expanded(rows), { ...RECALL, count: undefined, weight: "w", holdout: 0 });
  const copied = await thresholds(
    rows.map((row) => ({ ...row, n: row.n * row.w })),
    { ...RECALL, holdout: 0 },
  );
  expect(weighted.curves).toEqual(copied.curves);
  expect(weighted.perGroup.rule).toEqual(copied.perGroup.rule);
  expect(weighted.perGroup.gap.high).toBeGreaterThan(copied.perGroup.gap.high);
  expect(weighted.split.choosing).toBe(600);
});

test("--min-ratio needs a criterion, and excludes --tolerance", async () => {
  await expect(thresholds(SHIFTED, { ...ASKED, minRatio: 0.8 })).rejects.toThrow(/needs --criterion/);
  await expect(thresholds(SHIFTED, { ...RECALL, minRatio: 0.8, tolerance: 0.1 })).rejects.toThrow(/Keep one/);
});
