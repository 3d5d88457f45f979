// The values that one key has in a raw table, less the missing ones.

import { type Field, keyOf } from "./layout.js";
import type { Seen } from "./read-field.js";
import { indexOfKey } from "./request.js";
import { groupBy } from "./slice.js";
import type { Key, RawTable } from "./source.js";
import { totalOf } from "./tally.js";
import type { ValueSettings } from "./values.js";
import { missingTest, missingValues } from "./values.js";

export function seenAmong({ keys, cells }: RawTable, key: Key, settings: ValueSettings): Seen {
  const [index, isMissing] = [indexOfKey(keys, key), missingTest(missingValues(settings))];
  const byValue = groupBy(cells, ({ values }) => values[index] ?? null);
  return new Map(
    [...byValue].flatMap(([raw, same]) =>
      raw === null || isMissing(raw) ? [] : [[raw, totalOf(same).rows]],
    ),
  );
}

export function textsIn(table: RawTable, field: Field, settings: ValueSettings): string[] {
  return [...seenAmong(table, keyOf(field), settings).keys()].map(String);
}
