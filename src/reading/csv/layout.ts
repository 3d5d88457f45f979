// What the start of a CSV file shows: its delimiter, its header, and whether a strict parser could read it.
import Papa from "papaparse";
import type { Condition } from "../../spec/condition.js";
import { InputError } from "../../spec/input-error.js";
import { msg } from "../../spec/message.js";
import type { ReadingSettings } from "../../spec/options.js";
import { quote } from "../../spec/phrases.js";
import { HEADER_WITHIN, headerAmong, isBlankRow, likelyHeaders } from "../header.js";
import { isLikeRows, type RowSample, sampleOfRows } from "./row-sample.js";
import { LINE_END } from "./stray-quotes.js";

export interface CsvLayout extends RowSample {
  readonly delimiter: string;
  readonly names: readonly string[];
  /** Spaces beside the delimiter only line the columns up, and are no part of the values. */
  readonly isPadded: boolean;
  /** The first rows are all as wide as the header, and their quotes are well formed. */
  readonly isTidy: boolean;
  /** How many rows that are not blank lie above the header. */
  readonly titleRows: number;
  /** What ends the header's line. */
  readonly lineEnd: "\n" | "\r\n" | "\r";
  /** The byte at which the header starts. */
  readonly start: number;
  /** How many lines end before that byte. */
  readonly linesAbove: number;
  /** Those lines hold no quote and end as the header does, so that any parser counts them alike. */
  readonly hasPlainTitle: boolean;
}

/** `head` is the start of the file, as text. */
export function csvLayout(head: string, reading: ReadingSettings, wanted: readonly Condition[]): CsvLayout {
  const { columns } = reading;
  const delimiter = delimiterOf(head, reading, wanted);
  const parsed = (preview: number) => Papa.parse<string[]>(head, { delimiter, preview, fastMode: false });
  const { data: rows, errors } = parsed(HEADER_WITHIN);
  const place = columns ? 0 : Math.max(0, headerAmong(rows, wanted));
  const [first = [], ...rest] = rows.slice(place);
  const names = columns ?? first;
  const isPadded = hasPadding(head, delimiter);
  const title = place === 0 ? "" : head.slice(0, parsed(place).meta.cursor);
  const [headerEnd = "\n"] = LINE_END.exec(head.slice(title.length)) ?? [];
  const sample = sampleOfRows(rest, names.length, isPadded);
  return {
    ...sample,
    delimiter,
    names,
    isPadded,
    // The last row is not judged, since `head` may end in the middle of it.
    isTidy:
      errors.every(({ row }) => row === rows.length - 1) &&
      rest.some((row) => row.length === names.length && !isBlankRow(row)) &&
      !rows.slice(0, place).some((row) => isLikeRows(row, sample)) &&
      first.length > 1 &&
      [first, ...rest.slice(0, -1)].every((row) => row.length === names.length || row.join() === "") &&
      !first.some((field) => /[\ufffd"\r\n\0]/.test(field)) &&
      !rest.some((row) => row.some((field) => /^ +"/.test(field))),
    titleRows: rows.slice(0, place).filter((row) => !isBlankRow(row)).length,
    lineEnd: headerEnd as CsvLayout["lineEnd"],
    start: new TextEncoder().encode(title).length,
    linesAbove: title.split(LINE_END).length - 1,
    hasPlainTitle: !/["\r\n]/.test(title.replaceAll(headerEnd, "")),
  };
}

export function checkIsText(name: string, head: string): void {
  if (!/^[^\r\n]*\0/.test(head)) return;
  throw new InputError(
    msg`${quote(name)} is no text, Parquet or .xlsx file. Unpack it or save it as CSV; or, if it is UTF-16, set --encoding=utf-16le.`,
  );
}

function delimiterOf(
  head: string,
  { delimiter, columns }: ReadingSettings,
  wanted: readonly Condition[],
): string {
  if (delimiter === undefined) {
    const lines = head.split(/[\r\n]+/, HEADER_WITHIN).filter((line) => line.trim() !== "");
    const sample = likelyHeaders(lines, columns ? [] : wanted).join("\n");
    return Papa.parse(sample, { delimitersToGuess: [";", "\t", "|", ","], preview: 1 }).meta.delimiter;
  }
  if (delimiter === "\\t" || delimiter === "tab") return "\t";
  if (delimiter.length === 1 && !/["\r\n]/.test(delimiter)) return delimiter;
  throw new InputError(msg`--delimiter must be one character, or "tab", not ${quote(delimiter)}.`);
}

function hasPadding(head: string, delimiter: string): boolean {
  const pieces = head.split(delimiter);
  const spaced = pieces.filter((piece) => piece.startsWith(" ") || piece.endsWith(" "));
  return 2 * spaced.length >= pieces.length || spaced.some((piece) => /^ +"[^"]|[^"]" +$/.test(piece));
}
