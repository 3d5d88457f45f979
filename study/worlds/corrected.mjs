// Worlds in which some rows, drawn at random, are checked.
import { inGroup, split, total, valuesOf } from "../population.mjs";
import {
  checking,
  GIVEN_PROXY,
  HEAVY_ROWS,
  heavyRejected,
  LABEL_PROXY,
  pairOf,
  rarelyHeavy,
  stratified,
  tweetsOf,
  withHeavyRows,
} from "./common.mjs";

/** At least 1,000 checked rows a group, and each cell expects at least 5 of each truth value. */
const isAmple = (population, size) =>
  size >= 1000 &&
  valuesOf(population, "group")
    .map((group) => inGroup(population, group))
    .every((rows) => rows.length === 8 && rows.every(({ n }) => (n * size) / total(rows) >= 5));

const worlds = (name, population, sizes, more = {}) =>
  sizes.map((size) => ({
    kind: "corrected",
    name: `${name}, ${size.toLocaleString("en")} checked`,
    population,
    options: LABEL_PROXY,
    metric: "falsePositiveRate",
    baselines: true,
    reveal: checking(size, more.by),
    tag: more.baselines !== false && isAmple(population, size) ? "ample" : undefined,
    ...more,
  }));

const ALONE = { baselines: false };
const RECALL = { metric: "truePositiveRate" };
const good = pairOf({ flags: [0.05, 0.92] });
const uneven = pairOf(
  {},
  { flags: [0.04, 0.93] },
  { flags: ({ truth, said }) => (truth ? 0.7 + 0.25 * said : 0.05 + 0.3 * said) },
);
const surveyed = split(good, "weight", ({ truth }) => [
  [1, truth ? 0.5 : 0.9],
  [6, truth ? 0.5 : 0.1],
]);

/** The proxy misses the heavy rows of group b. */
const missesHeavy = (row) => (row.weight > 1 && row.group === "b" ? 0 : [0.02, 0.97][row.truth]);
const WEIGHTED = { options: { ...LABEL_PROXY, weight: "weight" }, ...ALONE };

/** Nearly all of the uncertainty is in one large cell of one group, whose checked rows expect `errors` errors. */
const oneCell = (errors) =>
  pairOf(
    { rows: 100_000, base: 0.1, says: [0.05, 0.9] },
    { flags: [0, 1], base: 0.5 },
    {
      flags: ({ truth, said }) => (truth ? (said ? 1 : 0.01) : 0),
      base: 0.1 + errors / 1000,
      says: [0.05, 0.1 / (0.1 + errors / 1000)],
    },
  );

/** Three topics, of which the first is `truth`, and a classifier that confuses them. */
const topics = split(
  split(pairOf({ rows: 10_000 }), "topic", ({ truth }) =>
    truth
      ? [["news", 1]]
      : [
          ["sport", 0.8],
          ["art", 0.2],
        ],
  ),
  "guess",
  ({ topic }) => ["news", "sport", "art"].map((guess) => [guess, guess === topic ? 0.84 : 0.08]),
);
const opposedTopics = split(
  topics.map((row) => ({ ...row, stratum: row.topic })),
  "said",
  ({ group, topic }) => ((group === "a") === (topic === "news") ? 0.8 : 0.2),
);
const checkingTopics = (size) => (sample, context) => {
  const { checked, unchecked } = checking(size)(sample, context);
  return { rows: [...checked, ...unchecked.map((row) => ({ ...row, topic: null }))] };
};

export const CORRECTED_WORLDS = [
  ...worlds("good proxy", good, [50, 200, 1000, 5000]),
  ...worlds("good proxy, true positive rate", good, [50, 1000], RECALL),
  ...worlds("good proxy, precision", good, [200, 1000], { metric: "precision" }),
  ...worlds("good proxy, F1", good, [200], { metric: "f1", ...ALONE }),
  ...worlds("good proxy, ratio", good, [200, 5000], { ratio: true, ...ALONE }),
  ...worlds("poor proxy", pairOf({ flags: [0.3, 0.65] }), [50, 200, 1000, 5000]),
  ...worlds("perfect proxy", pairOf({ flags: [0, 1] }), [50, 1000]),
  ...worlds("errors differ by group", uneven, [50, 200, 1000, 5000]),
  ...worlds("rare outcome", pairOf({ base: 0.03, flags: [0.01, 0.8] }), [200, 1000, 5000], RECALL),
  ...worlds(
    "rare selection",
    pairOf({ flags: [0.05, 0.9] }, { says: [0.005, 0.1] }, { says: [0.02, 0.1] }),
    [200, 1000],
  ),
  ...worlds("rare covariate", pairOf({ base: 0.02, flags: [0.02, 0.7] }), [200, 5000], GIVEN_PROXY),
  ...worlds("rare covariate, perfect proxy", pairOf({ base: 0.02, flags: [0, 1] }), [200, 1000], GIVEN_PROXY),
  ...[2.6, 3.1, 3.7, 4.8].flatMap((errors) =>
    worlds(`one large cell expects ${errors} errors`, oneCell(errors), [1000], RECALL),
  ),
  ...worlds("half of 400 rows", pairOf({ rows: 400, flags: [0.1, 0.85] }), [200]),
  ...worlds("tweets", tweetsOf("white", "aae"), [500, 1000, 5000]),
  ...worlds("by proxy value", uneven, [100], { by: ["group", "proxy"], ...ALONE }),
  ...worlds("survey weights", surveyed, [200, 1000], WEIGHTED),
  ...HEAVY_ROWS.flatMap(([share, weight]) => [
    ...worlds(
      `errors in the ${100 * share}% of rows that weigh ${weight}`,
      split(withHeavyRows(pairOf({ rows: 5000 }), share, weight), "proxy", missesHeavy),
      [150, 600],
      WEIGHTED,
    ),
    ...worlds(
      `errors and rejections in the ${100 * share}% that weigh ${weight}`,
      heavyRejected(share, weight, missesHeavy),
      [60, 120, 400],
      { ...WEIGHTED, ...RECALL },
    ),
    ...worlds(
      `two errors expected that weigh ${weight}`,
      heavyRejected(share, weight, missesHeavy, 30_000),
      [Math.round(2 / (share * 0.4 * 0.9))],
      { ...WEIGHTED, ...RECALL },
    ),
  ]),
  ...worlds("two selected rows expected that weigh 10", rarelyHeavy([0, 1]), [1000], {
    ...WEIGHTED,
    ...RECALL,
  }),
  ...worlds("pooled over 12 small strata", stratified(12, 600, { flags: [0.05, 0.9] }), [300], {
    options: { ...LABEL_PROXY, given: "stratum" },
    pooled: true,
    ...ALONE,
  }),
  ...worlds("pooled over 3 strata", stratified(3, 6000, { flags: [0.1, 0.8] }), [1000], {
    options: { ...LABEL_PROXY, given: "stratum" },
    pooled: true,
    ...ALONE,
  }),
  ...worlds("pooled over guessed topics whose gaps are opposite", opposedTopics, [400], {
    options: { givenProxy: "guess", given: "topic" },
    metric: "selectionRate",
    pooled: true,
    reveal: checkingTopics(400),
    ...ALONE,
  }),
  ...worlds("three topics at once", topics, [250], {
    options: { givenProxy: "guess", given: "topic" },
    metric: "selectionRate",
    inStratum: (row, stratum) => row.topic === stratum.truth,
    reveal: checkingTopics(250),
    ...ALONE,
  }),
];
