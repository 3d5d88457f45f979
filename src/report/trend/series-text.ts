// How a gap that is followed through time is named and worded.

import type { GapName, TrendResult } from "../../audit/trend/result.js";
import { sameName } from "../../counts/cells.js";
import type { Estimate } from "../../fairness/estimate.js";
import { nameOf, signed } from "../../spec/phrases.js";
import { withUnit } from "../audit/finding.js";
import { insideText } from "../audit/strata.js";
import { estimateText, pairName } from "../change-words.js";
import { measureTitle } from "../plain-words.js";
import type { Unit } from "../wording.js";

export const periodWord = ({ every }: TrendResult) => every ?? "period";

/** "in 2025-03", or "from 2025-03 to 2025-05". */
export function spanText(periods: readonly { readonly period: string }[]): string {
  const [from, to] = [periods[0]?.period, periods.at(-1)?.period];
  return from === to ? `in ${to}` : `from ${from} to ${to}`;
}

/** Whatever tells this gap from the others besides its metric and its groups, in brackets. */
export function placeWords(gap: GapName, { trends, spec }: TrendResult): string {
  const hasAttributes = trends.some(({ attribute }) => !sameName(attribute, gap.attribute));
  return (hasAttributes ? ` (by ${nameOf(gap.attribute)})` : "") + insideText(gap, spec, trends);
}

export const metricName = (gap: GapName, result: TrendResult) =>
  measureTitle(gap.metric, result.spec) + placeWords(gap, result);
export const gapTitle = (gap: GapName, result: TrendResult) => `${metricName(gap, result)}, ${pairName(gap)}`;

/** A slope may be a small part of a point, so it keeps two significant digits of its largest figure. */
export function slopeText(slope: Estimate, unit: Unit, per = ""): string {
  if (slope.kind === "undefined") return per ? estimateText(slope, unit) : "undefined";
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
