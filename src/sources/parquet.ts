import { InputError } from "../spec/input-error.js";
import { quote } from "../spec/phrases.js";
import { pathsSql } from "./duckdb.js";
import type { LocalFile, Opening, Part } from "./part.js";

export async function openParquet({ name, path }: LocalFile, opening: Opening): Promise<Part> {
  const read = (paths: string) => `read_parquet(${paths}, hive_partitioning = false)`;
  const engine = await opening.engine();
  const described = await engine.query(`DESCRIBE SELECT * FROM ${read(pathsSql([path]))}`).catch((error) => {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`${quote(name)} is no whole Parquet file. Was it cut short? Save or copy it again.`);
  });
  const columns = described.map(([column, type]) => ({ name: String(column), type: String(type) }));
  const aliases = columns.map((_, index) => `c${index}`).join(", ");
  return { path, columns, select: (paths) => `SELECT * FROM ${read(paths)} AS r(${aliases})` };
}
