import { ADJUSTED_WORLDS } from "./worlds/adjusted.mjs";
import { BLANK_WORLDS } from "./worlds/blanks.mjs";
import { BOUNDED_WORLDS } from "./worlds/bounded.mjs";
import { CASE_WORLDS } from "./worlds/cases.mjs";
import { CHALLENGER_WORLDS } from "./worlds/challengers.mjs";
import { CHECKING_WORLDS } from "./worlds/checking.mjs";
import { CLUSTERED_WORLDS } from "./worlds/clustered.mjs";
import { CORRECTED_WORLDS } from "./worlds/corrected.mjs";
import { EXACT_WORLDS } from "./worlds/exact.mjs";
import { FAMILY_WORLDS } from "./worlds/families.mjs";
import { INFERRED_CHECKED_WORLDS } from "./worlds/inferred-checked.mjs";
import { INFERRED_UNCHECKED_WORLDS } from "./worlds/inferred-unchecked.mjs";
import { JUDGED_WORLDS } from "./worlds/judged.mjs";
import { MEAN_WORLDS } from "./worlds/means.mjs";
import { NUMERIC_WORLDS } from "./worlds/numeric.mjs";
import { PAIRED_WORLDS } from "./worlds/paired.mjs";
import { PLANNED_WORLDS } from "./worlds/planned.mjs";
import { SCORE_WORLDS } from "./worlds/scores.mjs";
import { STOPPING_WORLDS } from "./worlds/stopping.mjs";
import { SUBGROUP_WORLDS } from "./worlds/subgroups.mjs";
import { TREND_WORLDS } from "./worlds/trends.mjs";
import { VERDICT_WORLDS } from "./worlds/verdicts.mjs";

/**
 * A world has a `population`, the audit's `options` and a `metric`. `reveal` turns a sample into what the auditor
 * sees, and `read` picks other intervals than the gaps to the reference.
 */
export const WORLDS = [
  ...EXACT_WORLDS,
  ...BOUNDED_WORLDS,
  ...CORRECTED_WORLDS,
  ...PLANNED_WORLDS,
  ...STOPPING_WORLDS,
  ...INFERRED_CHECKED_WORLDS,
  ...CHECKING_WORLDS,
  ...FAMILY_WORLDS,
  ...INFERRED_UNCHECKED_WORLDS,
  ...CLUSTERED_WORLDS,
  ...PAIRED_WORLDS,
  ...CHALLENGER_WORLDS,
  ...SCORE_WORLDS,
  ...NUMERIC_WORLDS,
  ...MEAN_WORLDS,
  ...SUBGROUP_WORLDS,
  ...TREND_WORLDS,
  ...VERDICT_WORLDS,
  ...BLANK_WORLDS,
  ...JUDGED_WORLDS,
  ...CASE_WORLDS,
  ...ADJUSTED_WORLDS,
];
