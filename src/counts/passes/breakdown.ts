// The cleaned cells of a layout, each broken down by one more key that has many values.

import { groupBy } from "../../collections/group-by.js";
import type { ReadCell } from "../clean/meaning.js";
import { type ReadTable, readCells } from "../clean/read-cells.js";
import type { Layout } from "../layout/layout.js";
import { indexOfKey, requestFor, tallyLayout } from "../layout/request.js";
import type { LayoutSettings } from "../layout/resolve.js";
import type { Key, RawCell, RawValue, Source } from "../query/source.js";
import { addCells } from "../query/source.js";
import type { Tally } from "../tally.js";

export interface Breakdown {
  readonly read: ReadTable;
  readonly partsOf: (
    cell: ReadCell,
  ) => { readonly value: RawValue; readonly rows: number; readonly tally: Tally }[];
}

/**
 * Counts the rows by the layout and the keys `beside` it. A part's value is that of the first such key, and any others
 * only split it further. If the last has more than `mostValues` values, this throws `TooMany`.
 */
export async function tallyBreakdown(
  source: Source,
  layout: Layout,
  beside: Key | readonly [Key, ...Key[]],
  settings: LayoutSettings,
  mostValues?: number,
): Promise<Breakdown> {
  const { keys } = requestFor(layout);
  const extra = "kind" in beside ? ([beside] as const) : beside;
  const table = await tallyLayout(source, layout, extra, mostValues);
  const index = indexOfKey(table.keys, extra[0]);
  const finer = new Map<RawCell, readonly RawCell[]>();
  for (const cells of groupBy(table.cells, ({ values }) =>
    JSON.stringify(values.slice(0, keys.length)),
  ).values()) {
    finer.set(addCells(cells[0].values.slice(0, keys.length), cells), cells);
  }
  return {
    read: readCells(layout, { ...table, keys, cells: [...finer.keys()] }, settings),
    partsOf: ({ raw }) =>
      (finer.get(raw) ?? []).map(({ values, tally }) => ({
        value: values[index] ?? null,
        rows: tally.rows,
        tally,
      })),
  };
}
