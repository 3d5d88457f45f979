// The same made-up rows twice over: as a Trino table, and as a CSV file written without any engine.
import { appendFileSync, writeFileSync } from "node:fs";

const [BLOCKS, BLOCK] = [2000, 1500];
export const ROWS = BLOCKS * BLOCK;

const REGIONS = ["north", "north", "north", "south", "south", "east", "west", "Île d'Or"];
const PRIME = 1_000_003;
const FACTORS = { region: 7919, sex: 104_729, skill: 15_485_863, luck: 32_452_843, slip: 49_979_687 };
// The square makes the draws of one id unrelated to each other. It stays below 2^53.
const draw = (id, factor) => (((id * factor) % PRIME) ** 2 + id) % PRIME;
const drawSql = (factor) => `(((id * ${factor}) % ${PRIME}) * ((id * ${factor}) % ${PRIME}) + id) % ${PRIME}`;

function person(id) {
  const region = draw(id, FACTORS.region) % 8;
  const skill = draw(id, FACTORS.skill) % 9000;
  const luck = draw(id, FACTORS.luck);
  const slip = draw(id, FACTORS.slip);
  const points = skill + 130 * region;
  const repaid = luck % 9000 < skill;
  return {
    id,
    region: id % 997 === 0 ? null : REGIONS[region],
    sex: draw(id, FACTORS.sex) % 5 < 2 ? "F" : "M",
    score: points / 10_000,
    approved: id % 1009 === 0 ? null : Number(points >= 5000),
    repaid,
    guess: repaid !== slip % 100 < 4 ? "yes" : "no",
    checked: id % 499 === 0 ? Number(repaid) : null,
    weight: (50 + (slip % 300)) / 100,
  };
}

export const PEOPLE = `
WITH ids AS (
  SELECT block * ${BLOCK} + place AS id
  FROM UNNEST(sequence(0, ${BLOCKS - 1})) AS b(block) CROSS JOIN UNNEST(sequence(0, ${BLOCK - 1})) AS p(place)
), draws AS (
  SELECT id, ${drawSql(FACTORS.region)} % 8 AS region, ${drawSql(FACTORS.sex)} % 5 AS sex,
    ${drawSql(FACTORS.skill)} % 9000 AS skill, ${drawSql(FACTORS.luck)} AS luck, ${drawSql(FACTORS.slip)} AS slip
  FROM ids
), outcomes AS (SELECT *, skill + 130 * region AS points, luck % 9000 < skill AS repaid FROM draws)
SELECT id,
  IF(id % 997 > 0, ARRAY[${REGIONS.map((name) => `'${name.replace("'", "''")}'`)}][region + 1]) AS region,
  IF(sex < 2, 'F', 'M') AS sex,
  points / 1e4 AS score,
  IF(id % 1009 > 0, IF(points >= 5000, 1, 0)) AS approved,
  repaid,
  IF(repaid <> (slip % 100 < 4), 'yes', 'no') AS guess,
  IF(id % 499 = 0, IF(repaid, 1, 0)) AS checked,
  CAST((50 + slip % 300) / 1e2 AS DECIMAL(4, 2)) AS weight
FROM outcomes`;
export const CREATE_PEOPLE = `CREATE TABLE memory.default.people AS ${PEOPLE}`;

/** Writes the file, and returns each region's confusion matrix, counted row by row. */
export function writePeople(path, size = ROWS) {
  const confusions = {};
  writeFileSync(path, `${Object.keys(person(0))}\n`);
  for (let block = 0; block < size / BLOCK; block++) {
    const rows = Array.from({ length: BLOCK }, (_, place) => person(block * BLOCK + place));
    appendFileSync(path, rows.map((row) => `${Object.values(row)}\n`).join(""));
    for (const { region, approved, repaid } of rows) {
      if (region === null || approved === null) continue;
      confusions[region] ??= { tp: 0, fp: 0, fn: 0, tn: 0 };
      confusions[region][approved ? (repaid ? "tp" : "fp") : repaid ? "fn" : "tn"]++;
    }
  }
  return confusions;
}
