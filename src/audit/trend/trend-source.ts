// From counted rows with dates to a trend, in any JavaScript runtime.

import type { Control } from "../../counts/query/control.js";
import { withoutRows } from "../../spec/commands/audit.js";
import type { TrendSpec } from "../../spec/commands/trend.js";
import type { GatheredRows } from "../inputs/opening.js";
import type { FilePeriods } from "./file-periods.js";
import type { TrendResult } from "./result.js";
import { trendGathered } from "./trend-gathered.js";

/** `files` places count files that hold no dates. */
export async function trendOfRows(
  { gathered, spec, quality }: GatheredRows<TrendSpec>,
  control?: Control,
  files?: FilePeriods,
): Promise<TrendResult> {
  const result = await trendGathered(gathered, { ...spec, quality }, files, control);
  return { ...result, spec: { ...withoutRows(spec), ...(gathered.id !== null && { id: gathered.id }) } };
}
