// From open sources to a plan. It reads and writes no file, so it also runs in a browser.

import { buildCounts, type Gathered } from "../../counts/assemble/build.js";
import { atLook } from "../../counts/checked/look.js";
import { pickInMemory } from "../../counts/checked/pick-rows.js";
import { DEFAULT_TRUTH } from "../../counts/checked/validation.js";
import { gather } from "../../counts/passes/gather.js";
import type { Control } from "../../counts/query/control.js";
import type { Source } from "../../counts/query/source.js";
import { completeSums } from "../adjust/passes.js";
import { auditCounts } from "../audit-counts.js";
import { itemsOf } from "./frame.js";
import { planLabels } from "./label-plan.js";
import type { PlanResult } from "./result.js";
import type { PlanSpec } from "./settings.js";
import { type CheckSheet, type RowPicker, sheetOf, trueColumns } from "./sheet.js";
import { aimOf, withAim } from "./targets.js";

export interface PlanSources {
  readonly source: Source;
  /** The sheets of earlier waves, filled in. */
  readonly validation?: readonly Source[];
  /** A source that is too large for memory brings its own way to pick rows. */
  readonly pick?: RowPicker;
}

/** What an audit of the plan's aim says of the answers in hand. `planned` was counted without any controls. */
async function auditSoFar(
  { source, validation }: PlanSources,
  planned: Gathered,
  spec: PlanSpec,
  control?: Control,
) {
  const aimed = withAim({ validation: [], ...spec }, aimOf(planned.layout, spec));
  const gathered = spec.adjust ? await gather(source, aimed, validation) : planned;
  await completeSums(source, gathered, aimed);
  const counts = buildCounts(gathered, spec.intersect);
  return auditCounts(counts, atLook(aimed, counts.look), control);
}

/**
 * Forecasts what checking would give and, where `spec.out` names a sheet, picks its rows. `spec` must have passed
 * `checkPlan`, and its `quality` must be rows. The result has no `nextCommand`, which needs the files' names.
 */
export async function planOfSource(
  { source, validation = [], pick = (request) => pickInMemory(source, request) }: PlanSources,
  spec: PlanSpec,
  control?: Control,
): Promise<{ result: PlanResult; sheet: CheckSheet | null }> {
  // An empty list of validation files tells `gather` that the true column need not exist yet.
  const gathered = await gather(source, { validation: [], ...spec, adjust: undefined }, validation);
  const planned = planLabels(gathered, spec, await itemsOf(source, gathered, spec));
  const untilSure = spec.untilSure === true;
  const {
    verdict = null,
    reason = null,
    caveats = [],
  } = untilSure ? await auditSoFar({ source, validation }, gathered, spec, control) : {};
  const settled = verdict === "within" || verdict === "exceeds";
  const picks = spec.out !== undefined && !settled && (!untilSure || planned.wave.allDrawn > 0);
  const columns = trueColumns(gathered, spec);
  const sheet = picks ? await sheetOf({ source, pick }, gathered, planned, columns, spec) : null;
  const outlook = await planned.outlook(control, settled);
  const result: PlanResult = {
    schemaVersion: 1,
    ...outlook,
    warnings: [...outlook.warnings, ...caveats.filter(({ code }) => code === "exceeds-rests-on-blanks")],
    picked: sheet?.rows.length ?? 0,
    pilot: planned.pilot && sheet !== null,
    settled,
    verdict,
    reason,
    untilSure,
    wave: sheet && planned.wave.number,
    question: spec.question ?? null,
    out: (sheet && spec.out) ?? null,
    column: columns[0] ?? DEFAULT_TRUTH,
    columns,
    nextCommand: null,
    rows: planned.counts.rows,
    values: planned.counts.values,
  };
  return { result, sheet };
}
