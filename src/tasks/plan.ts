import { type LabelPlan, planLabels } from "../audit/plan/label-plan.js";
import type { PlanResult } from "../audit/plan/result.js";
import type { Gathered } from "../counts/assemble/build.js";
import { isChecked } from "../counts/cells.js";
import { RECORD_COLUMN, recordText } from "../counts/checked/draw-record.js";
import { repeatedIds } from "../counts/checked/match-by-id.js";
import { DEFAULT_TRUTH } from "../counts/checked/validation.js";
import { columnsOfField, fieldsOf } from "../counts/layout/layout.js";
import { ROLES } from "../counts/layout/roles.js";
import { gather } from "../counts/passes/gather.js";
import type { Control } from "../counts/query/control.js";
import { totalOf } from "../counts/tally.js";
import { csvText } from "../report/render/csv.js";
import { checkOutput, holdsOtherText, writeOutput } from "../sources/files/output.js";
import { type Input, namesIn, withSources } from "../sources/open.js";
import { pickRows } from "../sources/sql/sample-rows.js";
import type { SqlSource } from "../sources/sql/sql-source.js";
import { commandLine } from "../spec/command-line.js";
import { AUDIT_OPTIONS, checkSpec } from "../spec/commands/audit.js";
import { PLAN_OPTIONS, type PlanOptions } from "../spec/commands/command-options.js";
import { InputError } from "../spec/input-error.js";
import { requireColumn } from "../spec/names.js";
import type { SettingsOf } from "../spec/option.js";
import { counted, quote } from "../spec/phrases.js";
import { parseOptions } from "../spec/schema.js";
import { seededRandom } from "../stats/random.js";
import { checkInput, filesRead, need, openValidation, qualityRows, wantedBy } from "./shared/inputs.js";

type Settings = SettingsOf<typeof PLAN_OPTIONS>;

/**
 * Picks the rows whose checking most narrows the criterion's gaps, and writes them, shuffled and blind, to `out`.
 * Fill in the blank columns, one for each proxy, and pass the file as `validation`. Without `out` it only forecasts.
 *
 * @example
 * await plan("posts.csv", { group: "dialect", prediction: "flagged", labelProxy: "one_rater", id: "id", budget: 1000, out: "to-check.csv" });
 */
export async function plan(input: Input, options: PlanOptions, control: Control = {}): Promise<PlanResult> {
  checkInput(input);
  const spec = parseOptions(PLAN_OPTIONS, options);
  checkPlan(spec);
  const { out } = spec;
  const files = filesRead(input, spec);
  if (out !== undefined) await checkOutput(out, files);
  const { planned, sheet, columns } = await withSources(control, async (open) => {
    const source = await open.sqlSource(input, spec, wantedBy(spec));
    // Before the first wave, the true column need not exist anywhere yet. Rows are picked singly, whatever their cluster.
    const settings = { validation: [], ...spec, cluster: undefined };
    const gathered = await gather(source, settings, await openValidation(open, spec));
    const planned = planLabels(gathered, { ...spec, quality: await qualityRows(open, spec) });
    const columns = trueColumns(gathered, spec);
    return {
      planned,
      columns,
      sheet: out === undefined ? null : await sheetOf(source, gathered, planned, columns, spec),
    };
  });
  if (out !== undefined && sheet) {
    if (await holdsOtherText(out, sheet.text))
      throw new InputError(
        `${quote(out)} already exists, and may hold someone's answers. Remove it, or choose another --out.`,
      );
    await writeOutput(out, files, sheet.text);
  }

  const then = { ...spec, validation: [...(spec.validation ?? []), out] };
  const second = { ...then, out: out?.replace(/(\.\w+)?$/, "-2$1") };
  const names = namesIn(input);
  const next = planned.pilot
    ? commandLine("plan", names, PLAN_OPTIONS, second)
    : commandLine("audit", names, AUDIT_OPTIONS, then);
  return {
    schemaVersion: 1,
    ...(await planned.outlook(control)),
    picked: sheet?.rows ?? 0,
    pilot: planned.pilot && sheet !== null,
    out: out ?? null,
    column: columns[0] ?? DEFAULT_TRUTH,
    columns,
    nextCommand: sheet && names.length > 0 ? next : null,
    rows: planned.counts.rows,
    values: planned.counts.values,
  };
}

