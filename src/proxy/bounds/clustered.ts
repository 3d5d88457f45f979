// Makes bounds allow for clusters. They have kinks and so no influence, and are solved again without each fold.

import { memo } from "../../collections/memo.js";
import type { GroupCounts, Table } from "../../counts/table.js";
import { totalOf } from "../../counts/tally.js";
import { bucketedConfusionIn } from "../../fairness/confusion.js";
import { withWidening } from "../../fairness/contrast.js";
import { bounded, type Estimate, estimated, intervalOf } from "../../fairness/estimate.js";
import { NO_SAMPLING_ERROR } from "../../fairness/estimator.js";
import { denominatorOf } from "../../fairness/exact.js";
import { bucketSizes, effectiveClusters } from "../../inference/clusters.js";
import type { Spec } from "../../spec/commands/audit.js";
import type { Interval } from "../../stats/interval.js";
import { type ByBucket, farther, jackknifeLimits } from "../../stats/jackknife.js";
import { clamp, type Span, spanDifference, spanRatio } from "../../stats/span.js";
import { withUnseen } from "../../stats/unseen.js";
import { checkedDiscount, rowDiscount } from "../clusters/discount.js";
import { everyGroupIn, foldedTable } from "../clusters/folds.js";
import type { Basis } from "../detail.js";
import { boundsOf, type GroupPair, type ProxyKnowledge, perQuestion, type RateQuestion } from "../grounds.js";
import { asGuessed } from "../naive.js";
import { hasInferredGroup } from "../partition.js";
import { ANY } from "../quality/quality.js";
import { clampedSpan } from "./joint/contrast.js";

const same = (value: number) => value;

/** The scales on which figures are jackknifed, and the values that each can take there. */
const SCALES = {
  rate: { range: ANY, to: same, from: same },
  difference: { range: { low: -1, high: 1 }, to: same, from: same },
  // Near 1 this is the log scale, but it stays finite where either rate is 0.
  ratio: {
    range: ANY,
    to: (ratio: number) => (ratio === Infinity ? 1 : ratio / (1 + ratio)),
    from: (share: number) => share / (1 - share),
  },
};

/** A group that checked rows correct alone may still be bounded by pools in a gap. */
const POOLED: readonly Basis[] = ["calibrated", "measured", "corrected"];

interface Resampling {
  readonly on: keyof typeof SCALES;
  /** The bounds with no sampling error, less the rows of a fold. Null leaves out none. */
  readonly without: (fold: number | null) => Interval | null;
  /** The weight in each fold, of each group that the figure rests on. */
  readonly arms: readonly ByBucket[];
  /** The bounds, with room for clusters that the sample missed. */
  readonly unseen: Span | null;
  readonly alpha: number;
}

function jackknifed({ on, without, arms, unseen, alpha }: Resampling): Interval {
  const { range, to, from } = SCALES[on];
  const limit = (end: keyof Interval, bound: "least" | "greatest") => {
    const endWithout = (fold: number | null) => {
      const bounds = without(fold);
      return bounds && to(bounds[end]);
    };
    const limits = jackknifeLimits(endWithout, arms, alpha);
    if (!limits) return from(range[end]);
    const atLeast = limits.value + (unseen ? to(unseen[end]) - to(unseen[bound]) : 0);
    return from(clamp(farther(limits, { low: atLeast, high: atLeast })[end], range));
  };
  return { low: limit("low", "least"), high: limit("high", "greatest") };
}

/**
 * Each end of an interval is the farthest of three: the one with the checked rows discounted, the jackknife's, and as
 * far as a few unseen clusters would move it. `build` is given only tables without buckets.
 */
