// What is known where the groups are exact, and one variable is read through a proxy.

import { memo } from "../../collections/memo.js";
import { sum } from "../../collections/sum.js";
import type { Counts, GroupCounts, ProxyValue, Table } from "../../counts/table.js";
import { totalOf } from "../../counts/tally.js";
import { contrastOf, spanEstimate } from "../../fairness/contrast.js";
import { bounded, type Estimate, intervalOf, pointOf } from "../../fairness/estimate.js";
import { isRate } from "../../fairness/metrics.js";
import { toleranceOf } from "../../fairness/verdict.js";
import type { Spec } from "../../spec/commands/audit.js";
import type { Interval } from "../../stats/interval.js";
import { overlap, type Span, spanDifference, spanOf } from "../../stats/span.js";
import type { Correction } from "../corrected/correction.js";
import { kindRates, measuredBetween } from "../corrected/measured.js";
import {
  boundsOf,
  type GroupPair,
  isEstimated,
  joinGrounds,
  type ProxyKnowledge,
  perQuestion,
  type RateQuestion,
} from "../grounds.js";
import { evidenceOf, type GroupEvidence } from "../group-evidence.js";
import { byGuess } from "../naive.js";
import { denominatorTerms, hasJudge, hasProxy, termsOf, wholeGroup } from "../partition.js";
import { boundedSpan, boundsIn } from "./bounds.js";
import { narrowed, testAssumptions, theoremsFor } from "./check-assumptions.js";
import { atLeast, tippingPoint } from "./tipping-point.js";
import { errorsIn, type Pair } from "./under-assumptions.js";

export function oneProxyKnowledge(
  table: Table,
  counts: Counts,
  spec: Spec,
  correction: Correction,
): ProxyKnowledge {
  const evidence = evidenceOf(table, counts, spec);
  const { ofGroup, testAlpha } = evidence;
  const naive = byGuess(table, counts);
  const sidesOf = ([group, reference]: GroupPair, question: RateQuestion): Pair<GroupEvidence> => [
    ofGroup(reference, question),
    ofGroup(group, question),
  ];
  const withQuality = perQuestion((group, question) =>
    atLeast(ofGroup(group, question).parts, question.rate, question.alpha),
  );

  /** Assumptions and the paper's parameters describe the two whole groups, not their strata. */
  const ofWholeGroups = ([reference, group]: Pair<GroupEvidence>) =>
    ofPair(reference.group)(group.group)(group.lens.target);
  const ofPair = memo((reference: GroupCounts) =>
    memo((group: GroupCounts) =>
      memo((target: ProxyValue) => {
        const where = wholeGroup(table, target);
        const whole = [ofGroup(reference, where), ofGroup(group, where)] as const;
        const isMeasured =
          whole.every(isEstimated) &&
          hasProxy(table) &&
          !hasJudge(table) &&
          table.hasPrediction &&
          !table.allClasses;
        const measured = isMeasured
          ? measuredBetween(
              [kindRates(whole[0], testAlpha), kindRates(whole[1], testAlpha)],
              [errorsIn(whole[0], true), errorsIn(whole[1], true)],
            )
          : null;
        return { tested: testAssumptions(evidence, whole), measured };
      }),
    ),
  );

  const span = perQuestion((group, question): Span | null => {
    const side = ofGroup(group, question);
    const { precision, recall } = side.quality.own;
    const isPerfect = hasProxy(table) && [precision, recall].every(({ low, reach }) => low === 1 && !reach);
    if (!isPerfect) return boundedSpan(side, termsOf(question.rate), question.alpha);
    const point = pointOf(naive.metric(group, question).estimate);
    return point && spanOf(point);
  });

  function denominator(group: GroupCounts, question: RateQuestion): Interval {
    const side = ofGroup(group, question);
    if (isEstimated(side)) return correction.denominator(group, question);
    const { low = 0, high = 0 } = boundsIn(side, denominatorTerms(question.rate)) ?? {};
    const mass =
      sum(side.parts, ({ weight }) => weight) * Math.max(1, ...Object.values(question.rate.weights ?? {}));
    return { low: mass * low, high: mass * high };
  }

  return {
    isFull: (groups, question) => groups.every((group) => ofGroup(group, question).basis === "full"),
    grounds(groups, question) {
      const sides = groups.map((group) => ofGroup(group, question));
      const [group, reference] = sides;
      if (!group || !reference) return sides;
      const { tested } = ofWholeGroups([reference, group]);
      return sides.map((side) => joinGrounds([side, { ...tested, basis: side.basis }]));
    },
    span,
    correlation: () => 0,
    gap(pair, question) {
      const [own, other] = pair.map((group) => span(group, question));
      if (!own || !other) return null;
      const sides = sidesOf(pair, question);
      const plain = spanDifference(own, other);
      const believed = () => (hasProxy(table) ? pointOf(naive.gap(...pair, question).difference) : null);
      const found = narrowed(
        sides,
        { rate: question.rate, question, plain, naive: believed },
        ofWholeGroups(sides).tested,
      );
      const { ratio } = contrastOf(own, other, { areBounds: true });
      return {
        difference: spanEstimate(found.span, true),
        ratio: found.span === plain ? ratio : impliedRatio(ratio, found.span, other),
        bounds: boundsOf(found.span),
        sharp: found.sharp && !sides.some(({ quality }) => quality.overall),
        notes: found.notes,
      };
    },
    denominator,
    size(question) {
      const sizes = table.groups.map((group) => denominator(group, question));
      return { low: sum(sizes, ({ low }) => low), high: sum(sizes, ({ high }) => high) };
    },
    detail(pair, [first], verdict) {
      const checkedRows = totalOf(pair.flatMap(({ checked }) => checked)).rows;
      if (first?.size !== null || !isRate(first.question.metric)) return { checkedRows };
      const { question } = first;
      const sides = sidesOf(pair, question);
      const { tested, measured } = ofWholeGroups(sides);
      const [own, other] = [withQuality(pair[0], question), withQuality(pair[1], question)];
      const isFull = sides.every(({ basis }) => basis === "full");
      return {
        checkedRows,
        measured,
        theorems: hasProxy(table) ? theoremsFor(sides, question, tested) : {},
        tippingPoint: isFull ? null : tippingPoint(own, other, verdict, toleranceOf(spec, question.metric)),
      };
    },
  };
}

/** The ratio is 1 + difference / reference, so a narrower difference narrows it too. */
function impliedRatio(ratio: Estimate, difference: Span, reference: Span): Estimate {
  const interval = intervalOf(ratio);
  if (!interval || reference.low <= 0) return ratio;
  const ends = (gap: number) => [1 + gap / reference.low, 1 + gap / reference.high];
  return bounded(
    overlap(interval, { low: Math.min(...ends(difference.low)), high: Math.max(...ends(difference.high)) }),
  );
}
