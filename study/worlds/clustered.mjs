// Worlds whose rows come in clusters. A population is a list of types of cluster, each with its chance and its rows.
import { median, range, sum } from "d3-array";
import { randomBinomial } from "d3-random";
import { estimatorFor } from "../../src/audit/estimators.ts";
import { inGroup, rateOf, split, standardisedRate, TERMS } from "../population.mjs";
import { besideSandwich, sandwichWidth } from "../sandwich.mjs";
import { clusteredTable } from "./clustered-table.mjs";

/** Types of cluster: every combination of the values listed, each as `[value, chance]`. */
const typesOf = (traits) =>
  Object.entries(traits).reduce((types, [trait, chances]) => split(types, trait, () => chances), [{ n: 1 }]);
const evenly = (...values) => values.map((value) => [value, 1 / values.length]);
const ofSize = (size) => [[size, 1]];

const EITHER_GROUP = evenly("a", "b");
const LEANS = evenly(-1.5, -0.5, 0.5, 1.5);
const tilted = (share, lean) => 1 / (1 + (1 / share - 1) * Math.exp(-lean));

/** The kinds of row in a cluster, with their chances. A cluster with no group of its own holds both. */
const rowsIn = ({ group }) => split([{ n: 1 }], "group", () => (group ? [[group, 1]] : EITHER_GROUP));
const deciding = (chanceOf) => (type) => split(rowsIn(type), "said", (row) => chanceOf({ ...type, ...row }));
const leaning = deciding(({ group, lean }) => tilted(group === "a" ? 0.3 : 0.4, lean));

/** The model's errors and the proxy's both keep together in clusters. */
const labelled = (type) => {
  const cases = split(rowsIn(type), "truth", () => 0.4);
  const decided = split(cases, "said", ({ group, truth }) =>
    tilted([0.2, group === "a" ? 0.7 : 0.6][truth], type.lean),
  );
  return split(decided, "proxy", ({ truth }) => tilted([0.1, 0.85][truth], (truth ? -1 : 1) * type.noise));
};

/** The proxy misses only cases that the model selects in one group, and rejects in the other: an end of the bounds. */
const worstErrors = (type) => {
  const cases = split(rowsIn(type), "truth", () => 0.4);
  const decided = split(cases, "said", ({ truth }) => tilted([0.2, 0.6][truth], type.lean));
  return split(
    decided,
    "proxy",
    ({ group, said, truth }) => truth * (said === Number(group === "a") ? 0.9 : 1),
  );
};

function draw(kinds, size, random, binomial, visit) {
  if (size <= 4) {
    for (let row = 0; row < size; row++) {
      let [place, index] = [random(), 0];
      for (; index < kinds.length - 1 && place >= kinds[index].n; index++) place -= kinds[index].n;
      visit(kinds[index], 1);
    }
    return;
  }
  let [left, rest] = [size, 1];
  kinds.forEach((kind, index) => {
    const rows = index === kinds.length - 1 ? left : binomial(left, Math.min(1, kind.n / rest))();
    [left, rest] = [left - rows, rest - kind.n];
    if (rows > 0) visit(kind, rows);
  });
}

const holds = ({ low, high }, truth) => low <= truth + 1e-9 && truth - 1e-9 <= (high ?? Infinity);

/**
 * `naive` is the interval of the same rows taken to be independent. `share` of the repeats are run. With `sandwich`,
 * the width is set beside a clustered standard error's.
 */
