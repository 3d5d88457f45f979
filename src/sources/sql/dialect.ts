// The few places where the engines' SQL differs, and the quoting that they share.
import { positionOf } from "../../counts/query/bands.js";
import { BUCKETS } from "../../counts/query/formula.js";

export interface Dialect {
  /** A quick reading of text such as `0.75` or `1e-3`. It may give null for any text. */
  readonly plainNumber: (text: string) => string;
  readonly isFinite: (number: string) => string;
  readonly matches: (text: string, pattern: string) => string;
  readonly without: (text: string, pattern: string) => string;
  /** Whether a number is in a list, which is not empty. */
  readonly isAmong: (number: string, list: readonly number[]) => string;
  /** The `position` key of a number that is not null. */
  readonly position: (number: string, edges: readonly number[]) => string;
  /** The sum of whole doubles under 2^63, which neither rounds nor overflows. */
  readonly wholeSum: (number: string) => string;
  /** The first four bytes of the MD5, as a little-endian number. */
  readonly hash: (text: string) => string;
  /** An array's texts, with semicolons between them. */
  readonly joined: (array: string) => string;
  /** Stops the query with this message. */
  readonly fail: (message: string) => string;
  /** The whole MD5, in lower-case hexadecimal. */
  readonly md5: (text: string) => string;
}

export function literal(text: string): string {
  const quoted = `'${text.replaceAll("'", "''")}'`;
  return text.includes("\0") ? `(${quoted.replaceAll("\0", "' || chr(0) || '")})` : quoted;
}

export function identifier(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

/** A literal double. It has an exponent, without which both engines would read a DECIMAL. */
export function double(value: number): string {
  return `(${value.toExponential()})`;
}

/** A binary search among the edges, as nested CASEs. */
function searchTree(number: string, edges: readonly number[], from: number, to: number): string {
  const middle = (from + to) >>> 1;
  const edge = edges[middle];
  if (from === to || edge === undefined) return `${2 * from}`;
  return (
    `CASE WHEN ${number} < ${double(edge)} THEN ${searchTree(number, edges, from, middle)} ` +
    `WHEN ${number} = ${double(edge)} THEN ${positionOf(edge, edges)} ` +
    `ELSE ${searchTree(number, edges, middle + 1, to)} END`
  );
}

const inList: Dialect["isAmong"] = (number, list) => `${number} IN (${list.map(double).join(", ")})`;

/** An array literal holds at most 254 items. */
const trinoArray = (list: readonly number[]) =>
  `CAST(JSON ${literal(JSON.stringify(list))} AS ARRAY(DOUBLE))`;

export const DUCKDB: Dialect = {
  // The cast would read 1_000 as a thousand.
  plainNumber: (text) => `CASE WHEN NOT contains(${text}, '_') THEN TRY_CAST(${text} AS DOUBLE) END`,
  isFinite: (number) => `isfinite(${number})`,
  matches: (text, pattern) => `regexp_matches(${text}, ${literal(pattern)})`,
  without: (text, pattern) => `regexp_replace(${text}, ${literal(pattern)}, '', 'g')`,
  isAmong: inList,
  position: (number, edges) => searchTree(number, edges, 0, edges.length),
  wholeSum: (number) => `sum(CAST(${number} AS BIGINT))`,
  // md5_number_upper gives the same bytes, but takes four times as long.
  hash: (text) => `CAST(md5_number(${text}) & 4294967295 AS BIGINT)`,
  joined: (array) => `array_to_string(${array}, ';')`,
  fail: (message) => `error(${literal(message)})`,
  md5: (text) => `md5(${text})`,
};

export const TRINO: Dialect = {
  // The cast would read 5d and 5f as five.
  plainNumber: (text) =>
    `CASE WHEN regexp_like(${text}, '^[-+.0-9eE]+$') THEN TRY_CAST(${text} AS DOUBLE) END`,
  isFinite: (number) => `is_finite(${number})`,
  matches: (text, pattern) => `regexp_like(${text}, ${literal(pattern)})`,
  without: (text, pattern) => `regexp_replace(${text}, ${literal(pattern)})`,
  // Planning an IN over a long expression, such as a cluster's bucket, is slow for each item. But an array is searched
  // item by item in every row, so it serves only up to the number of buckets.
  isAmong: (number, list) =>
    list.length > BUCKETS ? inList(number, list) : `contains(${trinoArray(list)}, ${number})`,
  position(number, edges) {
    if (edges.length === 0) return "0";
    const list = trinoArray(edges);
    const among = (array: string) => {
      const bucket = `width_bucket(${number}, ${array})`;
      return `2 * ${bucket} - IF(${number} = element_at(${array}, greatest(1, ${bucket})), 1, 0)`;
    };
    // A query holds at most a million characters, so a long list is written once, as a lambda's argument.
    return edges.length <= 1000 ? among(list) : `transform(ARRAY[${list}], edges -> ${among("edges")})[1]`;
  },
  wholeSum: (number) => `sum(CAST(CAST(${number} AS BIGINT) AS DECIMAL(38, 0)))`,
  hash: (text) => `from_base(to_hex(reverse(substr(md5(to_utf8(${text})), 1, 4))), 16)`,
  joined: (array) => `array_join(${array}, ';')`,
  fail: (message) => `fail(${literal(message)})`,
  md5: (text) => `lower(to_hex(md5(to_utf8(${text}))))`,
};
