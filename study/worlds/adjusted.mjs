// Gaps adjusted for controls. Each world draws its rows one by one, and is audited as a user would audit it.
import { median, range, sum } from "d3-array";
import { randomNormal } from "d3-random";
import { auditRows } from "../../src/audit/audit-source.ts";
import { solveNormalEquations } from "../../src/stats/least-squares.ts";
import { percent } from "../summary.mjs";

const logistic = (logOdds) => 1 / (1 + Math.exp(-logOdds));
const normals = (count) => (normal) =>
  Object.fromEntries(range(count).map((index) => [`x${index + 1}`, normal()]));
const total = (row, count) => sum(range(count), (index) => row[`x${index + 1}`]) / Math.sqrt(count);

/**
 * `controls` draws a row's columns. `leaning` is its log odds of being in group b, and `outcome` those of a yes in group
 * a, to which b adds `effect`. With `noise`, `outcome` and `effect` are amounts. `share` scales the number of repeats.
 */
const USUAL = {
  rows: 1000,
  share: 0.15,
  controls: normals(3),
  leaning: ({ x1, x2 }) => -0.8 + 0.6 * x1 + 0.4 * x2,
  outcome: ({ x1, x2, x3 }) => -1 + 0.8 * x1 + 0.5 * x2 - 0.4 * x3,
  effect: () => 0,
  adjust: ["x1", "x2", "x3"],
};

const expected = (world, row, inB) => {
  const value = world.outcome(row) + inB * world.effect(row);
  return world.noise ? value : logistic(value);
};

/** The gap and the ratio, with each row weighted by e(1 − e) for its true chance e of being in group b. */
function truthOf(world, normal, random, draws) {
  const totals = [0, 0, 0];
  for (let draw = 0; draw < draws; draw++) {
    const row = world.controls(normal, random);
    const chance = logistic(world.leaning(row));
    const weight = chance * (1 - chance) * (row.weight ?? 1);
    for (const [place, value] of [expected(world, row, 0), expected(world, row, 1), 1].entries())
      totals[place] += weight * value;
  }
  return world.ratio ? totals[1] / totals[0] : (totals[1] - totals[0]) / totals[2];
}

/** In a cluster, the rows share the group or a lean toward it, the first control, and a lean toward yes. */
function sampleOf(world, normal, random) {
  const { rows, clusters = rows, isGroupShared } = world;
  return range(clusters).flatMap((cluster) => {
    const [shared, chance, luck] = [world.controls(normal, random), random(), random()];
    return range(rows / clusters).map((index) => {
      const row = index === 0 ? shared : { ...world.controls(normal, random), x1: shared.x1 };
      const inB = Number(
        (index === 0 || isGroupShared || random() < 0.5 ? chance : random()) < logistic(world.leaning(row)),
      );
      const mean = expected(world, row, inB);
      const said = world.noise
        ? mean + world.noise(normal, row)
        : Number((random() < 0.5 ? luck : random()) < mean);
      return { ...row, cluster, group: inB ? "b" : "a", said };
    });
  });
}

/** Least squares on the group and the controls as they stand, with its textbook interval. */
function leastSquares(rows, adjust) {
  const terms = rows.map((row) => [Number(row.group === "b"), 1, ...adjust.map((column) => row[column])]);
  const sums = terms[0].map((_, one) =>
    terms[0].map((_, other) => sum(terms, (row) => row[one] * row[other])),
  );
  const solve = (right) => solveNormalEquations(sums, right);
  const fitted = solve(terms[0].map((_, term) => sum(terms, (row, index) => row[term] * rows[index].said)));
  const scatter = sum(
    terms,
    (row, index) => (rows[index].said - sum(row, (value, term) => value * fitted[term])) ** 2,
  );
  const reach = 1.96 * Math.sqrt((solve([1])[0] * scatter) / (rows.length - fitted.length));
  return { low: fitted[0] - reach, high: fitted[0] + reach };
}

const holds = ({ low, high }, truth) => low !== null && low <= truth && truth <= (high ?? Infinity);

