// Expected values are the local engine's on the same rows, or plain counts made while the rows were written.
import { createHash } from "node:crypto";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { audit, compare, count, subgroups, thresholds, trend } from "../../src/index.js";
import { outcomeOf, untidyCases } from "../counts/untidy-rows.js";
import { scratch } from "../run-cli.js";
import { startCli } from "../run-cli-async.js";
import { CLAIMS, CREATE_CLAIMS, literalOf } from "./claims.js";
import { startCluster } from "./cluster.js";
import { CREATE_PEOPLE, PEOPLE, ROWS, writePeople } from "./people.js";

// Two servers and two clients may share two cores.
vi.setConfig({ testTimeout: 600_000, hookTimeout: 600_000 });

const folder = mkdtempSync(join(tmpdir(), "fairbound-test-"));
const file = join(folder, "people.csv");
const cluster = await startCluster();

const table = cluster.address("memory/default/people");

beforeAll(() => cluster.sql(CREATE_CLAIMS));
afterAll(async () => {
  await cluster.stop();
  rmSync(folder, { recursive: true });
});

/** The result, less the fields that name the input. */
async function resultOf(command, input, flags) {
  const words = [command, input, typeof flags === "string" ? flags.split(" ") : flags, "--format", "json"];
  const { status, stdout, stderr } = await startCli(words.flat()).ended;
  expect(status, stderr).toBe(0);
  const { spec, inputs, nextCommand, out, ...numbers } = JSON.parse(stdout);
  return numbers;
}

async function expectSame(command, flags, remote = table, local = file) {
  const [there, here] = await Promise.all([remote, local].map((input) => resultOf(command, input, flags)));
  expect(there).toEqual(here);
  return there;
}

const SOME_ROWS = 150_000;
const PLAIN = "--group region --prediction approved --label repaid";
const PROXY = "--group sex --prediction approved --label-proxy guess --criterion equal-opportunity";

describe("clusters, probabilities, dates and numeric models", () => {
  const claims = cluster.address("memory/default/claims");
  /** Engines add fractions in different orders. */
  const figuresOf = ({ spec, inputs, nextCommand, ...figures }) =>
    JSON.parse(JSON.stringify(figures), (_, value) =>
      typeof value === "number" ? Number(Number(value.toFixed(9)).toPrecision(7)) + 0 : value,
    );
  const model = { group: "race", prediction: "score>=0.5" };
  const chances = { ...model, group: "told", groupProbability: ["a=p_a", "b=p_b"] };
  const numeric = { group: "race", predicted: "quoted", actual: "paid" };

  test.each([
    ["clusters of two columns", audit, { ...model, label: "fraud", cluster: ["home", "site"] }],
    ["group probabilities", audit, chances],
    ["calibrated probabilities", audit, { ...chances, group: "unknown", calibrated: true, weight: "age" }],
    [
      "a score as a proxy",
      audit,
      { ...model, prediction: "old", labelProxyScore: "score", label: "reviewed" },
    ],
    ["a numeric model", audit, { ...numeric, cluster: "site" }],
    ["conditions on dates", audit, { ...model, where: "day>=2025-02-15", given: "seen<2025-04-20" }],
    ["a condition as a group", audit, { ...model, group: ["age>=45", "day"], bands: "day=2025-04" }],
    ["long form and repeated ids", audit, { ...model, model: "old", id: "home" }],
    [
      "thresholds in clusters",
      thresholds,
      { group: "race", score: "score", label: "fraud", cluster: "home" },
    ],
    ["paired cases, with their ids", audit, { ...model, label: "fraud", pair: "home", full: true }],
    ["paired amounts", audit, { ...numeric, pair: "site", where: "age>=25" }],
    [
      "a judge of paired cases",
      audit,
      { group: "race", prediction: "reviewed", predictionProxyScore: "score", pair: "site" },
    ],
    ["an adjusted rate", audit, { ...model, adjust: ["age", "p_a", "told"], cluster: "site" }],
    ["an adjusted amount", audit, { ...numeric, adjust: ["age", "told"], metric: "meanError" }],
    ["a trend", trend, { ...model, date: "seen" }],
    ["subgroups", subgroups, { ...model, group: ["race", "age"], cluster: "home" }],
    ["two decisions compared", compare, { ...model, baseline: "old", label: "fraud", cluster: "home" }],
    ["two numeric models compared", compare, { ...numeric, baseline: "age" }],
  ])("%s: the result is that of the same rows in memory", async (_, run, options) => {
    const [there, here] = await Promise.all([claims, CLAIMS].map((input) => run(input, options)));
    expect(figuresOf(there)).toEqual(figuresOf(here));
  });

  // The table is larger than the sample that is fitted, so Trino hashes the controls and evaluates both models.
  test("an adjusted gap over many rows is that of the same rows in a file", async () => {
    await cluster.sql(
      `CREATE TABLE memory.default.some_people AS SELECT * FROM (${PEOPLE}) AS p WHERE id < ${SOME_ROWS}`,
    );
    const local = join(folder, "some-people.csv");
    writePeople(local, SOME_ROWS);
    const options = {
      group: "sex",
      prediction: "repaid",
      adjust: ["score", "region", "weight"],
      weight: "weight",
    };
    const remote = cluster.address("memory/default/some_people");
    const [there, here] = await Promise.all([remote, local].map((input) => audit(input, options)));
    expect(there.comparisons[0].adjustment.overlap).toBeGreaterThan(0.95);
    expect(figuresOf(there).comparisons).toEqual(figuresOf(here).comparisons);
  });

  // A whole number is one id however it is typed or written, so counts from a file merge with those from Trino.
  test.each([
    ["VARCHAR", ["h1", " h1\t", "7.0", "007", "Zoë", "日本😀", "NA"], ["h1", "7", "007", "Zoë", "日本😀"]],
    ["BIGINT", ["7", "-3", "9007199254740993"], ["7", "-3", "9007199254740993"]],
    ["DOUBLE", ["7", "20000000", "2.5"], ["7", "20000000", "2.5"]],
    ["DECIMAL(9, 1)", ["7", "2.5"], ["7", "2.5"]],
  ])("the bucket of a %s id is the first byte of its text's MD5", async (type, written, ids) => {
    const rows = [...written, null].map((id, row) => `(CAST(${literalOf(id)} AS ${type}), ${row % 2}, 1)`);
    const query = `SELECT * FROM (VALUES ${rows}) AS t(id, g, p)`;
    const out = join(scratch(), "counts.json");
    await count(cluster.address(""), { query, group: "g", prediction: "p", cluster: "id", out });
    const { keys, cells } = JSON.parse(readFileSync(out, "utf8")).table;
    const place = keys.findIndex(({ formula }) => formula?.kind === "bucket");
    const buckets = ids.map((id) => createHash("md5").update(id).digest()[0]);
    expect(new Set(cells.map(({ values }) => values[place]))).toEqual(new Set([...buckets, null]));
  });
});

