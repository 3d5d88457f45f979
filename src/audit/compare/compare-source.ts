// From an open source of rows to a comparison of two models, in any JavaScript runtime.

import { buildCounts } from "../../counts/assemble/build.js";
import { gatherForAudit } from "../../counts/passes/gather.js";
import type { Control } from "../../counts/query/control.js";
import type { Source } from "../../counts/query/source.js";
import { checkSpec } from "../../spec/commands/audit.js";
import { type CompareSpec, pairedSettings, recordedSpec } from "../../spec/commands/compare.js";
import { checkComparable, compareCounts } from "./compare-counts.js";
import type { CompareResult } from "./result.js";

/** `validation` holds the files of checked rows. `spec.quality` must be rows, not a path. */
export async function compareSource(
  source: Source,
  spec: CompareSpec,
  validation?: readonly Source[],
  control?: Control,
): Promise<CompareResult> {
  const settings = pairedSettings(spec);
  checkComparable(settings);
  checkSpec(settings);
  const gathered = await gatherForAudit(source, settings, validation);
  const found = await compareCounts(buildCounts(gathered, spec.intersect), settings, control);
  return { ...found, spec: recordedSpec(settings, spec, gathered.id) };
}
