// Splits untidy CSV text into rows. Papa Parse needs one kind of line end and well-formed quotes, so each block of
// text is tidied first.
import Papa from "papaparse";
import { InputError } from "../../spec/input-error.js";
import { quote, thousands } from "../../spec/phrases.js";
import { type Line, MAX_LINE_BYTES } from "../table.js";
import type { CsvLayout } from "./layout.js";
import { hasSwallowedRows, LINE_END, swallowedRows } from "./stray-quotes.js";

/** Returns a function that ends every row with \n, drops padding, and escapes quotes that are part of a value. */
function tidierFor({ delimiter, isPadded }: CsvLayout): (text: string) => string {
  const ends = `\\u${delimiter.charCodeAt(0).toString(16).padStart(4, "0")}\\r\\n`;
  const space = `[^\\S${ends}]`;
  // In a file with no padding, spaces before a quote are text, unless the quotes enclose the rest of the field.
  const indent = isPadded ? `${space}*` : `(?:${space}+(?="[^"\\r\\n]*"${space}*[${ends}]))?`;
  // The value ends at the first odd run of quotes. The usual `([^"]|"")*` overflows the stack on a very long value.
  const value = '(?:[^]*?[^"])??(?:"")*';
  const quotedField = `(?<![^${ends}])${indent}"(?:(${value})"(?!")([^${ends}]*)|[^]*)`;
  const padding = isPadded ? `|(?<![^${ends}])${space}+|(?<!${space})${space}+(?=[${ends}])` : "";
  const pattern = new RegExp(`${quotedField}|\\r\\n?${padding}`, "g");
  return (text) =>
    text.replace(pattern, (match, inside: string | undefined, after: string) => {
      // The match is a line end, padding, or a quoted value that goes on past this block.
      if (inside === undefined) return match.startsWith("\r") ? "\n" : match.trimStart();
      if (after.trim() === "") return `"${inside}"`;
      // `"Big" Al` is a value. Over several lines it is a quote left open, which the parser must report.
      if (LINE_END.test(inside)) return `"${inside}"${after}`;
      return `"""${inside}""${(isPadded ? after.trimEnd() : after).replaceAll('"', '""')}"`;
    });
}

/** The rows of a text that arrives in pieces, in batches. It throws at the first line that cannot be read. */
export async function* csvLines(
  name: string,
  pieces: AsyncIterable<string> | Iterable<string>,
  layout: CsvLayout,
): AsyncGenerator<Line[]> {
  const { delimiter } = layout;
  const tidy = tidierFor(layout);
  const parser = new Papa.Parser({ delimiter, newline: "\n" });
  let unread = "";
  let linesRead = 0;
  const refusal = (why: string) =>
    new InputError(`Line ${thousands(linesRead + 1)} of ${quote(name)} ${why}`);

  function checkLength(row: string): void {
    if (3 * row.length <= MAX_LINE_BYTES || new TextEncoder().encode(row).length <= MAX_LINE_BYTES) return;
    throw refusal(
      `is over ${MAX_LINE_BYTES / 2 ** 20} MB long. Is a quote left open there, or is it no CSV file?`,
    );
  }

  /** Yields the complete rows in `unread`, and leaves the unfinished one there. */
  function* completeRows(isLast: boolean): Generator<Line[]> {
    // A \r at the very end may be half of a \r\n.
    const end = Math.max(unread.lastIndexOf("\n"), unread.slice(0, -1).lastIndexOf("\r")) + 1;
    const block = tidy(unread.slice(0, end));
    const { data, errors, meta }: Papa.ParseResult<string[]> = parser.parse(block, 0, true);
    unread = block.slice(meta.cursor) + unread.slice(end);
    // Only the first row can have come from several pieces.
    checkLength(data[0]?.join(delimiter) ?? "");
    const lines: Line[] = [];
    for (const fields of data.slice(0, errors[0]?.row)) {
      const breaks = fields.some((field) => LINE_END.test(field))
        ? fields.join().split(LINE_END).length - 1
        : 0;
      if (breaks > 0 && hasSwallowedRows(fields, layout)) {
        // A fault in an earlier row is reported first.
        yield lines;
        throw swallowedRows(name, linesRead + 1, fields.join(delimiter));
      }
      linesRead += 1 + breaks;
      lines.push({ fields, number: linesRead });
    }
    yield lines;
    if (errors.length === 0) checkLength(unread);
    if (errors.length > 0 || (isLast && unread !== "")) {
      throw refusal(
        "opens a quote that is not properly closed, so it is unclear where the row ends. Close or remove the quote.",
      );
    }
  }

  let enough = 0;
  for await (const piece of pieces) {
    unread += piece;
    if (unread.length < enough) continue;
    yield* completeRows(false);
    // Parsing a long row again after every piece would take quadratic time.
    enough = 2 * unread.length;
  }
  unread += "\n";
  yield* completeRows(true);
}
