import { BOUND_OPTIONS } from "../../spec/commands/command-options.js";
import { type Command, TEXT_OR_JSON } from "../command.js";
import { outputOf } from "../outcome.js";

export const boundCommand: Command = {
  name: "bound",
  summary: "how far a proxy of some quality can move a gap; needs no data",
  everyday: ["precision", "recall", "diagonal", "closeness", "independence", "format"],
  examples: ["fairbound bound --precision 0.95,0.93 --recall 0.9,0.91 \\\n--diagonal 0.2 --closeness 0.2"],
  input: "none",
  sections: { "The proxy": BOUND_OPTIONS, Output: TEXT_OR_JSON },
  async run(call) {
    const result = (await import("../../proxy/paper/calculator.js")).bound(call.options);
    return outputOf(call, result, async () =>
      (await import("../../report/commands/calculator.js")).boundBlocks(result),
    );
  },
};
