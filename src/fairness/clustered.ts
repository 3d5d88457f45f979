// Shares and means of rows that come in clusters. Cells without buckets get the interval of independent rows.

import { sum } from "../collections/sum.js";
import { BUCKETS } from "../counts/query/formula.js";
import type { Summed } from "../counts/table.js";
import { addTallies, NO_MOMENTS, type Tally, totalOf } from "../counts/tally.js";
import { differenceOf, type Point } from "../stats/interval.js";
import {
  type ByBucket,
  clusterCorrelation,
  deviateOf,
  effectiveBucketsOf,
  farther,
  type Jackknife,
  jackknifeVariance,
} from "../stats/jackknife.js";
import { meanOf } from "../stats/mean.js";
import { criticalValue, proportion, weightedProportion } from "../stats/proportion.js";

export { clusterCorrelation, farther, jackknifeLimits } from "../stats/jackknife.js";

export interface Bucketed {
  readonly bucket?: number | undefined;
  readonly tally: Tally;
}

export interface ClusteredPoint extends Point, Jackknife {
  /** The interval that the rows would have if they were independent. */
  readonly byRows: Point;
}

/** The weight, or another amount, in each bucket that has any weight. */
export function bucketSizes(
  cells: Iterable<Bucketed>,
  amount: (tally: Tally) => number = ({ weight }) => weight,
): ByBucket {
  const sums = new Map<number, number>();
  for (const { bucket, tally } of cells) {
    if (bucket !== undefined && tally.weight > 0) sums.set(bucket, (sums.get(bucket) ?? 0) + amount(tally));
  }
  return sums;
}

/** The share of `yes` among `yes` and `no`, which together must have some weight. */
export function clusteredShare(
  yes: readonly Bucketed[],
  no: readonly Bucketed[],
  alpha: number,
): ClusteredPoint {
  const [counted, others] = [totalOf(yes), totalOf(no)];
  const byRows = weightedProportion(counted, others, alpha);
  const sizes = bucketSizes([...yes, ...no]);
  if (sizes.size === 0) return unclustered(byRows);
  const { value } = byRows;
  const all = addTallies(counted, others);
  const { jackknife, inflation, unseen } = clusteringOf(value, bucketSizes(yes), sizes, all, alpha);
  const size = kishSize(all) / inflation((value * (1 - value)) / kishSize(all));
  return {
    ...farther(byRows, proportion(value * size, size, alpha), unseen(0, 1)),
    ...jackknife,
    byRows,
  };
}

/** The mean of a summed column over cells that have some weight. */
export function clusteredMean(cells: readonly Bucketed[], summed: Summed, alpha: number): ClusteredPoint {
  const momentsOf = (tally: Tally) => tally.moments[summed.index] ?? NO_MOMENTS;
  const all = totalOf(cells);
  const sample = { ...all, ...momentsOf(all) };
  const range = { low: summed.extremes.least, high: summed.extremes.greatest };
  const byRows = meanOf(sample, range, alpha);
  const sizes = bucketSizes(cells);
  if (sizes.size === 0) return unclustered(byRows);
  const { value } = byRows;
  const sums = bucketSizes(cells, (tally) => momentsOf(tally).sum);
  const { jackknife, inflation, unseen } = clusteringOf(value, sums, sizes, all, alpha);
  const scatter = sample.weightedSquares - 2 * value * sample.weightedSum + value ** 2 * sample.weightSquared;
  const factor = inflation(scatter / all.weight ** 2);
  // These are the sums of a sample with the same spread, and fewer rows by that factor.
  const smaller = {
    ...sample,
    weightSquared: factor * sample.weightSquared,
    weightedSum: factor * sample.weightedSum,
    weightedSquares: factor * sample.weightedSquares,
  };
  const { low, high } = meanOf(smaller, range, alpha);
  const possible = { low: Math.max(low, range.low), high: Math.min(high, range.high) };
  return { ...farther(byRows, possible, unseen(range.low, range.high)), ...jackknife, byRows };
}

/**
 * `one − other`, which can be contrasted in its turn. `rowCorrelation` is what they would have if rows were
 * independent, as two shares of the same rows do. With clusters, the lower of it and the jackknife's serves.
 */
export function clusteredDifference(
  one: ClusteredPoint,
  other: ClusteredPoint,
  alpha: number,
  rowCorrelation?: number,
): ClusteredPoint {
  const byRows = differenceOf(one.byRows, other.byRows, rowCorrelation);
  if (one.deviations.size + other.deviations.size === 0) return unclustered(byRows);
  const deviations = new Map(one.deviations);
  for (const [bucket, deviation] of other.deviations)
    deviations.set(bucket, (deviations.get(bucket) ?? 0) - deviation);
  return {
    ...differenceOf(one, other, Math.min(rowCorrelation ?? 1, clusterCorrelation(one, other, alpha))),
    deviations,
    effectiveBuckets: Math.min(one.effectiveBuckets, other.effectiveBuckets),
    byRows,
  };
}

function unclustered(byRows: Point): ClusteredPoint {
  return { ...byRows, deviations: new Map(), effectiveBuckets: Infinity, byRows };
}

const kishSize = ({ weight, weightSquared }: Tally) => weight ** 2 / weightSquared;

/**
 * The number of equal clusters that would be as informative. Hashing scatters clusters at random, so the
 * buckets' sizes vary by as much as the clusters are few or uneven.
 */
export function effectiveClusters(sizes: ByBucket, all: Tally): number {
  const even = all.weight / BUCKETS;
  const scatter = sum(sizes.values(), (size) => (size - even) ** 2) + (BUCKETS - sizes.size) * even ** 2;
  return Math.min(kishSize(all), (all.weight ** 2 * (1 - 1 / BUCKETS)) / scatter);
}

/** Deviations this small, beside the value, come from rounding. */
const ROUNDING = 1e-12;

/** What clusters do to `value`, which is the total of `sums` over that of `sizes`. */
function clusteringOf(value: number, sums: ByBucket, sizes: ByBucket, all: Tally, alpha: number) {
  const deviationOf = (bucket: number, size: number) => {
    const deviation = size < all.weight ? ((sums.get(bucket) ?? 0) - value * size) / (all.weight - size) : 0;
    return sizes.size > 1 && Math.abs(deviation) > ROUNDING * Math.abs(value) ? deviation : 0;
  };
  const jackknife: Jackknife = {
    deviations: new Map([...sizes].map(([bucket, size]) => [bucket, deviationOf(bucket, size)])),
    effectiveBuckets: effectiveBucketsOf(sizes),
  };
  const clusters = effectiveClusters(sizes, all);
  const variance = jackknifeVariance(jackknife);
  return {
    jackknife,
    /** The factor by which the rows count for less. Where no spread is seen, each cluster counts as one row. */
    inflation(rowVariance: number) {
      const designEffect =
        variance > 0 && rowVariance > 0 ? variance / rowVariance : kishSize(all) / clusters;
      return Math.max(1, designEffect) * (deviateOf(jackknife, alpha) / criticalValue(alpha)) ** 2;
    },
    /** A kind of cluster that is expected −ln α times is absent from a share α of samples, and may lie at either extreme. */
    unseen(least: number, greatest: number) {
      const share = -Math.log(alpha) / (clusters - Math.log(alpha));
      return { low: value + share * (least - value), high: value + share * (greatest - value) };
    },
  };
}
