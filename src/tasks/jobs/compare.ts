import { checkComparable, compareCounts } from "../../audit/compare/compare-counts.js";
import type { CompareResult } from "../../audit/compare/result.js";
import { buildCounts } from "../../counts/assemble/build.js";
import type { Control } from "../../counts/query/control.js";
import type { Counts } from "../../counts/table.js";
import type { Input } from "../../sources/open.js";
import {
  COMPARE_OPTIONS,
  type CompareOptions,
  type PairedSettings,
  pairedSettings,
  recordedSpec,
  withoutModels,
} from "../../spec/commands/compare.js";
import { conditionText } from "../../spec/condition.js";
import { InputError } from "../../spec/input-error.js";
import { fold } from "../../spec/names.js";
import { listOf, quote } from "../../spec/phrases.js";
import { parseOptions } from "../../spec/schema.js";
import { gatherInput } from "../shared/gather-input.js";
import { checkInput, filesRead } from "../shared/inputs.js";
import { checkReportPaths, writeReport } from "../shared/report-files.js";

/** A count file may hold the two models in either order. It has each numeric model's sums, but not those of their differences. */
function savedPair(counts: Counts, { prediction = [], predicted }: PairedSettings): Counts {
  const wanted = predicted ?? prediction.map(conditionText);
  const counted = [...new Set(counts.tables.map(({ model }) => model))];
  const tables = wanted.map((text) => counts.tables.filter(({ model }) => fold(model) === fold(text)));
  if (counted.length === 2 && tables.every(({ length }) => length > 0))
    return { ...counts, tables: tables.flat(), numericChange: undefined };
  const flags = wanted.map((text) => `${predicted ? "--predicted" : "--prediction"} ${quote(text)}`);
  throw new InputError(
    `The counts are of ${listOf(counted.map(quote))}. Count again with just ${listOf(flags)}, and no --model.`,
  );
}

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
  const settings = pairedSettings(written);
  checkComparable(settings);
  const files = filesRead(input, written);
  await checkReportPaths(written, files);
  const { gathered, spec, quality, isSaved } = await gatherInput(
    input,
    settings,
    control,
    withoutModels(options),
  );
  const built = buildCounts(gathered, spec.intersect);
  const found = await compareCounts(
    isSaved ? savedPair(built, settings) : built,
    { ...spec, quality },
    control,
  );
  const result = { ...found, spec: recordedSpec(spec, written, gathered.id) };
  await writeReport(written, files, async () =>
    (await import("../../report/compare/page.js")).comparePage(result),
  );
  return result;
}
