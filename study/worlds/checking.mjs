// Worlds in which rows are checked unevenly, or come back without an answer.
import { randomBinomial } from "d3-random";
import { subjectsOf } from "../../src/audit/subject.ts";
import { buildCounts } from "../../src/counts/assemble/build.ts";
import { gather } from "../../src/counts/passes/gather.ts";
import { memorySource } from "../../src/counts/query/memory.ts";
import { counted, hiding } from "../counted.mjs";
import { split } from "../population.mjs";
import { twoWaves } from "../product.mjs";
import { LABEL_PROXY, pairOf } from "./common.mjs";

/** Checks each row with the chance that `chanceOf` gives it. */
const atRates =
  (chanceOf) =>
  (sample, { random, columns }) => ({
    rows: sample
      .flatMap((row) => {
        const n = randomBinomial.source(random)(row.n, chanceOf(row))();
        return [{ ...row, n }, ...hiding([{ ...row, n: row.n - n }], columns)];
      })
      .filter(({ n }) => n > 0),
  });

const STEPS = Array.from({ length: 25 }, (_, step) => Number((0.02 + 0.04 * step).toFixed(2)));
const evenly = (column, rows) => split(rows, column, () => STEPS.map((step) => [step, 1 / STEPS.length]));

/** The score is the chance of a true case. In group b the model selects low scores more often, and high ones less. */
const scored = split(
  split(
    evenly("judged", [
      { group: "a", n: 20_000 },
      { group: "b", n: 20_000 },
    ]),
    "truth",
    ({ judged }) => judged,
  ),
  "said",
  ({ group, judged }) => (group === "a" ? 0.1 + 0.7 * judged : judged < 0.35 ? 0.5 : 0.15),
);

/** The probabilities are right, and the model selects by them and by the group. */
const inferred = split(
  split(evenly("pb", [{ n: 30_000 }]), "group", ({ pb }) => [
    ["a", 1 - pb],
    ["b", pb],
  ]),
  "said",
  ({ group, pb }) => (pb < 0.35 ? 0.6 : 0.2) + (group === "b" ? 0.1 : 0),
).map((row) => ({ ...row, pa: Number((1 - row.pb).toFixed(2)) }));

const DESIGNS = [
  ["half from 0.4 to 0.6, and 2% of the rest", 0.4, 0.6, 0.5, 0.02],
  ["5% from 0.4 to 0.6, and 1% of the rest", 0.4, 0.6, 0.05, 0.01],
  ["2% from 0.4 to 0.6, and 1% of the rest", 0.4, 0.6, 0.02, 0.01],
  ["10% from 0.23 to 0.33, and 1% of the rest", 0.23, 0.33, 0.1, 0.01],
  ["1% of all", 0, 1, 0.01, 0.01],
];

const uneven = (what, population, column, truth, more) =>
  DESIGNS.map(([name, from, to, inside, outside]) => ({
    kind: "uneven checking",
    name: `${what}, ${name}`,
    ...more,
    ...counted(
      population,
      [truth],
      atRates((row) => (row[column] > from && row[column] < to ? inside : outside)),
    ),
  }));

/** The proxy errs only in group b, and there hides a gap in false positives of about 12 points. */
const hiddenGap = pairOf(
  { base: 0.4, says: [0.2, 0.7] },
  { flags: [0, 1] },
  { says: [0.32, 0.7], flags: ({ truth, said }) => (truth ? 1 : 0.47 * said) },
);

/**
 * The checker leaves out `share` of the planned rows that the proxy got wrong. The interval is the one that a pass must
 * hold for, with those rows at their worst.
 */
const skipping = (name, share, harm) => ({
  kind: "skipped checks",
  name,
  population: hiddenGap,
  options: { ...LABEL_PROXY, criterion: "predictive-equality" },
  metric: "falsePositiveRate",
  async reveal(sample, { spec, random }) {
    const { rows, validation } = await twoWaves(sample, spec, { budget: 400, random, filed: true });
    const proxies = new Map(rows.map(({ id, proxy }) => [id, proxy]));
    const sheet = validation.flatMap((row) =>
      row.truth !== proxies.get(row.id) && random() < share ? harm(row) : [row],
    );
    const counts = buildCounts(await gather(memorySource(rows), spec, [memorySource(sheet)]));
    const subject = subjectsOf(counts, spec).find(({ metrics }) => metrics.includes("falsePositiveRate"));
    return { subject: subject.atWorst ?? subject };
  },
});

export const CHECKING_WORLDS = [
  ...uneven("a score", scored, "judged", "truth", {
    options: { labelProxyScore: "judged", label: "truth" },
    metric: "falsePositiveRate",
  }),
  ...uneven("probabilities", inferred, "pb", "group", {
    options: { groupProbability: ["a=pa", "b=pb"] },
    metric: "selectionRate",
  }),
  skipping("the proxy's errors are left blank", 1, (row) => [{ ...row, truth: null }]),
  skipping("half of the proxy's errors are deleted", 0.5, () => []),
];
