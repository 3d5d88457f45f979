// A message is a list of typed parts, so that each way in can spell an option for itself: as a flag, a
// control's label or a keyword. Nothing reads finished text, in which a user's words could pass for ours.
import { shellWord } from "./phrases.js";

/** A piece of a message. `text` is how the command line spells it. */
export type MessagePart =
  /** Our own words, or a value that was put among them. */
  | { readonly kind: "text" | "value"; readonly text: string }
  | { readonly kind: "command"; readonly text: string; readonly command: string }
  /** `option` is its key. `value` is what the message suggests for it, or says was given. */
  | { readonly kind: "option"; readonly text: string; readonly option: string; readonly value?: string };

export interface Message {
  /** The text, as the command line spells it. */
  readonly message: string;
  /** The same in parts, where it names an option or a command. */
  readonly parts?: readonly MessagePart[];
}

/** A plain string names no option, and is shown everywhere as it is. */
export type Wording = string | Message;

export const plainText = (wording: Wording) => (typeof wording === "string" ? wording : wording.message);

/** The message alone, out of a string, a notice or an error. */
export function messageOf(wording: Wording): Message {
  const { message, parts }: Message = typeof wording === "string" ? { message: wording } : wording;
  return parts ? { message, parts } : { message };
}

export function messageParts(wording: Wording): readonly MessagePart[] {
  return messageOf(wording).parts ?? [{ kind: "value", text: plainText(wording) }];
}

function fromParts(all: readonly MessagePart[]): Message {
  const parts = all.filter(({ text }) => text !== "");
  const message = parts.map(({ text }) => text).join("");
  const isTyped = parts.some(({ kind }) => kind === "option" || kind === "command");
  // A message that strays into an untagged template still reads well on the command line.
  return Object.defineProperty(isTyped ? { message, parts } : { message }, "toString", {
    value: () => message,
  });
}

export function flagOf(key: string): string {
  return `--${key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
}

function keyOfFlag(flag: string): string {
  return flag.replace(/^--/, "").replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());
}

/** Stands for an interpolation while the literal text around it is read. */
const HOLE = "\0";
/** An option's value is quoted, or runs to the end of its word or to a second interpolation, without closing punctuation. */
const VALUE = String.raw`(?:"[^"]*"|\S+?(?=[.,;:)]*(?:\s|$|(?<=\0|\.)\0)))`;
const TOKEN = new RegExp(
  String.raw`(\0|\bfairbound [a-z][a-z-]*|(?<![\w-])--[a-z]+(?:-[a-z]+)*(?:(?:=| (?=[\0"]|[A-Z]+\b))${VALUE})?)`,
);
const COMMAND_NAMES =
  /^fairbound (app|apply|audit|bound|compare|compass|count|demo|impact|plan|rebalance|simulate|stand-ins|subgroups|thresholds|trend)$/;

/**
 * Writes a message. Options and commands are found in the literal text alone, so an interpolated string is
 * never taken for one. An interpolated message keeps its parts. A line break reads as a space.
 *
 * @example
 * msg`--id ${quote(id)} is blank. Name another with --id COL, or say --decimal=comma.`
 * // An option's value is an interpolation after it, a placeholder in capitals, or a word after `=`.
 */
export function msg(
  literals: TemplateStringsArray,
  ...values: readonly (Wording | number | undefined)[]
): Message {
  const waiting: Wording[] = [];
  const literal = literals.reduce((before, after, index) => {
    const value = values[index - 1] ?? "";
    // An option named at run time is read with the literal text, since a value may follow it.
    if (typeof value === "object" && isBareOption(value)) return before + value.message + after;
    waiting.push(typeof value === "number" ? `${value}` : value);
    return before + HOLE + after;
  });
  const next = () => waiting.shift() ?? "";
  const tokens = literal.replace(/\s*\n\s*/g, " ").split(TOKEN);
  return fromParts(
    tokens.flatMap((text, index): readonly MessagePart[] => {
      if (text === HOLE) return messageParts(next());
      const [, command] = COMMAND_NAMES.exec(text) ?? [];
      if (command) return [{ kind: "command", text, command }];
      return index % 2 && text.startsWith("--") ? [optionPart(text, next)] : [{ kind: "text", text }];
    }),
  );
}

const isBareOption = ({ parts: [first, second] = [] }: Message) =>
  first?.kind === "option" && first.text === flagOf(first.option) && !second;

function optionPart(token: string, next: () => Wording): MessagePart {
  const [flag = "", literal] = token.split(/[ =](.*)/);
  const option = keyOfFlag(flag);
  if (literal === undefined) return { kind: "option", text: flag, option };
  const written = literal.replaceAll(HOLE, () => plainText(next()));
  const part = { kind: "option", text: `${flag} ${written}`, option } as const;
  const isPlaceholder = /^[A-Z=,]+$/.test(literal);
  return isPlaceholder ? part : { ...part, value: written.replace(/^"(.*)"$/s, "$1") };
}

/**
 * An option that is known only at run time, by its key or flag. A value is quoted for pasting into a shell.
 * A message, such as "--id, in the validation file", already names its option and is returned as it is.
 */
export function mention(name: Wording, value?: string): Message {
  if (typeof name !== "string") return name;
  const option = keyOfFlag(name);
  if (value === undefined) return fromParts([{ kind: "option", text: flagOf(option), option }]);
  const text = `${flagOf(option)}${value.startsWith("-") ? "=" : " "}${shellWord(value)}`;
  return fromParts([{ kind: "option", text, option, value }]);
}

/** As `Array.join`, but without the items that are empty or false. */
export function joinMessages(all: readonly (Wording | false)[], separator = " "): Message {
  const items = all.flatMap((item) => item || []);
  return fromParts(
    items.flatMap((item, index) => [{ kind: "text", text: index ? separator : "" }, ...messageParts(item)]),
  );
}

/** As `listOf`: "a, b and c". */
export function listMessages(items: readonly Wording[], conjunction = "and"): Message {
  const last = items.slice(-1);
  return joinMessages(
    items.length > 1 ? [joinMessages(items.slice(0, -1), ", "), ...last] : last,
    ` ${conjunction} `,
  );
}
