// A mean through each kind of proxy. Amounts lie on a fine grid, so that a population is still a list of kinds.
import { range, sum } from "d3-array";
import { inGroup, rateOf, split } from "../population.mjs";
import { subjectOf } from "../product.mjs";
import { checking, pairOf, withHeavyRows } from "./common.mjs";

/** Values of a standard normal variable, each with its chance. The last is expected in one row of 200,000. */
const GRID = range(-3, 4.6, 0.5).map((z, _, all) => [
  z,
  Math.exp(-(z ** 2) / 2) / sum(all, (each) => Math.exp(-(each ** 2) / 2)),
]);

const withAmounts = (population, amountOf) =>
  split(population, "z", () => GRID).map((row) => ({ ...row, amount: amountOf(row) }));

const inB = ({ group }) => Number(group === "b");
const price = (row) => 5 + 0.4 * inB(row) + row.z;
const lognormal = (sigma) => (row) => Math.exp(0.3 * inB(row) + sigma * row.z);
const people = (a, b) => [
  { group: "a", n: a },
  { group: "b", n: b },
];

/** A guess that names a row's own group at the rate `right`, and else the other. */
const guessed = (population, right) =>
  split(population, "guess", (row) => [
    [row.group, right(row)],
    [row.group === "a" ? "b" : "a", 1 - right(row)],
  ]);

/** The higher its amount, the more often a row of b is taken for a. */
const richPass = (row) => (row.group === "a" ? 0.95 : 0.8 - 0.08 * (row.z + 3));

/** Checks `size` rows in each set that shares the columns `by`, and hides `columns` in the rest. */
const revealing = (size, by, columns) => (sample, context) => {
  const { checked, unchecked } = checking(size, by)(sample, context);
  const blank = Object.fromEntries(columns.map((column) => [column, null]));
  return { rows: [...checked, ...unchecked.map((row) => ({ ...row, ...blank }))] };
};

const OF_EVERYONE = { metric: "meanOutcome", terms: ({ amount }) => [amount, 1] };

function world(name, population, options, reveal, more) {
  const decided = population.map((row) => ({ said: 1, ...row }));
  return {
    kind: "mean",
    name,
    population: decided,
    options: { outcome: "amount", ...options },
    reveal,
    ...OF_EVERYONE,
    ...more,
  };
}

const byGuess = (name, population, size, { by = [], options, ...more } = {}) =>
  world(
    `a guessed group, ${name}, ${size} checked${by.length > 0 ? " of each guess" : ""}`,
    population,
    { groupProxy: "guess", ...options },
    revealing(size, by, ["group"]),
    more,
  );

const even = people(6000, 4000);
const prices = guessed(withAmounts(even, price), richPass);

const WITH_PROBABILITIES = split(withAmounts(even, price), "pb", (row) => {
  const chances = row.group === "a" ? [0.7, 0.25, 0.05] : [0.15 + 0.03 * row.z, 0.35, 0.5 - 0.03 * row.z];
  return [0.1, 0.45, 0.9].map((value, index) => [value, chances[index]]);
}).map((row) => ({ ...row, pa: 1 - row.pb }));

/** Items of a true quality, whose exposure is the amount. The guess misses the good items of b that are seen most. */
const items = (amountOf) =>
  split(
    withAmounts(
      split(people(5000, 5000), "truth", () => 0.4),
      (row) => amountOf(row) * (1 + row.truth),
    ),
    "proxy",
    (row) => (row.truth ? 0.85 - 0.06 * inB(row) * (row.z + 3) : 0.1),
  );
const AMONG_GOOD = { terms: ({ amount, truth }) => [amount * truth, truth] };
const QUALITY = { givenProxy: "proxy=1", given: "truth=1" };
const hidingTruth = (size) => revealing(size, ["group"], ["truth"]);

/** The amount is the model's score. Six values keep its bands few. */
const scored = split(pairOf({ rows: 5000, flags: [0.1, 0.8] }), "score", ({ truth, group }) =>
  range(6).map((step) => {
    const lean = truth ? (group === "a" ? 0.25 : 0.15) : -0.3;
    return [step / 5, (1 + lean * (step - 2.5)) / 6];
  }),
);
const judged = split(scored, "judged", ({ proxy }) => [
  [proxy ? 0.95 : 0.05, 0.6],
  [proxy ? 0.7 : 0.3, 0.4],
]);
const OF_POSITIVES = { metric: "meanScorePositive", terms: undefined };
const SCORE = { outcome: undefined, score: "score", label: "truth" };

const without = (column) => (sample) => ({ rows: sample.map(({ [column]: _, ...row }) => row) });

