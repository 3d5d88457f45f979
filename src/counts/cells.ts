import type { GroupCounts } from "./table.js";
import { addTallies, type Tally } from "./tally.js";

export function sameName(first: readonly string[] | null, second: readonly string[] | null): boolean {
  if (first === null || second === null) return first === second;
  return first.length === second.length && first.every((part, index) => part === second[index]);
}

/** A group's cells with the proxy taken at its word: every `truth` is the proxy's value. */
export function naiveCounts(group: GroupCounts): GroupCounts {
  return { ...group, cells: group.cells.map((cell) => ({ ...cell, truth: cell.proxy })) };
}

export function isFullyChecked(group: GroupCounts): boolean {
  return group.cells.every((cell) => cell.truth !== null);
}

/** Adds up the cells that share a key. The first of each lends its other fields. */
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