describe("three million rows", () => {
  let confusions = {};
  beforeAll(async () => {
    confusions = writePeople(file);
    await cluster.sql(CREATE_PEOPLE);
  });

  test("both nodes read rows, and only counts come back", async () => {
    const { rows, groups } = await resultOf(
      "audit",
      cluster.address("memory/default/people", "first"),
      PLAIN,
    );
    expect(rows.read).toBe(ROWS);
    expect(Object.fromEntries(groups.map(({ group, confusion }) => [group, confusion]))).toEqual(confusions);

    const queries = await cluster.queriesOf("first");
    expect(Math.max(...queries.map(({ queryStats }) => queryStats.outputPositions))).toBeLessThan(100);
    const read = await cluster.sql(
      `SELECT node_id, sum(raw_input_rows) FROM system.runtime.tasks
       WHERE query_id = '${queries.at(-1).queryId}' AND raw_input_rows > 1000 GROUP BY 1 ORDER BY 1`,
    );
    expect(read.map(([node]) => node)).toEqual(["coordinator", "worker"]);
    expect(read[0][1] + read[1][1]).toBe(ROWS);
  });

  test.each([
    ["intersections and a filter", `${PLAIN} --group sex --intersect --where guess=yes`],
    ["scores and weights", "--group sex --score score --threshold 0.5 --label repaid --weight weight"],
    ["a percentile and strata", "--group sex --prediction score>p90 --given region"],
    ["a proxy and checked rows", `${PROXY} --label checked`],
  ])("an audit with %s is the same as from a file", async (_, flags) => {
    expect((await expectSame("audit", flags)).rows.read).toBe(ROWS);
  });

  test("impact", async () => {
    const { tables } = await expectSame("impact", "--group sex --group region --score score");
    expect(tables).toHaveLength(3);
  });

  test("thresholds", async () => {
    const flags = "--group sex --score score --label repaid --criterion equal-opportunity";
    expect((await expectSame("thresholds", flags)).curves).toHaveLength(2);
  });

  test("plan picks the same rows", async () => {
    const [there, here] = ["there.csv", "here.csv"].map((name) => join(folder, name));
    const flags = `${PROXY} --id id --keep repaid --keep score --budget 600 --single-wave --out`;
    await Promise.all([
      resultOf("plan", table, `${flags} ${there}`),
      resultOf("plan", file, `${flags} ${here}`),
    ]);
    const picked = readFileSync(there, "utf8");
    expect(picked.trim().split("\n")).toHaveLength(601);
    expect(picked).toBe(readFileSync(here, "utf8"));
  });

  test("checked rows in a file are matched to the table's by id", async () => {
    const answers = Array.from({ length: 2000 }, (_, index) => `${index * 1499},${index % 2}\n`);
    const checked = join(scratch({ "checked.csv": `id,truth\n${answers.join("")}` }), "checked.csv");
    const { comparisons } = await expectSame(
      "audit",
      `${PROXY} --label truth --id id --validation ${checked}`,
    );
    expect(comparisons.find(({ proxy }) => proxy).proxy.basis).toBe("corrected");
  });

  test("saved counts audit as the rows do", async () => {
    const counts = join(folder, "people.counts.json");
    await resultOf("count", table, `${PLAIN} --out ${counts}`);
    const { groups } = await resultOf("audit", counts, []);
    expect(Object.fromEntries(groups.map(({ group, confusion }) => [group, confusion]))).toEqual(confusions);
  });

  test("--query reads in the address's schema, and may end in a comment", async () => {
    const query = "SELECT * FROM people WHERE region IN ('east', 'west') -- two regions";
    const { groups } = await resultOf("audit", [cluster.address("memory/default"), "--query", query], PLAIN);
    expect(groups.map(({ confusion }) => confusion)).toEqual([confusions.east, confusions.west]);
  });
});

