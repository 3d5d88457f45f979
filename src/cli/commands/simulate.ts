import type { Command } from "../command.js";

export const simulate: Command = {
  name: "simulate",
  summary: "",
  examples: [],
  input: "required",
  sections: {},
  run: () => Promise.reject(new Error("This command is not built yet")),
};
