// JSON Lines, an array of objects, or the rows inside one document, as columns of text.
import type { Condition } from "../../spec/condition.js";
import { InputError } from "../../spec/input-error.js";
import { msg } from "../../spec/message.js";
import type { ReadingSettings } from "../../spec/options.js";
import { counted, quote, thousands } from "../../spec/phrases.js";
import { malformedNotices } from "../table.js";
import { TextColumn, type TextTable } from "../text-column.js";
import { JSON_SHAPES, mayBeDocument, rowsAt, rowsFitting } from "./document.js";
import { isRecord, jsonField, parseJson } from "./json-text.js";

export const MAX_JSON_KEYS = 10_000;

/** The entries that should each be a row. With `records`, each line or entry is a document of rows. */
export function* jsonEntries(
  name: string,
  text: string,
  { records, skipBadRows }: ReadingSettings,
  wanted: readonly Condition[],
): Generator<unknown> {
  const rowsOf = (entry: unknown) => (records === undefined ? [entry] : rowsAt(name, entry, records));
  const isArray = /^\s*\[/.test(text);
  if (isArray || mayBeDocument(text)) {
    const whole = parseJson(name, text, (line) => {
      const fix = line ? `It breaks on line ${thousands(line)}.` : "Was it cut short?";
      throw new InputError(`${quote(name)} is no whole JSON ${isArray ? "array" : "object"}. ${fix}`);
    });
    if (Array.isArray(whole)) for (const entry of whole) yield* rowsOf(entry);
    else yield* records === undefined ? rowsFitting(name, whole, wanted) : rowsOf(whole);
    return;
  }
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    if (line.trim() === "") continue;
    const entry = parseJson(name, line);
    // A line that was a document would count as one skipped row, however many it held.
    if (entry === undefined && !(skipBadRows && records === undefined)) {
      const fix = records === undefined ? msg` To count other lines and go on, use --skip-bad-rows.` : "";
      throw new InputError(
        msg`Line ${thousands(index + 1)} of ${quote(name)} is no JSON object. ${JSON_SHAPES}${fix}`,
      );
    }
    yield* rowsOf(entry);
  }
}

export function jsonTable(
  name: string,
  text: string,
  reading: ReadingSettings,
  wanted: readonly Condition[],
): TextTable {
  const columns = new Map<string, TextColumn>();
  let [rows, malformed] = [0, 0];
  for (const entry of jsonEntries(name, text, reading, wanted)) {
    if (!isRecord(entry)) {
      malformed++;
      continue;
    }
    for (const [key, value] of Object.entries(entry)) {
      const column = columns.get(key) ?? new TextColumn();
      columns.set(key, column);
      column.padTo(rows);
      column.push(jsonField(value, reading.decimal));
    }
    if (columns.size > MAX_JSON_KEYS)
      throw new InputError(`${quote(name)} has over ${counted(MAX_JSON_KEYS, "key")}. ${JSON_SHAPES}`);
    rows++;
  }
  if (malformed > 0 && !reading.skipBadRows) {
    throw new InputError(
      msg`${quote(name)} has ${counted(malformed, "entry that is", "entries that are")} no object. Write each row as { "column": value }, or go on with --skip-bad-rows.`,
    );
  }
  if (columns.size === 0) throw new InputError(`${quote(name)} is empty. It needs some rows.`);
  for (const column of columns.values()) column.padTo(rows);
  return {
    names: [...columns.keys()],
    columns: [...columns.values()],
    malformed,
    warnings: malformedNotices(name, malformed),
  };
}
