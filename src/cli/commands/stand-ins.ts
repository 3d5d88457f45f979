import type { Command } from "../command.js";

export const standIns: Command = {
  name: "stand-ins",
  summary: "",
  examples: [],
  input: "required",
  sections: {},
  run: () => Promise.reject(new Error("This command is not built yet")),
};
