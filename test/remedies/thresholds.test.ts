import { readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { apply, applyRule, thresholds } from "../../src/index.js";
import { scratch } from "../run-cli.js";
import { codesOf, csvOf, near, shareOf, total } from "../tables.js";

const ASKED = { group: "group", score: "score", label: "label", count: "n" };

/** Each group's negatives and positives at the scores 1, 2, 3 and so on. */
const rowsOf = (groups) =>
  groups.flatMap((counts, index) =>
    counts.map((n, cell) => ({ group: "abc"[index], score: 1 + (cell >> 1), label: cell & 1, n })),
  );

const AMONG = {
  "demographic-parity": [[0, 1]],
  "equal-opportunity": [[1]],
  "predictive-equality": [[0]],
  "equalized-odds": [[0], [1]],
};
const OBJECTIVES = [
  [{}, (rows) => shareOf(rows, ({ said, label }) => said === label)],
  [
    { objective: "f-beta", beta: 2 },
    (rows) =>
      total(rows, ({ said, label }) => 5 * said * label) / total(rows, ({ said, label }) => 4 * label + said),
  ],
  [
    { falsePositiveCost: 3, falseNegativeCost: 2 },
    (rows) =>
      -total(rows, ({ said, label }) => (said > label ? 3 : said < label ? 2 : 0)) / total(rows, () => 1),
  ],
];

test("on small random cases, the chosen thresholds are the optimum found by brute force", async () => {
  const groups = fc.array(fc.array(fc.integer({ min: 1, max: 12 }), { minLength: 8, maxLength: 8 }), {
    minLength: 2,
    maxLength: 3,
  });
  const cases = fc.tuple(
    groups,
    fc.constantFrom(...Object.keys(AMONG)),
    fc.constantFrom(...OBJECTIVES),
    fc.constantFrom(0.02, 0.1, 0.25),
    fc.boolean(),
    fc.constantFrom(undefined, "w"),
  );
  const property = fc.asyncProperty(
    cases,
    async ([counts, criterion, [objective, worthOf], tolerance, byRatio, weight]) => {
      const rows = rowsOf(counts).map((row, index) => ({ ...row, w: weight ? (1 + (index % 3)) / 700 : 1 }));
      const judged = (cuts) => {
        const decided = rows.map((row) => ({
          ...row,
          n: row.n * row.w,
          said: Number(row.score >= cuts["abc".indexOf(row.group)]),
        }));
        const gaps = AMONG[criterion].map((labels) => {
          const rates = cuts.map((_, index) =>
            shareOf(
              decided,
              ({ said }) => said,
              (row) => row.group === "abc"[index] && labels.includes(row.label),
            ),
          );
          const most = Math.max(...rates);
          return (most - Math.min(...rates)) / (byRatio ? most || 1 : 1);
        });
        return { worth: worthOf(decided), gap: Math.max(...gaps) };
      };
      const all = counts
        .reduce((found) => found.flatMap((cuts) => [1, 2, 3, 4, 5].map((cut) => [...cuts, cut])), [[]])
        .filter((cuts) => cuts.some((cut) => cut > 1) && cuts.some((cut) => cut < 5));
      const stated = byRatio ? { minRatio: 1 - tolerance } : { tolerance };
      const result = await thresholds(rows, {
        ...ASKED,
        ...objective,
        ...stated,
        criterion,
        weight,
        holdout: 0,
      });
      for (const [{ rule, chosenOn }, candidates] of [
        [result.perGroup, all],
        [result.single, all.filter((cuts) => new Set(cuts).size === 1)],
      ]) {
        const options = candidates.map(judged);
        const limit = Math.max(tolerance, Math.min(...options.map(({ gap }) => gap))) + 1e-9;
        const chosen = judged(rule.thresholds.map(({ threshold }) => threshold ?? 5));
        expect(chosen.gap).toBeLessThanOrEqual(limit);
        expect(chosen.worth).toBeCloseTo(
          Math.max(...options.filter(({ gap }) => gap <= limit).map(({ worth }) => worth)),
          9,
        );
        expect(chosenOn.meetsTolerance).toBe(chosen.gap <= tolerance + 1e-9);
      }
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

// Group b's scores run one step lower than a's.
const SHIFTED = rowsOf([
  [0, 0, 900, 100, 600, 400, 100, 900],
  [900, 100, 600, 400, 100, 900, 0, 0],
]);

test("the curves hold each group's numbers at each threshold", async () => {
  const { curves, exact } = await thresholds(SHIFTED, { ...ASKED, reference: "b" });
  expect(exact).toBe(true);
  expect(curves[0].points[2]).toMatchObject({
    threshold: 3,
    tp: 1300,
    fp: 700,
    fn: 100,
    tn: 900,
    precision: 0.65,
    f1: near(2600 / 3400),
    gaps: { truePositiveRate: near(400 / 1400) },
  });
});

test("past 10,000 scores there are at least 1,000 cut points, with exact counts at each", async () => {
  const rows = Array.from({ length: 12_000 }, (_, index) => ({
    group: "ab"[index % 2],
    score: (index / 12_000) ** 3,
    label: Number(index % 7 < index / 2000),
  }));
  const { curves, exact } = await thresholds(join(scratch({ "s.csv": csvOf(rows) }), "s.csv"), {
    ...ASKED,
    count: undefined,
  });
  expect(exact).toBe(false);
  expect(curves[0].points.length).toBeGreaterThanOrEqual(1000);
  for (const { threshold, tp } of curves[0].points.filter((_, index) => index % 50 === 0)) {
    expect(tp).toBe(total(rows, (row) => Number(row.group === "a" && row.label && row.score >= threshold)));
  }
});

test("a rule is measured on other rows than it was chosen on, by the seed", async () => {
  const run = (more) => thresholds(SHIFTED, { ...ASKED, criterion: "equal-opportunity", ...more });
  const { split, perGroup, findings } = await run({ holdout: 0.25 });
  expect(split.choosing + split.keptBack).toBe(6000);
  expect(split.keptBack / 6000).toBeCloseTo(0.25, 1);
  expect(total(perGroup.groups, ({ confusion: { tp, fp, fn, tn } }) => tp + fp + fn + tn)).toBe(
    split.keptBack,
  );
  expect(codesOf(findings)).toContain("may-be-unlawful");
  expect(await run({})).toEqual(await run({}));
  expect((await run({ seed: 2 })).split).not.toEqual((await run({})).split);
  expect((await run({ confidence: 0.5 })).perGroup.objective.low).toBeGreaterThan(
    (await run({})).perGroup.objective.low,
  );
});

test("parity that only makes a group worse off is named", async () => {
  // Group b's true cases are mostly lost among the others, so the cheap way to parity is to miss a's too.
  const rows = rowsOf([
    [1000, 0, 10, 50, 0, 50],
    [5000, 50, 0, 0, 0, 50],
  ]);
  const { findings, perGroup } = await thresholds(rows, {
    ...ASKED,
    criterion: "equal-opportunity",
    holdout: 0,
  });
  expect(perGroup.groups.map(({ change }) => change.truePositiveRate)).toEqual([-0.5, 0]);
  expect(codesOf(findings)).toContain("levels-down");
});

test("a saved rule decides new rows, and refuses a group that it has never seen", async () => {
  const folder = scratch({
    "new.csv": "id,group,score\n007,a,3\n008,B,3\n009,b,\n",
    "strange.csv": "group,score\nc,3\n",
  });
  const at = (name) => join(folder, name);
  await thresholds(SHIFTED, {
    ...ASKED,
    criterion: "equalized-odds",
    holdout: 0,
    rule: "per-group",
    out: at("rule.json"),
  });
  const rule = JSON.parse(readFileSync(at("rule.json"), "utf8"));
  expect(rule.thresholds).toEqual([
    { group: ["a"], threshold: 4 },
    { group: ["b"], threshold: 3 },
  ]);
  expect(applyRule(rule, [{ group: "a", score: 3 }, { group: "b", score: 3 }, { group: "b" }])).toEqual([
    false,
    true,
    null,
  ]);
  await apply(at("new.csv"), { rule: at("rule.json"), column: "yes", out: at("out.csv") });
  expect(readFileSync(at("out.csv"), "utf8")).toBe("id,group,score,yes\n007,a,3,0\n008,B,3,1\n009,b,,\n");
  expect(() => applyRule(rule, [{ group: "c", score: 3 }])).toThrow(/never seen the group "c"/);
  await expect(apply(at("strange.csv"), { rule: at("rule.json"), out: at("no.csv") })).rejects.toThrow(
    /never seen the group "c"/,
  );
});
