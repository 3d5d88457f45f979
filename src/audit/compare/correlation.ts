// The correlation of two estimates that rest on the same rows, by the delta method.

import { sum } from "../../collections/sum.js";
import { criticalValue } from "../../stats/proportion.js";
import { PAIRED_ROWS, type PairedTotals } from "./totals.js";

/** A rate or mean in one side, as what each of the side's totals adds to it. With no `denominator` it is a count. */
export interface RatioOfTotals {
  readonly numerator: readonly number[];
  readonly denominator: readonly number[] | null;
  /** The slope, at the ratio's value, of the scale on which sides are compared. */
  readonly slope: (value: number) => number;
}

const dot = (first: readonly number[], second: readonly number[]) =>
  sum(first.keys(), (index) => (first[index] ?? 0) * (second[index] ?? 0));

/** How the first side's value, less any second side's, moves with each total. */
function gradientOf(
  { sums, units }: PairedTotals,
  { numerator, denominator, slope }: RatioOfTotals,
): number[] {
  return units.flatMap((_, side) => {
    const own = sums.slice(side * numerator.length, (side + 1) * numerator.length);
    const below = denominator ? dot(denominator, own) : 1;
    const value = dot(numerator, own) / below;
    const factor = ((side === 0 ? 1 : -1) * slope(value)) / below;
    return numerator.map((amount, index) => factor * (amount - value * (denominator?.[index] ?? 0)));
  });
}

/**
 * Errs low, which widens the interval of the two estimates' difference: from few clusters a correlation is itself
 * uncertain, so it is lowered to its own confidence limit. Where either estimate shows no spread it is 0.
 */
export function pairedCorrelation(
  totals: PairedTotals,
  ratios: readonly [RatioOfTotals, RatioOfTotals],
  alpha: number,
): number {
  const [first, second] = [gradientOf(totals, ratios[0]), gradientOf(totals, ratios[1])];
  const covariance = (one: readonly number[], other: readonly number[]) =>
    dot(
      one,
      totals.covariance.map((row) => dot(row, other)),
    );
  const found = covariance(first, second) / Math.sqrt(covariance(first, first) * covariance(second, second));
  if (!Number.isFinite(found)) return 0;
  // One or two clusters give a correlation of ±1 whatever the truth is.
  if (totals.buckets < 3) return -1;
  const margin = criticalValue(alpha) / Math.sqrt(Math.max(totals.buckets - 3, 1));
  return Math.tanh(Math.atanh(Math.max(-1, Math.min(1, found))) - margin);
}

/**
 * Adds a unit to each kind of row on which the models disagree, or more at a level above 95%. Without that, two
 * models that happen to agree on a sample would be taken to agree everywhere.
 */
export function withUnseenDisagreements(totals: PairedTotals, alpha: number): PairedTotals {
  const count = Math.max(1, criticalValue(alpha) / criticalValue(0.05)) ** 2;
  const added = totals.units.flatMap((unit) =>
    PAIRED_ROWS.map(({ before, after }) => (before === after ? 0 : unit)),
  );
  return {
    ...totals,
    sums: totals.sums.map((total, index) => total + count * (added[index] ?? 0)),
    covariance: totals.covariance.map((row, index) =>
      row.with(index, (row[index] ?? 0) + count * (added[index] ?? 0) ** 2),
    ),
  };
}
