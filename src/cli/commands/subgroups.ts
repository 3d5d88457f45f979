import {
  SEARCH_OPTIONS,
  SEARCH_OUTPUT_OPTIONS,
  SEARCHED_MODEL_OPTIONS,
  UNSEARCHABLE_OPTIONS,
} from "../../spec/commands/subgroups.js";
import { READING_OPTIONS, ROW_OPTIONS, VERDICT_OPTIONS } from "../../spec/options.js";
import type { Command } from "../command.js";
import { EXIT } from "../exit-status.js";
import { outputOf } from "../outcome.js";
import { READING } from "../sections.js";

export const subgroupsCommand: Command = {
  name: "subgroups",
  summary: "find the combinations of attributes that differ most from everyone else",
  examples: [
    "fairbound subgroups loans.csv --group sex --group age --group region --prediction approved",
    "fairbound subgroups loans.csv --group sex --group age --prediction approved \\\n--label repaid --metric falseNegativeRate --report subgroups.html",
  ],
  input: "required",
  sections: {
    "The search": SEARCH_OPTIONS,
    "The model": SEARCHED_MODEL_OPTIONS,
    Rows: ROW_OPTIONS,
    Judging: VERDICT_OPTIONS,
    [READING]: READING_OPTIONS,
    Output: SEARCH_OUTPUT_OPTIONS,
    "Refused, and why": UNSEARCHABLE_OPTIONS,
  },
  readsSpec: true,
  async run(call) {
    const { subgroups } = await import("../../tasks/jobs/subgroups.js");
    const result = await subgroups(call.input, call.options, call.control);
    const outcome = await outputOf(call, result, async () =>
      (await import("../../report/subgroups/summary.js")).searchSummary(result),
    );
    if (!result.spec.gate || result.verdict === "within") return outcome;
    return { ...outcome, status: result.verdict === "exceeds" ? EXIT.exceeds : EXIT.notAPass };
  },
};
