import type { SubgroupResult } from "../audit/subgroups/result.js";
import { searchSettings } from "../audit/subgroups/settings.js";
import { searchSubgroups } from "../audit/subgroups/subgroups.js";
import { searchPage } from "../report/subgroups/page.js";
import { searchSummary } from "../report/subgroups/summary.js";
import type { SubgroupSettings } from "../spec/commands/subgroups.js";
import type { JobAnswer, JobCall } from "./job.js";

export async function runSubgroups(
  settings: SubgroupSettings,
  call: JobCall,
): Promise<JobAnswer<SubgroupResult>> {
  const { gathered, spec } = await call.gather(searchSettings(settings), call.written);
  const result = await searchSubgroups(gathered, spec, call.control, settings);
  return {
    result,
    gate: result.verdict,
    summary: () => searchSummary(result),
    page: () => searchPage(result),
  };
}
