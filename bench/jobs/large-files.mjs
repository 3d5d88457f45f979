// Each question on a large file and on one ten times as large, against a bare scan of the columns that it needs.
import { rmSync } from "node:fs";
import { FOLDER } from "../data.mjs";
import { cli, growth, node, on, pandas } from "../timing.mjs";

const each = (flag, values) => values.map((value) => `${flag} ${value}`).join(" ");
const sums = (columns) => columns.map((column) => `sum(${column})`).join(", ");

const GROUPS = "--group race --group sex";
const PLAIN = `${GROUPS} --prediction said --label label`;
const RACES = ["asian", "black", "hispanic", "other", "white"];
const PROBABILITIES = RACES.map((race) => `--group-probability ${race}=p_${race}`).join(" ");
const CONTROLS = ["score", "debt", "loan", "income"];
const ATTRIBUTES = ["race", "sex", "region", "age", "hours", "proxy"];
const JUDGED = "--group dialect --prediction-proxy judged --prediction checked_refusal";
const LOGGED = "--group vars.dialect --prediction grading.refused";
const SHEET = `${FOLDER}/to-check.csv`;

/** What each floor groups by or adds up. */
const FLOORS = {
  floor: "race, sex, said, label",
  "floor with controls": `race, denied, purpose, ${sums(CONTROLS)}`,
  "floor with probabilities": `said, label, ${sums(RACES.map((race) => `p_${race}`))}`,
  "floor with six attributes": `${ATTRIBUTES}, said`,
  "floor by day": "day, race, sex, said, label",
  "floor of answers": "dialect, judged, checked_refusal",
  "floor of a log": "vars.dialect, grading.refused",
};

/**
 * `millions` are the rows of the smaller file. `most` limits the time over the floor's, by the millions at which it is
 * judged, and `megabytes` the memory on the larger file. `headline` is the first limit's name in docs/benchmarks.md.
 */
const QUESTIONS = {
  audit: {
    line: `audit ${PLAIN}`,
    millions: 5,
    most: { 5: 1.15, 50: 1.1 },
    headline: "A plain audit, 5 million rows",
  },
  "audit of Parquet": { line: `audit ${PLAIN}`, file: "Parquet", millions: 5, most: { 50: 1.5 } },
  "a score": {
    line: `audit ${GROUPS} --score score --threshold 0.5 --label label`,
    millions: 5,
    most: { 5: 2, 50: 2 },
    headline: "A score, 5 million rows",
  },
  plan: {
    line: `plan --group race --prediction said --label-proxy proxy --id id --budget 3000 --out ${SHEET}`,
    millions: 5,
    most: { 5: 3, 50: 3 },
    megabytes: 1000,
    memory: 3,
    headline: "`plan`, 5 million rows",
  },
  "five controls": {
    line: `audit --group race --prediction denied ${each("--adjust", [...CONTROLS, "purpose"])}`,
    file: "applicants CSV",
    millions: 5,
    floor: "floor with controls",
    most: { 5: 4, 50: 4 },
    megabytes: 600,
    headline: "`--adjust` with five controls, 5 million rows",
  },
  clusters: {
    line: `audit ${PLAIN} --cluster household`,
    file: "wide CSV",
    most: { 10: 3 },
    headline: "`--cluster`, 10 million rows",
  },
  "five probabilities": {
    line: `audit --group true_race ${PROBABILITIES} --prediction said --label label --calibrated`,
    file: "wide CSV",
    floor: "floor with probabilities",
    most: { 10: 2 },
    headline: "Five group probabilities, 10 million rows",
  },
  // Age has 60 values, so the search first spends a pass on its bands. The verdict makes it judge every subgroup.
  "subgroups of six attributes": {
    line: `subgroups ${each("--group", ATTRIBUTES)} --prediction said --criterion demographic-parity`,
    file: "wide CSV",
    floor: "floor with six attributes",
    most: { 10: 3 },
  },
  trend: {
    line: `trend --date day --every month ${PLAIN}`,
    file: "wide CSV",
    floor: "floor by day",
    most: { 10: 2 },
  },
  "three challengers": {
    line: `compare ${GROUPS} --label label --baseline said ${each("--prediction", ["score>=0.4", "score>=0.6", "proxy"])}`,
    most: { 10: 2 },
  },
  blanks: {
    line: "audit --group dialect --prediction refused_or_blank --criterion demographic-parity",
    file: "answers CSV",
    floor: "floor of answers",
    most: { 10: 1.5 },
  },
  "a judge": { line: `audit ${JUDGED}`, file: "answers CSV", floor: "floor of answers", most: { 10: 1.5 } },
  "a mean through a proxy": {
    line: "audit --group dialect --prediction-proxy-score judged_rating --predicted checked_rating",
    file: "answers CSV",
    floor: "floor of answers",
    most: { 10: 3 },
  },
  pairs: {
    line: "audit --group dialect --prediction refused --pair prompt",
    file: "answers CSV",
    megabytes: 1000,
    memory: 4,
  },
  "plan until sure": {
    line: `plan ${JUDGED} --criterion demographic-parity --tolerance 0.02 --until-sure --id id --budget 6000 --out ${SHEET}`,
    file: "answers CSV",
    megabytes: 1000,
    memory: 3,
  },
  "nested lines": {
    line: `audit ${LOGGED}`,
    file: "log JSONL",
    millions: 0.1,
    floor: "floor of a log",
    most: { 1: 3 },
  },
  "a nested document": { line: `audit ${LOGGED}`, file: "log JSON", millions: 0.1, memory: 10 },
};

