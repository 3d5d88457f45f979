// Searches for subgroups. A sample is covered if every subgroup that is listed has its true gap in its interval,
// so where there is none to find, any finding is a miss.
import { cross, median, range, sum } from "d3-array";
import { randomBinomial } from "d3-random";
import { isInside } from "../../src/audit/subgroups/candidates.ts";
import { findSubgroups, verdictOn } from "../../src/audit/subgroups/search.ts";
import { searchesOf } from "../../src/audit/subgroups/searches.ts";
import { buildCounts } from "../../src/counts/assemble/build.ts";
import { gather } from "../../src/counts/passes/gather.ts";
import { pacedMap } from "../../src/counts/query/control.ts";
import { BUCKETS } from "../../src/counts/query/formula.ts";
import { memorySource } from "../../src/counts/query/memory.ts";
import { reweigh, unweighted } from "../../src/counts/tally.ts";
import { SUBGROUP_OPTIONS } from "../../src/spec/commands/subgroups.ts";
import { parseOptions } from "../../src/spec/schema.ts";
import { percent } from "../summary.mjs";

const named = (letter, count) => range(count).map((index) => `${letter}${index}`);
/** Age is in four bands, of which neighbours are joined. */
const FIVE = {
  sex: named("s", 2),
  race: named("r", 4),
  age: range(4),
  region: named("g", 3),
  plan: named("p", 3),
};
const THREE = { sex: FIVE.sex, race: FIVE.race, age: range(3) };

/** Each way of drawing gives the batches of alike rows in one cell. */
const independent = (rows, rate, binomial) => {
  const yes = binomial(rows, rate);
  return [
    { said: true, rows: yes },
    { said: false, rows: rows - yes },
  ];
};

/** A share of the rows weighs more, and is selected at `times` the rate. */
const weighted = (share, weight, times) => (rows, rate, binomial) => {
  const heavy = binomial(rows, share);
  return [
    ...independent(rows - heavy, rate, binomial),
    ...independent(heavy, times * rate, binomial).map((batch) => ({ ...batch, weight })),
  ];
};

/** Everyone in a household is in one cell, and gets one decision. */
const households = (size) => (rows, rate, _, random) =>
  range(rows / size).map(() => ({
    said: random() < rate,
    rows: size,
    bucket: Math.floor(BUCKETS * random()),
  }));

function world(
  name,
  {
    attributes = FIVE,
    rows,
    rate,
    gap = 0,
    inside = () => false,
    draw = independent,
    most = Infinity,
    isDetectable,
  },
) {
  const group = Object.keys(attributes);
  const cells = cross(...Object.values(attributes), (...values) =>
    Object.fromEntries(group.map((column, index) => [column, values[index]])),
  );
  const rateIn = (cell) => rate + (inside(cell) ? gap : 0);
  // The hardest case for a gate: the tolerance is just short of the true gap.
  const tolerance = Math.max(0, Math.abs(gap) - 1e-9);
  const spec = parseOptions(SUBGROUP_OPTIONS, { group, prediction: "said", tolerance });

  async function measure(repeats, random) {
    const source = randomBinomial.source(random);
    const binomial = (size, chance) => (size > 0 ? source(size, chance)() : 0);
    // The cells are read once, and each sample only gives them other tallies.
    const gathered = await gather(
      memorySource(cells.flatMap((cell) => [0, 1].map((said) => ({ ...cell, said })))),
      spec,
    );
    const counts = buildCounts(gathered);
    const read = cells.map((cell) =>
      [false, true].map((said) =>
        gathered.read.cells.find(
          ({ groups, predictions }) =>
            predictions[0] === said && groups.join() === Object.values(cell).join(),
        ),
      ),
    );
    const joint = cells.map((cell) => ({
      levels: group.map((column) => attributes[column].indexOf(cell[column])),
      cell,
    }));
    const trueGap = (candidate) => {
      const rateOf = (side) => {
        const held = joint.filter((each) => isInside(each, candidate) === side);
        return sum(held, ({ cell }) => rateIn(cell)) / held.length;
      };
      return rateOf(true) - rateOf(false);
    };
    const runs = [];
    for (let repeat = 0; repeat < Math.min(repeats, most); repeat++) {
      const sample = cells.flatMap((cell, index) =>
        draw(rows, rateIn(cell), binomial, random)
          .filter((batch) => batch.rows > 0)
          .map(({ said, rows: size, weight = 1, bucket }) => ({
            ...read[index][Number(said)],
            bucket,
            tally: reweigh(unweighted(size), weight),
          })),
      );
      const drawn = { ...gathered, read: { ...gathered.read, cells: sample } };
      const [search] = (await searchesOf(drawn, counts, spec, pacedMap())).searches;
      const { findings } = await findSubgroups(search);
      const [worst] = findings.toSorted((one, other) => other.sureSize - one.sureSize);
      runs.push({
        any: worst !== undefined,
        exact:
          worst !== undefined &&
          joint.every((each) => isInside(each, worst.sides.candidate) === inside(each.cell)),
        covered: findings.every(({ sides, gap: { difference } }) => {
          const truth = trueGap(sides.candidate);
          return difference.low <= truth && truth <= difference.high;
        }),
        width: worst && worst.gap.difference.high - worst.gap.difference.low,
        passed: (await verdictOn(search, findings)) === "within",
      });
    }
    const share = (key) => runs.filter((run) => run[key]).length / runs.length;
    return {
      ours: { coverage: share("covered"), width: median(runs, ({ width }) => width) ?? 0 },
      falsePasses: share("passed"),
      undefined: 0,
      found: share("any"),
      namedFirst: share("exact"),
      figures: {
        "Any finding": `${percent(share("any"))} of ${runs.length}`,
        ...(gap !== 0 && { "The planted subgroup, exactly, comes first": percent(share("exact")) }),
      },
    };
  }
  return {
    kind: "subgroups",
    name,
    measure,
    tag: gap === 0 ? "no-subgroup" : isDetectable && "clear-subgroup",
  };
}

const inside = ({ sex, race, age }) => sex === "s0" && race === "r1" && age === 3;
/** `isDetectable` says that the gap is above the one which a search of that size says it could miss. */
const planted = (rows, points, isDetectable) =>
  world(`${9 * rows} of ${288 * rows} rows are ${points} points under 50%`, {
    rows,
    rate: 0.5,
    gap: -points / 100,
    inside,
    isDetectable,
    most: 400,
  });

export const SUBGROUP_WORLDS = [
  world("none in 288 cells of 70 rows", { rows: 70, rate: 0.4, most: 500 }),
  world("none in 288 cells of 70 rows, a rate of 1%", { rows: 70, rate: 0.01, most: 500 }),
  world("none in 24 cells of 400 rows, a rate of 0.5%", { attributes: THREE, rows: 400, rate: 0.005 }),
  world("none in 24 cells of 100,000 rows", { attributes: THREE, rows: 100_000, rate: 0.1 }),
  world("none, a fifth of the rows weigh 8", {
    attributes: THREE,
    rows: 300,
    rate: 0.3,
    draw: weighted(0.2, 8, 1),
  }),
  world("none, 2% weigh 30 and are selected 10 times as often", {
    attributes: THREE,
    rows: 300,
    rate: 0.05,
    draw: weighted(0.02, 30, 10),
  }),
  world("none, 480 households of 5 that share a decision", {
    attributes: THREE,
    rows: 100,
    rate: 0.3,
    draw: households(5),
    most: 400,
  }),
  planted(70, 10, false),
  planted(70, 15, true),
  planted(700, 5, true),
];
