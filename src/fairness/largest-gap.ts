// The widest gap between any two groups. Its interval comes from intervals that hold for every pair at once,
// and so can reach 0; a bootstrap of highest − lowest cannot, even when the groups are equal.

import { clusterCorrelation } from "../inference/clustered-point.js";
import { differenceOf, type Interval, type Point, ratioOf } from "../stats/interval.js";
import { bounded, type Estimate, estimated, intervalOf, undefinedBecause } from "./estimate.js";
import type { Gap, GroupValue } from "./estimator.js";

export interface NamedEstimate extends GroupValue {
  readonly name: readonly string[];
}

export interface Spread extends Gap {
  readonly highest: readonly string[] | null;
  readonly lowest: readonly string[] | null;
  readonly leftOut: readonly (readonly string[])[];
}

/** Past this many groups, the pairs are too many, and boxes are about as narrow. */
export const MOST_PAIRED = 50;

/**
 * With `paired`, the estimates must be at the level `alpha` for all pairs, and each pair is combined by square-and-add.
 * Otherwise they must hold for all groups at once, and the ends are simply subtracted. Where groups
 * share clusters, a pair's positive correlation narrows its interval only if `alpha` is given.
 */
export function largestGap(groups: readonly NamedEstimate[], paired: boolean, alpha = 0): Spread {
  const leftOut = groups.filter(({ estimate }) => estimate.kind === "undefined").map(({ name }) => name);
  const known = groups.flatMap(({ name, estimate, clustered }) => {
    const interval = intervalOf(estimate);
    return interval ? [{ name, clustered, value: estimate.value, ...interval }] : [];
  });
  if (known.length < 2) {
    const none = undefinedBecause("it is defined in fewer than two groups");
    return { highest: null, lowest: null, difference: none, ratio: none, leftOut };
  }
  const points = known.flatMap(({ value, ...rest }) => (value === null ? [] : [{ value, ...rest }]));
  const ends = paired && points.length === known.length ? overPairs(points, alpha) : overBoxes(known);
  const noRatio = undefinedBecause("the values are 0, or may be below it");
  const negative = known.some(({ low }) => low < 0);
  if (points.length < known.length) {
    return {
      highest: null,
      lowest: null,
      difference: bounded(ends.difference),
      ratio: negative ? noRatio : bounded(ends.ratio),
      leftOut,
    };
  }
  const highest = points.reduce((best, point) => (point.value > best.value ? point : best));
  const lowest = points.reduceRight((best, point) => (point.value < best.value ? point : best));
  return {
    highest: highest.name,
    lowest: lowest.name,
    difference: estimated({ value: highest.value - lowest.value, ...ends.difference }),
    ratio:
      negative || highest.value === 0
        ? noRatio
        : estimated({ value: lowest.value / highest.value, ...ends.ratio }),
    leftOut,
  };
}

function overPairs(
  points: readonly (Point & Pick<GroupValue, "clustered">)[],
  alpha: number,
): { difference: Interval; ratio: Interval } {
  const difference = { low: 0, high: 0 };
  const ratio = { low: 1, high: 1 };
  for (const first of points) {
    for (const second of points) {
      if (first === second) continue;
      const correlation =
        first.clustered && second.clustered && clusterCorrelation(first.clustered, second.clustered, alpha);
      const gap = differenceOf(first, second, correlation);
      difference.low = Math.max(difference.low, gap.low);
      difference.high = Math.max(difference.high, gap.high);
      const { low, high } = ratioOf(first, second, correlation);
      ratio.low = Math.min(ratio.low, low);
      ratio.high = Math.min(ratio.high, high);
    }
  }
  return { difference, ratio };
}

function overBoxes(boxes: readonly Interval[]): { difference: Interval; ratio: Interval } {
  const lows = boxes.map(({ low }) => low);
  const highs = boxes.map(({ high }) => high);
  const [floor, ceiling] = [Math.min(...lows), Math.max(...highs)];
  const [topAtLeast, bottomAtMost] = [Math.max(...lows), Math.min(...highs)];
  return {
    difference: { low: Math.max(0, topAtLeast - bottomAtMost), high: ceiling - floor },
    ratio: {
      low: ceiling > 0 ? floor / ceiling : 0,
      high: topAtLeast > bottomAtMost ? bottomAtMost / topAtLeast : 1,
    },
  };
}

/** The worse of two spreads, as Fairlearn takes it for equalized odds. Each must be at half the alpha. */
export function worseOf(first: Spread, second: Spread): Spread {
  const combine = (one: Estimate, other: Estimate, worse: typeof Math.max): Estimate => {
    const [a, b] = [intervalOf(one), intervalOf(other)];
    if (!a || !b) return a ? other : one;
    const ends = { low: worse(a.low, b.low), high: worse(a.high, b.high) };
    return one.value === null || other.value === null
      ? bounded(ends)
      : estimated({ value: worse(one.value, other.value), ...ends });
  };
  const difference = combine(first.difference, second.difference, Math.max);
  const wider = [first, second].find(
    (spread) => difference.value !== null && spread.difference.value === difference.value,
  );
  return {
    highest: wider?.highest ?? null,
    lowest: wider?.lowest ?? null,
    difference,
    ratio: combine(first.ratio, second.ratio, Math.min),
    leftOut: [...new Set([...first.leftOut, ...second.leftOut])],
  };
}
