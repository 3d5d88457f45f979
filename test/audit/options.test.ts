// Each option of an audit changes the result, to a value worked out by hand from the rows.
import { describe, expect, test } from "vitest";
import { audit, formatAudit, InputError } from "../../src/core.js";
import { audit as auditWithControl } from "../../src/index.js";
import { auditCounts, confusionRows, gapIn, groupIn, near } from "../tables.js";

const COLUMNS = ["sex", "site", "age", "score", "hired", "other", "good", "cost", "w"];
const ROWS = [
  ["F", "north", 22, 0.9, 1, 1, 1, 10, 3],
  ["F", "north", 25, 0.4, 0, 1, 1, 20, 1],
  ["F", "south", 50, 0.6, 0, 1, 0, 30, 1],
  ["F", "south", 45, 0.1, 0, 0, 0, 40, 1],
  ["M", "north", 30, 0.8, 1, 0, 1, 50, 1],
  ["M", "north", 44, 0.7, 1, 0, 0, 60, 1],
  ["M", "south", 60, 0.5, 1, 0, 1, 100, 1],
  ["M", "south", 19, 0.3, 0, 0, 0, 80, 1],
  ["M", "south", 33, 0.2, 0, 1, 0, 90, 4],
].map((values) => Object.fromEntries(values.map((value, index) => [COLUMNS[index], value])));

const audited = (options) => audit(ROWS, { group: "sex", prediction: "hired", ...options });
const selection = async (options, wanted) => gapIn(await audited(options), "selectionRate", wanted);
const sizes = ({ groups }) => Object.fromEntries(groups.map(({ group, size }) => [group.join("+"), size]));

test.each([
  [{}, 1 / 4 - 3 / 5],
  [{ reference: "F" }, 3 / 5 - 1 / 4],
  [{ where: "site=south" }, 0 - 1 / 3],
  [{ where: ["site!=north", "age>20"], reference: "M" }, 0 - 1 / 2],
  [{ weight: "w" }, 3 / 6 - 3 / 8],
  [{ count: "w" }, 3 / 6 - 3 / 8],
  [{ prediction: "score>0.5" }, 2 / 4 - 2 / 5],
  [{ prediction: { column: "score", atLeast: 0.5 } }, 2 / 4 - 3 / 5],
  [{ prediction: undefined, score: "score", threshold: 0.7 }, 1 / 4 - 2 / 5],
  [{ prediction: "score>p75" }, 1 / 4 - 1 / 5],
])("%j", async (options, gap) => {
  expect((await selection(options)).difference.value).toBeCloseTo(gap, 9);
});

test("a count adds rows, and a weight does not", async () => {
  expect((await audited({ count: "w" })).rows.used).toBe(14);
  expect((await audited({ weight: "w" })).rows.used).toBe(9);
});

test("the reference is the largest group, and of equals the first by code point", async () => {
  expect((await selection({})).reference).toEqual(["M"]);
  expect((await selection({ where: "site=north" })).reference).toEqual(["F"]);
});

test("intersect, with a reference for one attribute", async () => {
  const result = await audited({ group: ["sex", "site"], intersect: true, reference: "site:north" });
  expect(sizes(result)).toEqual({
    F: 4,
    M: 5,
    north: 4,
    south: 5,
    "F+north": 2,
    "F+south": 2,
    "M+north": 2,
    "M+south": 3,
  });
  expect(gapIn(result, "selectionRate", { attribute: "site" }).reference).toEqual(["north"]);
});

test("bands hold their lower edge, and are named by their edges", async () => {
  expect(sizes(await audited({ group: "age", bands: "age=25,45" }))).toEqual({
    "<25": 2,
    "25 to <45": 4,
    ">=45": 3,
  });
});

test("given, as a column, a condition, or several", async () => {
  expect((await selection({ given: "site" }, { stratum: "north" })).difference.value).toBeCloseTo(
    1 / 2 - 1,
    9,
  );
  expect((await selection({ given: "site" }, { pooled: true })).difference.value).toBeCloseTo(
    (4 / 9) * -0.5 + (5 / 9) * (-1 / 3),
    9,
  );
  expect((await selection({ given: "age>=40" }, { stratum: "age>=40" })).difference.value).toBe(-1);
  expect((await selection({ given: ["site", "good"] }, { stratum: "north,1" })).difference.value).toBe(-0.5);
});

test("several predictions are several models", async () => {
  const gap = await selection({ prediction: ["hired", "other"] }, { model: "other" });
  expect(gap.difference.value).toBeCloseTo(3 / 4 - 1 / 5, 9);
});

test("a score gives bands, calibration and AUC", async () => {
  const { bands, metrics } = groupIn(await audited({ score: "score", label: "good", scoreBands: 0.5 }), "M");
  expect(bands).toMatchObject([
    { band: "<0.5", size: 2, meanScore: near(0.25), metrics: { calibration: { value: 0 } } },
    { band: ">=0.5", size: 3, metrics: { calibration: { value: near(2 / 3) } } },
  ]);
  // Of the 2 × 3 pairs of a positive and a negative, only 0.5 against 0.7 is in the wrong order.
  expect(metrics).toMatchObject({
    auc: { value: near(5 / 6) },
    meanScorePositive: { value: near(0.65) },
    meanScoreNegative: { value: near(0.4) },
  });
});

