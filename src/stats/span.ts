import { differenceOf, type Interval, type Point, ratioOf } from "./interval.js";

/** A quantity that the data place from `least` to `greatest`, and from `low` to `high` with sampling error. */
export interface Span extends Interval {
  readonly least: number;
  readonly greatest: number;
}

export function spanOf({ value, low, high }: Point): Span {
  return { least: value, greatest: value, low, high };
}

const lower = ({ least, low }: Span): Point => ({ value: least, low, high: least });
const upper = ({ greatest, high }: Span): Point => ({ value: greatest, low: greatest, high });

/** The spans' own widths add up; their sampling errors are squared and added. */
export function spanDifference(first: Span, second: Span, correlation = 0): Span {
  const { value: least, low } = differenceOf(lower(first), upper(second), correlation);
  const { value: greatest, high } = differenceOf(upper(first), lower(second), correlation);
  return { least, greatest, low, high };
}

/** Needs `second.high > 0`. `least` and `greatest` mean nothing where `second.greatest` is 0. */
export function spanRatio(first: Span, second: Span, correlation = 0): Span {
  const { value: least, low } = ratioOf(lower(first), upper(second), correlation);
  const { value: greatest, high } = ratioOf(upper(first), lower(second), correlation);
  return { least, low, greatest: second.least > 0 ? greatest : Infinity, high };
}

export function overlap(first: Interval, second: Interval): Interval {
  return { low: Math.max(first.low, second.low), high: Math.min(first.high, second.high) };
}

export function clamp(value: number, { low, high }: Interval): number {
  return Math.min(high, Math.max(low, value));
}

/**
 * Adds sampling error to bounds that are a function of independent estimates. `moved` holds, for each
 * estimate, the bounds with it alone at its confidence limits. The larger of its two effects counts,
 * whichever way it points: a bound has kinks, and the flat side of one would hide the error.
 */
export function withSamplingError(
  bounds: Interval,
  moved: readonly (readonly Interval[])[],
  range: Interval,
): Span {
  const reach = (end: keyof Interval) =>
    Math.hypot(
      ...moved.map((others) =>
        others.reduce((most, other) => Math.max(most, Math.abs(other[end] - bounds[end])), 0),
      ),
    );
  return {
    least: bounds.low,
    greatest: bounds.high,
    low: clamp(bounds.low - reach("low"), range),
    high: clamp(bounds.high + reach("high"), range),
  };
}
