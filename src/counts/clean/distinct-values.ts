// The distinct values of one column in a raw table, without the missing ones.

import { weakMemo } from "../../collections/memo.js";
import type { ValueSettings } from "../../reading/values.js";
import { missingTest, missingValues } from "../../reading/values.js";
import { type Field, keyOf } from "../layout/layout.js";
import { indexOfKey } from "../layout/request.js";
import type { Key, RawCell, RawTable, RawValue } from "../query/source.js";
import type { RowsByValue } from "./read-field.js";

interface RowsOfValue {
  /** One of the cells that hold the value. */
  readonly cell: RawCell;
  rows: number;
}

/** Many checks ask for each key's values, so the cells are read once for them all. */
const valuesByKey = weakMemo((cells: readonly RawCell[]) => {
  const byKey = (cells[0]?.values ?? []).map(() => new Map<RawValue, RowsOfValue>());
  for (const cell of cells) {
    byKey.forEach((byValue, index) => {
      const raw = cell.values[index] ?? null;
      const earlier = byValue.get(raw);
      if (earlier) earlier.rows += cell.tally.rows;
      else byValue.set(raw, { cell, rows: cell.tally.rows });
    });
  }
  return byKey;
});

/** Every value of one key, even the missing ones. */
export const everyValue = ({ keys, cells }: Pick<RawTable, "keys" | "cells">, key: Key) => [
  ...(valuesByKey(cells)[indexOfKey(keys, key)] ?? []),
];

/** A few of the cells, which between them hold every value of every key. */
export const specimensOf = (cells: readonly RawCell[]) =>
  valuesByKey(cells).flatMap((byValue) => [...byValue.values()].map(({ cell }) => cell));

export function distinctValues(table: RawTable, key: Key, settings: ValueSettings): RowsByValue {
  const isMissing = missingTest(missingValues(settings));
  return new Map(
    everyValue(table, key).flatMap(([raw, { rows }]) =>
      raw === null || isMissing(raw) ? [] : [[raw, rows]],
    ),
  );
}

export function textsIn(table: RawTable, field: Field, settings: ValueSettings): string[] {
  return [...distinctValues(table, keyOf(field), settings).keys()].map(String);
}
