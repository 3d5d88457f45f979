// A linear-fractional program of one special shape, solved some fifty times quicker than by the simplex method.
import type { Interval } from "./interval.js";
import { clamp } from "./span.js";

/** An amount that may be taken in any part. Each unit taken adds to the numerator and the denominator. */
export interface Stock {
  readonly size: number;
  readonly numerator: number;
  readonly denominator: number;
}

/** The total taken from a pool's stocks must lie in `taken`. */
export interface Pool {
  readonly stocks: readonly Stock[];
  readonly taken: Interval;
}

export interface RatioProblem {
  /** With nothing taken. */
  readonly numerator: number;
  readonly denominator: number;
  readonly first: Pool;
  readonly second: Pool;
  /** The first pool's share of all that is taken. */
  readonly share: Interval;
}

/** Whether some totals meet both pools' limits and the share. */
export function isFeasible(first: Interval, second: Interval, share: Interval): boolean {
  const slack = 1e-9 * (first.high + second.high);
  return (
    first.low <= first.high + slack &&
    second.low <= second.high + slack &&
    share.low <= share.high + 1e-12 &&
    first.low * (1 - share.high) <= share.high * second.high + slack &&
    share.low * second.low <= first.high * (1 - share.low) + slack
  );
}

/**
 * The least and greatest ratio of a feasible problem whose numerator is always from 0 to its denominator.
 * Null where the denominator can only be 0.
 */
export function ratioRange(problem: RatioProblem): Interval | null {
  const scale = problem.denominator + problem.first.taken.high + problem.second.taken.high;
  const noise = 1e-11 * scale;
  if (best(problem, 0, 1).denominator <= noise) return null;
  // Dinkelbach's method: each step finds a corner with a better ratio, and there are few corners.
  const extreme = (sign: number) => {
    let ratio = sign > 0 ? 0 : 1;
    for (;;) {
      const { numerator, denominator } = best(problem, sign, -sign * ratio);
      if (sign * (numerator - ratio * denominator) <= noise / 10 || denominator <= noise) return ratio;
      ratio = numerator / denominator;
    }
  };
  const [low, high] = [Math.max(0, extreme(-1)), Math.min(1, extreme(1))];
  return { low: Math.min(low, high), high };
}

/** The feasible choice with the most `ofNumerator` × numerator + `ofDenominator` × denominator. */
function best(problem: RatioProblem, ofNumerator: number, ofDenominator: number) {
  const gain = (stock: Omit<Stock, "size">) =>
    ofNumerator * stock.numerator + ofDenominator * stock.denominator;
  const ranked = ({ stocks, taken }: Pool) => {
    let wanted = 0;
    for (const stock of stocks) if (gain(stock) > 0) wanted += stock.size;
    return {
      order: stocks.toSorted((one, other) => gain(other) - gain(one)),
      wanted: clamp(wanted, taken),
      taken,
    };
  };
  const [first, second] = [ranked(problem.first), ranked(problem.second)];
  const taking = (fromFirst: number, fromSecond: number) => {
    const total = { numerator: problem.numerator, denominator: problem.denominator };
    take(first.order, fromFirst, total);
    take(second.order, fromSecond, total);
    return total;
  };

  const wanted = first.wanted + second.wanted;
  const share = wanted > 0 ? clamp(first.wanted / wanted, problem.share) : 0;
  if (wanted === 0 || share === first.wanted / wanted) return taking(first.wanted, second.wanted);

  // The best choice then lies on the limit that was broken, where a stock runs out or at an end.
  const range = { low: 0, high: Infinity };
  const corners = [0];
  for (const [{ order, taken }, part] of [
    [first, share],
    [second, 1 - share],
  ] as const) {
    if (part === 0) continue;
    range.low = Math.max(range.low, taken.low / part);
    range.high = Math.min(range.high, taken.high / part);
    let total = 0;
    for (const { size } of order) {
      total += size;
      corners.push(total / part);
    }
  }
  return corners
    .map((corner) => taking(share * clamp(corner, range), (1 - share) * clamp(corner, range)))
    .reduce((most, choice) => (gain(choice) > gain(most) ? choice : most));
}

function take(
  order: readonly Stock[],
  amount: number,
  total: { numerator: number; denominator: number },
): void {
  let left = amount;
  for (const { size, numerator, denominator } of order) {
    const part = Math.min(size, left);
    total.numerator += part * numerator;
    total.denominator += part * denominator;
    left -= part;
  }
}
