// Worlds in which checked rows correct an inferred group, a score, two proxies at once, or no proxy at all.
import { atRandom, byPlan, byPlanUnrecorded, counted, hiding } from "../counted.mjs";
import { populationOf, split, takeFrom, valuesOf } from "../population.mjs";
import { pairOf, stratified, withHeavyRows } from "./common.mjs";

const GUESS = { groupProxy: "guess", label: "truth" };
const PROBABILITIES = { groupProbability: ["a=pa", "b=pb"], label: "truth" };

/** A guess that names a row's own group at the rate `right`, and else one of the others. */
export function guessed(population, right) {
  const names = valuesOf(population, "group");
  return split(population, "guess", (row) =>
    names.map((name) => [name, name === row.group ? right(row) : (1 - right(row)) / (names.length - 1)]),
  );
}

/** Each row has one of four surnames. `stated` is the probability of b that a table gives for each, rightly or not. */
function withSurnames(
  population,
  stated = [0.05, 0.3, 0.6, 0.9],
  chancesOf = ({ group }) => SURNAMES[group],
) {
  return split(population, "pb", (row) => chancesOf(row).map((chance, index) => [stated[index], chance])).map(
    (row) => ({ ...row, pa: Number((1 - row.pb).toFixed(2)) }),
  );
}
const SURNAMES = { a: [0.65, 0.22, 0.1, 0.03], b: [0.08, 0.22, 0.3, 0.4] };

/** A judge's score, which is surer where it is right, and which errs more for group b's selected rows. */
export const withScore = (population, of = "truth") =>
  split(population, "judged", (row) => {
    const slips = row.group === "b" && row.said ? 3 : 1;
    const chances = [0.01 * slips, 0.06 * slips, 0.18, 0.82 - 0.07 * slips];
    return (row[of] ? chances : chances.toReversed()).map((chance, band) => [
      [0.03, 0.3, 0.7, 0.97][band],
      chance,
    ]);
  }).map((row) => ({ ...row, proxy: Number(row.judged >= 0.5) }));

/** The probabilities are sure unless they name the wrong group, as they often do for group b's selected rows. */
const unsureWhereWrong = (population) =>
  withSurnames(population, [0.04, 0.3, 0.7, 0.96], ({ group, said }) => {
    const slips = group === "b" && said ? 0.4 : 0.05;
    return group === "b" ? [0, slips, 0.02, 0.98 - slips] : [0.98 - slips, 0.02, slips, 0];
  });

const withTopic = (population) =>
  split(
    split(population, "topic", ({ said }) => 0.3 + 0.2 * said),
    "topicGuess",
    ({ topic, group }) => (topic ? 0.9 : group === "b" ? 0.2 : 0.05),
  );

/** Both columns are checked for some rows, only the group for more, and only the label for others. */
const apart =
  (both, groupOnly, labelOnly) =>
  (sample, { random, columns }) => {
    const first = takeFrom(sample, both, random);
    const second = takeFrom(first.rest, groupOnly, random);
    const third = takeFrom(second.rest, labelOnly, random);
    return {
      rows: [
        ...first.taken,
        ...hiding(second.taken, ["truth"]),
        ...hiding(third.taken, ["group"]),
        ...hiding(third.rest, columns),
      ],
    };
  };

/** Worlds of one kind, in which `usualColumns` are known only for the checked rows. */
const worldsOf =
  (kind, usualOptions, usualColumns) =>
  (
    name,
    population,
    size,
    { options = usualOptions, columns = usualColumns, by, check = atRandom(size, by), ...more } = {},
  ) => ({
    kind,
    name: `${name}, ${size.toLocaleString("en")} checked${by ? " in each" : ""}`,
    options,
    metric: "selectionRate",
    ...counted(population, columns, check),
    ...more,
  });

