// Decides whether a row with a missing value is skipped or kept for some metrics, and words the notices about it.

import { missingTest, missingValues } from "../../reading/values.js";
import { InputError } from "../../spec/input-error.js";
import { msg } from "../../spec/message.js";
import { byCodePoint } from "../../spec/names.js";
import type { Notice } from "../../spec/notice.js";
import { columnText, counted, listOf, quote } from "../../spec/phrases.js";
import type { Attribute } from "../layout/attributes.js";
import type { Field } from "../layout/layout.js";
import { indexOfKey, validKeysOf } from "../layout/request.js";
import { inRole, ROLES } from "../layout/roles.js";
import type { RawCell, RawValue } from "../query/source.js";
import type { RowAccount } from "../table.js";
import type { Tally } from "../tally.js";
import { totalOf } from "../tally.js";
import type { FieldReader, TableContext } from "./field-reader.js";
/** A column that the audit reads. A row that lacks it is skipped if it is `required`, and otherwise left out of some metrics. */
export interface NeededColumn {
  readonly column: string;
  readonly rawOf: (cell: RawCell) => RawValue;
  readonly isMissing: (cell: RawCell) => boolean;
  readonly required: (cell: RawCell) => boolean;
}

export function neededColumns(
  readers: ReadonlyMap<Field, FieldReader>,
  { layout, table, settings, data }: TableContext,
  keepIncomplete = false,
): NeededColumn[] {
  const { groups, predictions, given, label, score, proxies, cluster, paired } = layout;
  const guesses = proxies.flatMap(({ guess, grades }) => [guess, grades]);
  const optional = [
    ...groups,
    ...proxies.flatMap(({ role, guess, grades, truth, otherRaters = [] }) =>
      ROLES[role].makesGroups
        ? [guess, grades, truth, ...otherRaters]
        : [guess?.column === grades?.column ? grades : null, truth, ...otherRaters],
    ),
    ...(data ? [...predictions, ...given, ...guesses, label, score, cluster, layout.date] : []),
  ];
  const forSomeMetrics = [label, ...guesses];
  const isMarker = missingTest(missingValues(settings));
  const ofFields = [...readers.values()]
    .filter(({ field }) => !optional.includes(field))
    .map(({ field, rawOf, read }) => ({
      column: field.column,
      rawOf,
      isMissing: (cell: RawCell) => read(cell) === null,
      isOutput: [...predictions, score].includes(field),
      isAlwaysRequired: !forSomeMetrics.includes(field),
    }));
  const ofNumbers = validKeysOf(layout).map((key) => {
    const index = indexOfKey(table.keys, key);
    const rawOf = ({ values }: RawCell) => values[index] ?? null;
    return {
      column: key.column,
      rawOf,
      isMissing: (cell: RawCell) => isMarker(rawOf(cell)),
      isOutput: key.rule === "number" && layout.predicted.includes(key.column),
      isAlwaysRequired: key.rule !== "number",
    };
  });
  const all = [...ofFields, ...ofNumbers];
  const outputs = all.filter(({ isOutput }) => isOutput);
  const hasNoOutput = (cell: RawCell) =>
    !inRole(proxies, "prediction") && outputs.every(({ isMissing }) => isMissing(cell));
  return all.map(({ isOutput, isAlwaysRequired, ...needed }) => ({
    ...needed,
    required: !keepIncomplete
      ? () => true
      : isOutput
        ? paired
          ? () => true
          : hasNoOutput
        : () => isAlwaysRequired,
  }));
}
export function missingNotices(
  { column, rawOf }: Pick<NeededColumn, "column" | "rawOf">,
  cells: readonly RawCell[],
  fate: string,
  readTogether: readonly string[] = [column],
): Notice[] {
  if (cells.length === 0) return [];
  const spellings = new Set(cells.map((cell) => String(rawOf(cell) ?? "").trim()));
  const named = [...spellings]
    .sort(byCodePoint)
    .map((spelling) => (spelling === "" ? "blank" : quote(spelling)));
  const { rows } = totalOf(cells);
  const hint = named.some((name) => name !== "blank")
    ? msg` If that is a real value, name it with --accept.`
    : "";
  const message = msg`${columnText(readTogether)} is missing (${listOf(named, "or")}) in ${counted(rows, "row")}, which ${rows === 1 ? "is" : "are"} ${fate}.${hint}`;
  return [{ code: "missing-values", ...message }];
}

function skippedPhrases({ skipped }: RowAccount): string[] {
  const why = { malformed: "malformed", filtered: "filtered out by", missing: "missing" };
  return skipped.map(
    ({ reason, column, count }) =>
      `${counted(count, "row")} ${why[reason]}${column === null ? "" : ` ${quote(column)}`}`,
  );
}

export function nothingLeft(rows: RowAccount): InputError {
  if (rows.read === 0)
    return new InputError("There are no rows: the data holds only a header, or only counts of 0.");
  return new InputError(
    msg`No row is left to use: ${listOf(skippedPhrases(rows))}. Check those columns and --where.`,
  );
}

/** The rows that have no group, for each attribute that has any. */
export function unknownRows(
  attributes: readonly Attribute[],
  cells: readonly { readonly groups: readonly (string | null)[]; readonly tally: Tally }[],
): RowAccount["unknown"] {
  const lacking = cells.filter(({ groups }) => groups.includes(null));
  return attributes
    .map(({ columns, groupOf }) => ({
      attribute: columns,
      count: totalOf(lacking.filter(({ groups }) => groupOf(groups) === null)).rows,
    }))
    .filter(({ count }) => count > 0);
}
