import type { Cell, GroupCounts } from "./table.js";
import { addTallies, type Tally } from "./tally.js";

export function sameName(first: readonly string[] | null, second: readonly string[] | null): boolean {
  if (first === null || second === null) return first === second;
  return first.length === second.length && first.every((part, index) => part === second[index]);
}

type Proxied = Pick<Cell, "proxies">;

/** A group's cells as the naive audit sees them: every guess is taken for the truth, and a row with none is left out. */
export function naiveCounts(group: GroupCounts): GroupCounts {
  const believed = ({ proxies }: Cell) => proxies.map((value) => ({ ...value, truth: value.reading }));
  return {
    ...group,
    cells: group.cells.filter(hasEveryGuess).map((cell) => ({ ...cell, proxies: believed(cell) })),
  };
}

/** Whether the true value of every proxied variable is known for these rows. */
export const isChecked = ({ proxies }: Proxied) => proxies.every(({ truth }) => truth !== null);

export const hasAnswer = ({ proxies }: Proxied) => proxies.some(({ truth }) => truth !== null);

export const hasEveryGuess = ({ proxies }: Proxied) => proxies.every(({ reading }) => reading !== null);

export const isFullyChecked = (group: GroupCounts) => group.cells.every(isChecked);

/** The guess and the truth, in a table that has one proxy. */
export const readingOf = ({ proxies }: Proxied) => proxies[0]?.reading ?? null;
export const truthOf = ({ proxies }: Proxied) => proxies[0]?.truth ?? null;

/** The sums of group probabilities are slow to add up, and only their bounds and shortcuts read them. */
export const withoutProducts = <C extends Cell>(cell: C): C =>
  cell.tally.products ? { ...cell, tally: { ...cell.tally, products: undefined } } : cell;

/** Adds up the cells that share a key. Each sum takes its other fields from the first of its cells. */
export function mergeCells<C extends { readonly tally: Tally }>(
  cells: Iterable<C>,
  keyOf: (cell: C) => string,
): C[] {
  const merged = new Map<string, C>();
  for (const cell of cells) {
    const key = keyOf(cell);
    const earlier = merged.get(key);
    merged.set(key, earlier ? { ...earlier, tally: addTallies(earlier.tally, cell.tally) } : cell);
  }
  return [...merged.values()];
}
