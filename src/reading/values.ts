// What a field's text means, whatever its spelling.

import { groupBy } from "../collections/group-by.js";
import { DEFAULT_MISSING } from "../spec/missing-words.js";
import { byCodePoint, fold } from "../spec/names.js";
import type { ReadingSettings } from "../spec/options.js";
import { parseAmount } from "./amounts.js";
import { parseNumber } from "./numbers.js";

/** Two spellings are one value when this is equal: `Female` and ` female `, or `1`, `1.0` and `1.00e+00`. */
export function canonical(text: string): string {
  // Spark and Python write a decimal zero with 18 places as 0E-18.
  return fold(text).replace(/^(-?\d+)(\.0+|,00?|([.,]0+)?e\+00?|(?<=^0)e-\d+)$/, "$1");
}

/** The options that say what values mean. `unknown` lists group values to read as missing. */
export type ValueSettings = Pick<ReadingSettings, "missing" | "alsoMissing" | "accept"> & {
  readonly unknown?: readonly string[];
};

/** The values that mean missing, besides a blank. */
export function missingValues({
  missing = DEFAULT_MISSING,
  alsoMissing = [],
  accept = [],
}: ValueSettings): string[] {
  const real = new Set(accept.map(canonical));
  return [...missing.filter((value) => !real.has(canonical(value))), ...alsoMissing];
}

/** Returns a test for missing values. A blank is always one, and a number matches however it is written. */
export function missingTest(
  missing: readonly string[] = DEFAULT_MISSING,
): (raw: string | number | null) => boolean {
  const spellings = new Set(["", ...missing.map(canonical)]);
  // 0/0 gives a NaN with its sign bit set, which engines print.
  if (spellings.has("nan")) spellings.add("-nan");
  const readings = (text: string) =>
    [parseAmount(text, "point"), parseAmount(text, "comma")].filter((value) => value !== null);
  const numbers = new Set(missing.flatMap(readings));
  return (raw) =>
    raw === null ||
    (typeof raw === "string" &&
      (spellings.has(canonical(raw)) ||
        (numbers.size > 0 && readings(raw).some((value) => numbers.has(value)))));
}

/** Returns a test for texts that match one of `wordings`, whatever their case and punctuation. A final `*` matches any ending. */
export function wordingTest(wordings: readonly string[]): (text: string) => boolean {
  const words = (text: string) =>
    `${fold(text)
      .replace(/['’]/g, "")
      .replace(/[^\p{L}\p{N}]+/gu, " ")
      .trim()} `;
  const whole = new Set(wordings.map(words));
  const starts = wordings.filter((wording) => wording.endsWith("*")).map(words);
  const matches = (text: string) =>
    (words(text) !== " " && whole.has(words(text))) || starts.some((start) => words(text).startsWith(start));
  // Exports often join several, as in "Unknown/Declined" and "Other or unknown".
  return (text) => {
    const parts = text.split(/[/,&(]| - | or | and /i);
    return (
      matches(text) ||
      (parts.some(matches) && parts.every((part) => matches(part) || /^others? $/.test(words(part))))
    );
  };
}

/** One value, however it is spelled: a number, or else its canonical text. */
export const identityOf = (text: string) => parseNumber(text, null) ?? canonical(text);

const YES = ["1", "+1", "true", "yes", "y", "t"];
const NO = ["0", "-0", "-1", "false", "no", "n", "f"];

export function yesOrNo(text: string): boolean | null {
  const value = canonical(text);
  if (YES.includes(value)) return true;
  return NO.includes(value) ? false : null;
}

/** Whether every value is a yes or a no. A column with both 0 and -1 is a scale of three steps instead. */
export function isYesNo(texts: readonly string[]): boolean {
  const values = texts.map(canonical);
  return values.every((value) => yesOrNo(value) !== null) && !(values.includes("0") && values.includes("-1"));
}

/** The spellings of each value, commonest first and then by code point. The first is the value's name. */
export function spellingsOf(rowsBySpelling: Iterable<readonly [string, number]>): Map<string, string[]> {
  const tidied = groupBy(rowsBySpelling, ([spelling]) => spelling);
  const ranked = [...tidied]
    .map(([spelling, entries]) => ({ spelling, rows: entries.reduce((total, [, rows]) => total + rows, 0) }))
    .sort((first, second) => second.rows - first.rows || byCodePoint(first.spelling, second.spelling));
  const byValue = groupBy(ranked, ({ spelling }) => canonical(spelling));
  return new Map([...byValue].map(([value, entries]) => [value, entries.map(({ spelling }) => spelling)]));
}

/** An id as it is matched. A column of whole numbers with a gap in it is often saved as 1.0, 2.0. */
export function plainId(text: string): string {
  return text.trim().replace(/^(-?\d+)\.0+$/, "$1");
}

export function tidy(spelling: string): string {
  return spelling.trim().normalize("NFC");
}
