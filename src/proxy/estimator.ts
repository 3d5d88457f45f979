// Answers questions about the truth behind a proxy, from whatever is known of it.

import { memo } from "../collections/memo.js";
import type { Counts, GroupCounts, Table } from "../counts/table.js";
import { totalOf } from "../counts/tally.js";
import { contrastOf, spanEstimate, undefinedGap } from "../fairness/contrast.js";
import { bounded, type Estimate, intervalOf, pointOf, undefinedBecause } from "../fairness/estimate.js";
import type { Estimator, Gap, Question } from "../fairness/estimator.js";
import { isRate, METRICS, RATES, type Rate } from "../fairness/metrics.js";
import { judge, toleranceOf } from "../fairness/verdict.js";
import type { Spec } from "../spec/commands/audit.js";
import { nameOf } from "../spec/phrases.js";
import { overlap, type Span, spanDifference } from "../stats/span.js";
import { type GapFacts, type ProxyAnswer, proxyAnswer } from "./answer.js";
import type { Standing } from "./bounds/check-assumptions.js";
import { narrowed, standingOf, theoremsFor } from "./bounds/check-assumptions.js";
import { atLeast, tippingPoint } from "./bounds/tipping-point.js";
import { errorsIn, type Pair } from "./bounds/under-assumptions.js";
import { checkedAlone } from "./corrected/checked-only.js";
import { kindRates, measuredBetween } from "./corrected/measured.js";
import { allCheckedGap } from "./corrected/width.js";
import { BASES, type ProxyDetail } from "./detail.js";
import { evidenceOf, type GroupEvidence, isEstimated } from "./group-evidence.js";
import { contradictedReason, NOT_BOUNDED, type Note } from "./notes.js";
import { bearsOn, hasProxy, wholeGroup } from "./partition.js";
import { pooledEstimator } from "./pooled.js";

export type ProxyEstimator = Estimator<ProxyAnswer>;

/** What a gap was worked out from. */
interface Facts extends Pick<GapFacts, "tolerance" | "naiveGap" | "floor"> {
  readonly used: readonly GroupEvidence[];
  readonly span: Span | null;
  /** How the stated assumptions stood against the data. */
  readonly standings: readonly Standing[];
  readonly notes?: readonly Note[];
}

