import type { Command } from "../command.js";

export const audit: Command = {
  name: "audit",
  summary: "",
  examples: [],
  input: "required",
  sections: {},
  run: () => Promise.reject(new Error("This command is not built yet")),
};
