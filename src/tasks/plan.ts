import { openValidation, qualityRows, wantedBy } from "../audit/inputs/opening.js";
import { planOfSource } from "../audit/plan/plan-source.js";
import type { PlanResult } from "../audit/plan/result.js";
import { checkPlan } from "../audit/plan/settings.js";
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
  if (out === undefined || !sheet) return result;

  const text = checkSheetText(sheet);
  if (await holdsOtherText(out, text))
    throw new InputError(
      msg`${quote(out)} already exists, and may hold someone's answers. Remove it, or choose another --out.`,
    );
  await writeOutput(out, files, text);

  const names = namesIn(input);
  if (names.length === 0) return result;
  const withSheet = { ...spec, validation: [...(spec.validation ?? []), out] };
  const nextCommand = result.pilot
    ? commandLine("plan", names, PLAN_OPTIONS, { ...withSheet, out: out.replace(/(\.\w+)?$/, "-2$1") })
    : commandLine("audit", names, AUDIT_OPTIONS, withSheet);
  return { ...result, nextCommand };
}
