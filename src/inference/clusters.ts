// Shares and means of rows that come in clusters. Cells without buckets get the interval of independent rows.

import { groupBy } from "../collections/group-by.js";
import { sum } from "../collections/sum.js";
import { BUCKETS } from "../counts/query/formula.js";
import type { Summed } from "../counts/table.js";
import { addTallies, NO_MOMENTS, reweigh, type Tally, totalOf } from "../counts/tally.js";
import type { Interval } from "../stats/interval.js";
import {
  type ByBucket,
  deviateOf,
  effectiveBucketsOf,
  farther,
  type Jackknife,
  jackknifeVariance,
} from "../stats/jackknife.js";
import { meanOf } from "../stats/mean.js";
import { criticalValue, type Mass, proportion, weightedProportion } from "../stats/proportion.js";
import { clamp, overlap } from "../stats/span.js";
import { withUnseen } from "../stats/unseen.js";
import { type ClusteredPoint, clusteredPoint, unclustered } from "./clustered-point.js";
import { weightIn } from "./design.js";
import { leftOut } from "./influence.js";
import type { Bucketed } from "./statistic.js";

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

/** The same rows, each with its weight multiplied by `factor`. */
export function reweighed(cells: readonly Bucketed[], factor: number): readonly Bucketed[] {
  return factor === 1 ? cells : cells.map(({ bucket, tally }) => ({ bucket, tally: reweigh(tally, factor) }));
}

/** The sums of a sample with the same values, whose sampling variance is greater by `factor`. */
export function lessCertain(tally: Tally, factor: number): Tally {
  const { products } = tally;
  return {
    ...tally,
    weightSquared: factor * tally.weightSquared,
    heaviest: factor * tally.heaviest,
    moments: tally.moments.map((moments) => ({
      ...moments,
      weightedSum: factor * moments.weightedSum,
      weightedSquares: factor * moments.weightedSquares,
    })),
    ...(products && { products: { ...products, squared: products.squared.map((value) => factor * value) } }),
  };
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
  const { jackknife, inflation } = clusteringOf(value, bucketSizes(yes), sizes, all, alpha);
  const size = kishSize(all) / inflation((value * (1 - value)) / kishSize(all));
  const smaller = proportion(value * size, size, alpha);
  const range = { low: 0, high: 1 };
  const room = withUnseen({ low: value, high: value }, range, effectiveClusters(sizes, all), alpha);
  // Where every row went one way, the whole interval is room for unseen clusters.
  const [seen, unseen] =
    value > 0 && value < 1 ? [farther(byRows, smaller), room] : [byRows, farther(room, smaller)];
  return clusteredPoint({ ...jackknife, byRows, seen, unseen }, range, alpha);
}

/**
 * An unseen cluster lies as far out as the farthest row. But a few clusters often miss the end of a long tail of
 * clusters, so it lies at least `ofCluster` times as far as the farthest of those, and farther by as much as that
 * exceeds the farthest on the other side. It is never more than `ofRow` times as far as the row.
 */
const TAIL_STRETCH = { ofCluster: 3, ofRow: 2.5 };

