export interface Interval {
  readonly low: number;
  readonly high: number;
}

/** A point estimate inside its interval. */
export interface Point extends Interval {
  readonly value: number;
}

/**
 * The interval of `first − second`, by square-and-add (Zou and Donner's MOVER). On Wilson intervals it is Newcombe's.
 * `correlation` is that of the two estimates, and is 0 where they rest on different rows.
 */
export function differenceOf(first: Point, second: Point, correlation = 0): Point {
  const value = first.value - second.value;
  const reach = (one: number, other: number) =>
    Math.sqrt(Math.max(0, one ** 2 + other ** 2 - 2 * correlation * one * other));
  return {
    value,
    low: value - reach(first.value - first.low, second.high - second.value),
    high: value + reach(first.high - first.value, second.value - second.low),
  };
}

/**
 * The interval of `first / second`: every r for which the square-and-add interval of `first − r·second`
 * holds 0 (Donner and Zou's MOVER for ratios). Neither value may be below 0. The
 * upper end is infinite where `second` may be 0, and so is the value where it is 0.
 */
export function ratioOf(first: Point, second: Point, correlation = 0): Point {
  return {
    value: first.value / second.value,
    low: leastRatio(first, second, correlation),
    high: 1 / leastRatio(second, first, correlation),
  };
}

// The quadratic's smaller root, in the form that does not cancel.
function leastRatio(above: Point, below: Point, correlation: number): number {
  if (above.low <= 0) return 0;
  const shared = correlation === 0 ? 0 : correlation * (above.value - above.low) * (below.high - below.value);
  const product = above.value * below.value - shared;
  const constant = above.low * (2 * above.value - above.low);
  const leading = below.high * (2 * below.value - below.high);
  return constant / (product + Math.sqrt(Math.max(0, product ** 2 - constant * leading)));
}
