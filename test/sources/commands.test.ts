// Every command reads through one door. Each is compared with its own result on the clean file.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { apply, audit, count, impact, plan, rebalance, standIns, thresholds } from "../../src/index.js";
import { runCli, scratch } from "../run-cli.js";
import { FORMS } from "./forms.js";
import { CSV, csvOf, GRID, parquetOf, ROWS, runSql, saved } from "./tables.js";

const RULE = JSON.stringify({
  format: "fairbound-rule",
  formatVersion: 1,
  kind: "per-group",
  score: "score",
  attribute: [{ column: "region", edges: null }],
  thresholds: ["Genève", "Zürich"].map((region) => ({ group: [region], threshold: 0.5 })),
});
const newPath = (name = "out.csv") => join(scratch(), name);
const [group, prediction, label] = ["region", "score>=0.5", "label"];

/** Each gives its result, and the file that it wrote if the input's form must not show there. */
const COMMANDS = {
  audit: (input, options) => audit(input, { ...options, group, score: "score", threshold: 0.5, label }),
  impact: (input, options) => impact(input, { ...options, group, score: "score" }),
  thresholds: (input, options) => thresholds(input, { ...options, group, score: "score", label }),
  "stand-ins": (input, options) => standIns(input, { ...options, group }),
  rebalance: (input, options) => rebalance(input, { ...options, group, label }),
  apply: (input, options) => apply(input, { ...options, rule: saved(RULE, "rule.json"), out: newPath() }),
  async plan(input, options) {
    const out = newPath();
    const asked = { group, prediction, labelProxy: label, id: "id", keep: "note", budget: 30, out };
    return { ...(await plan(input, { ...options, ...asked })), sheet: readFileSync(out, "utf8") };
  },
  async count(input, options) {
    const out = newPath("counts.json");
    await count(input, { ...options, group, prediction, label, out });
    return audit(out);
  },
};
const numbersIn = ({ spec, inputs, warnings, out, nextCommand, ...numbers }) => numbers;

test.each(Object.keys(COMMANDS))("%s reads awkward files as it reads a clean one", async (name) => {
  const clean = numbersIn(await COMMANDS[name](saved(CSV), {}));
  expect(clean.rows).toMatchObject({ read: 42, used: 42 });
  for (const form of [
    "Windows-1252 under a title",
    "mixed line ends",
    "rows of only separators",
    "a folder of several formats",
    "a join",
  ]) {
    expect(numbersIn(await COMMANDS[name](...(await FORMS[form]()))), form).toEqual(clean);
  }
});

describe("row accounting", () => {
  const text = `${CSV}1,Genève,1,1,NA,x\n2,,1,1,0.9,x\nTotal\n`;

  test.each(["audit", "impact", "thresholds", "apply", "count"])(
    "%s accounts for every row",
    async (name) => {
      const { rows } = await COMMANDS[name](saved(text), { skipBadRows: true });
      expect(rows).toMatchObject({ read: 45, used: 42 });
      expect(rows.skipped).toEqual([
        { reason: "malformed", column: null, count: 1 },
        { reason: "missing", column: "score", count: 1 },
        { reason: "missing", column: "region", count: 1 },
      ]);
    },
  );

  test.each([
    ["audit --prediction hired", /45 rows read, 43 used, 2 skipped: 1 malformed and 1 missing region/],
    ["audit --prediction hired --format markdown", /45 rows read, 43 used, 2 skipped: 1 malformed/],
    ["audit --prediction hired --format csv", /,read,45,.*,used,43,.*,skipped,1,,,,,malformed/s],
    ["impact --prediction hired", /45 rows read, 43 used/],
    ["thresholds --score score --label label", /45 rows read, 42 used/],
    ["plan --prediction hired --label-proxy label --budget 20", /45 rows read, 43 used/],
    ["count --prediction hired --out counts.json", /45 rows read, 43 used/],
    ["rebalance --label label", /45 rows read, 43 used/],
    ["stand-ins", /45 rows read, 43 used/],
  ])("%s prints it", (words, account) => {
    const cwd = scratch({ "data.csv": text });
    expect(runCli(`${words} data.csv --group region --skip-bad-rows`, { cwd }).stdout).toMatch(account);
  });
});

