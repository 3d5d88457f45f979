import type { Condition } from "./condition.js";
import type { Wording } from "./message.js";

/** One step of the compass: what was asked, and what the user answered. */
export interface Reason {
  readonly question: string;
  readonly answer: string;
}

/** `0.9`, a range `"0.85..1"`, `"GROUP=0.9"`, or an object from group to number or range. */
export type WrittenQuality = number | string | Readonly<Record<string, number | string>>;

/** The value of each type of option. */
interface Values {
  flag: boolean;
  text: string;
  number: number;
  choice: string;
  condition: Condition;
  quality: WrittenQuality;
  /** A file's path, or its rows. */
  table: string | readonly object[];
  reason: Reason;
}

/**
 * One option, as data. A command's flags, its library options, the spec file's keys and their JSON Schema
 * are all read from tables of these. The key `minRatio` is the flag `--min-ratio`.
 */
export interface Option {
  readonly type: keyof Values;
  readonly help: Wording;
  /** The value's name in help, such as `COL`. An option with none, unless a flag, is for specs only. */
  readonly takes?: string;
  /** Repeatable. A spec gives one value or a list. */
  readonly many?: true;
  /** On the command line, one flag may also hold the list, split at commas. */
  readonly commas?: true;
  readonly choices?: readonly string[];
  readonly min?: number;
  readonly max?: number;
  /** `min` and `max` themselves are not allowed. */
  readonly open?: true;
  readonly whole?: true;
  readonly default?: number | string;
}

export type OptionTable = Readonly<Record<string, Option>>;

type One<O extends Option> = O extends { choices: readonly (infer Choice)[] } ? Choice : Values[O["type"]];
type Written<O extends Option> = O extends { many: true } ? One<O> | readonly One<O>[] : One<O>;
type Parsed<O extends Option> = O extends { many: true } ? readonly One<O>[] : One<O>;
type Defaulted<T extends OptionTable> = {
  [K in keyof T]: T[K] extends { default: unknown } ? K : never;
}[keyof T];

/** Options as a user writes them. */
export type OptionsOf<T extends OptionTable> = { readonly [K in keyof T]?: Written<T[K]> };

/** Options once checked: defaults are filled in, and repeatable ones are lists. */
export type SettingsOf<T extends OptionTable> = { readonly [K in keyof T]?: Parsed<T[K]> } & {
  readonly [K in Defaulted<T>]: Parsed<T[K]>;
};

/** Some keys of an option table, or of options. */
export function pick<T extends object, K extends keyof T>(table: T, keys: readonly K[]): Pick<T, NoInfer<K>> {
  return Object.fromEntries(keys.filter((key) => key in table).map((key) => [key, table[key]])) as Pick<T, K>;
}
