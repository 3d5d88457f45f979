// In a large file the models are fitted on a sample, and each gap's sums are then taken over all the rows.

import { buildCounts, type Gathered } from "../../counts/assemble/build.js";
import { pacedMap } from "../../counts/query/control.js";
import type { Source } from "../../counts/query/source.js";
import type { Spec } from "../../spec/commands/audit.js";
import { compareGroups } from "../comparisons.js";
import { subjectsOf } from "../subject.js";
import { completeArms } from "./arms.js";
import { fitsOn } from "./estimator.js";
import { checkAdjustable } from "./metrics.js";

/**
 * Makes every pass that the audit of `gathered` will need. Which pairs of groups decide a verdict depends on the
 * figures, so the gaps are read again until none rests on the sample alone. `spec.quality` must be rows, not a path.
 */
export async function completeSums(source: Source, gathered: Gathered, spec: Spec): Promise<void> {
  const { controls } = gathered;
  checkAdjustable(spec);
  if (!controls || controls.origins.every(({ isWhole }) => isWhole)) return;
  const counts = buildCounts(gathered, spec.intersect);
  for (let hasChanged = true; hasChanged; ) {
    await compareGroups(subjectsOf(counts, spec), counts, pacedMap());
    hasChanged = false;
    for (const fit of fitsOn(controls).gaps.values())
      if (fit && (await completeArms(source, controls, fit.finders))) hasChanged = true;
  }
}
