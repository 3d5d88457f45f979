import { DEFAULT_TOLERANCE } from "../spec/options.js";
import type { Interval } from "../stats/interval.js";
import { type Estimate, intervalOf } from "./estimate.js";

export type Verdict = "within" | "exceeds" | "inconclusive" | "undefined";

/** The gaps that do not matter: differences from −D to D, or ratios from R to 1/R. */
export interface Tolerance extends Interval {
  readonly on: "difference" | "ratio";
}

export function toleranceOf(spec: { readonly tolerance?: number; readonly minRatio?: number }): Tolerance {
  const { tolerance = DEFAULT_TOLERANCE, minRatio } = spec;
  return minRatio === undefined
    ? { on: "difference", low: 0 - tolerance, high: tolerance }
    : { on: "ratio", low: minRatio, high: 1 / minRatio };
}

/** An interval that ends on the tolerance is within it, whichever way the last bit was rounded. */
const ROUNDING = 1e-12;

export function judge(gap: Readonly<Record<Tolerance["on"], Estimate>>, tolerance: Tolerance): Verdict {
  const interval = intervalOf(gap[tolerance.on]);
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
