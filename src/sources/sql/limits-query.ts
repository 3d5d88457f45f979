// An id column named as a group would give a cell for each row, and a LIMIT does not stop a GROUP BY early. So before a
// pass, the values in the first rows are counted. More rows are looked at only while new values keep coming quickly.
import { MAX_CELLS, type TallyRequest, TooMany } from "../../counts/query/source.js";
import { filterSql } from "./expressions.js";
import type { ScannedRows } from "./narrow-copy.js";
import { FIRST_ROWS, firstRows } from "./scan.js";

const FIRST_LOOK_ROWS = 2048;
/** Each look takes in this many times the rows of the one before. */
const GROWTH = 8;
/** A limit is watched if it might be passed within this many rows for each value that it allows. */
const ROWS_PER_VALUE = 20;

interface Limit {
  /** The key whose values are limited, or null for the number of cells. */
  readonly keyIndex: number | null;
  readonly most: number;
}

function limitsOf({ keys, maxValues = {}, maxCells = MAX_CELLS }: TallyRequest): Limit[] {
  // A formula is slow to work out, and cannot take more values than its limit allows.
  const ofKeys = keys.flatMap(({ kind }, keyIndex) =>
    kind === "formula" ? [] : [{ keyIndex, most: maxValues[keyIndex] ?? MAX_CELLS }],
  );
  return [...ofKeys, { keyIndex: null, most: maxCells }].filter(({ most }) => most < MAX_CELLS);
}

/** For each limit, how many texts or cells the first rows hold. */
async function countsIn(
  { scanner, sql }: ScannedRows,
  request: TallyRequest,
  limits: readonly Limit[],
  rows: number,
) {
  const { filters = [] } = request;
  const keys = request.keys
    .map((key, index) => ({ key, index }))
    .filter(({ index }) => limits.some(({ keyIndex }) => keyIndex === null || keyIndex === index));
  const fields = keys.flatMap(({ key, index }) => {
    const { text, number } = scanner.key(key);
    return [`${text} AS text${index}`, ...(number === null ? [] : [`${number} AS number${index}`])];
  });
  const from = await scanner.over(
    firstRows(sql, rows),
    [...keys, ...filters].map(({ key }) => key),
  );
  const where = [
    "TRUE",
    ...filters.map(({ key, values }) => filterSql(scanner.engine.dialect, scanner.key(key), values)),
  ];
  const cells = `SELECT DISTINCT ${fields.join(", ")} FROM (${from}) AS r WHERE ${where.join(" AND ")}`;
  const counts = limits.map(({ keyIndex }) =>
    keyIndex === null ? "count(*)" : `count(DISTINCT text${keyIndex})`,
  );
  const [found = []] = await scanner.engine.query(`SELECT ${counts.join(", ")} FROM (${cells}) AS r`);
  return found.map(Number);
}

/** Throws `TooMany` if the first rows alone pass one of the request's limits. The pass itself still checks them all. */
export async function checkFirstRows(among: ScannedRows, request: TallyRequest): Promise<void> {
  const limits = limitsOf(request);
  let before = { rows: 0, counts: limits.map(() => 0) };
  for (let rows = FIRST_LOOK_ROWS; limits.length > 0 && request.keys.length > 0; rows *= GROWTH) {
    const counts = await countsIn(among, request, limits, rows);
    const passed = limits.find(({ most }, index) => (counts[index] ?? 0) > most);
    if (passed) throw new TooMany(passed.keyIndex);

    const mayBePassedSoon = limits.some(({ most }, index) => {
      const count = counts[index] ?? 0;
      const newPerRow = (count - (before.counts[index] ?? 0)) / (rows - before.rows);
      return count + newPerRow * (Math.max(FIRST_ROWS, ROWS_PER_VALUE * most) - rows) > most;
    });
    if (!mayBePassedSoon) return;
    before = { rows, counts };
  }
}
