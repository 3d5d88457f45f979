// Answers questions about the truth behind a proxy, from whatever is known of it.

import { memo } from "../collections/memo.js";
import type { Counts, GroupCounts, Table } from "../counts/table.js";
import { totalOf } from "../counts/tally.js";
import { bounded, type Estimate, intervalOf, pointOf, undefinedBecause } from "../fairness/estimate.js";
import type { Estimator, Gap, Question } from "../fairness/estimator.js";
import { undefinedGap } from "../fairness/exact.js";
import { isRate, METRICS, RATES, type Rate } from "../fairness/metrics.js";
import { judge, type Tolerance, toleranceOf } from "../fairness/verdict.js";
import type { Spec } from "../spec/commands/audit.js";
import { flagOf } from "../spec/option.js";
import { listOf, nameOf } from "../spec/phrases.js";
import type { Interval } from "../stats/interval.js";
import { overlap, type Span, spanDifference } from "../stats/span.js";
import { narrowed, standingOf, theoremsFor } from "./bounds/check-assumptions.js";
import { atLeast, tippingPoint } from "./bounds/tipping-point.js";
import { errorsIn, type Pair } from "./bounds/under-assumptions.js";
import { checkedAlone } from "./corrected/checked-only.js";
import { kindRates, measuredBetween } from "./corrected/measured.js";
import { allCheckedGap, widthShares } from "./corrected/width.js";
import { BASES, type ProxyDetail } from "./detail.js";
import { evidenceOf, type GroupEvidence, isEstimated } from "./group-evidence.js";
import type { Notes } from "./notes.js";
import { bearsOn } from "./partition.js";
import { pooledEstimator } from "./pooled.js";
import { estimateOf, gapOf } from "./span-gap.js";

export interface ProxyEstimator extends Estimator<{ readonly proxy?: ProxyDetail }>, Pick<Notes, "notices"> {}

interface Facts {
  readonly tolerance: Tolerance;
  readonly used: readonly GroupEvidence[];
  readonly span: Span | null;
  /** The naive gap. */
  readonly word: Gap;
  /** The assumptions that the data contradict. */
  readonly assumed: readonly string[];
  /** The interval with every row checked. Where that cannot be told, it is about as wide as the naive one. */
  readonly floor?: () => Interval | null;
}

