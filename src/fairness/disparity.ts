// Demographic disparity: a group's part of the rejections minus its part of the acceptances.

import { sum } from "../collections/sum.js";
import { isFullyChecked } from "../counts/cells.js";
import type { Counts, GroupCounts, Stratum, Table } from "../counts/table.js";
import { addTallies } from "../counts/tally.js";
import { differenceOf } from "../stats/interval.js";
import { weightedProportion } from "../stats/proportion.js";
import { confusionIn } from "./confusion.js";
import { type Estimate, estimated, undefinedBecause } from "./estimate.js";
import { yesAndNoOf } from "./exact.js";
import { RATES } from "./metrics.js";

/** Gives a group's disparity over all rows, and averaged over the strata that hold both decisions. */
export function disparityEstimator(
  table: Table,
  counts: Counts,
  alpha: number,
): (group: GroupCounts) => { overall: Estimate; conditional: Estimate } {
  const decisions = (group: GroupCounts, stratum: Stratum | null) =>
    yesAndNoOf(RATES.selectionRate, confusionIn(group, stratum, null));
  const withTotals = (strata: readonly (Stratum | null)[]) =>
    strata
      .map((stratum) => {
        const all = table.groups.map((group) => decisions(group, stratum));
        return {
          stratum,
          yes: all.map(({ yes }) => yes).reduce(addTallies),
          no: all.map(({ no }) => no).reduce(addTallies),
        };
      })
      .filter(({ yes, no }) => yes.weight > 0 && no.weight > 0);

  function disparity(group: GroupCounts, strata: ReturnType<typeof withTotals>): Estimate {
    if (strata.length === 0) return undefinedBecause("it needs both acceptances and rejections");
    const partOf = (side: "yes" | "no") => {
      const parts = strata.map((entry) => ({
        own: decisions(group, entry.stratum)[side],
        all: entry[side],
        factor: (entry.yes.weight + entry.no.weight) / entry[side].weight,
      }));
      const mass = (amount: (part: (typeof parts)[number], key: "weight" | "weightSquared") => number) => ({
        weight: sum(parts, (part) => part.factor * amount(part, "weight")),
        weightSquared: sum(parts, (part) => part.factor ** 2 * amount(part, "weightSquared")),
      });
      return weightedProportion(
        mass(({ own }, key) => own[key]),
        mass(({ own, all }, key) => Math.max(0, all[key] - own[key])),
        alpha,
      );
    };
    return estimated(differenceOf(partOf("no"), partOf("yes")));
  }

  const whole = withTotals([null]);
  const known = counts.strata.every(({ truth }) => truth === null) || table.groups.every(isFullyChecked);
  const strata = known ? withTotals(counts.strata) : [];
  return (group) => ({
    overall: disparity(group, whole),
    conditional: known
      ? disparity(group, strata)
      : undefinedBecause("it is not bounded where the strata are known only by proxy"),
  });
}
