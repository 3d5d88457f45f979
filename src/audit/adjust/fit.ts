// Fits the chance of being in the group, and the outcome. The gap stays right if either fit is (Robinson 1988).

import { sum } from "../../collections/sum.js";
import { type ControlColumn, logistic, type Models } from "../../counts/query/fitted.js";
import { totalOf } from "../../counts/tally.js";
import { greatestInflation } from "../../inference/clusters.js";
import { fitLinear, fitLogistic, linearValues, sumOfProducts, termTotals } from "../../stats/regression.js";
import { basisOf, byControl, predictorOf, rowTermsOf, withoutGroupTerm } from "./basis.js";
import { giveawayAmong } from "./giveaway.js";
import { type Overlap, overlapOf } from "./overlap.js";
import type { FittedRow } from "./sides.js";

export interface Fit extends Overlap {
  readonly models: Models;
  readonly giveaway: string | null;
  /** The factor by which fitting these models adds to the gap's variance. */
  readonly inflation: number;
  /** About how much of the raw gap goes with each control, by its terms in the outcome's model. */
  readonly contributions: readonly number[];
}

const RIDGE = 0.1;
/** In log likelihood. Stopping this near the best fit moves no coefficient by over a seventh of its standard error. */
const TOLERANCE = 0.01;
/** With fewer rows than this for each term, the fit takes up too much of the residuals to tell their spread. */
const LEAST_ROWS_PER_TERM = 3;

export function effectiveCount(rows: readonly FittedRow[]): number {
  const { weight, weightSquared } = totalOf(rows);
  return weight ** 2 / weightSquared;
}

/** Null where there are too few rows for the controls. `rowsInAll` counts the smaller side's, in the sample and out. */
export function fitModels(
  controls: readonly ControlColumn[],
  sides: readonly [group: readonly FittedRow[], reference: readonly FittedRow[]],
  { isRate, rowsInAll }: { readonly isRate: boolean; readonly rowsInAll: readonly number[] },
): Fit | null {
  const totals = sides.map((side) => totalOf(side));
  const rows = sides.flatMap((side, place) =>
    side.map(({ values, bucket, tally, outcome }) => ({
      values,
      bucket,
      tally,
      outcome,
      isGroup: place === 0,
      share: tally.weight / (totals[place]?.weight ?? 1),
    })),
  );
  // Where whole clusters are in one group, it is clusters that the fit learns from.
  const clustering = greatestInflation(rows, ({ isGroup }) => isGroup, 0.5);
  const sizes = sides.map((side) => effectiveCount(side) / clustering);
  const [size, smaller] = [sum(sizes, Number), sizes.indexOf(Math.min(...sizes))];
  const basis = basisOf(controls, rows, sizes[smaller] ?? 0);
  if (size < LEAST_ROWS_PER_TERM * basis.terms) return null;

  const terms = rowTermsOf(basis, rows);
  const column = (of: (row: (typeof rows)[number]) => number) => new Float64Array(rows.map(of));
  // The ridge is measured against rows of the smaller side, each of weight 1.
  const { weight = 1, weightSquared = 1, rows: drawn = 1 } = totals[smaller] ?? {};
  const weights = column(({ tally }) => (tally.weight * weight) / weightSquared);
  const plain = { rows: withoutGroupTerm(terms), weights, ridge: RIDGE };
  const group = fitLogistic({ ...plain, outcomes: column(({ isGroup }) => Number(isGroup)) }, TOLERANCE);
  const regression = { ...plain, rows: terms, outcomes: column(({ outcome }) => outcome) };
  const outcome = isRate ? fitLogistic(regression, TOLERANCE).coefficients : fitLinear(regression);

  const effect = outcome.at(-1) ?? 0;
  const logOdds = linearValues(plain.rows, outcome);
  const overlapping = group.chances.map((chance, row) => chance * (1 - chance) * (weights[row] ?? 0));
  const gap =
    sumOfProducts(
      overlapping,
      logOdds.map((value) => logistic(value + effect) - logistic(value)),
    ) / sum(overlapping, Number);
  const slope = isRate
    ? sumOfProducts(
        column(({ share }) => share / 2),
        logOdds.map((value) => logistic(value) * logistic(-value)),
      )
    : 1;
  const termGaps = termTotals(
    terms,
    column(({ isGroup, share }) => (isGroup ? share : -share)),
  );

  // The two fits' errors multiply. That is slight beside the sample's own error, but more rows outside it do not shrink it.
  const outside = (rowsInAll[smaller] ?? drawn) / drawn - 1;
  return {
    models: {
      controls,
      positions: basis.positions,
      hats: basis.hats,
      group: predictorOf(basis, group.coefficients),
      outcome: predictorOf(basis, outcome),
      rate: isRate ? { effect, gap: gap || 0 } : null,
    },
    inflation: size / (size - 2 * basis.terms) + (outside * basis.terms) / size,
    contributions: byControl(
      basis,
      termGaps.map((difference, term) => slope * difference * (outcome[term] ?? 0)),
    ),
    giveaway: isRate ? giveawayAmong(controls, rows) : null,
    ...overlapOf(controls, basis, rows, group.chances, (totals[0]?.weight ?? 1) / (totals[1]?.weight ?? 1)),
  };
}
