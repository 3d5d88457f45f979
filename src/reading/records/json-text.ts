// JSON text to values and back. Numbers are kept as they are written, since a double cannot hold a long id.
import { InputError } from "../../spec/input-error.js";
import { quote } from "../../spec/phrases.js";
import type { DecimalMark } from "../numbers.js";

export const MAX_NESTING = 100;

/** A number is parsed as a string that starts with this character, which Unicode reserves for a program's own use. */
const NUMBER_MARK = "\ufdd0";
const NUMBER = String.raw`-?(?:\d+(?:\.\d+)?(?:[eE][+-]?\d+)?|Infinity)|NaN`;
const TOKEN = new RegExp(String.raw`"[^"\\]*(?:\\.[^"\\]*)*"|[[\]{}]|${NUMBER}`, "g");
const MARKED_NUMBER = new RegExp(`"${NUMBER_MARK}(${NUMBER})"`, "g");

/** A number as `parseJson` gives it. */
export const jsonNumber = (written: string) => NUMBER_MARK + written;

export const isNested = (value: unknown): value is Readonly<Record<string, unknown>> =>
  typeof value === "object" && value !== null && !(value instanceof Date) && !ArrayBuffer.isView(value);

export const isRecord = (value: unknown): value is Readonly<Record<string, unknown>> =>
  isNested(value) && !Array.isArray(value);

/** The text with its numbers marked. It is refused at the first bracket that lies too deep. */
export function markNumbers(name: string, text: string): string {
  // `replace` would hold every token at once, which takes ten times the text's own memory.
  const pieces: string[] = [];
  let [depth, copied] = [0, 0];
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if (token === "[" || token === "{") depth++;
    else if (token === "]" || token === "}") depth--;
    else if (token[0] !== '"') {
      pieces.push(text.slice(copied, index), `"${NUMBER_MARK}${token}"`);
      copied = index + token.length;
    }
    if (depth <= MAX_NESTING) continue;
    throw new InputError(
      `${quote(name)} is nested over ${MAX_NESTING} levels deep. Save the rows without their deepest fields.`,
    );
  }
  return pieces.join("") + text.slice(copied);
}

/** Where the text is no JSON, this gives whatever `onFault` does. The fault's line is not always known. */
export function parseJson(name: string, text: string, onFault?: (line?: number) => unknown): unknown {
  const marked = markNumbers(name, text);
  try {
    return JSON.parse(marked);
  } catch (error) {
    const position = Number(/position (\d+)/.exec(`${error}`)?.[1]);
    return onFault?.(position < marked.length ? marked.slice(0, position).split("\n").length : undefined);
  }
}

export const writeJson = (value: unknown) => JSON.stringify(value).replace(MARKED_NUMBER, "$1");

/** A parsed value as a field's text. With a decimal comma, a number gets one, so that it keeps its value. */
export function jsonField(value: unknown, decimal?: DecimalMark): string {
  if (isNested(value)) return writeJson(value);
  const text = `${value ?? ""}`;
  if (text[0] !== NUMBER_MARK) return text;
  return decimal === "comma" ? text.slice(1).replace(".", ",") : text.slice(1);
}
