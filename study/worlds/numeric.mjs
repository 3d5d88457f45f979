// Numeric models whose errors have long tails. A world's coverage is the least of any metric's difference or ratio.
import { median } from "d3-array";
import { randomGamma, randomLogNormal, randomNormal, randomPareto } from "d3-random";
import { exactEstimator } from "../../src/fairness/exact.ts";
import { MEANS } from "../../src/fairness/metrics.ts";

const METRICS = ["meanPrediction", "meanError", "meanAbsoluteError", "rootMeanSquaredError"];

// Each kind of error has its exact mean, mean size and mean square, from the distribution's usual formulas.
const normal = (spread) => ({
  source: (random) => randomNormal.source(random)(0, spread),
  moments: [0, spread * Math.sqrt(2 / Math.PI), spread ** 2],
});
const lognormal = (sigma) => ({
  source: (random) => randomLogNormal.source(random)(0, sigma),
  moments: [Math.exp(sigma ** 2 / 2), Math.exp(sigma ** 2 / 2), Math.exp(2 * sigma ** 2)],
});
const MEAN_SIZE_OF_T = { 3: (2 * Math.sqrt(3)) / Math.PI, 4: 1, 5: (4 * Math.sqrt(5)) / (3 * Math.PI) };
const student = (freedom) => ({
  source(random) {
    const [deviate, variance] = [
      randomNormal.source(random)(),
      randomGamma.source(random)(freedom / 2, 2 / freedom),
    ];
    return () => deviate() / Math.sqrt(variance());
  },
  moments: [0, MEAN_SIZE_OF_T[freedom], freedom / (freedom - 2)],
});
/** It starts at 0, as Lomax's form does. */
const pareto = (index) => ({
  source(random) {
    const draw = randomPareto.source(random)(index);
    return () => draw() - 1;
  },
  moments: [1 / (index - 1), 1 / (index - 1), 2 / ((index - 1) * (index - 2))],
});

/** Normal errors, of which a share are `times` as large. */
const contaminated = (share, times) => ({
  source(random) {
    const draw = normal(1).source(random);
    return () => draw() * (random() < share ? times : 1);
  },
  moments: [0, (1 + share * (times - 1)) * Math.sqrt(2 / Math.PI), 1 + share * (times ** 2 - 1)],
});

/** Every row's actual number is this, so that the predictions have the errors' tails. */
const ACTUAL = 100;
const truthOf = ({ moments: [mean, size, square] }) => [ACTUAL + mean, mean, size, Math.sqrt(square)];

/** The table that counting these rows would give. */
function tableOf(groups, weightOf) {
  const extremes = METRICS.map(() => ({ least: Infinity, greatest: -Infinity }));
  const counted = groups.map(({ draw, rows }, place) => {
    const moments = METRICS.map(() => ({ sum: 0, squares: 0, weightedSum: 0, weightedSquares: 0 }));
    const tally = { rows, weight: 0, weightSquared: 0, heaviest: 0, moments };
    for (let row = 0; row < rows; row++) {
      const [error, w] = [draw(), weightOf()];
      tally.weight += w;
      tally.weightSquared += w * w;
      tally.heaviest = Math.max(tally.heaviest, w);
      [ACTUAL + error, error, Math.abs(error), error ** 2].forEach((x, index) => {
        const [sums, range] = [moments[index], extremes[index]];
        sums.sum += w * x;
        sums.squares += w * x * x;
        sums.weightedSum += w * w * x;
        sums.weightedSquares += w * w * x * x;
        range.least = Math.min(range.least, x);
        range.greatest = Math.max(range.greatest, x);
      });
    }
    const cell = { stratum: null, prediction: null, label: null, proxies: [], band: null, tally };
    return { name: [`group ${place}`], rows, cells: [cell], checked: [] };
  });
  const numeric = METRICS.map((metric, index) => {
    const measure = MEANS[metric].meanOf;
    return [measure, { column: "predicted", index, measure, extremes: extremes[index] }];
  });
  return { groups: counted, proxies: [], numeric: Object.fromEntries(numeric) };
}

function world(name, rows, own, other, { heavy = 0, otherRows = rows, tag } = {}) {
  const truths = METRICS.flatMap((_, index) => {
    const [one, two] = [truthOf(own)[index], truthOf(other)[index]];
    return [one - two, one / two];
  });
  async function measure(repeats, random) {
    const groups = [
      { draw: own.source(random), rows },
      { draw: other.source(random), rows: otherRows },
    ];
    const samples = Array.from({ length: repeats }, () => {
      const table = tableOf(groups, () => (heavy > 0 && random() < heavy ? 8 : 1));
      const estimator = exactEstimator(table, { strata: [], score: null, outcome: null });
      return METRICS.flatMap((metric) => {
        const { difference, ratio } = estimator.gap(...table.groups, {
          metric,
          stratum: null,
          band: null,
          alpha: 0.05,
        });
        return [difference, ratio];
      });
    });
    // An undefined ratio claims nothing.
    const share = (holds) =>
      truths.map(
        (truth, index) => samples.filter((gaps) => holds(gaps[index], truth, index)).length / repeats,
      );
    const covers = ({ low, high }, truth) => low === null || (low <= truth && truth <= (high ?? Infinity));
    const passes = ({ low, high }, truth, index) => index % 2 === 0 && Math.max(-low, high) < Math.abs(truth);
    return {
      ours: {
        coverage: Math.min(...share(covers)),
        width: median(samples, (gaps) => gaps[4].high - gaps[4].low),
      },
      falsePasses: Math.max(...share(passes)),
      undefined: 0,
    };
  }
  return { kind: "numeric", name: `${name}, ${rows.toLocaleString("en")} rows`, measure, tag };
}

/** Against errors that are small and even, nothing makes up for a tail that the sample missed. */
const TAME = normal(0.2);

export const NUMERIC_WORLDS = [
  ...[30, 3000].map((rows) => world("normal errors in both", rows, normal(1.2), normal(1))),
  ...[30, 300].map((rows) => world("lognormal errors in both", rows, lognormal(1), lognormal(0.8))),
  ...[30, 300, 3000].map((rows) => world("lognormal against small errors", rows, lognormal(1), TAME)),
  ...[30, 300].map((rows) => world("t with 3 degrees against small errors", rows, student(3), TAME)),
  world("t with 4 degrees against t with 5", 100, student(4), student(5)),
  world("t with 5 degrees against 1,000 small errors", 30, student(5), TAME, { otherRows: 1000 }),
  ...[30, 300, 3000].map((rows) => world("Pareto of index 3 against small errors", rows, pareto(3), TAME)),
  world("Pareto of index 4 against lognormal", 100, pareto(4), lognormal(1)),
  world("lognormal against small errors, a fifth weigh 8", 100, lognormal(1), TAME, { heavy: 0.2 }),
  world("t with 3 degrees against small errors, 2% weigh 8", 300, student(3), TAME, { heavy: 0.02 }),
  world("1% of one group's errors are 100 times as large", 100, contaminated(0.01, 100), normal(1), {
    tag: "limit",
  }),
];
