// Count files: the raw table with the options and the layout that it was counted under.

import * as z from "zod/mini";
import { missingTest, missingValues } from "../../reading/values.js";
import { InputError } from "../../spec/input-error.js";
import { byCodePoint } from "../../spec/names.js";
import type { Notice } from "../../spec/notice.js";
import { READING_OPTIONS } from "../../spec/options.js";
import { quote } from "../../spec/phrases.js";
import { migratedOptions } from "../../spec/removed.js";
import { parseOptions } from "../../spec/schema.js";
import type { CountedValidation } from "../checked/validation.js";
import type { Layout } from "../layout/layout.js";
import { keptMeasures, requestFor, summedMeasures } from "../layout/request.js";
import type { InputDescription, Key, RawCell, RawTable } from "../query/source.js";
import type { Checking } from "../table.js";
import { addAlike } from "./checks.js";
import { sortedJson } from "./sorted-json.js";
import { fileShapeV1, layoutFromV1 } from "./v1.js";
import { fileShapeV2 } from "./v2.js";
import { type CountFileV3, fileShapeV3 } from "./v3.js";
export const COUNTS_FORMAT = "fairbound-counts";

/** What a count file holds, in today's types, whichever version it was written in. */
export interface SavedCounts {
  /** As the user wrote them. */
  readonly options: Readonly<Record<string, unknown>>;
  readonly layout: Layout;
  readonly table: RawTable;
  /** Where answers were matched by id, what came of that. The answers themselves are on the table's cells. */
  readonly checking?: Checking;
  readonly validation: readonly CountedValidation[];
  readonly inputs: readonly InputDescription[];
  readonly warnings: readonly Notice[];
}

const isSaved = ({ kind }: Key) => kind !== "form" && kind !== "listed";
const savedKeys = (layout: Layout) => requestFor(layout).keys.filter(isSaved);

/**
 * The table as it is saved: in a fixed order, and with its dates written out. The keys and extremes that serve only to
 * find doubtful numbers are dropped, and so are the ids of checked rows.
 */
function tableToSave(
  { keys, cells, malformed, dates }: RawTable,
  layout: Layout,
  options: SavedCounts["options"],
): RawTable {
  const { missing, alsoMissing, accept } = options;
  const isMissing = missingTest(
    missingValues(parseOptions(READING_OPTIONS, { missing, alsoMissing, accept })),
  );
  const kept = ({ values }: RawCell) =>
    keys.flatMap((key, index) => {
      const value = values[index] ?? null;
      // A date that the user listed as missing stays as written, or it would not match that list.
      return isSaved(key)
        ? [(key.kind === "day" && !isMissing(value) && dates?.get(key.column)?.get(value)) || value]
        : [];
    });
  const ordered = cells.toSorted((one, other) =>
    byCodePoint(JSON.stringify(one.values), JSON.stringify(other.values)),
  );
  const merged = addAlike(ordered, kept);
  return {
    keys: savedKeys(layout),
    cells: merged.map((cell) => ({
      ...cell,
      extremes: cell.extremes.slice(0, keptMeasures(layout).length),
    })),
    malformed,
  };
}

export function countFileOf({
  options,
  layout,
  table,
  checking,
  validation,
  inputs,
  warnings,
}: SavedCounts): CountFileV3 {
  return {
    format: COUNTS_FORMAT,
    formatVersion: 3,
    options,
    layout,
    table: tableToSave(table, layout, options),
    checking,
    validation: validation.map((file) => ({ ...file, table: tableToSave(file.table, file.layout, options) })),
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
  if (Number(written.formatVersion) > 3)
    throw refusal("was written by a newer fairbound. Upgrade to read it.");
  const altered = refusal("is not as fairbound wrote it. Count again.");
  const { data: file } = z.union([fileShapeV1(), fileShapeV2(), fileShapeV3()]).safeParse(written);
  if (!file) throw altered;
  const layout = file.formatVersion === 1 ? layoutFromV1(file.layout) : file.layout;
  const withKeys = (table: Omit<RawTable, "keys"> & { keys: unknown }, own: Layout): RawTable => {
    const keys = savedKeys(own);
    // Nothing is summed of a validation file's rows.
    const sums = own === layout ? summedMeasures(own).length : 0;
    const fits = ({ values, tally }: RawCell) =>
      values.length === keys.length && tally.moments.length === sums;
    if (sortedJson(keys) !== sortedJson(table.keys) || !table.cells.every(fits)) throw altered;
    return { ...table, keys };
  };
  const { options, table, inputs, warnings } = file;
  const { checking, validation = [] } = file.formatVersion === 3 ? file : {};
  return {
    options: migratedOptions(options),
    layout,
    table: withKeys(table, layout),
    checking,
    validation: validation.map((each) => ({ ...each, table: withKeys(each.table, each.layout) })),
    inputs,
    warnings,
  };
}
