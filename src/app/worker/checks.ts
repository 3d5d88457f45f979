// Plans the rows to check, and reads and writes them in the form that `fairbound plan` uses.
import { openValidation, qualityRows, wantedBy } from "../../audit/inputs/opening.js";
import { planOfSource } from "../../audit/plan/plan-source.js";
import { checkPlan } from "../../audit/plan/settings.js";
import type { CheckSheet } from "../../audit/plan/sheet.js";
import { parseRecord, RECORD_COLUMN } from "../../counts/checked/draw-record.js";
import { ROLES } from "../../counts/layout/roles.js";
import type { Control } from "../../counts/query/control.js";
import { heldSource, namedColumns } from "../../counts/query/from-bytes.js";
import { holdFile } from "../../reading/held-file.js";
import { plainId } from "../../reading/values.js";
import { checkSheetText } from "../../report/render/check-sheet.js";
import { PLAN_OPTIONS } from "../../spec/commands/command-options.js";
import { InputError } from "../../spec/input-error.js";
import { findColumn } from "../../spec/names.js";
import { listOf, quote } from "../../spec/phrases.js";
import { parseOptions } from "../../spec/schema.js";
import { keysWithin, valuesOf } from "../jobs.js";
import {
  bytesOf,
  type DataRequest,
  type GivenFile,
  heldData,
  type InputsRequest,
  openerOf,
} from "./files.js";

export interface PlannedRow {
  readonly id: string;
  /** How it was drawn, as the sheet's last column holds it. */
  readonly record: string;
  /** One for each true column, as far as the checker has got. A blank is a skip. */
  readonly answers: readonly string[];
}

/** The forecast and, if the options have `out`, the next wave's rows. */
export async function planChecks(request: InputsRequest, control: Control) {
  const spec = parseOptions(PLAN_OPTIONS, keysWithin(request.options, PLAN_OPTIONS));
  checkPlan(spec);
  const open = openerOf(request, control);
  const source = await open.source(request.data, spec, wantedBy(spec));
  const { result, sheet, design } = await planOfSource(
    { source, validation: await openValidation(open, spec) },
    { ...spec, quality: await qualityRows(open, spec) },
    control,
  );
  if (
    result.columns.length >
    Math.max(1, Object.values(ROLES).filter(({ guess, grades }) => spec[guess] ?? spec[grades]).length)
  )
    throw new InputError(
      "The page takes one rater's answers at a time. Name one true column, and let each rater save a file.",
    );
  const rows = sheet?.rows.map(
    (row): PlannedRow => ({ id: row[0] ?? "", record: row.at(-1) ?? "", answers: [] }),
  );
  return { result, design, rows: rows ?? [] };
}

interface RowsRequest extends DataRequest {
  readonly id: string;
  readonly ids: readonly string[];
  readonly keep: readonly string[];
}

/** The `keep` columns of the rows with these ids, in that order. */
export async function shownRows(request: RowsRequest, control: Control): Promise<string[][]> {
  const { id, ids, keep } = request;
  const key = { kind: "listed", column: id, values: ids } as const;
  const { cells } = await heldSource(await heldData(request, control), {}, []).tally({
    keys: [key, ...keep.map((column) => ({ kind: "text", column }) as const)],
    filters: [{ key, values: ids.map(plainId) }],
  });
  const byId = new Map(
    cells.map(({ values: [own, ...kept] }) => [own, kept.map((value) => `${value ?? ""}`)]),
  );
  return ids.map((each) => byId.get(plainId(each)) ?? keep.map(() => ""));
}

/** A sheet of ids, answers and records as CSV, with the `keep` columns put back after the id. */
export async function exportChecks(
  request: DataRequest & { readonly sheet: CheckSheet; readonly keep: readonly string[] },
  control: Control,
) {
  const { sheet, keep } = request;
  const [id = "", ...others] = sheet.header;
  const kept = await shownRows({ ...request, id, ids: sheet.rows.map(([own]) => own ?? "") }, control);
  return checkSheetText({
    header: [id, ...keep, ...others],
    rows: sheet.rows.map(([own = "", ...rest], row) => [own, ...(kept[row] ?? []), ...rest]),
  });
}

/** The rows of a plan's sheet, which must have been drawn from this data under these choices. */
export async function importChecks(request: InputsRequest & { readonly file: GivenFile }, control: Control) {
  const { file, options, others } = request;
  const { names, byName } = namedColumns(
    await holdFile(file.name, await bytesOf(file), {}, [RECORD_COLUMN]),
    [],
  );
  const columnNamed = (name: string) => byName.get(findColumn(name, names) ?? "");
  const records = columnNamed(RECORD_COLUMN);
  const first = parseRecord(records?.at(0) ?? "");
  if (!records || !first)
    throw new InputError(
      `${quote(file.name)} is no file of planned rows: it lacks the column "${RECORD_COLUMN}" as fairbound wrote it.`,
    );
  const id = first.idColumn;
  const asked = {
    ...options,
    id,
    budget: 1,
    validation: [...valuesOf<unknown>(options.validation), file.name],
  };
  const { result, design } = await planChecks(
    { ...request, options: asked, others: [file, ...others] },
    control,
  );
  const lacking = result.columns.filter((name) => !columnNamed(name));
  if (lacking.length > 0)
    throw new InputError(
      `${quote(file.name)} has no column ${listOf(lacking.map(quote), "or")} for the answers.`,
    );
  const rows = records.codes.map((_, row): PlannedRow => {
    const record = parseRecord(records.at(row));
    if (!record || record.design !== design)
      throw new InputError(
        `The rows of ${quote(file.name)} were planned for another file, or for other columns. Nothing was imported.`,
      );
    const answers = result.columns.map((name) => columnNamed(name)?.at(row).trim() ?? "");
    return { id: record.id, record: records.at(row).trim(), answers: answers.some(Boolean) ? answers : [] };
  });
  return { id, truths: result.columns, rows };
}
