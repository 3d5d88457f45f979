// What a group's probabilities say of its share of the rows, if they are right.

import { groupBy } from "../../../collections/group-by.js";
import { sum } from "../../../collections/sum.js";
import type { Cell } from "../../../counts/table.js";
import { productSum } from "../../../counts/tally.js";
import { criticalValue } from "../../../stats/proportion.js";
import { massOf } from "../../partition.js";
import { ANY, type ShareRange } from "../../quality/quality.js";
import { type MergedCell, probabilityBandsOf } from "./rows.js";
import type { SharedPool } from "./share-bounds.js";

/**
 * The mean of the group's probability, with its sampling error. `place` is the group's column, and no cell may be
 * blank.
 */
export function meanProbability(cells: readonly Cell[], place: number): ShareRange {
  const { weight, weightSquared } = massOf(cells);
  const total = (other: number, by?: "squared") =>
    sum(cells, ({ tally }) => productSum(tally, place + 1, other, by));
  const mean = Math.min(1, total(0) / weight);
  const squares = total(place + 1, "squared") - 2 * mean * total(0, "squared") + mean ** 2 * weightSquared;
  const reach = (alpha: number) => {
    const error = (criticalValue(alpha) * Math.sqrt(Math.max(0, squares))) / weight;
    return { down: Math.min(error, mean), up: Math.min(error, 1 - mean) };
  };
  return { low: mean, high: mean, reach };
}

/** One pool for each band of the group's probability. Rows with blank probabilities may hold any share of it. */
export function probabilityPools(merged: readonly MergedCell[], place: number): SharedPool[] {
  const pieces = merged.flatMap((cell) =>
    [...groupBy(cell.members, (member) => probabilityBandsOf(member)?.[place])].map(([band, members]) => ({
      band,
      members,
      cell: {
        ...cell,
        tally: { ...massOf(members), rows: sum(members, ({ tally }) => tally.rows), moments: [] },
      },
    })),
  );
  return [...groupBy(pieces, ({ band }) => band)].map(([band, inBand]) => ({
    cells: inBand.map(({ cell }) => cell),
    share:
      band === undefined
        ? ANY
        : meanProbability(
            inBand.flatMap(({ members }) => members),
            place,
          ),
  }));
}
