// Count files: the raw table with the options and the layout that it was counted under.

import { groupBy } from "../../collections/group-by.js";
import { InputError } from "../../spec/input-error.js";
import { byCodePoint } from "../../spec/names.js";
import type { Notice } from "../../spec/notice.js";
import { quote } from "../../spec/phrases.js";
import type { Layout } from "../layout/layout.js";
import { requestFor, summedColumns } from "../layout/request.js";
import type { InputDescription, Key, RawCell, RawTable } from "../query/source.js";
import { addCells } from "../query/source.js";
import type { CountFileV1 } from "./v1.js";
import { fileShapeV1, layoutFromV1, layoutToV1 } from "./v1.js";
export const COUNTS_FORMAT = "fairbound-counts";

/** What a count file holds, in today's types, whichever version it was written in. */
export interface SavedCounts {
  /** As the user wrote them. */
  readonly options: Readonly<Record<string, unknown>>;
  readonly layout: Layout;
  readonly table: RawTable;
  readonly inputs: readonly InputDescription[];
  readonly warnings: readonly Notice[];
}

const isSaved = ({ kind }: Key) => kind !== "form";
const savedKeys = (layout: Layout) => requestFor(layout).keys.filter(isSaved);

/** The table as it is saved: in a fixed order, and without what only serves to find doubtful numbers. */
function tableToSave({ keys, cells, malformed }: RawTable, layout: Layout): RawTable {
  const kept = ({ values }: RawCell) => values.filter((_, index) => keys[index] && isSaved(keys[index]));
  const ordered = cells.toSorted((one, other) =>
    byCodePoint(JSON.stringify(one.values), JSON.stringify(other.values)),
  );
  const merged = [...groupBy(ordered, (cell) => JSON.stringify(kept(cell))).values()].map((same) =>
    addCells(kept(same[0]), same),
  );
  return {
    keys: savedKeys(layout),
    cells: merged.map((cell) => ({
      ...cell,
      extremes: cell.extremes.slice(0, summedColumns(layout).length),
    })),
    malformed,
  };
}

export function countFileOf({ options, layout, table, inputs, warnings }: SavedCounts): CountFileV1 {
  return {
    format: COUNTS_FORMAT,
    formatVersion: 1,
    options,
    layout: layoutToV1(layout),
    table: tableToSave(table, layout),
    inputs,
    warnings,
  };
}

export function parseSaved(text: string, name: string): SavedCounts {
  const refusal = (why: string) => new InputError(`The count file ${quote(name)} ${why}`);
  let written: { formatVersion?: unknown };
  try {
    written = JSON.parse(text);
  } catch {
    throw refusal("is cut short or damaged. Count again.");
  }
  if (Number(written.formatVersion) > 1)
    throw refusal("was written by a newer fairbound. Upgrade to read it.");
  const altered = refusal("is not as fairbound wrote it. Count again.");
  const { data: file } = fileShapeV1().safeParse(written);
  if (!file) throw altered;
  const layout = layoutFromV1(file.layout);
  const keys = savedKeys(layout);
  const fits = ({ values, tally }: RawCell) =>
    values.length === keys.length && tally.moments.length === summedColumns(layout).length;
  if (sortedJson(keys) !== sortedJson(file.table.keys) || !file.table.cells.every(fits)) throw altered;
  const { options, table, inputs, warnings } = file;
  return { options, layout, table: { ...table, keys }, inputs, warnings };
}

/** Databases and formatters reorder the keys of JSON objects. */
export function sortedJson(value: unknown): string {
  return JSON.stringify(value, (_, item) =>
    item?.constructor === Object
      ? Object.fromEntries(Object.entries(item).sort(([one], [other]) => byCodePoint(one, other)))
      : item,
  );
}
