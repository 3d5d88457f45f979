// The sampling error of an estimate from clustered rows, found by leaving out one bucket of clusters at a time.

import tQuantile from "@stdlib/stats-base-dists-t-quantile";
import { sum } from "../collections/sum.js";
import type { Interval, Point } from "./interval.js";
import { criticalValue } from "./proportion.js";

/** A number for each bucket that holds rows. */
export type ByBucket = ReadonlyMap<number, number>;

export interface Jackknife {
  /** The estimate less its value without each bucket. It is empty where rows are not clustered. */
  readonly deviations: ByBucket;
  /** The number of equal buckets that would be as informative. */
  readonly effectiveBuckets: number;
}

const sumOfSquares = (values: ByBucket) => sum(values.values(), (value) => value ** 2);

export function effectiveBucketsOf(sizes: ByBucket): number {
  return sum(sizes.values(), (size) => size) ** 2 / sumOfSquares(sizes) || 0;
}

export function jackknifeVariance({ deviations }: Jackknife): number {
  return deviations.size > 1 ? (1 - 1 / deviations.size) * sumOfSquares(deviations) : 0;
}

/** Student's deviate. A few large buckets leave few degrees of freedom, however many small ones there are. */
export function deviateOf({ effectiveBuckets }: Jackknife, alpha: number): number {
  return -tQuantile(alpha / 2, Math.max(1, effectiveBuckets - 1));
}

/** The correlation of two estimates that share clusters. It is 0 where either shows no spread. */
export function jackknifeCorrelation(one: Jackknife, other: Jackknife): number {
  const scale = Math.sqrt(sumOfSquares(one.deviations) * sumOfSquares(other.deviations));
  const products = sum(one.deviations, ([bucket, own]) => own * (other.deviations.get(bucket) ?? 0));
  return scale > 0 ? Math.max(-1, Math.min(1, products / scale)) : 0;
}

/** The lower confidence limit of a correlation that was seen in this many buckets, on Fisher's scale. */
export function loweredCorrelation(seen: number, buckets: number, alpha: number): number {
  return Math.tanh(Math.atanh(seen) - criticalValue(alpha) / Math.sqrt(Math.max(buckets - 3, 1)));
}

/**
 * Jackknife limits for any estimate. `valueWithout(null)` is the estimate itself, and if that is null so is the answer.
 * `arms` has the weight in each bucket of each set of rows that it rests on, such as a gap's two groups. Where one
 * bucket holds a whole arm, or the estimate needs one, the limits are infinite. With no buckets they equal the value.
 * Alone they cover too seldom, so take the `farther` of them and the interval by rows.
 */
export function jackknifeLimits(
  valueWithout: (bucket: number | null) => number | null,
  arms: readonly ByBucket[],
  alpha: number,
): (Point & Jackknife) | null {
  const value = valueWithout(null);
  if (value === null) return null;
  const filled = arms.filter((sizes) => sizes.size > 0);
  const deviations = new Map<number, number>();
  const jackknife = { deviations, effectiveBuckets: Math.min(...filled.map(effectiveBucketsOf)) };
  const within = (reach: number) => ({ value, low: value - reach, high: value + reach, ...jackknife });
  if (filled.length === 0) return within(0);
  const unlimited = { value, low: -Infinity, high: Infinity, ...jackknife, deviations: new Map() };
  if (filled.some((sizes) => sizes.size === 1)) return unlimited;
  for (const bucket of new Set(filled.flatMap((sizes) => [...sizes.keys()]))) {
    const without = valueWithout(bucket);
    if (without === null || !Number.isFinite(value - without)) return unlimited;
    deviations.set(bucket, value - without);
  }
  return within(deviateOf(jackknife, alpha) * Math.sqrt(jackknifeVariance(jackknife)));
}

/** The first interval, with each end taken as far as any of the others reaches. */
export function farther<T extends Interval>(interval: T, ...others: readonly (Interval | null)[]): T {
  const all = [interval, ...others.filter((other) => other !== null)];
  return {
    ...interval,
    low: Math.min(...all.map(({ low }) => low)),
    high: Math.max(...all.map(({ high }) => high)),
  };
}
