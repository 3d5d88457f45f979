// Worlds with no proxy.
import { groupResults } from "../../src/audit/groups.ts";
import { impactOf } from "../../src/audit/impact/impact.ts";
import { disparities, largestGaps } from "../../src/audit/summaries.ts";
import { pacedMap } from "../../src/counts/query/control.ts";
import { inGroup, populationOf, rateOf, split, TERMS, total, valuesOf } from "../population.mjs";
import { byGroup, HEAVY_ROWS, heavyRejected, pairOf, rarelyHeavy, stratified } from "./common.mjs";

const world = (kind, name, population, more) => ({
  kind,
  name,
  population,
  options: { label: "truth" },
  metric: "selectionRate",
  ...more,
});
const selecting = (rows, ...rates) =>
  populationOf(...rates.map((rate) => ({ rows, base: 0.3, says: [rate, rate] })));
const ratesIn = (population) =>
  Object.values(byGroup(population, (rows) => rateOf(rows, TERMS.selectionRate)));
const weighted = (population, heavy, weight) =>
  split(population, "weight", (row) => [
    [1, 1 - heavy(row)],
    [weight, heavy(row)],
  ]);
const scored = (population, chances) =>
  split(population, "score", (row) => chances(row).map((chance, index) => [index ** 2 / 16, chance]));

const largest = async (subject, { population }) => [
  {
    ...(await largestGaps(subject, pacedMap())).find(({ metric }) => metric === "selectionRate").difference,
    truth: Math.max(...ratesIn(population)) - Math.min(...ratesIn(population)),
  },
];

const impactRatios = ({ counts }, { population }) =>
  impactOf(counts, { confidence: 0.95 }).tables[0].categories.map(({ impactRatio }, index) => ({
    ...impactRatio,
    ratio: true,
    truth: ratesIn(population)[index] / Math.max(...ratesIn(population)),
  }));

async function area(subject, { population }) {
  const [positives, negatives] = [1, 0].map((truth) =>
    inGroup(population, "a").filter((row) => row.truth === truth),
  );
  const wins = total(positives, (one) =>
    total(negatives, (other) => (Math.sign(one.score - other.score) + 1) / 2),
  );
  return [
    {
      ...(await groupResults([subject], pacedMap())).groups[0].metrics.auc,
      truth: wins / total(positives) / total(negatives),
    },
  ];
}

function disparity(subject, { population }) {
  const truth = valuesOf(population, "stratum").reduce((sum, stratum) => {
    const rows = population.filter((row) => row.stratum === stratum);
    const part = (said) =>
      rateOf(rows, (row) => [Number(row.said === said && row.group === "b"), Number(row.said === said)]);
    return sum + (total(rows) / total(population)) * (part(0) - part(1));
  }, 0);
  return [{ ...disparities(subject)[1].conditionalDemographicDisparity, truth }];
}

const WEIGHTS = { options: { label: "truth", weight: "weight" } };
const POOLED = { options: { label: "truth", given: "stratum" }, pooled: true };
const SCORES = { options: { label: "truth", score: "score" }, metric: "meanScorePositive" };
const skewed = ({ group }) => (group === "a" ? [0.7, 0.2, 0.06, 0.02, 0.02] : [0.6, 0.25, 0.06, 0.04, 0.05]);
const separated = ({ truth }) => (truth ? [0.01, 0.02, 0.07, 0.3, 0.6] : [0.7, 0.2, 0.07, 0.02, 0.01]);

export const EXACT_WORLDS = [
  world("exact", "30 rows a group", selecting(30, 0.3, 0.5)),
  world("exact", "1,000 rows a group", selecting(1000, 0.3, 0.36)),
  world("exact", "rare outcome, 0.2% and 1% of 500", selecting(500, 0.002, 0.01)),
  world("exact", "ratio, 200 rows a group", selecting(200, 0.3, 0.22), { ratio: true }),
  world("exact", "ratio of rare rates", selecting(1000, 0.01, 0.02), { ratio: true }),
  world("exact", "five groups at once", selecting(300, 0.3, 0.3, 0.3, 0.35, 0.4)),
  world("exact", "F1, 100 rows a group", pairOf({ rows: 100 }), { metric: "f1" }),
  world("exact", "F1, 2,000 rows a group", pairOf({ rows: 2000 }), { metric: "f1" }),
  world("exact", "mean of a skewed score, 100 rows", scored(pairOf({ rows: 100 }), skewed), SCORES),
  world("exact", "mean of a skewed score, 3,000 rows", scored(pairOf({ rows: 3000 }), skewed), SCORES),
  world("exact", "AUC near 1, 80 rows", scored(pairOf({ rows: 80 }), separated), { ...SCORES, read: area }),
  world("exact", "largest gap of five equal groups", selecting(300, 0.3, 0.3, 0.3, 0.3, 0.3), {
    read: largest,
  }),
  world("exact", "largest gap of five unequal groups", selecting(300, 0.2, 0.3, 0.3, 0.3, 0.45), {
    read: largest,
  }),
  world("exact", "impact ratios, two groups near the top", selecting(200, 0.5, 0.49, 0.4, 0.3), {
    read: impactRatios,
  }),
  world(
    "weighted",
    "weights unrelated to the outcome",
    weighted(selecting(500, 0.3, 0.4), () => 0.2, 8),
    WEIGHTS,
  ),
  world(
    "weighted",
    "heavy weights on a rare outcome",
    weighted(selecting(1000, 0.03, 0.05), ({ said }) => (said ? 0.7 : 0.05), 10),
    WEIGHTS,
  ),
  world(
    "weighted",
    "2% of rows weigh 30 times more",
    weighted(selecting(300, 0.2, 0.3), () => 0.02, 30),
    WEIGHTS,
  ),
  ...HEAVY_ROWS.map(([share, weight]) =>
    world(
      "weighted",
      `rejections in the ${100 * share}% that weigh ${weight}`,
      heavyRejected(share, weight),
      {
        ...WEIGHTS,
        metric: "truePositiveRate",
      },
    ),
  ),
  world("weighted", "two selected rows expected that weigh 10", rarelyHeavy(), WEIGHTS),
  world("pooled", "4 strata, 1,000 rows a group", stratified(4, 1000), POOLED),
  world("pooled", "40 strata, 400 rows a group", stratified(40, 400), POOLED),
  world("pooled", "10 lopsided strata, 300 rows a group", stratified(10, 300, { lean: 20 }), POOLED),
  world("pooled", "conditional demographic disparity", stratified(6, 600), { ...POOLED, read: disparity }),
];
