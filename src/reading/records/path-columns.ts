// Adds a column for each path inside the objects and lists of a table that is held in memory.
import { groupBy } from "../../collections/group-by.js";
import type { Condition } from "../../spec/condition.js";
import type { ReadingSettings } from "../../spec/options.js";
import { HELD_LIMITS, TextColumn, type TextTable } from "../text-column.js";
import { jsonField } from "./json-text.js";
import { LISTED_FROM_ROWS, nestedIn, pathsSeen, pathsToRead, valueAt } from "./paths.js";

/** The first rows, from which the command line lists paths too, and then each later text once. */
function fieldsSeen({ codes, texts }: TextColumn): string[] {
  const first = codes.slice(0, LISTED_FROM_ROWS);
  return first.map((code) => texts[code] ?? "").concat(texts.slice(Math.max(-1, ...first) + 1));
}

export function withPathColumns(
  table: TextTable,
  { decimal }: ReadingSettings,
  wanted: readonly Condition[],
): TextTable {
  const { names, columns } = table;
  const room = Math.floor(HELD_LIMITS.fields / (columns[0]?.codes.length || 1)) - columns.length;
  const fields = columns.map(fieldsSeen);
  const { listed, unseen } = pathsToRead(names, pathsSeen(names, fields, Math.max(0, room)), wanted);
  const added = [...groupBy([...listed, ...unseen], ({ root }) => root)].flatMap(([root, paths]) => {
    const parts = paths.map((path) => ({ path, column: new TextColumn() }));
    for (const code of columns[root]?.codes ?? []) {
      const nested = nestedIn(columns[root]?.texts[code]);
      for (const { path, column } of parts) column.push(jsonField(valueAt(nested, path.routes), decimal));
    }
    return parts.filter(({ path, column }) => listed.includes(path) || column.texts.some(Boolean));
  });
  const paths = added.map(({ path }) => path.name);
  return {
    ...table,
    paths,
    names: [...names, ...paths],
    columns: [...columns, ...added.map(({ column }) => column)],
  };
}
