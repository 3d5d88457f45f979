import type { Command } from "../command.js";

export const plan: Command = {
  name: "plan",
  summary: "",
  examples: [],
  input: "required",
  sections: {},
  run: () => Promise.reject(new Error("This command is not built yet")),
};
