// One gap through the periods, as it is shown: with the group that ends higher first.

import type {
  BothGroups,
  GapName,
  PeriodComparison,
  PeriodResult,
  Trend,
  TrendResult,
} from "../../audit/trend/result.js";
import { addedUp } from "../../audit/trend/weighted-gaps.js";
import { groupBy } from "../../collections/group-by.js";
import { memo } from "../../collections/memo.js";
import type { Estimate } from "../../fairness/estimate.js";
import { swapped, turnedFigures } from "../audit/finding.js";

export interface History {
  readonly trend: Trend;
  /** Every period, with this gap where it has one. */
  readonly periods: readonly (PeriodResult & { readonly gap: PeriodComparison | undefined })[];
}

const opposite = (estimate: Estimate) => addedUp([[estimate, -1]], () => null);
const exchanged = ({ group, reference }: BothGroups) => ({ group: reference, reference: group });

function endsLower({ moved, shift, line, values, latest }: Trend): boolean {
  const fitted = moved === "shift" ? shift?.after.value : moved && line?.last.gap;
  const average = values && values.after.group - values.after.reference;
  return (fitted ?? average ?? latest?.difference.value ?? 0) < 0;
}

export function higherFirst(trend: Trend): Trend {
  if (!endsLower(trend)) return trend;
  const { group, reference, slope, naiveSlope, line, shift, latest, values, rowsPerPeriod } = trend;
  return {
    ...trend,
    group: reference,
    reference: group,
    slope: opposite(slope),
    naiveSlope: naiveSlope && opposite(naiveSlope),
    line: line && {
      first: { ...line.first, gap: -line.first.gap },
      last: { ...line.last, gap: -line.last.gap },
    },
    shift: shift && {
      ...shift,
      before: opposite(shift.before),
      after: opposite(shift.after),
      change: opposite(shift.change),
    },
    latest: latest && { ...latest, ...turnedFigures(latest) },
    values: values && { before: exchanged(values.before), after: exchanged(values.after) },
    rowsPerPeriod: rowsPerPeriod && exchanged(rowsPerPeriod),
  };
}

const keyOf = ({ attribute, model, class: name, group, reference, stratum, band, metric }: GapName) =>
  JSON.stringify([attribute, model, name, group, reference, stratum, band, metric]);

/** `trends` are the result's own. */
export function historiesOf(trends: readonly Trend[], { periods }: TrendResult): History[] {
  const index = memo((period: PeriodResult) => groupBy(period.comparisons, keyOf));
  return trends.map((trend) => {
    // A pass rests on the gap's own interval.
    const decided = (gap: PeriodComparison | undefined, { period }: PeriodResult) =>
      gap && trend.latest?.verdict === "within" && trend.latest.until === period
        ? { ...gap, difference: gap.differenceAlone, ratio: gap.ratioAlone }
        : gap;
    const shown = (gap: PeriodComparison | undefined) =>
      gap && endsLower(trend)
        ? { ...swapped(gap), groupValue: gap.referenceValue, referenceValue: gap.groupValue }
        : gap;
    return {
      trend: higherFirst(trend),
      periods: periods.map((period) => ({
        ...period,
        gap: shown(decided(index(period).get(keyOf(trend))?.[0], period)),
      })),
    };
  });
}

/** How many half-widths an interval's middle lies from 0. Unlike a size, it compares across units. */
function sureness(estimate: Estimate | undefined): number {
  if (estimate?.low == null || estimate.high === null) return -1;
  return Math.abs(estimate.low + estimate.high) / (estimate.high - estimate.low) || 0;
}

/** Those that moved come first, the surest change leading, and then those beyond the tolerance. */
export function rankedTrends({ trends }: TrendResult): Trend[] {
  const surest = ({ slope, shift }: Trend) => Math.max(sureness(slope), sureness(shift?.change));
  const tier = ({ moved, latest }: Trend) => (moved ? 2 : latest?.verdict === "exceeds" ? 1 : 0);
  return trends.toSorted((one, other) => tier(other) - tier(one) || surest(other) - surest(one));
}
