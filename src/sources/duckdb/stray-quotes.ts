// DuckDB would not notice rows that two stray quotes have made into one value. So while it scans a file, a quick pass
// over the bytes picks out the few rows that could hold such a value, and parses only those.
import Papa from "papaparse";
import { holdsRows, type RowSample } from "../../reading/csv/stray-quotes.js";
import { visitChunks } from "../files/chunks.js";

const QUOTE = 34;
const SPACE = 32;
const LF = 10;
const CR = 13;

/**
 * Whether some line may end inside a quoted value. Quotes within a value come in pairs, so a line's last run of an odd
 * number of quotes either opens a value or closes one. It can open one only at the start of a field.
 */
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

/** Whether some quoted value of this UTF-8 file holds lines that look like rows. */
export async function hasSwallowedRows(
  path: string,
  sample: RowSample,
  signal?: AbortSignal,
): Promise<boolean> {
  const { delimiter, width } = sample;
  const delimiterByte = Buffer.from(delimiter).at(-1) ?? 0;
  function check(bytes: Buffer): number | null {
    const { ranges, rest } = suspectsIn(bytes, delimiterByte, width);
    const rows = ranges.map(([start, end]) => fieldsOf(bytes.toString("utf8", start, end), delimiter));
    return rows.some((fields) => holdsRows(fields, sample)) ? null : rest;
  }
  // A row that is too long to check is also too long for DuckDB, which refuses the file.
  return (await visitChunks(path, check, signal)) === "stopped";
}

/** Spaces before an opening quote are padding, which the parser would take for text. */
function fieldsOf(row: string, delimiter: string): string[] {
  const text = delimiter === " " ? row : row.replace(/(?<! ) +"(?=[^"])/g, '"');
  return Papa.parse<string[]>(text, { delimiter, newline: "\n", preview: 1 }).data[0] ?? [];
}