function checkPlan(spec: Settings): void {
  if (spec.model !== undefined)
    throw new InputError(
      "A plan picks each row once, and with --model a row is there once for each model. Give each model a column of its own, and repeat --prediction.",
    );
  if (spec.predicted !== undefined)
    throw new InputError(
      "A plan narrows gaps in rates, so it cannot use --predicted. Name a decision with --prediction.",
    );
  checkSpec(spec);
  need(
    spec.budget ?? spec.targetWidth,
    "Say how many rows can be checked with --budget N, or ask what a width needs with --target-width W.",
  );
  if (spec.out !== undefined)
    need(spec.budget, "--out needs --budget N. Leave --out off to see the budget for --target-width first.");
  if (spec.out !== undefined || spec.validation)
    need(spec.id, "Name the column that identifies a row: --id COL");
  if (spec.keep || spec.singleWave)
    need(spec.out, "--keep and --single-wave shape the file of rows to check. Name it with --out FILE.");
  if (spec.out !== undefined && spec.count)
    throw new InputError("A plan picks single rows, so it cannot use --count. Give it the rows themselves.");
}

/** The name of each proxied variable's true column. */
function trueColumns({ layout }: Gathered, spec: Settings): string[] {
  const columns = layout.proxies.map(({ role, truth }) => {
    const condition = ROLES[role].trueCondition(spec) ?? DEFAULT_TRUTH;
    const named = typeof condition === "string" ? condition.split(/!=|[<>=]/)[0]?.trim() : condition.column;
    return truth?.column ?? named ?? DEFAULT_TRUTH;
  });
  if (new Set(columns).size < columns.length)
    throw new InputError("Each proxy needs a true column of its own. Name them with --label and --given.");
  return columns;
}

/** The CSV for the checker. */
async function sheetOf(
  source: SqlSource,
  { layout, read, id: column }: Gathered,
  { draws }: LabelPlan,
  truths: readonly string[],
  spec: Settings,
) {
  const id = column ?? "";
  const keep = [...new Set(spec.keep?.map((name) => requireColumn(name, source.columns, "--keep")))].filter(
    (name) => name !== id,
  );
  const audited = fieldsOf({ ...layout, where: [], given: [] }).flatMap(columnsOfField);
  const telling = [id, ...keep].find((name) => truths.includes(name) || audited.includes(name));
  if (telling !== undefined)
    throw new InputError(
      `Column ${quote(telling)} is part of the audit, and could sway the checker. Leave it out of --keep and --id.`,
    );
  const blank = await source.tally({
    keys: [{ kind: "text", column: id }],
    filters: [{ key: { kind: "text", column: id }, values: [null, ""] }],
  });
  if (blank.cells.length > 0) {
    throw new InputError(
      `--id ${quote(id)} is blank in ${counted(totalOf(blank.cells).rows, "row")}, which could never be checked. Give every row an id.`,
    );
  }
  const wanted = draws.filter(({ take }) => take > 0);
  const [first] = wanted;
  if (!first) {
    const checked = totalOf([...read.cells, ...read.unplaced].filter(isChecked)).rows;
    throw new InputError(
      `There is nothing to pick: ${counted(checked, "row is", "rows are")} checked already, and --budget counts them. Raise it, or run the audit.`,
    );
  }
  const samplingStrata = wanted.map(({ free, take }) => ({
    cells: free.map(({ raw }) => raw.values),
    rows: totalOf(free).rows,
    take,
  }));
  // Earlier waves took the rows that came first in their own order, so each wave needs a new one.
  const salt = [spec.seed, first.record.design, totalOf(draws.flatMap(({ free }) => free)).rows].join(":");
  const picked = await pickRows(source, { keys: read.keys, draws: samplingStrata, id, keep, salt });
  const { cells } = await source.tally({
    keys: [{ kind: "listed", column: id, values: picked.map((row) => row.id) }],
  });
  const repeated = cells.flatMap(({ values: [value], tally }) =>
    value !== null && tally.rows > 1 ? [String(value)] : [],
  );
  if (repeated.length > 0) throw repeatedIds(id, repeated.sort());
  if (picked.length < samplingStrata.reduce((rows, { take }) => rows + take, 0)) {
    throw new InputError(
      `Too few rows could be picked. Is --id ${quote(id)} unique, and did the data stay the same while it was read?`,
    );
  }

  const random = seededRandom(spec.seed, `shuffle ${salt}`);
  const rows = picked
    .map((row) => ({ row, place: random() }))
    .sort((one, other) => one.place - other.place)
    .map(({ row }) => [
      row.id,
      ...row.kept,
      ...truths.map(() => null),
      recordText({ ...(wanted[row.samplingStratum] ?? first).record, id: row.id, idColumn: id }),
    ]);
  const text = csvText([id, ...keep, ...truths, RECORD_COLUMN], rows);
  // Without a byte-order mark, Excel misreads anything but ASCII.
  return { rows: rows.length, text: /\P{ASCII}/u.test(text) ? `\ufeff${text}` : text };
}
