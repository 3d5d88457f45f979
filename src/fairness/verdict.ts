import { type CriterionName, DEFAULT_TOLERANCE } from "../spec/options.js";
import type { Interval } from "../stats/interval.js";
import { CRITERIA } from "./criteria.js";
import { type Estimate, intervalOf } from "./estimate.js";
import { isMean, METRICS, type MetricName } from "./metrics.js";

export type Verdict = "within" | "exceeds" | "inconclusive" | "undefined";

/** The gaps that do not matter: differences from −D to D, or ratios from R to 1/R. */
export interface Tolerance extends Interval {
  readonly on: "difference" | "ratio";
}

interface Stated {
  readonly tolerance?: number;
  readonly minRatio?: number;
  readonly score?: unknown;
  readonly criterion?: readonly CriterionName[];
  readonly metric?: readonly MetricName[];
}

/** What the verdict rests on: the metrics of the named criteria, or else the named metrics. */
export function judgedMetrics({ criterion, metric = [] }: Stated): MetricName[] {
  return [...new Set(criterion?.flatMap((name) => CRITERIA[name].metrics) ?? metric)];
}

/** A numeric model's gaps are in its own units, for which no tolerance is a sensible default. */
export function lacksTolerance({ tolerance, minRatio, score }: Stated, metric: MetricName): boolean {
  const isNumeric = METRICS[metric].needs.includes("predicted") && score === undefined;
  return isNumeric && tolerance === undefined && minRatio === undefined;
}

/**
 * The tolerance as stated or, given a metric, the one that judges it. A tolerance of 1 or more that was stated for
 * mean scores would pass any gap in a rate, so rates then keep the default.
 */
export function toleranceOf(spec: Stated, metric?: MetricName): Tolerance {
  const { tolerance: stated = DEFAULT_TOLERANCE, minRatio } = spec;
  const judged = judgedMetrics(spec);
  const forScoresOnly = stated >= 1 && judged.length > 0 && judged.every(isMean);
  const tolerance = forScoresOnly && metric && !isMean(metric) ? DEFAULT_TOLERANCE : stated;
  return minRatio === undefined
    ? { on: "difference", low: 0 - tolerance, high: tolerance }
    : { on: "ratio", low: minRatio, high: 1 / minRatio };
}

/** An interval that ends on the tolerance is within it, whichever way the last bit was rounded. */
export const ROUNDING = 1e-12;

export function judge(gap: Readonly<Record<Tolerance["on"], Estimate>>, tolerance: Tolerance): Verdict {
  return judgeEstimate(gap[tolerance.on], tolerance);
}

export function judgeEstimate(estimate: Estimate, tolerance: Interval): Verdict {
  const interval = intervalOf(estimate);
  if (!interval) return "undefined";
  const low = tolerance.low - ROUNDING;
  const high = tolerance.high + ROUNDING;
  if (interval.low >= low && interval.high <= high) return "within";
  return interval.high < low || interval.low > high ? "exceeds" : "inconclusive";
}

export const WORST_FIRST = ["exceeds", "undefined", "inconclusive", "within"] as const;

/** The worst of some verdicts. Having nothing to judge is no pass. */
export function combine(verdicts: readonly Verdict[]): Verdict {
  return WORST_FIRST.find((verdict) => verdicts.includes(verdict)) ?? "undefined";
}