const planned = (name, population, budget, options, columns, metric) => ({
  kind: "planned",
  name: `${name}, ${budget} labels`,
  options: {
    ...options,
    criterion: metric === "selectionRate" ? "demographic-parity" : "predictive-equality",
  },
  metric,
  ...counted(population, columns, byPlan(budget)),
});

const FALSE_POSITIVES = { metric: "falsePositiveRate" };
const TRUE_POSITIVES = { metric: "truePositiveRate" };
const JUDGE = { labelProxy: "proxy", label: "truth" };
const SCORE = { labelProxyScore: "judged", label: "truth" };
const NO_PROXY = { label: "truth" };
const TOPIC = { givenProxy: "topicGuess=1", given: "topic=1" };

/** Where the label plays no part, rows that differ only in it are one kind, which is quicker to count. */
const decisions = (...groups) =>
  groups.flatMap(([rows, rate], index) => split([{ group: "abcd"[index], n: rows }], "said", () => rate));
const withoutLabel = ({ label, ...options }) => options;

const even = decisions([12_000, 0.3], [8000, 0.45]);
const often = () => 0.85;
/** Group b's selected rows are the ones that pass for a. */
const selectedPass = ({ group, said }) => (group === "a" ? 0.92 : said ? 0.45 : 0.8);
const unevenJudge = pairOf(
  {},
  { flags: [0.04, 0.93] },
  { flags: ({ truth, said }) => (truth ? 0.8 : 0.05 + 0.3 * said) },
);
const bySex = split(
  split(
    [
      { group: "a", n: 12_000 },
      { group: "b", n: 8000 },
    ],
    "sex",
    () => [
      ["f", 0.4],
      ["m", 0.6],
    ],
  ),
  "said",
  ({ group, sex }) => 0.3 + (group === "b" ? (sex === "f" ? 0.2 : 0.05) : 0),
);

const inferred = worldsOf("inferred, checked", withoutLabel(GUESS), ["group"]);
const graded = worldsOf("inferred, checked", withoutLabel(PROBABILITIES), ["group"]);
const scored = worldsOf("score", SCORE, ["truth"]);
const unaided = worldsOf("no proxy", NO_PROXY, ["truth"]);
const twice = worldsOf("two proxies", { ...GUESS, ...JUDGE }, ["group", "truth"]);
const AMONG_TOPIC = { terms: ({ said, topic }) => [said * topic, topic] };

