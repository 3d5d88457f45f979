import { describe, expect, test } from "vitest";
import { fisherExact } from "../../src/stats/fisher.js";
import { differenceOf, ratioOf } from "../../src/stats/interval.js";
import {
  effectiveSize,
  jeffreys,
  proportion,
  weightedProportion,
  wilson,
} from "../../src/stats/proportion.js";
import { near } from "../tables.js";

describe("at 95%, against values from SciPy and Newcombe (1998)", () => {
  test("0 of 10 gets Clopper and Pearson's interval", () => {
    expect(proportion(0, 10, 0.05)).toEqual({ value: 0, low: 0, high: near(0.308497, 5) });
  });

  test("805 of 1,795 gets Wilson's", () => {
    expect(proportion(805, 1795, 0.05)).toMatchObject({ low: near(0.425595, 5), high: near(0.471561, 5) });
  });

  test("56/70 − 48/80", () => {
    const gap = differenceOf(proportion(56, 70, 0.05), proportion(48, 80, 0.05));
    expect(gap).toMatchObject({ low: near(0.052431, 5), high: near(0.333873, 5) });
    expect(fisherExact(56, 70, 48, 80)).toBeCloseTo(0.012521, 6);
  });
});

test("a ratio's ends are where the interval of first − ratio × second touches 0", () => {
  const [first, second] = [wilson(30, 100, 0.05), wilson(45, 90, 0.05)];
  const scaled = (by) => ({ value: by * second.value, low: by * second.low, high: by * second.high });
  const { low, high } = ratioOf(first, second);
  expect(differenceOf(first, scaled(low)).low).toBeCloseTo(0, 10);
  expect(differenceOf(first, scaled(high)).high).toBeCloseTo(0, 10);
});

test("the effective size is under Kish's where weights go with the outcome", () => {
  // 10 yes of weight 10 and 900 no of weight 1: p = 0.1, V = (1000 × 0.81 + 900 × 0.01) / 1000², and Kish gives 526.
  const size = effectiveSize({ weight: 100, weightSquared: 1000 }, { weight: 900, weightSquared: 900 });
  expect(size).toBeCloseTo(0.09 / 0.000819, 8);
});

test("a weighted rate allows for heavy rows that the sample may lack", () => {
  // 970 no of weight 1 and 30 of weight 10. If 3 such heavy rows were yes, 5% of samples would show none (e^−3).
  const no = { weight: 1270, weightSquared: 3970, heaviest: 10 };
  const none = { weight: 0, weightSquared: 0, heaviest: 0 };
  expect(weightedProportion(none, no, Math.exp(-3)).high).toBeCloseTo(30 / 1300, 12);
  expect(weightedProportion(no, none, Math.exp(-3)).low).toBeCloseTo(1270 / 1300, 12);
});

test.each([20, 200])("no end of a checked share's interval misses over 5%% of samples of %i", (size) => {
  const intervals = Array.from({ length: size + 1 }, (_, yes) => jeffreys(yes, size, 0.05));
  // The chance of a miss peaks just past an interval's end, and is summed here from the binomial formula.
  for (const share of intervals.slice(0, -1).map(({ high }) => high + 1e-9)) {
    let [logChance, missed] = [size * Math.log1p(-share), 0];
    for (const [yes, { high }] of intervals.entries()) {
      if (high < share) missed += Math.exp(logChance);
      logChance += Math.log(((size - yes) / (yes + 1)) * (share / (1 - share)));
    }
    expect(missed).toBeLessThanOrEqual(0.05);
  }
});