const NOT_BOUNDED = "it cannot be bounded through a proxy";
const contradiction = (keys: readonly string[]) => `the data contradict ${listOf(keys.map(flagOf))}`;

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
  /** The two groups as wholes, which is what assumptions and the paper's parameters describe. */
  const wholes = memo(
    ([reference, group]: Pair<GroupEvidence>) => {
      const stratum =
        counts.proxy?.of === "given" ? { name: [], exact: null, truth: group.lens.target } : null;
      const where = { metric: "selectionRate", stratum, band: null } as const;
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

  /** Adds the detail. Bounds that rest on something contradicted are undefined; checked rows can still show a gap, but no pass. */
  function finished<G extends Gap>(
    found: G,
    { tolerance, used, span, word, assumed, floor }: Facts,
    extra: Partial<ProxyDetail>,
  ): G & { proxy: ProxyDetail } {
    const basis = BASES.find((each) => used.some((side) => side.basis === each)) ?? "nothing";
    const contradicted = [...new Set([...used.flatMap((side) => side.contradicted), ...assumed])];
    const spoiled =
      contradicted.length > 0 && (!isEstimated({ basis }) || judge(found, tolerance) === "within");
    const gap = spoiled ? { ...found, ...undefinedGap(contradiction(contradicted)) } : found;
    const bounds =
      span && gap.difference.kind === "bounded" ? { low: span.least, high: span.greatest } : null;
    const groups = [...new Set(used.map(({ group }) => group))];
    return {
      ...gap,
      proxy: {
        basis,
        naive: word.difference,
        naiveRatio: word.ratio,
        naiveVerdict: judge(word, tolerance),
        bounds,
        theorems: {},
        tippingPoint: null,
        checkedRows: totalOf(groups.flatMap(({ checked }) => checked)).rows,
        checkedOnly: null,
        measured: null,
        width:
          judge(gap, tolerance) === "inconclusive"
            ? widthShares(gap.difference, floor?.() ?? intervalOf(word.difference), basis === "full")
            : null,
        contradicted,
        ...extra,
        sharp:
          bounds !== null && extra.sharp === true && used.every(({ quality }) => quality.overall === null),
      },
    };
  }

  function gap(
    group: GroupCounts,
    reference: GroupCounts,
    question: Question,
  ): Gap & { proxy?: ProxyDetail } {
    if (!bearsOn(counts, question)) return exact.gap(group, reference, question);
    const used = [evidenceFor(reference, question), evidenceFor(group, question)] as const;
    const { standing, whole } = wholes(used);
    const word = naive.gap(group, reference, question);
    const tolerance = toleranceOf(spec, question.metric);
    const facts = { tolerance, used, span: null, word, assumed: standing.contradicted };
    const known = { theorems: theoremsFor(used, question, standing), measured: measuredIn(whole) };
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
    const { span, sharp } = used.some(isEstimated)
      ? { span: plain, sharp: false }
      : narrowed(sides, used, { rate: own.rate, question, plain, naive: pointOf(word.difference) }, standing);
    const { ratio } = gapOf(own.span, other.span, fromChecked);
    const [checkedReference, checkedGroup] = fromChecked ? [alone(reference), alone(group)] : [];
    return finished(
      {
        difference: estimateOf(span, fromChecked),
        ratio: span === plain ? ratio : impliedRatio(ratio, span, other.span),
      },
      { ...facts, span, floor: () => allCheckedGap(used, own.rate, question.alpha) },
      {
        ...known,
        sharp,
        tippingPoint: tippingPoint(own.atLeast, other.atLeast, judge(word, tolerance), tolerance),
        checkedOnly:
          checkedGroup && checkedReference
            ? exact.gap(checkedGroup, checkedReference, question).difference
            : null,
      },
    );
  }

  return {
    gap,
    notices: sides.notes.notices,
    metric(group, question) {
      const side = bearsOn(counts, question) ? evidenceFor(group, question) : null;
      if (!side || side.basis === "full") return exact.metric(group, question);
      if (side.contradicted.length > 0 && !isEstimated(side))
        return undefinedBecause(contradiction(side.contradicted));
      if (!isRate(question.metric)) return undefinedBecause(NOT_BOUNDED);
      const span = sides.spanOf(side, RATES[question.metric], question);
      return span
        ? estimateOf(span, isEstimated(side))
        : undefinedBecause(METRICS[question.metric].undefinedWhen);
    },
    pooled(group, reference, question) {
      const questions = counts.strata.map((stratum) => ({ ...question, stratum }));
      const [first] = questions;
      if (!first || !bearsOn(counts, first)) return exact.pooled(group, reference, question);
      const facts = {
        tolerance: toleranceOf(spec, question.metric),
        used: [evidenceFor(reference, first), evidenceFor(group, first)],
        span: null,
        word: naive.pooled(group, reference, question),
        assumed: [],
      };
      if (table.groups.every((each) => evidenceFor(each, first).basis === "full"))
        return finished(exact.pooled(group, reference, question), facts, {});
      if (!isRate(question.metric))
        return finished({ ...undefinedGap(NOT_BOUNDED), leftOut: null }, facts, {});
      const { span, used, ...found } = pooled(group, reference, RATES[question.metric], question);
      const assumed = questions.flatMap(
        (inner) => wholes([evidenceFor(reference, inner), evidenceFor(group, inner)]).standing.contradicted,
      );
      return finished(found, { ...facts, span, used, assumed }, {});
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
