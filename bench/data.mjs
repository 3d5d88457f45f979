// The benchmark's data. It is made up, the same on every run, and written on first use.
import { createReadStream, existsSync, mkdirSync, renameSync } from "node:fs";
import { appendFile, writeFile } from "node:fs/promises";
import { DuckDBInstance } from "@duckdb/node-api";

export const FOLDER = process.env.BENCH_DATA ?? ".cache/bench";

/** Decisions on loans. The true column is filled in about 2,000 rows. */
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

/** Two groups of applicants, with four numbers and a category on which the decision rests. */
const applicantsSql = (rows) => `
  SELECT *, (hash(10 * id + 7) % 100 < 5 + 45 * (score < 640)::INT + 25 * (debt > 43)::INT + 5 * (race = 'black')::INT)::INT AS denied
  FROM (
    SELECT id, race, 560 + (hash(10 * id + 2) % 140 + hash(10 * id + 8) % 140)::INT - 20 * (race = 'black')::INT AS score,
      round(15 + (hash(10 * id + 3) % 3500) / 100, 1) AS debt, round(50 + (hash(10 * id + 4) % 5000) / 100, 2) AS loan,
      round(exp(10 + (hash(10 * id + 5) % 20000) / 1e4))::INT AS income,
      ['purchase', 'refinance', 'repair'][1 + (hash(10 * id + 6) % 3)::INT] AS purpose
    FROM (SELECT range AS id, if(hash(10 * range + 1) % 4 = 0, 'black', 'white') AS race FROM range(${rows}))
  )`;

/** A chatbot's answers to each prompt in two dialects. A judge marks and rates them all, and people about 2,000. */
const answersSql = (rows) => `
  SELECT id, prompt, dialect, refused, (refused <> (hash(10 * id + 2) % 10 = 0)::INT)::INT AS judged,
    least(5, rating + (hash(10 * id + 3) % 4 = 0)::INT) AS judged_rating,
    if(hash(10 * id + 4) % 50 = 0, NULL, refused) AS refused_or_blank,
    if(checked, refused, NULL) AS checked_refusal, if(checked, rating, NULL) AS checked_rating
  FROM (
    SELECT range AS id, id // 2 AS prompt, ['coastal', 'inland'][1 + (id % 2)::INT] AS dialect,
      (hash(prompt) % 100 + hash(10 * id + 1) % 10 < 20 + id % 2)::INT AS refused,
      1 + (hash(10 * id + 5) % 5)::INT AS rating, hash(10 * id + 6) % ${rows / 2000} = 0 AS checked
    FROM range(${rows})
  )`;

/** The same answers as an evaluation tool logs them. */
const logSql = (rows) => `
  SELECT id, {dialect: dialect, prompt: prompt} AS vars, {output: 'Answer number ' || id} AS response,
    {refused: judged = 1, rating: judged_rating} AS grading
  FROM (${answersSql(rows)})`;

/**
 * People with a probability of each of six races, a household for every three, and twelve traits of four values. The
 * probabilities are right. There are 200,000 different lists of traits, however many the rows.
 */
function peopleSql(rows) {
  const races = Object.entries({ asian: 0.6, black: 1.3, hispanic: 1.6, native: 0.15, other: 0.3, white: 5 });
  const uniform = (draw) => `(hash(20 * id + ${draw}) % 1000000 + 0.5) / 1e6`;
  const upTo = (last) =>
    races
      .slice(0, last + 1)
      .map(([race]) => `w_${race}`)
      .join(" + ");
  const traits = Array.from(
    { length: 12 },
    (_, trait) => `'abcd'[1 + (hash(hash(id % 200000) // 64 + ${trait}) % 4)::INT] AS trait${trait}`,
  );
  return `
    SELECT id // 3 AS household, race, if(hash(20 * id + 11) % ${rows / 2000} = 0, race, NULL) AS checked_race,
      ${races.map(([race]) => `round(w_${race} / total, 4) AS p_${race}`)}, 'region ' || hash(20 * id + 8) % 10 AS region,
      label, (${uniform(10)} < 0.25 + 0.4 * label + 0.05 * (race = 'white')::INT)::INT AS said, ${traits}
    FROM (
      SELECT *, ${upTo(5)} AS total, (${uniform(9)} < 0.3)::INT AS label,
        CASE ${races.map(([race], place) => `WHEN ${uniform(7)} * total <= ${upTo(place)} THEN '${race}'`).join(" ")} END AS race
      FROM (SELECT range AS id, ${races.map(([race, size], place) => `${size} * (${uniform(place)}) ** 5 AS w_${race}`)} FROM range(${rows}))
    )`;
}

