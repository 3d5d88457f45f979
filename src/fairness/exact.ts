// Reads metrics from a table in which everything that they need is known.

import { sum } from "../collections/sum.js";
import type { Counts, GroupCounts, Stratum, Summed, Table } from "../counts/table.js";
import { addTallies, NO_ROWS, reweigh, type Tally } from "../counts/tally.js";
import { type ClusteredPoint, rescaled, through } from "../inference/clustered-point.js";
import { clusteredMean, clusteredShare, reweighed } from "../inference/clusters.js";
import { weightIn } from "../inference/design.js";
import { linearise } from "../inference/influence.js";
import type { Bucketed } from "../inference/statistic.js";
import { nameOf } from "../spec/phrases.js";
import type { Point } from "../stats/interval.js";
import {
  type BucketedConfusion,
  bucketedConfusionIn,
  mapConfusion,
  type TalliedConfusion,
} from "./confusion.js";
import { clusteredGap, undefinedGap, withWidening } from "./contrast.js";
import { estimated, undefinedBecause } from "./estimate.js";
import type { Estimator, Gap, GroupValue, Question } from "./estimator.js";
import {
  isMean,
  isRate,
  METRICS,
  type MetricName,
  OUTCOMES,
  type Outcome,
  RATES,
  type Rate,
} from "./metrics.js";
import { gapInfluence, isRoot, rateBehind, rootOf, statisticOf, summedFor } from "./statistics.js";

type Context = Pick<Counts, "strata" | "score" | "outcome">;

/** A group's value, or the reason why it has none. */
type Arm = ClusteredPoint | string;

/** Under a proxy it takes each cell's truth as known. Where cells have buckets, it allows for clusters. */
export function exactEstimator(table: Table, context: Context): Estimator {
  const denominator = (group: GroupCounts, stratum: Stratum | null, { metric, band }: Question) =>
    weightIn(denominatorOf(bucketedConfusionIn(group, stratum, band), metric));

  // The reference is in every comparison, so its side of each is kept.
  const ofReference = new WeakMap<Question, { reference: GroupCounts; arm: Arm }>();
  const stratumSizes = new Map<string, number[]>();

  const armIn = (confusion: BucketedConfusion, question: Question) =>
    armOf(confusion, question, summedFor(question.metric, table, context));
  const metric = (group: GroupCounts, question: Question) =>
    armIn(bucketedConfusionIn(group, question.stratum, question.band), question);

  function linearised(group: GroupCounts, { metric, stratum, band }: Question) {
    const confusion = bucketedConfusionIn(group, stratum, band);
    const cells = OUTCOMES.flatMap((outcome) => confusion[outcome].map((cell) => ({ ...cell, outcome })));
    const column = summedFor(metric, table, context);
    return linearise(
      statisticOf(metric, ({ outcome }: (typeof cells)[number]) => outcome, column),
      [{ cells }],
    );
  }

  return {
    metric: (group, question) => groupValueOf(metric(group, question)),
    denominator(group, question) {
      const weight = denominator(group, question.stratum, question);
      return { low: weight, high: weight };
    },
    gap(group, reference, question) {
      if (question.metric === "numberSelected") {
        const selected = (side: GroupCounts) =>
          denominatorOf(bucketedConfusionIn(side, question.stratum, null), "precision");
        return countGap(selected(group), selected(reference), question.alpha);
      }
      const kept = ofReference.get(question);
      const arm = kept?.reference === reference ? kept.arm : metric(reference, question);
      ofReference.set(question, { reference, arm });
      const influence = () =>
        gapInfluence(question.metric, [linearised(group, question), linearised(reference, question)]);
      return Object.assign(gapBetween([metric(group, question), group], [arm, reference], question.alpha), {
        influence,
      });
    },
    pooled(group, reference, question) {
      const id = `${question.metric} ${question.band}`;
      const sizes =
        stratumSizes.get(id) ??
        context.strata.map((stratum) => sum(table.groups, (each) => denominator(each, stratum, question)));
      stratumSizes.set(id, sizes);
      const shared = context.strata
        .map((stratum, index) => ({ stratum, size: sizes[index] ?? 0 }))
        .filter(({ stratum }) =>
          [group, reference].every((side) => denominator(side, stratum, question) > 0),
        );
      if (shared.length === 0) return { ...undefinedGap("no stratum holds both groups"), leftOut: 1 };
      const standardised = (side: GroupCounts) => {
        const scaled = shared.map(({ stratum, size }) => {
          const cells = bucketedConfusionIn(side, stratum, question.band);
          return { cells, factor: size / weightIn(denominatorOf(cells, question.metric)) };
        });
        const together = mapConfusion((outcome) =>
          scaled.flatMap(({ cells, factor }) => reweighed(cells[outcome], factor)),
        );
        return [armIn(together, question), side] as const;
      };
      const leftOut = 1 - sum(shared, ({ size }) => size) / sum(sizes, (size) => size);
      return { ...gapBetween(standardised(group), standardised(reference), question.alpha), leftOut };
    },
  };
}