export function clusteredKnowledge(
  table: Table,
  spec: Spec,
  build: (copy: Table) => ProxyKnowledge,
): ProxyKnowledge {
  const folded = foldedTable(table);
  const merged = folded.without(null);
  const testAlpha = 1 - spec.confidence;
  const [fewerChecked, fewerRows] = [checkedDiscount(table, testAlpha), rowDiscount(table, testAlpha)];
  const places = new Map(table.groups.map((group, place) => [group, place]));
  const onCopy = (copy: Table) => {
    const own = (group: GroupCounts) => copy.groups[places.get(group) ?? -1] ?? group;
    return { known: build(copy), own, pairOf: (pair: GroupPair): GroupPair => [own(pair[0]), own(pair[1])] };
  };
  const byRows = onCopy(fewerChecked(merged));
  const replicate = memo((fold: number | null) => onCopy(fewerChecked(fewerRows(folded.without(fold)))));
  /** Only this one may find a statement contradicted, since chance moves clustered rows farther. */
  const discounted = replicate(null);
  const errorless = memo((question: RateQuestion) => ({ ...question, alpha: NO_SAMPLING_ERROR }));

  /**
   * Bounds from a group's share of several pools have a kink in each. Chance narrows them all at once, which the jackknife
   * does not see, so they must also reach as far as with every row discounted.
   */
  const restsOnPools = (groups: readonly GroupCounts[], question: RateQuestion) =>
    hasInferredGroup(table) &&
    discounted.known
      .grounds(groups.map(discounted.own), question)
      .some(({ basis }) => POOLED.includes(basis));

  function boundsWithout(fold: number | null, group: GroupCounts, question: RateQuestion) {
    const { known, own } = replicate(fold);
    const span = known.span(own(group), errorless(question));
    return span && boundsOf(clampedSpan(span));
  }

  /** A group's weight in each fold, by the proxy's word, and its bounds with room for unseen clusters. */
  const armOf = perQuestion((group, question) => {
    const { metric, stratum, band, alpha } = question;
    const counted = denominatorOf(bucketedConfusionIn(asGuessed(group), stratum, band), metric);
    const rows =
      [counted, group.cells].find((cells) => bucketSizes(cells).size > 1) ??
      (hasInferredGroup(table) ? everyGroupIn(table) : [group]).flatMap(({ cells }) => cells);
    const seen = boundsWithout(null, group, question);
    const clusters = effectiveClusters(bucketSizes(rows), totalOf(rows));
    return {
      unseen:
        seen && clusters > 0
          ? { least: seen.low, greatest: seen.high, ...withUnseen(seen, ANY, clusters, alpha) }
          : null,
      sizes: bucketSizes(rows.map(({ bucket, tally }) => ({ bucket: folded.foldOf(bucket), tally }))),
    };
  });

  return {
    isFull: (groups, question) => discounted.known.isFull(groups.map(discounted.own), question),
    grounds: (groups, question) => discounted.known.grounds(groups.map(discounted.own), question),
    denominator: (group, question) => discounted.known.denominator(discounted.own(group), question),
    size: discounted.known.size,
    detail: (pair, pieces, naive) => discounted.known.detail(discounted.pairOf(pair), pieces, naive),
    correlation: () => -1,
    span: perQuestion((group, question) => {
      const span = byRows.known.span(byRows.own(group), question);
      if (!span || (span.low <= 0 && span.high >= 1)) return span;
      const { unseen, sizes } = armOf(group, question);
      const without = (fold: number | null) => boundsWithout(fold, group, question);
      const ofFewer = restsOnPools([group], question)
        ? discounted.known.span(discounted.own(group), question)
        : null;
      return farther(
        span,
        ofFewer,
        jackknifed({ on: "rate", without, arms: [sizes], unseen, alpha: question.alpha }),
      );
    }),
    gap(pair, question) {
      const found = byRows.known.gap(byRows.pairOf(pair), question);
      // Bounds that already hold every gap cannot widen.
      if (!found || (found.difference.low === -1 && found.difference.high === 1)) return found;
      const gapWithout = memo((fold: number | null) =>
        replicate(fold).known.gap(replicate(fold).pairOf(pair), errorless(question)),
      );
      const ofFewer = restsOnPools(pair, question)
        ? discounted.known.gap(discounted.pairOf(pair), question)
        : null;
      const arms = pair.map((group) => armOf(group, question));
      const [own, other] = arms.map(({ unseen }) => unseen);
      const widened = (on: "difference" | "ratio", unseen: Span | null): Estimate => {
        const [estimate, interval] = [found[on], intervalOf(found[on])];
        if (!interval) return estimate;
        const without = (fold: number | null) => {
          const gap = gapWithout(fold);
          return gap && intervalOf(gap[on]);
        };
        const sizes = arms.map((arm) => arm.sizes);
        const ends = farther(
          interval,
          ofFewer && intervalOf(ofFewer[on]),
          jackknifed({ on, without, arms: sizes, unseen, alpha: question.alpha }),
        );
        return estimate.value === null ? bounded(ends) : estimated({ value: estimate.value, ...ends });
      };
      const difference = widened("difference", own && other ? spanDifference(own, other) : null);
      const ratio = widened("ratio", own && other && other.greatest > 0 ? spanRatio(own, other) : null);
      return withWidening({ ...found, difference, ratio }, found);
    },
  };
}
