// An estimate from clustered rows. The error of the clusters seen is kept apart from the room left for unseen ones,
// so that a contrast of estimates cancels what their clusters share, and leaves that room only once.

import { sum } from "../collections/sum.js";
import { differenceOf, type Interval, type Point } from "../stats/interval.js";
import { farther, type Jackknife, jackknifeCorrelation, jackknifeVariance } from "../stats/jackknife.js";
import { criticalValue } from "../stats/proportion.js";
import { clamp } from "../stats/span.js";
import { unseenCount } from "../stats/unseen.js";
import { sumByBucket } from "./influence.js";

interface ErrorParts extends Jackknife {
  /** The interval that the rows would have if they were independent. */
  readonly byRows: Point;
  /** The interval by the spread of the clusters that were seen. */
  readonly seen: Point;
  /** Where a few clusters of one kind that was not seen would move the value. */
  readonly unseen: Interval;
}

export interface ClusteredPoint extends Point, ErrorParts {}

export function unclustered(byRows: Point): ClusteredPoint {
  const { value, low, high } = byRows;
  const unseen = { low: value, high: value };
  return {
    value,
    low,
    high,
    deviations: new Map(),
    effectiveBuckets: Infinity,
    byRows,
    seen: byRows,
    unseen,
  };
}

/**
 * A kind of cluster that was seen once or twice may be commoner than it seems, as any small count may. So the room for
 * unseen ones is squared and added to the error of the clusters that lie on that side of the value. Where a few at the
 * very end make all the error, this is close to the one-sided limit of a Poisson count.
 */
export function clusteredPoint(parts: ErrorParts, range: Interval, alpha: number): ClusteredPoint {
  const { seen, unseen, deviations } = parts;
  const limit = (end: keyof Interval, sign: number) => {
    const room = unseen[end] - seen.value;
    const variance = sum(deviations.values(), (deviation) => Math.max(0, sign * deviation) ** 2);
    return clamp(seen.value + sign * Math.hypot(room, criticalValue(alpha) * Math.sqrt(variance)), range);
  };
  return { ...parts, ...farther(seen, { low: limit("low", -1), high: limit("high", 1) }) };
}

/**
 * `one − other`, which can be contrasted in its turn. The unseen clusters are at an end in whichever of the two they
 * move more. As far as the two go together, those clusters may also be a usual way off in the other.
 */
export function clusteredDifference(
  one: ClusteredPoint,
  other: ClusteredPoint,
  alpha: number,
): ClusteredPoint {
  const byRows = differenceOf(one.byRows, other.byRows);
  if (one.deviations.size + other.deviations.size === 0) return unclustered(byRows);
  const correlation = jackknifeCorrelation(one, other);
  const usualMove = (point: ClusteredPoint) =>
    (Math.max(0, correlation) * unseenCount(alpha) * Math.sqrt(jackknifeVariance(point))) /
    Math.sqrt(point.effectiveBuckets);
  const [usual, otherUsual] = [usualMove(one), usualMove(other)];
  const room = (end: keyof Interval, opposite: keyof Interval) => {
    const own = Math.abs(one.unseen[end] - one.value);
    const others = Math.abs(other.unseen[opposite] - other.value);
    return Math.max(own + Math.min(others, otherUsual), others + Math.min(own, usual));
  };
  const parts = {
    deviations: sumByBucket([
      [1, one.deviations],
      [-1, other.deviations],
    ]),
    effectiveBuckets: Math.min(one.effectiveBuckets, other.effectiveBuckets),
    byRows,
    seen: differenceOf(one.seen, other.seen, correlation),
    unseen: { low: byRows.value - room("low", "high"), high: byRows.value + room("high", "low") },
  };
  return clusteredPoint(parts, differenceOf(one, other, -1), alpha);
}

/**
 * The correlation at which to square and add the two whole intervals, as for a ratio. It is that of the clusters, but
 * no more than gives the interval of the difference, since the room for unseen clusters does not cancel.
 */
export function clusterCorrelation(one: ClusteredPoint, other: ClusteredPoint, alpha: number): number {
  if (one.deviations.size + other.deviations.size === 0) return 0;
  const { value, low, high } = clusteredDifference(one, other, alpha);
  const implied = (own: number, others: number, together: number) =>
    own * others > 0 ? (own ** 2 + others ** 2 - together ** 2) / (2 * own * others) : 1;
  const least = Math.min(
    jackknifeCorrelation(one, other),
    implied(one.value - one.low, other.high - other.value, value - low),
    implied(one.high - one.value, other.value - other.low, high - value),
  );
  return Math.max(-1, least);
}

export function through(rising: (value: number) => number, { value, low, high }: Point): Point {
  return { value: rising(value), low: rising(low), high: rising(high) };
}

/** The same estimate on another scale, such as its root. */
export function rescaled(rising: (value: number) => number, point: ClusteredPoint): ClusteredPoint {
  const { value, deviations, byRows, seen, unseen } = point;
  return {
    ...point,
    ...through(rising, point),
    deviations: new Map(
      [...deviations].map(([bucket, each]) => [bucket, rising(value) - rising(value - each)]),
    ),
    byRows: through(rising, byRows),
    seen: through(rising, seen),
    unseen: through(rising, { value, ...unseen }),
  };
}
