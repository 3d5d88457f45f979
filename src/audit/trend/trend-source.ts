// From an open source of dated rows to a trend, in any JavaScript runtime.

import { gatherForAudit } from "../../counts/passes/gather.js";
import type { Control } from "../../counts/query/control.js";
import type { Source } from "../../counts/query/source.js";
import { checkSpec, withoutRows } from "../../spec/commands/audit.js";
import type { TrendSpec } from "../../spec/commands/trend.js";
import { InputError } from "../../spec/input-error.js";
import type { TrendResult } from "./result.js";
import { trendGathered } from "./trend-gathered.js";

export function requireDate({ date }: TrendSpec): void {
  if (date === undefined) throw new InputError("Name the column that holds each row's date: --date COL");
}

/** `validation` holds the files of checked rows. `spec.quality` must be rows, not a path. */
export async function trendSource(
  source: Source,
  spec: TrendSpec,
  validation?: readonly Source[],
  control?: Control,
): Promise<TrendResult> {
  checkSpec(spec);
  requireDate(spec);
  const gathered = await gatherForAudit(source, spec, validation);
  const result = await trendGathered(gathered, spec, undefined, control);
  return { ...result, spec: { ...withoutRows(spec), ...(gathered.id !== null && { id: gathered.id }) } };
}
