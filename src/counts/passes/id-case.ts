// Cluster ids that differ only in case are one cluster, as a group's spellings are one group. They are hashed in lower
// case only where some do, since other buckets could not be added to those in the count files that users hold.

import { groupBy } from "../../collections/group-by.js";
import { plainId } from "../../reading/values.js";
import { byCodePoint } from "../../spec/names.js";
import { columnsOfField, type Layout } from "../layout/layout.js";
import { tallyLayout } from "../layout/request.js";
import { addCells, type Filter, type Key, type RawTable, type Source, TooMany } from "../query/source.js";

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

/** The layout, whose clusters ignore case if some differ only in that. It takes a pass. */
export async function withIdCase(source: Source, layout: Layout): Promise<Layout> {
  const { cluster } = layout;
  if (cluster?.kind !== "cluster" || !(await someDifferInCase(source, cluster.columns))) return layout;
  return { ...layout, cluster: { ...cluster, anyCase: true } };
}

/**
 * `tallyLayout` of `withIdCase`. Most ids have letters of one case or none, and then no two can differ in it. The count
 * itself shows that, which saves the other pass.
 */
export async function tallyWithIdCase(
  source: Source,
  asked: Layout,
  extraKeys: readonly Key[],
): Promise<{ layout: Layout; table: RawTable }> {
  const columns = new Set(asked.cluster && columnsOfField(asked.cluster));
  const letters = [...columns].map((column): Key => ({ kind: "letters", column }));
  const table = await tallyLayout(source, asked, [...extraKeys, ...letters]);
  if (letters.length === 0) return { layout: asked, table };

  const first = table.keys.length - letters.length;
  const hasBothCases = letters.some((_, index) => {
    const cases = new Set(table.cells.map(({ values }) => values[first + index]));
    return cases.has("both") || (cases.has("lower") && cases.has("upper"));
  });
  const layout = hasBothCases ? await withIdCase(source, asked) : asked;
  if (layout !== asked) return { layout, table: await tallyLayout(source, layout, extraKeys) };

  const alike = groupBy(table.cells, ({ values }) => JSON.stringify(values.slice(0, first)));
  const cells = [...alike.values()].map((same) =>
    // A sum of fractions depends on their order.
    addCells(
      same[0].values.slice(0, first),
      same.sort((one, other) => byCodePoint(String(one.values), String(other.values))),
    ),
  );
  return { layout, table: { ...table, keys: table.keys.slice(0, first), cells } };
}
