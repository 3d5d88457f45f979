// Which of a column's values counted as yes, as no and as missing.

import { groupBy } from "../../collections/group-by.js";
import { sum } from "../../collections/sum.js";
import { tidy } from "../../reading/values.js";
import { OPPOSITES } from "../../spec/condition.js";
import { byCodePoint } from "../../spec/names.js";
import { keyOf } from "../layout/layout.js";
import type { RawCell, RawTable } from "../query/source.js";
import type { CountedValue, ValueAccount } from "../table.js";
import { everyValue } from "./distinct-values.js";
import type { Doubt } from "./doubts.js";
import type { FieldReader } from "./field-reader.js";

const MOST_LISTED = 12;

export function valueAccount(
  { field, rawOf, read }: FieldReader,
  table: Pick<RawTable, "keys" | "cells">,
  doubts: readonly Doubt[],
): ValueAccount {
  // Cells with the same raw value are read alike, so one stands for them all.
  const byValue = everyValue(table, keyOf(field)).map(([, alike]) => alike);
  const listFor = (reading: boolean | null): CountedValue[] => {
    const textOf = ({ cell }: { cell: RawCell }) =>
      (field.kind === "compare" || field.kind === "date") && reading !== null
        ? `${reading ? field.operator : OPPOSITES[field.operator]}${field.cutoff}`
        : tidy(String(rawOf(cell) ?? ""));
    const all = [
      ...groupBy(
        byValue.filter(({ cell }) => read(cell) === reading),
        textOf,
      ),
    ]
      .map(([value, alike]) => ({ value, rows: sum(alike, ({ rows }) => rows) }))
      .sort((one, other) => other.rows - one.rows || byCodePoint(one.value, other.value));
    const rest = all.slice(MOST_LISTED).reduce((total, { rows }) => total + rows, 0);
    return [...all.slice(0, MOST_LISTED), ...(rest > 0 ? [{ value: null, rows: rest }] : [])];
  };
  return {
    column: field.column,
    option: field.flag,
    condition: field.text,
    yes: listFor(true),
    no: listFor(false),
    missing: listFor(null),
    doubtful: doubts
      .filter(({ column }) => column === field.column)
      .map(({ value, rows }) => ({ value, rows })),
  };
}
