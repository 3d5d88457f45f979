// Turns the names of a relation's columns into SQL, and wraps its rows so that each number is parsed once.

import type { Measure } from "../../counts/query/formula.js";
import { numericColumnsOf } from "../../counts/query/formula.js";
import type { Key } from "../../counts/query/source.js";
import { AMOUNT_PATTERNS } from "../../reading/amounts.js";
import type { ColumnReading } from "../../reading/column-reading.js";
import { columnReading, POINT_OR_THOUSANDS_PATTERN } from "../../reading/column-reading.js";
import {
  AMBIGUOUS_PATTERN,
  type DecimalMark,
  decimalMarkOf,
  NUMBER_PATTERNS,
} from "../../reading/numbers.js";
import { missingValues } from "../../reading/values.js";
import type { ReadingSettings } from "../../spec/options.js";
import { double } from "./dialect.js";
import { asText, bareAmountSql, isIn, type KeySql, keySql, numberSql, readsAsText } from "./expressions.js";
import { formulaFields, formulaKeySql, formulaSql } from "./formula.js";
import { type Engine, type Relation, TEXT } from "./relation.js";

/** How many rows are read to settle a column's decimal mark, or the scale of its sums. */
export const FIRST_ROWS = 100_000;

export const firstRows = (sql: string, rows = FIRST_ROWS) => `SELECT * FROM (${sql}) AS r LIMIT ${rows}`;

export interface Scanner {
  readonly engine: Engine;
  readonly relation: Relation;
  column(name: string): string;
  /** Null where the field is missing, or is no finite number. */
  number(measure: Measure): string;
  key(key: Key): KeySql;
  /** The mark that the user named, or else the one in the first rows of a semicolon file. */
  decimalMark(): Promise<DecimalMark | null>;
  /** Runs some queries, and again if a column's later rows turn out to hold a decimal mark or a currency that its first rows lack. */
  settling<T>(queries: () => Promise<T>): Promise<T>;
  /** Wraps `rows` in a query over which `column`, `number` and `key` can be used, for these keys and these numbers. */
  over(rows: string, keys: readonly Key[], numeric?: readonly Measure[]): Promise<string>;
  /** A scanner for `sql`, a copy of some columns. `numbers` names the fields that hold a column's number, already read. */
  ofCopy(sql: string, numbers: ReadonlyMap<string, string>): Scanner;
}

export const isTextKey = ({ kind }: Key) => ["text", "listed", "day", "letters"].includes(kind);

/** The numbers from which these keys are made. */
export const measuresOf = (keys: readonly Key[]): Measure[] =>
  keys.filter((key) => !isTextKey(key)).map((key) => (key.kind === "formula" ? key.formula : key.column));

/** The error with which a query stops when a row does not fit its column's provisional reading. */
const UNSETTLED = "fairbound_unsettled_column_";

