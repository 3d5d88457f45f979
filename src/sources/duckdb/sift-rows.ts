// One pass over a CSV file's bytes, which finds the rows that DuckDB must not see. A pattern skips the ordinary rows,
// and only the others are parsed.
import Papa from "papaparse";
import type { CsvLayout } from "../../reading/csv/layout.js";
import { hasSwallowedRows } from "../../reading/csv/stray-quotes.js";
import { HEAD_BYTES } from "../../reading/format.js";
import { isBlankRow } from "../../reading/header.js";
import type { ReadFile } from "../files/peek.js";

/** DuckDB's buffers grow with the longest line allowed. A file with a longer one is left to the slow parser. */
export const QUICK_LINE_BYTES = 2 ** 21;
/** The misfits are held in memory, so a file with more of them is left to the slow parser. */
const MOST_MISFITS = 10_000;

/** A row of the wrong width, which may be blank, and the bytes that it takes up. */
export interface Misfit {
  readonly fields: readonly string[];
  readonly start: number;
  readonly end: number;
}

/** Patterns for text that every parser reads alike: a run of one-line rows of the header's width, and any one row. */
function patternsOf({ delimiter, lineEnd, names }: CsvLayout) {
  const between = `\\x${delimiter.charCodeAt(0).toString(16).padStart(2, "0")}`;
  const unquoted = `(?![^\\S${between}\\r\\n]*")[^${between}\\r\\n]*`;
  const field = (inside: string) => `(?:"${inside}*(?:""${inside}*)*"|${unquoted})`;
  const row = (each: string, more: string) => `${each}(?:${between}${each})${more}${lineEnd}`;
  return {
    ordinaryRows: new RegExp(`(?:${row(field('[^"\\r\\n]'), `{${names.length - 1}}`)}|${lineEnd})*`, "y"),
    anyRow: new RegExp(row(field('[^"]'), "*"), "y"),
  };
}

/**
 * The misfits from the layout's start on, or null where only the slow parser can be trusted. Unless `checksEveryRow`,
 * text with no quotes is skipped, since DuckDB either reads it rightly or refuses it, and any misfit gives null.
 */
export async function siftRows(
  read: ReadFile,
  layout: CsvLayout,
  checksEveryRow: boolean,
): Promise<{ misfits: Misfit[]; hasLineBreaks: boolean } | null> {
  const { delimiter, lineEnd, names, isPadded } = layout;
  if (delimiter > "~") return null;
  const { ordinaryRows, anyRow } = patternsOf(layout);
  const parser = new Papa.Parser({ delimiter, newline: lineEnd });
  const mostMisfits = checksEveryRow && !isPadded ? MOST_MISFITS : 0;
  const misfits: Misfit[] = [];
  let hasLineBreaks = false;

  /** How many of the bytes lie in whole rows. */
  function sift(bytes: Buffer, position: number, isLast: boolean): number | null {
    // In Latin-1, a place in the text is a place in the bytes.
    const text = bytes.toString("latin1") + (isLast ? lineEnd : "");
    for (let start = 0; ; start = anyRow.lastIndex) {
      ordinaryRows.lastIndex = start;
      ordinaryRows.test(text);
      start = anyRow.lastIndex = ordinaryRows.lastIndex;
      if (!anyRow.test(text)) return isLast && start < text.length ? null : start;
      const end = anyRow.lastIndex;
      const [fields = []]: string[][] = parser.parse(bytes.toString("utf8", start, end), 0, false).data;
      if (hasSwallowedRows(fields, layout)) return null;
      if (fields.length === names.length) hasLineBreaks = true;
      // A row whose only extra fields are blank is a good row, which only the slow parser can cut to width.
      else if (fields.length > names.length && !isBlankRow(fields) && isBlankRow(fields.slice(names.length)))
        return null;
      else if (misfits.push({ fields, start: position + start, end: position + end }) > mostMisfits)
        return null;
    }
  }

  for (let position = layout.start, length = HEAD_BYTES; length <= QUICK_LINE_BYTES; ) {
    const bytes = await read(position, length);
    const isLast = bytes.length < length;
    const finished =
      checksEveryRow || bytes.includes('"')
        ? sift(bytes, position, isLast)
        : bytes.lastIndexOf(lineEnd.slice(-1)) + 1;
    if (finished === null) return null;
    if (isLast) return { misfits, hasLineBreaks };
    if (finished === 0) length *= 2;
    position += finished;
  }
  return null;
}
