// The arithmetic of a change: from two spans to their difference, and to the change in size.

import { bounded, type Estimate, estimated, intervalOf } from "../../fairness/estimate.js";
import type { Interval } from "../../stats/interval.js";
import { clamp, type Span, spanDifference } from "../../stats/span.js";

/** Ratios are compared by their logarithms, so that 0.5 and 2 are gaps of one size. */
export const CHANGE_SCALES = {
  difference: { to: (value: number) => value, from: (value: number) => value },
  ratio: { to: Math.log, from: Math.exp },
} as const;
export type ChangeScale = (typeof CHANGE_SCALES)[keyof typeof CHANGE_SCALES];

/** A defined estimate as a span. `bounds` are a bounded one's ends before sampling error, where they are known. */
export function spanOnScale(estimate: Estimate, { to }: ChangeScale, bounds?: Interval | null): Span | null {
  const interval = intervalOf(estimate);
  if (!interval) return null;
  const inner =
    estimate.value === null ? (bounds ?? interval) : { low: estimate.value, high: estimate.value };
  return { least: to(inner.low), greatest: to(inner.high), low: to(interval.low), high: to(interval.high) };
}

/** `first − second`. At a correlation of −1 their errors add up in full, which holds however they are related. */
export function changeBetween(first: Span, second: Span, correlation: number): Interval {
  const finite = [first, second].every(({ low, high }) => Number.isFinite(high - low));
  return finite
    ? spanDifference(first, second, correlation)
    : { low: first.low - second.high, high: first.high - second.low };
}

/**
 * The range of |after| − |before|, given intervals of their difference and their sum. It equals
 * sign(difference × sum) × min(|difference|, |sum|), which is monotone in each, so its extremes lie at the corners.
 */
export function sizeChangeWithin(difference: Interval, total: Interval): Interval {
  const corners = [difference.low, difference.high].flatMap((one) =>
    [total.low, total.high].map(
      (other) => Math.sign(one) * Math.sign(other) * Math.min(Math.abs(one), Math.abs(other)) + 0,
    ),
  );
  return { low: Math.min(...corners), high: Math.max(...corners) };
}

/** An interval that is no wider than `most` allows, and holds its value if it has one. */
export function estimateOnScale(
  interval: Interval,
  value: number,
  { from }: ChangeScale,
  most: number,
): Estimate {
  const range = { low: -most, high: most };
  const [low, high] = [clamp(interval.low, range), clamp(interval.high, range)];
  if (!Number.isFinite(value)) return bounded({ low: from(low), high: from(high) });
  return estimated({
    value: from(value),
    low: from(Math.min(low, value)),
    high: from(Math.max(high, value)),
  });
}
