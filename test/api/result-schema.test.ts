import Ajv from "ajv/dist/2020.js";
import { expect, test } from "vitest";
import { resultSchema, schemaText } from "../../scripts/result-schema.mjs";
import { COMMANDS } from "../../src/cli/command-list.js";
import * as fairbound from "../../src/index.js";
import { runCli, scratch } from "../run-cli.js";
import FIELDS from "./fields.json";
import { DECIDED, everyResult, fieldsOf, LOANS, newerResults, newestResults, ONE_SIDED } from "./results.js";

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

test("every command's real results fit their definition, with no undeclared field, and no field is gone", async () => {
  const results = [await everyResult(), await newerResults(), await newestResults()].flatMap(Object.entries);
  const commands = Object.values(COMMANDS).flat();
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

  const present = fieldsOf(results.map(([command, some]) => ({ [command]: some })));
  const gone = Object.entries(FIELDS).flatMap(([path, fields]) => {
    const tree = path.split(".").reduce((inner, key) => inner?.[key], present);
    return fields.split(" ").flatMap((field) => (tree?.[field] ? [] : [`${path}.${field}`]));
  });
  expect(gone).toEqual([]);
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