describe("awkward data", () => {
  const csvOf = (header, rows) => join(scratch({ "a.csv": [header, ...rows, ""].join("\n") }), "a.csv");
  const asked = (query) => [cluster.address(""), "--query", query];

  test("names and values with quotes, spaces, keywords and other scripts", async () => {
    await cluster.sql(`CREATE SCHEMA memory."été 2024"`);
    await cluster.sql(
      `CREATE TABLE memory."été 2024"."a/b ""c""; --" AS SELECT * FROM (VALUES
         ('o''brien', 'Yes', 1), ('o''brien', 'no', 0), ('a\\b"', 'yes', 0), ('日本', ' NO ', 1), ('日本', 'no', 1)
       ) AS t("the ""group"" é", "select", "c0")`,
    );
    const address = cluster.address(["memory", "été 2024", 'a/b "c"; --'].map(encodeURIComponent).join("/"));
    const flags = ["--group", 'the "group" é', "--prediction", "select", "--score", "c0", "--label", "c0"];
    const { groups } = await resultOf("audit", address, flags);
    expect(Object.fromEntries(groups.map(({ group, confusion }) => [group, confusion]))).toEqual({
      "o'brien": { tp: 1, fp: 0, fn: 0, tn: 1 },
      'a\\b"': { tp: 0, fp: 1, fn: 0, tn: 0 },
      日本: { tp: 0, fp: 0, fn: 2, tn: 0 },
    });
  });

  test.each([
    ["DOUBLE", ["0.7", "1.0", "20000000.0", "0.12345678901234568"]],
    ["REAL", ["0.7", "1.0", "0.69", "0.12345679"]],
    ["DECIMAL(3, 2)", ["0.70", "1.00", "0.69"]],
    ["DECIMAL(30, 20)", ["0.70000000000000000000", "0.69000000000000000000"]],
    ["TINYINT", ["0", "1", "2"]],
    ["CHAR(8)", ["0.7", "1", "69%"]],
    ["VARCHAR", ["7e-1", " 1 ", "69%", "NA"]],
  ])("a %s is the same group and the same number as its text in a file", async (type, values) => {
    const rows = [...values.map((value) => `'${value}'`), "NULL"].map(
      (value) => `(CAST(${value} AS ${type}), 1)`,
    );
    const remote = asked(`SELECT x, x AS y, n FROM (VALUES ${rows}) AS t(x, n)`);
    const local = csvOf(
      "x,y,n",
      [...values, ""].map((value) => `${value},${value},1`),
    );
    const { groups } = await expectSame("audit", "--group x --prediction y>=0.7 --count n", remote, local);
    expect(groups[0].size).toBe(1);
  });

  test("untidy rows get the result, or the refusal, that they get in memory", async () => {
    for (const { rows, options } of untidyCases(40)) {
      const values = rows.map((row) => `(${Object.values(row).map((text) => `'${text}'`)})`);
      const query = `SELECT * FROM (VALUES ${values}) AS t(${Object.keys(rows[0])})`;
      const there = await outcomeOf(audit(cluster.address(""), { ...options, query }));
      expect(there, JSON.stringify({ rows, options })).toEqual(await outcomeOf(audit(rows, options)));
    }
  });

  test("a decimal comma after many whole numbers settles the column", async () => {
    const wholes =
      "SELECT 'c' AS g, '7' AS x FROM UNNEST(sequence(1, 5000)) AS a(i), UNNEST(sequence(1, 60)) AS b(j)";
    const query = `${wholes} UNION ALL VALUES ('a', '2.500'), ('b', '0,5')`;
    const { groups } = await audit(cluster.address(""), { query, group: "g", prediction: "x>=2000" });
    expect(groups.map(({ metrics }) => metrics.selectionRate.value)).toEqual([1, 0, 0]);
  });

  test("crowded scores, and a weight far larger than those of the first rows", async () => {
    const ids = Array.from({ length: 120_000 }, (_, id) => id);
    const weightOf = (id) => (id === 119_999 ? 2 ** 50 : 1);
    const local = csvOf(
      "g,s,y,w",
      ids.map((id) => [id % 2, 1 / (1 + id), Number(id % 7 < 3), weightOf(id)]),
    );
    const remote = asked(
      `SELECT id % 2 AS g, 1e0 / (1 + id) AS s, IF(id % 7 < 3, 1, 0) AS y, IF(id = 119999, power(2, 50), 1) AS w
       FROM (SELECT a * 1000 + b AS id FROM UNNEST(sequence(0, 119)) AS t(a) CROSS JOIN UNNEST(sequence(0, 999)) AS u(b))`,
    );
    const flags = "--group g --score s --threshold 0.0001 --label y --weight w";
    expect((await expectSame("audit", flags, remote, local)).rows.used).toBe(ids.length);
  });
});

