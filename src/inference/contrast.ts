// Contrasts of estimates that each have limits of their own: a gap between two arms, or any weighted sum.

import { sum } from "../collections/sum.js";
import { deviateOf, farther } from "../stats/jackknife.js";
import { criticalValue } from "../stats/proportion.js";
import type { Span } from "../stats/span.js";
import { combinedInfluence, type Influence, standardError } from "./influence.js";

export interface SpanPair {
  readonly own: Span;
  readonly other: Span;
  /** It is 0 where the arms rest on different rows. */
  readonly correlation?: number;
}

/** One contrast, under each of several accounts of its error. The first takes the rows to be independent. */
export type Accounts = readonly [SpanPair, ...SpanPair[]];

/** Each end of the contrast, as far out as any account puts it. */
export function farthestBy([first, ...others]: Accounts, contrast: (pair: SpanPair) => Span): Span {
  return farther(contrast(first), ...others.map(contrast));
}

/** One pair that is at least as wide as every account: the farthest arms, at the lowest correlation. */
export function widestPair(accounts: Accounts): SpanPair {
  return {
    own: farthestBy(accounts, ({ own }) => own),
    other: farthestBy(accounts, ({ other }) => other),
    correlation: Math.min(...accounts.map(({ correlation = 0 }) => correlation)),
  };
}

export interface SumTerm {
  readonly weight: number;
  /** The longer arm of the estimate's interval. The shorter arms of skewed intervals add up to too little. */
  readonly reach: number;
  readonly influence?: Influence | null | undefined;
}

/** How far the interval of a weighted sum of independent estimates reaches: by square-and-add. */
export const independentReach = (terms: readonly SumTerm[]) =>
  Math.sqrt(sum(terms, ({ weight, reach }) => (weight * reach) ** 2));

/**
 * The same where the estimates share clusters or checked rows, or null unless each has its influence. The sum's
 * standard error is stretched as the estimates' own limits stretch theirs, and is never less than independence gives,
 * since what the sample missed need not cancel.
 */
export function linkedReach(terms: readonly SumTerm[], alpha: number): number | null {
  const known = terms.flatMap(({ weight, influence }) => (influence ? [[weight, influence] as const] : []));
  if (known.length < terms.length) return null;
  const errorOf = (influence: Influence) =>
    Math.max(standardError(influence), standardError(influence, { byCluster: true }));
  const together = combinedInfluence(known);
  const inFull = sum(terms, ({ weight, reach }) => Math.abs(weight) * reach);
  const deviate = Math.max(
    inFull / sum(known, ([weight, influence]) => Math.abs(weight) * errorOf(influence)),
    together.deviations.size > 0 ? deviateOf(together, alpha) : criticalValue(alpha),
  );
  const reach = deviate * errorOf(together);
  return reach < inFull ? Math.max(reach, independentReach(terms)) : null;
}
