// A gap is a contrast of two arms, each with limits of its own and with the correlation of their errors.

import { farther } from "../stats/jackknife.js";
import type { Span } from "../stats/span.js";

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
