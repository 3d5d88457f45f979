// One rate of one model, counted by every attribute at once.

import { groupBy } from "../../collections/group-by.js";
import { sum } from "../../collections/sum.js";
import type { View } from "../../counts/assemble/views.js";
import type { ReadCell } from "../../counts/clean/meaning.js";
import { NO_ROWS, reweigh, type Tally, totalOf } from "../../counts/tally.js";
import type { Bucketed } from "../../fairness/clustered.js";
import { outcomeOf, RATES, type Rate, type RateName } from "../../fairness/metrics.js";
import { effectiveSize } from "../../stats/proportion.js";
import type { JointCell } from "./candidates.js";
import type { Factor } from "./factors.js";

export interface RateCell extends JointCell {
  /** The rows that count for the rate, and those that count against it. */
  readonly yes: readonly Bucketed[];
  readonly no: readonly Bucketed[];
}

export interface RateTable {
  readonly cells: readonly RateCell[];
  readonly clustered: boolean;
  /** The greatest weight of any row. A subgroup may hold such rows though none of them was drawn. */
  readonly heaviest: number;
  /** What a row is worth over the whole table, beside an unweighted one: the effective size over the rows. */
  readonly efficiency: number;
}

/** Some rows, and those of them that count for and against the rate. */
export interface RateSums {
  readonly rows: number;
  readonly yes: Tally;
  readonly no: Tally;
}

export interface Profile {
  readonly levels: JointCell["levels"];
  readonly cells: readonly ReadCell[];
}

/** The cells of each combination of levels. */
export function profilesOf(cells: readonly ReadCell[], factors: readonly Factor[]): Profile[] {
  const indexes = factors.map(
    ({ levels }) =>
      new Map<string | null, number>(
        levels.flatMap(({ groups }, level) => groups.map((name) => [name, level])),
      ),
  );
  const levelsOf = ({ groups }: ReadCell) =>
    indexes.map((index, place) => index.get(groups[place] ?? null) ?? null);
  return [...groupBy(cells, (cell) => levelsOf(cell).join()).values()].map((alike) => ({
    levels: levelsOf(alike[0]),
    cells: alike,
  }));
}

export function rateTableOf(profiles: readonly Profile[], view: View, metric: RateName): RateTable {
  const { of, among, weights, needs }: Rate = RATES[metric];
  let [heaviest, clustered] = [0, false];
  const cells = profiles.map(({ levels, cells: alike }) => {
    const [yes, no]: [Bucketed[], Bucketed[]] = [[], []];
    let rows = 0;
    for (const cell of alike) {
      if (cell.model !== view.modelValue) continue;
      rows += cell.tally.rows;
      const { prediction, label } = view.read(cell);
      const outcome = outcomeOf(prediction === true, label === true);
      if (!among.includes(outcome) || needs.some((need) => view.lacks(cell)?.includes(need))) continue;
      const tally = weights ? reweigh(cell.tally, weights[outcome] ?? 1) : cell.tally;
      (of.includes(outcome) ? yes : no).push({ bucket: cell.bucket, tally });
      heaviest = Math.max(heaviest, tally.heaviest);
      clustered ||= cell.bucket !== undefined;
    }
    return { levels, yes, no, amounts: [rows, ...amountsOf(totalOf(yes)), ...amountsOf(totalOf(no))] };
  });
  const [yes, no] = [totalOf(cells.flatMap((cell) => cell.yes)), totalOf(cells.flatMap((cell) => cell.no))];
  const rows = sum(cells, ({ amounts }) => (amounts[1] ?? 0) + (amounts[4] ?? 0));
  return { cells, clustered, heaviest, efficiency: effectiveSize(yes, no) / rows };
}

/** Rows that weigh nothing are left out, so that a side with any rows has some weight. */
const amountsOf = ({ rows, weight, weightSquared }: Tally) => [weight > 0 ? rows : 0, weight, weightSquared];

/** Reads the amounts of `RateCell`s, added up. */
export function sumsOf(amounts: readonly number[]): RateSums {
  const tallyAt = (start: number): Tally => {
    const [rows = 0, weight = 0, weightSquared = 0] = amounts.slice(start, start + 3);
    // Where there is no row, subtraction can still leave a trace of weight.
    return rows > 0 ? { ...NO_ROWS, rows, weight, weightSquared } : NO_ROWS;
  };
  return { rows: amounts[0] ?? 0, yes: tallyAt(1), no: tallyAt(4) };
}
