// The slow and forgiving reader of delimited text, which also finds the line at fault.
import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { pipeline } from "node:stream";
import { CsvError, parse } from "csv-parse";
import { InputError } from "../../spec/input-error.js";
import { quote, thousands } from "../../spec/phrases.js";
import { cleanCopy, type Line, MAX_LINE_BYTES } from "./clean-copy.js";
import type { FileScan, LocalFile, Opening } from "./file-scan.js";

interface Start {
  /** The file's first lines. */
  readonly text: string;
  readonly delimiter: string;
  /** How many fields most rows are expected to have. */
  readonly width: number;
}

/** Spaces beside the delimiter are the file's layout, and no part of its values. */
function isPadded({ text, delimiter }: Start): boolean {
  const pieces = text.split(delimiter);
  const spaced = pieces.filter((piece) => piece.startsWith(" ") || piece.endsWith(" "));
  return 2 * spaced.length >= pieces.length || spaced.some((piece) => /^ +"[^"]|[^"]" +$/.test(piece));
}

/** `file` must be UTF-8. */
export async function copyUntidy(file: LocalFile, start: Start, opening: Opening): Promise<FileScan> {
  const { delimiter, width } = start;
  const { size } = await stat(file.path);
  let lines = -1;
  const parser = parse({
    delimiter,
    record_delimiter: ["\r\n", "\n", "\r"],
    relax_column_count: true,
    // A quote inside a field, as in 5'10", is text.
    relax_quotes: true,
    trim: isPadded(start),
    skip_empty_lines: true,
    raw: true,
    max_record_size: MAX_LINE_BYTES,
    on_record({ record: fields, raw }: { record: string[]; raw: string }): Line | null {
      for (const field of fields) {
        const breaks = field.match(/\r\n|\r|\n/g)?.length;
        if (!breaks) continue;
        // The parser also lets a stray quote run on into later rows, which would then be lost.
        if (!raw.includes(`"${field.replaceAll('"', '""')}"`)) throw unclosed(file, nextLine());
        lines += breaks;
      }
      const number = nextLine();
      if (++lines % 2 ** 14 === 0) opening.control.onProgress?.(Math.min(1, parser.info.bytes / size));
      return lines === 0 ? null : { fields, number };
    },
  } as object);
  const nextLine = (): number => lines + parser.info.empty_lines + 1;
  // The parser is 20 times slower on rows that are not as wide as its first, which may be a title.
  parser.write(`""${delimiter.repeat(Math.max(0, width - 1))}\n`);
  try {
    const rows = pipeline(createReadStream(file.path), parser, () => {});
    return { ...(await cleanCopy(file.name, rows, opening)), delimiter };
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    if (error.code !== "CSV_MAX_RECORD_SIZE") throw unclosed(file, nextLine());
    throw new InputError(
      `Line ${thousands(nextLine())} of ${quote(file.name)} is over ${MAX_LINE_BYTES / 2 ** 20} MB long. Is a quote left open there, or is it no CSV file?`,
    );
  }
}

function unclosed({ name }: LocalFile, line: number): InputError {
  return new InputError(
    `Line ${thousands(line)} of ${quote(name)} opens a quote that is not properly closed, so it is unclear where the row ends. Close or remove the quote.`,
  );
}