async function measureWorld(world, allRepeats, random) {
  const repeats = Math.ceil(allRepeats * world.share);
  const normal = randomNormal.source(random)();
  const truth = truthOf(world, normal, random, Math.min(200_000, 1000 * repeats));
  const options = {
    group: "group",
    reference: "a",
    adjust: world.adjust,
    ...(world.noise ? { predicted: "said" } : { prediction: "said", metric: "selectionRate" }),
    ...(world.clusters && { cluster: "cluster" }),
    ...world.options,
  };
  const runs = [];
  for (let repeat = 0; repeat < repeats; repeat++) {
    const sample = sampleOf(world, normal, random);
    const seen = world.reveal ? sample.map((row) => world.reveal(row, random)) : sample;
    const { comparisons } = await auditRows(seen, options);
    const gap = comparisons.find(
      ({ stratum, pooled }) => stratum === null && pooled === Boolean(options.given),
    );
    const { kind, low, high } = world.ratio ? gap.ratio : gap.difference;
    if (kind === "undefined") continue;
    // Nobody runs the usual regression on weighted-up checked rows, so under a guessed group it is run on the guess.
    const guessed =
      options.groupProxy && (await auditRows(seen, { ...options, group: "guess", groupProxy: undefined }));
    const { oddsRatio } = (guessed || { comparisons }).comparisons[0].adjustment;
    const size = (value) => Math.abs(world.ratio ? Math.log(value) : value);
    runs.push({
      covered: holds({ low, high }, truth),
      width: (high ?? Infinity) - low,
      passed: Math.max(size(low), size(high ?? Infinity)) < size(truth),
      usual: world.noise
        ? holds(leastSquares(sample, world.adjust), truth)
        : holds(oddsRatio, Math.exp(world.effect())),
    });
  }
  const shareOf = (key) => runs.filter((run) => run[key]).length / runs.length;
  return {
    ours:
      runs.length > 0
        ? { coverage: shareOf("covered"), width: median(runs, ({ width }) => width) }
        : undefined,
    undefined: 1 - runs.length / repeats,
    falsePasses: runs.filter(({ passed }) => passed).length / repeats,
    figures: {
      [`Coverage in ${repeats} samples: ours, and the usual regression's`]: `${percent(shareOf("covered"))}, ${percent(shareOf("usual"))}`,
    },
  };
}

function world(name, own) {
  const whole = { ...USUAL, ...own };
  return {
    kind: "adjusted",
    name: `${name}, ${whole.rows.toLocaleString("en-US")} rows`,
    measure: (repeats, random) => measureWorld(whole, repeats, random),
  };
}

const LARGE = { rows: 8000, share: 0.1 };
const HARMED = { effect: () => 0.5 };
const CUT_OFFS = {
  leaning: ({ x1, x2 }) => -1.2 + 0.7 * x1 + 0.4 * x2 + 0.35 * x1 ** 2,
  outcome: ({ x1, x2 }) => (x1 > 1 || x2 > 1.3 ? 2 : -2.8),
};
const INTERACTION = {
  leaning: ({ x1, x2 }) => -0.8 + 0.3 * x1 + 0.6 * x1 * x2,
  outcome: ({ x1, x2, x3 }) => -1 + 0.3 * x3 + 1.2 * x1 * x2,
};
const PAY = {
  share: 0.05,
  outcome: ({ x1, x2 }) => 50 * Math.exp(0.4 * x1 + 0.2 * x2),
  effect: () => -2,
  noise: (normal) => 6 * normal(),
};
/** The guess is right less often for those of group b who were refused. */
const guessing = (checked) => (row, random) => {
  const isRight = random() < (row.group === "a" ? 0.92 : row.said ? 0.8 : 0.6);
  const guess = isRight === (row.group === "a") ? "a" : "b";
  return { ...row, guess, group: random() < checked(guess) ? row.group : null };
};
const GUESSED = { ...HARMED, rows: 2000, share: 0.1, options: { groupProxy: "guess" } };

