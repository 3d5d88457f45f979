// A subgroup against everyone else, at a level strict enough for thousands of comparisons.

import { gapAtWorst, pulls, valueAtWorst } from "../../fairness/blanks.js";
import { clusteredGap, contrastOf } from "../../fairness/contrast.js";
import { estimated, intervalOf } from "../../fairness/estimate.js";
import type { Gap } from "../../fairness/estimator.js";
import { clusteredShare } from "../../inference/clusters.js";
import type { Point } from "../../stats/interval.js";
import { farther } from "../../stats/jackknife.js";
import { clopperPearson, hoeffding, weightedProportion } from "../../stats/proportion.js";
import { spanOf } from "../../stats/span.js";
import { type Conjunction, isInside } from "./candidates.js";
import { type RateCell, type RateSums, type RateTable, sumsOf } from "./rate-table.js";
import type { Split } from "./splits.js";

/** A candidate's two sides among some cells, with what can be told of them without an interval. */
export interface Sides {
  readonly candidate: Conjunction;
  readonly own: RateSums;
  readonly others: RateSums;
  /** The difference of the two rates. It is 0 where either has no rows. */
  readonly difference: number;
  /** Twice the log of the binomial likelihood ratio, of two rates against one, at the sides' effective sizes. */
  readonly evidence: number;
}

export interface StrictGap extends Gap {
  readonly own: Point;
  readonly others: Point;
}

export const denominatorIn = ({ yes, no }: RateSums) => yes.weight + no.weight;
export const shareOf = (sums: RateSums) => sums.yes.weight / denominatorIn(sums);
export const kishSizeOf = (sums: RateSums) =>
  denominatorIn(sums) ** 2 / (sums.yes.weightSquared + sums.no.weightSquared);
export const hasBothRates = ({ own, others }: Pick<Sides, "own" | "others">) =>
  denominatorIn(own) > 0 && denominatorIn(others) > 0;

export function sidesOf({ candidate, inside, outside }: Split): Sides {
  const [own, others] = [sumsOf(inside), sumsOf(outside)];
  if (!hasBothRates({ own, others })) return { candidate, own, others, difference: 0, evidence: 0 };
  const [size, otherSize] = [kishSizeOf(own), kishSizeOf(others)];
  const [share, otherShare] = [shareOf(own), shareOf(others)];
  const common = (size * share + otherSize * otherShare) / (size + otherSize);
  const term = (seen: number, expected: number) => (seen > 0 ? seen * Math.log(seen / expected) : 0);
  const divergence = (seen: number) => term(seen, common) + term(1 - seen, 1 - common);
  const evidence = 2 * (size * divergence(share) + otherSize * divergence(otherShare));
  // A subgroup and its complement must tie, however their sums were rounded.
  return { candidate, own, others, difference: share - otherShare, evidence: Math.fround(evidence) };
}

/**
 * Clopper and Pearson's limits serve at every count: Wilson's miss too often at such strict levels. Among so many
 * subgroups, some will by chance hold none of the rare heavy rows, so none is taken to be better weighted than the table.
 */
export function strictShare(
  { yes, no }: RateSums,
  { heaviest, efficiency }: RateTable,
  alpha: number,
  limits = clopperPearson,
): Point {
  return weightedProportion({ ...yes, heaviest }, no, alpha, (successes, size) => {
    const kept = Math.min(1, (efficiency * (yes.rows + no.rows)) / size);
    return limits(kept * successes, kept * size, alpha);
  });
}

/** `cells` are those of the table that the sides were summed over. Both sides must have a rate. */
export function strictGap(
  sides: Sides,
  cells: readonly RateCell[],
  table: RateTable,
  alpha: number,
): StrictGap {
  const [own, others] = [strictShare(sides.own, table, alpha), strictShare(sides.others, table, alpha)];
  const asIfIndependent = { own, others, ...contrastOf(spanOf(own), spanOf(others)) };
  if (!table.clustered) return withBlanks(asIfIndependent, sides, table, alpha);
  const side = (inside: boolean, byRows: Point) => {
    const held = cells.filter((cell) => isInside(cell, sides.candidate) === inside);
    const share = clusteredShare(
      held.flatMap(({ yes }) => yes),
      held.flatMap(({ no }) => no),
      alpha,
    );
    return { ...farther(share, byRows), byRows, seen: farther(share.seen, byRows) };
  };
  const [one, other] = [side(true, own), side(false, others)];
  return withBlanks({ own: one, others: other, ...clusteredGap(one, other, alpha) }, sides, table, alpha);
}

/** The gap, and each side's interval, with the blanks at their worst. */
function withBlanks(gap: StrictGap, sides: Sides, { heaviest }: RateTable, alpha: number): StrictGap {
  const sideOf = (name: "own" | "others") => {
    const weight = denominatorIn(sides[name]);
    const pull = { ...sides[name].pull, heaviest };
    return { estimate: estimated(gap[name]), among: { low: weight, high: weight }, pull };
  };
  const [own, others] = [sideOf("own"), sideOf("others")];
  if (!pulls(own.pull) && !pulls(others.pull)) return gap;
  return {
    ...gapAtWorst(gap, [own, others], alpha),
    own: { ...gap.own, ...intervalOf(valueAtWorst(own, alpha)) },
    others: { ...gap.others, ...intervalOf(valueAtWorst(others, alpha)) },
  };
}

/** Intervals that hold those of `strictGap`, and are far quicker to find. There are none for clusters. */
export function outerGap(sides: Sides, table: RateTable, alpha: number): Gap | null {
  if (table.clustered) return null;
  const outer = (sums: RateSums) => strictShare(sums, table, alpha, hoeffding);
  const [own, others] = [outer(sides.own), outer(sides.others)];
  return withBlanks({ own, others, ...contrastOf(spanOf(own), spanOf(others)) }, sides, table, alpha);
}
