// A weighted sum of the periods' gaps. A slope, a shift and an average are all of this form.

import { sum } from "../../collections/sum.js";
import type { GroupCounts } from "../../counts/table.js";
import { reweigh, totalOf } from "../../counts/tally.js";
import { cellsIn } from "../../fairness/confusion.js";
import { clusteredGap } from "../../fairness/contrast.js";
import { bounded, type Estimate, estimated, pointOf, undefinedBecause } from "../../fairness/estimate.js";
import type { Gap } from "../../fairness/estimator.js";
import { isMean, isRate, isScoreMetric, MEANS } from "../../fairness/metrics.js";
import { type ClusteredPoint, clusteredDifference, unclustered } from "../../inference/clustered-point.js";
import { independentReach, linkedReach, type SumTerm } from "../../inference/contrast.js";
import { bearsOn } from "../../proxy/partition.js";
import { hasBlanks } from "../blanks/set-aside.js";
import { type Observation, rowsCounted, type Series } from "./series.js";

export type WeightedPeriod = readonly [observation: Observation, weight: number];

/** Weights that average some periods, each by what it tells. */
export function averaging(observations: readonly Observation[], sign = 1): WeightedPeriod[] {
  const total = sum(observations, ({ information }) => information);
  return observations.map((each) => [each, (sign * each.information) / total]);
}

/** Weights that give the slope by weighted least squares, with the places' weighted mean and sum of squares. */
export function sloping(observations: readonly Observation[]) {
  const middle = sum(averaging(observations), ([{ place }, share]) => share * place);
  const spread = sum(observations, ({ place, information }) => information * (place - middle) ** 2);
  const terms = observations.map(
    (each): WeightedPeriod => [each, (each.information * (each.place - middle)) / spread],
  );
  return { terms, middle, spread };
}

/** The metric is a mean over known rows, so a weighted sum of periods is one mean of reweighted rows. */
function canPool({ subject, question, observations }: Series): boolean {
  const { metric } = question;
  // A score's fit is no mean of a column: pooled periods would rank one period's rows against another's.
  if (isScoreMetric(metric, subject.table)) return false;
  const isBounded = ({ gap }: Observation) => gap(1 - subject.spec.confidence).difference.kind === "bounded";
  if (hasBlanks(subject.table) && observations.some(isBounded)) return false;
  return (
    !bearsOn(subject.table, question) && (isRate(metric) || (isMean(metric) && !("root" in MEANS[metric])))
  );
}

/** The group's and the reference's value over some periods, in which each period has its weight's share. */
function pooledArms({ subject, question }: Series, terms: readonly WeightedPeriod[], alpha: number) {
  const armOf = (sideOf: (observation: Observation) => GroupCounts): ClusteredPoint | null => {
    const cells = terms.flatMap(([observation, weight]) => {
      const side = sideOf(observation);
      const factor = Math.abs(weight) / totalOf(rowsCounted(side, question)).weight;
      return cellsIn(side, question.stratum, question.band).map((cell) => ({
        ...cell,
        tally: reweigh(cell.tally, factor),
      }));
    });
    const pooled = { name: [], rows: totalOf(cells).rows, cells, checked: [] };
    const { estimate, clustered } = subject.estimator.metric(pooled, { ...question, alpha });
    const point = pointOf(estimate);
    return clustered ?? (point && unclustered(point));
  };
  const [own, other] = [armOf(({ group }) => group), armOf(({ subject }) => subject.reference)];
  return own && other && ([own, other] as const);
}

/** Adds up estimates by their own intervals. Bounds add in full, and so do errors for which `reachOf` gives null. */
export function addedUp(
  terms: readonly (readonly [estimate: Estimate, weight: number, influence?: Gap["influence"]])[],
  reachOf: (terms: readonly SumTerm[]) => number | null,
): Estimate {
  const points: SumTerm[] = [];
  let [value, low, high, fullLow, fullHigh] = [0, 0, 0, 0, 0];
  for (const [estimate, weight, influence] of terms) {
    if (estimate.kind === "undefined") return estimate;
    if (estimate.high === null) return undefinedBecause("a period's interval has no upper end");
    const ends = [weight * estimate.low, weight * estimate.high];
    [fullLow, fullHigh] = [fullLow + Math.min(...ends), fullHigh + Math.max(...ends)];
    if (estimate.value === null) [low, high] = [low + Math.min(...ends), high + Math.max(...ends)];
    else {
      value += weight * estimate.value;
      const reach = Math.max(estimate.value - estimate.low, estimate.high - estimate.value);
      points.push({ weight, reach, influence: influence?.() });
    }
  }
  const reach = reachOf(points);
  const interval =
    reach === null
      ? { low: fullLow, high: fullHigh }
      : { low: low + value - reach, high: high + value + reach };
  return points.length === terms.length ? estimated({ value, ...interval }) : bounded(interval);
}

function sumOfGaps(
  { areLinked }: Series,
  terms: readonly WeightedPeriod[],
  alpha: number,
  on: "difference" | "ratio",
) {
  return addedUp(
    terms.map(([observation, weight]) => {
      const gap = observation.gap(alpha);
      // What blanks could do has no influence, and may go one way in every period.
      return [gap[on], weight, areLinked && on === "difference" && !gap.shift ? gap.influence : undefined];
    }),
    areLinked ? (points) => linkedReach(points, alpha) : independentReach,
  );
}

/** The average gap over some periods. Its ratio lies between the periods' own. */
export function averageGap(series: Series, observations: readonly Observation[], alpha: number): Gap {
  const terms = averaging(observations);
  const arms = canPool(series) && pooledArms(series, terms, alpha);
  if (arms) return clusteredGap(...arms, alpha);
  return {
    difference: sumOfGaps(series, terms, alpha, "difference"),
    ratio: sumOfGaps(series, terms, alpha, "ratio"),
  };
}

/** The sum of the periods' differences, under weights that add up to 0. */
export function changeInGap(series: Series, terms: readonly WeightedPeriod[], alpha: number): Estimate {
  const [rising = [], falling = []] = [1, -1].map((sign) => terms.filter(([, weight]) => sign * weight > 0));
  const [later, earlier] = canPool(series)
    ? [rising, falling].map((side) => pooledArms(series, side, alpha))
    : [];
  if (!later || !earlier) return sumOfGaps(series, terms, alpha, "difference");
  const { value, low, high } = clusteredDifference(
    clusteredDifference(...later, alpha),
    clusteredDifference(...earlier, alpha),
    alpha,
  );
  const scale = sum(rising, ([, weight]) => weight);
  return estimated({ value: scale * value, low: scale * low, high: scale * high });
}
