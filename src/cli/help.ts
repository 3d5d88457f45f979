// What the help says. `-h` is the short help, which fits a small terminal, and `--help` is all of it.

import { plainText } from "../spec/message.js";
import type { Option } from "../spec/option.js";
import { FULL_OPTION } from "../spec/options.js";
import type { Command } from "./command.js";

/** The heading of the commands that the short help leaves out. */
export const CALCULATORS = "What does the theory allow? (calculators that read no data)";

/** A longer list of choices is cut in the short help. */
const FEW_CHOICES = 5;

const SPEC_OPTION: Option = {
  type: "text",
  takes: "FILE",
  help: "these options as YAML or JSON; any given here override it",
};

interface ListedFlag {
  readonly key: string;
  readonly option: Option;
  /** Null for a flag that works, but is not shown. */
  readonly heading: string | null;
}

/** All of a command's flags, in the order of its help. */
export function listedFlags({ sections, readsSpec, everyday }: Command, isShort: boolean): ListedFlag[] {
  const flags = Object.entries(sections).flatMap(([heading, table]) =>
    Object.entries(table)
      .filter(([, option]) => option.takes || option.type === "flag")
      .map(([key, option]): ListedFlag => ({ key, option, heading })),
  );
  const has = (name: string) => flags.some(({ key }) => key === name);
  if (has("format") && !has("full")) flags.push({ key: "full", option: FULL_OPTION.full, heading: "Output" });
  if (readsSpec) flags.push({ key: "spec", option: SPEC_OPTION, heading: "Options" });
  if (!isShort) return flags;
  return flags
    .map((flag) => ({ ...flag, heading: everyday.includes(flag.key) ? "Options" : null }))
    .sort((first, second) => everyday.indexOf(first.key) - everyday.indexOf(second.key));
}

export function flagHelp({ help, choices, many, commas, default: usual }: Option, isShort: boolean): string {
  const isCut = isShort && choices && choices.length > FEW_CHOICES;
  const remarks = [
    isCut ? `such as ${choices[0]}` : choices?.join(", "),
    many && !commas && "repeatable",
    usual !== undefined && `default: ${usual}`,
  ].filter(Boolean);
  return plainText(help) + (remarks.length > 0 ? ` (${remarks.join("; ")})` : "");
}

export function commandFooter(command: Command, isShort: boolean): string {
  const shown = listedFlags(command, isShort).filter(({ heading }) => heading !== null);
  const hasConditions = isShort && shown.some(({ option }) => option.type === "condition");
  return [
    ...(hasConditions
      ? ["", "COND is a column of yes or no, or a test: risk=Medium,High or decile>=5."]
      : []),
    "",
    command.examples.length > 1 ? "Examples:" : "Example:",
    ...command.examples.map((example) => `  ${example.replaceAll("\n", "\n    ")}`),
  ].join("\n");
}

export function programFooter(isShort: boolean): string {
  return [
    "",
    "Start with: fairbound demo",
    "Each command has its own -h and --help.",
    ...(isShort ? ["fairbound --help also lists the calculators for the theory of proxies."] : []),
  ].join("\n");
}
