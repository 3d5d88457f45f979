// Widens one figure that was read through a proxy, by the jackknife of its value or of both its bounds.

import { farther, jackknifeLimits } from "../../fairness/clustered.js";
import { bounded, type Estimate, estimated, intervalOf } from "../../fairness/estimate.js";
import type { Interval } from "../../stats/interval.js";
import type { ByBucket } from "../../stats/jackknife.js";
import { clamp } from "../../stats/span.js";

/** The scale on which a figure is jackknifed, and the values that it can take there. */
export interface JackknifeScale {
  readonly range: Interval;
  readonly to: (value: number) => number;
  readonly from: (value: number) => number;
}

export const linearScale = (range: Interval): JackknifeScale => ({
  range,
  to: (value) => value,
  from: (value) => value,
});

/** Near 1 this is the log scale, but it stays finite where either rate is 0. */
export const RATIO_SCALE: JackknifeScale = {
  range: { low: 0, high: 1 },
  to: (ratio) => (ratio === Infinity ? 1 : ratio / (1 + ratio)),
  from: (share) => share / (1 - share),
};

export interface Resampling {
  readonly scale: JackknifeScale;
  /** The figure with no sampling error, less the rows of a fold. Null leaves out none. */
  readonly without: (fold: number | null) => Estimate | null | undefined;
  /** The weight in each fold, of each group that the figure rests on. */
  readonly arms: readonly ByBucket[];
  readonly alpha: number;
  /** The least that each end must reach beyond the value or the bound, on the scale. */
  readonly leastReach?: { readonly down: number; readonly up: number } | null;
}

/** An estimate's value as both ends, or its bounds. */
export function endsOf(estimate: Estimate | null | undefined): Interval | null {
  if (estimate?.kind === "estimated") return { low: estimate.value, high: estimate.value };
  return estimate ? intervalOf(estimate) : null;
}

/** The same estimate, with each end as far out as any of the other intervals'. */
export function stretched(estimate: Estimate, ...others: readonly (Interval | null)[]): Estimate {
  const own = intervalOf(estimate);
  if (!own) return estimate;
  const ends = farther(own, ...others);
  return estimate.value === null ? bounded(ends) : estimated({ value: estimate.value, ...ends });
}

export function jackknifed(
  estimate: Estimate,
  { scale, without, arms, alpha, leastReach }: Resampling,
): Estimate {
  const whole = endsOf(estimate.kind === "estimated" ? estimate : without(null));
  if (estimate.kind === "undefined") return estimate;
  const limit = (end: keyof Interval, reach: number) => {
    const endWithout = (fold: number | null) => {
      const ends = fold === null ? whole : endsOf(without(fold));
      if (!ends) return null;
      // A fold may hold a cell's only checked rows. The interval by rows allows for that, and so the value stays put.
      return scale.to(estimate.value === null ? ends[end] : clamp(estimate.value, ends));
    };
    const limits = jackknifeLimits(endWithout, arms, alpha);
    if (!limits) return scale.from(scale.range[end]);
    const least = limits.value + reach;
    return scale.from(clamp(farther(limits, { low: least, high: least })[end], scale.range));
  };
  return stretched(estimate, {
    low: limit("low", -(leastReach?.down ?? 0)),
    high: limit("high", leastReach?.up ?? 0),
  });
}
