import { InputError } from "../../spec/input-error.js";
import { quote } from "../../spec/phrases.js";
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
  const pandas = `SELECT any_value(try(decode(value))) FROM parquet_kv_metadata(${file}) WHERE key = 'pandas'`;
  const units = `SELECT to_json(json_extract_string(try_cast((${pandas}) AS JSON), '$.columns[*].numpy_type'))`;
  const [root = [], ...nodes] = await engine.query(
    `SELECT name, num_children, precision, (${units}) FROM parquet_schema(${file}) ORDER BY column_id`,
  );
  const pandasTypes: string[] = JSON.parse(String(root[3])) ?? [];
  // The name comes from the schema, since DuckDB renames SEX to SEX_1 when there is also a column sex.
  const columns = topLevel(nodes).map(({ name, digits }, index) => {
    const type = String(described[index]?.[1]);
    return { name, type, loss: lossOf(type, digits, pandasTypes[index] ?? "") };
  });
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

/** What a copy made by DuckDB changes in a column. Parquet has no durations, so only pandas' own notes show one. */
function lossOf(type: string, digits: number, pandasType: string): string | undefined {
  if (digits > MOST_DIGITS) return `decimals of ${digits} digits are rounded to about 16`;
  if (type.includes("TIME ZONE")) return "times keep their instant, and are written in UTC";
  const unit = /^(?:timedelta64|duration)\[(\w+)\]/.exec(pandasType)?.[1];
  return unit && `durations become whole numbers, in the unit ${unit}`;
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
