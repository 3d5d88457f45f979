// SQL for one column's text and number, and for the keys made from them. `counts/query/memory.ts` says what they mean.

import type { Key, RawValue } from "../../counts/query/source.js";
import { SENTINELS } from "../../reading/column-reading.js";
import { AMBIGUOUS_PATTERN, type DecimalMark, NUMBER_PATTERNS, SPACES } from "../../reading/numbers.js";
import { plainId } from "../../reading/values.js";
import { type Dialect, double, literal } from "./dialect.js";

/** Any other type is read through its text, so that a FLOAT 0.7 is 0.7. */
const EXACT_AS_DOUBLE = /^(DOUBLE|U?(TINYINT|SMALLINT|INTEGER|BIGINT))$/;

export const readsAsText = (type: string) => !EXACT_AS_DOUBLE.test(type);
export const asText = (value: string) => `CAST(${value} AS VARCHAR)`;

/** A column's number, which may not be finite. */
export function numberSql(dialect: Dialect, column: string, type: string, mark: DecimalMark | null): string {
  if (!readsAsText(type)) return `CAST(${column} AS DOUBLE)`;
  const text = asText(column);
  const matches = (under: DecimalMark) => dialect.matches(text, NUMBER_PATTERNS[under]);
  const when = (under: DecimalMark) => {
    const digits = dialect.without(text, `[${under === "point" ? "," : "."}${SPACES}]`);
    return `WHEN ${matches(under)} THEN TRY_CAST(replace(replace(${digits}, ',', '.'), '%', 'e-2') AS DOUBLE)`;
  };
  if (mark === "comma") return `CASE ${when("comma")} END`;
  const ambiguous = dialect.matches(text, AMBIGUOUS_PATTERN);
  const cases = mark ? when("point") : `WHEN ${ambiguous} THEN NULL ${when("point")} ${when("comma")}`;
  return `coalesce(${dialect.plainNumber(text)}, CASE ${cases} END)`;
}

/** `String.trim` of a column, where SQL's own removes only spaces. The pattern is slow, so plain ends skip it. */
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

/** `isText` says that the column may hold a percent sign. */
export function keySql(dialect: Dialect, key: Key, column: string, x: string, isText: boolean): KeySql {
  if (key.kind === "text") return { number: null, text: column };
  if (key.kind === "listed") {
    const text = idSql(dialect, column);
    const listed = isIn(text, key.values.map(plainId).map(literal));
    return { number: null, text: `CASE WHEN ${listed} THEN ${text} END` };
  }
  if (key.kind === "form") {
    const isPercent = isText ? `strpos(${column}, '%') > 0 AND ${x} IS NOT NULL` : "FALSE";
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

export function filterSql({ number, text }: KeySql, values: readonly RawValue[]): string {
  const numbers = values.filter((value) => typeof value === "number");
  const tests = [
    isIn(number ?? "NULL", numbers.map(double)),
    isIn(asText(text), values.filter((value) => typeof value === "string").map(literal)),
    values.includes(null) ? `(${text} IS NULL AND ${number ?? "NULL"} IS NULL)` : "FALSE",
  ];
  return `(${tests.join(" OR ")})`;
}

/** A key as text that is never null, for a join with `tagged` values. Its number is rounded. */
export function taggedSql({ number, text }: KeySql): string {
  const numeric = number === null ? "" : `'n' || ${asText(`CAST(${number} AS BIGINT)`)}, `;
  return `coalesce(${numeric}'t' || ${asText(text)}, '')`;
}

export function tagged(value: RawValue): string {
  return literal(value === null ? "" : typeof value === "number" ? `n${Math.round(value)}` : `t${value}`);
}
