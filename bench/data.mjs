import { existsSync, mkdirSync, renameSync } from "node:fs";
import { DuckDBInstance } from "@duckdb/node-api";

export const FOLDER = process.env.BENCH_DATA ?? ".cache/bench";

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

/** The same rows with a household for every three, a day, two more attributes, and each race's probability. */
const wideSql = (rows) => `
  SELECT * EXCLUDE (w0, w1, w2, w3, w4, total), ${["asian", "black", "hispanic", "other", "white"].map((race, index) => `round(w${index} / total, 3) AS p_${race}`)}
  FROM (
    SELECT *, w0 + w1 + w2 + w3 + w4 AS total FROM (
      SELECT *, id // 3 AS household, DATE '2025-01-01' + (hash(id, 8) % 365)::INT AS day, 18 + (hash(id, 9) % 60)::INT AS age,
        ['full', 'part'][1 + (hash(id, 10) % 2)::INT] AS hours,
        ${["asian", "black", "hispanic", "other", "white"].map((race, index) => `((1 + hash(id, ${11 + index}) % 1000) / 1000) ** 3 * if(race = '${race}', 8, 1) AS w${index}`)}
      FROM (${rowsSql(rows)})
    )
  )`;

/** The path of a file such as "10M CSV" or "10M wide CSV", which is written on first use. */
export async function dataFile(name) {
  const [, millions, wide = "", format] = /^(\d+)m (wide )?(\w+)$/.exec(name.toLowerCase());
  const path = `${FOLDER}/${millions}m${wide && "-wide"}.${format}`;
  if (!existsSync(path)) {
    mkdirSync(FOLDER, { recursive: true });
    const connection = await (await DuckDBInstance.create()).connect();
    await connection.run(
      `COPY (${(wide ? wideSql : rowsSql)(millions * 1e6)}) TO '${path}.part' (FORMAT ${format})`,
    );
    renameSync(`${path}.part`, path);
  }
  return path;
}
