import { type ImpactResult, impactOf } from "../audit/impact.js";
import { buildCounts } from "../counts/build.js";
import type { Control } from "../counts/control.js";
import { gather } from "../counts/gather.js";
import { type Input, namesIn, withSources } from "../sources/open.js";
import { IMPACT_OPTIONS, type ImpactOptions } from "../spec/impact-options.js";
import { InputError } from "../spec/input-error.js";
import { requireColumn } from "../spec/names.js";
import { parseOptions } from "../spec/schema.js";
import { checkInput, filesRead, NEED_GROUP, need, wantedBy } from "./inputs.js";
import { checkReportPaths, writeReport } from "./report-files.js";

/**
 * Selection or scoring rates and impact ratios, by each attribute and by their intersection, as New York City's
 * Local Law 144 asks. The four-fifths line is a screen, not a legal verdict.
 *
 * @example
 * await impact("applicants.xlsx", { group: ["sex", "race"], prediction: "hired" });
 */
export async function impact(
  input: Input,
  options: ImpactOptions,
  control: Control = {},
): Promise<ImpactResult> {
  checkInput(input);
  const spec = parseOptions(IMPACT_OPTIONS, options);
  const { prediction, score, ...rest } = spec;
  const groups = need(spec.group, NEED_GROUP);
  const named = need(
    prediction ?? score,
    "Name who was selected with --prediction COND, or the score with --score COL.",
  );
  if (prediction !== undefined && score !== undefined)
    throw new InputError("--prediction gives selection rates, and --score scoring rates. Keep one.");
  const files = filesRead(input, rest);
  await checkReportPaths(spec, files);
  const gathered = await withSources(control, async (open) => {
    const source = await open.source(input, spec, [...wantedBy(rest), named]);
    const selected =
      score === undefined ? named : { column: requireColumn(score, source.columns, "--score"), above: "p50" };
    return gather(source, { ...rest, prediction: [selected] });
  });
  const result = impactOf(buildCounts(gathered, groups.length > 1), { ...spec, input: namesIn(input) });
  await writeReport(spec, files, async () => (await import("../report/impact.js")).impactPage(result));
  return result;
}
