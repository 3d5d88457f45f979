import { sum } from "../collections/sum.js";
import type { Point } from "./interval.js";
import { criticalValue, type Mass } from "./proportion.js";

type Side = "positive" | "negative";

/**
 * The chance that a positive outranks a negative, ties counting half, from bins in ascending order. `tied`
 * is the share of pairs in one bin. The interval spans both DeLong's and Newcombe's (2006) score interval,
 * since DeLong's shrinks to nothing as the classes separate. Null without both classes.
 */
export function areaUnderCurve(
  bins: readonly Readonly<Record<Side, Mass>>[],
  alpha: number,
): (Point & { tied: number; variance: number }) | null {
  const positives = sum(bins, ({ positive }) => positive.weight);
  const negatives = sum(bins, ({ negative }) => negative.weight);
  if (positives === 0 || negatives === 0) return null;
  let negativesBelow = 0;
  let positivesAbove = positives;
  const placed = bins.map(({ positive, negative }) => {
    const beats = (negativesBelow + negative.weight / 2) / negatives;
    const loses = (positivesAbove - positive.weight / 2) / positives;
    negativesBelow += negative.weight;
    positivesAbove -= positive.weight;
    return { positive, negative, beats, loses };
  });
  const value = sum(placed, ({ positive, beats }) => positive.weight * beats) / positives;
  const deLong =
    sum(placed, ({ positive, beats }) => positive.weightSquared * (beats - value) ** 2) / positives ** 2 +
    sum(placed, ({ negative, loses }) => negative.weightSquared * (loses - value) ** 2) / negatives ** 2;

  const m = positives ** 2 / sum(bins, ({ positive }) => positive.weightSquared);
  const n = negatives ** 2 / sum(bins, ({ negative }) => negative.weightSquared);
  const newcombe = (area: number) =>
    (area * (1 - area) * (1 + ((m + n) / 2 - 1) * ((1 - area) / (2 - area) + area / (1 + area)))) / (m * n);
  const z = criticalValue(alpha);
  const endToward = (limit: number) => {
    let [inside, outside] = [value, limit];
    for (let step = 0; step < 50; step++) {
      const area = (inside + outside) / 2;
      if ((area - value) ** 2 <= z * z * Math.max(deLong, newcombe(area))) inside = area;
      else outside = area;
    }
    return outside;
  };
  const tied =
    sum(bins, ({ positive, negative }) => positive.weight * negative.weight) / (positives * negatives);
  return { value, low: endToward(0), high: endToward(1), tied, variance: deLong };
}
