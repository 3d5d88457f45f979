import type { SubgroupResult } from "../../audit/subgroups/result.js";
import { searchSettingsOf, settingsFromRows } from "../../audit/subgroups/settings.js";
import { searchSubgroups } from "../../audit/subgroups/subgroups.js";
import type { Control } from "../../counts/query/control.js";
import type { Source } from "../../counts/query/source.js";
import type { Input } from "../../sources/open.js";
import type { SqlSource } from "../../sources/sql/sql-source.js";
import type { SubgroupOptions } from "../../spec/commands/subgroups.js";
import { gatherInput } from "../shared/gather-input.js";
import { checkInput, filesRead } from "../shared/inputs.js";
import { checkReportPaths, writeReport } from "../shared/report-files.js";

export type { SubgroupOptions, SubgroupResult };

/**
 * Compares every combination of up to `depth` attributes with everyone else, and lists the few that differ beyond
 * chance, worst first. Where none differs, the chance of listing any is at most 1 − `confidence`. It assumes that the
 * rows are a random sample.
 *
 * @example
 * const result = await subgroups("loans.csv", { group: ["sex", "age", "region"], prediction: "approved" });
 * result.subgroups[0]?.conditions; // [{ column: "sex", values: ["female"], text: "sex is female" }]
 */
export async function subgroups(
  input: Input,
  options: SubgroupOptions = {},
  control: Control = {},
): Promise<SubgroupResult> {
  checkInput(input);
  const written = searchSettingsOf(options);
  const files = filesRead(input, written);
  await checkReportPaths(written, files);
  const prepare = (source: Source) => settingsFromRows(source, written, glanceAt(source));
  const { gathered, spec } = await gatherInput(input, { ...written, prepare }, control, options);
  const result = await searchSubgroups(gathered, spec, control);
  await writeReport(written, files, async () =>
    (await import("../../report/subgroups/page.js")).searchPage(result),
  );
  return result;
}

const GLANCE = 1000;

/** The first rows of a source that is behind an engine. */
const glanceAt = (source: Source | SqlSource) => ("glance" in source ? source.glance(GLANCE) : source);