/** Surnames as [probability of b, share of rows]. The probabilities are right, and tell nothing more of the amount. */
function bySurname(name, rows, surnames, amountOf, { options, ...more } = {}) {
  const kinds = surnames.map(([pb, share]) => ({ pb, pa: Number((1 - pb).toFixed(4)), n: rows * share }));
  const grouped = split(kinds, "group", ({ pa, pb }) => [
    ["a", pa],
    ["b", pb],
  ]);
  const stated = { groupProbability: ["a=pa", "b=pb"], calibrated: true, independence: "proxy", ...options };
  return world(
    `calibrated, ${name}, ${rows} rows`,
    withAmounts(grouped, amountOf),
    stated,
    without("group"),
    more,
  );
}
const SURNAMES = [
  [0.01, 0.3],
  [0.04, 0.2],
  [0.31, 0.1],
  [0.34, 0.1],
  [0.7, 0.1],
  [0.96, 0.2],
];
const RARE_SURNAMES = [
  [0.002, 0.85],
  [0.04, 0.1],
  [0.3, 0.04],
  [0.8, 0.01],
];

/** Amounts at two ends, and a guess that errs only on b's high ones and a's low ones: the truth is an end of the bounds. */
const twoPrices = guessed(
  split(even, "amount", (row) => [
    [10, 0.5 + 0.1 * inB(row)],
    [2, 0.5 - 0.1 * inB(row)],
  ]),
  (row) => (Number(row.amount === 10) === inB(row) ? 0.9 : 1),
);
function withStatedGuess(name, population) {
  const right = ({ guess, group }) => [Number(guess === group), 1];
  const figures = (rowsOf) => ["a", "b"].map((group) => `${group}=${rateOf(rowsOf(group), right)}`);
  const precision = figures((group) => population.filter(({ guess }) => guess === group));
  const recall = figures((group) => inGroup(population, group));
  return world(
    `stated quality, ${name}`,
    population,
    { groupProxy: "guess", precision, recall },
    without("group"),
  );
}

export const MEAN_WORLDS = [
  bySurname("a regression of prices", 300, SURNAMES, price),
  bySurname("a regression of prices", 20_000, SURNAMES, price),
  bySurname("a regression of lognormal amounts", 2000, SURNAMES, lognormal(1.3)),
  bySurname("a regression for a group of 3% with a long tail", 4000, RARE_SURNAMES, (row) =>
    Math.exp((0.3 + inB(row)) * row.z),
  ),
  bySurname("a ratio by regression", 2000, SURNAMES, price, { ratio: true }),
  bySurname("bounds on prices", 2000, SURNAMES, price, { options: { independence: undefined } }),
  withStatedGuess("prices", prices),
  withStatedGuess("the truth at an end", twoPrices),
  byGuess("prices", prices, 100),
  byGuess("prices", prices, 1000),
  byGuess("a ratio of prices", prices, 400, { ratio: true }),
  byGuess("lognormal amounts", guessed(withAmounts(even, lognormal(1)), richPass), 300),
  byGuess("lognormal amounts", guessed(withAmounts(even, lognormal(1)), richPass), 3000),
  byGuess("very long tails", guessed(withAmounts(even, lognormal(1.6)), richPass), 600),
  byGuess(
    "right but in the top 1% of amounts",
    guessed(withAmounts(even, lognormal(1)), (row) => (inB(row) && row.z > 2.2 ? 0 : 1)),
    300,
  ),
  byGuess("a group of 2%", guessed(withAmounts(people(19_600, 400), lognormal(0.7)), richPass), 800),
  byGuess("a group of 2%", guessed(withAmounts(people(19_600, 400), price), richPass), 150, {
    by: ["guess"],
  }),
  byGuess("5% of rows weigh 8", withHeavyRows(prices, 0.05, 8), 500, { options: { weight: "weight" } }),
  byGuess("nearly every row of 1000", guessed(withAmounts(people(600, 400), price), richPass), 980),
  world(
    "group probabilities, prices, 600 checked",
    WITH_PROBABILITIES,
    { groupProbability: ["a=pa", "b=pb"] },
    revealing(600, [], ["group"]),
  ),
  world(
    "a guessed covariate, even exposure, 100 checked",
    items(price),
    QUALITY,
    hidingTruth(100),
    AMONG_GOOD,
  ),
  world(
    "a guessed covariate, even exposure, 1500 checked",
    items(price),
    QUALITY,
    hidingTruth(1500),
    AMONG_GOOD,
  ),
  world(
    "a guessed covariate, lognormal exposure, 300 checked",
    items(lognormal(1)),
    QUALITY,
    hidingTruth(300),
    AMONG_GOOD,
  ),
  world(
    "a guessed label, scores, 200 checked",
    scored,
    { ...SCORE, labelProxy: "proxy" },
    hidingTruth(200),
    OF_POSITIVES,
  ),
  world(
    "a judge's score, scores, 400 checked",
    judged,
    { ...SCORE, labelProxyScore: "judged" },
    hidingTruth(400),
    OF_POSITIVES,
  ),
  world(
    "no proxy, scores, 300 checked",
    scored.map(({ proxy, ...row }) => row),
    SCORE,
    async (sample, context) => ({
      subject: await subjectOf(hidingTruth(300)(sample, context).rows, { ...context.spec, validation: [] }),
    }),
    OF_POSITIVES,
  ),
  world(
    "a guessed group and covariate, 800 checked",
    guessed(items(price), richPass),
    { ...QUALITY, groupProxy: "guess" },
    revealing(800, [], ["group", "truth"]),
    AMONG_GOOD,
  ),
];
