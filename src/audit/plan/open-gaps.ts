// The verdict's rule, on gaps that are imagined: whether they would be sure, and where more labels should go.

import { groupBy } from "../../collections/group-by.js";
import { type Estimate, intervalOf, undefinedBecause } from "../../fairness/estimate.js";
import type { Question } from "../../fairness/estimator.js";
import { judgeEstimate, type Tolerance } from "../../fairness/verdict.js";
import type { GapFinder } from "../../proxy/planning/forecast.js";
import type { Target } from "../../proxy/planning/plan-model.js";
import type { Interval } from "../../stats/interval.js";
import { decidingPair, membersOf, type PairOfGaps } from "../verdict/other-pairs.js";
import { passes, weighGap } from "../verdict/rule.js";

const NO_GAP = undefinedBecause("no row could count in it");

const judgedGap = (gapOf: GapFinder, target: Target, question: Question): Estimate =>
  gapOf(target, question)?.[target.tolerance?.on ?? "difference"] ?? NO_GAP;

/** Whether these gaps would exceed the tolerance, or pass. */
export function wouldBeSure(targets: readonly Target[], gapOf: GapFinder): boolean {
  let passed = true;
  for (const batch of groupBy(targets, ({ question }) => question).values()) {
    const [{ tolerance, question, alone, ofPairs }] = batch;
    if (!tolerance) continue;
    const gaps = batch.map((target) => {
      const together = judgedGap(gapOf, target, question);
      const gap = question === alone ? together : judgedGap(gapOf, target, alone);
      return { gap, evidence: weighGap(together, gap, tolerance) };
    });
    const between = (pair: PairOfGaps, level: Question) => {
      const [one, other] = membersOf(pair, batch);
      return judgedGap(gapOf, { ...one, groups: [other.groups[1], one.groups[1]] }, level);
    };
    const exceeds = (pair: PairOfGaps) =>
      judgeEstimate(between(pair, ofPairs ?? question), tolerance) === "exceeds";
    const pair =
      ofPairs &&
      decidingPair(gaps, tolerance, { exceeds, passes: (each) => passes(between(each, alone), tolerance) });
    if (gaps.some(({ evidence }) => evidence.verdict === "exceeds") || (pair && exceeds(pair))) return true;
    passed &&= !pair && gaps.every(({ evidence }) => evidence.passes);
  }
  return passed && targets.some(({ tolerance }) => tolerance);
}

/** A gap in units of the tolerance, which then runs from −1 to 1. */
function inTolerances(gap: Estimate, { on, high }: Tolerance) {
  const scaled = (value: number) =>
    Math.max(-1e6, Math.min(1e6, on === "ratio" ? Math.log(value) / Math.log(high) : value / high)) || 0;
  const interval = intervalOf(gap);
  const [low, top] = interval ? [scaled(interval.low), scaled(interval.high)] : [-1e6, 1e6];
  return { low, high: top, value: gap.value === null ? 0 : scaled(gap.value) };
}

/** A gap is likely to exceed if the tolerance lies this far along the way from its value to its interval's end. */
const LIKELY = 1 / 3;
/** What the end that faces away from the tolerance still counts for, out of 2 for both. */
const FAR_END = 0.25;

/**
 * How much each end of each target's interval matters to the verdict. One gap that exceeds is enough, so where some
 * are likely to, only the likeliest count. Otherwise all count that cannot yet pass.
 */
export function openEnds(targets: readonly Target[], gapOf: GapFinder): Map<Target, Interval> {
  const gaps = targets.flatMap((target) => {
    if (!target.tolerance) return [];
    const { low, high, value } = inTolerances(judgedGap(gapOf, target, target.alone), target.tolerance);
    const lead = (Math.abs(value) - 1) / Math.max(1e-9, value > 0 ? value - low : high - value);
    return [{ target, low, high, value, lead }];
  });
  const endsOf = (towardsHigh: number) => {
    const high = FAR_END + 2 * (1 - FAR_END) * towardsHigh;
    return { low: 2 - high, high };
  };
  const best = gaps.reduce((most, { lead }) => Math.max(most, lead), 0);
  if (best > LIKELY) {
    const likeliest = gaps.filter(({ lead }) => lead > Math.max(LIKELY, 0.75 * best));
    return new Map(likeliest.map(({ target, value }) => [target, endsOf(Number(value < 0))]));
  }
  return new Map(
    gaps.flatMap(({ target, low, high, lead }) => {
      // Where every pair counts, two gaps that each take under half the tolerance cannot be too far apart.
      const room = target.ofPairs ? 0.5 : 1;
      const [below, above] = [Math.max(0, -low - room), Math.max(0, high - room)];
      return below + above > 0 ? [[target, endsOf(lead > 0 ? 0.5 : above / (below + above))] as const] : [];
    }),
  );
}
