// SQL for one column's text and number, and for the keys made from them. `counts/query/memory.ts` says what they mean.

import type { Key, RawValue } from "../../counts/query/source.js";
import {
  COMPACT_PATTERN,
  DAY_SECONDS,
  LEAST_SECONDS,
  SECONDS_PATTERN,
  TIME_PATTERN,
} from "../../counts/query/source.js";
import { AMOUNT_PATTERNS } from "../../reading/amounts.js";
import { SENTINELS } from "../../reading/column-reading.js";
import { AMBIGUOUS_PATTERN, type DecimalMark, NUMBER_PATTERNS, SPACES } from "../../reading/numbers.js";
import { canonical, plainId } from "../../reading/values.js";
import { type Dialect, double, literal } from "./dialect.js";
import { TEXT } from "./relation.js";

/** These types are cast straight to a double. Any other goes through its text, or a FLOAT 0.7 would be 0.699999988. */
const EXACT_AS_DOUBLE = /^(DOUBLE|U?(TINYINT|SMALLINT|INTEGER|BIGINT))$/;

export const readsAsText = (type: string) => !EXACT_AS_DOUBLE.test(type);
export const asText = (value: string) => `CAST(${value} AS VARCHAR)`;

/** `bareAmount` of a text that is an amount. */
export const bareAmountSql = (dialect: Dialect, text: string) =>
  `replace(${dialect.without(text, AMOUNT_PATTERNS.notNumber)}, '(', '-')`;

/** A column's number, which may not be finite. Where it is an amount of money, `onAmount` stands for it if given. */
export function numberSql(
  dialect: Dialect,
  column: string,
  type: string,
  mark: DecimalMark | null,
  onAmount?: string,
): string {
  if (!readsAsText(type)) return `CAST(${column} AS DOUBLE)`;
  const text = asText(column);
  const when = (under: DecimalMark, written = text) => {
    const digits = dialect.without(written, `[${under === "point" ? "," : "."}${SPACES}]`);
    return `WHEN ${dialect.matches(written, NUMBER_PATTERNS[under])} THEN TRY_CAST(replace(replace(${digits}, ',', '.'), '%', 'e-2') AS DOUBLE)`;
  };
  const amount = onAmount ?? `CASE ${when(mark ?? "point", bareAmountSql(dialect, text))} END`;
  const whenAmount = `WHEN ${dialect.matches(text, AMOUNT_PATTERNS.whole)} THEN ${amount}`;
  if (mark === "comma") return `CASE ${when("comma")} ${whenAmount} END`;
  const ambiguous = dialect.matches(text, AMBIGUOUS_PATTERN);
  const cases = mark ? when("point") : `WHEN ${ambiguous} THEN NULL ${when("point")} ${when("comma")}`;
  return `coalesce(${dialect.plainNumber(text)}, CASE ${cases} ${whenAmount} END)`;
}

/**
 * Trims a column as JavaScript does, since SQL's own trim removes only spaces. The pattern is slow, so it is skipped for
 * text that starts and ends with a visible ASCII character.
 */
export function trimmedSql(dialect: Dialect, column: string): string {
  const text = asText(column);
  const isPlain = (end: string) => `${end} BETWEEN '!' AND '~'`;
  const unpadded = dialect.without(text, `^[${SPACES}]+|[${SPACES}]+$`);
  return `CASE WHEN ${isPlain(text)} AND ${isPlain(`substr(${text}, -1)`)} THEN ${text} ELSE ${unpadded} END`;
}

/** `plainId` of a column. The pattern is slow, so it is tried only on text that could match. */
export function idSql(dialect: Dialect, column: string): string {
  const text = trimmedSql(dialect, column);
  const isWhole = dialect.matches(text, "^-?[0-9]+[.]0+$");
  return `CASE WHEN strpos(${asText(column)}, '.0') = 0 THEN ${text} WHEN ${isWhole} THEN ${dialect.without(text, "[.]0+$")} ELSE ${text} END`;
}

/** The id, or null where it is missing. */
export function presentIdSql(dialect: Dialect, column: string, missing: readonly string[]): string {
  const id = idSql(dialect, column);
  const markers = ["", ...missing].map(canonical);
  // Most ids end in a digit and are plain, so that they need none of the slower tests.
  const ends = [asText(column), `substr(${asText(column)}, -1)`];
  const isPlain = `${ends[1]} BETWEEN '0' AND '9' AND ${ends[0]} BETWEEN '!' AND '~' AND strpos(${ends[0]}, '.') = 0`;
  const quick = markers.some((marker) => /\d$/.test(marker)) ? "" : `WHEN ${isPlain} THEN ${ends[0]} `;
  return `CASE ${quick}WHEN NOT ${isIn(`lower(${id})`, markers.map(literal))} THEN ${id} END`;
}

