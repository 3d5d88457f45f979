import { describe, expect, it } from "vitest";
import { unweighted } from "../../src/counts/tally.js";
import { bucketSizes, clusteredDifference, clusteredShare } from "../../src/inference/clusters.js";
import { clusterCorrelation, jackknifeLimits } from "../../src/stats/jackknife.js";

const cells = (counts) => counts.map((rows, bucket) => ({ bucket, tally: unweighted(rows) }));
const shareOf = (yes, size) => clusteredShare(cells(yes), cells(yes.map((count) => size - count)), 0.05);
const SELECTED = [10, 80, 30, 60, 20, 90, 50, 40, 70, 50];

describe("rows without buckets", () => {
  const share = (yes, no) => clusteredShare([{ tally: unweighted(yes) }], [{ tally: unweighted(no) }], 0.05);

  it("get Newcombe's published interval for 56/70 − 48/80", () => {
    const gap = clusteredDifference(share(56, 14), share(48, 32), 0.05);
    expect(gap.low).toBeCloseTo(0.052431, 6);
    expect(gap.high).toBeCloseTo(0.333873, 6);
    expect(clusterCorrelation(share(56, 14), share(48, 32), 0.05)).toBe(0);
  });

  it("get jackknife limits that widen nothing", () => {
    expect(jackknifeLimits(() => 0.3, [new Map()], 0.05)).toMatchObject({ low: 0.3, high: 0.3 });
  });
});

describe("clustered rows", () => {
  // The ten clusters' shares have a standard error of 0.0816497, and Student's deviate for 9 degrees is 2.262157.
  it("give a mean of equal clusters the t interval of their own means", () => {
    const without = (left) => (500 - (SELECTED[left] ?? 0)) / (left === null ? 1000 : 900);
    const limits = jackknifeLimits(without, [bucketSizes(cells(SELECTED.map(() => 100)))], 0.05);
    expect(limits.high).toBeCloseTo(0.5 + 2.262157 * 0.0816497, 6);
  });

  it("give a share Wilson's interval at the effective size", () => {
    const size = (0.25 / 0.0816497 ** 2) * (1.959964 / 2.262157) ** 2;
    expect(shareOf(SELECTED, 100).high).toBeCloseTo(
      0.5 + 1.959964 / (2 * Math.sqrt(size + 1.959964 ** 2)),
      5,
    );
  });

  it("allow for clusters of a kind that was not seen", () => {
    // By the rule of three, none in ten clusters leaves room for over a quarter of them.
    expect(shareOf(Array(10).fill(0), 1000).high).toBeGreaterThan(0.26);
  });

  it("say next to nothing from one cluster", () => {
    const { low, high } = shareOf([500], 1000);
    expect(high - low).toBeGreaterThan(0.99);
  });

  it("keep a negative correlation whole, and lower a positive one", () => {
    const one = shareOf(SELECTED, 100);
    const opposite = shareOf(
      SELECTED.map((count) => 100 - count),
      100,
    );
    expect(clusterCorrelation(one, opposite, 0.05)).toBeCloseTo(-1, 9);
    // Fisher's lower limit for 0.99 from ten clusters is tanh(atanh(0.99) − 1.959964 / √7).
    const allSeen = { ...one, unseenShare: 0 };
    expect(clusterCorrelation(allSeen, allSeen, 0.05)).toBeCloseTo(0.95673, 4);
    // Unseen clusters that could cause 0.6 of each interval's reach leave at most 1 − 0.6² to cancel.
    const partlySeen = { ...one, unseenShare: 0.6 };
    expect(clusterCorrelation(partlySeen, partlySeen, 0.05)).toBeCloseTo(0.64, 9);
  });
});
