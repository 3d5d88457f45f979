import { compareGathered, compareSettings } from "../../audit/compare/compare-source.js";
import type { CompareResult } from "../../audit/compare/result.js";
import type { Control } from "../../counts/query/control.js";
import type { Input } from "../../sources/open.js";
import { COMPARE_OPTIONS, type CompareOptions, withoutModels } from "../../spec/commands/compare.js";
import { parseOptions } from "../../spec/schema.js";
import { gatherInput } from "../shared/gather-input.js";
import { checkInput, filesRead } from "../shared/inputs.js";
import { checkReportPaths, writeReport } from "../shared/report-files.js";

/**
 * Says of each gap whether a new model narrowed it, and what that did to accuracy and to each group. Both models
 * decide the same rows, so the change has a far narrower interval than two audits side by side would give it.
 *
 * @example
 * const result = await compare("decisions.csv", { group: "sex", baseline: "old>=0.5", prediction: "new>=0.5" });
 * result.changes[0].verdict; // "narrower", "wider" or "inconclusive"
 */
export async function compare(
  input: Input,
  options: CompareOptions = {},
  control: Control = {},
): Promise<CompareResult> {
  checkInput(input);
  const written = parseOptions(COMPARE_OPTIONS, options);
  const settings = compareSettings(written);
  const files = filesRead(input, written);
  await checkReportPaths(written, files);
  const counted = await gatherInput(input, settings, control, withoutModels(options));
  const result = await compareGathered(counted, written, control);
  await writeReport(written, files, async () =>
    (await import("../../report/compare/page.js")).comparePage(result),
  );
  return result;
}
