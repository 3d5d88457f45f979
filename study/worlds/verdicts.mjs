// The overall verdict of an audit or a comparison over many gaps, with a tolerance of 5 points.
import { mean, range } from "d3-array";
import { randomBinomial } from "d3-random";
import { auditCounts } from "../../src/audit/audit-counts.ts";
import { compareCounts } from "../../src/audit/compare/compare-counts.ts";
import { lineupOf } from "../../src/audit/compare/lineup.ts";
import { buildCounts } from "../../src/counts/assemble/build.ts";
import { gather } from "../../src/counts/passes/gather.ts";
import { memorySource } from "../../src/counts/query/memory.ts";
import { specOf } from "../product.mjs";
import { percent } from "../summary.mjs";

const TOLERANCE = 0.05;
/** Just beyond the tolerance, where a false pass is likeliest. */
const EDGE = 0.0501;

const nameAt = (place) => (place === 0 ? "a" : `g${place}`);

/** `groups` has each group's rows and its chance of a yes. The first is the reference, and the largest. */
const audited = (groups) => ({
  options: {},
  draw: (binomial) =>
    groups.flatMap(([rows, rate], place) => {
      const yes = binomial(rows, rate)();
      return [1, 0].map((said) => ({ group: nameAt(place), said, n: said ? yes : rows - yes }));
    }),
  verdictOf: async (gathered, spec) => (await auditCounts(buildCounts(gathered), spec)).verdict,
});

/** `groups` has each group's rows, and its rate under the old model and the new. The models also swap 2% of the rows each way. */
const compared = (groups) => ({
  options: { prediction: ["old", "said"], paired: true },
  draw: (binomial) =>
    groups.flatMap(([rows, before, after], place) => {
      const old = binomial(rows, before)();
      const lost = binomial(old, (0.02 + Math.max(0, before - after)) / before)();
      const gained = binomial(rows - old, (0.02 + Math.max(0, after - before)) / (1 - before))();
      return [
        { old: 1, said: 1, n: old - lost },
        { old: 1, said: 0, n: lost },
        { old: 0, said: 1, n: gained },
        { old: 0, said: 0, n: rows - old - gained },
      ].map((row) => ({ ...row, group: nameAt(place) }));
    }),
  verdictOf: async (gathered, spec) => (await compareCounts(lineupOf(gathered, spec), spec)).gate,
});

/** `truth` is whether the largest true gap is "beyond" the tolerance, "at" it, or "none" at all. */
function verdictWorld(
  name,
  { options: { paired, ...options }, draw, verdictOf },
  truth,
  { named, tag } = {},
) {
  const spec = specOf({
    ...options,
    metric: "selectionRate",
    tolerance: TOLERANCE,
    reference: named ? "a" : undefined,
  });
  async function measure(repeats, random) {
    const binomial = randomBinomial.source(random);
    const verdicts = [];
    while (verdicts.length < repeats) {
      const gathered = await gather(memorySource(draw(binomial)), { ...spec, paired });
      verdicts.push(await verdictOf(gathered, spec));
    }
    const [passed, exceeded] = ["within", "exceeds"].map((wanted) =>
      mean(verdicts, (verdict) => Number(verdict === wanted)),
    );
    return {
      beyond: { falsePasses: passed, figures: { "false passes": percent(passed) } },
      at: { falseAlarms: exceeded, figures: { "false alarms": percent(exceeded) } },
      none: { passed, figures: { passes: percent(passed) } },
    }[truth];
  }
  return { kind: "verdict", name: `${name}, ${named ? "a named reference" : "all pairs"}`, measure, tag };
}

const alike = (count, ...group) => range(count).map(() => group);
const NAMED = { named: true };

const FIVE_EVEN = audited(alike(5, 2000, 0.3));
const ONE_SMALL = audited([[39_000, 0.3], ...alike(3, 20_000, 0.3), [1000, 0.3]]);
const ONE_APART = audited([...alike(4, 50_000, 0.5), [5000, 0.5 - EDGE]]);
const ONE_GREW = compared([...alike(4, 50_000, 0.5, 0.5), [5000, 0.4, 0.4 - EDGE]]);
const eitherSide = (rows, rate, gap) => [
  [rows, rate + gap / 2],
  [rows, rate - gap / 2],
];

export const VERDICT_WORLDS = [
  verdictWorld("no gap, five even groups, 10,000 rows, 30% yes", FIVE_EVEN, "none", {
    ...NAMED,
    tag: "five-even",
  }),
  verdictWorld("no gap, five even groups, 10,000 rows, 30% yes", FIVE_EVEN, "none"),
  verdictWorld("no gap, five even groups, 10,000 rows, 50% yes", audited(alike(5, 2000, 0.5)), "none", NAMED),
  verdictWorld("no gap, 100,000 rows, one group of 1%, 30% yes", ONE_SMALL, "none", NAMED),
  verdictWorld("one group of five at the edge", ONE_APART, "beyond", NAMED),
  verdictWorld("one group of five at the edge", ONE_APART, "beyond"),
  verdictWorld(
    "a group of 400 at the edge, with a rare yes",
    audited([...alike(2, 50_000, 0.005), [400, 0.005 + EDGE]]),
    "beyond",
    NAMED,
  ),
  verdictWorld(
    "two groups on either side, at the edge",
    audited([[50_000, 0.5], ...eitherSide(20_000, 0.5, EDGE)]),
    "beyond",
  ),
  verdictWorld(
    "two of 30 groups on either side, at the edge",
    audited([...alike(28, 100_000, 0.5), ...eitherSide(20_000, 0.5, EDGE)]),
    "beyond",
  ),
  verdictWorld(
    "eight groups exactly the tolerance from four others",
    audited([...alike(4, 5000, 0.5), ...alike(8, 4000, 0.5 - TOLERANCE)]),
    "at",
  ),
  verdictWorld("compare: one gap of four grew to the edge", ONE_GREW, "beyond", NAMED),
  verdictWorld("compare: one gap of four grew to the edge", ONE_GREW, "beyond"),
  verdictWorld(
    "compare: two groups moved apart, to the edge",
    compared([
      [50_000, 0.5, 0.5],
      [20_000, 0.53, 0.53 + EDGE / 2],
      [20_000, 0.47, 0.47 - EDGE / 2],
    ]),
    "beyond",
  ),
];
