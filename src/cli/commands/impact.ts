import { IMPACT_OWN, IMPACT_PROXY, IMPACT_SUMMARY } from "../../spec/commands/impact.js";
import { READING_OPTIONS, SELECTION_REPORT_OPTIONS } from "../../spec/options.js";
import { type Command, TEXT_OR_JSON } from "../command.js";
import { outputOf } from "../outcome.js";
import { READING } from "../sections.js";

export const impactCommand: Command = {
  name: "impact",
  summary: "impact ratios for a hiring audit under New York City's Local Law 144",
  examples: [
    "fairbound impact applicants.xlsx --group sex --group race --prediction hired",
    "fairbound impact totals.csv --group race --count applicants --selected selected",
  ],
  input: "required",
  sections: {
    "The tables": IMPACT_OWN,
    "An inferred group": IMPACT_PROXY,
    "The published summary (--system names the tool, and --author the auditor)": IMPACT_SUMMARY,
    [READING]: READING_OPTIONS,
    Output: {
      format: { ...TEXT_OR_JSON.format, choices: ["text", "json", "markdown"] },
      ...SELECTION_REPORT_OPTIONS,
    },
  },
  readsSpec: true,
  async run(call) {
    const result = await (await import("../../tasks/impact.js")).impact(
      call.input,
      call.options,
      call.control,
    );
    return outputOf(call, result, async () =>
      (await import("../../report/impact/page.js")).impactSummary(result),
    );
  },
};
