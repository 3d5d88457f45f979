// Worlds in which the group is inferred, and no row's true group is known together with its decision.
import { multinomial, populationOf, rateOf, split, total, valuesOf } from "../population.mjs";
import { pairOf, stratified, withHeavyRows } from "./common.mjs";

const GUESS = { groupProxy: "guess" };
const PROBABILITIES = { groupProbability: ["a=pa", "b=pb"] };
const CALIBRATED = { ...PROBABILITIES, calibrated: true };
const FALSE_POSITIVES = { metric: "falsePositiveRate", options: { label: "truth" } };

const withoutGroups = (sample) => ({ rows: sample.map(({ group, ...row }) => row) });

const world = (kind, name, population, options, more = {}) => ({
  kind: `inferred, ${kind}`,
  name,
  population,
  metric: "selectionRate",
  reveal: withoutGroups,
  ...more,
  options: { ...options, ...more.options },
});

/** Groups a, b, … as [rows, selection rate]. */
const selecting = (...groups) =>
  populationOf(...groups.map(([rows, rate]) => ({ rows, base: 0, says: [rate] })));

/** A guess that is wrong at the rate `slips`, and then names any of the other groups. */
function guessed(population, slips) {
  const names = valuesOf(population, "group");
  return split(population, "guess", (row) =>
    names.map((name) => [name, name === row.group ? 1 - slips(row) : slips(row) / (names.length - 1)]),
  );
}

/** The guess errs only on b's selected rows and the others' rejected ones, so the truth lies on an end of the bounds. */
const oneWay = (rate) => (row) => ((row.group === "b") === Boolean(row.said) ? rate : 0);

/** The population's own precision and recall are stated, for every group, exactly or to within `slack`. */
function stated(name, population, { slack = 0, ...more } = {}) {
  const figures = (by) =>
    Object.fromEntries(
      valuesOf(population, "group").map((group) => {
        const share = rateOf(
          population.filter((row) => row[by] === group),
          (row) => [Number(row.guess === row.group), 1],
        );
        return [group, `${Math.max(0, share - slack)}..${Math.min(1, share + slack)}`];
      }),
    );
  return world(
    "stated",
    name,
    population,
    { ...GUESS, precision: figures("guess"), recall: figures("group") },
    more,
  );
}

/** Surnames as [probability of b, share of rows]. The probabilities are right, and `says` is the rate of selection. */
function named(rows, surnames, says) {
  const kinds = surnames.map(([pb, share]) => ({ pb, pa: Number((1 - pb).toFixed(4)), n: rows * share }));
  const grouped = split(kinds, "group", ({ pa, pb }) => Object.entries({ a: pa, b: pb }));
  return split(grouped, "said", says);
}

const COMMON = [
  [0.02, 0.5],
  [0.3, 0.2],
  [0.7, 0.1],
  [0.96, 0.2],
];
const SURE = [
  [0.01, 0.7],
  [0.97, 0.3],
];
const RARE = [
  [0.002, 0.97],
  [0.3, 0.02],
  [0.9, 0.01],
];

const byGroup =
  (a, b) =>
  ({ group }) =>
    group === "b" ? b : a;

/** The decision follows the surname or the place as well as the group. */
const byBoth =
  (residual) =>
  ({ group, pb }) =>
    0.5 - 0.3 * pb + (group === "b" ? residual : 0);

/** The probabilities of b are under half of what they should be, as surnames' were for Black defendants. */
const understated = (population) =>
  population.map((row) => ({ ...row, pb: 0.4 * row.pb, pa: 1 - 0.4 * row.pb }));

/** Labels that have nothing to do with the group or the surname, so the probabilities are right among the negatives. */
const labelled = (population) => split(population, "truth", () => 0.3);

/** Some of b's selected rows and a's rejected ones are added with no probabilities. */
const withBlanks = (population, rows) => [
  ...population,
  ...[
    { group: "b", said: 1 },
    { group: "a", said: 0 },
  ].map((row) => ({ ...row, pa: null, pb: null, n: rows / 2 })),
];

