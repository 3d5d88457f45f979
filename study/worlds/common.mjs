// Populations and ways of checking rows that several kinds of world share.
import { TWEET_COUNTS } from "../../src/tasks/demo/tweet-counts.ts";
import { inGroup, populationOf, split, takeFrom, valuesOf } from "../population.mjs";

export const LABEL_PROXY = { labelProxy: "proxy", label: "truth" };

/** Selection among the true cases of a covariate is the same ratio as a true positive rate. */
export const GIVEN_PROXY = {
  options: { givenProxy: "proxy=1", given: "truth=1" },
  metric: "selectionRate",
  terms: ({ said, truth }) => [said * truth, truth],
};

export const pairOf = (shared, reference = {}, group = {}) =>
  populationOf(
    { rows: 20_000, base: 0.3, says: [0.15, 0.7], ...shared, ...reference },
    { rows: 20_000, base: 0.4, says: [0.22, 0.62], ...shared, ...group },
  );

/** The share of rows that are heavy, and their weight. */
export const HEAVY_ROWS = [
  [0.05, 5],
  [0.03, 10],
  [0.01, 40],
];

export const withHeavyRows = (population, share, weight) =>
  split(population, "weight", () => [
    [1, 1 - share],
    [weight, share],
  ]);

/** The model seldom selects the heavy true cases of group b, and the proxy flags at the rates `flags`. */
export function heavyRejected(share, weight, flags, rows = 1500) {
  const decided = split(withHeavyRows(pairOf({ rows }), share, weight), "said", (row) =>
    row.truth && !(row.weight > 1 && row.group === "b") ? 0.8 : 0.1,
  );
  return flags ? split(decided, "proxy", flags) : decided;
}

/** Few rows are selected, and most of their weight lies in two rows of group b, which a sample often lacks. */
export function rarelyHeavy(flags) {
  const decided = split(withHeavyRows(pairOf({ rows: 2000 }), 0.03, 10), "said", (row) =>
    row.truth && row.weight > 1 && row.group === "b" ? 2 / (2000 * 0.03 * 0.4) : 0.0005,
  );
  return flags ? split(decided, "proxy", ({ truth }) => flags[truth]) : decided;
}

/** The dialects become groups a, b, … in this order. */
export const tweetsOf = (...dialects) =>
  dialects.flatMap((dialect, index) =>
    TWEET_COUNTS[dialect].map((n, cell) => ({
      group: "abcd"[index],
      said: cell >> 2,
      proxy: (cell >> 1) & 1,
      truth: cell & 1,
      n,
    })),
  );

/** Strata of unequal sizes, which the two groups fill in opposite orders, and in which the model differs. */
export function stratified(count, rows, { flags, lean = 3 } = {}) {
  const groups = ["a", "b"].map((group) => ({ group, n: rows }));
  const strata = split(groups, "stratum", ({ group }) => {
    const sizes = Array.from(
      { length: count },
      (_, index) => 1 + ((lean - 1) * (group === "a" ? index : count - 1 - index)) / (count - 1),
    );
    return sizes.map((size, index) => [index, size / sizes.reduce((sum, each) => sum + each)]);
  });
  const cases = split(strata, "truth", () => 0.4);
  const decided = split(
    cases,
    "said",
    ({ group, stratum, truth }) => 0.05 + (0.5 * stratum) / count + 0.3 * truth + (group === "b" ? 0.06 : 0),
  );
  return flags ? split(decided, "proxy", ({ truth }) => flags[truth]) : decided;
}

export const hidden = (rows) => rows.map((row) => ({ ...row, truth: null }));

/** Checks `size` rows at random in each set of rows that share the columns `by`. */
export const checking =
  (size, by = ["group"]) =>
  (sample, { random }) => {
    const keyed = sample.map((row) => ({ ...row, key: by.map((column) => row[column]).join() }));
    const draws = valuesOf(keyed, "key").map((key) =>
      takeFrom(
        keyed.filter((row) => row.key === key),
        size,
        random,
      ),
    );
    const [checked, unchecked] = [draws.flatMap(({ taken }) => taken), draws.flatMap(({ rest }) => rest)];
    return { rows: [...checked, ...hidden(unchecked)], checked, unchecked };
  };

export const byGroup = (population, of) =>
  Object.fromEntries(valuesOf(population, "group").map((group) => [group, of(inGroup(population, group))]));
