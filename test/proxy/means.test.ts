// Means through a proxy. The checked rows mirror the rows like them exactly, so the corrected value must equal the true
// one, which is worked out from the rows themselves.
import { expect, test } from "vitest";
import { planOfSource } from "../../src/audit/plan/plan-source.js";
import { memorySource } from "../../src/counts/query/memory.js";
import { compare, trend } from "../../src/index.js";
import { PLAN_OPTIONS } from "../../src/spec/commands/command-options.js";
import { parseOptions } from "../../src/spec/schema.js";
import { auditCounts, expanded, expectInside, gapIn, near, total } from "../tables.js";

/** The dearer a loan of group b, the more often it is taken for one of a. The proxy misses its dear good loans too. */
const LOANS = ["a", "b"].flatMap((group) =>
  [4, 5, 6, 9].flatMap((price, step) =>
    ["a", "b"].flatMap((guess) =>
      [0, 1].flatMap((good) =>
        [0, 1].map((proxy) => {
          const byGuess =
            group === "a" ? [9, 1][Number(guess === "b")] : [1 + 2 * step, 6][Number(guess === "b")];
          const n = byGuess * (proxy === good ? 5 : 1 + (group === "b" ? step : 0));
          return {
            group,
            guess,
            good,
            proxy,
            price,
            offer: price - (group === "b" ? step / 4 : 0),
            cost: 5,
            n,
          };
        }),
      ),
    ),
  ),
);
const NUMERIC = { group: "group", reference: "a", prediction: undefined, predicted: "price", tolerance: 0.1 };
const GUESSED = { ...NUMERIC, groupProxy: "guess" };

/** A tenth of the rows keep the column. */
const hiding = (column, rows = LOANS) =>
  rows.flatMap((row) => [row, { ...row, [column]: null, n: 9 * row.n }]);

function trueGap(amountOf, { among = () => true, finish = Number } = {}) {
  const [b, a] = ["b", "a"].map((name) => {
    const rows = LOANS.filter((row) => row.group === name && among(row));
    return finish(total(rows, amountOf) / total(rows, () => 1));
  });
  return b - a;
}
const PRICE_GAP = trueGap(({ price }) => price);
const widthOf = ({ low, high }) => high - low;

test("checked rows recover the gaps in price and in error that a guessed group hides", async () => {
  const result = await auditCounts(hiding("group"), { ...GUESSED, actual: "cost" });
  const { difference, proxy } = gapIn(result, "meanPrediction");
  expect(difference).toMatchObject({ kind: "estimated", value: near(PRICE_GAP, 9) });
  expect(proxy.basis).toBe("corrected");
  expect(proxy.naive.high).toBeLessThan(difference.low);
  expect(gapIn(result, "rootMeanSquaredError").difference.value).toBeCloseTo(
    trueGap(({ price }) => (price - 5) ** 2, { finish: Math.sqrt }),
    9,
  );
});

test("a mean among the true cases of a guessed covariate is corrected", async () => {
  const result = await auditCounts(hiding("good"), { ...NUMERIC, given: "good=1", givenProxy: "proxy=1" });
  const { difference } = result.comparisons.find(({ stratum }) => stratum !== null);
  const among = ({ good }) => good === 1;
  expect(difference.value).toBeCloseTo(
    trueGap(({ price }) => price, { among }),
    9,
  );
});

test("with all but one row checked, the interval is within 5% of the exact one", async () => {
  const exact = gapIn(await auditCounts(LOANS, NUMERIC), "meanPrediction").difference;
  const nearly = await auditCounts([...LOANS, { ...LOANS[0], group: null, n: 1 }], GUESSED);
  expect(widthOf(gapIn(nearly, "meanPrediction").difference) / widthOf(exact)).toBeCloseTo(1, 1);
});

test("rows of a guess that nobody checked take their worst case", async () => {
  const rows = hiding("group").map((row) => (row.guess === "a" ? { ...row, group: null } : row));
  const { difference, verdict } = gapIn(await auditCounts(rows, GUESSED), "meanPrediction");
  expect([difference.kind, verdict]).toEqual(["bounded", "inconclusive"]);
  expectInside(difference, PRICE_GAP);
});

test("with nothing checked or stated a mean is undefined, and says what it needs", async () => {
  const rows = LOANS.map((row) => ({ ...row, group: null }));
  const { difference } = gapIn(await auditCounts(rows, GUESSED), "meanPrediction");
  expect(difference).toMatchObject({
    kind: "undefined",
    reason: expect.stringContaining("needs checked rows"),
  });
});

