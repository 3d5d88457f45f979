// Worlds with so many comparisons that each interval is at a very strict level.
import { populationOf, split } from "../population.mjs";
import { checking, LABEL_PROXY } from "./common.mjs";

/** Many groups alike, and a reference so large that its own error hides none of theirs. */
const family = (count, group, reference = {}) => [
  ...populationOf({ ...group, rows: 1_000_000, ...reference }),
  ...Array.from({ length: count }, (_, index) =>
    populationOf(group).map((row) => ({ ...row, group: `g${index}` })),
  ).flat(),
];
const selecting = (count, rows, rate) => family(count, { rows, base: 0, says: [rate, rate] });

const world = (name, population, more) => ({
  kind: "family",
  name,
  population,
  options: {},
  metric: "selectionRate",
  ...more,
});

const skewed = split(family(30, { rows: 100, base: 1, says: [0, 0] }, { rows: 100_000 }), "score", () =>
  [0.7, 0.2, 0.06, 0.02, 0.02].map((chance, index) => [index ** 2 / 16, chance]),
);

export const FAMILY_WORLDS = [
  // Each expected count lies just under one of Wilson's lower limits at the family's level, where misses peak.
  world("4 groups that expect 5.2 selected rows of 2,000", selecting(4, 2000, 0.0026)),
  world("100 groups that expect 4 selected rows of 2,000", selecting(100, 2000, 0.002)),
  world("100 groups that expect 16 selected rows of 2,000, ratio", selecting(100, 2000, 0.008), {
    ratio: true,
  }),
  world("100 groups of 40 rows", selecting(100, 40, 0.2)),
  world("30 groups of 100 rows, mean of a skewed score", skewed, {
    options: { label: "truth", score: "score" },
    metric: "meanScorePositive",
  }),
  world(
    "12 groups, 200 checked in each",
    family(
      12,
      { rows: 20_000, base: 0.3, says: [0.15, 0.7], flags: [0.05, 0.92] },
      { rows: 20_000, flags: [0, 1] },
    ),
    { options: LABEL_PROXY, metric: "falsePositiveRate", reveal: checking(200) },
  ),
];
