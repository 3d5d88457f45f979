// The mean of differences within cases, each from −1 to 1.

import { sum } from "../collections/sum.js";
import { lastInside } from "./bisect.js";
import type { Point } from "./interval.js";
import { criticalValue } from "./proportion.js";

/** `count` cases that have the same difference. */
export interface Differing {
  readonly difference: number;
  readonly count: number;
}

/** The variance of one case's difference, at the likeliest shares of flips that have this mean (Tango 1998). */
function varianceAt(mean: number, up: number, down: number): number {
  const linear = (2 - up + down) * mean - up - down;
  const likeliestDown = (Math.sqrt(Math.max(0, linear ** 2 + 8 * down * mean * (1 - mean))) - linear) / 4;
  return Math.max(0, 2 * likeliestDown + mean * (1 - mean));
}

/**
 * Tango's score interval, which holds with few flips or none. Averages of repeated runs vary less than whole flips, so
 * the variance is lowered to theirs. Whatever it gains away from the estimate stays, since unseen cases may flip wholly.
 */
export function pairedDifference(cases: readonly Differing[], alpha: number): Point {
  const size = sum(cases, ({ count }) => count);
  const meanOf = (of: (difference: number) => number) =>
    sum(cases, ({ difference, count }) => count * of(difference)) / size;
  const [up, down] = [meanOf((each) => Math.max(0, each)), meanOf((each) => Math.max(0, -each))];
  const value = meanOf(Number);
  const [ofFlips, seen] = [varianceAt(value, up, down), meanOf((each) => (each - value) ** 2)];
  const holds = (mean: number) => {
    const variance = varianceAt(mean, up, down);
    const lowered = variance < ofFlips ? (variance * seen) / ofFlips : variance - ofFlips + seen;
    return size * (value - mean) ** 2 <= criticalValue(alpha) ** 2 * lowered;
  };
  return { value, low: lastInside(value, -1, holds), high: lastInside(value, 1, holds) };
}
