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

const TWINS = ["north", "south"].map(
  (side) => `Applicants from the outer districts to the ${side} of the river, who applied on paper`,
);

/** Millions of people, scores of 16 digits, and two long names that differ only in the middle. */
const CROWDED = scored([...TWINS, ...AWKWARD_NAMES.slice(2, 4)]).flatMap((row, index) =>
  [1, 2, 3].map((month) => ({
    ...row,
    score: 1000 * row.score + Math.PI,
    newer: 1000 * row.score + 60 * (index % 3),
    n: row.n * 12_345 + month * 99_991 * (row.group === TWINS[0] ? row.score * 20 : 1),
    guess: index % 7 === 0 ? TWINS[0] : row.group,
    day: `2025-0${month}-15`,
    "channel through which the application arrived":
      index % 4 < 2 ? "by post" : "through a broker's own portal",
    price: 2_000_000 * row.score + 13_579.13 * (index % 5),
    paid: 1_900_000 * row.score + 250_000 * row.label,
  })),
);
const CHANNEL = "channel through which the application arrived";
const DECIDED = ["--group=group", "--count=n", "--prediction=score>=500", "--label=label"];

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

const CROWDED_RECIPES = {
  scores: ["audit", [...SCORED, "--threshold=503.1415926535898", `--given=${CHANNEL}`]],
  proxy: ["audit", [...DECIDED.slice(0, 3), "--label-proxy=label", "--precision=0.9..1", "--recall=0.9..1"]],
  "inferred group": [
    "audit",
    [...DECIDED.slice(1), "--group=race", "--group-proxy=guess", "--precision=0.9..1"],
  ],
  numeric: ["audit", [...BY_GROUP, "--predicted=price", "--actual=paid", "--tolerance=10000"]],
  impact: ["impact", [...DECIDED.slice(0, 3), `--group=${CHANNEL}`, `--exclude=${TWINS[1]}`]],
  thresholds: ["thresholds", [...SCORED, "--criterion=equal-opportunity"]],
  compare: ["compare", [...DECIDED, "--baseline=newer>=500"]],
  trend: ["trend", [...DECIDED, "--date=day"]],
  subgroups: ["subgroups", [...DECIDED, `--group=${CHANNEL}`]],
};
for (const [name, [command, flags]] of Object.entries(CROWDED_RECIPES))
  RECIPES[`crowded ${name}`] = [command, CROWDED, flags];
export const CROWDED_NAMES = Object.keys(CROWDED_RECIPES).map((name) => `crowded ${name}`);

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
