import { checkComparable } from "../audit/compare/compare-counts.js";
import { compareGathered } from "../audit/compare/compare-source.js";
import type { CompareResult } from "../audit/compare/result.js";
import { atSameRate } from "../audit/compare/same-rate.js";
import type { Source } from "../counts/query/source.js";
import { comparePage } from "../report/compare/page.js";
import { compareSummary } from "../report/compare/summary.js";
import { type CompareSpec, pairedSettings, withoutModels } from "../spec/commands/compare.js";
import type { JobAnswer, JobCall } from "./job.js";

export async function runCompare(settings: CompareSpec, call: JobCall): Promise<JobAnswer<CompareResult>> {
  const paired = pairedSettings(settings);
  checkComparable(paired);
  const { sameRate, score = [] } = settings;
  const prepare = async (source: Source) => ({ prediction: await atSameRate(source, paired, score.length) });
  const counted = await call.gather({ ...paired, ...(sameRate && { prepare }) }, withoutModels(call.written));
  const result = await compareGathered(counted, settings, call.control);
  return {
    result,
    gate: result.gate,
    summary: (style) => compareSummary(result, style),
    page: () => comparePage(result),
  };
}
