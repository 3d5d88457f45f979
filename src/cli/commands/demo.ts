import type { Command } from "../command.js";

export const demo: Command = {
  name: "demo",
  summary: "",
  examples: [],
  input: "required",
  sections: {},
  run: () => Promise.reject(new Error("This command is not built yet")),
};
