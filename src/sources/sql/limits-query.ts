// Checks a request's limits without bringing its cells back, which for an id column would be one for each row.
import { MAX_CELLS, type TallyRequest, TooMany } from "../../counts/query/source.js";
import { filterSql } from "./expressions.js";
import type { ScannedRows } from "./narrow-copy.js";
import { FIRST_ROWS } from "./scan.js";

/** Throws the `TooMany` that `checkLimits` would, for rows that number at most `FIRST_ROWS`. */
export async function checkLimitsInEngine(
  { scanner, sql }: ScannedRows,
  request: TallyRequest,
): Promise<void> {
  const { filters = [], maxValues = {}, maxCells = MAX_CELLS } = request;
  const limited = Object.entries(maxValues)
    .map(([index, most]) => ({ index: Number(index), most }))
    .filter(({ most }) => most < FIRST_ROWS);
  const keys = request.keys
    .map((key, index) => ({ key, index }))
    .filter(({ index }) => maxCells < FIRST_ROWS || limited.some((each) => each.index === index));
  if (keys.length === 0) return;

  const fields = keys.flatMap(({ key, index }) => {
    const { text, number } = scanner.key(key);
    return [`${text} AS text${index}`, `${number ?? "0"} AS number${index}`];
  });
  const from = await scanner.over(
    sql,
    [...keys, ...filters].map(({ key }) => key),
  );
  const where = ["TRUE", ...filters.map(({ key, values }) => filterSql(scanner.key(key), values))];
  const cells = `SELECT DISTINCT ${fields.join(", ")} FROM (${from}) AS r WHERE ${where.join(" AND ")}`;
  const [[all] = []] = await scanner.engine.query(`SELECT count(*) FROM (${cells}) AS r`);
  // No key has more values than there are cells, so the usual case takes this one query.
  for (const { index, most } of limited.filter(({ most }) => most < Number(all))) {
    const values = `SELECT DISTINCT text${index}, number${index} FROM (${cells}) AS r`;
    const [[count] = []] = await scanner.engine.query(`SELECT count(*) FROM (${values}) AS r`);
    if (Number(count) > most) throw new TooMany(index);
  }
  if (Number(all) > maxCells) throw new TooMany(null);
}
