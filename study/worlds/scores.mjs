// Gaps in AUC, the Brier score and a score's mean error. Scores take 40 values, so that a sample is a short table of counts.
import { median, range, sum } from "d3-array";
import { subjectsOf } from "../../src/audit/subject.ts";
import { buildCounts } from "../../src/counts/assemble/build.ts";
import { gather } from "../../src/counts/passes/gather.ts";
import { memorySource } from "../../src/counts/query/memory.ts";
import { multinomial, split, takeFrom } from "../population.mjs";
import { specOf } from "../product.mjs";
import { percent } from "../summary.mjs";

const logistic = (value) => 1 / (1 + Math.exp(-value));

/** One group's rows. Its scores' logits are normal about `centre`, and a label's logit is `slope` times that, plus `shift`. */
function scoredGroup(group, { rows, centre = 0, spread = 1.3, slope = 1, shift = 0 }) {
  const places = range(40).map((step) => (step - 19.5) / 7);
  const density = (place) => Math.exp(-(place ** 2) / 2);
  const kinds = places.map((place) => {
    const logit = centre + spread * place;
    const n = (rows * density(place)) / sum(places, density);
    return {
      group,
      score: logistic(logit),
      said: Number(logit > centre),
      chance: logistic(slope * logit + shift),
      n,
    };
  });
  return split(kinds, "truth", ({ chance }) => chance);
}

const pairOf = (shared, other = { slope: 0.6, shift: -0.3 }) => [
  ...scoredGroup("a", shared),
  ...scoredGroup("b", { ...shared, ...other }),
];

const massOf = ({ n, weight = 1 }) => n * weight;
const meanOver = (rows, amount) => sum(rows, (row) => massOf(row) * amount(row)) / sum(rows, massOf);
const withLabel = (rows, label) => rows.filter(({ truth }) => truth === label);

/** Each metric by its definition. */
const TRUE_VALUES = {
  auc: (rows) =>
    meanOver(withLabel(rows, 1), (one) =>
      meanOver(withLabel(rows, 0), (other) => (Math.sign(one.score - other.score) + 1) / 2),
    ),
  brierScore: (rows) => meanOver(rows, ({ score, truth }) => (score - truth) ** 2),
  meanError: (rows) => meanOver(rows, ({ score, truth }) => score - truth),
};

/** One sample serves all three metrics. The world's coverage is the least of theirs, and its width is AUC's. */
function scoreWorld(
  name,
  population,
  { options, draw = (random) => multinomial(population, random), reveal } = {},
) {
  const spec = specOf({ score: "score", label: "truth", ...options });
  const [share, shareName] = spec.cluster ? [0.1, "a tenth"] : reveal ? [0.2, "a fifth"] : [0.5, "half"];
  async function measure(allRepeats, random) {
    const repeats = Math.ceil(allRepeats * share);
    const found = { auc: [], brierScore: [], meanError: [] };
    for (let repeat = 0; repeat < repeats; repeat++) {
      const sample = draw(random);
      const { rows, validation } = reveal?.(sample, random) ?? { rows: sample };
      const files = validation && [validation];
      const gathered = await gather(
        memorySource(rows),
        { ...spec, validation: files },
        files?.map((file) => memorySource(file)),
      );
      const { table, reference, estimator } = subjectsOf(buildCounts(gathered), spec).find(({ metrics }) =>
        metrics.includes("auc"),
      );
      const group = table.groups.find((each) => each !== reference);
      for (const [metric, gaps] of Object.entries(found)) {
        const { difference } = estimator.gap(group, reference, {
          metric,
          stratum: null,
          band: null,
          alpha: 0.05,
        });
        if (difference.kind !== "undefined") gaps.push(difference);
      }
    }
    const scored = Object.entries(found).map(([metric, gaps]) => {
      const [other, own] = ["a", "b"].map((wanted) =>
        TRUE_VALUES[metric](population.filter(({ group }) => group === wanted)),
      );
      const truth = own - other;
      return {
        metric,
        coverage: gaps.filter(({ low, high }) => low <= truth && truth <= high).length / gaps.length,
        width: median(gaps, ({ low, high }) => high - low),
        passes: gaps.filter(({ low, high }) => Math.max(-low, high) < Math.abs(truth)).length / repeats,
      };
    });
    return {
      ours: { coverage: Math.min(...scored.map(({ coverage }) => coverage)), width: scored[0].width },
      falsePasses: Math.max(...scored.map(({ passes }) => passes)),
      undefined: 1 - found.auc.length / repeats,
      figures: {
        "coverage and width of AUC; Brier score; mean error": scored
          .map(({ coverage, width }) => `${percent(coverage)}, ${width.toFixed(3)}`)
          .join("; "),
      },
    };
  }
  return { kind: "scores", name: `${name} (${shareName} of the repeats)`, measure };
}

