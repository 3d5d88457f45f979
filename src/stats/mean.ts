import tQuantile from "@stdlib/stats-base-dists-t-quantile";
import type { Interval, Point } from "./interval.js";
import type { Mass } from "./proportion.js";

/** Σwx, Σwx², Σw²x and Σw²x², beside Σw and Σw². */
export interface Sample extends Mass {
  readonly sum: number;
  readonly squares: number;
  readonly weightedSum: number;
  readonly weightedSquares: number;
}

/**
 * A weighted mean with a t interval. Each end is worked out as if one more row had been seen at that end of
 * `range`, so that a small sample which missed a long tail, or shows no spread, is not given a narrow one.
 */
export function meanOf(sample: Sample, range: Interval, alpha: number): Point {
  const value = sample.sum / sample.weight;
  const size = sample.weight ** 2 / sample.weightSquared;
  const t = -tQuantile(alpha / 2, size);
  const w = sample.weightSquared / sample.weight;
  const end = (x: number, sign: number) => {
    const weight = sample.weight + w;
    const mean = (sample.sum + w * x) / weight;
    const scatter = sample.weightedSquares - 2 * mean * sample.weightedSum + mean ** 2 * sample.weightSquared;
    const variance = (Math.max(0, scatter) + (w * (x - mean)) ** 2) / weight ** 2;
    return mean + sign * t * Math.sqrt((variance * (size + 1)) / size);
  };
  return { value, low: Math.min(value, end(range.low, -1)), high: Math.max(value, end(range.high, 1)) };
}
