import { join } from "node:path";
import { expect, test } from "vitest";
import { audit } from "../../src/core.js";
import { audit as auditFile, count } from "../../src/index.js";
import { auditSummary } from "../../src/report/audit/summary.js";
import { measure } from "../../study/measure.mjs";
import { NUMERIC_WORLDS } from "../../study/worlds/numeric.mjs";
import { scratch } from "../run-cli.js";
import { gapIn, groupIn, near } from "../tables.js";

const METRICS = ["meanPrediction", "meanError", "meanAbsoluteError", "rootMeanSquaredError"];
const ROWS = Object.entries({
  a: [
    [102.5, 100, 1],
    [87, 95.25, 2.5],
    [140, 120, 0.5],
    [-3, 4, 1],
    [1000.5, 640, 3],
    [55, 55, 1.25],
  ],
  b: [
    [61, 70, 2],
    [75.75, 70, 1],
    [0, 12, 4],
    [230, 250.5, 0.75],
    [99, 90, 1],
  ],
}).flatMap(([group, rows]) =>
  rows.map(([predicted, actual, weight]) => ({ group, predicted, actual, weight })),
);

// From scikit-learn 1.9.1's mean_absolute_error and root_mean_squared_error, and numpy.average for the first two.
test.each([
  [
    "without weights",
    undefined,
    [230.33333333333334, 61.291666666666664, 66.375, 147.4695236876646],
    [93.15, -5.35, 11.25, 12.323250382914404],
  ],
  [
    "with weights",
    "weight",
    [373.7567567567568, 115.28378378378379, 121.25675675675676, 205.41484886720124],
    [53.628571428571426, -7.614285714285714, 10.985714285714286, 11.549891774384728],
  ],
])("a numeric model's metrics equal scikit-learn's, %s", async (_, weight, first, second) => {
  const result = await audit(ROWS, { group: "group", predicted: "predicted", actual: "actual", weight });
  for (const [index, metric] of METRICS.entries()) {
    expect(groupIn(result, "a").metrics[metric].value).toEqual(near(first[index], 9));
    expect(groupIn(result, "b").metrics[metric].value).toEqual(near(second[index], 9));
    expect(gapIn(result, metric).difference.value).toEqual(near(second[index] - first[index], 9));
  }
  expect(groupIn(result, "b").metrics.meanAbsoluteError.low).toBeGreaterThanOrEqual(0);
});

// With no allowance beyond the largest error seen, these covered 65% and 77% of gaps in root mean squared error.
test.each([
  "Pareto of index 3 against small errors, 30 rows",
  "t with 3 degrees against small errors, 30 rows",
])("%s", async (name) => {
  const { ours } = await measure(
    NUMERIC_WORLDS.find((world) => world.name === name),
    500,
  );
  expect(ours.coverage).toBeGreaterThanOrEqual(0.93);
});

const OPTIONS = { group: "group", predicted: "predicted", actual: "actual" };

test("strata, clusters and saved counts leave the weighted metrics as scikit-learn's", async () => {
  const rows = ["x", "y"].flatMap((site) => ROWS.map((row, seller) => ({ ...row, site, seller })));
  const options = { ...OPTIONS, weight: "weight", given: "site", cluster: "seller" };
  const out = join(scratch({}), "counts.json");
  await count(rows, { ...options, out });
  for (const { groups } of [await audit(rows, options), await auditFile(out)]) {
    const errors = groups.filter(({ group }) => group[0] === "a").map(({ metrics }) => metrics);
    // Over all rows, and in each of the two sites.
    expect(errors.map(({ rootMeanSquaredError }) => rootMeanSquaredError.value)).toEqual(
      new Array(3).fill(near(205.41484886720124, 9)),
    );
  }
});

// Prices in the north are all 1 too high, and those in the south 10 too low.
const PRICES = [
  { group: "north", predicted: 101, actual: 100, n: 900 },
  { group: "south", predicted: 70, actual: 80, n: 400 },
];

test.each([
  [
    "meanError",
    "Predictions run 10 too low for the south group, against 1 too high for north",
    "On average, predicted is 10 below actual for the south group, against 1 above actual for north. The gap is −11 (",
  ],
  [
    "meanAbsoluteError",
    "Predictions miss by 9 more for the south group than for the north group",
    "On average, predicted misses actual by 10 for the south group, against 1 for north.",
  ],
  [
    "meanPrediction",
    "Predictions run 31 lower for the south group than for the north group",
    "On average, predicted is 70 for the south group, against 101 for north.",
  ],
])("a gap in %s is told in plain words", async (metric, headline, lead) => {
  const blocks = auditSummary(await audit(PRICES, { ...OPTIONS, count: "n", metric, tolerance: 5 }));
  expect(blocks.slice(0, 2)).toMatchObject([{ text: headline }, { text: expect.stringContaining(lead) }]);
});

test.each([
  [{ yesMeans: "hired" }, "--predicted and --yes-means cannot be used together"],
  [{ label: "weight" }, "--predicted and --label cannot be used together"],
  [{ actual: undefined, metric: "meanError" }, "--metric meanError needs --actual"],
  [
    { group: "weight>1", merge: "weight=1,2" },
    '--merge joins values of "weight", which a condition or --bands',
  ],
  [{ group: "weight>1", bands: "weight=2" }, '--bands cuts "weight", which a condition or --bands'],
])("%j is refused by name", (options, message) =>
  expect(audit(ROWS, { ...OPTIONS, ...options })).rejects.toThrow(message),
);
