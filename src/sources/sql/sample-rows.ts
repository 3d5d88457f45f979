// Draws rows at random inside the engine. Only the rows drawn come back.

import type { Draw, PickedRow, PickRequest } from "../../counts/checked/pick-rows.js";
import type { Key } from "../../counts/query/source.js";
import { withSamplingStrata } from "./assign-strata.js";
import { literal } from "./dialect.js";
import { asText, trimmedSql } from "./expressions.js";
import type { SqlSource } from "./sql-source.js";

/**
 * The rows with the lowest hashes are drawn, so only those under this ceiling need sorting. The chance that too few lie
 * under it is below one in a billion. "g" is over every hash.
 */
function ceilingOf({ rows, take }: Draw): string {
  const share = (take + 7 * Math.sqrt(take) + 25) / rows;
  return share >= 1
    ? "g"
    : Math.ceil(share * 2 ** 48)
        .toString(16)
        .padStart(12, "0");
}

export async function pickRows(
  source: SqlSource,
  { keys, draws, id, keep, salt }: PickRequest,
): Promise<PickedRow[]> {
  const { scanner, sql } = source.rowsFor({
    keys: [...keys, ...[id, ...keep].map((column): Key => ({ kind: "text", column }))],
  });
  const { engine } = scanner;
  const idText = trimmedSql(engine.dialect, scanner.column(id));
  const hashed = `SELECT *, ${engine.dialect.md5(`${literal(`${salt}:`)} || ${idText}`)} AS h FROM (${sql}) AS r`;
  // Most rows are over every ceiling, and are dropped before the costlier sorting into strata.
  const highest = literal(draws.map(ceilingOf).sort().at(-1) ?? "");
  const from = await withSamplingStrata(
    scanner,
    `SELECT * FROM (${hashed}) AS r WHERE h < ${highest}`,
    keys,
    draws,
    {
      take: ({ take }) => `${take}`,
      ceiling: (draw) => literal(ceilingOf(draw)),
    },
  );
  const kept = keep.map((column, index) => `, ${asText(scanner.column(column))} AS keep${index}`).join("");
  const candidates = `SELECT samplingStratum, take, ceiling, h, ${idText} AS id${kept} FROM ${from} WHERE take > 0`;
  const ranked = `SELECT *, row_number() OVER (PARTITION BY samplingStratum ORDER BY h) AS place FROM (${candidates}) AS r WHERE h < ceiling`;
  const columns = ["samplingStratum", "id", ...keep.map((_, index) => `keep${index}`)];
  const rows = await engine.query(
    `SELECT ${columns.join(", ")} FROM (${ranked}) AS r WHERE place <= take ORDER BY h`,
  );
  return rows.map(([samplingStratum, picked, ...rest]) => ({
    samplingStratum: Number(samplingStratum),
    id: String(picked),
    kept: rest as (string | null)[],
  }));
}
