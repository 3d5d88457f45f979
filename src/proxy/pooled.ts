// The gap over all strata, where the strata's shares are themselves known only through the proxy.

import { sum } from "../collections/sum.js";
import { contrastOf, undefinedGap } from "../fairness/contrast.js";
import type { PooledGap } from "../fairness/estimator.js";
import type { MetricName } from "../fairness/metrics.js";
import { asMetric } from "../fairness/statistics.js";
import type { SpanPair } from "../inference/contrast.js";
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
}

/**
 * Each end of a group's standardised rate is the weighted mean of its strata's own ends, and the two rates take the
 * lowest of the strata's correlations. Both choices err on the wide side.
 */
export function pooledGap(
  strata: readonly PooledStratum[],
  metric: MetricName,
  areBounds: boolean,
): FoundGap<PooledGap> {
  const shared = strata.flatMap(({ size, spans }) => (spans ? [{ size, ...spans }] : []));
  if (shared.length === 0) return { gap: { ...undefinedGap("no stratum holds both groups"), leftOut: 1 } };
  const standardised = (side: "own" | "other"): Span => {
    const at = (end: keyof Span) =>
      meanRange(shared.map((entry) => ({ size: entry.size, rate: entry[side][end] })));
    return asMetric(metric, {
      low: at("low").low,
      least: at("least").low,
      greatest: at("greatest").high,
      high: at("high").high,
    });
  };
  const [own, other] = [standardised("own"), standardised("other")];
  const correlation = Math.min(...shared.map((entry) => entry.correlation ?? 0));
  const sizeOf = (entries: readonly { size: Interval }[]) => sum(entries, ({ size }) => size.high);
  const sized = strata.every(({ size }) => size.low === size.high) && sizeOf(strata) > 0;
  const leftOut = shared.length === strata.length ? 0 : sized ? 1 - sizeOf(shared) / sizeOf(strata) : null;
  return {
    gap: { ...contrastOf(own, other, { areBounds, correlation }), leftOut },
    bounds: boundsOf(spanDifference(own, other)),
  };
}
