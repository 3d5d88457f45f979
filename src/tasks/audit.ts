import { auditGathered } from "../audit/audit-source.js";
import type { AuditResult } from "../audit/result.js";
import type { Control } from "../counts/query/control.js";
import type { Input } from "../sources/open.js";
import { AUDIT_OPTIONS, type AuditOptions } from "../spec/commands/audit.js";
import { parseOptions } from "../spec/schema.js";
import { gatherInput } from "./shared/gather-input.js";
import { checkInput, filesRead } from "./shared/inputs.js";
import { checkReportPaths, writeReport } from "./shared/report-files.js";

/**
 * Compares groups on every metric that the data allow, with intervals that hold together and a verdict on each
 * gap. Under a proxy, the intervals are about the true gap. It assumes that the rows are a random sample, and
 * lists in `assumptions` whatever else it relied on.
 *
 * @example
 * const result = await audit("decisions.csv", { group: "sex", prediction: "hired", criterion: "demographic-parity" });
 * result.verdict; // "within", "exceeds", "inconclusive" or "undefined"
 */
export async function audit(
  input: Input,
  options: AuditOptions = {},
  control: Control = {},
): Promise<AuditResult> {
  checkInput(input);
  const written = parseOptions(AUDIT_OPTIONS, options);
  const files = filesRead(input, written);
  await checkReportPaths(written, files);
  const { gathered, spec, quality, isSaved } = await gatherInput(input, written, control, options);
  const { result: found, counts } = await auditGathered(gathered, spec, quality, control);
  // Counts have no rows to pick from.
  const result = isSaved ? { ...found, nextCommand: null } : found;
  await writeReport(written, files, async () =>
    (await import("../report/audit/page.js")).auditPage(result, counts),
  );
  return result;
}