const against = (rate: Rate) => rate.among.filter((outcome) => !rate.of.includes(outcome));

function over(
  confusion: BucketedConfusion,
  outcomes: readonly Outcome[],
  weights?: Rate["weights"],
): Bucketed[] {
  const cells: Bucketed[] = [];
  for (const outcome of outcomes) {
    for (const cell of reweighed(confusion[outcome], weights?.[outcome] ?? 1)) cells.push(cell);
  }
  return cells;
}

/** The rows among which a metric is taken. */
export function denominatorOf(confusion: BucketedConfusion, metric: MetricName): Bucketed[] {
  const { among, weights } = rateBehind(metric);
  return over(confusion, among, weights);
}

/** The rows that count for a rate, and those that count against it. */
export function yesAndNoOf(rate: Rate, confusion: TalliedConfusion): { yes: Tally; no: Tally } {
  const total = (outcomes: readonly Outcome[]) =>
    outcomes.reduce(
      (tally, outcome) => addTallies(tally, reweigh(confusion[outcome], rate.weights?.[outcome] ?? 1)),
      NO_ROWS,
    );
  return { yes: total(rate.of), no: total(against(rate)) };
}

/** An F score is a rate in which the outcomes have different weights, and gets a weighted rate's interval. */
function rateArm(rate: Rate, confusion: BucketedConfusion, alpha: number): Arm {
  const [yes, no] = [over(confusion, rate.of, rate.weights), over(confusion, against(rate), rate.weights)];
  return weightIn(yes) + weightIn(no) > 0 ? clusteredShare(yes, no, alpha) : rate.undefinedWhen;
}

export function rateValue(rate: Rate, confusion: BucketedConfusion, alpha: number): GroupValue {
  return groupValueOf(rateArm(rate, confusion, alpha));
}

function groupValueOf(arm: Arm): GroupValue {
  if (typeof arm === "string") return { estimate: undefinedBecause(arm) };
  return arm.deviations.size > 0
    ? { estimate: estimated(arm), clustered: arm }
    : { estimate: estimated(arm) };
}

function armOf(confusion: BucketedConfusion, { metric, alpha }: Question, column: Summed | null): Arm {
  if (isRate(metric)) return rateArm(RATES[metric], confusion, alpha);
  if (!isMean(metric)) return "it is defined only for a pair of groups";
  const cells = denominatorOf(confusion, metric);
  if (!column || weightIn(cells) === 0) return METRICS[metric].undefinedWhen;
  const mean = clusteredMean(cells, column, alpha);
  return isRoot(metric) ? rescaled(rootOf, mean) : mean;
}

type Side = readonly [Arm, Pick<GroupCounts, "name">];

function gapBetween([own, group]: Side, [other, reference]: Side, alpha: number): Gap {
  if (typeof own === "string") return undefinedGap(`${own} (${nameOf(group.name)})`);
  if (typeof other === "string") return undefinedGap(`${other} (${nameOf(reference.name)})`);
  return clusteredGap(own, other, alpha);
}

function countGap(own: readonly Bucketed[], other: readonly Bucketed[], alpha: number): Gap {
  if (weightIn(own) + weightIn(other) === 0) return undefinedGap(METRICS.numberSelected.undefinedWhen);
  const gapAt = (point: Point) => ({
    difference: estimated(through((share) => 2 * share - 1, point)),
    ratio: estimated(through((share) => share / (1 - share), point)),
  });
  const share = clusteredShare(own, other, alpha);
  return share.deviations.size > 0 ? withWidening(gapAt(share), gapAt(share.byRows)) : gapAt(share);
}
