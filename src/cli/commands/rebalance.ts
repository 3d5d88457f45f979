import type { Command } from "../command.js";

export const rebalance: Command = {
  name: "rebalance",
  summary: "",
  examples: [],
  input: "required",
  sections: {},
  run: () => Promise.reject(new Error("This command is not built yet")),
};