function daySql(dialect: Dialect, column: string, type: string): string {
  if (type === "DATE") return column;
  if (/^TIMESTAMP(?!.*ZONE)/.test(type)) return `CAST(${column} AS DATE)`;
  const text = asText(column);
  const isIso = `${text} LIKE '____-__-___%' AND substr(${text}, 11, 1) IN ('T', ' ') AND substr(${text}, 14, 1) = ':'`;
  const seconds = `TRY_CAST(substr(${text}, 1, 10) AS BIGINT)`;
  const dayStart = asText(`greatest(${LEAST_SECONDS}, ${seconds} - ${seconds} % ${DAY_SECONDS})`);
  const ofDigits = `CASE WHEN ${dialect.matches(text, SECONDS_PATTERN)} THEN ${dayStart} WHEN ${dialect.matches(text, COMPACT_PATTERN)} THEN substr(${text}, 1, 8) ELSE ${text} END`;
  // The patterns are slow, and the usual dates have a hyphen as their fifth character.
  const untimed = `CASE WHEN substr(${text}, 5, 1) = '-' THEN ${text} ELSE ${ofDigits} END`;
  return `CASE WHEN strpos(${text}, ':') = 0 THEN ${untimed} WHEN ${isIso} THEN substr(${text}, 1, 10) ELSE ${dialect.without(text, TIME_PATTERN)} END`;
}

const lettersSql = (text: string) =>
  `CASE WHEN ${text} = lower(${text}) THEN CASE WHEN ${text} <> upper(${text}) THEN 'lower' END ` +
  `WHEN ${text} = upper(${text}) THEN 'upper' WHEN ${text} IS NOT NULL THEN 'both' END`;

export const RULES = {
  number: (x: string) => `${x} IS NOT NULL`,
  weight: (x: string) => `${x} >= 0`,
  count: (x: string) => `${x} >= 0 AND ${x} = floor(${x}) AND ${x} <= ${double(Number.MAX_SAFE_INTEGER)}`,
};

/** A key's value is its `number` where that is not null, and else its `text`. */
export interface KeySql {
  readonly number: string | null;
  /** In the column's own type, which is quicker to group by than its text. */
  readonly text: string;
}

export function keySql(
  dialect: Dialect,
  key: Exclude<Key, { kind: "formula" }>,
  column: string,
  x: string,
  type: string,
): KeySql {
  if (key.kind === "day") return { number: null, text: daySql(dialect, column, type) };
  if (key.kind === "text") return { number: null, text: column };
  if (key.kind === "letters") return { number: null, text: lettersSql(asText(column)) };
  if (key.kind === "listed") {
    const text = idSql(dialect, column);
    const listed = isIn(text, key.values.map(plainId).map(literal));
    return { number: null, text: `CASE WHEN ${listed} THEN ${text} END` };
  }
  if (key.kind === "form") {
    const isPercent = type === TEXT ? `strpos(${column}, '%') > 0 AND ${x} IS NOT NULL` : "FALSE";
    return {
      number: `CASE WHEN (${x} < 0 OR ${x} > 70) AND ${isIn(x, SENTINELS.map(double))} THEN ${x} END`,
      text: `CASE WHEN ${isPercent} THEN '%' END`,
    };
  }
  const valid = RULES[key.kind === "valid" ? key.rule : "number"](x);
  const number =
    key.kind === "position"
      ? dialect.position(x, key.edges)
      : key.kind === "grid"
        ? `floor((${x} - ${double(key.start)}) / ${double(key.step)})`
        : { number: x, valid: "1" }[key.kind];
  return {
    number: `CASE WHEN ${valid} THEN ${number} END`,
    text: `CASE WHEN ${valid} THEN NULL ELSE ${column} END`,
  };
}

export function isIn(value: string, list: readonly string[]): string {
  return list.length > 0 ? `${value} IN (${list.join(", ")})` : "FALSE";
}

export function filterSql(dialect: Dialect, { number, text }: KeySql, values: readonly RawValue[]): string {
  const numbers = values.filter((value) => typeof value === "number");
  const tests = [
    number !== null && numbers.length > 0 ? dialect.isAmong(`CAST(${number} AS DOUBLE)`, numbers) : "FALSE",
    isIn(asText(text), values.filter((value) => typeof value === "string").map(literal)),
    values.includes(null) ? `(${text} IS NULL AND ${number ?? "NULL"} IS NULL)` : "FALSE",
  ];
  return `(${tests.join(" OR ")})`;
}

/** A key as text that is never null, so that a join can match it with `tagged` values. A first letter tells numbers from text. */
export function taggedSql({ number, text }: KeySql): string {
  const numeric = number === null ? "" : `'n' || ${asText(`CAST(${number} AS BIGINT)`)}, `;
  return `coalesce(${numeric}'t' || ${asText(text)}, '')`;
}

export function tagged(value: RawValue): string {
  return literal(value === null ? "" : typeof value === "number" ? `n${Math.round(value)}` : `t${value}`);
}
