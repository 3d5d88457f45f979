import { DEMO_OPTIONS } from "../../spec/commands/command-options.js";
import { type Command, TEXT_OR_JSON } from "../command.js";
import { outputOf } from "../outcome.js";

export const demoCommand: Command = {
  name: "demo",
  summary: "see a proxy mislead on real data, and a few checked rows correct it",
  examples: ["fairbound demo"],
  input: "none",
  sections: { Output: { ...DEMO_OPTIONS, ...TEXT_OR_JSON } },
  async run(call) {
    const result = await (await import("../../tasks/demo/demo.js")).demo(call.options, call.control);
    return outputOf(call, result, async () =>
      (await import("../../report/commands/demo.js")).demoBlocks(result),
    );
  },
};