export const INFERRED_CHECKED_WORLDS = [
  inferred("errors that depend on the decision", guessed(even, selectedPass), 600),
  inferred(
    "a useless guess",
    guessed(even, () => 0.5),
    100,
  ),
  inferred(
    "a nearly perfect guess",
    guessed(even, () => 0.99),
    200,
  ),
  inferred(
    "a group of 2%",
    guessed(decisions([19_600, 0.3], [400, 0.5]), ({ group }) => (group === "a" ? 0.98 : 0.6)),
    500,
  ),
  inferred("a rare outcome", guessed(decisions([12_000, 0.005], [8000, 0.02]), often), 1000),
  inferred("three groups", guessed(decisions([9000, 0.3], [6000, 0.45], [2000, 0.2]), selectedPass), 600),
  inferred("a ratio", guessed(even, selectedPass), 300, { ratio: true }),
  inferred("by guess and decision", guessed(even, selectedPass), 60, { by: ["guess", "said"] }),
  inferred("heavy rows", guessed(withHeavyRows(even, 0.03, 10), selectedPass), 500, {
    options: { groupProxy: "guess", weight: "weight" },
  }),
  inferred("false positives", guessed(pairOf({}), selectedPass), 600, { ...FALSE_POSITIVES, options: GUESS }),
  inferred("pooled over 3 strata", guessed(stratified(3, 6000), selectedPass), 900, {
    pooled: true,
    options: { groupProxy: "guess", given: "stratum" },
  }),
  inferred("an intersection", guessed(bySex, selectedPass), 800, {
    options: { groupProxy: "guess", group: ["group", "sex"], intersect: true, reference: ["a", "f"] },
  }),
  graded("probabilities", withSurnames(even), 1000),
  graded("probabilities in the wrong order", withSurnames(even, [0.45, 0.05, 0.9, 0.6]), 400),
  graded(
    "probabilities that never name b, and depend on the decision",
    withSurnames(even, [0.02, 0.12, 0.25, 0.4], ({ group, said }) =>
      group === "b" && !said ? [0.1, 0.2, 0.3, 0.4] : [0.55, 0.25, 0.15, 0.05],
    ),
    600,
  ),
  graded("probabilities, by surname and decision", withSurnames(even), 15, { by: ["pb", "said"] }),
  graded("probabilities, a plan's rows without its record", withSurnames(even), 200, {
    check: byPlanUnrecorded(200),
  }),
  graded("unsure where wrong, a plan's rows without its record", unsureWhereWrong(even), 200, {
    check: byPlanUnrecorded(200),
  }),
  scored("a judge's score", withScore(pairOf({})), 1000, { ...FALSE_POSITIVES, baselines: true }),
  scored("a judge's score, by band", withScore(pairOf({})), 15, {
    ...FALSE_POSITIVES,
    by: ["group", "said", "judged"],
    baselines: true,
  }),
  scored("a judge's score of a rare label", withScore(pairOf({}, { base: 0.03 }, { base: 0.05 })), 600, {
    ...TRUE_POSITIVES,
    baselines: true,
  }),
  unaided("human labels alone", pairOf({}), 300, FALSE_POSITIVES),
  unaided("human labels alone, of a rare label", pairOf({}, { base: 0.05 }, { base: 0.08 }), 50, {
    ...TRUE_POSITIVES,
    by: ["group", "said"],
  }),
  twice("a group and a label", guessed(unevenJudge, selectedPass), 800, FALSE_POSITIVES),
  twice("a group and a label, as a ratio", guessed(unevenJudge, often), 200, {
    ...TRUE_POSITIVES,
    ratio: true,
  }),
  twice(
    "a group of 3% and a label",
    guessed(
      populationOf(
        { rows: 19_400, base: 0.3, says: [0.15, 0.7], flags: [0.05, 0.9] },
        { rows: 600, base: 0.4, says: [0.3, 0.6], flags: [0.2, 0.8] },
      ),
      ({ group }) => (group === "a" ? 0.97 : 0.6),
    ),
    800,
    FALSE_POSITIVES,
  ),
  twice(
    "a group and a rare label",
    guessed(pairOf({ flags: [0.01, 0.8] }, { base: 0.03 }, { base: 0.05 }), often),
    1500,
    TRUE_POSITIVES,
  ),
  twice("the group for 2,000 rows, and both", guessed(unevenJudge, selectedPass), 400, {
    ...FALSE_POSITIVES,
    check: apart(400, 1600, 300),
  }),
  twice("a group and a covariate", guessed(withTopic(even), selectedPass), 800, {
    ...AMONG_TOPIC,
    options: { groupProxy: "guess", ...TOPIC },
    columns: ["group", "topic"],
  }),
  twice("a label and a covariate", withTopic(unevenJudge), 800, {
    ...FALSE_POSITIVES,
    terms: ({ said, truth, topic }) => [said * topic * (1 - truth), topic * (1 - truth)],
    options: { ...JUDGE, ...TOPIC },
    columns: ["truth", "topic"],
  }),
  planned("probabilities", withSurnames(even), 600, withoutLabel(PROBABILITIES), ["group"], "selectionRate"),
  planned("a judge's score", withScore(pairOf({})), 600, SCORE, ["truth"], "falsePositiveRate"),
  planned(
    "a group and a label",
    guessed(unevenJudge, selectedPass),
    400,
    { ...GUESS, ...JUDGE },
    ["group", "truth"],
    "falsePositiveRate",
  ),
  planned("no proxy", pairOf({}), 200, NO_PROXY, ["truth"], "falsePositiveRate"),
];