function world(name, { clusters, traits, rows, metric = "selectionRate", share = 1, ...more }) {
  const { ratio, pooled, tag, terms = TERMS[metric], options = () => ({}) } = more;
  const types = (more.types ?? typesOf(traits)).map((type) => ({ ...type, kinds: rows(type) }));
  const population = types.flatMap(({ n, size, kinds }) =>
    kinds.map((kind) => ({ ...kind, n: kind.n * n * size })),
  );
  const [own, other] = ["b", "a"].map((group) =>
    pooled ? standardisedRate(population, group, terms) : rateOf(inGroup(population, group), terms),
  );
  const truth = ratio ? own / other : own - other;
  const distance = (value) => Math.abs(ratio ? Math.log(value) : value);
  const spec = { confidence: 0.95, seed: 1, ...options(population) };
  const question = { metric, stratum: null, band: null, alpha: 0.05 };
  const read = ({ table, counts }) => {
    const [reference, group] = table.groups;
    const gap = estimatorFor(table, counts, spec)[pooled ? "pooled" : "gap"](group, reference, question);
    return ratio ? gap.ratio : gap.difference;
  };

  function measure(all, random) {
    const [repeats, binomial, runs] = [Math.ceil(share * all), randomBinomial.source(random), []];
    for (let repeat = 0; repeat < repeats; repeat++) {
      const [sample, seen] = [clusteredTable(more), { a: [], b: [] }];
      draw(types, clusters, random, binomial, (type, count) => {
        for (let cluster = 0; cluster < count; cluster++) {
          // A hash puts each cluster in a bucket at random.
          const bucket = Math.floor(256 * random());
          const checks = more.checkedClusters
            ? Number(random() < more.checkedClusters)
            : (more.checkedRows ?? 0);
          const id = Symbol();
          draw(type.kinds, type.size, random, binomial, (kind, size) => {
            sample.add(kind, bucket, size, checks > 0 ? binomial(size, checks)() : 0);
            if (!more.sandwich) return;
            const [numerator, denominator] = terms(kind).map((term) => term * size);
            seen[kind.group].push({ cluster: id, numerator, denominator });
          });
        }
      });
      const ours = read(sample.counted(true));
      const sandwich =
        more.sandwich &&
        sandwichWidth([
          [1, seen.b],
          [-1, seen.a],
        ]);
      if (ours.kind !== "undefined") runs.push({ ours, naive: read(sample.counted(false)), sandwich });
    }
    const summary = (key) => ({
      coverage:
        runs.filter((run) => run[key].kind !== "undefined" && holds(run[key], truth)).length / runs.length,
      width: median(runs, (run) => (run[key].high ?? Infinity) - run[key].low),
    });
    const passes = ({ ours }) =>
      Math.max(distance(ours.low), distance(ours.high ?? Infinity)) < distance(truth) - 1e-9;
    return {
      ours: summary("ours"),
      naive: summary("naive"),
      falsePasses: runs.filter(passes).length / repeats,
      undefined: 1 - runs.length / repeats,
      ...(more.sandwich && besideSandwich(summary("ours").width, runs)),
    };
  }
  return { kind: "clustered", name, measure, tag };
}

const apart = (size, more) => ({ size, group: EITHER_GROUP, lean: LEANS, ...more });
const NOISY = { noise: evenly(-1, 1) };
const UNDER_LABEL_PROXY = { proxy: "label", metric: "truePositiveRate", share: 0.25 };
const exactQuality = (population) => {
  const each = (terms) => ["a", "b"].map((group) => `${group}=${rateOf(inGroup(population, group), terms)}`);
  return {
    precision: each(({ proxy, truth }) => [proxy * truth, proxy]),
    recall: each(({ proxy, truth }) => [proxy * truth, truth]),
  };
};

/** The guess is right more often in some clusters than in others. */
const withGuess = (rowsOf) => (type) =>
  split(rowsOf(type), "guess", ({ group }) => {
    const right = tilted(group === "a" ? 0.9 : 0.7, type.noise);
    return [
      [group, right],
      [group === "a" ? "b" : "a", 1 - right],
    ];
  });
const priced = (type) =>
  split(rowsIn(type), "outcome", ({ group }) =>
    evenly(...[0.5, 1, 2].map((part) => part * Math.exp(0.5 * type.lean + 0.3 * (group === "b")))),
  );
const BY_GUESS = { proxy: "group", share: 0.25 };
const A_MEAN = { metric: "meanOutcome", terms: ({ outcome }) => [outcome, 1] };
const PRICES = { ...BY_GUESS, ...A_MEAN, rows: withGuess(priced) };

/** A normal deviate, on a grid from −4 to 4. */
const GRID = range(-4, 4.1, 0.5).map((deviate) => [deviate, Math.exp(-(deviate ** 2) / 2)]);
const NORMAL = GRID.map(([deviate, height]) => [deviate, height / sum(GRID, ([, each]) => each)]);
/** A quarter of the variance of `amountAt`'s normal argument lies between clusters, and half of that is each group's own. */
const scattered = (amountAt) => (type) =>
  split(rowsIn(type), "outcome", ({ group }) => {
    const centre = 0.35 * (type.level + (group === "a" ? type.own : -type.own)) + 0.2 * (group === "b");
    return NORMAL.map(([deviate, chance]) => [amountAt(centre + 0.87 * deviate), chance]);
  });
const LEVELS = { level: NORMAL, own: NORMAL };
const HUNDRED = { clusters: 100, sandwich: true, tag: "hundred-clusters" };
const rarely = (chance) => [
  [0, 1 - chance],
  [1, chance],
];

