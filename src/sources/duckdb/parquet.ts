import { InputError } from "../../spec/input-error.js";
import { quote } from "../../spec/phrases.js";
import { arrowLosses } from "./arrow-schema.js";
import { pathsSql } from "./engine.js";
import type { FileScan, LocalFile, Opening } from "./file-scan.js";

/** DuckDB reads a wider decimal as a double. */
const MOST_DIGITS = 38;

export async function openParquet({ name, path }: LocalFile, opening: Opening): Promise<FileScan> {
  const read = (paths: string) => `read_parquet(${paths}, hive_partitioning = false)`;
  const file = pathsSql([path]);
  const engine = await opening.engine();
  const described = await engine.query(`DESCRIBE SELECT * FROM ${read(file)}`).catch((error) => {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`${quote(name)} is no whole Parquet file. Was it cut short? Save or copy it again.`);
  });
  const arrow = `SELECT any_value(CAST(value AS VARCHAR)) FROM parquet_kv_metadata(${file}) WHERE key = 'ARROW:schema'`;
  const [root = [], ...nodes] = await engine.query(
    `SELECT name, num_children, precision, (${arrow}) FROM parquet_schema(${file}) ORDER BY column_id`,
  );
  const losses = root[3] ? arrowLosses(String(root[3])) : [];
  const columns = topLevel(nodes).map(({ name, digits }, index) => ({
    // The name comes from the schema, since DuckDB renames SEX to SEX_1 when there is also a column sex.
    name,
    type: String(described[index]?.[1]),
    loss: digits > MOST_DIGITS ? `decimals of ${digits} digits are rounded to about 16` : losses[index],
  }));
  // Left alone, DuckDB would put a timestamp on the day that it falls on in this machine's time zone.
  if (columns.some(({ type }) => type.includes("TIME ZONE"))) await engine.query("SET TimeZone = 'UTC'");
  const aliases = columns.map((_, index) => `c${index}`).join(", ");
  return {
    path,
    columns,
    isColumnar: true,
    select: (paths, more = "") => `SELECT *${more} FROM ${read(paths)} AS r(${aliases})`,
  };
}

/** A schema lists its tree depth first, so a column's nested fields follow it. */
function topLevel(nodes: readonly unknown[][]): { name: string; digits: number }[] {
  const columns: { name: string; digits: number }[] = [];
  let nested = 0;
  for (const [name, children, precision] of nodes) {
    if (nested === 0) columns.push({ name: String(name), digits: 0 });
    else nested--;
    nested += Number(children);
    const column = columns.at(-1);
    if (column) column.digits = Math.max(column.digits, Number(precision));
  }
  return columns;
}
