import { COMPARE_OUTPUT, COMPARED_MODELS } from "../../spec/commands/compare.js";
import { GROUP_OPTIONS, MODEL_OPTIONS } from "../../spec/options.js";
import type { Command } from "../command.js";
import { EXIT } from "../exit-status.js";
import { outputOf } from "../outcome.js";
import { AUDIT_SECTIONS } from "../sections.js";

const fromAudit = Object.entries(AUDIT_SECTIONS).filter(
  ([, table]) => table !== MODEL_OPTIONS && table !== GROUP_OPTIONS,
);

export const compareCommand: Command = {
  name: "compare",
  summary: "say whether a new model narrowed each gap, and at whose cost",
  examples: [
    "fairbound compare loans.csv --group sex --baseline approved --prediction approved_v2 --label repaid",
    'fairbound compare loans.csv --group sex --baseline "old>=0.5" --score new --threshold 0.6 \\\n--criterion demographic-parity --tolerance 0.02 --gate --format markdown',
    "fairbound compare homes.csv --group area --baseline old_price --predicted new_price --actual sold_for",
  ],
  input: "required",
  sections: {
    "The two models (COND is hired, risk=Medium,High, decile>=5 or risk>p97)": COMPARED_MODELS,
    Groups: GROUP_OPTIONS,
    ...Object.fromEntries(fromAudit),
    Output: COMPARE_OUTPUT,
  },
  readsSpec: true,
  async run(call) {
    const result = await (await import("../../tasks/jobs/compare.js")).compare(
      call.input,
      call.options,
      call.control,
    );
    const outcome = await outputOf(call, result, async () =>
      (await import("../../report/compare/summary.js")).compareSummary(result, {
        markdown: call.format === "markdown",
        full: call.style.full,
      }),
    );
    if (!result.spec.gate || result.gate === "within") return outcome;
    return { ...outcome, status: result.gate === "exceeds" ? EXIT.exceeds : EXIT.notAPass };
  },
};
