// Where no reference is named, every pair of groups counts. This finds a pair without the reference that changes the verdict.
//
// A thousand groups make half a million pairs. So each pair's interval is forecast from its two groups' gaps to the
// reference, which is plain arithmetic, and only the pairs forecast to reach farthest are estimated.

import { type Estimate, intervalOf } from "../../fairness/estimate.js";
import type { Tolerance } from "../../fairness/verdict.js";
import type { Evidence } from "./rule.js";

/** One group's gap to the reference. Where a gap's growth is judged, `before` is the old gap and `change` its change. */
export interface GapToReference {
  readonly evidence: Evidence;
  readonly gap: Estimate;
  readonly growth?: { readonly before: Estimate; readonly change: Estimate };
}

/** Two places in the list of gaps. */
export type PairOfGaps = readonly [first: number, second: number];

export function membersOf<Member>(pair: PairOfGaps, list: readonly Member[]): readonly [Member, Member] {
  const [first, second] = pair.map((place) => list[place]);
  if (first === undefined || second === undefined) throw new Error("A pair's places lie in its list");
  return [first, second];
}

export interface PairTests {
  readonly exceeds: (pair: PairOfGaps) => boolean;
  readonly passes: (pair: PairOfGaps) => boolean;
  /** A pair may exceed on more evidence than these gaps hold, so it is tried even where they put it inside. */
  readonly hasMoreEvidence?: boolean;
}

/** The first is every pair of 15 groups and their reference. Trying too few for the second costs only an alarm. */
const MOST_TRIED_FOR_PASS = 105;
const MOST_TRIED_FOR_EXCESS = 10;

/** A pair that exceeds the tolerance where none of `gaps` does, or else one that stops a pass where all of them pass. */
export function decidingPair(
  gaps: readonly GapToReference[],
  { on, high }: Tolerance,
  { exceeds, passes, hasMoreEvidence }: PairTests,
): PairOfGaps | undefined {
  if (gaps.length < 2 || gaps.some(({ evidence }) => evidence.verdict === "exceeds")) return undefined;
  const scale = on === "ratio" ? logarithm : (value: number) => value;
  const positions = gaps.map((gap) => positionOf(gap, scale));
  const mayExceed = (one: Position, other: Position) =>
    hasMoreEvidence || one.isUnknown || other.isUnknown || forecastSize(one, other, 0) > scale(high);
  const excess = farthestPairs(positions, MOST_TRIED_FOR_EXCESS, (one, other) =>
    mayExceed(one, other) ? forecastSize(one, other, -1) : -Infinity,
  ).find(exceeds);
  if (excess || !gaps.every(({ evidence }) => evidence.passes)) return excess;
  return farthestPairs(positions, MOST_TRIED_FOR_PASS, (one, other) => forecastSize(one, other, 1)).find(
    (pair) => !passes(pair),
  );
}

/** Kept finite, so that a ratio of 0 or with no upper end still has a place among the others. */
const logarithm = (ratio: number) => Math.log(Math.min(1e9, Math.max(1e-9, ratio)));

/** A gap's change, and the sum of the gap before and after, each with its squared error. A lone gap grew from 0. */
interface Position {
  readonly change: number;
  readonly changeVariance: number;
  readonly total: number;
  readonly totalVariance: number;
  readonly isUnknown: boolean;
}

function positionOf({ gap, growth }: GapToReference, scale: (value: number) => number): Position {
  const middleAndError = (estimate: Estimate | undefined) => {
    const interval = estimate && intervalOf(estimate);
    const [low, high] = interval ? [scale(interval.low), scale(interval.high)] : [0, 0];
    return [(low + high) / 2, (high - low) / 2] as const;
  };
  const [after, afterError] = middleAndError(gap);
  const [before, beforeError] = middleAndError(growth?.before);
  const [change, changeError] = middleAndError(growth?.change ?? gap);
  return {
    change,
    changeVariance: changeError ** 2,
    total: after + before,
    totalVariance: (afterError + beforeError) ** 2,
    isUnknown: gap.kind === "undefined",
  };
}

/** How much the pair's gap grew in size: at the least (−1), at a guess (0), or at the most (1). See `sizeChangeWithin`. */
function forecastSize(one: Position, other: Position, side: -1 | 0 | 1): number {
  const change = one.change - other.change;
  const total = one.total - other.total;
  const changeError = side * Math.sqrt(one.changeVariance + other.changeVariance);
  const totalError = side * Math.sqrt(one.totalVariance + other.totalVariance);
  return Math.max(
    Math.min(changeError + change, totalError + total),
    Math.min(changeError - change, totalError - total),
  );
}

/** Up to `most` pairs, those that reach farthest first. A reach of −∞ leaves a pair out. */
function farthestPairs(
  positions: readonly Position[],
  most: number,
  reachOf: (one: Position, other: Position) => number,
): PairOfGaps[] {
  const kept: { pair: PairOfGaps; reach: number }[] = [];
  let least = -Infinity;
  positions.forEach((one, first) => {
    for (let second = 0; second < first; second++) {
      const reach = reachOf(one, positions[second] ?? one);
      if (reach > least) kept.push({ pair: [first, second], reach });
    }
    kept.sort((a, b) => b.reach - a.reach).splice(most);
    least = kept[most - 1]?.reach ?? least;
  });
  return kept.map(({ pair }) => pair);
}
