// Names and values must come out as text, whatever they would mean to SQL, a terminal, Markdown or a spreadsheet.
import { readFileSync } from "node:fs";
import Papa from "papaparse";
import { expect, test } from "vitest";
import { audit, formatAudit, plan, rebalance } from "../../src/index.js";
import { csvText } from "../../src/report/render/csv.js";
import { markdownOf } from "../../src/report/render/markdown.js";
import { runCli } from "../run-cli.js";
import { csvOf, gridOf, ROWS, runSql, saved, selectedIn } from "./tables.js";

const parse = (text) => Papa.parse(text, { delimiter: ",", skipEmptyLines: true }).data;
const auditOfGroups = (...names) =>
  audit(
    names.map((g, index) => ({ g, y: index % 2 })),
    { group: "g", prediction: "y" },
  );

test("quotes in names, values and paths are no SQL", async () => {
  const [group, score, irish, odd] = ['the "group"', "it's; --", "O'Brien", "x' OR '1'='1\0"];
  const grid = [
    [group, score],
    [irish, 1],
    [irish, 2],
    [odd, 3],
    ["other", 4],
  ];
  const path = saved(csvOf(grid), "it's \"here\"/d'ata.csv");
  // The percentile's pass filters by the values, and the rewrite joins on them.
  const where = { column: group, equals: [irish, odd] };
  const result = await audit(path, { group, prediction: `${score}>p50`, where });
  expect(selectedIn(result)).toEqual({ [irish]: [2, 0], [odd]: [1, 1] });

  const out = `${path}.parquet`;
  await rebalance(path, { group, to: "groups", column: 'new "weight"', out });
  // Each of 3 groups gets a third of the 4 rows.
  expect(await runSql(`FROM '${out.replaceAll("'", "''")}'`)).toEqual(
    grid.slice(1).map(([name, value]) => ({
      [group]: name,
      [score]: `${value}`,
      'new "weight"': expect.closeTo(name === irish ? 2 / 3 : 4 / 3, 12),
    })),
  );
});

const DRIVING = "\x1b[2Jred\x07\x9b\u202e\rover";
const CONTROLS = /[^\P{Cc}\n]|\u202e/u;

test.each(["text", "markdown", "csv"])(
  "control characters do not reach the terminal in %s",
  async (format) => {
    const output = formatAudit(await auditOfGroups(DRIVING, "b"), format);
    expect(output).toContain("u001b");
    expect(output).not.toMatch(CONTROLS);
  },
);

test.each([
  [
    "a warning",
    [
      [DRIVING, 1],
      [DRIVING.toUpperCase(), 1],
      ["b", 0],
    ],
    0,
  ],
  [
    "an error",
    [
      ["a", DRIVING],
      ["b", 0],
    ],
    2,
  ],
])("nor do they in %s", (_, rows, expected) => {
  const { status, stderr } = runCli([
    "audit",
    saved(csvOf([["g", "y"], ...rows])),
    "--group",
    "g",
    "--prediction",
    "y",
  ]);
  expect(status).toBe(expected);
  expect(stderr).toContain("u001b");
  expect(stderr).not.toMatch(CONTROLS);
});

// By the CommonMark and GitHub specifications, a backslash makes any ASCII punctuation plain.
test.each([
  ["a|b", "a\\|b"],
  ["**bold** _it_ `code`", "\\*\\*bold\\*\\* \\_it\\_ \\`code\\`"],
  ["<img src=x>&lt;", "\\<img src=x\\>\\&lt;"],
  ["![x](y)", "!\\[x\\](y)"],
  ["https://example.com www.example.com", "https\\://example.com www\\.example.com"],
  ["@team #12 :smile:", "@\u2060team \\#12 \\:smile:"],
  ["two\nlines", "two\\\\u000alines"],
])("in Markdown, %j is written %j", (text, written) => {
  expect(markdownOf([{ kind: "table", header: ["Group"], align: "l", rows: [[text]] }])).toBe(
    `| Group |\n| --- |\n| ${written} |\n`,
  );
});

// The characters that start a formula are those of OWASP's page on CSV injection.
test("in CSV, text that would be a formula gets an apostrophe, and numbers do not", () => {
  const formulas = ["=1+1", "+1", "-1+1", "@SUM(A1)", " =1", "\t=1"];
  const [, row] = parse(csvText(Array(9).fill("h"), [[...formulas, -0.5, "-2", "a=b"]]));
  expect(row).toEqual([...formulas.map((text) => `'${text}`), "-0.5", "-2", "a=b"]);
});

test("the audit's CSV and the plan's file hold no formula", async () => {
  const report = parse(formatAudit(await auditOfGroups("=1+1", "b"), "csv")).flat();
  const out = saved("", "to-check.csv");
  const options = { group: "region", prediction: "hired", labelProxy: "label", id: "id", keep: "note" };
  await plan(saved(csvOf(gridOf(ROWS))), { ...options, budget: 42, singleWave: true, out });
  for (const fields of [report, parse(readFileSync(out, "utf8")).flat()]) {
    expect(fields).toContain("'=1+1");
    expect(fields).not.toContain("=1+1");
  }
});
