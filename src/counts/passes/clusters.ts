// How many clusters there are, and whether the ids are clusters.

import { sum } from "../../collections/sum.js";
import type { ReadCell } from "../clean/meaning.js";
import type { ReadTable } from "../clean/read-cells.js";
import type { Layout } from "../layout/layout.js";
import { clusterFormula, keyOf } from "../layout/layout.js";
import { keptMeasures } from "../layout/request.js";
import { BUCKETS, HASHES } from "../query/formula.js";
import type { Key, Source } from "../query/source.js";
import { TooMany } from "../query/source.js";
import { totalOf } from "../tally.js";
import type { NumericColumn } from "./histogram.js";
import { usedRowFilters } from "./used-rows.js";

/** Past this many clusters or ids, only some of them are brought back from the engine. */
const MOST_LISTED = 50_000;

/**
 * The number of clusters, to within about 6%. The more clusters a bucket holds, the lower its least hash, which saved
 * counts keep too. While many buckets are empty, their number is the better guide.
 */
export function estimatedClusters(layout: Layout, cells: readonly ReadCell[]): number {
  const index = keptMeasures(layout).length - 1;
  const leastIn: number[] = Array(BUCKETS).fill(HASHES);
  const seen = new Set<number>();
  let rows = 0;
  for (const { bucket = 0, raw, tally } of cells) {
    const { least = 0, greatest = 0 } = raw.extremes[index] ?? {};
    leastIn[bucket] = Math.min(leastIn[bucket] ?? HASHES, least);
    if (raw.extremes[index]) seen.add(least).add(greatest);
    rows += tally.rows;
  }
  const empty = leastIn.filter((hash) => hash === HASHES).length;
  const least = sum(leastIn, (hash) => hash / HASHES);
  const perBucket = empty >= BUCKETS / 16 ? Math.log(BUCKETS / empty) : (BUCKETS - 1) / least;
  return Math.min(rows, Math.max(seen.size, Math.round(BUCKETS * perBucket)));
}

/** Counts the clusters exactly, in one more pass. Where there are many, the estimate will do, and this is undefined. */
export async function countClusters(
  source: Source,
  layout: Layout,
  read: ReadTable,
): Promise<number | undefined> {
  const { cluster } = layout;
  if (!cluster || estimatedClusters(layout, read.cells) > MOST_LISTED / 5) return undefined;
  const formula = clusterFormula(cluster, "hash");
  const { cells } = await source.tally({
    keys: [{ kind: "formula", column: cluster.column, formula }],
    filters: usedRowFilters(read),
    count: layout.count ?? undefined,
  });
  return cells.filter(({ tally }) => tally.rows > 0).length;
}

/**
 * Whether an id names several of these rows. In long form it may name one for each model. In a large file only the
 * ids of the fullest buckets are looked at, since an id with many rows fills its bucket.
 */
export async function hasRepeatedIds({ source, column, filters, count }: NumericColumn, { model }: Layout) {
  const bucket: Key = { kind: "formula", column, formula: { kind: "bucket", columns: [column] } };
  const { cells: buckets } = await source.tally({ keys: [bucket], filters, count });
  const fullest = buckets
    .filter(({ values }) => values[0] !== null)
    .sort(
      (one, other) => other.tally.rows - one.tally.rows || Number(one.values[0]) - Number(other.values[0]),
    )
    .slice(0, Math.ceil((BUCKETS * MOST_LISTED) / totalOf(buckets).rows));
  if (fullest.length === 0) return false;
  const ids = source.tally({
    keys: [{ kind: "text", column }, ...(model ? [keyOf(model)] : [])],
    filters: [...filters, { key: bucket, values: fullest.map(({ values }) => values[0] ?? null) }],
    count,
  });
  // Where even one bucket has too many ids to list, allowing for clusters costs next to nothing.
  return ids.then(
    ({ cells }) => cells.some(({ tally }) => tally.rows > 1),
    (error) => error instanceof TooMany || Promise.reject(error),
  );
}
