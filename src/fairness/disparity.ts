// Demographic disparity: a group's part of the rejections minus its part of the acceptances.

import { isFullyChecked, mergeCells } from "../counts/cells.js";
import type { Counts, GroupCounts, Stratum, Table } from "../counts/table.js";
import { NO_ROWS, totalOf } from "../counts/tally.js";
import { clusteredDifference } from "../inference/clustered-point.js";
import { clusteredShare, reweighed } from "../inference/clusters.js";
import type { Bucketed } from "../inference/statistic.js";
import { bucketedConfusionIn } from "./confusion.js";
import { type Estimate, estimated, undefinedBecause } from "./estimate.js";

const byBucket = (cells: readonly Bucketed[]) => mergeCells(cells, ({ bucket }) => String(bucket));

/** The rows of `all` that are not among `own`, bucket by bucket. Only their sums of weights are known. */
function without(all: readonly Bucketed[], own: readonly Bucketed[]): Bucketed[] {
  const taken = new Map(own.map(({ bucket, tally }) => [bucket, tally]));
  return all.map(({ bucket, tally }) => {
    const rest = (key: "weight" | "weightSquared") =>
      Math.max(0, tally[key] - (taken.get(bucket)?.[key] ?? 0));
    return { bucket, tally: { ...NO_ROWS, weight: rest("weight"), weightSquared: rest("weightSquared") } };
  });
}

/** Gives a group's disparity over all rows, and averaged over the strata that hold both decisions. */
export function disparityEstimator(
  table: Table,
  counts: Counts,
  alpha: number,
): (group: GroupCounts) => { overall: Estimate; conditional: Estimate } {
  const decisions = (group: GroupCounts, stratum: Stratum | null) => {
    const { tp, fp, fn, tn } = bucketedConfusionIn(group, stratum, null);
    return { yes: byBucket([...tp, ...fp]), no: byBucket([...fn, ...tn]) };
  };
  const withTotals = (strata: readonly (Stratum | null)[]) =>
    strata
      .map((stratum) => {
        const all = table.groups.map((group) => decisions(group, stratum));
        const everyone = (side: "yes" | "no") => {
          const cells = byBucket(all.flatMap((group) => group[side]));
          return { cells, weight: totalOf(cells).weight };
        };
        return { stratum, yes: everyone("yes"), no: everyone("no") };
      })
      .filter(({ yes, no }) => yes.weight > 0 && no.weight > 0);

  function disparity(group: GroupCounts, strata: ReturnType<typeof withTotals>): Estimate {
    if (strata.length === 0) return undefinedBecause("it needs both acceptances and rejections");
    const partOf = (side: "yes" | "no") => {
      const parts = strata.map((entry) => ({
        own: decisions(group, entry.stratum)[side],
        all: entry[side].cells,
        factor: (entry.yes.weight + entry.no.weight) / entry[side].weight,
      }));
      return clusteredShare(
        parts.flatMap(({ own, factor }) => reweighed(without(own, []), factor)),
        parts.flatMap(({ own, all, factor }) => reweighed(without(all, own), factor)),
        alpha,
      );
    };
    return estimated(clusteredDifference(partOf("no"), partOf("yes"), alpha));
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
