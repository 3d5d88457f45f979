// The gap over all strata, where the strata's shares are themselves known only through the proxy.

import { sum } from "../collections/sum.js";
import { contrastOf, undefinedGap } from "../fairness/contrast.js";
import type { PooledGap, Question } from "../fairness/estimator.js";
import { asMetric } from "../fairness/statistics.js";
import { linkedReach, type SpanPair } from "../inference/contrast.js";
import { combinedInfluence, correlationOf, type Linearised } from "../inference/influence.js";
import type { Interval } from "../stats/interval.js";
import { ratioRange } from "../stats/ratio-range.js";
import { type Span, spanDifference } from "../stats/span.js";
import type { FoundGap } from "./answer.js";
import { boundsOf } from "./grounds.js";
import { ANY } from "./quality/quality.js";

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
  /** Null where the stratum lacks either group. */
  readonly spans: SpanPair | null;
  /** The two groups' estimates, where checked rows correct them. */
  readonly estimates?: readonly (Linearised | null)[];
}

/**
 * A group's standardised rate is a weighted sum of its strata's. The errors of estimates add by their influence, and
 * those of bounds in full. The two rates take the lowest correlation that any stratum shows, or that they do.
 */
export function pooledGap(
  strata: readonly PooledStratum[],
  { metric, alpha }: Pick<Question, "metric" | "alpha">,
  areBounds: boolean,
): FoundGap<PooledGap> {
  const shared = strata.flatMap(({ spans, ...rest }) => (spans ? [{ ...rest, ...spans }] : []));
  if (shared.length === 0) return { gap: { ...undefinedGap("no stratum holds both groups"), leftOut: 1 } };
  const leastSize = sum(shared, ({ size }) => size.low);
  const standardised = (side: "own" | "other", place: number) => {
    const at = (end: keyof Span) =>
      meanRange(shared.map((entry) => ({ size: entry.size, rate: entry[side][end] })));
    const terms = shared.map(({ size, estimates, [side]: { low, least, greatest, high } }) => ({
      weight: size.high / leastSize,
      reach: Math.max(least - low, high - greatest),
      influence: estimates?.[place]?.influence,
    }));
    const reach = linkedReach(terms, alpha) ?? Infinity;
    const [least, greatest] = [at("least").low, at("greatest").high];
    const [low, high] = [Math.max(at("low").low, least - reach), Math.min(at("high").high, greatest + reach)];
    const influence = combinedInfluence(
      terms.flatMap(({ weight, influence }) => (influence ? [[weight, influence] as const] : [])),
    );
    return [asMetric(metric, { low, least, greatest, high }), influence] as const;
  };
  const [[own, ownInfluence], [other, otherInfluence]] = [standardised("own", 0), standardised("other", 1)];
  const correlation = Math.min(
    correlationOf(ownInfluence, otherInfluence, { byCluster: true }) ?? 1,
    ...shared.map((entry) => entry.correlation ?? 0),
  );
  const sizeOf = (entries: readonly { size: Interval }[]) => sum(entries, ({ size }) => size.high);
  const sized = strata.every(({ size }) => size.low === size.high) && sizeOf(strata) > 0;
  const leftOut = shared.length === strata.length ? 0 : sized ? 1 - sizeOf(shared) / sizeOf(strata) : null;
  return {
    gap: { ...contrastOf(own, other, { areBounds, correlation }), leftOut },
    bounds: boundsOf(spanDifference(own, other)),
  };
}
