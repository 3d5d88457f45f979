// Each metric as a statistic: what a row adds to its numerator and to its denominator.

import { memo, weakMemo } from "../collections/memo.js";
import type { Counts, Summed, Table } from "../counts/table.js";
import { combinedInfluence, type Influence, type Linearised } from "../inference/influence.js";
import { type Bucketed, NOT_COUNTED, type RowTerms, type Statistic } from "../inference/statistic.js";
import type { Interval } from "../stats/interval.js";
import type { Span } from "../stats/span.js";
import {
  coefficients,
  isMean,
  isRate,
  isScoreMetric,
  MEANS,
  type MetricName,
  type Outcome,
  RATES,
  type Rate,
} from "./metrics.js";

export type SummedColumns = Pick<Counts, "score" | "outcome">;

/** A rate as it is. A mean, or the number selected, is the rate that counts every row among which it is taken. */
export const rateBehind = memo((metric: MetricName): Rate => {
  if (isRate(metric)) return RATES[metric];
  const described = isMean(metric) ? MEANS[metric] : RATES.precision;
  return { ...described, of: described.among };
});

/** What a row adds to a rate, by its outcome. Null is a row outside the question. */
export const termsByOutcome = weakMemo((rate: Rate) => {
  const { numerator, denominator } = coefficients(rate);
  return memo(
    (outcome: Outcome | null): RowTerms =>
      outcome ? { numerator: numerator[outcome], denominator: denominator[outcome] } : NOT_COUNTED,
  );
});

/** `column` is the amount, where the metric is a mean. */
export function statisticOf<C extends Bucketed>(
  metric: MetricName,
  outcomeOf: (cell: C) => Outcome | null,
  column?: Pick<Summed, "index"> | null,
): Statistic<C> {
  const terms = termsByOutcome(rateBehind(metric));
  return { termsOf: (cell) => terms(outcomeOf(cell)), amount: column?.index };
}

export function summedFor(metric: MetricName, { numeric }: Table, columns: SummedColumns): Summed | null {
  if (!isMean(metric)) return null;
  return (
    { score: columns.score, outcome: columns.outcome, fit: null, ...numeric }[MEANS[metric].meanOf] ?? null
  );
}

/** The least and the greatest value of a rate, or of a mean of this column. */
export function rangeOfColumn(column: Summed | null): Interval {
  return column ? { low: column.extremes.least, high: column.extremes.greatest } : { low: 0, high: 1 };
}

/** Why the metric cannot take the score for the chance of a positive label, if it needs to and cannot. */
export function notProbability(
  metric: MetricName,
  { score }: SummedColumns,
  { scoreDirection }: { readonly scoreDirection?: "high" | "low" },
): string | null {
  if (!score || (metric !== "brierScore" && metric !== "meanError")) return null;
  const { least, greatest } = score.extremes;
  if (least < 0 || greatest > 1) return `its numbers run from ${least} to ${greatest}`;
  return scoreDirection === "low" ? "a low score was said to mean yes" : null;
}

export const isRoot = (metric: MetricName) => isMean(metric) && "root" in MEANS[metric];
export const rootOf = (square: number) => Math.sqrt(Math.max(0, square));

export function rangeOfMetric(metric: MetricName, table: Table, columns: SummedColumns): Interval {
  if (isScoreMetric(metric, table)) return { low: metric === "meanError" ? -1 : 0, high: 1 };
  const { low, high } = rangeOfColumn(summedFor(metric, table, columns));
  return isRoot(metric) ? { low: rootOf(low), high: rootOf(high) } : { low, high };
}

/** The influence on a gap's difference, from the two groups' statistics. Null where either has none. */
export function gapInfluence(
  metric: MetricName,
  [own, other]: readonly (Linearised | null)[],
): Influence | null {
  if (!own || !other) return null;
  const slope = ({ value }: Linearised) => (isRoot(metric) ? 0.5 / rootOf(value) : 1);
  return combinedInfluence([
    [slope(own), own.influence],
    [-slope(other), other.influence],
  ]);
}

/** A statistic's span as the metric's, which for a root mean square is its root. */
export function asMetric(metric: MetricName, span: Span): Span {
  if (!isRoot(metric)) return span;
  const { least, greatest, low, high } = span;
  return { least: rootOf(least), greatest: rootOf(greatest), low: rootOf(low), high: rootOf(high) };
}
