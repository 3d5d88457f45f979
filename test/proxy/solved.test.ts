import { expect, test } from "vitest";
import { bound, simulate } from "../../src/core.js";
import { printedTheorem } from "../../src/proxy/bounds/theorems.js";
import { errorsOf } from "../../src/proxy/paper/calculator.js";
import { auditCounts, codesOf, gapIn, near, proxyRows, shareOf, TWEETS, without } from "../tables.js";
import { ASSUMED, CALCULATOR, LABEL_PROXY, SIMULATED } from "./solved.js";

const stated = ([a, b]) => ({ a: [a].flat().join(".."), b: [b].flat().join("..") });
const audited = ({ counts: [a, b], precision, recall }, options) =>
  auditCounts(proxyRows({ a, b }), {
    reference: "a",
    precision: stated(precision),
    recall: stated(recall),
    ...options,
  });
const ends = ([low, high]) => ({ low: near(low), high: near(high) });

test.each(CALCULATOR)("the calculator, case %#", ({ theorems, printed71, sharp, ...options }) => {
  const result = bound(options);
  expect(result.theorems).toEqual(theorems);
  expect(result.sharp).toBeCloseTo(sharp, 9);
  expect(
    printedTheorem(errorsOf(result, 0), errorsOf(result, 1), options.diagonal, options.closeness),
  ).toBeCloseTo(printed71, 9);
});

test.each(LABEL_PROXY)("a label proxy, case %#", async ({ gap, ...world }) => {
  const result = await audited(world, { labelProxy: "proxy" });
  for (const [metric, expected] of Object.entries(gap)) {
    const { proxy, difference, verdict } = gapIn(result, metric);
    if (expected) {
      expect(proxy).toMatchObject({ bounds: ends(expected), sharp: true });
      expect(difference.low).toBeLessThanOrEqual(proxy.bounds.low);
      expect(difference.high).toBeGreaterThanOrEqual(proxy.bounds.high);
    } else expect([verdict, codesOf(result.warnings)[0]]).toEqual(["undefined", "contradicted"]);
  }
  const covariate = gapIn(await audited(world, { givenProxy: "proxy=1" }), "selectionRate", {
    stratum: "proxy=1",
  });
  expect(covariate.proxy.bounds).toEqual(gap.truePositiveRate && ends(gap.truePositiveRate));
});

test.each(ASSUMED)(
  "a covariate proxy with assumptions, case %#",
  async ({ gap, diagonal, closeness, ...world }) => {
    const result = await audited(world, { givenProxy: "proxy=1", diagonal, closeness });
    expect(gapIn(result, "selectionRate", { stratum: "proxy=1" }).proxy.bounds).toEqual(ends(gap));
    const bare = await audited(world, { givenProxy: "proxy", diagonal, closeness });
    expect(gapIn(bare, "selectionRate", { stratum: "1" }).proxy.bounds).toEqual(ends(gap));
  },
);

test.each(SIMULATED)("the simulation, case %#", ({ value, ...options }) => {
  const { percentile95, max, sharp, histogram } = simulate(options);
  expect(Math.abs(percentile95 - value)).toBeLessThan(0.001);
  expect(max).toBeLessThanOrEqual(sharp);
  expect(histogram.reduce((runs, { count }) => runs + count, 0)).toBe(100_000);
});

test("the paper's sampler breaks its own diagonal in 27% of draws; runs and seed change the draws", () => {
  const options = {
    precision: [0.95, 0.93],
    recall: [0.9, 0.91],
    diagonal: 0.2,
    closeness: 0.2,
    runs: 20_000,
  };
  expect(simulate(options)).toMatchObject({ runs: 20_000, brokeAssumptions: near(0.27, 1.7) });
  expect(simulate(options)).toEqual(simulate(options));
  expect(simulate({ ...options, seed: 2 }).max).not.toBe(simulate(options).max);
});

test("the tweets, with each group's exact precision and recall", async () => {
  const quality = (test, among) =>
    Object.fromEntries(
      ["white", "aae"].map((group) => [
        group,
        shareOf(
          TWEETS,
          (row) => row[test],
          (row) => row.group === group && row[among],
        ),
      ]),
    );
  const options = {
    labelProxy: "proxy",
    reference: "white",
    precision: quality("truth", "proxy"),
    recall: quality("proxy", "truth"),
  };
  const { proxy } = gapIn(await auditCounts(without(TWEETS, "truth"), options), "falsePositiveRate");
  expect(proxy.bounds).toEqual({ low: near(-0.1534, 4), high: near(0.3816, 4) });
});

test("Theorem 7.1 as printed fails on a counterexample, which the corrected one meets exactly", async () => {
  // In both groups the model says yes to 50% of kept rows, 75% of missed rows and 25% of false alarms.
  const rows = Object.entries({ a: 1200, b: 200 }).flatMap(([group, wrong]) =>
    [
      [1, 1, 4000 - wrong, 0.5],
      [1, 0, wrong, 0.75],
      [0, 1, wrong, 0.25],
      [0, 0, 4000, 0.5],
    ].flatMap(([truth, proxy, n, rate]) => [
      { group, truth, proxy, said: 1, n: n * rate },
      { group, truth, proxy, said: 0, n: n * (1 - rate) },
    ]),
  );
  const gapAmong = (column) => {
    const [a, b] = ["a", "b"].map((group) =>
      shareOf(
        rows,
        (row) => row.said,
        (row) => row.group === group && row[column],
      ),
    );
    return b - a;
  };
  const error = Math.abs(gapAmong("truth") - gapAmong("proxy"));
  const result = bound({ precision: [0.7, 0.95], recall: [0.7, 0.95], diagonal: 0.5, closeness: 0 });
  expect(error).toBeCloseTo(0.125, 12);
  expect(printedTheorem(errorsOf(result, 0), errorsOf(result, 1), 0.5, 0)).toBeCloseTo(0, 12);
  expect(result.theorems["7.1"]).toBeCloseTo(error, 12);

  const { proxy } = gapIn(
    await auditCounts(rows, { labelProxy: "proxy", label: "truth" }),
    "truePositiveRate",
  );
  expect(proxy.measured).toEqual({
    gammaA: near(0.3),
    gammaB1: near(0),
    gammaB2: near(0.25),
    diagonal: near(0.5),
    closeness: near(0),
  });
});
