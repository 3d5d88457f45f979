import { OUTPUT_OPTIONS } from "../../spec/commands/audit.js";
import type { Command } from "../command.js";
import { EXIT } from "../exit-status.js";
import { notesOf, outputOf } from "../outcome.js";
import { AUDIT_SECTIONS } from "../sections.js";

export const auditCommand: Command = {
  name: "audit",
  summary: "measure the gaps between groups, with or without a proxy",
  examples: [
    "fairbound audit loans.csv --group sex --prediction approved --label repaid",
    "fairbound audit posts.csv --group dialect --prediction flagged \\\n--label-proxy one_rater --label offensive --report audit.html",
    "fairbound audit --spec fairness.yaml --gate --format markdown",
  ],
  input: "required",
  sections: { ...AUDIT_SECTIONS, Output: OUTPUT_OPTIONS },
  readsSpec: true,
  async run(call) {
    const result = await (await import("../../tasks/audit.js")).audit(call.input, call.options, call.control);
    const outcome =
      call.format === "csv"
        ? {
            output: (await import("../../report/audit/tidy.js")).auditCsv(result),
            notes: notesOf(call, result),
          }
        : await outputOf(call, result, async () =>
            (await import("../../report/audit/summary.js")).auditSummary(result),
          );
    if (!result.spec.gate || result.verdict === "within") return outcome;
    return { ...outcome, status: result.verdict === "exceeds" ? EXIT.exceeds : EXIT.notAPass };
  },
};
