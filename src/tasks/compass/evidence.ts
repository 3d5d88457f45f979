import { auditGathered } from "../../audit/audit-source.js";
import { evidenceIn } from "../../audit/compass-evidence.js";
import { openValidation, wantedBy } from "../../audit/inputs/opening.js";
import { gather } from "../../counts/passes/gather.js";
import type { Control } from "../../counts/query/control.js";
import { type Input, withSources } from "../../sources/open.js";
import { AUDIT_OPTIONS, type AuditOptions, checkSpec } from "../../spec/commands/audit.js";
import { parseOptions } from "../../spec/schema.js";
import { checkInput } from "../shared/inputs.js";

/** Audits the data for the compass, which can be asked before there is any model. */
export async function evidenceFrom(input: Input, options: AuditOptions, control: Control) {
  checkInput(input);
  const spec = parseOptions(AUDIT_OPTIONS, options);
  checkSpec({ prediction: [], ...spec });
  const { result } = await withSources(control, async (open) =>
    auditGathered(
      await gather(await open.source(input, spec, wantedBy(spec)), spec, await openValidation(open, spec)),
      spec,
      spec.quality,
      control,
    ),
  );
  return { evidence: evidenceIn(result), warnings: result.warnings };
}