export function proxyEstimator(table: Table, counts: Counts, spec: Spec): ProxyEstimator {
  const sides = evidenceOf(table, counts, spec);
  const { exact, naive, evidenceFor } = sides;
  const pooled = pooledEstimator(sides);
  const alone = memo(checkedAlone);
  const readings = memo((question: Question) =>
    memo((side: GroupEvidence) => {
      const rate: Rate | null = isRate(question.metric) ? RATES[question.metric] : null;
      return (
        rate && {
          rate,
          span: sides.spanOf(side, rate, question),
          atLeast: atLeast(side.parts, rate, question.alpha),
        }
      );
    }),
  );
  /** The evidence on the two whole groups. Assumptions and the paper's parameters describe those, not their strata. */
  const wholes = memo(
    ([reference, group]: Pair<GroupEvidence>) => {
      const where = wholeGroup(table, group.lens.target);
      const whole = [evidenceFor(reference.group, where), evidenceFor(group.group, where)] as const;
      return { standing: standingOf(sides, whole), whole };
    },
    ([reference, group]) => JSON.stringify([reference.group.name, group.group.name, group.lens.target]),
  );
  const measuredIn = memo(([reference, group]: Pair<GroupEvidence>) => {
    if (![reference, group].every(isEstimated) || !table.hasPrediction || table.allClasses) return null;
    const rates = (side: GroupEvidence) => kindRates(side.corrected(sides.testAlpha));

    return measuredBetween(
      [rates(reference), rates(group)],
      [errorsIn(reference, true), errorsIn(group, true)],
    );
  });

  function finished<G extends Gap>(
    found: G,
    { tolerance, used, span, naiveGap, standings, notes = [], floor }: Facts,
    extra: Partial<ProxyDetail>,
  ): G & ProxyAnswer {
    const grounds = [...used, ...standings];
    const groups = [...new Set(used.map(({ group }) => group))];
    return proxyAnswer(
      found,
      {
        basis: BASES.find((each) => used.some((side) => side.basis === each)) ?? "nothing",
        contradicted: [...new Set(grounds.flatMap((each) => each.contradicted))],
        bounds: span && { low: span.least, high: span.greatest },
        checkedRows: totalOf(groups.flatMap(({ checked }) => checked)).rows,
        tolerance,
        naiveGap,
        notes: [...grounds.flatMap((each) => each.notes), ...notes],
        floor,
      },
      extra.sharp && used.some(({ quality }) => quality.overall) ? { ...extra, sharp: false } : extra,
    );
  }

  function gap(group: GroupCounts, reference: GroupCounts, question: Question): Gap & ProxyAnswer {
    if (!bearsOn(table, question)) return exact.gap(group, reference, question);
    const used = [evidenceFor(reference, question), evidenceFor(group, question)] as const;
    const { standing, whole } = wholes(used);
    const naiveGap = naive.gap(group, reference, question);
    const tolerance = toleranceOf(spec, question.metric);
    const facts = { tolerance, used, span: null, naiveGap, standings: [standing] };
    const known = hasProxy(table)
      ? { theorems: theoremsFor(used, question, standing), measured: measuredIn(whole) }
      : {};
    if (used.every(({ basis }) => basis === "full"))
      return finished(exact.gap(group, reference, question), facts, known);
    const [other, own] = used.map(readings(question));
    if (!own || !other) return finished(undefinedGap(NOT_BOUNDED), facts, {});
    if (!own.span || !other.span) {
      return finished(
        undefinedGap(`${own.rate.undefinedWhen} (${nameOf((own.span ? reference : group).name)})`),
        facts,
        {},
      );
    }

    const fromChecked = used.every(isEstimated);
    const plain = spanDifference(own.span, other.span);
    const { span, sharp, notes } = used.some(isEstimated)
      ? { span: plain, sharp: false, notes: [] }
      : narrowed(used, { rate: own.rate, question, plain, naive: pointOf(naiveGap.difference) }, standing);
    const { ratio } = contrastOf(own.span, other.span, { areBounds: !fromChecked });
    const [checkedReference, checkedGroup] = fromChecked ? [alone(reference), alone(group)] : [];
    return finished(
      {
        difference: spanEstimate(span, !fromChecked),
        ratio: span === plain ? ratio : impliedRatio(ratio, span, other.span),
      },
      { ...facts, span, notes, floor: () => allCheckedGap(used, own.rate, question.alpha) },
      {
        ...known,
        sharp,
        tippingPoint: tippingPoint(own.atLeast, other.atLeast, judge(naiveGap, tolerance), tolerance),
        checkedOnly:
          checkedGroup && checkedReference
            ? exact.gap(checkedGroup, checkedReference, question).difference
            : null,
      },
    );
  }

  function estimateFor(side: GroupEvidence, question: Question): Estimate {
    if (side.basis === "full") return exact.metric(side.group, question).estimate;
    if (side.contradicted.length > 0 && !isEstimated(side))
      return undefinedBecause(contradictedReason(side.contradicted));
    if (!isRate(question.metric)) return undefinedBecause(NOT_BOUNDED);
    const span = sides.spanOf(side, RATES[question.metric], question);
    return span
      ? spanEstimate(span, !isEstimated(side))
      : undefinedBecause(METRICS[question.metric].undefinedWhen);
  }

  return {
    gap,

    metric(group, question) {
      if (!bearsOn(table, question)) return exact.metric(group, question);
      const side = evidenceFor(group, question);
      return { estimate: estimateFor(side, question), notes: side.notes };
    },

    pooled(group, reference, question) {
      const questions = counts.strata.map((stratum) => ({ ...question, stratum }));
      const [first] = questions;
      if (!first || !bearsOn(table, first)) return exact.pooled(group, reference, question);
      const facts = {
        tolerance: toleranceOf(spec, question.metric),
        used: [evidenceFor(reference, first), evidenceFor(group, first)],
        span: null,
        naiveGap: naive.pooled(group, reference, question),
        standings: [],
      };
      if (table.groups.every((each) => evidenceFor(each, first).basis === "full"))
        return finished(exact.pooled(group, reference, question), facts, {});
      if (!isRate(question.metric))
        return finished({ ...undefinedGap(NOT_BOUNDED), leftOut: null }, facts, {});
      const { span, used, ...found } = pooled(group, reference, RATES[question.metric], question);
      const standings = questions.map(
        (inner) => wholes([evidenceFor(reference, inner), evidenceFor(group, inner)]).standing,
      );
      return finished(found, { ...facts, span, used, standings }, {});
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
