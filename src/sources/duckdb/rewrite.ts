// Writes the user's own rows again, with a column added or with some rows repeated or left out.
import Papa from "papaparse";
import type { Key } from "../../counts/query/source.js";
import { InputError } from "../../spec/input-error.js";
import { msg } from "../../spec/message.js";
import { fold, numberedName } from "../../spec/names.js";
import type { Notice } from "../../spec/notice.js";
import { counted, quote, thousands } from "../../spec/phrases.js";
import { type SamplingStratum, withSamplingStrata } from "../sql/assign-strata.js";
import { DUCKDB, double, identifier, literal } from "../sql/dialect.js";
import { asText } from "../sql/expressions.js";
import type { SqlColumn } from "../sql/relation.js";
import type { SqlSource } from "../sql/sql-source.js";
import { OutOfMemory } from "./engine.js";

/** The memory that rewriting needs grows with the columns. */
const MOST_COLUMNS = 5000;
const FEWER_COLUMNS =
  "Give it a file with only an id and the columns that it needs, and join the result to the rest.";

export interface RewrittenStratum extends SamplingStratum {
  readonly rows: number;
  /** How many rows the sampling stratum should come out as. Each row is written equally often, to within one. */
  readonly target: number;
  /** The added column's value. */
  readonly value: number;
}

export interface Rewrite {
  readonly keys: readonly Key[];
  readonly samplingStrata: readonly RewrittenStratum[];
  /** A row in no sampling stratum is written once, with `otherwise` in the added column. */
  readonly added: {
    readonly name: string;
    readonly whole: boolean;
    readonly otherwise: number | null;
  } | null;
  readonly seed: number;
}

export function checkRewritable({ scanner }: SqlSource, out: string, added: string | null): void {
  if (added !== null && scanner.relation.columns.some(({ name }) => fold(name) === fold(added))) {
    throw new InputError(
      msg`The data already has a column ${quote(added)}. Give the new one another name: --column NAME`,
    );
  }
  if (scanner.engine.dialect !== DUCKDB) {
    throw new InputError(
      "Rows stay on the cluster, so they cannot be rewritten. Export them to a file first.",
    );
  }
  const { length } = scanner.relation.columns;
  if (length > MOST_COLUMNS) {
    throw new InputError(
      `The data has ${counted(length, "column")}, and rows of at most ${thousands(MOST_COLUMNS)} can be rewritten. ${FEWER_COLUMNS}`,
    );
  }
  if (!/\.(csv|tsv|parquet)$/i.test(out))
    throw new InputError(msg`--out ${quote(out)} must end in .csv, .tsv or .parquet.`);
}

const isParquetName = (out: string) => /\.parquet$/i.test(out);

/** The columns' names in the output. In Parquet, DuckDB cannot write two names that are equal when case is ignored. */
function headingsOf(columns: readonly SqlColumn[], out: string): string[] {
  const headings = columns.map(({ name, heading = name }) => heading);
  if (!isParquetName(out)) return headings;
  const seen = new Set<string>();
  for (const [index, heading] of headings.entries()) {
    if (heading !== "" && seen.has(heading.toLowerCase())) headings[index] = numberedName(heading, headings);
    seen.add(heading.toLowerCase());
  }
  return headings;
}

/** A warning for each column whose name or values will be changed in `out`. */
export function rewriteWarnings({ scanner: { relation } }: SqlSource, out: string): Notice[] {
  const headings = headingsOf(relation.columns, out);
  return relation.columns.flatMap(({ name, heading = name, loss }, index) => {
    const written = headings[index] ?? heading;
    const renamed =
      written !== heading && `it is named ${quote(written)}, since an earlier column has its name`;
    return [loss, renamed].filter(Boolean).map((change) => ({
      code: "column-changed",
      message: `Column ${quote(heading)} is changed in ${quote(out)}: ${change}.`,
    }));
  });
}

/** Writes the rows to `draft`, in the format that the name `out` asks for. Rows keep their order, and fields their text or type. */
export async function rewriteRows(
  source: SqlSource,
  plan: Rewrite,
  out: string,
  draft: string,
): Promise<void> {
  const { engine, relation } = source.scanner;
  await engine.makeRoomFor?.(relation.columns.length);
  await copyRows(source, plan, out, draft).catch((error) => {
    if (!(error instanceof OutOfMemory)) throw error;
    throw new InputError(
      `Rows of ${counted(relation.columns.length, "column")} take too much memory to rewrite. ${FEWER_COLUMNS}`,
    );
  });
}

async function copyRows({ scanner }: SqlSource, plan: Rewrite, out: string, draft: string): Promise<void> {
  const { engine, relation } = scanner;
  const { keys, added, seed } = plan;
  const samplingStrata = plan.samplingStrata.filter(({ rows }) => rows > 0);
  const isNeeded = ({ name, isPath }: SqlColumn) => !isPath || keys.some(({ column }) => column === name);
  const needed = relation.columns.flatMap((column, index) => (isNeeded(column) ? `c${index}` : []));
  await engine.query(
    `CREATE OR REPLACE TEMP TABLE original AS SELECT ${needed} FROM (${relation.inOrder ?? relation.withoutBlankRows}) AS r`,
  );
  const from = await withSamplingStrata(
    scanner,
    "SELECT *, rowid AS line FROM original",
    keys,
    samplingStrata,
    {
      copies: ({ rows, target }) => `${Math.floor(target / rows)}`,
      extra: ({ rows, target }) => `${target % rows}`,
      amount: ({ value }) => double(value),
    },
  );
  // Where the target is no multiple of the rows, those with the lowest seeded hash are written once more.
  const oneMore = samplingStrata.some(({ rows, target }) => target % rows > 0)
    ? `CAST(row_number() OVER (PARTITION BY samplingStratum ORDER BY md5(${literal(`${seed}:`)} || line)) <= extra AS INTEGER)`
    : "0";
  const isParquet = isParquetName(out);
  const delimiter = /\.tsv$/i.test(out) ? "\t" : relation.delimiter === ";" ? ";" : ",";
  const fields = headingsOf(relation.columns, out).flatMap((name, index) =>
    relation.columns[index]?.isPath ? [] : { name, sql: `c${index}` },
  );
  if (added) {
    const amount = `coalesce(amount, ${added.otherwise ?? "NULL"})`;
    const withComma = !isParquet && !added.whole && (await scanner.decimalMark()) === "comma";
    const fraction = withComma ? `replace(${asText(amount)}, '.', ',')` : amount;
    fields.push({ name: added.name, sql: added.whole ? `CAST(${amount} AS INTEGER)` : fraction });
  }
  const list = fields.map(
    ({ name, sql }, index) => `${sql} AS ${identifier((isParquet && name) || `column${index}`)}`,
  );
  const repeated = `SELECT *, coalesce(copies + ${oneMore}, 1) AS times FROM ${from}`;
  const rows = `SELECT ${list.join(", ")} FROM (SELECT *, unnest(range(times)) FROM (${repeated})) AS r ORDER BY r.line`;
  // DuckDB's own header would rename blank and repeated names.
  const header = Papa.unparse([fields.map(({ name }) => name)], { delimiter });
  const format = isParquet
    ? "FORMAT parquet"
    : `FORMAT csv, HEADER false, DELIMITER ${literal(delimiter)}, PREFIX ${literal(`${header}\n`)}, SUFFIX '\n'`;
  await engine.query(`COPY (${rows}) TO ${literal(draft)} (${format}, USE_TMP_FILE false)`);
}
