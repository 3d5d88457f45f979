import { type ImpactResult, type ImpactSettings, impactOf } from "../audit/impact/impact.js";
import { buildCounts } from "../counts/assemble/build.js";
import { gather } from "../counts/passes/gather.js";
import type { Control } from "../counts/query/control.js";
import { splitTotals } from "../counts/query/totals.js";
import { type Input, namesIn, withSources } from "../sources/open.js";
import { IMPACT_OPTIONS, type ImpactOptions } from "../spec/commands/impact.js";
import { columnOf } from "../spec/condition.js";
import { InputError } from "../spec/input-error.js";
import { requireColumn } from "../spec/names.js";
import { flagOf } from "../spec/option.js";
import { UNKNOWN_GROUPS } from "../spec/options.js";
import { listOf, quote } from "../spec/phrases.js";
import { parseOptions } from "../spec/schema.js";
import { checkInput, filesRead, NEED_GROUP, need, wantedBy } from "./shared/inputs.js";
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
  const spec = parseOptions(IMPACT_OPTIONS, options);
  const { prediction, score, selected, ...rest } = spec;
  const groups = need(spec.group, NEED_GROUP);
  const named = need(
    prediction ?? score ?? selected,
    "Name who was selected with --prediction COND, or the score with --score COL. For a table of totals, give --count COL and --selected COL.",
  );
  const measures = (["prediction", "score", "selected"] as const).filter((key) => spec[key] !== undefined);
  if (measures.length > 1)
    throw new InputError(`${listOf(measures.map(flagOf))} each say who counts as selected. Keep one.`);
  const files = filesRead(input, rest);
  await checkReportPaths(spec, files);
  const gathered = await withSources(control, async (open) => {
    const source = await open.source(input, spec, [...wantedBy(rest), named]);
    const settings = { ...rest, unknown: spec.unknown ?? UNKNOWN_GROUPS };
    if (selected !== undefined) {
      const columns = totalColumns(source.columns, selected, spec);
      const decision = { column: columns.selected };
      return gather(splitTotals(source, columns, spec), { ...settings, prediction: [decision] });
    }
    const decision =
      score === undefined ? named : { column: requireColumn(score, source.columns, "--score"), above: "p50" };
    return gather(source, { ...settings, prediction: [decision] });
  });
  const counts = buildCounts(gathered, groups.length > 1 && "pairs");
  const result = impactOf(counts, { ...spec, input: namesIn(input) });
  await writeReport(spec, files, async () =>
    (await import("../report/commands/impact.js")).impactPage(result),
  );
  return result;
}

/** The two columns of a table of totals. The one of those selected is read as a decision, so it can be nothing else. */
function totalColumns(columns: readonly string[], written: string, spec: ImpactSettings) {
  const all = need(spec.count, "--selected needs --count COL, the column of all applicants.");
  const selected = requireColumn(written, columns, "--selected");
  for (const key of ["count", "group", "where"] as const) {
    if ([spec[key] ?? []].flat().some((condition) => columnOf(condition, columns) === selected))
      throw new InputError(
        `--selected and ${flagOf(key)} both name ${quote(selected)}. Give ${flagOf(key)} another column.`,
      );
  }
  return { count: requireColumn(all, columns, "--count"), selected };
}
