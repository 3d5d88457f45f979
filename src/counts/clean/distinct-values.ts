// The distinct values of one column in a raw table, without the missing ones.

import { groupBy } from "../../collections/group-by.js";
import { sum } from "../../collections/sum.js";
import type { ValueSettings } from "../../reading/values.js";
import { missingTest, missingValues } from "../../reading/values.js";
import { type Field, keyOf } from "../layout/layout.js";
import { indexOfKey } from "../layout/request.js";
import type { Key, RawTable } from "../query/source.js";
import type { RowsByValue } from "./read-field.js";

export function distinctValues({ keys, cells }: RawTable, key: Key, settings: ValueSettings): RowsByValue {
  const [index, isMissing] = [indexOfKey(keys, key), missingTest(missingValues(settings))];
  const byValue = groupBy(cells, ({ values }) => values[index] ?? null);
  return new Map(
    [...byValue].flatMap(([raw, same]) =>
      raw === null || isMissing(raw) ? [] : [[raw, sum(same, ({ tally }) => tally.rows)]],
    ),
  );
}

export function textsIn(table: RawTable, field: Field, settings: ValueSettings): string[] {
  return [...distinctValues(table, keyOf(field), settings).keys()].map(String);
}
