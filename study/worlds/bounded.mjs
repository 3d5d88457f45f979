// Worlds in which only the proxy's quality is known.
import { precisionOf, recallOf, sampleOf, total } from "../population.mjs";
import {
  byGroup,
  GIVEN_PROXY,
  hidden,
  LABEL_PROXY,
  pairOf,
  rarelyHeavy,
  stratified,
  tweetsOf,
} from "./common.mjs";

const hiding = (sample) => ({ rows: hidden(sample) });

function stated(name, population, { options = LABEL_PROXY, ...more } = {}) {
  const quality = { precision: byGroup(population, precisionOf), recall: byGroup(population, recallOf) };
  return {
    kind: "bounded",
    name,
    population,
    metric: "truePositiveRate",
    baselines: true,
    reveal: hiding,
    ...more,
    options: { ...quality, ...options },
  };
}

/** A second sample of `size` rows, with only these columns, is the validation file. */
function measured(name, population, size, columns) {
  const few = population.map((row) => ({ ...row, n: (row.n * size) / total(population) }));
  const reveal = (sample, { random }) => ({
    rows: hidden(sample),
    validation: sampleOf(few, random).map((row) =>
      Object.fromEntries([...columns, "n"].map((column) => [column, row[column]])),
    ),
  });
  return {
    kind: "bounded",
    name,
    population,
    metric: "truePositiveRate",
    baselines: true,
    options: LABEL_PROXY,
    reveal,
  };
}

/** Every error of the proxy pushes the naive gap the same way, so the truth lies on an end of the bounds. */
function atTheEnd(rows, base = {}) {
  const flags =
    (helped) =>
    ({ truth, said }) =>
      truth ? (said === helped ? 0.85 : 1) : said === helped ? 0 : 0.08;
  return pairOf({ rows, ...base }, { flags: flags(0) }, { flags: flags(1) });
}

const noisy = (rows) => pairOf({ rows, flags: [0.05, 0.9] });
const oneSided = pairOf(
  { rows: 5000 },
  { flags: [0, 1] },
  { flags: ({ truth, said }) => (truth ? (said ? 0.8 : 1) : said ? 0 : 0.1) },
);
const assuming = (assumption) => ({ ...GIVEN_PROXY, options: { ...GIVEN_PROXY.options, ...assumption } });

export const BOUNDED_WORLDS = [
  stated("errors at random", noisy(2000)),
  stated("perfect proxy", pairOf({ rows: 500, flags: [0, 1] })),
  stated("poor proxy", pairOf({ rows: 2000, flags: [0.3, 0.6] })),
  stated("truth at the end, 200 rows a group", atTheEnd(200)),
  stated("truth at the end, 20,000 rows a group", atTheEnd(20_000)),
  stated("truth at the end, false positive rate", atTheEnd(2000), { metric: "falsePositiveRate" }),
  stated("truth at the end, precision", atTheEnd(2000), { metric: "precision" }),
  stated("truth at the end, ratio", atTheEnd(2000), { ratio: true, baselines: false }),
  stated("truth at the end, rare covariate", atTheEnd(3000, { base: 0.02 }), GIVEN_PROXY),
  stated(
    "independence of the proxy, which leaves one value",
    noisy(2000),
    assuming({ independence: "proxy" }),
  ),
  stated("diagonal and closeness, barely true", noisy(2000), assuming({ diagonal: 0.55, closeness: 0.075 })),
  stated("tweets", tweetsOf("white", "aae"), { metric: "falsePositiveRate" }),
  stated("pooled over 4 strata", stratified(4, 2000, { flags: [0.01, 0.98] }), {
    pooled: true,
    baselines: false,
    options: { ...LABEL_PROXY, given: "stratum" },
  }),
  stated("two selected rows expected that weigh 10", rarelyHeavy([0, 0.9999]), {
    baselines: false,
    options: { ...LABEL_PROXY, weight: "weight" },
  }),
  measured("truth at the end, quality from 100 rows", atTheEnd(5000), 100, ["group", "proxy", "truth"]),
  measured("truth at the end, quality from 5,000 rows", atTheEnd(5000), 5000, ["group", "proxy", "truth"]),
  measured("one group holds all errors, 500 rows with no group", oneSided, 500, ["proxy", "truth"]),
];