/** A group and a label, then columns that hold digits, letters and fractions in turn. */
function manyColumnsCsv(rows, columns) {
  const kinds = [(n) => n % 10, (n) => "abcdef"[n % 6], (n) => (n % 1000) / 1000];
  let state = 1;
  const draw = () => {
    state = (state * 48_271) % 2_147_483_647;
    return state;
  };
  const others = (field) => Array.from({ length: columns - 2 }, (_, index) => field(index));
  const lines = Array.from({ length: rows }, (_, row) => [
    row % 2 ? "female" : "male",
    (row >> 1) % 2,
    ...others((index) => kinds[index % kinds.length](draw())),
  ]);
  return `${[["sex", "label", ...others((index) => `x${index}`)], ...lines].join("\n")}\n`;
}

async function copy(sql, path, options) {
  const instance = await DuckDBInstance.create();
  await (await instance.connect()).run(`COPY (${sql}) TO '${path}' (${options})`);
  instance.closeSync();
}

async function between(title, name, footer, path) {
  await writeFile(path, title);
  await appendFile(path, createReadStream(await dataFile(name)));
  await appendFile(path, footer);
}

/** Each pattern of names, with the function that writes such a file. */
const WRITERS = [
  [/^(\d+)K people CSV$/, (path, size) => copy(peopleSql(size * 1e3), path, "FORMAT csv")],
  [/^(\d+)M (CSV|Parquet)$/, (path, size, format) => copy(rowsSql(size * 1e6), path, `FORMAT ${format}`)],
  [/^(\d+)M applicants CSV$/, (path, size) => copy(applicantsSql(size * 1e6), path, "FORMAT csv")],
  [/^(\d+)M wide CSV$/, (path, size) => copy(wideSql(size * 1e6), path, "FORMAT csv")],
  [
    /^(\d+)M quoted CSV$/,
    (path, size) => copy(rowsSql(size * 1e6), path, "FORMAT csv, FORCE_QUOTE (race, sex, region)"),
  ],
  [/^(\d+)M answers CSV$/, (path, size) => copy(answersSql(size * 1e6), path, "FORMAT csv")],
  [/^([\d.]+)M log JSONL$/, (path, size) => copy(logSql(size * 1e6), path, "FORMAT json")],
  [/^([\d.]+)M list JSON$/, (path, size) => copy(logSql(size * 1e6), path, "FORMAT json, ARRAY true")],
  [/^([\d.]+)M log JSON$/, (path, size) => between('{"results": ', `${size}M list JSON`, "}", path)],
  [/^(\d+)M footed CSV$/, (path, size) => between("", `${size}M CSV`, "End of report\n", path)],
  [/^(\d+) by (\d+) CSV$/, (path, rows, columns) => writeFile(path, manyColumnsCsv(+rows, +columns))],
];

const paths = new Map();

/** The path of a file such as "10M CSV", "10M wide CSV" or, in rows and columns, "4 by 1000 CSV". */
export async function dataFile(name) {
  if (paths.has(name)) return paths.get(name);
  const path = `${FOLDER}/${name
    .toLowerCase()
    .replace(/ (?=\w+$)/, ".")
    .replaceAll(" ", "-")}`;
  if (!existsSync(path)) {
    console.error(`Writing ${path}`);
    mkdirSync(FOLDER, { recursive: true });
    const [pattern, write] = WRITERS.find(([each]) => each.test(name));
    await write(`${path}.part`, ...pattern.exec(name).slice(1));
    renameSync(`${path}.part`, path);
  }
  // Reading the file once puts it in the file cache, so that no job is timed on the disk.
  for await (const _ of createReadStream(path, { highWaterMark: 2 ** 22 }));
  paths.set(name, path);
  return path;
}
