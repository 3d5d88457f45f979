import { checkSpec } from "../../spec/commands/audit.js";
import type { PLAN_OPTIONS } from "../../spec/commands/command-options.js";
import { InputError } from "../../spec/input-error.js";
import { msg } from "../../spec/message.js";
import type { SettingsOf } from "../../spec/option.js";
import { checkAdjustable } from "../adjust/metrics.js";

export type PlanSpec = SettingsOf<typeof PLAN_OPTIONS>;

/** Refuses options that a plan cannot follow, before any row is read. */
export function checkPlan(spec: PlanSpec): void {
  if (spec.model !== undefined)
    throw new InputError(
      msg`A plan picks each row once, and with --model a row is there once for each model. Give each model a column of its own, and repeat --prediction.`,
    );
  checkSpec(spec);
  checkAdjustable(spec);
  const picks = spec.out !== undefined;
  const refusal = [
    (spec.budget ?? spec.targetWidth) === undefined &&
      msg`Say how many rows can be checked with --budget N, or ask what a width needs with --target-width W.`,
    picks &&
      spec.budget === undefined &&
      msg`--out needs --budget N. Leave --out off to see the budget for --target-width first.`,
    spec.untilSure &&
      spec.budget === undefined &&
      msg`--until-sure needs --budget N, the most that you would check.`,
    spec.untilSure &&
      spec.singleWave &&
      msg`--until-sure checks in waves, and --single-wave all at once. Keep one.`,
    (picks || spec.validation) &&
      spec.id === undefined &&
      msg`Name the column that identifies a row: --id COL`,
    !picks &&
      (spec.keep || spec.singleWave || spec.question !== undefined) &&
      msg`--keep, --question and --single-wave shape the file of rows to check. Name it with --out FILE.`,
    picks &&
      spec.count &&
      msg`A plan picks rows by their ids, so it cannot use --count. Give it the rows themselves.`,
  ].find(Boolean);
  if (refusal) throw new InputError(refusal);
}
