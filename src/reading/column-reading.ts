// How a numeric column is read. Every engine asks this one function, so that they agree.

import { InputError } from "../spec/input-error.js";
import { msg } from "../spec/message.js";
import type { ReadingSettings } from "../spec/options.js";
import { quote } from "../spec/phrases.js";
import { bareAmount, currencyOf, isAmount } from "./amounts.js";
import type { DecimalMark } from "./numbers.js";
import { decimalMarkOf, parseNumber, SPACES } from "./numbers.js";
import type { ValueSettings } from "./values.js";
import { missingValues } from "./values.js";
export interface ColumnReading {
  /** Null where no value shows the mark. `1.234` is then a fraction, and `1,234` is refused. */
  readonly mark: DecimalMark | null;
  /** The numbers that mean missing. */
  readonly missing: readonly number[];
}

export const POINT_OR_THOUSANDS_PATTERN = `^[${SPACES}]*[+-]?[1-9][0-9]{0,2}[.][0-9]{3}[${SPACES}]*$`;

/**
 * `texts` are the column's fields, or any part of them that shows each way in which it writes numbers. `delimiter`
 * is that of a text file.
 */
export function columnReading(
  column: string,
  texts: readonly string[],
  settings: ValueSettings & Pick<ReadingSettings, "decimal">,
  delimiter: string | null = null,
): ColumnReading {
  const amounts = texts.filter(isAmount);
  const currency = currencyOf(column, amounts);
  const mark =
    settings.decimal ?? decimalMarkOf(texts.map(bareAmount)) ?? markOfAmounts(column, amounts, currency);
  if (mark === null && delimiter === ";") {
    const pattern = new RegExp(POINT_OR_THOUSANDS_PATTERN);
    const doubtful = texts.find((text) => pattern.test(text));
    if (doubtful) {
      throw new InputError(
        msg`Column ${quote(column)} holds ${quote(doubtful)}, and in a semicolon file the point could mark decimals or thousands.
          Say which: --decimal=point, or --decimal=comma for thousands.`,
      );
    }
  }
  const missing = missingValues(settings).flatMap(
    (text) => parseNumber(text, mark) ?? parseNumber(text, null) ?? [],
  );
  return { mark, missing };
}

/** Where no value shows the mark, $1,200 is still a thousand and two hundred, but 1.200 € is unclear. */
function markOfAmounts(column: string, amounts: readonly string[], currency: string): DecimalMark | null {
  const unclear = amounts.filter((text) => (currency === "" ? /,/ : /[.,]/).test(bareAmount(text)));
  if (unclear[0] === undefined) return null;
  if (/^(\$|£|¥|USD|GBP)$/.test(currency) && !unclear.some((text) => text.includes("."))) return "point";
  throw new InputError(
    msg`Column ${quote(column)} holds ${quote(unclear[0].trim())}, and no value shows which mark is for decimals. Say which: --decimal=point, or --decimal=comma.`,
  );
}

/** Codes that surveys and databases store in place of a number that they do not have. */
export const SENTINELS: readonly number[] = [
  ...[-1, -7, -8, -9, -99.9, -999.9, -9999.9],
  ...[77, 88, 97, 98, 99, 777, 888, 997, 998, 999, 7777, 8888, 9998, 9999, 99999, 999999, 9999999].flatMap(
    (code) => [code, -code],
  ),
];
