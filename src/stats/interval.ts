export interface Interval {
  readonly low: number;
  readonly high: number;
}

/** A point estimate inside its interval. */
export interface Point extends Interval {
  readonly value: number;
}

/** The interval of `first − second`, by square-and-add (MOVER). On Wilson intervals it is Newcombe's. */
export function differenceOf(first: Point, second: Point): Point {
  const value = first.value - second.value;
  return {
    value,
    low: value - Math.sqrt((first.value - first.low) ** 2 + (second.high - second.value) ** 2),
    high: value + Math.sqrt((first.high - first.value) ** 2 + (second.value - second.low) ** 2),
  };
}

/**
 * The interval of `first / second`: every r for which the square-and-add interval of `first − r·second`
 * holds 0 (Donner and Zou's MOVER for ratios). Neither value may be below 0. The
 * upper end is infinite where `second` may be 0, and so is the value where it is 0.
 */
export function ratioOf(first: Point, second: Point): Point {
  return {
    value: first.value / second.value,
    low: leastRatio(first, second),
    high: 1 / leastRatio(second, first),
  };
}

// The quadratic's smaller root, in the form that does not cancel.
function leastRatio(above: Point, below: Point): number {
  if (above.low <= 0) return 0;
  const product = above.value * below.value;
  const constant = above.low * (2 * above.value - above.low);
  const leading = below.high * (2 * below.value - below.high);
  return constant / (product + Math.sqrt(Math.max(0, product ** 2 - constant * leading)));
}