const BESIDE_A_SANDWICH = [
  ["of one group each", { size: ofSize(20), group: EITHER_GROUP, ...LEVELS }],
  ["that hold both groups", { size: ofSize(40), ...LEVELS }],
].flatMap(([which, traits]) => [
  world(`a rate, 100 clusters ${which}`, {
    ...HUNDRED,
    traits,
    rows: deciding(({ group, level, own }) =>
      group === "a" ? tilted(0.3, 0.7 * level + 0.3 * own) : tilted(0.4, 0.7 * level - 0.3 * own),
    ),
  }),
  world(`a normal mean, 100 clusters ${which}`, { ...HUNDRED, ...A_MEAN, traits, rows: scattered(Number) }),
  world(`a lognormal mean, 100 clusters ${which}`, {
    ...HUNDRED,
    ...A_MEAN,
    tag: "hundred-clusters-long-tail",
    traits,
    rows: scattered((deviate) => Math.exp(0.7 * deviate)),
  }),
]);

/** The gap lies in a kind of cluster that a sample holds few of, or none. */
const RARE_KINDS = [
  ...[0.03, 0.05, 0.1].map((chance) =>
    world(`100 large clusters of one group each, and ${100 * chance}% shut theirs out`, {
      clusters: 100,
      traits: { size: ofSize(2000), group: EITHER_GROUP, shut: rarely(chance) },
      rows: deciding(({ group, shut }) => (shut && group === "b" ? 0 : 0.7)),
    }),
  ),
  ...[0.03, 0.06].map((chance) =>
    world(`100 large clusters alike in both groups, but ${100 * chance}% shut one out`, {
      clusters: 100,
      traits: { size: ofSize(2000), lean: LEANS, shut: rarely(chance) },
      rows: deciding(({ group, lean, shut }) => (shut && group === "b" ? 0 : tilted(0.5, lean))),
    }),
  ),
  world("100 large clusters alike in both groups, but 2.5% select all of one and none of the other", {
    clusters: 100,
    traits: { size: ofSize(2000), lean: LEANS, odd: rarely(0.025) },
    rows: deciding(({ group, lean, odd }) => (odd ? Number(group === "a") : tilted(0.5, lean))),
  }),
  ...[0.01, 0.025].map((chance) =>
    world(`200 cases decided alike in both groups, but for ${100 * chance}%`, {
      clusters: 200,
      traits: { size: ofSize(100), yes: rarely(0.5), odd: rarely(chance) },
      rows: deciding(({ group, yes, odd }) => (odd ? Number(group === "a") : yes)),
    }),
  ),
  ...[30, 100].map((clusters) =>
    world(`a mean, ${clusters} clusters, 4% of either group's ten times as high`, {
      clusters,
      ...A_MEAN,
      traits: { size: ofSize(20), group: EITHER_GROUP, high: rarely(0.04) },
      rows: (type) =>
        scattered((deviate) => (type.high ? 10 : 1) * Math.exp(0.5 * deviate))({ ...type, level: 0, own: 0 }),
    }),
  ),
  world("a mean, 100 clusters that hold both groups, and 3% charge one thrice as much", {
    clusters: 100,
    ...A_MEAN,
    traits: { size: ofSize(100), level: NORMAL, own: ofSize(0), high: rarely(0.03) },
    rows: (type) =>
      scattered((deviate) => Math.exp(0.3 * deviate))(type).map((row) =>
        type.high && row.group === "b" ? { ...row, outcome: 3 * row.outcome } : row,
      ),
  }),
  world("a mean, 60 clusters whose own means are lognormal", {
    clusters: 60,
    ...A_MEAN,
    traits: { size: ofSize(20), group: EITHER_GROUP, level: NORMAL },
    rows: (type) =>
      split(rowsIn(type), "outcome", ({ group }) =>
        evenly(...[0.8, 1, 1.2].map((part) => part * Math.exp(group === "b" ? type.level : 0))),
      ),
  }),
  world("200 users, and 2% of one group have 50 times the rows and thrice the rate", {
    clusters: 200,
    tag: "limit",
    types: [
      { n: 0.5, group: "a", size: 10 },
      { n: 0.49, group: "b", size: 10 },
      { n: 0.01, group: "b", size: 500 },
    ],
    rows: deciding(({ size }) => (size > 10 ? 0.6 : 0.2)),
  }),
];

