// The ways in which a column's text may lie along a line, and so can be cut into bands.

import { bareAmount, parseAmount } from "../reading/amounts.js";
import { DATE_ORDERS, parseDate } from "../reading/dates.js";
import { type DecimalMark, decimalMarkOf, parseNumber } from "../reading/numbers.js";

/** Where a text lies, or null if it is not on this scale. */
export type Scale = (text: string) => number | null;

/** A column in which every number could be read in two ways, such as 50,007, holds thousands. */
export function numberScale(texts: readonly string[], decimal: DecimalMark | undefined): Scale {
  const mark = decimal ?? decimalMarkOf(texts) ?? "point";
  return (text) => parseNumber(text, mark);
}

function moneyScale(texts: readonly string[], decimal: DecimalMark | undefined): Scale {
  const amounts = texts.map(bareAmount);
  // Money seldom has three decimals, so 50.007 € is thousands too.
  const likelier = amounts.some((amount) => amount.includes(".")) ? "comma" : "point";
  const mark = decimal ?? decimalMarkOf(amounts) ?? likelier;
  return (text) => parseAmount(text, mark);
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
