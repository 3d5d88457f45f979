import { BOUND_OPTIONS, SIMULATE_FILE_OPTIONS } from "../../spec/commands/command-options.js";
import { pick } from "../../spec/option.js";
import { type Command, TEXT_OR_JSON } from "../command.js";
import { outputOf } from "../outcome.js";

export const simulateCommand: Command = {
  name: "simulate",
  summary: "draw random worlds, and set the proxy's error beside its bounds",
  everyday: ["precision", "recall", "diagonal", "closeness", "runs", "figures", "format"],
  examples: ["fairbound simulate --precision 0.95,0.93 --recall 0.9,0.91 --runs 10000"],
  input: "none",
  sections: {
    "The proxy": BOUND_OPTIONS,
    "The draws": { ...pick(SIMULATE_FILE_OPTIONS, ["runs", "seed", "figures"]), ...TEXT_OR_JSON },
  },
  async run(call) {
    const result = await (await import("../../tasks/simulate.js")).simulate(call.options);
    return outputOf(call, result, async () =>
      (await import("../../report/commands/calculator.js")).simulationBlocks(result),
    );
  },
};
