import { rowsSection } from "../../report/accounting.js";
import { title } from "../../report/blocks.js";
import { COUNT_OUT } from "../../spec/commands/command-options.js";
import { type Command, TEXT_OR_JSON } from "../command.js";
import { outputOf } from "../outcome.js";
import { AUDIT_SECTIONS } from "../sections.js";

export const countCommand: Command = {
  name: "count",
  summary: "save an audit's counts, to audit many days or sites together",
  everyday: ["group", "prediction", "label", "where", "date", "out", "spec"],
  examples: [
    "fairbound count examples/loans.csv --group sex --prediction approved \\\n--out loans.counts.json",
    "fairbound audit loans.counts.json",
  ],
  input: "required",
  sections: { Output: { ...COUNT_OUT, ...TEXT_OR_JSON }, ...AUDIT_SECTIONS },
  readsSpec: true,
  async run(call) {
    const result = await (await import("../../tasks/count.js")).count(call.input, call.options, call.control);
    return outputOf(call, result, () => [title(`Saved the counts in ${result.out}`), ...rowsSection(result)]);
  },
};
