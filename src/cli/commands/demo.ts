import { DEMO_OPTIONS } from "../../spec/commands/command-options.js";
import { InputError } from "../../spec/input-error.js";
import { listOf, quote } from "../../spec/phrases.js";
import { type Command, TEXT_OR_JSON } from "../command.js";
import { outputOf } from "../outcome.js";

const DEMOS = new Map<string, Command["run"]>([
  [
    "tweets",
    async (call) => {
      const result = await (await import("../../tasks/demo/tweets.js")).tweetDemo(call.options, call.control);
      return outputOf(call, result, async () =>
        (await import("../../report/commands/demo-tweets.js")).tweetDemoBlocks(result),
      );
    },
  ],
  [
    "groups",
    async (call) => {
      const result = await (await import("../../tasks/demo/groups.js")).groupDemo(call.options, call.control);
      return outputOf(call, result, async () =>
        (await import("../../report/commands/demo-groups.js")).groupDemoBlocks(result),
      );
    },
  ],
]);

export const demoCommand: Command = {
  name: "demo",
  summary: "see a proxy mislead on real data (tweets or groups), and checked rows correct it",
  everyday: ["out", "report"],
  examples: ["fairbound demo", "fairbound demo groups"],
  input: "optional",
  argument: ["[NAME]", "tweets (the default) or groups"],
  sections: { Output: { ...DEMO_OPTIONS, ...TEXT_OR_JSON } },
  async run(call) {
    const name = call.input.join(" ") || "tweets";
    const run = DEMOS.get(name);
    if (!run)
      throw new InputError(`There is no demo ${quote(name)}. Choose ${listOf([...DEMOS.keys()], "or")}.`);
    return run(call);
  },
};
