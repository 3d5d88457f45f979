// A table whose buckets are merged into a few folds, so that a slow estimate can be made again without each.

import { groupBy } from "../../collections/group-by.js";
import { once } from "../../collections/memo.js";
import type { Cell, GroupCounts, Table } from "../../counts/table.js";
import { totalOf } from "../../counts/tally.js";
import { bucketSizes } from "../../inference/clusters.js";

/** At 95%, Student's deviate for this many is 6% over the normal one. Each fold costs one more audit. */
const MOST_FOLDS = 24;

export interface FoldedTable {
  /** The fold of a bucket. */
  foldOf(bucket: number | undefined): number | undefined;
  /** The table with no buckets, less the rows of one fold. Null leaves out none. */
  without(fold: number | null): Table;
}

export const everyGroupIn = (table: Table) => [...table.groups, table.ungrouped];

/** The same table, with each group changed. Groups keep their places. */
export function mapGroups(table: Table, change: (group: GroupCounts) => GroupCounts): Table {
  return { ...table, groups: table.groups.map(change), ungrouped: change(table.ungrouped) };
}

export function foldedTable(table: Table): FoldedTable {
  const folds = foldsOf(table);
  const foldOf = (bucket: number | undefined) => (bucket === undefined ? undefined : folds.get(bucket));
  const folded = new Map(
    everyGroupIn(table).map((group) => [
      group,
      { cells: leavingOut(group.cells, foldOf), checked: leavingOut(group.checked, foldOf) },
    ]),
  );
  return {
    foldOf,
    without: (fold) =>
      mapGroups(table, (group) => {
        const cells = folded.get(group)?.cells(fold) ?? [];
        return {
          ...group,
          rows: totalOf(cells).rows,
          cells,
          checked: folded.get(group)?.checked(fold) ?? [],
        };
      }),
  };
}

/** Deals the buckets out, the heaviest first, each to the fold that is lightest so far. */
function foldsOf(table: Table): Map<number, number> {
  const sizes = bucketSizes(everyGroupIn(table).flatMap(({ cells }) => cells));
  const loads: number[] = Array(MOST_FOLDS).fill(0);
  const folds = new Map<number, number>();
  for (const [bucket, size] of [...sizes].sort((one, other) => other[1] - one[1] || one[0] - other[0])) {
    const fold = loads.indexOf(Math.min(...loads));
    loads[fold] = (loads[fold] ?? 0) + size;
    folds.set(bucket, fold);
  }
  return folds;
}

/** Merges the cells that differ only in their bucket, less those of a fold. */
function leavingOut<C extends Cell>(
  cells: readonly C[],
  foldOf: FoldedTable["foldOf"],
): (fold: number | null) => C[] {
  const kinds = [...groupBy(cells, ({ bucket, tally, ...kind }) => JSON.stringify(kind)).values()];
  const merged = ([first]: readonly C[], parts: readonly Pick<C, "tally">[]): C[] =>
    first && parts.length > 0 ? [{ ...first, bucket: undefined, tally: totalOf(parts) }] : [];
  const inFull = kinds.map((alike) => merged(alike, alike));
  const inFolds = once(() =>
    kinds.map((alike) =>
      [...groupBy(alike, ({ bucket }) => foldOf(bucket))].map(([fold, held]) => ({
        fold,
        tally: totalOf(held),
      })),
    ),
  );
  return (fold) =>
    kinds.flatMap((alike, index) => {
      const parts = fold === null ? [] : (inFolds()[index] ?? []);
      // The rest is added up afresh, since a subtraction would leave a remainder where 0 is right.
      const rest = parts.filter((part) => part.fold !== fold);
      return rest.length === parts.length ? (inFull[index] ?? []) : merged(alike, rest);
    });
}