export const CLUSTERED_WORLDS = [
  world("three rows a household, 400 households", {
    clusters: 400,
    traits: apart(ofSize(3), { lean: evenly(-4, 4) }),
    rows: leaning,
  }),
  world("ten clusters of 200 rows", { clusters: 10, traits: apart(ofSize(200)), rows: leaning }),
  world("ten clusters that hold both groups", {
    clusters: 10,
    traits: { size: ofSize(200), lean: LEANS, gap: evenly(-0.7, 0, 0.7) },
    rows: deciding(({ group, lean, gap }) => tilted(group === "a" ? 0.3 : 0.4, lean + (group === "b") * gap)),
  }),
  world("100 clusters that favour one group or the other", {
    clusters: 100,
    traits: { size: ofSize(40), lean: LEANS },
    rows: deciding(({ group, lean }) => (group === "a" ? tilted(0.4, lean) : tilted(0.5, -lean))),
  }),
  world("60 alike in both groups, but 4% shut one out", {
    clusters: 60,
    traits: {
      size: ofSize(400),
      lean: LEANS,
      shut: [
        [0, 0.96],
        [1, 0.04],
      ],
    },
    rows: deciding(({ group, lean, shut }) => (shut && group === "b" ? 0 : tilted(0.7, lean))),
  }),
  world("150 clusters of 2 to 500 rows, the largest unlike the rest", {
    clusters: 150,
    traits: apart([
      [2, 0.7],
      [20, 0.25],
      [500, 0.05],
    ]),
    rows: (type) => leaning({ ...type, lean: type.lean + (type.size === 500 && type.group === "b") }),
  }),
  world("a rare outcome that comes in 3% of 150 clusters", {
    clusters: 150,
    traits: {
      size: ofSize(30),
      group: EITHER_GROUP,
      struck: [
        [0, 0.97],
        [1, 0.03],
      ],
    },
    rows: deciding(({ group, struck }) => (struck && group === "b" ? 0.8 : 0.002)),
  }),
  world("a tenth of 150 clusters weigh 8 times more", {
    clusters: 150,
    traits: apart(ofSize(10), {
      weight: [
        [1, 0.9],
        [8, 0.1],
      ],
    }),
    rows: (type) =>
      leaning({ ...type, lean: type.lean + (type.weight > 1) }).map((row) => ({
        ...row,
        weight: type.weight,
      })),
  }),
  world("ratio, 150 clusters", { clusters: 150, traits: apart(ofSize(20)), rows: leaning, ratio: true }),
  world("mean of a skewed outcome, 80 clusters", {
    clusters: 80,
    traits: apart(ofSize(20), {
      level: [
        [1, 0.7],
        [3, 0.25],
        [12, 0.05],
      ],
      lean: ofSize(0),
    }),
    rows: (type) =>
      split(rowsIn(type), "outcome", ({ group }) =>
        evenly(...[0.5, 1, 2].map((part) => part * (group === "b" ? type.level : 1))),
      ),
    ...A_MEAN,
  }),
  ...BESIDE_A_SANDWICH,
  ...RARE_KINDS,
  world("pooled over 3 strata, 120 clusters", {
    clusters: 120,
    traits: apart(ofSize(20)),
    rows: (type) =>
      split(
        split(rowsIn(type), "stratum", ({ group }) =>
          (group === "a" ? [0.5, 0.3, 0.2] : [0.2, 0.3, 0.5]).entries(),
        ),
        "said",
        ({ group, stratum }) => tilted(0.2 + 0.2 * stratum + 0.05 * (group === "b"), type.lean),
      ),
    pooled: true,
  }),
  world("label proxy, 150 clusters, a fifth of them checked", {
    clusters: 150,
    traits: apart(ofSize(20), NOISY),
    rows: labelled,
    checkedClusters: 0.2,
    ...UNDER_LABEL_PROXY,
  }),
  world("label proxy, 16 clusters, 10% of rows checked", {
    clusters: 16,
    traits: apart(ofSize(300), NOISY),
    rows: labelled,
    checkedRows: 0.1,
    ...UNDER_LABEL_PROXY,
  }),
  world("a guessed group, 100 clusters that favour one group or the other, 20% of rows checked", {
    clusters: 100,
    traits: { size: ofSize(40), lean: LEANS, ...NOISY },
    rows: withGuess(deciding(({ group, lean }) => (group === "a" ? tilted(0.4, lean) : tilted(0.5, -lean)))),
    checkedRows: 0.2,
    ...BY_GUESS,
  }),
  world("a guessed group, 300 people with 10 rows each, a third of them checked", {
    clusters: 300,
    traits: apart(ofSize(10), NOISY),
    rows: withGuess(leaning),
    checkedClusters: 1 / 3,
    ...BY_GUESS,
  }),
  world("a mean by a guessed group, 200 clusters, a third of them checked", {
    clusters: 200,
    traits: apart(ofSize(15), NOISY),
    checkedClusters: 1 / 3,
    ...PRICES,
  }),
  world("a mean by a guessed group, 40 clusters that hold both, 10% of rows checked", {
    clusters: 40,
    traits: { size: ofSize(100), lean: LEANS, ...NOISY },
    checkedRows: 0.1,
    ...PRICES,
  }),
  world("stated quality, truth at the end, 150 clusters", {
    clusters: 150,
    traits: apart(ofSize(40)),
    rows: worstErrors,
    options: exactQuality,
    ...UNDER_LABEL_PROXY,
  }),
];