describe("failures", () => {
  const ENDLESS = "SELECT linestatus AS g, quantity > 25 AS p FROM tpch.sf100000.lineitem";

  /** Starts an audit that cannot end, and waits for its pass over all rows to run. */
  async function endlessAudit(user) {
    const run = startCli([
      "audit",
      cluster.address("", user),
      "--query",
      ENDLESS,
      "--group=g",
      "--prediction=p",
    ]);
    const running = `SELECT query_id FROM system.runtime.queries
      WHERE user = '${user}' AND state = 'RUNNING' AND query LIKE '%GROUP BY%' AND query NOT LIKE '%LIMIT 100000)%'`;
    let found = [];
    while (found.length === 0 && run.child.exitCode === null) found = await cluster.sql(running);
    return { ...run, id: found[0]?.[0] };
  }

  test.each([
    ["table", "memory/default/nobody", [], "Table 'memory.default.nobody' does not exist"],
    ["catalog", "nowhere/default/people", [], "Catalog 'nowhere' does not exist"],
    ["query", "", ["--query", "SELECT FROM"], "SYNTAX_ERROR"],
    ["column", "memory/default/claims", [], 'there is no column "region"'],
  ])("a bad %s is named, with status 2", async (_, path, more, message) => {
    const run = await startCli(["audit", cluster.address(path), ...PLAIN.split(" "), ...more]).ended;
    expect(run).toEqual({ status: 2, stdout: "", stderr: expect.stringContaining(message) });
  });

  test("Ctrl-C cancels the query on the cluster", async () => {
    const { child, ended, id } = await endlessAudit("impatient");
    child.kill("SIGINT");
    expect(await ended).toEqual({ status: 130, stdout: "", stderr: "" });
    const state = `SELECT error_code FROM system.runtime.queries WHERE query_id = '${id}'`;
    await expect.poll(() => cluster.sql(state), { timeout: 60_000 }).toEqual([["USER_CANCELED"]]);
  });

  // This stops the cluster, so it stays last.
  test("a server that stops in mid-query gives an error, and no result", async () => {
    const { ended } = await endlessAudit("unlucky");
    await cluster.stop();
    expect(await ended).toEqual({
      status: 2,
      stdout: "",
      stderr: expect.stringContaining("Lost the connection, in mid-query, to Trino"),
    });
  });
});
