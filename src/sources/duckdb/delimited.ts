// CSV and other delimited text. DuckDB scans a tidy UTF-8 file in place. A tidy table in another encoding or under a
// title is copied first. Any other file is parsed in JavaScript and rewritten row by row, which is much slower.
import { createHash } from "node:crypto";
import { createReadStream, createWriteStream } from "node:fs";
import { stat } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import { type CsvLayout, checkIsText, csvLayout } from "../../reading/csv/layout.js";
import { csvLines } from "../../reading/csv/rows.js";
import { titleNotices } from "../../reading/header.js";
import { headOf, tailOf } from "../files/peek.js";
import { cleanCopy, csvScan } from "./clean-copy.js";
import type { FileScan, LocalFile, Opening } from "./file-scan.js";
import { hasSwallowedRows } from "./stray-quotes.js";

/** DuckDB's buffers grow with the longest line allowed. A file with a longer one is rewritten as a clean copy. */
const QUICK_LINE_BYTES = 2 ** 21;

export async function openDelimited(file: LocalFile, opening: Opening): Promise<FileScan> {
  const { reading, wanted, control } = opening;
  const directScan = (path: string, { names, delimiter }: CsvLayout): FileScan => ({
    ...csvScan(path, names, delimiter, QUICK_LINE_BYTES, !reading.columns),
    mayHoldBlankRows: true,
  });
  if (reading.encoding === undefined && !opening.wasRefused(file.path)) {
    const layout = csvLayout((await headOf(file.path)).toString(), reading, wanted);
    if (layout.start === 0 && (await isSafeToScan(file.path, layout, opening)))
      return directScan(file.path, layout);
  }

  const { path, warnings } = await (await import("./decoding.js")).utf8Copy(file, opening);
  const head = (await headOf(path)).toString();
  const layout = csvLayout(head, reading, wanted);
  checkIsText(file.name, head);
  // Each attempt makes a new copy. The hash in its name shows which file DuckDB refused in an earlier attempt.
  const hash = createHash("sha256").update(file.path).digest("hex");
  if (!opening.wasRefused(hash) && (await isSafeToScan(path, layout, opening))) {
    const copy = `${opening.scratch()}-${hash}`;
    await pipeline(createReadStream(path, { start: layout.start }), createWriteStream(copy), {
      signal: control.signal,
    });
    return {
      ...directScan(copy, layout),
      warnings: [...warnings, ...titleNotices(file.name, layout.titleRows)],
    };
  }
  const scan = await cleanCopy(file.name, csvLines(file.name, textOf(path, opening), layout), opening);
  return { ...scan, delimiter: layout.delimiter, warnings: [...warnings, ...scan.warnings] };
}

/** Whether DuckDB will either read every row of this UTF-8 file, or refuse it. */
async function isSafeToScan(path: string, layout: CsvLayout, { control }: Opening): Promise<boolean> {
  // DuckDB refuses a line that outgrows its buffer, unless it is the last: that one it drops.
  const endsInShortLine = /[\r\n]/.test((await tailOf(path)).toString().trimEnd());
  return layout.isTidy && endsInShortLine && !(await hasSwallowedRows(path, layout, control.signal));
}

async function* textOf(path: string, { control: { signal, onProgress } }: Opening): AsyncGenerator<string> {
  const { size } = await stat(path);
  const stream = createReadStream(path, { encoding: "utf8", signal });
  for await (const text of stream) {
    onProgress?.(stream.bytesRead / size);
    yield text;
  }
}
