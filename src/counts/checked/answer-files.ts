// Validation files that are matched to the data by id, and bring only the truth.

import { parseNumber } from "../../reading/numbers.js";
import { plainId } from "../../reading/values.js";
import { InputError } from "../../spec/input-error.js";
import { msg } from "../../spec/message.js";
import { findColumn, requireColumn } from "../../spec/names.js";
import { quote } from "../../spec/phrases.js";
import { printable } from "../../spec/printable.js";
import type { ProxiedVariable } from "../layout/layout.js";
import { type Layout, NO_FIELDS, truthsOf } from "../layout/layout.js";
import { tallyLayout } from "../layout/request.js";
import type { LayoutSettings } from "../layout/resolve.js";
import type { Key, RawCell, RawTable, Source } from "../query/source.js";
import { type DrawRecord, parseRecord, RECORD_COLUMN } from "./draw-record.js";
import { withTruthsIn } from "./validation.js";

/** A file's rows before cleaning, answered or not. */
export interface AnswerFile {
  readonly source: Source;
  readonly layout: Layout;
  readonly table: RawTable;
  readonly idColumn: string;
  readonly ids: ReadonlyMap<RawCell, string>;
  /** Each record names its own row, so it holds wherever in the sheet it was moved. */
  readonly records: readonly DrawRecord[];
}

const textKey = (column: string): Key => ({ kind: "text", column });
export const fileNameOf = (source: Source) => quote(source.inputs[0]?.name ?? "");

function recordIn(source: Source, text: unknown): DrawRecord | null {
  if (String(text ?? "").trim() === "") return null;
  const record = parseRecord(String(text));
  if (record) return record;
  throw new InputError(
    `In ${fileNameOf(source)}, column "${RECORD_COLUMN}" holds ${quote(String(text))}, which is not as fairbound wrote it. Restore that column from the original file.`,
  );
}

/** The id column that a plan's file was made with, so that `--id` need not be repeated. */
export async function plannedIdColumn(files: readonly Source[]): Promise<string | undefined> {
  for (const source of files) {
    const column = findColumn(RECORD_COLUMN, source.columns);
    const { cells = [] } = column === undefined ? {} : await source.tally({ keys: [textKey(column)] });
    const written = cells.find(({ values }) => values[0] !== null);
    if (written) return recordIn(source, written.values[0])?.idColumn;
  }
  return undefined;
}

/**
 * Whether `written` could be `original` after a trip through a spreadsheet, which drops leading zeros, rounds long
 * numbers, and may keep or drop the apostrophe before a formula.
 */
function isSameId(written: string, original: string): boolean {
  const [one, other] = [parseNumber(written, null), parseNumber(original, null)];
  const bare = (id: string) => printable(id).replace(/^'/, "");
  if (one === null || other === null) return bare(written) === bare(original);
  const precision = /e/i.test(written) ? 0.005 : 1e-14;
  return Math.abs(one - other) <= precision * Math.abs(other);
}

/** The row that a line's answers are for. Its record may be another row's, if the sheet was sorted without that column. */
function idOfLine(field: unknown, record: DrawRecord | null): string {
  const written = String(field ?? "").trim();
  return plainId(record && isSameId(written, record.id) ? record.id : written);
}

export async function readAnswers(
  source: Source,
  id: string,
  proxies: readonly ProxiedVariable[],
  settings: LayoutSettings,
): Promise<AnswerFile> {
  const answered = (await withTruthsIn(source, proxies, settings)).flatMap(({ truth, ...proxy }) =>
    truth ? [{ ...proxy, guess: truth, grades: null, truth }] : [],
  );
  const idColumn = requireColumn(id, source.columns, msg`--id, in the validation file ${fileNameOf(source)}`);
  const columns = [idColumn, findColumn(RECORD_COLUMN, source.columns)];
  if (answered.flatMap(truthsOf).some(({ column }) => column === idColumn))
    throw new InputError(msg`--id ${quote(id)} is the true column itself. Name the column of ids.`);
  const layout = { ...NO_FIELDS, proxies: answered };
  const table = await tallyLayout(
    source,
    layout,
    columns.filter((column) => column !== undefined).map(textKey),
  );
  const first = table.keys.findIndex(({ column }) => column === idColumn);
  const ids = new Map<RawCell, string>();
  const records: DrawRecord[] = [];
  for (const cell of table.cells) {
    const record = recordIn(source, cell.values[first + 1]);
    ids.set(cell, idOfLine(cell.values[first], record));
    if (record) records.push({ ...record, id: plainId(record.id) });
  }
  return { source, layout, table, idColumn, ids, records };
}

/** The file's lines, with what these columns hold as it was written. A column that the file lacks is blank. */
export async function linesIn({ source, idColumn }: AnswerFile, wanted: readonly string[]) {
  const columns = [idColumn, RECORD_COLUMN, ...wanted].map((name) => findColumn(name, source.columns));
  const present = columns.filter((column) => column !== undefined);
  const { cells } = await source.tally({ keys: present.map(textKey) });
  return cells.flatMap(({ values, tally }) => {
    const [written, recordText = "", ...texts] = columns.map((column) =>
      column === undefined ? "" : String(values[present.indexOf(column)] ?? "").trim(),
    );
    const record = recordIn(source, recordText);
    return Array.from({ length: tally.rows }, () => ({
      id: idOfLine(written, record),
      record,
      recordText,
      texts,
    }));
  });
}

/** The GROUP BY key that gives each id in the files a cell of its own. */
export function answerKey(id: string, files: readonly AnswerFile[]): Key & { kind: "listed" } {
  const ids = files.flatMap((file) => [...file.ids.values(), ...file.records.map((record) => record.id)]);
  return { kind: "listed", column: id, values: [...new Set(ids)].filter(Boolean) };
}
