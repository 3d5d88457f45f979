import type { Command } from "../command.js";

export const compass: Command = {
  name: "compass",
  summary: "",
  examples: [],
  input: "required",
  sections: {},
  run: () => Promise.reject(new Error("This command is not built yet")),
};
