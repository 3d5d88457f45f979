// What thresholds are chosen to make best.

import { sum } from "../../collections/sum.js";
import type { TalliedConfusion } from "../../fairness/confusion.js";
import { type Estimate, estimated, undefinedBecause } from "../../fairness/estimate.js";
import { rateEstimate } from "../../fairness/exact.js";
import { type Confusion, coefficients, fBeta, OUTCOMES, RATES } from "../../fairness/metrics.js";
import { InputError } from "../../spec/input-error.js";
import { meanOf } from "../../stats/mean.js";
import { withUnseenRows } from "../../stats/proportion.js";

/** A ratio of two weighted sums of the confusion matrix. */
export interface Objective {
  readonly title: string;
  readonly numerator: Confusion;
  readonly denominator: Confusion;
  /** 1 to make it greatest, −1 to make it least. */
  readonly sign: 1 | -1;
  readonly estimate: (confusion: TalliedConfusion, alpha: number) => Estimate;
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
    throw new InputError("--beta is only for --objective f-beta. Leave it out.");
  if (priced && name !== "cost")
    throw new InputError("The costs of errors are only for --objective cost. Leave them out.");
  if (name !== "cost") {
    const rate = name === "accuracy" ? RATES.accuracy : fBeta(beta ?? 1);
    return {
      title: rate.title,
      ...coefficients(rate),
      sign: 1,
      estimate: (confusion, alpha) => rateEstimate(rate, confusion, alpha),
    };
  }
  const numerator = { tp: 0, fp: falsePositiveCost ?? 1, fn: falseNegativeCost ?? 1, tn: 0 };
  const { denominator } = coefficients(RATES.accuracy);
  const estimate = (confusion: TalliedConfusion, alpha: number) => {
    const total = (mass: "weight" | "weightSquared", power: number) =>
      sum(OUTCOMES, (outcome) => confusion[outcome][mass] * numerator[outcome] ** power);
    const sample = {
      weight: total("weight", 0),
      weightSquared: total("weightSquared", 0),
      heaviest: Math.max(...OUTCOMES.map((outcome) => confusion[outcome].heaviest)),
      sum: total("weight", 1),
      squares: total("weight", 2),
      weightedSum: total("weightSquared", 1),
      weightedSquares: total("weightSquared", 2),
    };
    if (sample.weight === 0) return undefinedBecause("no row was kept back");
    const most = Math.max(numerator.fp, numerator.fn);
    const cost = meanOf(sample, { low: 0, high: most }, alpha);
    // As a share of the greatest cost, it is stretched like any share for the heavy rows that a sample may miss.
    const share = cost.value / (most || 1);
    const unseen = withUnseenRows({ value: share, low: share, high: share }, sample, alpha);
    return estimated({
      value: cost.value,
      low: Math.max(0, Math.min(cost.low, most * unseen.low)),
      high: Math.max(cost.high, most * unseen.high),
    });
  };
  return { title: "Cost per row", numerator, denominator, sign: -1, estimate };
}
