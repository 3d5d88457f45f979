// Amounts of money, such as $1,200.50, 1.200,50 € and (1004.44). The SQL engines must read them the same way.

import { InputError } from "../spec/input-error.js";
import { byCodePoint } from "../spec/names.js";
import { listOf, quote } from "../spec/phrases.js";
import { type DecimalMark, parseNumber, SPACES } from "./numbers.js";

const GAP = "[ \u00a0\u202f]";
const SIGN = "[A-Z]{0,2}[$¢-¥฿₠-\u20c0]";
const WORD = "([A-Z]{3}|kr|zł|Kč|Ft|Rs)[.]?";
// A word must stand apart from the digits, since ALL123 is more likely an id.
const [BEFORE, AFTER] = [`(${SIGN}${GAP}*|${WORD}${GAP}+)`, `(${GAP}*${SIGN}|${GAP}+${WORD})`];
const DIGITS = `[0-9]+(${GAP}[0-9]{3})*([.,][0-9]+)*`;
// Accountants write a debt in brackets.
const SIGNED = `([+-]?${DIGITS}|[(]${DIGITS}[)])`;
const FORMS = [
  `${BEFORE}${SIGNED}`,
  `${SIGNED}${AFTER}`,
  `[+-]${BEFORE}${DIGITS}`,
  `[(](${BEFORE}?${DIGITS}|${DIGITS}${AFTER})[)]`,
];

/** These are in a syntax that JavaScript, RE2 and Java share. */
export const AMOUNT_PATTERNS = {
  whole: `^[${SPACES}]*(${FORMS.join("|")})[${SPACES}]*$`,
  /** What is removed to leave the number, and what is removed to leave the currency. */
  notNumber: "[A-Za-złč][.]|[^-(0-9.,]",
  notCurrency: `[-+()0-9.,${SPACES}]`,
};

const AMOUNT = new RegExp(AMOUNT_PATTERNS.whole);
const NOT_NUMBER = new RegExp(AMOUNT_PATTERNS.notNumber, "g");
const NOT_CURRENCY = new RegExp(AMOUNT_PATTERNS.notCurrency, "g");

export const isAmount = (text: string) => AMOUNT.test(text);

/** An amount as a plain number's text. Any other text is left as it is. */
export const bareAmount = (text: string) =>
  isAmount(text) ? text.replace(NOT_NUMBER, "").replace("(", "-") : text;

/** The number in a field of a numeric column, which may be an amount. */
export function parseAmount(field: string, mark: DecimalMark | null): number | null {
  return (
    parseNumber(field, mark) ?? (isAmount(field) ? parseNumber(bareAmount(field), mark ?? "point") : null)
  );
}

/** The one currency of a column's amounts, or "" if they name none. */
export function currencyOf(column: string, amounts: readonly string[]): string {
  const examples = new Map(amounts.map((text) => [text.replace(NOT_CURRENCY, ""), text.trim()]));
  const currencies = [...examples.keys()].filter((currency) => currency !== "").sort(byCodePoint);
  const word = currencies.find(
    (each) => /^[A-Z]{3}$/.test(each) && !Intl.supportedValuesOf("currency").includes(each),
  );
  if (word !== undefined)
    throw new InputError(
      `Column ${quote(column)} must hold numbers, but holds ${quote(examples.get(word) ?? word)}, and ${word} is no currency. Correct it.`,
    );
  if (currencies.length > 1)
    throw new InputError(
      `Column ${quote(column)} holds amounts in ${listOf(currencies.map(quote), "and", 5)}, which cannot be compared. Convert them to one currency, written one way.`,
    );
  return currencies[0] ?? "";
}
