import type { Command } from "../command.js";

export const bound: Command = {
  name: "bound",
  summary: "",
  examples: [],
  input: "required",
  sections: {},
  run: () => Promise.reject(new Error("This command is not built yet")),
};
