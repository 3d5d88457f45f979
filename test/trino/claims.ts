// A small table with a column of every kind that an engine must work something out from.
import { randomLcg } from "d3-random";

const random = randomLcg(1);
const chance = (share) => Number(random() < share);
const HOMES = ["h", "Zoë ", "日本", "😀", "o'brien", " 00"];

export const CLAIMS = Array.from({ length: 400 }, (_, id) => {
  const [home, likely] = [id >> 1, Math.floor(100 * random())];
  const [race, fraud, checked] = [chance(likely / 100) ? "a" : "b", chance(0.4), chance(0.4)];
  const score = Math.floor(60 * random() + 30 * fraud + (race === "a" ? 10 : 0)) / 100;
  return {
    id,
    home: id % 97 === 0 ? null : `${HOMES[home % HOMES.length]}${home}`,
    site: home % 40,
    race,
    told: checked ? race : null,
    p_a: id % 53 === 0 ? null : likely / 100,
    p_b: (100 - likely) / 100,
    age: 20 + Math.floor(50 * random()),
    score,
    old: chance(score),
    fraud,
    reviewed: checked ? fraud : null,
    paid: id % 41 === 0 ? null : Math.floor(900 * score + 200 * random()) / 4,
    quoted: Math.floor(1000 * score) / 4,
    day: `2025-0${1 + (id % 6)}-${10 + (id % 19)}`,
    seen: `2025-0${1 + (id % 6)}-${10 + (id % 19)} 23:30:00`,
  };
});

const TYPES = {
  id: "BIGINT",
  site: "INTEGER",
  p_a: "DOUBLE",
  p_b: "REAL",
  age: "SMALLINT",
  score: "DOUBLE",
  old: "INTEGER",
  fraud: "INTEGER",
  reviewed: "INTEGER",
  paid: "DECIMAL(8, 2)",
  quoted: "DOUBLE",
  day: "DATE",
  seen: "TIMESTAMP(3)",
};

export const literalOf = (value) => (value === null ? "NULL" : `'${String(value).replaceAll("'", "''")}'`);
const lines = CLAIMS.map((row) => Object.values(row).join()).join(";");
const fields = Object.keys(CLAIMS[0]).map(
  (name, place) =>
    `CAST(NULLIF(split_part(line, ',', ${place + 1}), '') AS ${TYPES[name] ?? "VARCHAR"}) AS ${name}`,
);

// The rows go in as one text, since Trino is slow to plan thousands of literals.
export const CREATE_CLAIMS = `
CREATE TABLE memory.default.claims AS
SELECT ${fields} FROM UNNEST(split(${literalOf(lines)}, ';')) AS t(line)`;