/** A second sample, with only the guess and the true group, is the validation file. */
function measured(name, population, size) {
  const few = population.map((row) => ({ ...row, n: (row.n * size) / total(population) }));
  const reveal = (sample, { random }) => ({
    ...withoutGroups(sample),
    validation: multinomial(few, random).map(({ group, guess, n }) => ({ group, guess, n })),
  });
  return world("measured", name, population, GUESS, { reveal });
}

/** Four groups' probabilities, for households of three who are alike. With clusters they are cut into only five bands. */
function households(kind, name, says, options, checkedShare = 0) {
  const names = ["a", "b", "c", "d"];
  const surnames = [
    [[0.95, 0.03, 0.01, 0.01], 0.35],
    [[0.62, 0.33, 0.03, 0.02], 0.15],
    [[0.78, 0.17, 0.03, 0.02], 0.1],
    [[0.05, 0.93, 0.01, 0.01], 0.15],
    [[0.12, 0.02, 0.85, 0.01], 0.15],
    [[0.25, 0.02, 0.02, 0.71], 0.1],
  ].map(([chances, share]) => ({
    ...Object.fromEntries(names.map((group, place) => [`p${group}`, chances[place]])),
    n: 400 * share,
  }));
  const grouped = split(surnames, "group", (row) => names.map((group) => [group, row[`p${group}`]]));
  const reveal = (sample, { random }) => ({
    rows: sample
      .flatMap((row) => Array(row.n).fill(row))
      .map((row, home) => ({ ...row, group: random() < checkedShare ? row.group : null, home, n: 3 })),
  });
  const groupProbability = names.map((group) => `${group}=p${group}`);
  const asked = { groupProbability, cluster: "home", ...options };
  return world(kind, `four groups in households, ${name}`, split(grouped, "said", says), asked, { reveal });
}

const atTheEnd = (rows) => guessed(selecting([2 * rows, 0.3], [rows, 0.45]), oneWay(0.15));
const accuracyOf = (population) =>
  total(population, (row) => Number(row.guess === row.group)) / total(population);
const heavy = (population) => withHeavyRows(population, 0.03, 10);
const WEIGHTED = { options: { weight: "weight" } };
const residual = (limit) => ({ ...CALIBRATED, residual: limit });
const INDEPENDENT = { ...CALIBRATED, independence: "proxy" };

