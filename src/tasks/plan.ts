import { openValidation, qualityRows, wantedBy } from "../audit/inputs/opening.js";
import { planOfSource } from "../audit/plan/plan-source.js";
import type { PlanResult } from "../audit/plan/result.js";
import { checkPlan, type PlanSpec } from "../audit/plan/settings.js";
import { withAim } from "../audit/plan/targets.js";
import type { Control } from "../counts/query/control.js";
import { checkSheetText } from "../report/render/check-sheet.js";
import { checkOutput, holdsOtherText, writeOutput } from "../sources/files/output.js";
import { type Input, namesIn, withSources } from "../sources/open.js";
import { pickRows } from "../sources/sql/sample-rows.js";
import { commandLine } from "../spec/command-line.js";
import { AUDIT_OPTIONS } from "../spec/commands/audit.js";
import { PLAN_OPTIONS, type PlanOptions } from "../spec/commands/command-options.js";
import { InputError } from "../spec/input-error.js";
import { msg } from "../spec/message.js";
import { quote } from "../spec/phrases.js";
import { parseOptions } from "../spec/schema.js";
import { checkHoldsRows } from "./shared/count-mark.js";
import { checkInput, filesRead } from "./shared/inputs.js";

/**
 * Picks the rows whose checking most narrows the criterion's gaps, and writes them, shuffled and blind, to `out`.
 * Fill in the blank columns, one for each proxy, and pass the file as `validation`. Without `out` it only forecasts.
 * With `untilSure`, call it again with every filled sheet until it picks nothing: the result is then `settled`, or the
 * budget is spent.
 *
 * @example
 * await plan("posts.csv", { group: "dialect", prediction: "flagged", labelProxy: "one_rater", id: "id", budget: 1000, out: "to-check.csv" });
 */
export async function plan(input: Input, options: PlanOptions, control: Control = {}): Promise<PlanResult> {
  checkInput(input);
  await checkHoldsRows(input, "plan");
  const spec = parseOptions(PLAN_OPTIONS, options);
  checkPlan(spec);
  const { out } = spec;
  const files = filesRead(input, spec);
  if (out !== undefined) await checkOutput(out, files);
  const { result, sheet } = await withSources(control, async (open) => {
    const source = await open.sqlSource(input, spec, wantedBy(spec));
    const validation = await openValidation(open, spec);
    return planOfSource(
      { source, validation, pick: (request) => pickRows(source, request) },
      { ...spec, quality: await qualityRows(open, spec) },
      control,
    );
  });
  if (out !== undefined && sheet) {
    const text = checkSheetText(sheet);
    if (await holdsOtherText(out, text))
      throw new InputError(
        msg`${quote(out)} already exists, and may hold someone's answers. Remove it, or choose another --out.`,
      );
    await writeOutput(out, files, text);
  }
  return { ...result, nextCommand: stepAfter(result, spec, namesIn(input)) };
}

/** Under `untilSure` the plan is run until it picks nothing. Otherwise the audit follows the wave after the pilot. */
function stepAfter(result: PlanResult, spec: PlanSpec, names: readonly string[]): string | null {
  const { out, wave, pilot, untilSure, settled, checked, forecast } = result;
  const isOver = untilSure && (settled || spec.out !== undefined || checked === forecast?.budget);
  if (names.length === 0 || (out === null && !isOver)) return null;
  const validation = out === null ? spec.validation : [...(spec.validation ?? []), out];
  if (out === null || !(pilot || untilSure))
    return commandLine("audit", names, AUDIT_OPTIONS, {
      ...(untilSure ? withAim(spec, result) : spec),
      validation,
    });
  const next = out.replace(new RegExp(`(?:-${wave})?(\\.\\w+)?$`), `-${(wave ?? 1) + 1}$1`);
  return commandLine("plan", names, PLAN_OPTIONS, { ...spec, validation, out: next });
}
