import type { Command } from "../command.js";

export const count: Command = {
  name: "count",
  summary: "",
  examples: [],
  input: "required",
  sections: {},
  run: () => Promise.reject(new Error("This command is not built yet")),
};
