// Rates and means alike are ratios of two totals over the rows.

import { NO_MOMENTS, type Tally } from "../counts/tally.js";
import type { Sample } from "../stats/mean.js";

/** Some rows that are alike, and the bucket that their clusters were hashed to. */
export interface Bucketed {
  readonly bucket?: number | undefined;
  readonly tally: Tally;
}

/** What a row of weight 1 adds to the two totals. */
export interface RowTerms {
  readonly numerator: number;
  readonly denominator: number;
}

export const NOT_COUNTED: RowTerms = { numerator: 0, denominator: 0 };

export interface Statistic<C extends Bucketed> {
  readonly termsOf: (cell: C) => RowTerms;
  /** For a mean, the place in `Tally.moments` of the amount that multiplies each row's numerator. */
  readonly amount?: number | undefined;
}

/** The sums of an amount over some rows. With no amount, as in a rate, every row has 1. */
export function amountsIn(tally: Tally, amount: number | undefined): Sample {
  const { weight, weightSquared } = tally;
  const { sum, squares, weightedSum, weightedSquares } =
    amount === undefined
      ? { sum: weight, squares: weight, weightedSum: weightSquared, weightedSquares: weightSquared }
      : (tally.moments[amount] ?? NO_MOMENTS);
  return { weight, weightSquared, sum, squares, weightedSum, weightedSquares };
}
