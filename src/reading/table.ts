// Rows of fields, from a CSV file or a sheet, become a header and rows of its width.
import type { Condition } from "../spec/condition.js";
import { InputError } from "../spec/input-error.js";
import { msg } from "../spec/message.js";
import type { Notice } from "../spec/notice.js";
import type { ReadingSettings } from "../spec/options.js";
import { counted, quote, thousands } from "../spec/phrases.js";
import { isLikeRows, sampleOfRows } from "./csv/row-sample.js";
import { HEADER_WITHIN, headerAmong, isBlankRow, namedIn, titleNotices } from "./header.js";

export const MAX_LINE_BYTES = 16 * 2 ** 20;
const BATCH_ROWS = 1000;

/** A row, with the number of the line on which it ends. */
export interface Line {
  readonly fields: readonly string[];
  readonly number: number;
}

export type LineBatches = AsyncIterable<readonly Line[]> | Iterable<readonly Line[]>;

export const numberedLines = (rows: readonly (readonly string[])[]): LineBatches => [
  rows.map((fields, index) => ({ fields, number: index + 1 })),
];

export function malformedNotices(name: string, rows: number, line?: number): Notice[] {
  const where = line === undefined ? "" : `, ${rows === 1 ? "on" : "the first on"} line ${thousands(line)}`;
  const message = `In ${quote(name)}, ${counted(rows, "malformed row is", "malformed rows are")} skipped${where}.`;
  return rows > 0 ? [{ code: "malformed-rows", message }] : [];
}

/** The error for a row of the wrong width. It advises skipping such rows only if some other row fits. */
export function wrongWidthError(
  name: string,
  { fields, number }: Line,
  { names, anyFits }: { readonly names: readonly string[]; readonly anyFits: boolean },
  { columns }: ReadingSettings,
  wanted: readonly Condition[],
): InputError {
  const header = columns ? msg`--columns` : "the header";
  let fix = msg`Mend or remove it, or count such rows and go on with --skip-bad-rows.`;
  if (!anyFits && fields.length === 1) {
    const example = /\S \S/.test(fields.join()) ? msg`, such as --delimiter " "` : "";
    fix = msg`No row fits. Name the character between the fields with --delimiter${example}.`;
  } else if (wanted.length > 0 && namedIn(names, wanted) === 0) {
    fix = msg`That header has none of the columns named. Check their spelling, or set --delimiter or --columns.`;
  } else if (!anyFits) {
    fix = msg`No row fits. Give ${header} one name for each field, or set --delimiter.`;
  }
  return new InputError(
    msg`Line ${thousands(number)} of ${quote(name)} has ${counted(fields.length, "field")}, but ${header} has ${names.length}:
      ${quote(fields.join(" | "))}. ${fix}`,
  );
}

/** Sorting a file may move its header down among the rows, and those above it would be lost as a title. */
function checkTitle(name: string, top: readonly Line[], header: number, width: number): void {
  const below = top.slice(header + 1).map(({ fields }) => fields);
  const sample = sampleOfRows(below, width, true);
  const row = top.slice(0, header).find(({ fields }) => isLikeRows(fields, sample));
  if (!row) return;
  throw new InputError(
    `Line ${row.number} of ${quote(name)} looks like a row, but lies above the header on line ${top[header]?.number}: ` +
      `${quote(row.fields.join(" | "))}. Move the header above every row, or remove the lines that are no data.`,
  );
}

/** Passes the rows under the header to `keep`, a few at a time. Title, blank and malformed rows are left out. */
export async function readTable(
  name: string,
  batches: LineBatches,
  reading: ReadingSettings,
  wanted: readonly Condition[],
  keep: (rows: (readonly string[])[]) => unknown,
): Promise<{ names: readonly string[]; malformed: number; warnings: Notice[] }> {
  const top: Line[] = [];
  const rows: (readonly string[])[] = [];
  let names = reading.columns;
  let above = 0;
  let malformed = 0;
  let kept = 0;
  let firstMalformed: Line | undefined;

  const misfit = (line: Line) =>
    wrongWidthError(name, line, { names: names ?? [], anyFits: kept > 0 }, reading, wanted);

  function add(line: Line): void {
    const { fields } = line;
    const width = names?.length ?? 0;
    if (fields.length >= width && isBlankRow(fields.slice(width))) {
      kept++;
      rows.push(fields.slice(0, width));
    } else {
      malformed++;
      firstMalformed ??= line;
    }
    if (firstMalformed && !reading.skipBadRows && (kept > 0 || malformed > HEADER_WITHIN))
      throw misfit(firstMalformed);
  }

  function findHeader(): void {
    above = headerAmong(
      top.map(({ fields }) => fields),
      wanted,
    );
    const header = top[above]?.fields;
    if (!header) throw new InputError(`${quote(name)} is empty. It needs a header and some rows.`);
    // A delimiter that ends the header, but not the next row, adds no column.
    const next = top[above + 1]?.fields.length ?? header.length;
    names = isBlankRow(header.slice(next)) ? header.slice(0, next) : header;
    checkTitle(name, top, above, names.length);
    top.slice(above + 1).forEach(add);
  }

  for await (const lines of batches) {
    for (const line of lines) {
      if (isBlankRow(line.fields)) continue;
      if (names) add(line);
      else if (top.push(line) === HEADER_WITHIN) findHeader();
    }
    for (let at = 0; at < rows.length; at += BATCH_ROWS) await keep(rows.slice(at, at + BATCH_ROWS));
    rows.length = 0;
  }
  if (!names) findHeader();
  if (firstMalformed && kept === 0) throw misfit(firstMalformed);
  await keep(rows);
  const warnings = [
    ...titleNotices(name, above),
    ...malformedNotices(name, malformed, firstMalformed?.number),
  ];
  return { names: names ?? [], malformed, warnings };
}
