// Finds rows that are not data: a repeated header, or a total. Either would pass for a group of its own.

import { memo } from "../../collections/memo.js";
import { tidy } from "../../reading/values.js";
import { InputError } from "../../spec/input-error.js";
import { mention, msg } from "../../spec/message.js";
import { fold } from "../../spec/names.js";
import { counted, quote } from "../../spec/phrases.js";
import { keyOf } from "../layout/layout.js";
import type { Key, RawCell } from "../query/source.js";
import { totalOf } from "../tally.js";
import { distinctValues } from "./distinct-values.js";
import type { TableContext } from "./field-reader.js";
export function checkNoHeader(keys: readonly Key[], cells: readonly RawCell[]): void {
  const names = keys.map(({ kind, column }) => (kind === "form" || kind === "formula" ? null : fold(column)));
  const folded = memo(fold);
  const headers = cells.filter(({ values }) =>
    values.every(
      (value, index) =>
        names[index] === null || (typeof value === "string" && folded(value) === names[index]),
    ),
  );
  if (new Set(keys.map(({ column }) => fold(column))).size < 2 || headers.length === 0) return;
  throw new InputError(
    msg`The columns' own names are in ${counted(totalOf(headers).rows, "row")} of the data.
      If files were pasted together, name each of them instead. If the file has a header, leave out --columns.`,
  );
}

const TOTAL = /^((grand |sub-? ?)?totals?|sum|gesamt|summe|totale|totaal)\s*:?$|. (sub)?total$/;
/** These are totals only where they hold as many rows as all the other groups together. */
const PERHAPS_TOTAL = /^(all|overall)\b/;

export function checkNoTotal(cells: readonly RawCell[], { layout, table, settings }: TableContext): void {
  const accepted = new Set(settings.accept?.map(fold));
  const everyone = totalOf(cells).rows;
  for (const field of layout.groups) {
    for (const [raw, rows] of distinctValues({ ...table, cells }, keyOf(field), settings)) {
      const name = fold(String(raw));
      if (
        accepted.has(name) ||
        !(TOTAL.test(name) || (PERHAPS_TOTAL.test(name) && layout.count && 2 * rows === everyone))
      )
        continue;
      const value = tidy(String(raw));
      throw new InputError(
        msg`Column ${quote(field.column)} holds ${quote(value)}, which looks like a total row, and would be counted as a group.
          Delete that row. If it is a group, say so: ${mention("accept", value)}`,
      );
    }
  }
}
