// What thresholds are chosen to make best.

import { totalOf } from "../../counts/tally.js";
import type { BucketedConfusion } from "../../fairness/confusion.js";
import { type Estimate, estimated, undefinedBecause } from "../../fairness/estimate.js";
import { rateValue } from "../../fairness/exact.js";
import { type Confusion, coefficients, fBeta, OUTCOMES, RATES } from "../../fairness/metrics.js";
import { clusteredMean } from "../../inference/clusters.js";
import { InputError } from "../../spec/input-error.js";
import { msg } from "../../spec/message.js";
import { withUnseenRows } from "../../stats/proportion.js";

/** A ratio of two weighted sums of the confusion matrix. */
export interface Objective {
  readonly title: string;
  readonly numerator: Confusion;
  readonly denominator: Confusion;
  /** 1 to make it greatest, −1 to make it least. */
  readonly sign: 1 | -1;
  readonly estimate: (confusion: BucketedConfusion, alpha: number) => Estimate;
}

export interface ObjectiveSettings {
  readonly objective?: "accuracy" | "f-beta" | "cost";
  readonly beta?: number;
  readonly falsePositiveCost?: number;
  readonly falseNegativeCost?: number;
}

export const dot = (weights: Confusion, { tp, fp, fn, tn }: Confusion) =>
  weights.tp * tp + weights.fp * fp + weights.fn * fn + weights.tn * tn;

export function objectiveAt({ numerator, denominator }: Objective, confusion: Confusion): number {
  return dot(numerator, confusion) / (dot(denominator, confusion) || 1);
}

export function objectiveOf({
  objective,
  beta,
  falsePositiveCost,
  falseNegativeCost,
}: ObjectiveSettings): Objective {
  const priced = falsePositiveCost !== undefined || falseNegativeCost !== undefined;
  const name = objective ?? (priced ? "cost" : beta === undefined ? "accuracy" : "f-beta");
  if (beta !== undefined && name !== "f-beta")
    throw new InputError(msg`--beta is only for --objective=f-beta. Leave it out.`);
  if (priced && name !== "cost")
    throw new InputError(msg`The costs of errors are only for --objective=cost. Leave them out.`);
  if (name !== "cost") {
    const rate = name === "accuracy" ? RATES.accuracy : fBeta(beta ?? 1);
    return {
      title: rate.title,
      ...coefficients(rate),
      sign: 1,
      estimate: (confusion, alpha) => rateValue(rate, confusion, alpha).estimate,
    };
  }
  const numerator = { tp: 0, fp: falsePositiveCost ?? 1, fn: falseNegativeCost ?? 1, tn: 0 };
  const { denominator } = coefficients(RATES.accuracy);
  const estimate = (confusion: BucketedConfusion, alpha: number) => {
    const cells = OUTCOMES.flatMap((outcome) =>
      confusion[outcome].map(({ bucket, tally }) => {
        const [{ weight, weightSquared }, price] = [tally, numerator[outcome]];
        const moments = {
          sum: weight * price,
          squares: weight * price ** 2,
          weightedSum: weightSquared * price,
          weightedSquares: weightSquared * price ** 2,
        };
        return { bucket, tally: { ...tally, moments: [moments] } };
      }),
    );
    const sample = totalOf(cells);
    if (sample.weight === 0) return undefinedBecause("no row was kept back");
    const most = Math.max(numerator.fp, numerator.fn);
    const cost = clusteredMean(cells, { index: 0, extremes: { least: 0, greatest: most } }, alpha);
    return estimated(
      withUnseenRows({ ...cost, low: Math.max(0, cost.low) }, sample, alpha, { low: 0, high: most }),
    );
  };
  return { title: "Cost per row", numerator, denominator, sign: -1, estimate };
}
