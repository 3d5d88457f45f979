import { type ImpactResult, impactOf } from "../audit/impact/impact.js";
import { selectionSettings } from "../audit/impact/impact-source.js";
import { buildCounts } from "../counts/assemble/build.js";
import { impactPage, impactSummary } from "../report/impact/page.js";
import type { ImpactSettings } from "../spec/commands/impact.js";
import type { JobAnswer, JobCall } from "./job.js";

export async function runImpact(settings: ImpactSettings, call: JobCall): Promise<JobAnswer<ImpactResult>> {
  const { gathered, spec, quality } = await call.gather(selectionSettings(settings), call.written);
  const counts = buildCounts(gathered, gathered.layout.groups.length > 1 && "pairs");
  const result = impactOf(counts, { ...settings, input: spec.input ?? [] }, quality);
  return { result, gate: null, summary: () => impactSummary(result), page: () => impactPage(result) };
}
