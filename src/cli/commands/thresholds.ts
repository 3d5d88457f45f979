import type { Command } from "../command.js";

export const thresholds: Command = {
  name: "thresholds",
  summary: "",
  examples: [],
  input: "required",
  sections: {},
  run: () => Promise.reject(new Error("This command is not built yet")),
};