describe("rewritten rows", () => {
  const gridIn = (path, delimiter = ",") =>
    Papa.parse(readFileSync(path, "utf8"), { delimiter, skipEmptyLines: true }).data;
  const asText = (grid) => grid.map((row) => row.map(String));
  const writers = {
    apply: (input, options) => apply(input, { ...options, rule: saved(RULE, "rule.json") }),
    rebalance: (input, options) => rebalance(input, { ...options, group, label }),
  };
  const awkward = [
    ["id", " region ", "", "label", "score", "c0", "c0", "line"],
    ["007", " genève", "NA", "Yes", "0.50", "  indented", "1e3", "1.10"],
    ["12345678901234567890", "Zürich", "", "no", "7%", "a\r\nb", "=1+1", "TRUE"],
    ["3", "Zürich", "x ", "yes", "NA", "#", "2024-1-2", "null"],
    ["4", "Genève", "\t", "n", ".9", '"', "\\", "'"],
    ["5", "", "x", "y", "1", "x", "x", "x"],
  ];

  describe.each(Object.keys(writers))("%s", (name) => {
    test.each([
      ["a tidy file", csvOf(awkward)],
      ["an untidy one", `Title\r\n${csvOf(awkward)}`],
    ])("gives every field of %s back as it went in", async (_, text) => {
      const out = newPath();
      await writers[name](saved(text), { out });
      expect(gridIn(out).map((row) => row.slice(0, -1))).toEqual(awkward);
    });

    test("keeps Parquet's types", async () => {
      const input = await parquetOf(
        "SELECT *, 1.10::DECIMAL(5, 2) AS pay, DATE '2024-02-29' AS day, [id, NULL] AS list, 0.7::FLOAT AS f FROM people",
      );
      const out = newPath("out.parquet");
      await writers[name](input, { out, column: "added" });
      for (const query of ["", "DESCRIBE"]) {
        expect(await runSql(`${query} SELECT * EXCLUDE (added) FROM '${out}'`)).toEqual(
          await runSql(`${query} FROM '${input}'`),
        );
      }
    });
  });

  test("apply gives each row its own decision", async () => {
    const out = newPath("out.tsv");
    await writers.apply((await FORMS["UTF-16"]())[0], { out });
    const decisions = ["decision", ...ROWS.map(({ hired }) => hired)];
    expect(gridIn(out, "\t")).toEqual(asText(GRID.map((row, index) => [...row, decisions[index]])));
  });

  test("a join keeps the rows in their order", async () => {
    const ids = Array.from({ length: 5000 }, (_, index) => (index * 7) % 5000);
    const data = csvOf([["id", "score"], ...ids.slice(0, 500).map((id) => [id, 1])]);
    const people = csvOf([
      ["id", "region"],
      ...ids
        .filter((id) => id % 3)
        .sort()
        .map((id) => [id, "Zürich"]),
    ]);
    const out = newPath();
    await writers.apply(saved(data), { join: saved(people), on: "id", out, accept: "score" });
    expect(gridIn(out).map(([id]) => id)).toEqual(["id", ...ids.slice(0, 500).map(String)]);
  });

  test("weights take the decimal comma of a file that has one", async () => {
    const out = newPath();
    await rebalance(saved("g;pay\na;1,5\na;2\nb;3\n"), { group: "g", to: "groups", out });
    // Each group gets half of the 3 rows.
    expect(readFileSync(out, "utf8")).toBe("g;pay;weight\na;1,5;0,75\na;2;0,75\nb;3;1,5\n");
  });

  test("a blank row in memory is written too", async () => {
    const out = newPath();
    await rebalance([{ g: "a" }, { g: null }, { g: "b" }], { group: "g", to: "groups", out });
    expect(gridIn(out).map(([name]) => name)).toEqual(["g", "a", "", "b"]);
  });
});
