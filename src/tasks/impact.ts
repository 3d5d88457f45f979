import { type ImpactResult, impactOf } from "../audit/impact/impact.js";
import { impactColumns, impactCounts } from "../audit/impact/impact-source.js";
import { openValidation, qualityRows, wantedBy } from "../audit/inputs/opening.js";
import type { Control } from "../counts/query/control.js";
import { type Input, namesIn, withSources } from "../sources/open.js";
import { IMPACT_OPTIONS, type ImpactOptions } from "../spec/commands/impact.js";
import { parseOptions } from "../spec/schema.js";
import { checkHoldsRows } from "./shared/count-mark.js";
import { checkInput, filesRead } from "./shared/inputs.js";
import { checkReportPaths, writeReport } from "./shared/report-files.js";

/**
 * Selection or scoring rates and impact ratios, by each attribute, each pair and all together, as New York City's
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
  await checkHoldsRows(input, "impact");
  const spec = parseOptions(IMPACT_OPTIONS, options);
  const wanted = impactColumns(spec);
  const { prediction: _, ...rest } = spec;
  const files = filesRead(input, rest);
  await checkReportPaths(spec, files);
  const { counts, quality } = await withSources(control, async (open) => ({
    counts: await impactCounts(
      await open.source(input, spec, [...wantedBy(rest), wanted]),
      spec,
      await openValidation(open, rest),
    ),
    quality: await qualityRows(open, rest),
  }));
  const result = impactOf(counts, { ...spec, input: namesIn(input) }, quality);
  await writeReport(spec, files, async () => (await import("../report/impact/page.js")).impactPage(result));
  return result;
}
