// A baseline and several challengers, of which the analyst picks whichever looks best.
import { least, mean, median, range } from "d3-array";
import { compareCounts } from "../../src/audit/compare/compare-counts.ts";
import { lineupOf } from "../../src/audit/compare/lineup.ts";
import { gather } from "../../src/counts/passes/gather.ts";
import { memorySource } from "../../src/counts/query/memory.ts";
import { multinomial, split, total } from "../population.mjs";
import { specOf } from "../product.mjs";
import { percent } from "../summary.mjs";

/** `groups` has each group's chance of a positive label. Each of `models` gives a row's chance of being decided wrongly. */
function populationOf(groups, rows, models) {
  const labelled = split(
    Object.keys(groups).map((group) => ({ group, n: rows })),
    "truth",
    ({ group }) => groups[group],
  );
  return models.reduce(
    (population, errs, place) =>
      split(population, `m${place}`, (row) => (row.truth ? 1 - errs(row) : errs(row))),
    labelled,
  );
}

/** A model's accuracy, and its largest gap in the rate of yeses. */
function standingIn(population, model) {
  const share = (rows, holds) => total(rows.filter(holds)) / total(rows);
  const rates = [...new Set(population.map(({ group }) => group))].map((wanted) =>
    share(
      population.filter(({ group }) => group === wanted),
      (row) => row[model],
    ),
  );
  return {
    accuracy: share(population, (row) => row[model] === row.truth),
    gap: Math.max(...rates) - Math.min(...rates),
  };
}

/**
 * Coverage is that of all the challengers' changes at once, in accuracy or in the largest gap, whichever is less. A false
 * pass is a result that calls any model beaten by one that is not truly better on both.
 */
function challengerWorld(name, population, count) {
  const names = range(count).map((place) => `m${place}`);
  const spec = specOf({ prediction: names, label: "truth", metric: "selectionRate", reference: undefined });
  async function measure(allRepeats, random) {
    const truths = Object.fromEntries(names.map((model) => [model, standingIn(population, model)]));
    const changeIn = (key, model, from = "m0") => truths[model][key] - truths[from][key];
    const holds = ({ low, high }, truth) => low <= truth + 1e-9 && truth - 1e-9 <= high;
    const runs = [];
    while (runs.length < allRepeats / 10) {
      const gathered = await gather(memorySource(multinomial(population, random)), { ...spec, paired: true });
      const { models } = await compareCounts(lineupOf(gathered, spec), spec);
      const [baseline, ...challengers] = models;
      const best = least(challengers, ({ largestGap }) => largestGap.value);
      const trulyBeats = (winner, loser) =>
        changeIn("accuracy", winner, loser) > 1e-9 && changeIn("gap", winner, loser) < -1e-9;
      const seemsBeaten = challengers.some(
        ({ accuracyChange, largestGapChange }) => accuracyChange.value > 0 && largestGapChange.value < 0,
      );
      runs.push({
        accuracy: challengers.every((each) => holds(each.accuracyChange, changeIn("accuracy", each.model))),
        gap: challengers.every((each) => holds(each.largestGapChange, changeIn("gap", each.model))),
        best: holds(best.largestGap, truths[best.model].gap),
        width: best.largestGapChange.high - best.largestGapChange.low,
        isFalse: models.some(({ model, dominatedBy }) =>
          dominatedBy.some((winner) => !trulyBeats(winner, model)),
        ),
        isBeaten: baseline.dominated,
        seemsBeaten,
      });
    }
    const share = (key) => mean(runs, (run) => Number(run[key]));
    return {
      ours: {
        coverage: Math.min(...["accuracy", "gap", "best"].map(share)),
        width: median(runs, ({ width }) => width),
      },
      falsePasses: share("isFalse"),
      figures: {
        "the baseline is called beaten; by the figures alone": `${percent(share("isBeaten"))}; ${percent(share("seemsBeaten"))}`,
      },
    };
  }
  return { kind: "challengers", name: `${name} (a tenth of the repeats)`, measure };
}

const world = (name, groups, rows, models) =>
  challengerWorld(name, populationOf(groups, rows, models), models.length);
const TWO = { a: 0.6, b: 0.4 };
const usual = () => 0.15;

export const CHALLENGER_WORLDS = [
  world("five challengers, all just like the baseline", TWO, 1000, Array(6).fill(usual)),
  world("three that are more accurate, with the same gap", TWO, 1000, [
    usual,
    // Group a's two kinds of error fall so that its rate of yeses stays as it is.
    ...Array(3).fill(({ group, truth }) => (group === "a" ? (truth ? 0.11 : 0.09) : 0.15)),
  ]),
  world(
    "four groups, and three challengers like the baseline",
    { ...TWO, c: 0.6, d: 0.4 },
    300,
    Array(4).fill(usual),
  ),
  world("one of four is better on both", TWO, 3000, [
    ...Array(4).fill(usual),
    ({ group, truth }) => ((group === "a") === Boolean(truth) ? 0.15 : 0.02),
  ]),
];