export function scannerOf(engine: Engine, relation: Relation, reading: ReadingSettings): Scanner {
  const { dialect } = engine;
  // Where a name repeats, the first column has it.
  const indexes = new Map(relation.columns.map(({ name }, index) => [name, index] as const).reverse());
  const indexOf = (name: string) => indexes.get(name) ?? -1;
  const column = (name: string) => relation.columns[indexOf(name)]?.read?.text ?? `c${indexOf(name)}`;
  const number = (name: string) => `x${indexOf(name)}`;
  const typeOf = (name: string) => relation.columns[indexOf(name)]?.type ?? TEXT;
  const isMarked = (name: string) => `(strpos(${column(name)}, '.') > 0 OR strpos(${column(name)}, ',') > 0)`;
  const readingOf = (name: string, texts: readonly string[]) =>
    columnReading(name, texts, reading, relation.delimiter);
  /**
   * A reading that is not from all the rows is `provisional`: they may hold amounts of money, and where the first rows
   * hold only whole numbers, a decimal mark.
   */
  const readings = new Map<string, ColumnReading & { readonly provisional?: "currency" | "mark" }>();

  /** Settles a column's reading from one example of each way in which it writes numbers. It takes a whole pass. */
  async function readingOfAllRows(name: string, all = relation.sql): Promise<ColumnReading> {
    const text = column(name);
    const isAmount = dialect.matches(text, AMOUNT_PATTERNS.whole);
    const fields = [
      `${text} AS written`,
      `CASE WHEN ${isAmount} THEN ${dialect.without(text, AMOUNT_PATTERNS.notCurrency)} END AS currency`,
    ];
    const marked = `SELECT ${fields.join(", ")} FROM (${all}) AS r WHERE ${isMarked(name)} OR ${isAmount}`;
    const bare = `CASE WHEN currency IS NULL THEN written ELSE ${bareAmountSql(dialect, "written")} END`;
    const patterns = [...Object.values(NUMBER_PATTERNS), POINT_OR_THOUSANDS_PATTERN, AMBIGUOUS_PATTERN];
    const ways = patterns.map((pattern) => dialect.matches(bare, pattern));
    const rows = await engine.query(
      `SELECT min(written) FROM (${marked}) AS r GROUP BY currency, ${ways.join(", ")}`,
    );
    return readingOf(name, rows.flat().map(String));
  }

  /** Most columns are settled by their first rows, which saves a pass. */
  async function firstReading(name: string, all: string) {
    if (typeOf(name) !== TEXT) return { ...readingOf(name, []), mark: "point" as const };
    if (reading.decimal) return { ...readingOf(name, []), provisional: "currency" as const };
    const rows = await engine.query(
      `SELECT ${column(name)} FROM (${firstRows(all)}) AS r WHERE ${isMarked(name)} LIMIT 2000`,
    );
    const texts = rows.flat().map(String);
    if (texts.length === 0) return { ...readingOf(name, []), provisional: "mark" as const };
    if (decimalMarkOf(texts) !== "point") return readingOfAllRows(name, all);
    return { ...readingOf(name, texts), provisional: "currency" as const };
  }

  /** SQL for a column's number, which may not be finite, and the numbers that mean missing. */
  async function reader(name: string, all: string): Promise<{ sql: string; missing: readonly number[] }> {
    readings.set(name, readings.get(name) ?? (await firstReading(name, all)));
    const { missing = [], mark = null, provisional } = readings.get(name) ?? {};
    const type = typeOf(name);
    const source = readsAsText(type) ? asText(column(name)) : column(name);
    const stop = `CAST(${dialect.fail(`${UNSETTLED}${indexOf(name)}`)} AS DOUBLE)`;
    const sql =
      relation.columns[indexOf(name)]?.read?.number ??
      numberSql(dialect, source, type, mark, provisional && stop);
    return {
      sql: provisional === "mark" ? `CASE WHEN ${isMarked(name)} THEN ${stop} ELSE ${sql} END` : sql,
      missing,
    };
  }

  async function settling<T>(queries: () => Promise<T>): Promise<T> {
    try {
      return await queries();
    } catch (error) {
      const index = new RegExp(`${UNSETTLED}(\\d+)`).exec(String(error))?.[1];
      const name = relation.columns[Number(index)]?.name;
      if (name === undefined || !readings.get(name)?.provisional) throw error;
      readings.set(name, await readingOfAllRows(name));
      return settling(queries);
    }
  }

  /** Makes `over`. Decimal marks are looked for in the query `all`, and `stored` names the numbers that need no parsing. */
  const overRows =
    (all: string, stored: ReadonlyMap<string, string>): Scanner["over"] =>
    async (rows, keys, numeric = []) => {
      const measures = [...measuresOf(keys), ...numeric];
      const read: string[] = [];
      const checked: string[] = [];
      for (const name of new Set(measures.flatMap(numericColumnsOf))) {
        if (stored.has(name)) {
          checked.push(`${stored.get(name)} AS ${number(name)}`);
          continue;
        }
        const raw = `raw${indexOf(name)}`;
        const { sql, missing } = await reader(name, all);
        read.push(`${sql} AS ${raw}`);
        checked.push(
          `CASE WHEN ${dialect.isFinite(raw)} AND NOT ${isIn(raw, missing.map(double))} THEN ${raw} END AS ${number(name)}`,
        );
      }
      return [read, checked, ...formulaFields(measures, context)]
        .filter((fields) => fields.length > 0)
        .reduce((inner, fields) => `SELECT *, ${fields.join(", ")} FROM (${inner}) AS r`, rows);
    };

  const context = { dialect, column, number, missing: missingValues(reading) };

  const scanner: Scanner = {
    settling,
    engine,
    relation,
    column,
    number: (measure) => (typeof measure === "string" ? number(measure) : formulaSql(measure, context)),
    key: (key) =>
      key.kind === "formula"
        ? formulaKeySql(key.formula, context)
        : keySql(dialect, key, column(key.column), number(key.column), typeOf(key.column)),
    async decimalMark() {
      if (reading.decimal || relation.delimiter !== ";") return reading.decimal ?? null;
      const rows = await engine.query(`SELECT * FROM (${relation.sql}) AS r LIMIT 1000`);
      return decimalMarkOf(rows.flat().filter((field) => typeof field === "string"));
    },
    over: overRows(relation.sql, new Map()),
    ofCopy: (sql, numbers) => ({ ...scanner, over: overRows(sql, numbers) }),
  };
  return scanner;
}
