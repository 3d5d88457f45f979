import { describe, expect, it } from "vitest";
import { unweighted } from "../../src/counts/tally.js";
import { clusterCorrelation, clusteredDifference } from "../../src/inference/clustered-point.js";
import { bucketSizes, clusteredShare } from "../../src/inference/clusters.js";
import { jackknifeLimits } from "../../src/stats/jackknife.js";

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

  it("leave room for more of a kind of cluster that was seen twice", () => {
    // Clopper and Pearson's one-sided 95% limit for 2 of 50 is 12.06%. The clusters' standard error gives only 9.6%.
    const { low } = shareOf([0, 0, ...Array(48).fill(700)], 1000);
    expect(1 - low / 0.7).toBeGreaterThan(0.9 * 0.1206);
  });
});

describe("a gap between groups that share 100 clusters", () => {
  const levels = Array.from({ length: 100 }, (_, cluster) => 200 + 6 * cluster);

  it("has about the paired t interval of the clusters' own gaps", () => {
    // The gaps are ±0.15 in turn, so their standard error is 0.15 / √99, and Student's deviate is 1.984217.
    const moved = levels.map((level, cluster) => level + (cluster % 2 ? 150 : -150));
    const { low, high } = clusteredDifference(shareOf(moved, 1000), shareOf(levels, 1000), 0.05);
    const overPaired = (high - low) / (2 * 1.984217 * (0.15 / Math.sqrt(99)));
    expect(overPaired).toBeCloseTo(1, 1);
  });

  it("leaves room for cases that go opposite ways, though every one seen went alike", () => {
    // Hashing fills 100 of 256 buckets evenly as if there were 100 × 255 / 156 clusters. The rule of three adds 3.
    const share = shareOf(
      levels.map((_, cluster) => 1000 * (cluster % 2)),
      1000,
    );
    expect(clusteredDifference(share, share, 0.05).high).toBeCloseTo(3 / ((100 * 255) / 156 + 3), 4);
    expect(clusterCorrelation(share, share, 0.05)).toBeLessThan(1);
  });

  it("keeps a negative correlation whole", () => {
    const opposite = levels.map((level) => 1000 - level);
    expect(clusterCorrelation(shareOf(levels, 1000), shareOf(opposite, 1000), 0.05)).toBeCloseTo(-1, 9);
  });
});
