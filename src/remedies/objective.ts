// What thresholds are chosen to make best.
import { unweighted } from "../counts/tally.js";
import { mapConfusion } from "../fairness/confusion.js";
import { type Estimate, estimated, undefinedBecause } from "../fairness/estimate.js";
import { rateEstimate } from "../fairness/exact.js";
import { type Confusion, coefficients, fBeta, RATES, type Rate } from "../fairness/metrics.js";
import { InputError } from "../spec/input-error.js";
import { meanOf } from "../stats/mean.js";

/** A ratio of two weighted sums of the confusion matrix. */
export interface Objective {
  readonly title: string;
  readonly numerator: Confusion;
  readonly denominator: Confusion;
  /** 1 to make it greatest, −1 to make it least. */
  readonly sign: 1 | -1;
  readonly estimate: (confusion: Confusion, alpha: number) => Estimate;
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

export function estimateRate(rate: Rate, confusion: Confusion, alpha: number): Estimate {
  return rateEstimate(
    rate,
    mapConfusion((outcome) => unweighted(confusion[outcome])),
    alpha,
  );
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
    throw new InputError("--beta is only for --objective f-beta. Leave it out.");
  if (priced && name !== "cost")
    throw new InputError("The costs of errors are only for --objective cost. Leave them out.");
  if (name !== "cost") {
    const rate = name === "accuracy" ? RATES.accuracy : fBeta(beta ?? 1);
    return {
      title: rate.title,
      ...coefficients(rate),
      sign: 1,
      estimate: (confusion, alpha) => estimateRate(rate, confusion, alpha),
    };
  }
  const numerator = { tp: 0, fp: falsePositiveCost ?? 1, fn: falseNegativeCost ?? 1, tn: 0 };
  const { denominator } = coefficients(RATES.accuracy);
  const estimate = (confusion: Confusion, alpha: number) => {
    const [rows, sum, squares] = [
      dot(denominator, confusion),
      dot(numerator, confusion),
      dot(
        mapConfusion((outcome) => numerator[outcome] ** 2),
        confusion,
      ),
    ];
    if (rows === 0) return undefinedBecause("no row was kept back");
    const sample = {
      weight: rows,
      weightSquared: rows,
      sum,
      squares,
      weightedSum: sum,
      weightedSquares: squares,
    };
    const cost = meanOf(sample, { low: 0, high: Math.max(numerator.fp, numerator.fn) }, alpha);
    return estimated({ ...cost, low: Math.max(0, cost.low) });
  };
  return { title: "Cost per row", numerator, denominator, sign: -1, estimate };
}
