// Worlds in which `plan` picks the rows, in two waves.
import { split } from "../population.mjs";
import { twoWaves } from "../product.mjs";
import { checking, LABEL_PROXY, pairOf, tweetsOf } from "./common.mjs";

/** A forecast takes as long as hundreds of audits, so only some repeats make one. */
const FORECAST_EVERY = 40;

const planned = (name, population, budget, more = {}) => ({
  kind: more.later ? "reused" : "planned",
  name: `${name}, ${budget.toLocaleString("en")} labels`,
  population,
  options: { ...LABEL_PROXY, criterion: more.metric ? "equal-opportunity" : "predictive-equality" },
  metric: "falsePositiveRate",
  reveal: (sample, { spec, random, repeat }) =>
    twoWaves(sample, spec, {
      budget,
      random,
      filed: Boolean(more.later),
      forecasting: !more.later && repeat % FORECAST_EVERY === 0,
    }),
  ...more,
});

const [two, four] = [tweetsOf("white", "aae"), tweetsOf("white", "aae", "hispanic", "asian")];
const uneven = pairOf(
  {},
  { flags: [0.04, 0.93] },
  { flags: ({ truth, said }) => (truth ? 0.7 + 0.25 * said : 0.05 + 0.3 * said) },
);

/** Next month's model keeps some of this one's decisions, and makes the others from the truth and the group. */
const nextModel = (population, kept) =>
  split(
    population,
    "next",
    ({ said, truth, group }) => kept * said + (1 - kept) * (truth ? 0.8 : group === "a" ? 0.1 : 0.2),
  );
const REUSED = { later: { prediction: "next" }, terms: ({ next, truth }) => [next * (1 - truth), 1 - truth] };

export const PLANNED_WORLDS = [
  planned("tweets, two dialects", two, 1000, { tag: "two-planned" }),
  planned("tweets, four dialects", four, 1000, { tag: "four-planned" }),
  {
    kind: "corrected",
    name: "tweets, four dialects, 1,000 random rows in all",
    population: four,
    options: LABEL_PROXY,
    metric: "falsePositiveRate",
    reveal: checking(1000, []),
    tag: "four-random",
  },
  planned("errors differ by group", uneven, 100),
  planned("errors differ by group", uneven, 600),
  planned("rare outcome", pairOf({ base: 0.03, flags: [0.01, 0.8] }), 400, { metric: "truePositiveRate" }),
  planned("perfect proxy", pairOf({ flags: [0, 1] }), 200),
  planned("tweets, a similar model", nextModel(two, 0.8), 600, REUSED),
  planned("tweets, an unrelated model", nextModel(two, 0), 300, REUSED),
  planned("errors differ by group, a new model", nextModel(uneven, 0.5), 200, REUSED),
];
