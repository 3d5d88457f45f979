import type { Control } from "../counts/query/control.js";
import type { TextStyle } from "../report/render/terminal.js";
import type { OptionTable } from "../spec/option.js";

/** What a command is run with. */
export interface Call {
  /** The files named on the command line, or else in the spec. */
  readonly input: readonly string[];
  /** The spec file's keys with the flags on top, less `format`. The task checks them. */
  readonly options: Readonly<Record<string, unknown>>;
  /** `--format`, checked against the command's own choices. */
  readonly format: string;
  /** `--screen`, which help does not list: the JSON also holds the text's pieces, for a client to spell. */
  readonly screen: boolean;
  readonly style: TextStyle;
  readonly control: Control;
}

/** What a command hands back. Nothing is printed before this, so a failure leaves standard output empty. */
export interface CommandOutput {
  readonly output: string;
  /** Lines for standard error: warnings, and the names of files written. */
  readonly notes?: readonly string[];
  readonly status?: number;
}

/** One command. `run` imports its task when called, so that `--help` loads none of them. */
export interface Command {
  readonly name: string;
  readonly summary: string;
  /** The keys of the options that `-h` shows, in order. */
  readonly everyday: readonly string[];
  /** They run in order, beside the `examples` folder. */
  readonly examples: readonly string[];
  readonly input: "required" | "optional" | "none";
  /** The name and help of its words, where they are not files of data. */
  readonly argument?: readonly [name: string, help: string];
  /** The flags under each heading of `--help`. */
  readonly sections: Readonly<Record<string, OptionTable>>;
  /** It takes `--spec`. Keys of an audit's spec that are not among its flags are set aside, with a note. */
  readonly readsSpec?: true;
  run(call: Call): Promise<CommandOutput>;
}

export const TEXT_OR_JSON = {
  format: { type: "choice", takes: "FORMAT", choices: ["text", "json"], help: "what to print" },
} as const satisfies OptionTable;
