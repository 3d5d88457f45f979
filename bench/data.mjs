import { existsSync, mkdirSync, renameSync } from "node:fs";
import { DuckDBInstance } from "@duckdb/node-api";

export const FOLDER = ".cache/bench";

/** Made-up decisions, the same on every run. The true column is filled in about 2,000 rows. */
const rowsSql = (rows) => `
  SELECT id, ['asian', 'black', 'hispanic', 'other', 'white'][1 + (hash(id, 1) % 5)::INT] AS race,
    ['female', 'male'][1 + (hash(id, 2) % 2)::INT] AS sex, 'region ' || region AS region,
    score, (score >= 0.5)::INT AS said, label::INT AS label, (label <> (hash(id, 6) % 10 = 0))::INT AS proxy,
    CASE WHEN hash(id, 7) % ${rows / 2000} = 0 THEN label::INT END AS truth
  FROM (
    SELECT *, round(0.02 * region * label::INT + 0.2 * label::INT + 0.6 * (hash(id, 5) % 1000000) / 1e6, 6) AS score
    FROM (SELECT range AS id, hash(id, 3) % 10 AS region, hash(id, 4) % 10 < 3 AS label FROM range(${rows}))
  )`;

/** The path of a file such as "10M CSV", which is written on first use. */
export async function dataFile(name) {
  const [millions, format] = name.toLowerCase().split("m ");
  const path = `${FOLDER}/${millions}m.${format}`;
  if (!existsSync(path)) {
    mkdirSync(FOLDER, { recursive: true });
    const connection = await (await DuckDBInstance.create()).connect();
    await connection.run(`COPY (${rowsSql(millions * 1e6)}) TO '${path}.part' (FORMAT ${format})`);
    renameSync(`${path}.part`, path);
  }
  return path;
}
