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

/** A ratio's two sums, or what a unit of each is worth. */
interface Fraction {
  numerator: number;
  denominator: number;
}

const gainOf = (worth: Fraction, { numerator, denominator }: Fraction) =>
  worth.numerator * numerator + worth.denominator * denominator;

/** The stocks from the most gainful to the least. On the usual few, an insertion sort is far quicker than `sort`. */
function ranked({ stocks }: Pool, worth: Fraction): Stock[] {
  if (stocks.length > 16) return stocks.toSorted((one, other) => gainOf(worth, other) - gainOf(worth, one));
  const order = stocks.slice();
  for (let next = 1; next < order.length; next++) {
    const stock = order[next] as Stock;
    const gain = gainOf(worth, stock);
    let place = next;
    for (; place > 0 && gainOf(worth, order[place - 1] as Stock) < gain; place--)
      order[place] = order[place - 1] as Stock;
    order[place] = stock;
  }
  return order;
}

/** How much of a pool is best taken, if the other pool is ignored. */
function wantedOf({ stocks, taken }: Pool, worth: Fraction): number {
  let wanted = 0;
  for (const stock of stocks) if (gainOf(worth, stock) > 0) wanted += stock.size;
  return clamp(wanted, taken);
}

/** The feasible choice with the most `ofNumerator` × numerator + `ofDenominator` × denominator. */
function best(problem: RatioProblem, ofNumerator: number, ofDenominator: number): Fraction {
  const { first, second } = problem;
  const worth = { numerator: ofNumerator, denominator: ofDenominator };
  const firstOrder = ranked(first, worth);
  const secondOrder = ranked(second, worth);
  const taking = (fromFirst: number, fromSecond: number) => {
    const total = { numerator: problem.numerator, denominator: problem.denominator };
    take(firstOrder, fromFirst, total);
    take(secondOrder, fromSecond, total);
    return total;
  };

  const firstWanted = wantedOf(first, worth);
  const secondWanted = wantedOf(second, worth);
  const wanted = firstWanted + secondWanted;
  const share = wanted > 0 ? clamp(firstWanted / wanted, problem.share) : 0;
  if (wanted === 0 || share === firstWanted / wanted) return taking(firstWanted, secondWanted);

  // The best choice then lies on the limit that was broken, where a stock runs out or at an end.
  const range = { low: 0, high: Infinity };
  const corners = [0];
  const addCorners = (order: readonly Stock[], taken: Interval, part: number) => {
    if (part === 0) return;
    range.low = Math.max(range.low, taken.low / part);
    range.high = Math.min(range.high, taken.high / part);
    let total = 0;
    for (const { size } of order) {
      total += size;
      corners.push(total / part);
    }
  };
  addCorners(firstOrder, first.taken, share);
  addCorners(secondOrder, second.taken, 1 - share);

  let most: Fraction | undefined;
  let tried: number | undefined;
  for (const corner of corners) {
    const total = clamp(corner, range);
    if (total === tried) continue;
    tried = total;
    const choice = taking(share * total, (1 - share) * total);
    if (!most || gainOf(worth, choice) > gainOf(worth, most)) most = choice;
  }
  return most as Fraction;
}

function take(order: readonly Stock[], amount: number, total: Fraction): void {
  let left = amount;
  for (const { size, numerator, denominator } of order) {
    const part = Math.min(size, left);
    total.numerator += part * numerator;
    total.denominator += part * denominator;
    left -= part;
  }
}
