// One result of each command, with options chosen so that every optional part is present somewhere.
import { join } from "node:path";
import * as fairbound from "../../src/index.js";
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
        inferredGroup: true,
      }),
      await fairbound.audit(posts, { ...topics, given: "topic", validation: "examples/posts-checked.csv" }),
      await fairbound.audit(posts, { ...topics, ...quality }),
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

/** The fields of a value as one tree, with the items of each list merged, as are the values at one key. */
export function fieldsOf(value, tree = {}) {
  if (Array.isArray(value)) for (const item of value) fieldsOf(item, tree);
  else if (value && typeof value === "object") {
    for (const [key, inner] of Object.entries(value)) tree[key] = fieldsOf(inner, tree[key]);
  }
  return tree;
}
