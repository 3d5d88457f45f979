// Two models that decide the same rows. `old` is the baseline's decision, and `said` the new model's.
import { median } from "d3-array";
import { randomBeta, randomLogNormal, randomNormal } from "d3-random";
import { withEstimator } from "../../src/audit/compare/compare-counts.ts";
import { gapChanges } from "../../src/audit/compare/gap-changes.ts";
import { modelPairs } from "../../src/audit/compare/pairs.ts";
import { buildCounts } from "../../src/counts/assemble/build.ts";
import { gather } from "../../src/counts/passes/gather.ts";
import { pacedMap } from "../../src/counts/query/control.ts";
import { memorySource } from "../../src/counts/query/memory.ts";
import { inGroup, rateOf, sampleOf, split, TERMS, takeFrom } from "../population.mjs";
import { specOf } from "../product.mjs";
import { besideSandwich, sandwichWidth } from "../sandwich.mjs";
import { checking, LABEL_PROXY, pairOf, withHeavyRows } from "./common.mjs";

const MEASURES = {
  ...TERMS,
  accuracy: ({ said, truth }) => [Number(said === truth), 1],
};

/** By how many of clusters, a proxy and numeric rows a world has. Each makes a repeat several times as slow. */
const SHARES_OF_REPEATS = [[1], [1 / 4, "a quarter"], [1 / 40, "a fortieth"]];

async function changeIn(rows, spec, metric) {
  const counts = buildCounts(await gather(memorySource(rows), { ...spec, paired: true }));
  const pairs = modelPairs(counts, spec).map(withEstimator);
  const { changes } = await gapChanges(pairs, counts, { asked: [metric], judged: [metric] }, pacedMap());
  return changes[0].ratio ?? changes[0];
}

/** The change and the change in size, from each group's true value before and after. */
function truthFrom(values, isRatio) {
  const [scale, back] = isRatio ? [Math.log, Math.exp] : [Number, Number];
  const [before, after] = ["old", "said"].map(
    (model) => scale(values("b", model)) - scale(values("a", model)),
  );
  return { change: back(after - before), sizeChange: back(Math.abs(after) - Math.abs(before)) };
}

/** The width of the change in the selection gap, by its standard error clustered by site. */
function sandwichOf(rows) {
  const changesIn = (group) =>
    inGroup(rows, group).map(({ site, n, said, old }) => ({
      cluster: site,
      numerator: n * (said - old),
      denominator: n,
    }));
  return sandwichWidth([
    [1, changesIn("b")],
    [-1, changesIn("a")],
  ]);
}

/** Coverage is the lesser of the change's and the change in size's. A gate is set just short of the true growth. */
function pairedWorld(name, { metric, options, draw, values, tag }) {
  const spec = specOf({ prediction: ["old", "said"], label: "truth", ...options });
  const truth = truthFrom(values, spec.minRatio !== undefined);
  const slow = ["cluster", "labelProxy", "groupProxy", "predicted"].filter((key) => key in spec);
  const [share, shareName] = SHARES_OF_REPEATS[slow.length];
  const holds = ({ low, high }, value) => low <= value + 1e-9 && value - 1e-9 <= (high ?? Infinity);
  const measure = async (allRepeats, random) => {
    const repeats = Math.ceil(allRepeats * share);
    const runs = [];
    for (let repeat = 0; repeat < repeats; repeat++) {
      const rows = draw(random);
      const found = await changeIn(rows, spec, metric);
      if (found.change.kind !== "undefined") runs.push({ ...found, sandwich: tag && sandwichOf(rows) });
    }
    const covered = (key) => runs.filter((run) => holds(run[key], truth[key])).length / runs.length;
    const passes = runs.filter(({ sizeChange }) => (sizeChange.high ?? Infinity) < truth.sizeChange - 1e-9);
    const width = median(runs, ({ change }) => (change.high ?? Infinity) - change.low);
    return {
      ours: { coverage: Math.min(covered("change"), covered("sizeChange")), width },
      ...(tag && besideSandwich(width, runs)),
      falsePasses: passes.length / repeats,
      undefined: 1 - runs.length / repeats,
    };
  };
  return { kind: "paired", name: shareName ? `${name} (${shareName} of the repeats)` : name, measure, tag };
}

/** The new model turns the baseline's no and yes with the two chances that `turns` gives for a row. */
function retrained(population, turns) {
  const before = population.map(({ said, ...row }) => ({ ...row, old: said }));
  return split(before, "said", (row) => (row.old ? 1 - turns(row)[1] : turns(row)[0]));
}

