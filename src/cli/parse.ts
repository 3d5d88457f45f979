// From the command line's words to a command and its options.

import version from "generated:version";
import { Option as Flag, InvalidArgumentError, Command as Parser } from "commander";
import { InputError } from "../spec/input-error.js";
import { flagOf, msg } from "../spec/message.js";
import type { Option, OptionTable } from "../spec/option.js";
import { listOf, quote } from "../spec/phrases.js";
import { printable } from "../spec/printable.js";
import { REMOVED_OPTIONS } from "../spec/removed.js";
import type { Call, Command } from "./command.js";
import { CALCULATORS, commandFooter, flagHelp, listedFlags, programFooter } from "./help.js";

interface Invocation extends Pick<Call, "input" | "options" | "format" | "screen"> {
  readonly command: Command;
  readonly full: boolean;
  readonly notes: readonly string[];
}

export function parseArguments(
  byQuestion: Readonly<Record<string, readonly Command[]>>,
  words: readonly string[],
): Promise<Invocation> {
  return new Promise((resolve) => {
    const isShort = words.length === 0 || (words.includes("-h") && !words.includes("--help"));
    const program = new Parser("fairbound")
      .description("Audit a model for gaps between groups, even through a noisy proxy.")
      .version(version, undefined, "print the version")
      .helpOption("-h, --help", "-h shows the everyday part, and --help all")
      .exitOverride()
      .configureHelp({ helpWidth: isShort ? 80 : 100, subcommandTerm: (parser) => parser.name() })
      .configureOutput({ outputError: (text, write) => write(text.split("\n").map(printable).join("\n")) })
      .addHelpText("after", programFooter(isShort));
    for (const [question, commands] of Object.entries(byQuestion)) {
      for (const command of commands) {
        const parser = program.command(command.name, { hidden: isShort && question === CALCULATORS });
        describe(parser.helpGroup(question), command, isShort);
        parser.action(() => resolve(invocation(command, parser.args, parser.opts())));
      }
    }
    program.commandsGroup("How do I use a command?").helpCommand("help", "show all of a command's flags");
    program.parse(words, { from: "user" });
  });
}

function describe(parser: Parser, command: Command, isShort: boolean): void {
  const [name, help] = command.argument ?? [
    "[FILE...]",
    "the data: files, a folder, or - for standard input",
  ];
  parser.description(command.summary).addHelpText("after", () => commandFooter(command, isShort));
  if (command.input !== "none") parser.argument(name, help);
  for (const { key, option, heading } of listedFlags(command, isShort)) {
    const flag = flagFor(key, option, flagHelp(option, isShort));
    parser.addOption(heading === null ? flag.hideHelp() : flag.helpGroup(`${heading}:`));
  }
  parser.addOption(new Flag("--screen").hideHelp());
  // The task refuses these, and says what to use instead.
  for (const key of Object.keys(REMOVED_OPTIONS)) parser.addOption(new Flag(flagOf(key)).hideHelp());
}

function flagFor(key: string, option: Option, help: string): Flag {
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
  { spec, screen, ...flags }: Record<string, unknown>,
): Promise<Invocation> {
  const table: OptionTable = Object.assign({}, ...Object.values(command.sections));
  const saved =
    typeof spec === "string"
      ? await (await import("../tasks/shared/spec-file.js")).optionsFromSpec(spec, table, flags)
      : { input: [], options: flags, notes: [] };
  const input = files.length > 0 ? files : saved.input;
  if (command.input === "required" && input.length === 0) {
    throw new InputError(
      `Name the data to read: fairbound ${command.name} FILE. See fairbound ${command.name} -h.`,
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
    screen: screen === true,
    full: full === true || options.theorems === true,
    notes: saved.notes,
  };
}
