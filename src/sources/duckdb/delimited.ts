// CSV and other delimited text, by the quickest of three ways that loses no row. DuckDB scans a tidy table where it lies.
// Where some rows have the wrong width, it scans a copy of the others. Any other file is parsed in JavaScript and
// rewritten row by row, which is much slower.
import { createReadStream } from "node:fs";
import { stat, writeFile } from "node:fs/promises";
import { type CsvLayout, checkIsText, csvLayout } from "../../reading/csv/layout.js";
import { csvLines } from "../../reading/csv/rows.js";
import { isBlankRow, titleNotices } from "../../reading/header.js";
import { malformedNotices, wrongWidthError } from "../../reading/table.js";
import { headOf, type ReadFile, withFile } from "../files/peek.js";
import { cleanCopy, csvScan } from "./clean-copy.js";
import { BYTE_ORDER_MARK, inUtf8 } from "./decoding.js";
import type { FileScan, LocalFile, Opening } from "./file-scan.js";
import { type Misfit, QUICK_LINE_BYTES, siftRows } from "./sift-rows.js";

const COPY_BYTES = 2 ** 20;

export async function openDelimited(file: LocalFile, opening: Opening): Promise<FileScan> {
  const { reading, wanted, checksEveryRow } = opening;
  if (reading.encoding === undefined && !checksEveryRow) {
    // DuckDB skips a byte-order mark, and refuses a value that is not UTF-8.
    const head = `${await headOf(file.path)}`;
    const start = head.startsWith(BYTE_ORDER_MARK) ? Buffer.byteLength(BYTE_ORDER_MARK) : 0;
    const layout = csvLayout(head, reading, wanted);
    const scan = layout.start === 0 && (await tidyScan(file, { ...layout, start }, opening));
    if (scan) return scan;
  }

  const { path, warnings } = await inUtf8(file, opening);
  const text = { name: file.name, path };
  const head = `${await headOf(path)}`;
  const layout = csvLayout(head, reading, wanted);
  checkIsText(file.name, head);
  const scan =
    // A file with a title was not tried above, since a title in another encoding would misplace the header.
    (layout.start > 0 && !checksEveryRow && (await tidyScan(text, layout, opening))) ||
    (await tidyScan(text, layout, { ...opening, checksEveryRow: true })) ||
    (await cleanCopy(file.name, csvLines(file.name, textOf(path, opening), layout), opening));
  return { ...scan, delimiter: layout.delimiter, warnings: [...warnings, ...(scan.warnings ?? [])] };
}

/** A scan of the file itself, or of a copy that has no title and no row of the wrong width. */
async function tidyScan(
  { name, path }: LocalFile,
  layout: CsvLayout,
  { reading, wanted, control, engine, scratch, checksEveryRow }: Opening,
): Promise<FileScan | null> {
  if (!layout.isTidy) return null;
  const { names, delimiter, start, linesAbove } = layout;
  return withFile(path, control.signal, async (read) => {
    // DuckDB starts on threads of its own meanwhile.
    const [sifted] = await Promise.all([siftRows(read, layout, checksEveryRow), engine()]);
    if (!sifted) return null;
    const malformed = sifted.misfits.filter(({ fields }) => !isBlankRow(fields));
    const first = malformed[0] && {
      ...malformed[0],
      number: linesAbove + (await linesBetween(read, start, malformed[0].end, layout.lineEnd)),
    };
    if (first && !reading.skipBadRows)
      throw wrongWidthError(name, first, { names, anyFits: true }, reading, wanted);

    const isInPlace = sifted.misfits.length === 0 && layout.hasPlainTitle;
    const scanned = isInPlace ? path : scratch();
    if (!isInPlace) await writeFile(scanned, bytesAround(read, start, sifted.misfits));
    return {
      ...csvScan(scanned, names, {
        delimiter,
        lineBytes: QUICK_LINE_BYTES,
        hasHeader: !reading.columns,
        linesAbove: isInPlace ? linesAbove : 0,
        // DuckDB refuses a file if one of its threads takes a line inside a value for the start of a row.
        isParallel: !(checksEveryRow && sifted.hasLineBreaks),
      }),
      mayHoldBlankRows: true,
      malformed: malformed.length,
      warnings: [
        ...titleNotices(name, layout.titleRows),
        ...malformedNotices(name, malformed.length, first?.number),
      ],
    };
  });
}

async function* bytesBetween(read: ReadFile, start: number, end = Number.POSITIVE_INFINITY) {
  for (let position = start; position < end; position += COPY_BYTES) {
    const bytes = await read(position, Math.min(COPY_BYTES, end - position));
    if (bytes.length === 0) return;
    yield bytes;
  }
}

async function* bytesAround(read: ReadFile, start: number, misfits: readonly Misfit[]) {
  for (let index = 0; index <= misfits.length; index++)
    yield* bytesBetween(read, misfits[index - 1]?.end ?? start, misfits[index]?.start);
}

/** The lines up to the row end at `end`. Spreadsheets end rows with CRLF and a value's lines with LF, so LFs are counted. */
async function linesBetween(read: ReadFile, start: number, end: number, lineEnd: string): Promise<number> {
  const ends = lineEnd === "\r" ? /\r\n?|\n/ : "\n";
  let lines = 1;
  for await (const bytes of bytesBetween(read, start, end - lineEnd.length))
    lines += bytes.toString("latin1").split(ends).length - 1;
  return lines;
}

async function* textOf(path: string, { control: { signal, onProgress } }: Opening): AsyncGenerator<string> {
  const { size } = await stat(path);
  const stream = createReadStream(path, { encoding: "utf8", signal });
  for await (const text of stream) {
    onProgress?.(stream.bytesRead / size);
    yield text;
  }
}
