import { readFileSync } from "node:fs";
import { join } from "node:path";
import Ajv from "ajv/dist/2020.js";
import { expect, test } from "vitest";
import { resultSchema, schemaText } from "../../scripts/result-schema.mjs";
import { COMMANDS } from "../../src/cli/command-list.js";
import * as fairbound from "../../src/index.js";
import { runCli, scratch } from "../run-cli.js";
import { everyResult } from "./results.js";

const schema = resultSchema();

test("the published JSON Schema is that of the result types; after a change, `npm test -- -u` rewrites it", async () => {
  await expect(schemaText(schema)).toMatchFileSnapshot("../../result.schema.json");
});

/** What is wrong with a value, as JSON would hold it, under one definition or the whole schema. */
function checkerOf(whole) {
  const ajv = new Ajv({ allowUnionTypes: true, code: { optimize: false }, inlineRefs: false });
  ajv.addSchema(whole, "result");
  return (value, name) => {
    ajv.validate(name ? `result#/$defs/${name}` : "result", JSON.parse(JSON.stringify(value)));
    return ajv.errors ?? [];
  };
}
const faults = checkerOf(schema);
/** Here a field that the types do not declare is a fault too. */
const strictFaults = checkerOf(
  JSON.parse(JSON.stringify(schema), (_, value) =>
    value?.type === "object" && value.properties ? { additionalProperties: false, ...value } : value,
  ),
);

const DEFINITIONS = {
  audit: "AuditResult",
  impact: "ImpactResult",
  plan: "PlanResult",
  compass: "CompassResult",
  thresholds: "ThresholdResult",
  apply: "ApplyResult",
  rebalance: "RebalanceResult",
  "stand-ins": "StandInResult",
  count: "CountResult",
  bound: "BoundResult",
  simulate: "SimulationResult",
  demo: "TweetDemoResult",
  compare: "CompareResult",
  trend: "TrendResult",
  subgroups: "SubgroupResult",
  app: "AppResult",
};

const LOANS = "examples/loans.csv";
const DECIDED = { group: "sex", prediction: "approved", label: "repaid" };
const CLUSTERED = { ...DECIDED, cluster: "age" };
/** Nobody in the reference is selected, so a ratio has no upper end, and precision is undefined. */
const ONE_SIDED = [
  { sex: "F", approved: 1, repaid: 1, n: 5 },
  { sex: "M", approved: 0, repaid: 1, n: 9 },
];

async function moreResults() {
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

test("every command's real results fit their definition, with no undeclared field", async () => {
  const commands = Object.values(COMMANDS).flat();
  const results = [...Object.entries(await everyResult()), ...Object.entries(await moreResults())];
  expect(new Set(results.map(([command]) => command))).toEqual(new Set(commands.map(({ name }) => name)));
  for (const [command, some] of results) {
    for (const result of [some].flat())
      expect.soft(strictFaults(result, DEFINITIONS[command]), command).toEqual([]);
  }
  const groupDemo = JSON.parse(runCli("demo groups --format json", { cwd: scratch() }).stdout);
  expect(strictFaults(groupDemo, "GroupDemoResult")).toEqual([]);
  const text = JSON.stringify(results);
  expect(text).toContain('"kind":"undefined"');
  expect(text).toMatch(/"low":[\d.]+,"high":null/);
});

test("the error line fits", () => {
  const line = runCli(`audit ${LOANS} --format json`).stderr.trim().split("\n").at(-1);
  expect(strictFaults(JSON.parse(line), "ErrorLine")).toEqual([]);
});

test("a field that is added later fits, and a wrong or absent one does not", async () => {
  const result = await fairbound.audit(ONE_SIDED, { ...DECIDED, count: "n" });
  const withComparison = (change) => ({ ...result, comparisons: [{ ...result.comparisons[0], ...change }] });
  expect(faults({ ...withComparison({ later: 1 }), later: 1 })).toEqual([]);
  const wrong = [
    { verdict: "fair" },
    { metric: undefined },
    { difference: { kind: "estimated", value: null, low: 0, high: 1 } },
  ];
  for (const change of wrong) expect(faults(withComparison(change))).not.toEqual([]);
});
