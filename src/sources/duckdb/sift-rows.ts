// A footer, or a few rows of the wrong width, would send a whole file to the slow parser. Instead, one pass over the
// bytes copies the rows that are plainly well formed, and only the others are parsed.
import { open } from "node:fs/promises";
import Papa from "papaparse";
import type { CsvLayout } from "../../reading/csv/layout.js";
import { isBlankRow } from "../../reading/header.js";
import type { Line } from "../../reading/table.js";

const QUOTE = 34;
const SPACE = 32;
const LF = 10;
const CR = 13;
/** A longer row is left to the slow parser. */
const CHUNK_BYTES = 2 ** 20;
/** The misfits are held in memory, so a file with more of them is left to the slow parser. */
const MOST_MISFITS = 10_000;

interface Misfit {
  readonly start: number;
  readonly end: number;
  /** The line on which it ends, counted from the start of the chunk. */
  readonly line: number;
}

/**
 * The rows in `bytes` that lack exactly `width` fields. `rest` is where the last, unfinished row starts, after `lines`
 * lines. It is null at anything that two parsers might read differently: a lone CR, or a quote that encloses no whole field.
 */
function misfitsIn(bytes: Buffer, delimiter: number, width: number) {
  const misfits: Misfit[] = [];
  const { length } = bytes;
  let fitted = 0;
  let rest = 0;
  let lines = 0;
  let innerLines = 0;
  let fields = 1;
  for (let at = 0; at < length; at++) {
    const byte = bytes[at] as number;
    if (byte === delimiter) fields++;
    else if (byte > QUOTE) continue;
    else if (byte === LF) {
      lines += 1 + innerLines;
      if (fields === width) fitted++;
      else misfits.push({ start: rest, end: at + 1, line: lines });
      rest = at + 1;
      innerLines = 0;
      fields = 1;
    } else if (byte === CR) {
      if (at + 1 < length && bytes[at + 1] !== LF) return null;
    } else if (byte === QUOTE) {
      if (at > rest && bytes[at - 1] !== delimiter) return null;
      for (at++; at < length; at++) {
        const inner = bytes[at] as number;
        if (inner > QUOTE) continue;
        if (inner === LF || (inner === CR && bytes[at + 1] !== LF)) innerLines++;
        else if (inner === QUOTE && bytes[++at] !== QUOTE) break;
      }
      if (at < length && bytes[at] !== delimiter && bytes[at] !== LF && bytes[at] !== CR) return null;
      at--;
    }
  }
  return { misfits, fitted, rest, lines };
}

/**
 * Copies the header and the rows of its width from one UTF-8 file to another, and gives the other rows. It gives null,
 * and an unfinished copy, where only the slow parser can be trusted.
 */
export async function siftRows(
  path: string,
  copy: string,
  { delimiter, names, start, linesAbove, isPadded }: CsvLayout,
  signal?: AbortSignal,
): Promise<Line[] | null> {
  const delimiterByte = delimiter.charCodeAt(0);
  if (isPadded || delimiterByte > 127 || delimiterByte === SPACE) return null;
  const [from, to] = [await open(path), await open(copy, "w")];
  const misfits: Line[] = [];
  let fitted = 0;
  let writing: Promise<unknown> = Promise.resolve();
  try {
    // One buffer is written while the other is searched.
    let [buffer, spare] = [Buffer.allocUnsafe(CHUNK_BYTES + 1), Buffer.allocUnsafe(CHUNK_BYTES + 1)];
    for (let position = start, linesBefore = linesAbove; ; [buffer, spare] = [spare, buffer]) {
      signal?.throwIfAborted();
      const { bytesRead } = await from.read(buffer, 0, CHUNK_BYTES, position);
      const isLast = bytesRead < CHUNK_BYTES;
      // A last row with no line end gets one for the search. The copy does without, as the file's own may be CRLF.
      buffer[bytesRead] = LF;
      const bytes = buffer.subarray(0, bytesRead + Number(isLast));
      const found = misfitsIn(bytes, delimiterByte, names.length);
      if (!found || found.rest < (isLast ? bytes.length : 1)) return null;

      fitted += found.fitted;
      const fitting: Buffer[] = [];
      let next = 0;
      for (const { start, end, line } of found.misfits) {
        const text = bytes.toString("utf8", start, end).replace(/\r?\n$/, "");
        const [fields = []] = Papa.parse<string[]>(text, { delimiter, newline: "\n" }).data;
        // A row whose only extra fields are blank is a good row, which only the slow parser can cut to width.
        if (!isBlankRow(fields)) {
          if (fields.length > names.length && isBlankRow(fields.slice(names.length))) return null;
          if (misfits.push({ fields, number: linesBefore + line }) > MOST_MISFITS) return null;
        }
        fitting.push(bytes.subarray(next, start));
        next = end;
      }
      fitting.push(bytes.subarray(next, Math.min(found.rest, bytesRead)));
      await writing;
      writing = to.appendFile(fitting.length === 1 ? (fitting[0] as Buffer) : Buffer.concat(fitting));
      // A failure is thrown where the write is next awaited.
      writing.catch(() => {});
      // Where only the header fits, the slow parser has better advice to give.
      if (isLast) return fitted > 1 ? misfits : null;
      position += found.rest;
      linesBefore += found.lines;
    }
  } finally {
    await writing.finally(() => Promise.all([from.close(), to.close()]));
  }
}
