// How a report that is shown in the app names options and commands.
import type { Speller } from "../../report/for-readers.js";
import { labelOf } from "./labels.js";

const COMMANDS: Readonly<Record<string, string>> = { audit: "an audit", plan: "“Check rows”" };

export const spelledOnPage: Speller = (part) => {
  if (part.kind === "option")
    return `“${labelOf(part.option)}”${part.value === undefined ? "" : ` (${part.value})`}`;
  return (part.kind === "command" && COMMANDS[part.command]) || part.text;
};
