// Each gap through the periods, with what can be said of it, in the order in which they are shown.

import type {
  GapName,
  PeriodComparison,
  PeriodResult,
  Trend,
  TrendResult,
} from "../../audit/trend/result.js";
import { groupBy } from "../../collections/group-by.js";
import { memo } from "../../collections/memo.js";
import { sum } from "../../collections/sum.js";
import type { Estimate } from "../../fairness/estimate.js";
import { findingOf, type TrendFinding } from "./finding.js";

export interface History {
  readonly trend: Trend;
  readonly finding: TrendFinding;
  /** Every period, with this gap where it has one. */
  readonly periods: readonly (PeriodResult & { readonly gap: PeriodComparison | undefined })[];
}

const keyOf = ({ attribute, model, class: name, group, reference, stratum, band, metric }: GapName) =>
  JSON.stringify([attribute, model, name, group, reference, stratum, band, metric]);

/** How many half-widths an interval's middle lies from 0. Unlike a size, it compares across units. */
function sureness(estimate: Estimate | undefined): number {
  if (estimate?.low == null || estimate.high === null) return -1;
  return Math.abs(estimate.low + estimate.high) / (estimate.high - estimate.low) || 0;
}

/** A change that lasts comes first, then a gap beyond the tolerance, and then a change that is over. */
function urgencyOf({ finding }: History): number {
  if ("exceeds" in finding) return finding.exceeds ? 2 : 0;
  return finding.kind === "episode" ? 1 : 3;
}

export function rankedHistories({ trends, periods }: TrendResult): History[] {
  const index = memo((period: PeriodResult) => groupBy(period.comparisons, keyOf));
  const histories = trends.map((trend): History => {
    const all = periods.map((period) => ({ ...period, gap: index(period).get(keyOf(trend))?.[0] }));
    const known = all.flatMap(({ gap, ...period }) =>
      gap && gap.difference.kind !== "undefined" ? { ...period, gap } : [],
    );
    // A pass rests on the gap's own interval.
    const decided = ({ gap, period }: (typeof all)[number]) =>
      gap && trend.latest?.verdict === "within" && trend.latest.until === period
        ? { ...gap, difference: gap.differenceAlone, ratio: gap.ratioAlone }
        : gap;
    return {
      trend,
      finding: findingOf(trend, known),
      periods: all.map((period) => ({ ...period, gap: decided(period) })),
    };
  });
  const surest = ({ trend, finding, periods }: History) =>
    "exceeds" in finding && finding.exceeds
      ? sum(periods, ({ gap }) => Math.max(0, sureness(gap?.difference)))
      : Math.max(sureness(trend.slope), sureness(trend.shift?.change));
  return histories.sort((one, other) => urgencyOf(other) - urgencyOf(one) || surest(other) - surest(one));
}
