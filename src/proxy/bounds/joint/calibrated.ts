// What a group's probabilities say of its share of the rows, if they are right.

import { merge } from "d3-array";
import { groupBy } from "../../../collections/group-by.js";
import type { Cell } from "../../../counts/table.js";
import { productSum, type Tally, totalOf } from "../../../counts/tally.js";
import { criticalValue } from "../../../stats/proportion.js";
import { ANY, type ShareRange } from "../../quality/quality.js";
import { effectKey, type MergedCell, probabilityBandsOf } from "./rows.js";
import type { SharedPool } from "./share-bounds.js";

/** The mean of the group's probability, with its sampling error. `place` is the group's column, and no row may be blank. */
export function meanProbability(tally: Tally, place: number): ShareRange {
  const { weight, weightSquared } = tally;
  const total = (other: number, by?: "squared") => productSum(tally, place + 1, other, by);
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
  const pieces = [...groupBy(merged, effectKey).values()].flatMap((alike) => {
    const members = merge<Cell>(alike.map((cell) => cell.members));
    return [...groupBy(members, (member) => probabilityBandsOf(member)?.[place]).values()].map(
      (inBand): Cell => ({ ...inBand[0], tally: totalOf(inBand) }),
    );
  });
  return [...groupBy(pieces, (cell) => probabilityBandsOf(cell)?.[place])].map(([band, cells]) => ({
    cells,
    share: band === undefined ? ANY : meanProbability(totalOf(cells), place),
  }));
}
