import { ADJUST_OPTION } from "../../spec/commands/audit.js";
import { BUDGET_OPTIONS, WORD_OPTIONS } from "../../spec/commands/command-options.js";
import { type Command, TEXT_OR_JSON } from "../command.js";
import { outputOf } from "../outcome.js";
import { AUDIT_SECTIONS } from "../sections.js";

export const planCommand: Command = {
  name: "plan",
  summary: "pick the rows whose checking most narrows a gap",
  everyday: [
    "group",
    "prediction",
    "label",
    "labelProxy",
    "predictionProxy",
    "givenProxy",
    "groupProxy",
    "criterion",
    "tolerance",
    "id",
    "budget",
    "untilSure",
    "keep",
    "validation",
    "out",
    "spec",
  ],
  examples: [
    'fairbound plan examples/prompts.csv --group language --prediction refused \\\n--label-proxy "judge_p>=0.5" --criterion predictive-equality \\\n--id id --budget 500 --out to-check.csv',
  ],
  input: "required",
  sections: {
    "The plan": { ...BUDGET_OPTIONS, ...TEXT_OR_JSON },
    ...AUDIT_SECTIONS,
    "For the audit that follows": { ...ADJUST_OPTION, ...WORD_OPTIONS },
  },
  readsSpec: true,
  async run(call) {
    const result = await (await import("../../tasks/plan.js")).plan(call.input, call.options, call.control);
    return outputOf(call, result, async () =>
      (await import("../../report/commands/plan.js")).planBlocks(result),
    );
  },
};
