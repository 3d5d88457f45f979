// How a gap that is followed through time is named and worded.

import type { GapName, TrendResult } from "../../audit/trend/result.js";
import { sameName } from "../../counts/cells.js";
import type { Estimate } from "../../fairness/estimate.js";
import { isMean, METRICS } from "../../fairness/metrics.js";
import { nameOf, signed } from "../../spec/phrases.js";
import { groupText, withUnit } from "../audit/finding.js";
import { stratumName } from "../audit/strata.js";
import { boundsText, rangeText, UNITS, type Unit } from "../wording.js";

export const periodWord = ({ every }: TrendResult) => every ?? "period";

export const groupNames = (gap: GapName) => [gap.group, gap.reference].map((name) => groupText(name, gap));
export const pairName = (gap: GapName) => groupNames(gap).join(" against ");

/** Whatever tells this gap from the others besides its metric and its groups, in brackets. */
export function placeWords(gap: GapName, { trends, spec }: TrendResult): string {
  const inside = [
    trends.some(({ model }) => model !== gap.model) && `model ${gap.model}`,
    trends.some(({ attribute }) => !sameName(attribute, gap.attribute)) && `by ${nameOf(gap.attribute)}`,
    gap.stratum && nameOf(stratumName(gap.stratum, spec)),
    gap.band && `score ${gap.band}`,
    gap.class && `class ${gap.class}`,
  ].filter(Boolean);
  return inside.length > 0 ? ` (${inside.join("; ")})` : "";
}

export const metricName = (gap: GapName, result: TrendResult) =>
  METRICS[gap.metric].title + placeWords(gap, result);
export const gapTitle = (gap: GapName, result: TrendResult) => `${metricName(gap, result)}, ${pairName(gap)}`;

export const differenceUnit = ({ metric }: GapName): Unit => (isMean(metric) ? "signed" : "points");

/** "+3.1 points (−2.6 to +9.8)", or the bounds where there is no single value. */
export function estimateWords(estimate: Estimate, unit: Unit, per = ""): string {
  if (estimate.kind === "undefined") return `undefined, since ${estimate.reason}`;
  const range = rangeText(estimate, unit);
  if (estimate.kind === "bounded") return boundsText(estimate, withUnit(range, unit)) + per;
  return `${withUnit(UNITS[unit](estimate.value), unit)}${per} (${range})`;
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
    ? `somewhere from ${withUnit(range, unit)}${per}`
    : `${withUnit(text(slope.value), unit)}${per} (${range})`;
}
