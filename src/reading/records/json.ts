// JSON Lines, or one JSON array of objects, as columns of text.
import { InputError } from "../../spec/input-error.js";
import { msg } from "../../spec/message.js";
import type { ReadingSettings } from "../../spec/options.js";
import { counted, quote, thousands } from "../../spec/phrases.js";
import { malformedNotices } from "../table.js";
import { TextColumn, type TextTable } from "../text-column.js";

export const MAX_JSON_KEYS = 10_000;
export const JSON_SHAPES = 'Save one object a line, or one array of objects (in pandas, orient="records").';

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?(?:\d+(?:\.\d+)?(?:[eE][+-]?\d+)?|Infinity)|NaN/g;

/** Numbers are kept as they are written, since a double cannot hold a long id. */
function parsed(text: string, { decimal }: ReadingSettings): unknown {
  const asText = (token: string) => `"${decimal === "comma" ? token.replace(".", ",") : token}"`;
  return JSON.parse(text.replace(STRING_OR_NUMBER, (token) => (token[0] === '"' ? token : asText(token))));
}

function* entriesOf(name: string, text: string, reading: ReadingSettings): Generator<unknown> {
  const isArray = /^\s*\[/.test(text);
  for (const [index, part] of (isArray ? [text] : text.split(/\r\n?|\n/)).entries()) {
    if (part.trim() === "") continue;
    let value: unknown = null;
    try {
      value = parsed(part, reading);
    } catch {
      if (isArray) throw new InputError(`${quote(name)} is no whole JSON array. Was it cut short?`);
      if (!reading.skipBadRows) {
        throw new InputError(
          msg`Line ${thousands(index + 1)} of ${quote(name)} is no JSON object. ${JSON_SHAPES} To count other lines and go on, use --skip-bad-rows.`,
        );
      }
    }
    yield* isArray ? (value as unknown[]) : [value];
  }
}

export function jsonTable(name: string, text: string, reading: ReadingSettings): TextTable {
  const columns = new Map<string, TextColumn>();
  let [rows, malformed] = [0, 0];
  for (const entry of entriesOf(name, text, reading)) {
    if (typeof entry !== "object" || entry === null || Array.isArray(entry)) {
      malformed++;
      continue;
    }
    for (const [key, value] of Object.entries(entry)) {
      const column = columns.get(key) ?? new TextColumn();
      columns.set(key, column);
      column.padTo(rows);
      column.push(typeof value === "object" && value !== null ? JSON.stringify(value) : `${value ?? ""}`);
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
  if (rows === 1 && /^\s*\{\s*"[^"]*"\s*:\s*[[{]/.test(text))
    throw new InputError(`${quote(name)} holds its table inside one object. ${JSON_SHAPES}`);
  if (columns.size === 0) throw new InputError(`${quote(name)} is empty. It needs some rows.`);
  for (const column of columns.values()) column.padTo(rows);
  return {
    names: [...columns.keys()],
    columns: [...columns.values()],
    malformed,
    warnings: malformedNotices(name, malformed),
  };
}
