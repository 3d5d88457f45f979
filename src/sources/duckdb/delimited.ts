// CSV and other delimited text, by the quickest of three ways that loses no row. DuckDB scans a tidy table where it lies.
// Where some rows have the wrong width, it scans a copy of the others. Any other file is parsed in JavaScript and
// rewritten row by row, which is much slower.
import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { type CsvLayout, checkIsText, csvLayout } from "../../reading/csv/layout.js";
import { csvLines } from "../../reading/csv/rows.js";
import { titleNotices } from "../../reading/header.js";
import { malformedNotices, misfitError } from "../../reading/table.js";
import { headOf, tailOf } from "../files/peek.js";
import { cleanCopy, csvScan } from "./clean-copy.js";
import type { FileScan, LocalFile, Opening } from "./file-scan.js";
import { siftRows } from "./sift-rows.js";
import { hasSwallowedRows } from "./stray-quotes.js";
import { inUtf8 } from "./utf8.js";

/** DuckDB's buffers grow with the longest line allowed. A file with a longer one is rewritten as a clean copy. */
const QUICK_LINE_BYTES = 2 ** 21;

export async function openDelimited(file: LocalFile, opening: Opening): Promise<FileScan> {
  const { reading, wanted, wasRefused } = opening;
  if (reading.encoding === undefined && !wasRefused(file.path)) {
    const layout = csvLayout((await headOf(file.path)).toString(), reading, wanted);
    const scan = layout.start === 0 && (await inPlace(file, layout, opening));
    if (scan) return scan;
  }

  // Each attempt makes its copies under new names. A tag in each name lets the next attempt see which kind was refused.
  const hash = (await import("node:crypto")).createHash("sha256").update(file.path).digest("hex");
  const [decoded, sifted] = [`${hash}-decoded`, `${hash}-sifted`];
  const tagged = (tag: string) => ({ ...opening, scratch: () => `${opening.scratch()}-${tag}` });
  const { path, warnings } = await inUtf8(file, tagged(decoded));
  const text = { name: file.name, path };
  const head = (await headOf(path)).toString();
  const layout = csvLayout(head, reading, wanted);
  checkIsText(file.name, head);
  const scan =
    (!wasRefused(path === file.path ? path : decoded) && (await inPlace(text, layout, opening))) ||
    (!wasRefused(sifted) && (await withoutMisfits(text, layout, tagged(sifted)))) ||
    (await cleanCopy(file.name, csvLines(file.name, textOf(path, opening), layout), opening));
  return { ...scan, delimiter: layout.delimiter, warnings: [...warnings, ...(scan.warnings ?? [])] };
}

function tidyScan({ name, path }: LocalFile, layout: CsvLayout, { reading }: Opening): FileScan {
  return {
    ...csvScan(path, layout.names, layout.delimiter, QUICK_LINE_BYTES, !reading.columns, layout.linesAbove),
    mayHoldBlankRows: true,
    warnings: titleNotices(name, layout.titleRows),
  };
}

/** A scan of the UTF-8 file itself, if DuckDB will either read every row of it or refuse it. */
async function inPlace(file: LocalFile, layout: CsvLayout, opening: Opening): Promise<FileScan | null> {
  if (!layout.isTidy || !layout.hasPlainTitle) return null;
  const lines = (await tailOf(file.path))
    .toString()
    .split(/[\r\n]/)
    .filter((line) => line.trim() !== "");
  // DuckDB refuses a line that outgrows its buffer, unless it is the last: that one it drops.
  if (lines.length < 2) return null;
  // DuckDB would refuse a footer too, but only at the end of a whole pass.
  const last = lines.at(-1) ?? "";
  const isFooter = !last.includes('"') && last.split(layout.delimiter).length < layout.names.length;
  if (isFooter && opening.reading.skipBadRows) return null;
  opening.refuseIf(file.path, (signal) => hasSwallowedRows(file.path, layout, signal));
  return tidyScan(file, layout, opening);
}

/** A scan of a copy that has no title, and no row of the wrong width. */
async function withoutMisfits(
  { name, path }: LocalFile,
  layout: CsvLayout,
  opening: Opening,
): Promise<FileScan | null> {
  const { reading, wanted, control } = opening;
  if (!layout.isTidy || (await hasSwallowedRows(path, layout, control.signal))) return null;
  const copy = opening.scratch();
  const misfits = await siftRows(path, copy, layout, control.signal);
  if (!misfits) return null;
  const [first] = misfits;
  if (first && !reading.skipBadRows)
    throw misfitError(name, first, { names: layout.names, anyFits: true }, reading, wanted);
  const { warnings = [], ...scan } = tidyScan({ name, path: copy }, { ...layout, linesAbove: 0 }, opening);
  return {
    ...scan,
    malformed: misfits.length,
    warnings: [...warnings, ...malformedNotices(name, misfits.length, first?.number)],
  };
}

async function* textOf(path: string, { control: { signal, onProgress } }: Opening): AsyncGenerator<string> {
  const { size } = await stat(path);
  const stream = createReadStream(path, { encoding: "utf8", signal });
  for await (const text of stream) {
    onProgress?.(stream.bytesRead / size);
    yield text;
  }
}
