// The values that one key has in a raw table, less the missing ones.
import type { ReadingSettings } from "../spec/options.js";
import { type Field, keyOf } from "./layout.js";
import type { Seen } from "./read-field.js";
import { indexOfKey } from "./request.js";
import { groupBy } from "./slice.js";
import type { Key, RawTable } from "./source.js";
import { totalOf } from "./tally.js";
import { missingTest } from "./values.js";

type Settings = Pick<ReadingSettings, "missing">;

export function seenAmong({ keys, cells }: RawTable, key: Key, { missing }: Settings): Seen {
  const [index, isMissing] = [indexOfKey(keys, key), missingTest(missing)];
  const byValue = groupBy(cells, ({ values }) => values[index] ?? null);
  return new Map(
    [...byValue].flatMap(([raw, same]) =>
      raw === null || isMissing(raw) ? [] : [[raw, totalOf(same).rows]],
    ),
  );
}

export function textsIn(table: RawTable, field: Field, settings: Settings): string[] {
  return [...seenAmong(table, keyOf(field), settings).keys()].map(String);
}
