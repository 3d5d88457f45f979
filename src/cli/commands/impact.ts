import type { Command } from "../command.js";

export const impact: Command = {
  name: "impact",
  summary: "",
  examples: [],
  input: "required",
  sections: {},
  run: () => Promise.reject(new Error("This command is not built yet")),
};
