// The ways in which a column's text may lie along a line, and so can be cut into bands.

import { DATE_ORDERS, parseDate } from "../reading/dates.js";
import { type DecimalMark, decimalMarkOf, parseNumber } from "../reading/numbers.js";

/** Where a text lies, or null if it is not on this scale. */
export type Scale = (text: string) => number | null;

/** A column in which every number could be read in two ways, such as 50,007, holds thousands. */
export function numberScale(texts: readonly string[], decimal: DecimalMark | undefined): Scale {
  const mark = decimal ?? decimalMarkOf(texts) ?? "point";
  return (text) => parseNumber(text, mark);
}

const CODES = [...Intl.supportedValuesOf("currency"), "kr", "zł", "Kč", "Ft", "Rs"].join("|");
/** A code must stand apart from the digits, since ALL123 is more likely an id. */
const CURRENCY = new RegExp(`[A-Z]{0,2}\\p{Sc}\\s*|^(${CODES})\\.?\\s+|\\s(${CODES})\\.?$`, "u");

/** Accountants write a debt in brackets. */
const amountIn = (text: string) =>
  text
    .trim()
    .replace(CURRENCY, "")
    .replace(/^\((.*)\)$/, "-$1");

function moneyScale(texts: readonly string[], decimal: DecimalMark | undefined): Scale {
  const amounts = texts.map(amountIn);
  // Money seldom has three decimals, so 50.007 € is thousands too.
  const likelier = amounts.some((amount) => amount.includes(".")) ? "comma" : "point";
  const mark = decimal ?? decimalMarkOf(amounts) ?? likelier;
  return (text) => parseNumber(amountIn(text), mark);
}

const DAY_MS = 86_400_000;

/** The scales other than plain numbers. */
export function otherScales(texts: readonly string[], decimal: DecimalMark | undefined): Scale[] {
  const dates = DATE_ORDERS.map((order) => (text: string) => {
    const moment = parseDate(text, order);
    return moment === null ? null : moment / DAY_MS;
  });
  return [moneyScale(texts, decimal), ...dates];
}
