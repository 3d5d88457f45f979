// `npm run test:postgres` runs this under Debian's pg_virtualenv, which starts a new server and names it in PG* variables.
// Expected values are PostgreSQL's own averages, or the audit of the same rows one by one.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { CLI } from "../run-cli.js";

function shell(code, env = {}) {
  const script = `fairbound() { "$NODE" "$CLI" "$@"; }\n${code}`;
  const settings = { ...process.env, NODE: process.execPath, CLI, PGCLIENTENCODING: "UTF8", ...env };
  return spawnSync("bash", ["-c", script], { env: settings, encoding: "utf8" });
}

const GATE = "--criterion demographic-parity --tolerance 0.1 --gate";
const piped = (query, words) => shell(`psql -X --csv -c "$QUERY" | fairbound ${words}`, { QUERY: query });

function resultOf(query, words) {
  const { status, stdout, stderr } = piped(query, `${words} --format json`);
  expect(status, stderr).toBe(0);
  return JSON.parse(stdout);
}

function answerTo(query) {
  const { status, stdout, stderr } = shell('psql -X -At -v ON_ERROR_STOP=1 -c "$QUERY"', { QUERY: query });
  expect(status, stderr).toBe(0);
  return stdout.trim();
}

beforeAll(() => {
  expect(process.env.PG_CLUSTER_CONF_ROOT, "Run this with npm run test:postgres").toBeDefined();
  answerTo(`CREATE TABLE loans AS SELECT
      CASE WHEN i % 3 = 0 THEN 'female' ELSE 'male' END AS sex,
      (ARRAY['Zürich', 'old town, "east"', 'north'])[1 + i / 7 % 3] AS region,
      i * 7919 % 100 < CASE WHEN i % 3 = 0 THEN 40 ELSE 60 END AS approved,
      CASE WHEN i % 499 > 0 THEN i % 11 < 8 END AS repaid,
      i % 61 AS branch,
      timestamptz '2025-01-01 12:00Z' + i % 180 * interval '1 day' AS decided
    FROM generate_series(1, 20000) AS i`);
});

test("the manual's example gives the database's own rates, and fails the gate", () => {
  const [, example] = readFileSync("docs/large-data.md", "utf8").match(/```sh\n([^`]*psql[^`]*)```/);
  const { status, stdout, stderr } = shell(`${example.replace(/postgresql:\S+/, "").trim()} --format json`);
  expect(status, stderr).toBe(1);
  const rates = answerTo("SELECT avg(approved::int) FROM loans GROUP BY sex ORDER BY sex").split("\n");
  expect(JSON.parse(stdout).groups.map(({ metrics }) => metrics.selectionRate.value)).toEqual(
    rates.map((rate) => expect.closeTo(Number(rate), 12)),
  );
});

test.each([
  ["booleans, nulls and quoted names", "region, approved, repaid", "audit - --group region --label repaid"],
  ["clusters", "sex, approved, branch", "audit - --group sex --cluster branch"],
  ["months", "sex, approved, date_trunc('month', decided) AS month", "trend - --group sex --date month"],
])("%s: the counts give the result of the rows", (_, columns, words) => {
  const figuresOf = ({ spec, inputs, nextCommand, ...figures }) => figures;
  const counts = `SELECT ${columns}, count(*) AS n FROM loans GROUP BY 1, 2, 3`;
  expect(figuresOf(resultOf(counts, `${words} --prediction approved --count n`))).toEqual(
    figuresOf(resultOf(`SELECT ${columns} FROM loans`, `${words} --prediction approved`)),
  );
});

test.each([
  ["fails", "SELECT sex, approved, count(*) AS n FROM nothing GROUP BY 1, 2"],
  ["finds no rows", "SELECT sex, approved, count(*) AS n FROM loans WHERE false GROUP BY 1, 2"],
])("a query that %s is an error, and no pass", (_, query) => {
  const run = piped(query, `audit - --group sex --prediction approved --count n ${GATE}`);
  expect(run).toMatchObject({ status: 2, stdout: "" });
});

test("counts that are not named as counts cannot pass", () => {
  const counts = "SELECT sex, approved, branch, region, count(*) FROM loans GROUP BY 1, 2, 3, 4";
  const run = piped(counts, `audit - --group sex --prediction approved ${GATE}`);
  expect(run).toMatchObject({ status: 3, stdout: expect.stringContaining("--count count") });
});