export const INFERRED_UNCHECKED_WORLDS = [
  world(
    "nothing",
    "wrong probabilities",
    understated(named(20_000, COMMON, byGroup(0.3, 0.5))),
    PROBABILITIES,
  ),
  world("nothing", "two proxies", guessed(pairOf({ rows: 5000, flags: [0.05, 0.9] }), oneWay(0.2)), GUESS, {
    metric: "falsePositiveRate",
    options: { labelProxy: "proxy" },
    reveal: (sample) => withoutGroups(sample.map(({ truth, ...row }) => row)),
  }),

  stated(
    "perfect guess",
    guessed(selecting([600, 0.3], [300, 0.45]), () => 0),
  ),
  stated("errors follow the decision, 450 rows", atTheEnd(150)),
  stated("errors follow the decision, 60,000 rows", atTheEnd(20_000)),
  stated(
    "errors follow the decision, all of one group selected",
    guessed(selecting([600, 0.3], [300, 1]), oneWay(0.2)),
  ),
  stated("errors follow the decision, ratio", atTheEnd(2000), { ratio: true }),
  stated("errors follow the decision, ranges", atTheEnd(2000), { slack: 0.002 }),
  stated("errors follow the decision, heavy weights", heavy(atTheEnd(1000)), WEIGHTED),
  stated(
    "errors follow the decision, false positive rate",
    guessed(pairOf({ rows: 3000 }), (row) => (row.truth ? 0 : oneWay(0.1)(row))),
    FALSE_POSITIVES,
  ),
  stated(
    "three groups, one of them 1% of the rows",
    guessed(selecting([9000, 0.3], [100, 0.5], [900, 0.3]), (row) =>
      oneWay(row.group === "b" ? 0.2 : 0.002)(row),
    ),
  ),
  stated(
    "rare outcome, 0.5% and 2%",
    guessed(selecting([3000, 0.005], [1000, 0.02]), (row) => oneWay(row.said ? 0.3 : 0.002)(row)),
  ),
  stated(
    "pooled over 2 strata",
    guessed(
      stratified(2, 2000).filter(({ truth }) => truth),
      oneWay(0.02),
    ),
    { pooled: true, options: { given: "stratum" } },
  ),
  world("stated", "overall precision only", atTheEnd(2000), {
    ...GUESS,
    overallPrecision: accuracyOf(atTheEnd(2000)),
  }),
  measured("errors follow the decision, 150 rows with no decision", atTheEnd(5000), 150),

  world(
    "calibrated",
    "truth at the end, 500 rows",
    named(500, COMMON, ({ group, pb }) => (group === "b" ? 1 : 0.2 * Number(pb < 0.1))),
    CALIBRATED,
  ),
  world(
    "calibrated",
    "truth at the end, 50,000 rows",
    named(50_000, SURE, ({ group, pb }) =>
      pb > 0.5 ? 0.6 * Number(group === "b") : group === "b" ? 1 : 0.3,
    ),
    CALIBRATED,
  ),
  world(
    "calibrated",
    "rare group, heavy weights",
    heavy(named(8000, RARE, byGroup(0.02, 0.9))),
    CALIBRATED,
    WEIGHTED,
  ),
  world(
    "calibrated",
    "blank probabilities that follow the decision",
    withBlanks(
      named(
        3000,
        [
          [0, 0.7],
          [1, 0.3],
        ],
        byGroup(0.3, 0.4),
      ),
      200,
    ),
    CALIBRATED,
  ),

  households("calibrated", "only b selected", byGroup(0, 1), { calibrated: true }),
  households("checked", "half checked", byBoth(0.2), {}, 0.5),

  world(
    "residual",
    "no residual, the decision follows the surname",
    named(3000, COMMON, byBoth(0)),
    residual(0),
  ),
  world("residual", "at its limit, 50,000 rows", named(50_000, COMMON, byBoth(-0.1)), residual(0.1)),
  world("residual", "at its limit, rare group", named(5000, RARE, byBoth(0.2)), residual(0.2)),
  world(
    "residual",
    "at its limit, rare outcome, ratio",
    named(4000, COMMON, byGroup(0.005, 0.015)),
    residual(0.01),
    { ratio: true },
  ),
  world(
    "residual",
    "at its limit, false positive rate, heavy weights",
    heavy(labelled(named(4000, SURE, byBoth(0.1)))),
    residual(0.1),
    { ...FALSE_POSITIVES, options: { label: "truth", weight: "weight" } },
  ),

  world(
    "residual",
    "at its limit, all of one group selected",
    named(600, COMMON, byGroup(0.5, 1)),
    residual(0.5),
  ),

  world("independence", "300 rows", named(300, COMMON, byGroup(0.3, 0.5)), INDEPENDENT),
  world("independence", "50,000 rows, ratio", named(50_000, COMMON, byGroup(0.5, 0.35)), INDEPENDENT, {
    ratio: true,
  }),
  world("independence", "rare group", named(4000, RARE, byGroup(0.05, 0.3)), INDEPENDENT),
  world("independence", "rare outcome, 0.2% and 1%", named(1500, COMMON, byGroup(0.002, 0.01)), INDEPENDENT),
  world(
    "independence",
    "heavy weights",
    heavy(named(1500, COMMON, byGroup(0.05, 0.2))),
    INDEPENDENT,
    WEIGHTED,
  ),
  world(
    "independence",
    "intersection with sex",
    split(
      split(
        named(3000, SURE, () => 0),
        "sex",
        () => Object.entries({ f: 0.5, m: 0.5 }),
      ),
      "said",
      (row) => byGroup(0.3, 0.45)(row) + 0.1 * Number(row.sex === "m"),
    ),
    INDEPENDENT,
    { options: { group: ["group", "sex"], intersect: true, reference: ["a", "m"] } },
  ),
];