/** The mean of a summed column over cells that have some weight. */
export function clusteredMean(
  cells: readonly Bucketed[],
  summed: Omit<Summed, "column">,
  alpha: number,
): ClusteredPoint {
  const momentsOf = (tally: Tally) => tally.moments[summed.index] ?? NO_MOMENTS;
  const all = totalOf(cells);
  const sample = { ...all, ...momentsOf(all) };
  const range = { low: summed.extremes.least, high: summed.extremes.greatest };
  const byRows = meanOf(sample, range, alpha, summed.measure);
  const sizes = bucketSizes(cells);
  if (sizes.size === 0) return unclustered(byRows);
  const { value } = byRows;
  const sums = bucketSizes(cells, (tally) => momentsOf(tally).sum);
  const { jackknife, inflation } = clusteringOf(value, sums, sizes, all, alpha);
  const scatter = sample.weightedSquares - 2 * value * sample.weightedSum + value ** 2 * sample.weightSquared;
  const factor = inflation(scatter / all.weight ** 2);
  const smaller = lessCertain(all, factor);
  const fewerRows = meanOf({ ...smaller, ...momentsOf(smaller) }, range, alpha, summed.measure);
  const clusters = effectiveClusters(sizes, all);
  const farthest = (sign: number) =>
    clusters * Math.max(...[...jackknife.deviations.values()].map((each) => sign * each));
  const beyond = (end: keyof Interval, sign: number) => {
    const row = sign * (range[end] - value);
    const cluster = TAIL_STRETCH.ofCluster * farthest(sign) + Math.max(0, farthest(sign) - farthest(-sign));
    return value + sign * clamp(cluster, { low: row, high: TAIL_STRETCH.ofRow * row });
  };
  const tails = { low: beyond("low", -1), high: beyond("high", 1) };
  const unseen = overlap(withUnseen({ low: value, high: value }, tails, clusters, alpha), range);
  const seen = farther(byRows, overlap(fewerRows, range));
  return clusteredPoint({ ...jackknife, byRows, seen, unseen }, range, alpha);
}

const kishSize = ({ weight, weightSquared }: Mass) => weight ** 2 / weightSquared;

/**
 * The number of equal clusters that would be as informative. Hashing scatters clusters at random, so the
 * buckets' sizes vary by as much as the clusters are few or uneven.
 */
export function effectiveClusters(sizes: ByBucket, all: Mass): number {
  const even = all.weight / BUCKETS;
  const scatter = sum(sizes.values(), (size) => (size - even) ** 2) + (BUCKETS - sizes.size) * even ** 2;
  return Math.min(kishSize(all), (all.weight ** 2 * (1 - 1 / BUCKETS)) / scatter);
}

/** Deviations this small, beside the value, come from rounding. */
const ROUNDING = 1e-12;

/** What clusters do to `value`, which is the total of `sums` over that of `sizes`. */
function clusteringOf(value: number, sums: ByBucket, sizes: ByBucket, all: Mass, alpha: number) {
  const deviationOf = (bucket: number, size: number) => {
    const deviation = leftOut(((sums.get(bucket) ?? 0) - value * size) / all.weight, size / all.weight);
    return sizes.size > 1 && Math.abs(deviation) > ROUNDING * Math.abs(value) ? deviation : 0;
  };
  const jackknife: Jackknife = {
    deviations: new Map([...sizes].map(([bucket, size]) => [bucket, deviationOf(bucket, size)])),
    effectiveBuckets: effectiveBucketsOf(sizes),
  };
  return {
    jackknife,
    inflation: (rowVariance: number) => inflationOf(jackknife, rowVariance, sizes, all, alpha),
  };
}

/** The factor by which clustered rows count for less. Where no spread is seen, each cluster counts as one row. */
export function inflationOf(
  jackknife: Jackknife,
  rowVariance: number,
  sizes: ByBucket,
  all: Mass,
  alpha: number,
): number {
  const variance = jackknifeVariance(jackknife);
  const designEffect =
    variance > 0 && rowVariance > 0 ? variance / rowVariance : kishSize(all) / effectiveClusters(sizes, all);
  return Math.max(1, designEffect) * (deviateOf(jackknife, alpha) / criticalValue(alpha)) ** 2;
}

/** The greatest such factor for the share of any one kind among the cells. It is 1 without buckets. */
export function greatestInflation<C extends Bucketed>(
  cells: readonly C[],
  kindOf: (cell: C) => unknown,
  alpha: number,
): number {
  const sizes = bucketSizes(cells);
  if (sizes.size === 0) return 1;
  const all = { weight: weightIn(cells), weightSquared: sum(cells, ({ tally }) => tally.weightSquared) };
  return [...groupBy(cells, kindOf).values()].reduce((most, kind) => {
    const share = weightIn(kind) / all.weight;
    const { inflation } = clusteringOf(share, bucketSizes(kind), sizes, all, alpha);
    return share > 0 ? Math.max(most, inflation((share * (1 - share)) / kishSize(all))) : most;
  }, 1);
}
