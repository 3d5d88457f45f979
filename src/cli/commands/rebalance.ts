import { FILE_OPTIONS, REBALANCE_OWN } from "../../spec/commands/command-options.js";
import { type Command, TEXT_OR_JSON } from "../command.js";
import { outputOf } from "../outcome.js";
import { READING } from "../sections.js";

export const rebalanceCommand: Command = {
  name: "rebalance",
  summary: "weight or resample training rows, so that group and label are independent",
  everyday: ["group", "label", "to", "method", "out", "format"],
  examples: ["fairbound rebalance examples/loans.csv --group sex --label repaid \\\n--out weighted.csv"],
  input: "required",
  sections: { Rebalancing: { ...REBALANCE_OWN, ...TEXT_OR_JSON }, [READING]: FILE_OPTIONS },
  async run(call) {
    const result = await (await import("../../tasks/remedies/rebalance.js")).rebalance(
      call.input,
      call.options,
      call.control,
    );
    return outputOf(call, result, async () =>
      (await import("../../report/commands/remedies.js")).rebalanceBlocks(result),
    );
  },
};
