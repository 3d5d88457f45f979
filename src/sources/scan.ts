// A relation's rows with the numbers that a query needs already read.
import { type DecimalMark, decimalMarkOf, parseNumber } from "../counts/numbers.js";
import type { Key } from "../counts/source.js";
import { InputError } from "../spec/input-error.js";
import type { ReadingSettings } from "../spec/options.js";
import { quote } from "../spec/phrases.js";
import { double } from "./dialect.js";
import { asText, isIn, type KeySql, keySql, numberSql, readsAsText } from "./expressions.js";
import { type Engine, type Relation, TEXT } from "./relation.js";

export const FIRST_ROWS = 100_000;

export const firstRows = (sql: string, rows = FIRST_ROWS) =>
  `SELECT * FROM (${sql}) AS r LIMIT ${Math.min(rows, FIRST_ROWS)}`;

export interface Scanner {
  readonly engine: Engine;
  readonly relation: Relation;
  column(name: string): string;
  /** Null where the field is missing, or is no finite number. */
  number(name: string): string;
  key(key: Key): KeySql;
  /** The mark that the user named, or else the one in the first rows of a semicolon file. */
  decimalMark(): Promise<DecimalMark | null>;
  /** A query of `rows` in which those three can be used, for these keys and these numeric columns. */
  over(rows: string, keys: readonly Key[], numeric?: readonly string[]): Promise<string>;
}

export function scannerOf(engine: Engine, relation: Relation, reading: ReadingSettings): Scanner {
  const { dialect } = engine;
  const indexOf = (name: string) => relation.columns.findIndex((column) => column.name === name);
  const column = (name: string) => relation.columns[indexOf(name)]?.read?.text ?? `c${indexOf(name)}`;
  const number = (name: string) => `x${indexOf(name)}`;
  const missing = (reading.missing ?? []).flatMap((text) => parseNumber(text, null) ?? []).map(double);
  const marks = new Map<string, DecimalMark | null>();

  async function markOf(name: string): Promise<DecimalMark | null> {
    const marked = `${column(name)} LIKE '%.%' OR ${column(name)} LIKE '%,%'`;
    const rows = await engine.query(
      `SELECT ${column(name)} FROM (${firstRows(relation.sql)}) AS r WHERE ${marked} LIMIT 2000`,
    );
    const texts = rows.map(([text]) => String(text));
    const mark = decimalMarkOf(texts);
    const doubtful = texts.find((text) => /^[1-9]\d{0,2}\.\d{3}$/.test(text.trim()));
    if (mark === null && doubtful && relation.delimiter === ";") {
      throw new InputError(
        `Column ${quote(name)} holds ${quote(doubtful)}, and in a semicolon file the point could mark decimals or thousands. ` +
          "Say which: --decimal point, or --decimal comma for thousands.",
      );
    }
    return mark;
  }

  async function reader(name: string): Promise<string> {
    const { type = TEXT, read } = relation.columns[indexOf(name)] ?? {};
    if (read) return read.number;
    if (!marks.has(name))
      marks.set(name, type === TEXT ? (reading.decimal ?? (await markOf(name))) : "point");
    const source = readsAsText(type) ? asText(column(name)) : column(name);
    return numberSql(dialect, source, type, marks.get(name) ?? null);
  }

  return {
    engine,
    relation,
    column,
    number,
    key: (key) => keySql(dialect, key, column(key.column), number(key.column)),
    async decimalMark() {
      if (reading.decimal || relation.delimiter !== ";") return reading.decimal ?? null;
      const rows = await engine.query(`SELECT * FROM (${relation.sql}) AS r LIMIT 1000`);
      return decimalMarkOf(rows.flat().filter((field) => typeof field === "string"));
    },
    async over(rows, keys, numeric = []) {
      const keyed = keys.filter(({ kind }) => kind !== "text" && kind !== "listed");
      const read = ["*"];
      const checked = ["*"];
      for (const name of new Set([...keyed.map((key) => key.column), ...numeric])) {
        const raw = `raw${indexOf(name)}`;
        read.push(`${await reader(name)} AS ${raw}`);
        checked.push(
          `CASE WHEN ${dialect.isFinite(raw)} AND NOT ${isIn(raw, missing)} THEN ${raw} END AS ${number(name)}`,
        );
      }
      return `SELECT ${checked.join(", ")} FROM (SELECT ${read.join(", ")} FROM (${rows}) AS r) AS r`;
    },
  };
}
