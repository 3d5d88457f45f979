// How a gap that is followed through time is named and ranked.

import type {
  GapName,
  PeriodComparison,
  PeriodResult,
  Trend,
  TrendResult,
} from "../../audit/trend/result.js";
import { groupBy } from "../../collections/group-by.js";
import { memo } from "../../collections/memo.js";
import type { Estimate } from "../../fairness/estimate.js";
import { isMean, METRICS } from "../../fairness/metrics.js";
import { nameOf, signed } from "../../spec/phrases.js";
import { stratumName } from "../audit/strata.js";
import { rangeText, UNITS, type Unit } from "../wording.js";

export const periodWord = ({ every }: TrendResult) => every ?? "period";

export const pairName = ({ group, reference }: GapName) => `${nameOf(group)} against ${nameOf(reference)}`;

/** The metric, with whatever else tells this gap from the others. */
export function metricName(gap: GapName, { trends, spec }: TrendResult): string {
  const inside = [
    trends.some(({ model }) => model !== gap.model) && `model ${gap.model}`,
    trends.some(({ attribute }) => attribute !== gap.attribute) && `by ${nameOf(gap.attribute)}`,
    gap.stratum && nameOf(stratumName(gap.stratum, spec)),
    gap.band && `score ${gap.band}`,
    gap.class && `class ${gap.class}`,
  ].filter(Boolean);
  return METRICS[gap.metric].title + (inside.length > 0 ? ` (${inside.join("; ")})` : "");
}

export const differenceUnit = ({ metric }: GapName): Unit => (isMean(metric) ? "signed" : "points");
export const valueUnit = ({ metric }: GapName): Unit => (isMean(metric) ? "plain" : "share");

export const inUnits = (text: string, unit: Unit) => (unit === "points" ? `${text} points` : text);

/** "+3.1 points (−2.6 to +9.8)", or the bounds where there is no single value. */
export function estimateWords(estimate: Estimate, unit: Unit, per = ""): string {
  if (estimate.kind === "undefined") return `undefined, since ${estimate.reason}`;
  const range = rangeText(estimate, unit);
  if (estimate.kind === "bounded") return `somewhere from ${inUnits(range, unit)}${per}`;
  return `${inUnits(UNITS[unit](estimate.value), unit)}${per} (${range})`;
}

/** A slope may be a small part of a point, so it keeps two significant digits of its largest figure. */
export function slopeText(slope: Estimate, unit: Unit, per = ""): string {
  if (slope.kind === "undefined") return per ? estimateWords(slope, unit) : "undefined";
  const scale = unit === "points" ? 100 : 1;
  const largest = scale * Math.max(Math.abs(slope.low), Math.abs(slope.high ?? 0)) || 1;
  const digits = Math.min(12, Math.max(0, 2 - Math.floor(Math.log10(largest * 3))));
  const text = (value: number) => signed(value * scale, digits);
  const range = `${text(slope.low)} to ${text(slope.high ?? slope.low)}`;
  if (!per) return slope.value === null ? range : `${text(slope.value)} (${range})`;
  return slope.value === null
    ? `somewhere from ${inUnits(range, unit)}${per}`
    : `${inUnits(text(slope.value), unit)}${per} (${range})`;
}

const keyOf = ({ attribute, model, class: name, group, stratum, band, metric }: GapName) =>
  JSON.stringify([attribute, model, name, group, stratum, band, metric]);

export interface History {
  readonly trend: Trend;
  /** Every period, with this gap where it has one. */
  readonly periods: readonly (PeriodResult & { readonly gap: PeriodComparison | undefined })[];
}

export function historiesOf(trends: readonly Trend[], { periods }: TrendResult): History[] {
  const index = memo((period: PeriodResult) => groupBy(period.comparisons, keyOf));
  return trends.map((trend) => ({
    trend,
    periods: periods.map((period) => ({ ...period, gap: index(period).get(keyOf(trend))?.[0] })),
  }));
}

/** How many half-widths an interval's middle lies from 0. Unlike a size, it compares across units. */
function sureness(estimate: Estimate | undefined): number {
  if (estimate?.low == null || estimate.high === null) return -1;
  return Math.abs(estimate.low + estimate.high) / (estimate.high - estimate.low) || 0;
}

/** Those that moved come first, and among equals the surest change. */
export function rankedTrends({ trends }: TrendResult): Trend[] {
  const surest = ({ slope, shift }: Trend) => Math.max(sureness(slope), sureness(shift?.change));
  return trends.toSorted((one, other) => surest(other) - surest(one));
}