test("stated quality bounds a mean by its column's range", async () => {
  // Each group's guess holds 10% of the other's rows. The prices run from 0 to 10, and average 4 and 6 by the guess.
  const rows = [
    ["a", 0, 6e6],
    ["a", 10, 4e6],
    ["b", 0, 4e6],
    ["b", 10, 6e6],
  ].map(([guess, price, n]) => ({ guess, price, n }));
  const stated = { precision: ["a=0.9", "b=0.9"], recall: ["a=0.9", "b=0.9"] };
  const { difference, proxy } = gapIn(await auditCounts(rows, { ...GUESSED, ...stated }), "meanPrediction");
  // Swapping a tenth of the rows moves each mean by at most 1, so the gap of 2 lies from 0 to 4.
  expect(difference).toMatchObject({ kind: "bounded", low: near(0, 1), high: near(4, 1) });
  expect(proxy).toMatchObject({ basis: "stated", bounds: { low: near(0, 6), high: near(4, 6) } });
});

test("calibrated probabilities and independence give a mean's least-squares coefficient", async () => {
  // Group a pays 4 or 6, and b 5 or 9, whatever the surname. The last two surnames share a band of probability.
  const rows = [0.1, 0.5, 0.91, 0.94].flatMap((pb) =>
    [
      [4, 1 - pb],
      [6, 1 - pb],
      [5, pb],
      [9, pb],
    ].map(([price, share]) => ({ pb, pa: 1 - pb, price, n: Math.round(1000 * share) })),
  );
  const options = { ...NUMERIC, groupProbability: ["a=pa", "b=pb"], calibrated: true, independence: "proxy" };
  const { difference, differenceAlone, ratio, proxy } = gapIn(
    await auditCounts(rows, options),
    "meanPrediction",
  );
  expect(proxy.basis).toBe("independence");
  expect([difference.value, ratio.value]).toEqual([near(7 - 5, 6), near(7 / 5, 6)]);
  // White's standard error of the slope on pb.
  const centre = total(rows, ({ pb }) => pb) / total(rows, () => 1);
  const error =
    Math.sqrt(total(rows, ({ pb, price }) => ((pb - centre) * (price - 5 - 2 * pb)) ** 2)) /
    total(rows, ({ pb }) => (pb - centre) ** 2);
  expect(widthOf(differenceAlone) / (2 * 1.96 * error)).toBeCloseTo(1, 1);
});

test("compare gives the true change in a mean's gap, paired", async () => {
  const options = { ...GUESSED, count: "n", baseline: "price", predicted: "offer" };
  const { changes } = await compare(hiding("group"), options);
  const { change, after } = changes.find(({ metric }) => metric === "meanPrediction");
  expect(change.value).toBeCloseTo(
    trueGap(({ offer, price }) => offer - price),
    9,
  );
  expect(widthOf(change)).toBeLessThan(widthOf(after) / 2);
});

test("trend follows the true gap in a mean", async () => {
  const months = [0, 1, 2].flatMap((month) =>
    LOANS.map((row) => ({
      ...row,
      day: `2025-0${month + 1}-15`,
      price: row.price + (row.group === "b") * month,
    })),
  );
  const { trends } = await trend(hiding("group", months), {
    ...GUESSED,
    count: "n",
    date: "day",
    every: "month",
  });
  expect(trends[0].slope).toMatchObject({ kind: "estimated", value: near(1, 9) });
  expect(trends[0].slope.low).toBeGreaterThan(0);
});

test("a plan for a mean forecasts about the width that the audit then gives", async () => {
  const rows = expanded(
    hiding(
      "group",
      LOANS.map((row) => ({ ...row, n: Math.ceil(row.n / 3) })),
    ),
  );
  const checked = rows.filter(({ group }) => group !== null).length;
  const spec = parseOptions(PLAN_OPTIONS, { ...GUESSED, id: "id", budget: checked + 2 });
  const { result } = await planOfSource({ source: memorySource(rows), validation: [] }, spec);
  const audited = await auditCounts(rows, { ...GUESSED, count: undefined });
  expect(result.metrics).toEqual(["meanPrediction"]);
  expect(result.forecast.planned.width / widthOf(gapIn(audited, "meanPrediction").difference)).toBeCloseTo(
    1,
    0,
  );
});
