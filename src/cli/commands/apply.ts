import { isDoubt } from "../../counts/clean/doubts.js";
import { rowsSection } from "../../report/accounting.js";
import { caution, say, title } from "../../report/blocks.js";
import { FILE_OPTIONS } from "../../spec/commands/command-options.js";
import { APPLY_OWN } from "../../spec/commands/thresholds.js";
import { counted, thousands } from "../../spec/phrases.js";
import { type Command, TEXT_OR_JSON } from "../command.js";
import { outputOf } from "../outcome.js";
import { READING } from "../sections.js";

export const applyCommand: Command = {
  name: "apply",
  summary: "decide new rows by a saved threshold rule",
  everyday: ["rule", "column", "out", "format"],
  examples: [
    "fairbound thresholds examples/loans.csv --group sex --score score \\\n--label repaid --criterion equal-opportunity --out rule.json",
    "fairbound apply examples/loans.csv --rule rule.json --out decided.csv",
  ],
  input: "required",
  sections: { "The rule": { ...APPLY_OWN, ...TEXT_OR_JSON }, [READING]: FILE_OPTIONS },
  async run(call) {
    const result = await (await import("../../tasks/remedies/apply.js")).apply(
      call.input,
      call.options,
      call.control,
    );
    return outputOf(call, result, () => [
      title(`The rule says yes to ${counted(result.selected, "row")}`),
      ...result.warnings.flatMap((notice) => (isDoubt(notice) ? caution(notice.message) : [])),
      say(
        `The decisions are in the column "${result.column}" of ${result.out}. Left blank for lack of a score or a group: ${thousands(result.undecided)}.`,
      ),
      ...rowsSection(result),
    ]);
  },
};
