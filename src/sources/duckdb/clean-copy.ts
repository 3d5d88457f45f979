// Writes rows from any reader as plain CSV, which DuckDB then scans as often as it must.
import { createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import { HEADER_WITHIN, headerAmong, isBlankRow, namedIn, titleNotices } from "../../reading/header.js";
import { InputError } from "../../spec/input-error.js";
import type { Notice } from "../../spec/notice.js";
import { counted, quote, thousands } from "../../spec/phrases.js";
import { literal } from "../sql/dialect.js";
import { TEXT } from "../sql/relation.js";
import type { FileScan, Opening } from "./file-scan.js";

export const MAX_LINE_BYTES = 16 * 2 ** 20;
const QUICKEST_BUFFER_BYTES = 16 * 2 ** 20;

/** DuckDB's defaults lose rows without an error, so it is left nothing to guess. */
export function csvScan(
  path: string,
  names: readonly string[],
  delimiter: string,
  lineBytes: number,
  header: boolean,
): FileScan {
  const options = [
    "auto_detect = false, hive_partitioning = false, comment = '', compression = 'none'",
    `header = ${header}, delim = ${literal(delimiter)}, quote = '"', escape = '"'`,
    `max_line_size = ${lineBytes}, buffer_size = ${Math.max(2 * lineBytes, QUICKEST_BUFFER_BYTES)}`,
    `columns = {${names.map((_, index) => `c${index}: '${TEXT}'`).join(", ")}}`,
  ];
  return {
    path,
    delimiter,
    columns: names.map((name) => ({ name, type: TEXT })),
    select: (paths, more = "") => `SELECT *${more} FROM read_csv(${paths}, ${options.join(", ")})`,
  };
}

export function malformedNotices(name: string, rows: number, line?: number): Notice[] {
  const where = line === undefined ? "" : `, ${rows === 1 ? "on" : "the first on"} line ${thousands(line)}`;
  const message = `In ${quote(name)}, ${counted(rows, "malformed row is", "malformed rows are")} skipped${where}.`;
  return rows > 0 ? [{ code: "malformed-rows", message }] : [];
}

/** A row with the line on which it ends. */
export interface Line {
  readonly fields: readonly string[];
  readonly number: number;
}

export async function cleanCopy(
  name: string,
  lines: AsyncIterable<Line> | Iterable<Line>,
  { reading, wanted, control, scratch }: Opening,
): Promise<FileScan> {
  let names = reading.columns;
  let above = 0;
  let malformed = 0;
  let kept = 0;
  let firstMalformed: Line | undefined;

  /** Skipping rows is advised only once some row has fitted. */
  function misfit({ fields, number }: Line): InputError {
    const { columns } = reading;
    let fix = "Mend or remove it, or count such rows and go on with --skip-bad-rows.";
    if (kept === 0 && fields.length === 1) {
      const example = /\S \S/.test(fields.join()) ? ', such as --delimiter " "' : "";
      fix = `No row fits. Name the character between the fields with --delimiter${example}.`;
    } else if (wanted.length > 0 && namedIn(names ?? [], wanted) === 0) {
      fix =
        "That header has none of the columns named. Check their spelling, or set --delimiter or --columns.";
    } else if (kept === 0) {
      fix = `No row fits. Give ${columns ? "--columns" : "the header"} one name for each field, or set --delimiter.`;
    }
    return new InputError(
      `Line ${thousands(number)} of ${quote(name)} has ${counted(fields.length, "field")}, but ${columns ? "--columns" : "the header"} has ${names?.length}: ` +
        `${quote(fields.join(" | "))}. ${fix}`,
    );
  }

  function textOf(line: Line): string {
    const { fields } = line;
    const width = names?.length ?? 0;
    const fits = fields.length >= width && isBlankRow(fields.slice(width));
    if (fits) kept++;
    else {
      malformed++;
      firstMalformed ??= line;
    }
    if (firstMalformed && !reading.skipBadRows && (kept > 0 || malformed > HEADER_WITHIN))
      throw misfit(firstMalformed);
    if (!fits) return "";
    const quoted = fields.slice(0, width).map((field) => `"${field.replaceAll('"', '""')}"`);
    return `${quoted.join(",")}\n`;
  }

  function underHeader(first: readonly Line[]): string {
    above = headerAmong(
      first.map(({ fields }) => fields),
      wanted,
    );
    const header = first[above]?.fields;
    if (!header) throw new InputError(`${quote(name)} is empty. It needs a header and some rows.`);
    // A separator at the end of the header alone names no column.
    const next = first[above + 1]?.fields.length ?? header.length;
    names = isBlankRow(header.slice(next)) ? header.slice(0, next) : header;
    return first
      .slice(above + 1)
      .map(textOf)
      .join("");
  }

  async function* chunks() {
    const first: Line[] = [];
    // DuckDB takes the file's line end from the first that it meets, even inside quotes.
    let text = "header\n";
    for await (const line of lines) {
      if (isBlankRow(line.fields)) continue;
      if (names) text += textOf(line);
      else if (first.push(line) === HEADER_WITHIN) text += underHeader(first);
      if (text.length > 2 ** 18) {
        yield text;
        text = "";
      }
    }
    yield names ? text : text + underHeader(first);
  }

  const path = scratch();
  await pipeline(chunks, createWriteStream(path), { signal: control.signal });
  if (firstMalformed && kept === 0) throw misfit(firstMalformed);
  return {
    // Quoting can double a line's length.
    ...csvScan(path, names ?? [], ",", 2 * MAX_LINE_BYTES + 2 ** 20, true),
    malformed,
    warnings: [...titleNotices(name, above), ...malformedNotices(name, malformed, firstMalformed?.number)],
  };
}
