import { auditGathered } from "../audit/audit-source.js";
import { evidenceIn } from "../audit/compass-evidence.js";
import type { AuditResult } from "../audit/result.js";
import { auditPage } from "../report/audit/page.js";
import { auditSummary } from "../report/audit/summary.js";
import { auditCsv } from "../report/audit/tidy.js";
import type { Spec } from "../spec/commands/audit.js";
import type { JobAnswer, JobCall } from "./job.js";

export async function runAudit(settings: Spec, call: JobCall): Promise<JobAnswer<AuditResult>> {
  const { gathered, spec, quality, isSaved } = await call.gather(settings, call.written);
  const { result: found, counts } = await auditGathered(gathered, spec, quality, call.control);
  // Counts have no rows to pick from.
  const result = isSaved ? { ...found, nextCommand: null } : found;
  return {
    result,
    gate: result.verdict,
    summary: () => auditSummary(result),
    page: () => auditPage(result, counts),
    csv: () => auditCsv(result),
    evidence: () => evidenceIn(result),
    isOpen: result.nextCommand !== null,
  };
}
