// Features that were wrong only in combination.
import { join } from "node:path";
import { expect, test } from "vitest";
import { audit, count, impact, plan, thresholds } from "../../src/index.js";
import { impactAnswer } from "../../src/report/impact/answer.js";
import { textOf } from "../../src/report/render/text.js";
import { scratch } from "../run-cli.js";
import { gapIn, near, without } from "../tables.js";

/** Households of two, of which every third was checked. The proxy is wrong for every eleventh person. */
const PEOPLE = Array.from({ length: 600 }, (_, id) => {
  const home = Math.floor(id / 2);
  const label = Number(id % 7 < 3);
  return {
    home,
    group: "ab"[home % 2],
    said: Number(home % 5 < 2),
    proxy: id % 11 === 0 ? 1 - label : label,
    truth: home % 3 === 0 ? label : "",
  };
});
const COLUMNS = { group: "group", prediction: "said" };

test("with clusters, the checked rows alone give what an audit of just those rows gives", async () => {
  const options = { ...COLUMNS, label: "truth", cluster: "home", metric: "falsePositiveRate" };
  const checked = PEOPLE.filter(({ truth }) => truth !== "");
  const { value, low, high } = gapIn(await audit(checked, options), "falsePositiveRate").difference;
  const { proxy } = gapIn(await audit(PEOPLE, { ...options, labelProxy: "proxy" }), "falsePositiveRate");
  expect(proxy?.checkedOnly).toMatchObject({ value: near(value), low: near(low), high: near(high) });
});

test("a command that needs rows says so when it is given saved counts", async () => {
  const out = join(scratch(), "day.counts.json");
  await count(PEOPLE, { ...COLUMNS, out });
  for (const [name, command] of Object.entries({ impact, plan, count, thresholds }))
    await expect(command(out, {})).rejects.toThrow(`holds saved counts, and ${name} needs the rows`);
});

test("a hiring audit with no ratio does not read as finished", async () => {
  const rows = PEOPLE.map(({ said }) => ({ said, pa: "", pb: "" }));
  const result = await impact(rows, { ...COLUMNS, groupProbability: ["a=pa", "b=pb"] });
  expect(textOf(impactAnswer(result), { colour: false })).toContain("Next: check the columns");
});

test("a plan serves the named metric, as it would a criterion of that metric alone", async () => {
  const planned = (options) =>
    plan(without(PEOPLE, "truth"), { ...COLUMNS, labelProxy: "proxy", budget: 100, ...options });
  const byMetric = await planned({ metric: "precision" });
  expect(byMetric).toMatchObject({ criteria: [], metrics: ["precision"] });
  expect(byMetric.forecast).toEqual((await planned({ criterion: "predictive-parity" })).forecast);
  await expect(planned({ metric: "selectionRate" })).rejects.toThrow("Name another --metric.");
});