const byGroup = (a, b) => (row) => (row.group === "a" ? a : b);

function sampled(name, population, metric, { options, reveal, draw, tag } = {}) {
  return pairedWorld(name, {
    tag,
    metric,
    options,
    values: (group, model) =>
      rateOf(inGroup(population, group), (row) => MEASURES[metric]({ ...row, said: row[model] })),
    draw: (random) => {
      const sample = draw ? draw(random) : sampleOf(population, random);
      return reveal ? reveal(sample, { random }).rows : sample;
    },
  });
}

const USUAL = byGroup([0.04, 0.05], [0.02, 0.2]);
const proxied = retrained(pairOf({ flags: [0.08, 0.8] }), USUAL);

/**
 * Both groups are in every cluster, and what the new model does to group b is much of it the cluster's own.
 * `rowsIn` gives a cluster's rows in each group.
 */
function inClusters(name, { clusters, rowsIn, metric = "selectionRate", flags, options, reveal, tag }) {
  const populationWith = (turn, rows) =>
    retrained(pairOf({ rows, flags }), byGroup([0.04, 0.05], [0.02, turn]));
  return sampled(name, populationWith(0.2, 1000), metric, {
    options: { cluster: "site", ...options },
    reveal,
    tag,
    draw: (random) =>
      Array.from({ length: clusters }, (_, site) => {
        const turn = randomBeta.source(random)(0.4, 1.6)();
        return sampleOf(populationWith(turn, rowsIn(site)), random).map((row) => ({ ...row, site }));
      }).flat(),
  });
}

/** The models agree, but in a share of 100 sites the new one turns every yes of group b. */
function turningRareSites(share) {
  const populationWith = (turn) =>
    retrained(pairOf({ rows: 500 }, { says: [0.7, 0.9] }, { says: [0.7, 0.9] }), byGroup([0, 0], [0, turn]));
  return sampled(
    `100 clusters, and the models disagree only in ${100 * share}%`,
    populationWith(share),
    "selectionRate",
    {
      options: { cluster: "site" },
      draw: (random) =>
        Array.from({ length: 100 }, (_, site) =>
          sampleOf(populationWith(Number(random() < share)), random).map((row) => ({ ...row, site })),
        ).flat(),
    },
  );
}

/** Each person has three rows, on which both models decide alike. */
const thriceEach = (population) => (random) =>
  sampleOf(population, random)
    .flatMap((row) => Array(row.n).fill(row))
    .map((row, person) => ({ ...row, person, n: 3 }));

function inferredGroup(name, checked) {
  const guessed = split(retrained(pairOf({ rows: 10_000 }), USUAL), "guess", ({ group, old }) => {
    const right = group === "a" ? 0.9 : 0.5 + 0.15 * old;
    return [
      [group, right],
      [group === "a" ? "b" : "a", 1 - right],
    ];
  });
  return sampled(name, guessed, "selectionRate", {
    options: { groupProxy: "guess", label: undefined },
    reveal: (sample, { random }) => {
      const { taken, rest } = takeFrom(sample, checked, random);
      return { rows: [...taken, ...rest.map((row) => ({ ...row, group: null }))] };
    },
  });
}

/** Errors are normal times log-normal. The new model keeps the old one's error but for its scale, and for some noise. */
function numeric(name, metric, rows, checked) {
  const [tail, noise] = [0.7, 0.3];
  const scale = { a: { old: 1, said: 0.95 }, b: { old: 1.5, said: 1.15 } };
  const usual =
    metric === "meanAbsoluteError" ? Math.sqrt(2 / Math.PI) * Math.exp(tail ** 2 / 2) : Math.exp(tail ** 2);
  return pairedWorld(name, {
    metric,
    options: {
      prediction: undefined,
      label: undefined,
      count: undefined,
      predicted: ["old", "said"],
      actual: "actual",
      ...(checked && { groupProxy: "guess" }),
    },
    values: (group, model) => usual * scale[group][model],
    draw: (random) => {
      const [normal, size] = [randomNormal.source(random)(), randomLogNormal.source(random)(0, tail)];
      return Array.from({ length: 2 * rows }, (_, index) => {
        const [group, error, spread] = ["ab"[index % 2], normal(), size()];
        const other = Math.sqrt(1 - noise ** 2) * error + noise * normal();
        // Rows with large errors are more often taken for the other group.
        const guess = checked && random() < (spread > 2 ? 0.4 : 0.1) ? "ab"[(index + 1) % 2] : group;
        return {
          group: checked && index >= checked ? null : group,
          guess,
          actual: 0,
          old: scale[group].old * spread * error,
          said: scale[group].said * spread * other,
        };
      });
    },
  });
}

