// One result of each command, with options chosen so that every optional part is present somewhere.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as fairbound from "../../src/index.js";
import { REFUSALS } from "../refusals.js";
import { runCli, scratch } from "../run-cli.js";

export async function everyResult() {
  const folder = scratch();
  const at = (name) => join(folder, name);
  const [loans, posts] = ["examples/loans.csv", "examples/posts.csv"];
  const topics = { group: "dialect", prediction: "removed", givenProxy: "topic_guess", id: "id" };
  const scored = { group: "sex", score: "score", label: "repaid" };
  const quality = { precision: 0.9, recall: 0.9, diagonal: 0.3, closeness: 0.3 };
  const filtered = { where: "age>=21", missing: "west", group: ["sex", "region"] };
  return {
    audit: [
      await fairbound.audit(loans, {
        ...scored,
        ...filtered,
        threshold: 0.5,
        outcome: "age",
        given: "hours",
      }),
      await fairbound.audit(posts, { ...topics, given: "topic", validation: "examples/posts-checked.csv" }),
      await fairbound.audit(posts, { ...topics, ...quality }),
      await fairbound.audit(loans, { group: "sex", prediction: "approved", adjust: "hours" }),
    ],
    compare: await fairbound.compare(loans, {
      ...scored,
      baseline: "approved",
      threshold: 0.6,
      metric: "precision",
      minRatio: 0.8,
    }),
    impact: await fairbound.impact(loans, { ...filtered, score: "score" }),
    plan: await fairbound.plan(posts, { ...topics, budget: 90, targetWidth: 0.3, out: at("plan.csv") }),
    compass: await fairbound.compass(loans, { ...scored, answer: "policy=no" }),
    thresholds: await fairbound.thresholds(loans, {
      ...scored,
      criterion: "equal-opportunity",
      out: at("rule.json"),
    }),
    apply: await fairbound.apply(loans, { rule: at("rule.json"), out: at("decided.csv") }),
    rebalance: await fairbound.rebalance(loans, { group: "sex", label: "repaid" }),
    "stand-ins": await fairbound.standIns(loans, { group: "sex" }),
    count: await fairbound.count(loans, { ...scored, out: at("counts.json") }),
    bound: fairbound.bound(quality),
    simulate: await fairbound.simulate({ ...quality, runs: 10 }),
    demo: JSON.parse(runCli("demo --format json", { cwd: folder }).stdout),
  };
}

export const LOANS = "examples/loans.csv";
export const DECIDED = { group: "sex", prediction: "approved", label: "repaid" };
const CLUSTERED = { ...DECIDED, cluster: "age" };
/** Nobody in the reference is selected, so a ratio has no upper end, and precision is undefined. */
export const ONE_SIDED = [
  { sex: "F", approved: 1, repaid: 1, n: 5 },
  { sex: "M", approved: 0, repaid: 1, n: 9 },
];

/** The commands and options that version 1.1.0 added. */
export async function newerResults() {
  const { audit, compare, impact, subgroups, trend } = fairbound;
  const guessed = readFileSync(LOANS, "utf8")
    .trim()
    .split("\n")
    .slice(1, 1200)
    .map((line, row) => {
      const [, sex, , , , , approved] = line.split(",");
      const chance = (sex === "female") === row % 7 > 0 ? 0.85 : 0.15;
      return { sex: row % 4 === 0 ? sex : null, guess: chance > 0.5 ? "female" : "male", chance, approved };
    });
  const inferred = { group: "sex", prediction: "approved", groupProxy: "guess" };
  const dated = { date: "day", group: "sex", prediction: "approved", count: "applicants" };
  const judged = { criterion: "demographic-parity", tolerance: 0.05 };
  return {
    audit: [
      await audit(ONE_SIDED, { ...DECIDED, count: "n" }),
      await audit(LOANS, CLUSTERED),
      await audit(REFUSALS, { group: "group", predictionProxy: "judge", pair: "prompt", full: true }),
      await audit(guessed, { ...inferred, groupProbability: "female=chance" }),
      await audit("examples/homes.csv", { group: "district", predicted: "valued", actual: "sold" }),
    ],
    app: await fairbound.app({ out: join(scratch(), "app.html") }),
    impact: await impact(guessed, inferred),
    compare: [
      await compare(LOANS, { ...CLUSTERED, baseline: "score>0.6", minRatio: 0.8 }),
      await compare(ONE_SIDED, { ...DECIDED, baseline: "repaid", count: "n" }),
    ],
    trend: await trend("examples/applications.csv", { ...dated, ...judged }),
    subgroups: await subgroups(LOANS, { ...DECIDED, ...judged, group: ["sex", "region"] }),
  };
}

/** The options that version 2.0.0 added, less controls, which `everyResult` has. */
export async function newestResults() {
  const { audit, compare, plan } = fairbound;
  const judged = { group: "group", predictionProxy: "judge", criterion: "demographic-parity" };
  const repeated = [...REFUSALS, ...REFUSALS.map((row) => ({ ...row, refused: row.judge }))];
  const rated = REFUSALS.map((row, place) => ({
    ...row,
    ann: place % 3 ? null : row.refused,
    bo: place % 3 ? null : row.judge,
  }));
  const blanks = ["F", "M"].flatMap((sex) =>
    [1, 0, null].map((approved) => ({ sex, approved, n: approved === null ? 900 : 5000 })),
  );
  const sure = { ...judged, id: "id", untilSure: true, budget: 200, question: "Refused?" };
  return {
    audit: [
      await audit(repeated, { group: "group", prediction: "refused", pair: "prompt", full: true }),
      await audit(rated, { ...judged, prediction: "ann,bo", tolerance: 0.3 }),
      await audit(blanks, { group: "sex", prediction: "approved", count: "n", metric: "selectionRate" }),
    ],
    compare: await compare(REFUSALS, {
      group: "group",
      baseline: "refused",
      prediction: ["judge", "judge=0"],
    }),
    plan: await plan(REFUSALS, { ...sure, out: join(scratch(), "wave.csv") }),
  };
}

/** The fields of a value as one tree, with the items of each list merged, as are the values at one key. */
export function fieldsOf(value, tree = {}) {
  if (Array.isArray(value)) for (const item of value) fieldsOf(item, tree);
  else if (value && typeof value === "object") {
    for (const [key, inner] of Object.entries(value)) tree[key] = fieldsOf(inner, tree[key]);
  }
  return tree;
}
