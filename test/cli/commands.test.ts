// The built command line: exit statuses, formats, help and spec files.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { runCli, scratch } from "../run-cli.js";
import { confusionRows, csvOf, expectInside, gapIn } from "../tables.js";

// Selection rates of 50% and 40%, in 1,000 rows each.
const FILES = {
  "data.csv": csvOf(confusionRows({ a: [400, 100, 100, 400], b: [300, 100, 200, 400] })),
  "ci/spec.yaml":
    "input: ../data.csv\ngroup: group\nprediction: said\ncount: n\ncriterion: demographic-parity\ntolerance: 0.2\n",
  "typo.yaml": "input: data.csv\ngroups: group\n",
};
const run = (words, options) => runCli(words, { cwd: scratch(FILES), ...options });
const AUDIT = "audit --spec ci/spec.yaml";

test.each([
  ["", 0],
  [" --tolerance 0.01", 0],
  [" --gate", 0],
  [" --gate --tolerance 0.01", 1],
  [" --gate --tolerance 0.1", 3],
  [" --gate --min-ratio 0.95", 1],
])("a spec with the flags '%s' exits with %i", (flags, status) =>
  expect(run(AUDIT + flags).status).toBe(status),
);

test.each([
  [`${AUDIT} --tolerence 0.1`, /Did you mean --tolerance/],
  [`${AUDIT} --group grup`, /no column "grup".*"group"/],
  [`${AUDIT} --format yaml`, /--format must be text, json, markdown or csv/],
  ["audit nowhere.csv --group a --prediction b", /no such file/],
  ["audit --spec typo.yaml", /Unknown option "groups". Did you mean "group"/],
  ["adit", /Did you mean audit/],
  ["bound --precision 95 --recall 0.9", /--precision must be a number/],
])("%s exits with 2, one message and no output", (words, message) => {
  const { status, stdout, stderr } = run(words);
  expect([status, stdout]).toEqual([2, ""]);
  expect(stderr).toMatch(message);
  expect(stderr).not.toMatch(/^\s+at /m);
});

describe("formats", () => {
  const printed = (format) => run(`${AUDIT} --label label --format ${format}`).stdout;

  test("text leads with the answer, fits 100 columns, and has no colour in a pipe", () => {
    const lines = printed("text").split("\n");
    expect(lines[0]).toBe("Demographic parity: within tolerance");
    expect(lines.filter((line) => line.length > 100 || line.includes("\u001b"))).toEqual([]);
  });

  test("the same input gives the same JSON", () => {
    expect(printed("json")).toBe(printed("json"));
    expect(gapIn(JSON.parse(printed("json")), "selectionRate").difference.value).toBeCloseTo(-0.1, 12);
  });

  test("Markdown has tables, and CSV one number a line", () => {
    expect(printed("markdown")).toMatch(/^\| b +\| +−10\.0 \|/m);
    expect(printed("csv")).toMatch(/^ratio,said,,group,b,a,,false,,selectionRate,0\.8,/m);
  });
});

test("help, bound and compass never load DuckDB", () => {
  const loadsDuckDb = (words) =>
    run(words, { env: { ...process.env, NODE_DEBUG: "module" } }).stderr.includes("@duckdb");
  expect(
    ["--help", "bound --precision 0.9 --recall 0.9", "compass --answer policy=no", AUDIT].map(loadsDuckDb),
  ).toEqual([false, false, false, true]);
});

test("bound and simulate print the paper's example, and redraw its figures", () => {
  const [cwd, flags] = [scratch(), "--precision 0.95,0.93 --recall 0.9,0.91 --diagonal 0.2 --closeness 0.2"];
  expect(JSON.parse(runCli(`bound ${flags} --format json`).stdout)).toMatchObject({
    theorems: { 5.1: 0.2, 6.2: 0.5, 6.4: 0.64, 7.1: 0.094 },
    sharp: 0.062,
  });
  expect(runCli(`simulate ${flags} --runs 2000 --figures out`, { cwd }).stdout).toMatch(/95th percentile/);
  const figures = readdirSync(join(cwd, "out"));
  expect([...new Set(figures.map((name) => name.match(/\d/)[0]))]).toEqual(["4", "5", "6"]);
  for (const name of figures)
    expect(readFileSync(join(cwd, "out", name), "utf8")).toContain('xmlns="http://www.w3.org/2000/svg"');
});

test("the demo's printed command gives its corrected gap, which holds the truth", () => {
  const cwd = scratch();
  const { first, second, truth, files } = JSON.parse(runCli("demo --format json", { cwd }).stdout);
  const { difference, proxy } = gapIn(second.result, "falsePositiveRate");
  // Both were worked out from the tweets themselves.
  expect([truth.value, proxy.naive.value]).toEqual([
    expect.closeTo(0.025139, 6),
    expect.closeTo(0.121712, 6),
  ]);
  expectInside(difference, truth.value);
  expectInside(gapIn(first.result, "falsePositiveRate").difference, truth.value);
  expect(existsSync(join(cwd, files.report))).toBe(true);
  const again = runCli([...second.command.split(" ").slice(1), "--format", "json"], { cwd });
  expect(gapIn(JSON.parse(again.stdout), "falsePositiveRate").difference).toEqual(difference);
});
