// Checked rows that are matched to the data by id, and bring only their truth.
import { InputError } from "../spec/input-error.js";
import { requireColumn } from "../spec/names.js";
import type { Notice } from "../spec/notice.js";
import { counted, listOf, quote } from "../spec/phrases.js";
import { type Field, type Layout, NO_FIELDS } from "./layout.js";
import { type ReadTable, readCells } from "./read-cells.js";
import type { Reading } from "./read-field.js";
import { indexOfKey, tallyLayout } from "./request.js";
import type { LayoutSettings } from "./resolve.js";
import { groupBy } from "./slice.js";
import type { Key, RawTable, Source } from "./source.js";
import { canonical } from "./values.js";

/** A validation file's ids and truths, before cleaning. */
export interface AnswerFile {
  readonly layout: Layout;
  readonly table: RawTable;
  readonly ids: readonly string[];
}

export async function readAnswers(
  source: Source,
  id: string,
  proxy: NonNullable<Layout["proxy"]>,
  truth: Field,
): Promise<AnswerFile> {
  const idKey: Key = {
    kind: "text",
    column: requireColumn(id, source.columns, "--id, in the validation file"),
  };
  const layout = { ...NO_FIELDS, proxy: { ...proxy, field: truth, truth } };
  const table = await tallyLayout(source, layout, [idKey]);
  return { layout, table, ids: table.cells.map(({ values }) => String(values.at(-1) ?? "").trim()) };
}

export function answerKey(id: string, files: readonly AnswerFile[]): Key {
  return {
    kind: "listed",
    column: id,
    values: [...new Set(files.flatMap(({ ids }) => ids))].filter(Boolean),
  };
}

/** The data's cells with the truth filled in from the answers. */
export function applyAnswers(
  read: ReadTable,
  data: RawTable,
  key: Key,
  files: readonly AnswerFile[],
  settings: LayoutSettings,
): ReadTable {
  const index = indexOfKey(read.keys, key);
  const given = files.flatMap(({ layout, table }) =>
    readCells(layout, table, settings, data).cells.map(({ raw, truth }) => ({
      id: String(raw.values.at(-1) ?? "").trim(),
      truth,
    })),
  );
  const answers = groupBy(given, ({ id }) => id);
  const inData = groupBy(data.cells, ({ values }) => values[index]);
  const repeated = [...answers.keys()].filter(
    (id) => (inData.get(id) ?? []).reduce((rows, cell) => rows + cell.tally.rows, 0) > 1,
  );
  if (repeated.length > 0) {
    throw new InputError(
      `--id ${quote(key.column)} must name one row, but ${listOf(repeated.map(quote), "and", 3)} name several.`,
    );
  }
  const conflicting: string[] = [];
  const answered = (cell: ReadTable["cells"][number]) => {
    const id = String(cell.raw.values[index] ?? "");
    const truths = [
      cell.truth,
      ...(id === "" ? [] : (answers.get(id) ?? [])).map(({ truth }) => truth),
    ].filter((truth): truth is Reading => truth !== null);
    if (new Set(truths.map((truth) => canonical(String(truth)))).size < 2)
      return { ...cell, truth: truths[0] ?? null };
    conflicting.push(id);
    return { ...cell, truth: null };
  };
  const cells = read.cells.map(answered);
  const unplaced = read.unplaced.map(answered);
  const report = (code: string, ids: readonly string[], fault: string): Notice[] =>
    ids.length === 0
      ? []
      : [
          {
            code,
            message: `${counted(ids.length, "checked id")} ${fault}, and not used: ${listOf(ids.map(quote), "and", 5)}.`,
          },
        ];
  const unknown = [...answers.keys()].filter((id) => !inData.has(id));
  const warnings = [
    ...report("unknown-ids", unknown, "not in the data"),
    ...report("conflicting-answers", conflicting, "answered in two ways"),
  ];
  return { ...read, cells, unplaced, warnings: [...read.warnings, ...warnings] };
}
