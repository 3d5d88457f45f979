// CSV and its kin. DuckDB reads tidy UTF-8 where it lies, and a copy of a tidy table that is in another encoding or
// under a title. Any other file is rewritten row by row, which is much slower.
import { createHash } from "node:crypto";
import { createReadStream, createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import Papa from "papaparse";
import { HEADER_WITHIN, headerAmong, isBlankRow, likelyHeaders, titleNotices } from "../../reading/header.js";
import { InputError } from "../../spec/input-error.js";
import { quote } from "../../spec/phrases.js";
import { headOf, tailOf } from "../files/peek.js";
import { csvScan } from "./clean-copy.js";
import type { FileScan, LocalFile, Opening } from "./file-scan.js";
import { checkQuotes } from "./stray-quotes.js";

/** DuckDB's buffers grow with the longest line allowed. A file with a longer one takes the clean copy. */
const QUICK_LINE_BYTES = 2 ** 21;

function delimiterOf(text: string, { reading: { delimiter, columns }, wanted }: Opening): string {
  if (delimiter === undefined) {
    const lines = text.split(/[\r\n]+/, HEADER_WITHIN).filter((line) => line.trim() !== "");
    const sample = likelyHeaders(lines, columns ? [] : wanted).join("\n");
    return Papa.parse(sample, { delimitersToGuess: [";", "\t", "|", ","], preview: 1 }).meta.delimiter;
  }
  if (delimiter === "\\t" || delimiter === "tab") return "\t";
  if (delimiter.length === 1 && !/["\r\n]/.test(delimiter)) return delimiter;
  throw new InputError(`--delimiter must be one character, or "tab", not ${quote(delimiter)}.`);
}

/** What the first rows of a UTF-8 file show of its table. */
async function tableIn(path: string, opening: Opening) {
  const { columns } = opening.reading;
  const text = (await headOf(path)).toString();
  const delimiter = delimiterOf(text, opening);
  const parsed = (preview: number) => Papa.parse<string[]>(text, { delimiter, preview, fastMode: false });
  const { data: rows, errors } = parsed(HEADER_WITHIN);
  const place = columns ? 0 : Math.max(0, headerAmong(rows, opening.wanted));
  const [first = [], ...rest] = rows.slice(place);
  const names = columns ?? first;
  // DuckDB refuses a line that outgrows its buffer, unless it is the last: that one it drops.
  const endsInShortLine = /[\r\n]/.test((await tailOf(path)).toString().trimEnd());
  // The last of the rows may be cut short.
  const tidy =
    endsInShortLine &&
    errors.every(({ row }) => row === rows.length - 1) &&
    rest.length > 0 &&
    first.length > 1 &&
    [first, ...rest.slice(0, -1)].every((row) => row.length === names.length || row.join() === "") &&
    !first.some((field) => /[\ufffd"\r\n\0]/.test(field)) &&
    !rest.some((row) => row.some((field) => /^ +"/.test(field)));
  return {
    text,
    delimiter,
    width: rest[0]?.length ?? first.length,
    rows: rest,
    tidy,
    titles: rows.slice(0, place).filter((row) => !isBlankRow(row)).length,
    start: place === 0 ? 0 : Buffer.byteLength(text.slice(0, parsed(place).meta.cursor)),
    partAt: (at: string): FileScan => ({
      ...csvScan(at, names, delimiter, QUICK_LINE_BYTES, !columns),
      mayHoldBlankRows: true,
    }),
  };
}

export async function openDelimited(file: LocalFile, opening: Opening): Promise<FileScan> {
  if (opening.reading.encoding === undefined && !opening.isUntidy(file.path)) {
    const table = await tableIn(file.path, opening);
    if (table.tidy && table.start === 0) {
      await checkQuotes(file, table, opening);
      return table.partAt(file.path);
    }
  }

  const { path, warnings } = await (await import("./decoding.js")).decoded(file, opening);
  const table = await tableIn(path, opening);
  if (/^[^\r\n]*\0/.test(table.text)) {
    throw new InputError(
      `${quote(file.name)} is no text, Parquet or .xlsx file. Unpack it or save it as CSV; or, if it is UTF-16, set --encoding utf-16le.`,
    );
  }
  const mark = createHash("sha256").update(file.path).digest("hex");
  if (table.tidy && !opening.isUntidy(mark)) {
    await checkQuotes({ ...file, path }, table, opening);
    const copy = `${opening.scratch()}-${mark}`;
    const { signal } = opening.control;
    await pipeline(createReadStream(path, { start: table.start }), createWriteStream(copy), { signal });
    return { ...table.partAt(copy), warnings: [...warnings, ...titleNotices(file.name, table.titles)] };
  }
  const part = await (await import("./untidy.js")).copyUntidy({ ...file, path }, table, opening);
  await checkQuotes({ ...file, path }, { ...table, width: part.columns.length }, opening);
  return { ...part, warnings: [...warnings, ...(part.warnings ?? [])] };
}
