// Reports on made-up counts, written by the built command line.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect } from "vitest";
import { runCli } from "../run-cli.js";

/** A confusion matrix as four counted rows. */
const cells = (group, [tp, fp, fn, tn]) => [
  { group, predicted: 1, label: 1, n: tp },
  { group, predicted: 1, label: 0, n: fp },
  { group, predicted: 0, label: 1, n: fn },
  { group, predicted: 0, label: 0, n: tn },
];

export const TWO_GROUPS = [
  ...cells("north", [8000, 1000, 2000, 9000]),
  ...cells("south", [4200, 2000, 2800, 7000]),
];

export const MARKUP = "</script><img src=x onerror=alert(1)>";
export const AWKWARD_NAMES = [
  MARKUP,
  '"><svg onload=alert(2)>&amp;<!--',
  "Native Hawaiian or Other Pacific Islander, not Hispanic or Latino, including two or more races",
  "a_name_with_nowhere_to_break_".repeat(4),
  "العربية الفصحى (مصر)",
];

/** Twenty scores in each group, with more positives at the higher ones. */
const scored = (names) =>
  names.flatMap((group, index) =>
    Array.from({ length: 20 }, (_, step) => step).flatMap((step) =>
      [0, 1].map((label) => ({
        group,
        score: step / 20,
        label,
        n: 10 * (label ? 1 + step : 21 - step) + ((index * step) % 90),
      })),
    ),
  );

const BY_GROUP = ["--group=group", "--count=n"];
const SCORED = [...BY_GROUP, "--score=score", "--label=label"];
const PROXY = ["--prediction=predicted", "--label-proxy=label", "--criterion=equal-opportunity"];
const SIXTY = Array.from({ length: 60 }, (_, index) => `Country ${index + 1}`);

const RECIPES = {
  exact: ["audit", TWO_GROUPS, [...BY_GROUP, "--prediction=predicted", "--label=label"]],
  proxy: ["audit", TWO_GROUPS, [...BY_GROUP, ...PROXY, "--precision=0.98..1", "--recall=0.97..1"]],
  ratio: ["audit", TWO_GROUPS, [...BY_GROUP, ...PROXY, "--min-ratio=0.8"]],
  "sixty groups": ["audit", scored(SIXTY), [...SCORED, "--threshold=0.5"]],
  "awkward names": ["audit", scored(AWKWARD_NAMES), [...SCORED, "--threshold=0.5"]],
  markup: [
    "audit",
    TWO_GROUPS.map(({ group, ...rest }) => ({ [MARKUP]: group === "north" ? group : MARKUP, ...rest })),
    [`--group=${MARKUP}`, "--count=n", ...PROXY],
  ],
  impact: ["impact", scored(AWKWARD_NAMES), [...BY_GROUP, "--prediction=score>=0.5"]],
  thresholds: ["thresholds", scored(AWKWARD_NAMES), [...SCORED, "--criterion=equal-opportunity"]],
};
export const REPORT_NAMES = Object.keys(RECIPES);

const csvOf = (rows) =>
  [Object.keys(rows[0]), ...rows.map(Object.values)]
    .map((fields) => `${fields.map((field) => `"${`${field}`.replaceAll('"', '""')}"`)}\n`)
    .join("");

/** Gives each report's path and its folder of charts. A report is written when first asked for. */
export function reports() {
  const folder = mkdtempSync(join(tmpdir(), "fairbound-test-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  const written = new Set();
  return (name) => {
    const [data, report, charts] = [".csv", ".html", ""].map((ending) => join(folder, name + ending));
    if (!written.has(name)) {
      const [command, rows, flags] = RECIPES[name];
      writeFileSync(data, csvOf(rows));
      const { status, stderr } = runCli([command, data, ...flags, "--report", report, "--charts", charts]);
      expect(status, stderr).toBe(0);
      written.add(name);
    }
    return { report, charts };
  };
}
