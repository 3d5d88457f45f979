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
import { correctedSpan } from "./corrected/corrected.js";
import { type GroupEvidence, isEstimated, type TableEvidence } from "./group-evidence.js";
import { denominatorTerms } from "./partition.js";
import { ANY } from "./quality/quality.js";

/** The mass of a rate's denominator in one group, up to a factor that is the same for all. */
function denominatorIn(side: GroupEvidence, rate: Rate, alpha: number): Interval {
  const scaled = (mass: number, low = 0, high = 0) => ({ low: mass * low, high: mass * high });
  if (!isEstimated(side)) {
    const share = boundsIn(side, denominatorTerms(rate));
    return scaled(
      sum(side.parts, ({ weight }) => weight),
      share?.low,
      share?.high,
    );
  }
  const parts = side.corrected(alpha);
  const share = correctedSpan(parts, denominatorTerms(rate));
  return scaled(
    sum(parts, ({ mass }) => mass.value),
    share?.least,
    share?.greatest,
  );
}

/** The range of a mean of rates whose weights lie anywhere in their ranges. */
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

/** Each end of a group's standardised rate is the weighted mean of its strata's own ends, which errs on the wide side. */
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
    const shared = strata.flatMap(({ inner, size }) => {
      const [own, other] = [group, reference].map((each) =>
        sides.spanOf(sides.evidenceFor(each, inner), rate, inner),
      );
      return own && other ? [{ size, own, other }] : [];
    });
    if (shared.length === 0)
      return { ...undefinedGap("no stratum holds both groups"), leftOut: 1, span: null, used };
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
    const sizeOf = (entries: readonly { size: Interval }[]) => sum(entries, ({ size }) => size.high);
    const sized = strata.every(({ size }) => size.low === size.high) && sizeOf(strata) > 0;
    return {
      ...contrastOf(own, other, { areBounds: !used.every(isEstimated) }),
      leftOut: shared.length === strata.length ? 0 : sized ? 1 - sizeOf(shared) / sizeOf(strata) : null,
      span: spanDifference(own, other),
      used,
    };
  };
}