test("an outcome is averaged by group, among the selected, and in each score band", async () => {
  const result = await audited({ outcome: "cost", score: "score", scoreBands: 0.5 });
  const { metrics, bands } = groupIn(result, "M");
  expect(metrics).toMatchObject({
    meanOutcome: { value: near(76) },
    meanOutcomeSelected: { value: near(70) },
  });
  expect(bands[0].metrics.meanOutcome.value).toBeCloseTo(85, 9);
  expect(result.outcomes.find(({ band }) => band === ">=0.5").difference.value).toBeCloseTo(20 - 70, 9);
});

test("classes are audited each against the rest, and by overall accuracy", async () => {
  const rows = ["a cat cat", "a dog cat", "a dog dog", "a fox fox", "b cat dog", "b cat fox", "b dog dog"]
    .map((line) => line.split(" "))
    .map(([group, said, label]) => ({ group, said, label }));
  const result = await audit(rows, { group: "group", prediction: "said", label: "label", classes: true });
  expect(gapIn(result, "accuracy", { class: null }).difference.value).toBeCloseTo(1 / 3 - 3 / 4, 9);
  expect(groupIn(result, "a", { class: "dog" }).confusion).toEqual({ tp: 1, fp: 1, fn: 0, tn: 2 });
});

describe("judging", () => {
  const rows = confusionRows({ a: [5000, 0, 5000, 0], b: [4600, 0, 4400, 0], tiny: [1, 0, 4, 0] });
  const judged = (options) => auditCounts(rows, { criterion: "demographic-parity", ...options });

  test("minGroup lists a group without judging it, and the verdict says so", async () => {
    expect((await judged({})).verdict).toBe("inconclusive");
    const result = await judged({ minGroup: 30 });
    expect(result.verdict).toBe("within");
    expect(groupIn(result, "tiny").judged).toBe(false);
    expect(formatAudit(result)).toMatch(/not judged.*tiny/s);
  });

  test("no group large enough to judge is no pass", async () => {
    expect((await judged({ minGroup: 9500 })).verdict).toBe("undefined");
  });

  test("one group large enough to judge is not called none", async () => {
    const rows = confusionRows({ a: [400, 100, 100, 400], b: [4, 1, 1, 4] });
    const { reason } = await auditCounts(rows, { criterion: "demographic-parity", minGroup: 100 });
    expect(reason).toBe("fewer than two groups of group are large enough to judge");
  });

  test("tolerance and minRatio", async () => {
    expect((await judged({ minGroup: 30, tolerance: 0.01 })).verdict).toBe("inconclusive");
    expect((await judged({ minGroup: 30, minRatio: 0.9 })).verdict).toBe("within");
    expect((await judged({ minGroup: 30, minRatio: 0.99 })).verdict).toBe("inconclusive");
  });

  test("confidence is shared out over the family, and named criteria are one family", async () => {
    const levelOf = async (options) =>
      gapIn(await judged(options), "selectionRate", { group: "b" }).confidence;
    expect(await levelOf({})).toBeCloseTo(1 - 0.05 / 2, 12);
    expect(await levelOf({ confidence: 0.8 })).toBeCloseTo(1 - 0.2 / 2, 12);
    expect(
      await levelOf({ label: "label", criterion: ["demographic-parity", "equalized-odds"] }),
    ).toBeCloseTo(1 - 0.05 / 6, 12);
  });

  test("reasoning is printed", async () => {
    const result = await judged({
      reasoning: { question: "Is there a quota?", answer: "By share" },
    });
    expect(formatAudit(result)).toMatch(/Is there a quota\?/);
  });
});

test.each([
  [{ tolerence: 0.1 }, /Unknown option "tolerence". Did you mean "tolerance"/],
  [{ tolerance: 0.1, minRatio: 0.8 }, /--tolerance and --min-ratio cannot be used together/],

  [
    { precision: 0.9 },
    /^--precision needs a proxy, such as --label-proxy\. Add it, or leave --precision out\.$/,
  ],
  [{ threshold: 0.5 }, /--threshold needs --score/],
  [{ intersect: true }, /at least two attributes/],
  [{ bands: "age=25" }, /no --group or --given column/],
  [{ confidence: 95 }, /--confidence must be a number, above 0.25 and below 1/],
  [{ confidence: 0.05 }, /--confidence must be a number, above 0.25/],
  [{ tolerance: 5 }, /For 5 points, give 0.05/],
  [{ score: "score", scoreBands: [25, 50] }, /every row in one band: the scores run from 0.1 to 0.9/],
  [{ reference: "X" }, /no group "X". The groups are "F" and "M"/],
  [{ gate: true, criterion: "demographic-parity" }, /--gate needs --tolerance or --min-ratio/],
  [{ report: "a.html" }, /needs files/],
])("%j is refused, not ignored", async (options, message) => {
  const error = await audited(options).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(message);
});

test("a long computation stops soon after its signal, which it gives the chance to arrive", async () => {
  const rows = Array.from({ length: 8000 }, (_, index) => ({
    g: index % 1000,
    p: index % 3 > 0,
    y: index % 7 > 2,
  }));
  const signal = AbortSignal.timeout(1);
  await expect(
    auditWithControl(rows, { group: "g", prediction: "p", labelProxy: "y" }, { signal }),
  ).rejects.toThrow(/timeout/);
});
