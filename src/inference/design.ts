// A design sorts the rows into post-strata, each with the checked rows that stand for it.

import { groupBy } from "../collections/group-by.js";
import { sum } from "../collections/sum.js";
import type { Bucketed, RowTerms } from "./statistic.js";

export interface PostStratum<C> {
  readonly cells: readonly C[];
  /** Each checked cell, with the factor that weights it up to `cells`. With none, every cell speaks for itself. */
  readonly checked?: ReadonlyMap<C, number>;
  /** The share of the rows that are among the checked ones themselves. */
  readonly overlap?: number;
  /** Where nothing was checked, the terms to assume of every row, such as the worst case. */
  readonly assumed?: RowTerms;
}

/** An exact audit is the design of one post-stratum, `[{ cells }]`. */
export type PostStrata<C> = readonly PostStratum<C>[];

export const weightIn = (cells: Iterable<Bucketed>) => sum(cells, ({ tally }) => tally.weight);

/** Weights the checked rows of each key up to all the rows of that key. Keys that `cells` lacks are left out. */
export function weightedUp<C extends Bucketed>(
  cells: readonly C[],
  checked: readonly C[],
  keyOf: (cell: C) => unknown,
): Map<C, number> {
  const alike = groupBy(cells, keyOf);
  const factors = new Map<C, number>();
  for (const [key, sample] of groupBy(checked, keyOf)) {
    const factor = weightIn(alike.get(key) ?? []) / weightIn(sample);
    if (factor > 0 && factor < Infinity) for (const cell of sample) factors.set(cell, factor);
  }
  return factors;
}

/**
 * The same post-stratum with more checked rows, of kinds that the sample may have missed. Without them, a kind that
 * was not seen would be taken never to occur. The factors shrink, so that all still stand for the same rows.
 */
export function withUnseenKinds<C extends Bucketed>(
  stratum: PostStratum<C>,
  unseen: readonly C[],
): PostStratum<C> {
  if (!stratum.checked?.size) return stratum;
  const weight = weightIn(stratum.cells);
  const shrink = weight / (weight + weightIn(unseen));
  const checked = new Map([...stratum.checked].map(([cell, factor]) => [cell, factor * shrink]));
  for (const cell of unseen) checked.set(cell, shrink);
  return { ...stratum, checked };
}