const bareScan = (floor, file) => on(file, (path) => node(["bench/floor.cjs", path, FLOORS[floor]]));

const ask = (line, file, status) =>
  on(file, (path) => {
    const run = cli(line.replace(" ", ` ${path} `), status);
    return () => {
      rmSync(SHEET, { force: true });
      return run();
    };
  });

export const JOBS = {};
export const TARGETS = [];

for (const [name, question] of Object.entries(QUESTIONS)) {
  const { line, file = "CSV", millions = 1, floor = "floor", most = {}, megabytes = 500, memory } = question;
  const at = (job, size) => `${job} ${size}M ${file}`;
  for (const size of [millions, 10 * millions]) {
    JOBS[at(name, size)] = ask(line, `${size}M ${file}`);
    if (size in most) JOBS[at(floor, size)] = bareScan(floor, `${size}M ${file}`);
  }
  TARGETS.push(
    ...Object.entries(most).map(([size, limit], place) => ({
      work: at(name, size),
      over: at(floor, size),
      most: limit,
      headline: place === 0 ? question.headline : undefined,
    })),
    ...growth(at(name, millions), at(name, 10 * millions), { memory }),
    { work: at(name, 10 * millions), of: "megabytes", most: megabytes },
  );
}

// These cost the same for each row at any size, so one size will do.
Object.assign(JOBS, {
  "floor 5M quoted CSV": bareScan("floor", "5M quoted CSV"),
  "audit 5M quoted CSV": ask(`audit ${PLAIN}`, "5M quoted CSV"),
  "a footer 5M CSV": ask(`audit ${PLAIN} --skip-bad-rows`, "5M footed CSV"),
  "a proxy 5M CSV": ask(`audit ${GROUPS} --prediction said --label-proxy proxy --label truth`, "5M CSV"),
  "refuse an id as group 10M CSV": ask("audit --group id --prediction said", "10M CSV", 2),
  "pandas audit 5M CSV": pandas("audit", "5M CSV"),
  "pandas score 5M CSV": pandas("score", "5M CSV"),
  "pandas plan 5M CSV": pandas("plan", "5M CSV"),
});
TARGETS.push(
  { work: "audit 5M quoted CSV", over: "floor 5M quoted CSV", most: 1.4 },
  { work: "a footer 5M CSV", over: "floor 5M CSV", most: 2 },
  { work: "a proxy 5M CSV", over: "audit 5M CSV", most: 1.2 },
  { work: "refuse an id as group 10M CSV", of: "megabytes", most: 1000 },
  { work: "pandas audit 5M CSV", over: "audit 5M CSV", least: 3.5 },
);
