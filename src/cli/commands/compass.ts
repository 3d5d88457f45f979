import { COMPASS_DATA, COMPASS_OWN } from "../../spec/commands/command-options.js";
import { READING_OPTIONS } from "../../spec/options.js";
import { type Command, TEXT_OR_JSON } from "../command.js";
import { outputOf } from "../outcome.js";
import { READING } from "../sections.js";

export const compassCommand: Command = {
  name: "compass",
  summary: "choose a definition of fairness by answering a few questions",
  everyday: ["answer", "out", "group", "prediction", "label", "format"],
  examples: [
    "fairbound compass --out fairness.yaml",
    "fairbound compass --answer policy=no --answer base-rates=no --format json",
  ],
  input: "optional",
  sections: {
    Answering: { ...COMPASS_OWN, ...TEXT_OR_JSON },
    "With data": COMPASS_DATA,
    [READING]: READING_OPTIONS,
  },
  async run(call) {
    const talks =
      process.stdin.isTTY && process.stderr.isTTY && call.format === "text" && !call.options.answer;
    const control = { ...call.control, ask: talks ? (await import("../prompt.js")).ask : undefined };
    const result = await (await import("../../tasks/compass/compass.js")).compass(
      call.input.length > 0 ? call.input : null,
      call.options,
      control,
    );
    return outputOf(call, result, async () =>
      (await import("../../report/commands/compass.js")).compassBlocks(result),
    );
  },
};
