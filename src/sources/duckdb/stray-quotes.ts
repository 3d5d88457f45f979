// A stray quote that starts a field, and a later one that ends a field, turn the rows between them into one value.
// That is valid CSV, so no parser objects. It is told from honest text of several lines by what the lines hold.
import { createReadStream } from "node:fs";
import { open } from "node:fs/promises";
import Papa from "papaparse";
import { InputError } from "../../spec/input-error.js";
import { quote, thousands } from "../../spec/phrases.js";
import { MAX_LINE_BYTES } from "./clean-copy.js";
import type { LocalFile, Opening } from "./file-scan.js";

interface Table {
  readonly delimiter: string;
  readonly width: number;
  /** The file's first rows. */
  readonly rows: readonly (readonly string[])[];
}

const QUOTE = 34;
const SPACE = 32;
const LF = 10;
const CR = 13;
const LINE_END = /\r\n|\r|\n/;
const CHUNK_BYTES = 2 ** 20;

/** Numbers, dates and ids of one length have one shape. */
const shapeOf = (field: string) => field.replace(/\d/g, "0");

/** Whether most lines of a value have the table's width, and fields like those of their columns in other rows. */
function holdsRows(fields: readonly string[], delimiter: string, shapes: readonly Set<string>[]): boolean {
  const isFamiliar = (field: string, column: number) =>
    field.trim() !== "" &&
    (shapes[column]?.has(shapeOf(field)) || shapeOf(field) === shapeOf(fields[column] ?? ""));
  return fields.some((value, at) => {
    const lines = value.split(LINE_END).map((line) => line.split(delimiter));
    if (lines.length === 1) return false;
    lines[0]?.unshift(...fields.slice(0, at));
    lines.at(-1)?.push(...fields.slice(at + 1));
    const filled = lines.filter((line) => line.length > 1 || line[0] !== "");
    const rows = filled.filter(
      (line) =>
        line.length === fields.length &&
        line.filter((field, column) => column !== at && isFamiliar(field, column)).length >=
          (fields.length > 3 ? 2 : 1),
    );
    return rows.length > 1 && 2 * rows.length > filled.length;
  });
}

/** A quick look from each line's end: quotes inside a value come in pairs, so the last odd run opens or closes one. */
function mayEndInsideQuotes(bytes: Buffer, delimiter: number, lineEnd: number): boolean {
  for (let start = 0, end = bytes.indexOf(lineEnd); end >= 0; end = bytes.indexOf(lineEnd, start)) {
    let quotes = 0;
    let at = end - 1;
    for (; at >= start; at--) {
      if (bytes[at] === QUOTE) quotes++;
      else if (quotes & 1) break;
    }
    if (quotes & 1 && (at < start || bytes[at] === delimiter || bytes[at] === SPACE)) return true;
    start = end + 1;
  }
  return false;
}

/**
 * The rows in `bytes` that have a quoted value with a line end and enough delimiters for a row, as ranges.
 * `rest` is where the last, unfinished row starts.
 */
function suspectsIn(bytes: Buffer, delimiter: number, width: number) {
  const ranges: [number, number][] = [];
  const lineEnd = bytes.subarray(0, -1).includes(LF) ? LF : CR;
  if (!bytes.includes(QUOTE) || !mayEndInsideQuotes(bytes, delimiter, lineEnd))
    return { ranges, rest: bytes.lastIndexOf(lineEnd) + 1 };
  const { length } = bytes;
  let start = 0;
  let isSuspect = false;
  for (let at = 0; at < length; at++) {
    const byte = bytes[at] as number;
    if (byte > QUOTE) continue;
    if (byte === LF || byte === CR) {
      if (isSuspect) ranges.push([start, at]);
      isSuspect = false;
      start = at + 1;
    } else if (byte === QUOTE) {
      let before = at - 1;
      while (before >= start && bytes[before] === SPACE && delimiter !== SPACE) before--;
      // A quote inside a field, as in 5'10", is text.
      if (before >= start && bytes[before] !== delimiter) continue;
      let delimiters = 0;
      let hasLines = false;
      for (at++; at < length; at++) {
        const inner = bytes[at];
        if (inner === QUOTE) {
          if (at + 1 === length || bytes[at + 1] !== QUOTE) break;
          at++;
        } else if (inner === delimiter) delimiters++;
        else if (inner === LF || inner === CR) hasLines = true;
      }
      isSuspect ||= hasLines && delimiters >= width - 1;
    }
  }
  return { ranges, rest: start };
}

/** Refuses a UTF-8 file in which quotes have swallowed rows. A stretch with no quote costs only its reading. */
export async function checkQuotes(file: LocalFile, table: Table, { control }: Opening): Promise<void> {
  const { delimiter, width, rows } = table;
  const delimiterByte = Buffer.from(delimiter).at(-1) ?? 0;
  const shapes = Array.from({ length: width }, (_, at) => new Set(rows.map((row) => shapeOf(row[at] ?? ""))));
  const handle = await open(file.path);
  try {
    let buffer = Buffer.allocUnsafe(CHUNK_BYTES);
    for (let position = 0; buffer.length <= 2 * MAX_LINE_BYTES; ) {
      control.signal?.throwIfAborted();
      const { bytesRead } = await handle.read(buffer, 0, buffer.length - 1, position);
      const isLast = bytesRead < buffer.length - 1;
      // The last row may lack its line end.
      buffer[bytesRead] = LF;
      const bytes = buffer.subarray(0, bytesRead + Number(isLast));
      const { ranges, rest } = suspectsIn(bytes, delimiterByte, width);
      for (const [start, end] of ranges) {
        const text = bytes.toString("utf8", start, end);
        if (holdsRows(fieldsOf(text, delimiter), delimiter, shapes))
          throw swallowed(file, await lineAt(file.path, position + start), text);
      }
      if (isLast) return;
      if (rest === 0) buffer = Buffer.allocUnsafe(2 * buffer.length);
      position += rest;
    }
  } finally {
    await handle.close();
  }
}

/** Spaces before an opening quote are layout, which the parser would take for text. */
function fieldsOf(row: string, delimiter: string): string[] {
  const text = delimiter === " " ? row : row.replace(/(?<! ) +"(?=[^"])/g, '"');
  return Papa.parse<string[]>(text, { delimiter, newline: "\n", preview: 1 }).data[0] ?? [];
}

async function lineAt(path: string, position: number): Promise<number> {
  let line = 1;
  let previous = 0;
  if (position === 0) return line;
  for await (const chunk of createReadStream(path, { end: position - 1 })) {
    for (const byte of chunk as Buffer) {
      if (byte === CR || (byte === LF && previous !== CR)) line++;
      previous = byte;
    }
  }
  return line;
}

function swallowed({ name }: LocalFile, line: number, row: string): InputError {
  const lines = row.split(LINE_END);
  return new InputError(
    `Line ${thousands(line)} of ${quote(name)} opens a quote that closes only on line ${thousands(line + lines.length - 1)}, ` +
      `and the lines that it takes in look like rows, which would be lost: ${quote(lines[1] ?? "")}. ` +
      "Remove the stray quotes. If those lines really are one value, save the data as Parquet, JSON or .xlsx.",
  );
}
