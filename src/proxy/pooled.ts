// The gap over all strata, where the strata's shares are themselves known only through the proxy.

import { memo } from "../collections/memo.js";
import { sum } from "../collections/sum.js";
import type { GroupCounts } from "../counts/table.js";
import { contrastOf, undefinedGap } from "../fairness/contrast.js";
import type { PooledGap, Question } from "../fairness/estimator.js";
import type { Rate } from "../fairness/metrics.js";
import type { Interval } from "../stats/interval.js";
import { ratioRange } from "../stats/ratio-range.js";
import { type Span, spanDifference } from "../stats/span.js";
import { boundsIn } from "./bounds/bounds.js";
import { denominatorMass } from "./corrected/corrected.js";
import { type GroupEvidence, isEstimated, type TableEvidence } from "./group-evidence.js";
import { denominatorTerms } from "./partition.js";
import { ANY } from "./quality/quality.js";

/** The mass of a rate's denominator in one group, up to a factor that is the same for all. */
function denominatorIn(side: GroupEvidence, rate: Rate, alpha: number): Interval {
  if (isEstimated(side)) return denominatorMass(side.corrected(alpha), rate);
  const { low = 0, high = 0 } = boundsIn(side, denominatorTerms(rate)) ?? {};
  const mass = sum(side.parts, ({ weight }) => weight);
  return { low: mass * low, high: mass * high };
}

/** The least and greatest weighted mean of some rates, where each weight may lie anywhere in its `size`. */
function meanRange(entries: readonly { size: Interval; rate: number }[]): Interval {
  const stocks = entries.map(({ size, rate }) => ({
    size: size.high - size.low,
    numerator: rate,
    denominator: 1,
  }));
  const range = ratioRange({
    numerator: sum(entries, ({ size, rate }) => size.low * rate),
    denominator: sum(entries, ({ size }) => size.low),
    first: { stocks, taken: { low: 0, high: sum(stocks, ({ size }) => size) } },
    second: { stocks: [], taken: { low: 0, high: 0 } },
    share: ANY,
  });
  return range ?? ANY;
}

/** One stratum of a pooled gap. */
export interface PooledStratum {
  /** The mass of the rate's denominator over all groups. */
  readonly size: Interval;
  /** The group's rate and the reference's. Null where the stratum lacks either. */
  readonly rates: { readonly own: Span; readonly other: Span; readonly correlation?: number } | null;
}

/**
 * Each end of a group's standardised rate is the weighted mean of its strata's own ends, and the two rates take the
 * lowest of the strata's correlations. Both choices err on the wide side.
 */
export function pooledGap(
  strata: readonly PooledStratum[],
  areBounds: boolean,
): PooledGap & { span: Span | null } {
  const shared = strata.flatMap(({ size, rates }) => (rates ? [{ size, ...rates }] : []));
  if (shared.length === 0) return { ...undefinedGap("no stratum holds both groups"), leftOut: 1, span: null };
  const standardised = (side: "own" | "other"): Span => {
    const at = (end: keyof Span) =>
      meanRange(shared.map((entry) => ({ size: entry.size, rate: entry[side][end] })));
    return {
      low: at("low").low,
      least: at("least").low,
      greatest: at("greatest").high,
      high: at("high").high,
    };
  };
  const [own, other] = [standardised("own"), standardised("other")];
  const correlation = Math.min(...shared.map((entry) => entry.correlation ?? 0));
  const sizeOf = (entries: readonly { size: Interval }[]) => sum(entries, ({ size }) => size.high);
  const sized = strata.every(({ size }) => size.low === size.high) && sizeOf(strata) > 0;
  return {
    ...contrastOf(own, other, { areBounds, correlation }),
    leftOut: shared.length === strata.length ? 0 : sized ? 1 - sizeOf(shared) / sizeOf(strata) : null,
    span: spanDifference(own, other, correlation),
  };
}

/** Pooled gaps in a table with exact groups and one proxy. */
export function pooledEstimator(sides: TableEvidence) {
  const strataFor = memo((question: Question) =>
    memo((rate: Rate) =>
      sides.counts.strata.map((stratum) => {
        const inner = { ...question, stratum };
        const sizes = sides.table.groups.map((group) =>
          denominatorIn(sides.evidenceFor(group, inner), rate, question.alpha),
        );
        return { inner, size: { low: sum(sizes, ({ low }) => low), high: sum(sizes, ({ high }) => high) } };
      }),
    ),
  );

  return (
    group: GroupCounts,
    reference: GroupCounts,
    rate: Rate,
    question: Question,
  ): PooledGap & { span: Span | null; used: GroupEvidence[] } => {
    const strata = strataFor(question)(rate);
    const used = strata.flatMap(({ inner }) => [
      sides.evidenceFor(reference, inner),
      sides.evidenceFor(group, inner),
    ]);
    const entries = strata.map(({ inner, size }) => {
      const [own, other] = [group, reference].map((each) =>
        sides.spanOf(sides.evidenceFor(each, inner), rate, inner),
      );
      return { size, rates: own && other ? { own, other } : null };
    });
    return { ...pooledGap(entries, !used.every(isEstimated)), used };
  };
}
