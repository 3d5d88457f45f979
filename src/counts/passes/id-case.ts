// Cluster ids that differ only in case are one cluster, as a group's spellings are one group. They are hashed in lower
// case only where some do, since other buckets could not be added to those in the count files that users hold.

import { plainId } from "../../reading/values.js";
import { type Filter, type Source, TooMany } from "../query/source.js";

/** Past this many ids, only those that hash to `SAMPLED_BUCKETS` are looked at. */
const MOST_IDS = 20_000;
const SAMPLED_BUCKETS = [0, 1];

export async function someDifferInCase(source: Source, columns: readonly string[]): Promise<boolean> {
  const [column = ""] = columns;
  const keys = columns.map((name) => ({ kind: "text", column: name }) as const);
  const sampled: Filter = {
    key: { kind: "formula", column, formula: { kind: "bucket", columns, anyCase: true } },
    values: SAMPLED_BUCKETS,
  };
  for (const request of [
    { keys, maxCells: MOST_IDS },
    { keys, filters: [sampled] },
  ]) {
    try {
      const { cells } = await source.tally(request);
      const ids = new Set(
        cells.map(({ values }) => values.map((raw) => plainId(String(raw ?? ""))).join("\0")),
      );
      return new Set([...ids].map((id) => id.toLowerCase())).size < ids.size;
    } catch (error) {
      if (!(error instanceof TooMany)) throw error;
    }
  }
  return true;
}
