// From open sources to a result. Both entry points come through here.

import { buildCounts, type Gathered } from "../counts/assemble/build.js";
import { atLook } from "../counts/checked/look.js";
import { gather } from "../counts/passes/gather.js";
import type { Control } from "../counts/query/control.js";
import { memorySource } from "../counts/query/memory.js";
import type { Counts } from "../counts/table.js";
import {
  AUDIT_OPTIONS,
  type AuditOptions,
  checkSpec,
  type Spec,
  withoutRows,
} from "../spec/commands/audit.js";
import { InputError } from "../spec/input-error.js";
import { mention, msg } from "../spec/message.js";
import { parseOptions } from "../spec/schema.js";
import { completeSums } from "./adjust/passes.js";
import { auditCounts } from "./audit-counts.js";
import { wantedBy } from "./inputs/opening.js";
import { nextCommand } from "./main-gaps.js";
import type { AuditResult } from "./result.js";

export interface Audited {
  readonly result: AuditResult;
  readonly counts: Counts;
}

/** `quality` is the published table's rows, where `spec` names its file. */
export async function auditGathered(
  gathered: Gathered,
  spec: Spec,
  quality = spec.quality,
  control?: Control,
): Promise<Audited> {
  const counts = buildCounts(gathered, spec.intersect);
  const recorded = { ...withoutRows(spec), ...(gathered.id !== null && { id: gathered.id }) };
  const found = await auditCounts(counts, atLook({ ...spec, quality }, counts.look), control);
  const result = { ...found, spec: recorded };
  return { result: { ...result, nextCommand: nextCommand(result) }, counts };
}

const NEED_NODE = [
  "input",
  "join",
  "on",
  "sheet",
  "records",
  "delimiter",
  "encoding",
  "columns",
  "query",
  "report",
  "charts",
] as const;

/**
 * Audits rows in memory, in any JavaScript runtime. It is `audit` from `fairbound`, less everything that needs a file.
 *
 * @example
 * const result = await audit(rows, { group: "sex", prediction: "hired", label: "qualified" });
 */
export async function auditRows(rows: readonly object[], options: AuditOptions): Promise<AuditResult> {
  const spec = parseOptions(AUDIT_OPTIONS, options);
  checkSpec(spec);
  const key = NEED_NODE.find((each) => spec[each] !== undefined);
  if (key)
    throw new InputError(
      msg`${mention(key)} needs files, which fairbound/core cannot reach. Import audit from "fairbound".`,
    );
  const sourceOf = (table: unknown) => {
    if (Array.isArray(table)) return memorySource(table, spec, wantedBy(spec));
    throw new InputError(
      'fairbound/core reads only lists of rows. For files, import audit from "fairbound".',
    );
  };
  if (spec.quality) sourceOf(spec.quality);
  const source = sourceOf(rows);
  const gathered = await gather(source, spec, spec.validation?.map(sourceOf));
  await completeSums(source, gathered, spec);
  return (await auditGathered(gathered, spec)).result;
}