export const ADJUSTED_WORLDS = [
  world("a logistic lender", HARMED),
  world("a logistic lender", { ...HARMED, rows: 200, share: 0.2 }),
  world("a logistic lender, the ratio", { ...HARMED, ratio: true }),
  world("hard cut-offs", CUT_OFFS),
  world("hard cut-offs", { ...CUT_OFFS, ...LARGE }),
  world("an interaction", INTERACTION),
  world("an interaction", { ...INTERACTION, ...LARGE }),
  world("poor overlap", { ...HARMED, share: 0.1, leaning: ({ x1 }) => -1 + 3 * x1 }),
  world("20 controls", {
    ...HARMED,
    share: 0.1,
    controls: normals(20),
    adjust: range(20).map((index) => `x${index + 1}`),
    leaning: (row) => -0.8 + 0.7 * total(row, 20),
    outcome: (row) => -1 + total(row, 20) + (row.x1 > 1 ? 1.5 : 0),
  }),
  world("a group of 2%", { ...HARMED, rows: 2000, share: 0.1, leaning: ({ x1 }) => -4.2 + 0.8 * x1 }),
  world("an outcome of 2%", { ...HARMED, outcome: ({ x1 }) => -4.5 + x1 }),
  world("an outcome of 2%, the ratio", { ...HARMED, ratio: true, outcome: ({ x1 }) => -4.5 + x1 }),
  world("40 categories", {
    ...HARMED,
    controls: (normal, random) => ({ x1: normal(), job: `job ${Math.floor(40 * random() ** 2)}` }),
    adjust: ["x1", "job"],
    leaning: ({ x1, job }) => -0.5 + 0.4 * x1 + Math.sin(job.slice(4)),
    outcome: ({ x1, job }) => -0.8 + 0.6 * x1 + 1.2 * Math.sin(job.slice(4)),
  }),
  world("a control that is blank for the riskiest", {
    controls: (normal, random) => ({ x1: random() < 0.2 ? null : normal(), x2: normal(), x3: normal() }),
    leaning: ({ x1, x2 }) => -1 + (x1 === null ? 1.5 : 0.5 * x1) + 0.3 * x2,
    outcome: ({ x1, x2 }) => -1.5 + (x1 === null ? 2 : x1) + 0.5 * x2,
  }),
  world("uneven weights", {
    ...HARMED,
    controls: (normal, random) => ({ ...normals(3)(normal), weight: random() < 0.05 ? 8 : 1 }),
    options: { weight: "weight" },
  }),
  world("three strata, pooled", {
    ...HARMED,
    controls: (normal, random) => ({ ...normals(3)(normal), office: Math.floor(3 * random()) }),
    leaning: ({ x1, office }) => -1.4 + 0.6 * x1 + 0.6 * office,
    outcome: ({ x1, office }) => -1.5 + 0.8 * x1 + 0.6 * office,
    options: { given: "office" },
    share: 0.1,
  }),
  world("100 mixed clusters", { ...HARMED, clusters: 100, share: 0.05 }),
  world("200 clusters that are each of one group", {
    ...HARMED,
    clusters: 200,
    share: 0.05,
    isGroupShared: true,
    leaning: ({ x1 }) => -0.5 + 0.7 * x1,
  }),
  world("a guessed group, a quarter checked", { ...GUESSED, reveal: guessing(() => 0.25) }),
  world("a guessed group, checked mostly where the guess is b", {
    ...GUESSED,
    reveal: guessing((guess) => (guess === "b" ? 0.5 : 0.08)),
  }),
  world("pay that rises steeply", PAY),
  world("pay that rises steeply", { ...PAY, ...LARGE, share: 0.025 }),
  world("pay that rises steeply", { ...PAY, rows: 200 }),
  world("long-tailed pay, lower by a tenth", {
    ...PAY,
    effect: (row) => -0.1 * PAY.outcome(row),
    noise: (normal, row) => 0.3 * PAY.outcome(row) * (Math.exp(0.8 * normal() - 0.32) - 1),
  }),
];
