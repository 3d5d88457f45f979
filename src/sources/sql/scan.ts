// Turns the names of a relation's columns into SQL, and wraps its rows so that each number is parsed once.

import type { Measure } from "../../counts/query/formula.js";
import { numericColumnsOf } from "../../counts/query/formula.js";
import type { Key } from "../../counts/query/source.js";
import type { ColumnReading } from "../../reading/column-reading.js";
import { columnReading, POINT_OR_THOUSANDS_PATTERN } from "../../reading/column-reading.js";
import { type DecimalMark, decimalMarkOf, NUMBER_PATTERNS } from "../../reading/numbers.js";
import { missingValues } from "../../reading/values.js";
import type { ReadingSettings } from "../../spec/options.js";
import { double } from "./dialect.js";
import { asText, isIn, type KeySql, keySql, numberSql, readsAsText } from "./expressions.js";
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
  /** Runs some queries, and again if a column's later rows turn out to hold a decimal mark that its first rows lack. */
  settling<T>(queries: () => Promise<T>): Promise<T>;
  /** Wraps `rows` in a query over which `column`, `number` and `key` can be used, for these keys and these numbers. */
  over(rows: string, keys: readonly Key[], numeric?: readonly Measure[]): Promise<string>;
  /** A scanner for `sql`, a copy of some columns. `numbers` names the fields that hold a column's number, already read. */
  ofCopy(sql: string, numbers: ReadonlyMap<string, string>): Scanner;
}

export const isTextKey = ({ kind }: Key) => kind === "text" || kind === "listed" || kind === "day";

/** The numbers from which these keys are made. */
export const measuresOf = (keys: readonly Key[]): Measure[] =>
  keys.filter((key) => !isTextKey(key)).map((key) => (key.kind === "formula" ? key.formula : key.column));

/** The error with which a query stops when a column that was taken for whole numbers holds a point or a comma. */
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
  /** A reading is `provisional` if the first rows hold only whole numbers, which show no decimal mark. */
  const readings = new Map<string, ColumnReading & { readonly provisional?: true }>();

  /** Settles a column's decimal mark from one example of each way in which it writes numbers. It takes a whole pass. */
  async function readingOfAllRows(name: string, all = relation.sql): Promise<ColumnReading> {
    const patterns = [...Object.values(NUMBER_PATTERNS), POINT_OR_THOUSANDS_PATTERN];
    const ways = patterns.map((pattern) => dialect.matches(column(name), pattern));
    const rows = await engine.query(
      `SELECT min(${column(name)}) FROM (${all}) AS r WHERE ${isMarked(name)} GROUP BY ${ways.join(", ")}`,
    );
    return readingOf(name, rows.flat().map(String));
  }

  /** Most columns are settled by their first rows, which saves a pass. */
  async function firstReading(name: string, all: string) {
    if (typeOf(name) !== TEXT) return { ...readingOf(name, []), mark: "point" as const };
    if (reading.decimal) return readingOf(name, []);
    const rows = await engine.query(
      `SELECT ${column(name)} FROM (${firstRows(all)}) AS r WHERE ${isMarked(name)} LIMIT 2000`,
    );
    const texts = rows.flat().map(String);
    if (texts.length === 0) return { ...readingOf(name, []), provisional: true as const };
    return decimalMarkOf(texts) === "point" ? readingOf(name, texts) : readingOfAllRows(name, all);
  }

  /** SQL for a column's number, which may not be finite, and the numbers that mean missing. */
  async function reader(name: string, all: string): Promise<{ sql: string; missing: readonly number[] }> {
    const known = readings.get(name) ?? (await firstReading(name, all));
    readings.set(name, known);
    const [type, { missing, mark }] = [typeOf(name), known];
    const source = readsAsText(type) ? asText(column(name)) : column(name);
    const sql = relation.columns[indexOf(name)]?.read?.number ?? numberSql(dialect, source, type, mark);
    if (!("provisional" in known)) return { sql, missing };
    const stop = `CAST(${dialect.fail(`${UNSETTLED}${indexOf(name)}`)} AS DOUBLE)`;
    return { sql: `CASE WHEN ${isMarked(name)} THEN ${stop} ELSE ${sql} END`, missing };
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
