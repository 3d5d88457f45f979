// From the command line's words to a command and its options.

import version from "generated:version";
import { Option as Flag, InvalidArgumentError, Command as Parser } from "commander";
import { InputError } from "../spec/input-error.js";
import { flagOf, msg, plainText } from "../spec/message.js";
import type { Option, OptionTable } from "../spec/option.js";
import { FULL_OPTION } from "../spec/options.js";
import { listOf, quote } from "../spec/phrases.js";
import { printable } from "../spec/printable.js";
import { REMOVED_OPTIONS } from "../spec/removed.js";
import type { Call, Command } from "./command.js";

interface Invocation extends Pick<Call, "input" | "options" | "format"> {
  readonly command: Command;
  readonly full: boolean;
  readonly notes: readonly string[];
}

const SPEC_OPTION: Option = {
  type: "text",
  takes: "FILE",
  help: "these options as YAML or JSON; flags override it",
};

export function parseArguments(
  byQuestion: Readonly<Record<string, readonly Command[]>>,
  words: readonly string[],
): Promise<Invocation> {
  return new Promise((resolve) => {
    const program = new Parser("fairbound")
      .description("Audit a classifier for gaps between groups, even through a noisy proxy.")
      .version(version)
      .exitOverride()
      .configureHelp({ helpWidth: 100, subcommandTerm: (parser) => parser.name() })
      .configureOutput({ outputError: (text, write) => write(text.split("\n").map(printable).join("\n")) })
      .addHelpText("after", "\nStart with: fairbound demo\nEach command has its own --help.");
    for (const [question, commands] of Object.entries(byQuestion)) {
      for (const command of commands) {
        const parser = parserOf(program, command).helpGroup(question);
        parser.action(() => resolve(invocation(command, parser.args, parser.opts())));
      }
    }
    program.commandsGroup("How do I use a command?").helpCommand(true);
    program.parse(words, { from: "user" });
  });
}

function parserOf(program: Parser, command: Command): Parser {
  const examples = command.examples.map((example) => `  ${example.replaceAll("\n", "\n    ")}`).join("\n");
  const parser = program.command(command.name).description(command.summary);
  parser.addHelpText("after", `\nExample${command.examples.length > 1 ? "s" : ""}:\n${examples}`);
  const [name, help] = command.argument ?? [
    "[FILE...]",
    "the data: files, a folder, or - for standard input",
  ];
  if (command.input !== "none") parser.argument(name, help);
  for (const [heading, table] of Object.entries(command.sections)) {
    for (const [key, option] of Object.entries(table)) {
      if (option.takes || option.type === "flag")
        parser.addOption(flagFor(key, option).helpGroup(`${heading}:`));
    }
  }
  if (
    !parser.options.some(({ long }) => long === "--full") &&
    parser.options.some(({ long }) => long === "--format")
  )
    parser.addOption(flagFor("full", FULL_OPTION.full).helpGroup("Output:"));
  // The task refuses these, and says what to use instead.
  for (const key of Object.keys(REMOVED_OPTIONS)) parser.addOption(new Flag(flagOf(key)).hideHelp());
  if (command.readsSpec) parser.addOption(flagFor("spec", SPEC_OPTION));
  return parser;
}

function flagFor(key: string, option: Option): Flag {
  const remarks = [
    option.choices?.join(", "),
    option.many && !option.commas && "repeatable",
    option.default !== undefined && `default: ${option.default}`,
  ].filter(Boolean);
  const help = plainText(option.help) + (remarks.length > 0 ? ` (${remarks.join("; ")})` : "");
  if (option.type === "flag") return new Flag(flagOf(key), help);
  // Text that is no number is passed on, for the task to refuse in its own words.
  const typed = (text: string) =>
    option.type === "number" && text.trim() !== "" && Number.isFinite(Number(text)) ? Number(text) : text;
  return new Flag(`${flagOf(key)} <${option.takes}>`, help).argParser((text: string, earlier: unknown) => {
    if (option.many)
      return [...((earlier as unknown[]) ?? []), ...(option.commas ? text.split(",") : [text]).map(typed)];
    if (earlier !== undefined)
      throw new InvalidArgumentError("The flag takes one value, and was given twice.");
    return typed(text);
  });
}

async function invocation(
  command: Command,
  files: readonly string[],
  { spec, ...flags }: Record<string, unknown>,
): Promise<Invocation> {
  const table: OptionTable = Object.assign({}, ...Object.values(command.sections));
  const saved =
    typeof spec === "string"
      ? await (await import("../tasks/shared/spec-file.js")).optionsFromSpec(spec, table, flags)
      : { input: [], options: flags, notes: [] };
  const input = files.length > 0 ? files : saved.input;
  if (command.input === "required" && input.length === 0) {
    throw new InputError(
      `Name the data to read: fairbound ${command.name} FILE. See fairbound ${command.name} --help.`,
    );
  }
  const { format = "text", full, ...options } = saved.options;
  const formats = table.format?.choices ?? ["text"];
  if (typeof format !== "string" || !formats.includes(format)) {
    throw new InputError(msg`--format must be ${listOf(formats, "or")}, not ${quote(String(format))}.`);
  }
  return {
    command,
    input,
    options,
    format,
    full: full === true || options.theorems === true,
    notes: saved.notes,
  };
}
