import { auditGathered } from "../audit/audit-source.js";
import type { AuditResult } from "../audit/result.js";
import { gather } from "../counts/passes/gather.js";
import type { Control } from "../counts/query/control.js";
import { type Input, namesIn, withSources } from "../sources/open.js";
import { AUDIT_OPTIONS, type AuditOptions, checkSpec } from "../spec/commands/audit.js";
import { parseOptions } from "../spec/schema.js";
import { gatherSaved, savedCountsIn } from "./shared/count-files.js";
import { checkInput, filesRead, openValidation, qualityRows, wantedBy } from "./shared/inputs.js";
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
  const { gathered, spec, quality, isSaved } = await withSources(control, async (open) => {
    const saved = await savedCountsIn(open, input);
    if (saved) {
      const { gathered, spec } = await gatherSaved(open, saved, options);
      const quality = await qualityRows(open, spec);
      return { gathered, spec: { ...spec, input: namesIn(input) }, quality, isSaved: true };
    }
    const spec = { ...written, input: namesIn(input).length > 0 ? namesIn(input) : undefined };
    checkSpec(spec);
    const source = await open.source(input, spec, wantedBy(spec));
    const gathered = await gather(source, spec, await openValidation(open, spec));
    return { gathered, spec, quality: await qualityRows(open, spec), isSaved: false };
  });
  const { result: found, counts } = await auditGathered(gathered, spec, quality, control);
  // Counts have no rows to pick from.
  const result = isSaved ? { ...found, nextCommand: null } : found;
  await writeReport(written, files, async () =>
    (await import("../report/audit/page.js")).auditPage(result, counts),
  );
  return result;
}