const without = (column) => (row) => ({ ...row, [column]: null });

/** `sizes` rows are checked among those that the model refused, and among those that it approved. */
const checking =
  (sizes, column = "truth") =>
  (sample, random) => ({
    rows: sizes.flatMap((size, decision) => {
      const { taken, rest } = takeFrom(
        sample.filter(({ said }) => said === decision),
        size,
        random,
      );
      return [...taken, ...rest.map(without(column))];
    }),
  });

const judged = (population) =>
  split(population, "proxy", ({ truth, group }) => (truth ? 0.85 : group === "a" ? 0.05 : 0.2));
const guessed = split(pairOf({ rows: 3000 }), "guess", ({ group, truth }) => {
  const right = group === "a" ? 0.9 : 0.6 + 0.2 * truth;
  return [
    [group, right],
    [group === "a" ? "b" : "a", 1 - right],
  ];
});
const heavy = split(pairOf({ rows: 800 }), "weight", ({ truth, score }) => {
  const chance = truth && score < 0.4 ? 0.3 : 0.03;
  return [
    [8, chance],
    [1, 1 - chance],
  ];
});

/** Each site moves group b's labels by a shift of its own, so the population is the mixture over the shifts. */
function inSites(name, sites, rows, { proxied = (population) => population, ...settings } = {}) {
  const kinds = [-1.2, -0.4, 0, 0.4, 1.2].map((shift) =>
    proxied(pairOf({ rows }, { slope: 0.7 + shift / 2, shift })),
  );
  const draw = (random) =>
    range(sites).flatMap((site) =>
      multinomial(kinds[Math.floor(random() * kinds.length)], random).map((row) => ({ ...row, site })),
    );
  return scoreWorld(name, kinds.flat(), {
    ...settings,
    draw,
    options: { cluster: "site", ...settings.options },
  });
}

const PROXY = { labelProxy: "proxy" };
const ALL = Infinity;

export const SCORE_WORLDS = [
  scoreWorld("2,000 rows a group", pairOf({ rows: 2000 })),
  scoreWorld("40 rows a group", pairOf({ rows: 40 })),
  scoreWorld("AUC near 1, 100 rows a group", pairOf({ rows: 100, spread: 7 }, { slope: 0.5 })),
  scoreWorld(
    "a dozen positives among 1,000",
    pairOf({ rows: 1000, centre: -5.2 }, { slope: 0.6, shift: -1.6 }),
  ),
  scoreWorld("heavy weights on positives with low scores", heavy, { options: { weight: "weight" } }),
  inSites("15 clusters", 15, 40),
  scoreWorld("a label proxy, 600 checked", judged(pairOf({ rows: 3000 })), {
    options: PROXY,
    reveal: checking([300, 300]),
  }),
  scoreWorld("a label proxy, 80 checked", judged(pairOf({ rows: 3000 })), {
    options: PROXY,
    reveal: checking([40, 40]),
  }),
  scoreWorld(
    "rare positives under a label proxy, 400 checked",
    judged(pairOf({ rows: 4000, centre: -3.5 })),
    {
      options: PROXY,
      reveal: checking([200, 200]),
    },
  ),
  inSites("15 clusters under a label proxy, 400 checked", 15, 40, {
    proxied: judged,
    options: PROXY,
    reveal: checking([200, 200]),
  }),
  scoreWorld("a guessed group, 800 checked", guessed, {
    options: { groupProxy: "guess" },
    reveal: checking([400, 400], "group"),
  }),
  scoreWorld(
    "outcomes for the approved and 200 of the refused, as a validation file",
    pairOf({ rows: 2000 }),
    {
      reveal(sample, random) {
        const { rows } = checking([200, ALL])(sample, random);
        return {
          rows: sample.map(({ truth: _, ...row }) => row),
          validation: rows.filter(({ truth }) => truth !== null),
        };
      },
    },
  ),
  scoreWorld("outcomes for the approved alone", pairOf({ rows: 2000 }), {
    reveal: (sample) => ({ rows: sample.map((row) => (row.said ? row : { ...row, truth: null })) }),
  }),
  scoreWorld("70% of the refused lack a label, at random", pairOf({ rows: 2000 }), {
    reveal: checking([600, ALL]),
  }),
];
