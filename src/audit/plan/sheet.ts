// The table that a checker fills in: the rows that a plan picked, shuffled, and without the columns under audit.

import type { Gathered } from "../../counts/assemble/build.js";
import { fingerprint, RECORD_COLUMN, recordText } from "../../counts/checked/draw-record.js";
import { type PickedRow, type PickRequest, pickItems } from "../../counts/checked/pick-rows.js";
import { marksOf } from "../../counts/checked/same-rows.js";
import { DEFAULT_TRUTH } from "../../counts/checked/validation.js";
import { columnsOfField, fieldsOf } from "../../counts/layout/layout.js";
import { raterNames } from "../../counts/layout/raters.js";
import { ROLES } from "../../counts/layout/roles.js";
import { type Source, showsColumn } from "../../counts/query/source.js";
import { totalOf } from "../../counts/tally.js";
import { columnOf } from "../../spec/condition.js";
import { InputError } from "../../spec/input-error.js";
import { msg } from "../../spec/message.js";
import { requireColumn } from "../../spec/names.js";
import { counted, listOf, quote } from "../../spec/phrases.js";
import { seededRandom } from "../../stats/random.js";
import { frameFilters } from "./frame.js";
import type { LabelPlan } from "./label-plan.js";
import type { PlanSpec } from "./settings.js";

export interface CheckSheet {
  readonly header: readonly string[];
  /** The true columns are null, for the checker to fill in. */
  readonly rows: readonly (readonly (string | null)[])[];
}

export type RowPicker = (request: PickRequest) => Promise<readonly PickedRow[]>;

/** The name of each proxied variable's true column, or of each of its raters' columns. */
export function trueColumns({ layout }: Pick<Gathered, "layout">, spec: PlanSpec): string[] {
  const columns = layout.proxies.flatMap(({ role, truth }) => {
    const condition = ROLES[role].trueCondition(spec) ?? DEFAULT_TRUTH;
    return truth && columnOf(condition, [truth.column]) ? truth.column : raterNames(condition);
  });
  if (new Set(columns).size < columns.length)
    throw new InputError(msg`Each proxy needs a true column of its own. Name them with --label and --given.`);
  return columns;
}

/** In a large file only some of the ids were looked at, so a rare repeat may show only now. */
async function checkUnique(source: Source, read: Gathered["read"], id: string, picked: readonly PickedRow[]) {
  const { cells } = await source.tally({
    keys: [{ kind: "listed", column: id, values: picked.map((row) => row.id) }],
    filters: frameFilters(read),
  });
  const repeated = cells.flatMap(({ values: [value], tally }) =>
    value !== null && tally.rows > 1 ? [String(value)] : [],
  );
  if (repeated.length > 0) {
    throw new InputError(
      msg`Nearly every id names one row, but several rows have ${listOf(repeated.sort().map(quote), "or", 3)} in --id ${quote(id)}. Use a column that is unique.`,
    );
  }
}

/** The column that holds --question. */
export const QUESTION_COLUMN = "fairbound_question";

export async function sheetOf(
  { source, pick }: { source: Source; pick: RowPicker },
  { layout, read, id: column }: Gathered,
  { draws, wave, checked }: LabelPlan,
  truths: readonly string[],
  spec: PlanSpec,
): Promise<CheckSheet> {
  const id = column ?? "";
  const keep = [...new Set(spec.keep?.map((name) => requireColumn(name, source.columns, "--keep")))].filter(
    (name) => name !== id,
  );
  const audited = fieldsOf({ ...layout, where: [], given: [], cluster: null }).flatMap(columnsOfField);
  const telling = [id, ...keep].find(
    (name) => truths.includes(name) || audited.some((each) => showsColumn(source, name, each)),
  );
  if (telling !== undefined)
    throw new InputError(
      msg`Column ${quote(telling)} is part of the audit, and could sway the checker. Leave it out of --keep and --id.`,
    );
  const blank = await source.tally({
    keys: [{ kind: "text", column: id }],
    filters: [{ key: { kind: "text", column: id }, values: [null, ""] }],
  });
  if (blank.cells.length > 0) {
    throw new InputError(
      msg`--id ${quote(id)} is blank in ${counted(totalOf(blank.cells).rows, "row")}, which could never be checked. Give every row an id.`,
    );
  }
  const wanted = draws.filter(({ take }) => take > 0);
  const [first] = wanted;
  if (!first) {
    const unit = draws.some(({ ids }) => ids) ? "item" : "row";
    throw new InputError(
      msg`There is nothing to pick: ${counted(checked, `${unit} is`, `${unit}s are`)} checked already, and --budget counts them. Raise it, or run the audit.`,
    );
  }
  const samplingStrata = wanted.map(({ free, take }) => ({
    cells: free.map(({ raw }) => raw.values),
    rows: totalOf(free).rows,
    take,
  }));
  // Earlier waves took the rows that came first in their own order, so each wave needs a new one.
  const salt = [spec.seed, first.record.design, totalOf(draws.flatMap(({ free }) => free)).rows].join(":");
  // The true columns are left out, since they fill up as rows are checked.
  const described = fieldsOf({ ...layout, where: [], cluster: null }).flatMap(columnsOfField);
  const marked = [...new Set([...keep, ...described])].filter(
    (name) => name !== id && !truths.includes(name),
  );
  const picked = first.ids
    ? await pickItems(source, {
        draws: wanted.map(({ ids, take }) => ({ ids: ids ?? [], take })),
        filters: frameFilters(read),
        id,
        keep: marked,
        salt,
      })
    : await pick({ keys: read.keys, draws: samplingStrata, id, keep: marked, salt });
  if (!first.ids) await checkUnique(source, read, id, picked);
  if (picked.length < samplingStrata.reduce((rows, { take }) => rows + take, 0)) {
    throw new InputError(
      msg`Too few rows could be picked. Is --id ${quote(id)} unique, and did the data stay the same while it was read?`,
    );
  }

  const sheet = fingerprint(`${salt}:${draws.map(({ take }) => take)}`);
  const random = seededRandom(spec.seed, `shuffle ${salt}`);
  const question = spec.question === undefined ? [] : [spec.question];
  const rows = picked
    .map((row) => ({ row, place: random() }))
    .sort((one, other) => one.place - other.place)
    .map(({ row }) => {
      const { record, take } = wanted[row.samplingStratum] ?? first;
      const whole = {
        ...record,
        id: row.id,
        idColumn: id,
        wave: { ...wave, sheet, drawn: take },
        marks: marksOf(marked, row.kept),
      };
      return [
        row.id,
        ...row.kept.slice(0, keep.length),
        ...question,
        ...truths.map(() => null),
        recordText(whole),
      ];
    });
  return { header: [id, ...keep, ...question.map(() => QUESTION_COLUMN), ...truths, RECORD_COLUMN], rows };
}
