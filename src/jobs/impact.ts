import { type ImpactResult, impactOf } from "../audit/impact/impact.js";
import { selectionSettings } from "../audit/impact/impact-source.js";
import { buildCounts } from "../counts/assemble/build.js";
import { atLook } from "../counts/checked/look.js";
import { impactPage, impactSummary } from "../report/impact/page.js";
import type { ImpactSettings } from "../spec/commands/impact.js";
import type { JobAnswer, JobCall } from "./job.js";

export async function runImpact(settings: ImpactSettings, call: JobCall): Promise<JobAnswer<ImpactResult>> {
  const { gathered, spec, quality } = await call.gather(selectionSettings(settings), call.written);
  const counts = buildCounts(gathered, gathered.layout.groups.length > 1 && "pairs");
  const found = impactOf(counts, atLook({ ...settings, input: spec.input ?? [] }, counts.look), quality);
  const result = { ...found, spec: { ...found.spec, confidence: settings.confidence } };
  return { result, gate: null, summary: () => impactSummary(result), page: () => impactPage(result) };
}
