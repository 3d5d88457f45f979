import { FILE_OPTIONS, STAND_IN_OWN } from "../../spec/commands/command-options.js";
import { type Command, TEXT_OR_JSON } from "../command.js";
import { outputOf } from "../outcome.js";
import { READING } from "../sections.js";

export const standInsCommand: Command = {
  name: "stand-ins",
  summary: "rank the columns by how much they reveal about a group",
  everyday: ["group", "bands", "where", "format"],
  examples: ["fairbound stand-ins examples/loans.csv --group sex"],
  input: "required",
  sections: { Groups: { ...STAND_IN_OWN, ...TEXT_OR_JSON }, [READING]: FILE_OPTIONS },
  async run(call) {
    const result = await (await import("../../tasks/remedies/stand-ins.js")).standIns(
      call.input,
      call.options,
      call.control,
    );
    return outputOf(call, result, async () =>
      (await import("../../report/commands/remedies.js")).standInBlocks(result),
    );
  },
};
