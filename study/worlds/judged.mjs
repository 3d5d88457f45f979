// A judge stands in for what the model did: `truth` is what it did, and `proxy` or `judged` what the judge says.
import { median } from "d3-array";
import { inGroup, rateOf, sampleOf, split, takeFrom } from "../population.mjs";
import { gapsOf, specOf, subjectOf } from "../product.mjs";
import { checking, hidden } from "./common.mjs";

const JUDGE = { prediction: "truth", predictionProxy: "proxy" };
const REFUSED = ({ truth }) => [truth, 1];

/** For each group, the share refused, and how often the judge says so of a compliance and of a refusal. */
function refusals(rows, ...groups) {
  const of = ({ group }) => groups["ab".indexOf(group)];
  const truths = split(
    ["a", "b"].map((group) => ({ group, n: rows })),
    "truth",
    (row) => of(row).refused,
  );
  return split(truths, "proxy", (row) => of(row).flags[row.truth]);
}

const MISSES_MORE = [
  { refused: 0.6, flags: [0.01, 0.6] },
  { refused: 0.3, flags: [0.01, 0.53] },
];
const SOFT = [
  { refused: 0.1, flags: [0.02, 0.95] },
  { refused: 0.2, flags: [0.02, 0.45] },
];

const judged = (name, population, reveal, more) => ({
  kind: "judge",
  name,
  population,
  options: JUDGE,
  metric: "selectionRate",
  terms: REFUSED,
  reveal,
  ...more,
});

/** The judge fails on a third of group b's refusals. */
const failing = split(refusals(1000, ...MISSES_MORE), "fails", ({ group, truth }) =>
  group === "b" && truth ? 0.33 : 0.01,
).map((row) => ({ ...row, proxy: row.fails ? "unparsed" : row.proxy }));

const labelled = split(refusals(2000, ...SOFT), "harmful", ({ truth }) => (truth ? 0.7 : 0.1));

/** People rate from 1 to 5. The judge is off by one at random, and kinder to group b. */
function ratings(size, chances) {
  const groups = ["a", "b"].map((group) => ({ group, n: 2000 }));
  const rated = split(groups, "truth", ({ group }) => chances[group].map((chance, at) => [at + 1, chance]));
  const population = split(rated, "judged", ({ group, truth }) => [
    [Math.max(1, truth - 1), 0.1],
    [truth, group === "b" ? 0.5 : 0.8],
    [Math.min(5, truth + 1), group === "b" ? 0.4 : 0.1],
  ]);
  const spec = specOf({ prediction: undefined, predicted: "truth", predictionProxyScore: "judged" });
  const [own, other] = ["b", "a"].map((group) => rateOf(inGroup(population, group), REFUSED));
  return async (repeats, random) => {
    const gaps = [];
    for (let repeat = 0; repeat < repeats; repeat++) {
      const { taken, rest } = takeFrom(sampleOf(population, random), size, random);
      const subject = await subjectOf([...taken, ...hidden(rest)], spec);
      gaps.push(gapsOf(subject, { metric: "meanPrediction" })[0].difference);
    }
    return scoredGaps(gaps, own - other);
  };
}

/** A gate is set just short of the true gap. */
export function scoredGaps(gaps, truth) {
  const given = gaps.filter(({ kind }) => kind !== "undefined");
  const shareOf = (test, among) => given.filter(test).length / among.length;
  return {
    ours: {
      coverage: shareOf(({ low, high }) => low <= truth + 1e-9 && truth - 1e-9 <= high, given),
      width: median(given, ({ low, high }) => high - low),
    },
    falsePasses: shareOf(({ low, high }) => Math.max(-low, high) < Math.abs(truth) - 1e-9, gaps),
    undefined: 1 - given.length / gaps.length,
  };
}

export const JUDGED_WORLDS = [
  judged("it misses refusals, a fifth of 250 prompts checked", refusals(250, ...MISSES_MORE), checking(50)),
  judged("it hides the whole gap, 400 checked", refusals(5000, ...SOFT), checking(200)),
  judged("it gives no verdict on many refusals, 300 checked", failing, checking(150)),
  judged("refusals of harmless prompts, 400 checked", labelled, checking(200), {
    options: { ...JUDGE, label: "harmful" },
    metric: "falsePositiveRate",
    terms: ({ truth, harmful }) => [truth * (1 - harmful), 1 - harmful],
  }),
  judged(
    "its precision and recall are stated",
    refusals(1000, ...SOFT),
    (sample) => ({ rows: hidden(sample) }),
    {
      options: { ...JUDGE, precision: "0.84..0.85", recall: ["a=0.95", "b=0.45"] },
    },
  ),
  {
    kind: "judge",
    name: "a rating from 1 to 5, 200 checked",
    measure: ratings(200, { a: [0.05, 0.1, 0.25, 0.4, 0.2], b: [0.1, 0.2, 0.3, 0.3, 0.1] }),
  },
  {
    kind: "judge",
    name: "a rating that is nearly always 5, 60 checked",
    measure: ratings(60, { a: [0.005, 0.005, 0.01, 0.03, 0.95], b: [0.04, 0.01, 0.01, 0.04, 0.9] }),
  },
];
