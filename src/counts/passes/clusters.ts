// How many clusters there are, and whether rows that should be independent share an id.

import { groupBy } from "../../collections/group-by.js";
import { sum } from "../../collections/sum.js";
import { flagWith } from "../../spec/command-line.js";
import { byCodePoint } from "../../spec/names.js";
import type { Notice } from "../../spec/notice.js";
import { quote } from "../../spec/phrases.js";
import type { ReadCell } from "../clean/meaning.js";
import type { ReadTable } from "../clean/read-cells.js";
import type { Layout } from "../layout/layout.js";
import { columnsOfField, keyOf } from "../layout/layout.js";
import { keptMeasures } from "../layout/request.js";
import { BUCKETS, HASHES } from "../query/formula.js";
import type { Key, RawTable, Source } from "../query/source.js";
import { rangeOver, TooMany } from "../query/source.js";
import { totalOf } from "../tally.js";
import { usedRowFilters } from "./used-rows.js";

/** Past this many clusters or ids, only some of them are brought back from the engine. */
const MOST_LISTED = 50_000;

/**
 * The number of clusters, to within about 6%. The more clusters a bucket holds, the lower its least hash, which saved
 * counts keep too. While many buckets are empty, their number is the better guide.
 */
export function estimatedClusters(layout: Layout, cells: readonly ReadCell[]): number {
  const index = keptMeasures(layout).length - 1;
  const raws = cells.map(({ raw }) => raw);
  const buckets = [...groupBy(cells, ({ bucket }) => bucket).values()];
  const empty = BUCKETS - buckets.length;
  const least =
    empty +
    sum(
      buckets,
      (members) =>
        (rangeOver(
          members.map(({ raw }) => raw),
          index,
        )?.least ?? 0) / HASHES,
    );
  const perBucket = empty >= BUCKETS / 16 ? Math.log(BUCKETS / empty) : (BUCKETS - 1) / least;
  const seen = new Set(raws.flatMap(({ extremes }) => Object.values(extremes[index] ?? {}))).size;
  return Math.min(totalOf(cells).rows, Math.max(seen, Math.round(BUCKETS * perBucket)));
}

/** Counts the clusters exactly, in one more pass. Where there are many, the estimate will do, and this is undefined. */
export async function countClusters(
  source: Source,
  layout: Layout,
  read: ReadTable,
): Promise<number | undefined> {
  const { cluster } = layout;
  if (!cluster || estimatedClusters(layout, read.cells) > MOST_LISTED / 5) return undefined;
  const formula = { kind: "hash", columns: columnsOfField(cluster) } as const;
  const { cells } = await source.tally({
    keys: [{ kind: "formula", column: cluster.column, formula }],
    filters: usedRowFilters(read),
    count: layout.count ?? undefined,
  });
  return cells.filter(({ tally }) => tally.rows > 0).length;
}

/**
 * A warning if several rows share an id. In a large file only the ids that hash to some of the buckets are looked at,
 * which is a sample of ids with all their rows.
 */
export async function repeatedIdNotices(
  source: Source,
  layout: Layout,
  read: ReadTable,
  id: string,
): Promise<Notice[]> {
  if (layout.cluster) return [];
  const buckets = Math.min(BUCKETS, Math.ceil((BUCKETS * MOST_LISTED) / read.rows.used));
  const bucket: Key = { kind: "formula", column: id, formula: { kind: "bucket", columns: [id] } };
  const { cells = [] } = await source
    .tally({
      keys: [{ kind: "text", column: id }, ...(layout.model ? [keyOf(layout.model)] : [])],
      filters: [...usedRowFilters(read), { key: bucket, values: [...Array(buckets).keys()] }],
    })
    .catch((error) => (error instanceof TooMany ? ({} as Partial<RawTable>) : Promise.reject(error)));
  const [first] = cells
    .filter(({ tally }) => tally.rows > 1)
    .map(({ values }) => String(values[0]))
    .sort(byCodePoint);
  if (first === undefined) return [];
  const message = `Several rows have the same ${quote(id)}, such as ${quote(first)}. If they belong together, the intervals are too narrow: add ${flagWith("--cluster", id)}`;
  return [{ code: "repeated-ids", message }];
}
