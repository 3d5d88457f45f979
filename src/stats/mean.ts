import tQuantile from "@stdlib/stats-base-dists-t-quantile";
import type { Interval, Point } from "./interval.js";
import type { Mass } from "./proportion.js";

/** Σwx, Σwx², Σw²x and Σw²x², beside Σw and Σw². */
export interface Sample extends Mass {
  readonly sum: number;
  readonly squares: number;
  readonly weightedSum: number;
  readonly weightedSquares: number;
  /** The weight of the row that the sample may have missed. By default it is that of a typical one. */
  readonly unseenWeight?: number;
}

/**
 * A numeric model's figures have no natural bound, and a sample often misses the far end of a long tail. So the unseen
 * row lies this many times as far from the mean as the farthest one seen. A mean of squares rests most on that tail:
 * its unseen error is three times the largest seen in 30 rows or fewer, and falls to twice in many.
 */
const TAIL_STRETCH = {
  prediction: () => 2,
  error: () => 2,
  absoluteError: () => 2,
  squaredError: (size: number) => (2 + Math.min(1, 30 / size)) ** 2,
};

/**
 * A weighted mean with a t interval. Each end is worked out as if one more row had been seen at that end of
 * `range`, so that a small sample which missed a long tail, or shows no spread, is not given a narrow one.
 * For a numeric model's `measure`, that row lies beyond the range; but a column with nothing below 0 stays so.
 */
export function meanOf(
  sample: Sample,
  range: Interval,
  alpha: number,
  measure?: keyof typeof TAIL_STRETCH,
): Point {
  if (!measure) return meanWithin(sample, range, alpha);
  const value = sample.sum / sample.weight;
  const floor = range.low >= 0 ? 0 : -Infinity;
  const stretch = TAIL_STRETCH[measure](sample.weight ** 2 / sample.weightSquared);
  const beyond = (end: number) => Math.max(floor, value + stretch * (end - value));
  const mean = meanWithin(sample, { low: beyond(range.low), high: beyond(range.high) }, alpha);
  return { ...mean, low: Math.max(floor, mean.low) };
}

function meanWithin(sample: Sample, range: Interval, alpha: number): Point {
  const value = sample.sum / sample.weight;
  const size = sample.weight ** 2 / sample.weightSquared;
  const t = -tQuantile(alpha / 2, size);
  const w = sample.unseenWeight ?? sample.weightSquared / sample.weight;
  const end = (x: number, sign: number) => {
    const weight = sample.weight + w;
    const mean = (sample.sum + w * x) / weight;
    const scatter = sample.weightedSquares - 2 * mean * sample.weightedSum + mean ** 2 * sample.weightSquared;
    const variance = (Math.max(0, scatter) + (w * (x - mean)) ** 2) / weight ** 2;
    return mean + sign * t * Math.sqrt((variance * (size + 1)) / size);
  };
  return { value, low: Math.min(value, end(range.low, -1)), high: Math.max(value, end(range.high, 1)) };
}

/** A sample of this effective size whose mean has the given value and variance, so that an estimate can take a mean's limits. */
export function sampleWith(
  value: number,
  variance: number,
  { weight, weightSquared }: Pick<Sample, "weight" | "weightSquared">,
) {
  return {
    weight,
    weightSquared,
    sum: value * weight,
    squares: 0,
    weightedSum: value * weightSquared,
    weightedSquares: variance * weight ** 2 + value ** 2 * weightSquared,
  };
}
