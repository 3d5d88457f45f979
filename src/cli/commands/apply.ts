import type { Command } from "../command.js";

export const apply: Command = {
  name: "apply",
  summary: "",
  examples: [],
  input: "required",
  sections: {},
  run: () => Promise.reject(new Error("This command is not built yet")),
};