export const PAIRED_WORLDS = [
  sampled(
    "a retrained model, 2,000 rows a group",
    retrained(pairOf({ rows: 2000 }), USUAL),
    "falsePositiveRate",
  ),
  sampled(
    "nearly identical models, four disagreements expected",
    retrained(pairOf({ rows: 2000 }), byGroup([0.0002, 0.0005], [0.0022, 0.0005])),
    "selectionRate",
  ),
  sampled(
    "a rare decision, under 1% of 1,000",
    retrained(
      pairOf({ rows: 1000, says: [0.001, 0.01] }, {}, { says: [0.004, 0.015] }),
      byGroup([0, 0.1], [0.004, 0]),
    ),
    "selectionRate",
  ),
  sampled(
    "a gap that changes its sign",
    retrained(
      pairOf({ rows: 1000 }, { says: [0.3, 0.3] }, { says: [0.38, 0.38] }),
      byGroup([0, 0], [0, 0.16 / 0.38]),
    ),
    "selectionRate",
  ),
  sampled("precision, 400 rows a group", retrained(pairOf({ rows: 400 }), USUAL), "precision"),
  sampled(
    "precision, nearly identical models",
    retrained(pairOf({ rows: 3000 }), ({ group, truth }) => (group === "b" && !truth ? [0.003, 0] : [0, 0])),
    "precision",
  ),
  sampled("ratios, 600 rows a group", retrained(pairOf({ rows: 600 }), USUAL), "selectionRate", {
    options: { minRatio: 0.8 },
  }),
  sampled(
    "the models disagree most on heavy rows",
    retrained(withHeavyRows(pairOf({ rows: 1500 }), 0.03, 10), ({ group, weight }) =>
      group === "b" && weight > 1 ? [0.01, 0.3] : [0.01, 0.02],
    ),
    "accuracy",
    { options: { weight: "weight" } },
  ),
  sampled(
    "a gap that opens where there was none",
    retrained(
      pairOf({ rows: 1500 }, { says: [0.3, 0.3] }, { says: [0.3, 0.3] }),
      byGroup([0.02, 0.05], [0.02, 0.4]),
    ),
    "selectionRate",
  ),
  inClusters("ten clusters", { clusters: 10, rowsIn: () => 100 }),
  inClusters("100 clusters of 20 rows a group", { clusters: 100, rowsIn: () => 20, tag: "hundred-clusters" }),
  ...[0.03, 0.06].map(turningRareSites),
  inClusters("20 clusters of very uneven sizes", {
    clusters: 20,
    rowsIn: (site) => Math.ceil(1000 / (site + 1) ** 1.5),
  }),
  sampled(
    "precision, 500 people with three rows each",
    retrained(pairOf({ rows: 250 }), USUAL),
    "precision",
    {
      options: { cluster: "person" },
      draw: thriceEach(retrained(pairOf({ rows: 250 }), USUAL)),
    },
  ),
  inClusters("eight clusters under a label proxy, 600 checked", {
    clusters: 8,
    rowsIn: () => 200,
    metric: "truePositiveRate",
    flags: [0.08, 0.8],
    options: LABEL_PROXY,
    reveal: checking(300),
  }),
  sampled(
    "nearly identical models under a label proxy that misses where they disagree",
    split(
      retrained(pairOf({ rows: 5000 }), ({ group, truth }) =>
        group === "b" && truth ? [0.02, 0] : [0.001, 0.001],
      ),
      "proxy",
      ({ truth, old, said }) => (truth && old === said ? 0.85 : 0.05),
    ),
    "truePositiveRate",
    { options: LABEL_PROXY, reveal: checking(300) },
  ),
  sampled("a label proxy, 400 checked by the baseline's decision", proxied, "falsePositiveRate", {
    options: LABEL_PROXY,
    reveal: checking(100, ["group", "old"]),
  }),
  sampled("precision under a label proxy, 1,000 checked", proxied, "precision", {
    options: LABEL_PROXY,
    reveal: checking(500),
  }),
  inferredGroup("an inferred group, 1,000 checked", 1000),
  numeric("absolute errors with long tails, 100 rows a group", "meanAbsoluteError", 100),
  numeric("squared errors with long tails, 100 rows a group", "rootMeanSquaredError", 100),
  numeric("absolute errors by a guessed group, 300 of 1,000 rows checked", "meanAbsoluteError", 500, 300),
  numeric("squared errors by a guessed group, 300 of 1,000 rows checked", "rootMeanSquaredError", 500, 300),
];
