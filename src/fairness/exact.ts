// Reads metrics from a table in which everything that they need is known.

import { sum } from "../collections/sum.js";
import type { Counts, GroupCounts, Stratum, Table } from "../counts/table.js";
import { addTallies, NO_MOMENTS, NO_ROWS, reweigh, type Tally } from "../counts/tally.js";
import { nameOf } from "../spec/phrases.js";
import { meanOf } from "../stats/mean.js";
import { weightedProportion } from "../stats/proportion.js";
import { spanOf } from "../stats/span.js";
import { confusionIn, mapConfusion, type TalliedConfusion } from "./confusion.js";
import { contrastOf, undefinedGap } from "./contrast.js";
import { type Estimate, estimated, pointOf, undefinedBecause } from "./estimate.js";
import type { Estimator, Gap, Question } from "./estimator.js";
import type { Mean } from "./metrics.js";
import {
  isMean,
  isRate,
  MEANS,
  METRICS,
  type MetricName,
  type Outcome,
  RATES,
  type Rate,
} from "./metrics.js";

type Context = Pick<Counts, "strata" | "score" | "outcome">;

/** Under a proxy it takes each cell's truth as known. */
export function exactEstimator(table: Table, context: Context): Estimator {
  const counts = { ...context, numeric: table.numeric };
  const confusion = (group: GroupCounts, stratum: Stratum | null, band: number | null) =>
    confusionIn(group, stratum, band);
  const denominator = (group: GroupCounts, stratum: Stratum, { metric, band }: Question) =>
    denominatorOf(confusion(group, stratum, band), metric).weight;

  // The reference is in every comparison, so its side of each is kept.
  const ofReference = new WeakMap<Question, { reference: GroupCounts; estimate: Estimate }>();
  const stratumSizes = new Map<string, number[]>();

  const metric = (group: GroupCounts, question: Question) =>
    estimateOf(confusion(group, question.stratum, question.band), question, counts);

  return {
    metric: (group, question) => ({ estimate: metric(group, question) }),
    gap(group, reference, question) {
      if (question.metric === "numberSelected") {
        const selected = (side: GroupCounts) =>
          denominatorOf(confusion(side, question.stratum, null), "precision");
        return countGap(selected(group), selected(reference), question.alpha);
      }
      const kept = ofReference.get(question);
      const estimate = kept?.reference === reference ? kept.estimate : metric(reference, question);
      ofReference.set(question, { reference, estimate });
      return gapBetween(metric(group, question), estimate, group, reference);
    },
    pooled(group, reference, question) {
      const id = `${question.metric} ${question.band}`;
      const sizes =
        stratumSizes.get(id) ??
        counts.strata.map((stratum) => sum(table.groups, (each) => denominator(each, stratum, question)));
      stratumSizes.set(id, sizes);
      const shared = counts.strata
        .map((stratum, index) => ({ stratum, size: sizes[index] ?? 0 }))
        .filter(({ stratum }) =>
          [group, reference].every((side) => denominator(side, stratum, question) > 0),
        );
      if (shared.length === 0) return { ...undefinedGap("no stratum holds both groups"), leftOut: 1 };
      const standardised = (side: GroupCounts) => {
        const scaled = shared.map(({ stratum, size }) => ({
          cells: confusion(side, stratum, question.band),
          factor: size / denominator(side, stratum, question),
        }));
        const together = mapConfusion((outcome) =>
          scaled.map(({ cells, factor }) => reweigh(cells[outcome], factor)).reduce(addTallies),
        );
        return estimateOf(together, question, counts);
      };
      const leftOut = 1 - sum(shared, ({ size }) => size) / sum(sizes, (size) => size);
      return { ...gapBetween(standardised(group), standardised(reference), group, reference), leftOut };
    },
  };
}

function over(confusion: TalliedConfusion, outcomes: readonly Outcome[], weights?: Rate["weights"]): Tally {
  return outcomes.reduce(
    (total, outcome) => addTallies(total, reweigh(confusion[outcome], weights?.[outcome] ?? 1)),
    NO_ROWS,
  );
}

function denominatorOf(confusion: TalliedConfusion, metric: MetricName): Tally {
  if (isMean(metric)) return over(confusion, MEANS[metric].among);
  const { among, weights }: Rate = RATES[isRate(metric) ? metric : "precision"];
  return over(confusion, among, weights);
}

/** The rows that count for a rate, and those that count against it. */
export function yesAndNoOf(rate: Rate, confusion: TalliedConfusion): { yes: Tally; no: Tally } {
  const against = rate.among.filter((outcome) => !rate.of.includes(outcome));
  return { yes: over(confusion, rate.of, rate.weights), no: over(confusion, against, rate.weights) };
}

/** An F score is a rate in which the outcomes have different weights, and gets a weighted rate's interval. */
export function rateEstimate(rate: Rate, confusion: TalliedConfusion, alpha: number): Estimate {
  const { yes, no } = yesAndNoOf(rate, confusion);
  return yes.weight + no.weight > 0
    ? estimated(weightedProportion(yes, no, alpha))
    : undefinedBecause(rate.undefinedWhen);
}

function estimateOf(
  confusion: TalliedConfusion,
  { metric, alpha }: Question,
  counts: Context & Pick<Table, "numeric">,
): Estimate {
  if (isRate(metric)) return rateEstimate(RATES[metric], confusion, alpha);
  if (!isMean(metric)) return undefinedBecause("it is defined only for a pair of groups");
  const { meanOf: summed, root }: Mean = MEANS[metric];
  const column = { ...counts, ...counts.numeric }[summed];
  const tally = denominatorOf(confusion, metric);
  if (!column || tally.weight === 0) return undefinedBecause(METRICS[metric].undefinedWhen);
  const range = { low: column.extremes.least, high: column.extremes.greatest };
  const mean = meanOf({ ...tally, ...(tally.moments[column.index] ?? NO_MOMENTS) }, range, alpha);
  if (!root) return estimated(mean);
  const rootOf = (square: number) => Math.sqrt(Math.max(0, square));
  return estimated({ value: rootOf(mean.value), low: rootOf(mean.low), high: rootOf(mean.high) });
}

/** The gap between two estimates from different rows. */
function gapBetween(
  first: Estimate,
  second: Estimate,
  group: Pick<GroupCounts, "name">,
  reference: Pick<GroupCounts, "name">,
): Gap {
  const [own, other] = [pointOf(first), pointOf(second)];
  if (own && other) return contrastOf(spanOf(own), spanOf(other));
  const [side, estimate] = own ? [reference, second] : [group, first];
  return undefinedGap(
    `${estimate.kind === "undefined" ? estimate.reason : "the rate is only bounded"} (${nameOf(side.name)})`,
  );
}

function countGap(own: Tally, other: Tally, alpha: number): Gap {
  if (own.weight + other.weight === 0) return undefinedGap(METRICS.numberSelected.undefinedWhen);
  const { value, low, high } = weightedProportion(own, other, alpha);
  const through = (rising: (share: number) => number) =>
    estimated({ value: rising(value), low: rising(low), high: rising(high) });
  return {
    difference: through((share) => 2 * share - 1),
    ratio: through((share) => share / (1 - share)),
  };
}
