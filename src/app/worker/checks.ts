// Plans the rows to check, finds what they hold, and writes them in the form that `fairbound plan` uses.
import { openValidation, qualityRows, wantedBy } from "../../audit/inputs/opening.js";
import { planOfSource } from "../../audit/plan/plan-source.js";
import { checkPlan, type PlanSpec } from "../../audit/plan/settings.js";
import { type CheckSheet, QUESTION_COLUMN } from "../../audit/plan/sheet.js";
import type { Control } from "../../counts/query/control.js";
import { heldSource } from "../../counts/query/from-bytes.js";
import { plainId } from "../../reading/values.js";
import { checkSheetText } from "../../report/render/check-sheet.js";
import { PLAN_OPTIONS } from "../../spec/commands/command-options.js";
import { InputError } from "../../spec/input-error.js";
import { parseOptions } from "../../spec/schema.js";
import { keysWithin, type SpecKeys } from "../jobs.js";
import { guessedRoles, type PlannedRow } from "../state/checks.js";
import { type DataRequest, heldData, type InputsRequest, openerOf } from "./files.js";

export const planSettings = (options: SpecKeys): PlanSpec =>
  parseOptions(PLAN_OPTIONS, keysWithin(options, PLAN_OPTIONS));

export function checkOneRater(truths: readonly string[], spec: PlanSpec): void {
  if (truths.length > Math.max(1, guessedRoles(spec).length))
    throw new InputError(
      "The page keeps everyone's answers in one column. Name one true column, and split each wave among the raters.",
    );
}

/** The forecast and, if the options have `out`, the next wave's rows. */
export async function planChecks(request: InputsRequest, control: Control) {
  const spec = planSettings(request.options);
  checkPlan(spec);
  const open = openerOf(request, control);
  const source = await open.source(request.data, spec, wantedBy(spec));
  const { result, sheet } = await planOfSource(
    { source, validation: await openValidation(open, spec) },
    { ...spec, quality: await qualityRows(open, spec) },
    control,
  );
  checkOneRater(result.columns, spec);
  const rows = sheet?.rows.map(
    (row): PlannedRow => ({ id: row[0] ?? "", record: row.at(-1) ?? "", answers: [] }),
  );
  return { result, rows: rows ?? [] };
}

interface RowsRequest extends DataRequest {
  readonly id: string;
  readonly ids: readonly string[];
  readonly keep: readonly string[];
}

/** The `keep` columns of the rows with these ids: each id with its texts, in that order. */
export async function shownRows(request: RowsRequest, control: Control) {
  const { id, ids, keep } = request;
  const key = { kind: "listed", column: id, values: ids } as const;
  const { cells } = await heldSource(await heldData(request, control), {}, []).tally({
    keys: [key, ...keep.map((column) => ({ kind: "text", column }) as const)],
    filters: [{ key, values: ids.map(plainId) }],
  });
  const byId = new Map(
    cells.map(({ values: [own, ...kept] }) => [own, kept.map((value) => `${value ?? ""}`)]),
  );
  return { keep, rows: ids.map((each) => [each, byId.get(plainId(each)) ?? keep.map(() => "")] as const) };
}

/** A sheet of ids, answers and records as CSV, with the `keep` columns and the question put after the id. */
export async function exportChecks(
  request: DataRequest & {
    readonly sheet: CheckSheet;
    readonly keep: readonly string[];
    readonly question: string;
  },
  control: Control,
) {
  const { sheet, keep, question } = request;
  const [id = "", ...others] = sheet.header;
  const kept = await shownRows({ ...request, id, ids: sheet.rows.map(([own]) => own ?? "") }, control);
  return checkSheetText({
    header: [id, ...keep, QUESTION_COLUMN, ...others],
    rows: sheet.rows.map(([own = "", ...rest], row) => [
      own,
      ...(kept.rows[row]?.[1] ?? []),
      question,
      ...rest,
    ]),
  });
}
