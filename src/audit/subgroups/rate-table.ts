// One rate of one model, counted by every attribute at once.

import { groupBy } from "../../collections/group-by.js";
import { sum } from "../../collections/sum.js";
import type { View } from "../../counts/assemble/views.js";
import type { ReadCell } from "../../counts/clean/meaning.js";
import type { ReadTable } from "../../counts/clean/read-cells.js";
import type { Cell, GroupCounts } from "../../counts/table.js";
import { addTallies, NO_ROWS, reweigh, type Tally, totalOf } from "../../counts/tally.js";
import { type Pull, pullOf } from "../../fairness/blanks.js";
import { outcomeOf, RATES, type Rate, type RateName } from "../../fairness/metrics.js";
import type { Bucketed } from "../../inference/statistic.js";
import { effectiveSize } from "../../stats/proportion.js";
import type { JointCell } from "./candidates.js";
import type { Factor } from "./factors.js";

export interface RateCell extends JointCell {
  /** The rows that count for the rate, and those that count against it. They are kept only where rows are clustered. */
  readonly yes: readonly Bucketed[];
  readonly no: readonly Bucketed[];
}

export interface RateTable {
  readonly cells: readonly RateCell[];
  /** All the rows that count for the rate, and against it. */
  readonly total: Pick<RateSums, "yes" | "no">;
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
  readonly pull: Omit<Pull, "heaviest">;
}

const NONE: readonly never[] = [];

export interface Profile {
  readonly levels: JointCell["levels"];
  readonly cells: readonly ReadCell[];
  readonly skipped: readonly ReadCell[];
}

/** The cells of each combination of levels. */
export function profilesOf({ cells, lost }: ReadTable, factors: readonly Factor[]): Profile[] {
  const indexes = factors.map(
    ({ levels }) =>
      new Map<string | null, number>(
        levels.flatMap(({ groups }, level) => groups.map((name) => [name, level])),
      ),
  );
  const levelsOf = ({ groups }: ReadCell) =>
    indexes.map((index, place) => index.get(groups[place] ?? null) ?? null);
  const keyOf = (cell: ReadCell) => levelsOf(cell).join();
  const [used, skipped] = [groupBy(cells, keyOf), groupBy(lost, keyOf)];
  const profiles: Profile[] = [];
  for (const [key, alike] of used)
    profiles.push({ levels: levelsOf(alike[0]), cells: alike, skipped: skipped.get(key) ?? NONE });
  for (const [key, alike] of skipped)
    if (!used.has(key)) profiles.push({ levels: levelsOf(alike[0]), cells: NONE, skipped: alike });
  return profiles;
}

/** How a profile's rows are sorted into those that count as they are, and the blanks that take their worst case. */
export type BlankRule = (group: GroupCounts) => GroupCounts;

export function rateTableOf(
  profiles: readonly Profile[],
  view: View,
  metric: RateName,
  rule: BlankRule,
): RateTable {
  const { of, among, weights }: Rate = RATES[metric];
  let [heaviest, clustered] = [0, false];
  let [allYes, allNo] = [NO_ROWS, NO_ROWS];
  const cellsOf = (alike: readonly ReadCell[]) =>
    alike
      .filter(({ model = view.modelValue }) => model === view.modelValue)
      .map((cell): Cell => {
        const { prediction, label, proxies } = view.read(cell);
        const { bucket, tally } = cell;
        return {
          stratum: null,
          band: null,
          prediction,
          label,
          proxies,
          lacks: view.lacks(cell),
          bucket,
          tally,
        };
      });
  const cells = profiles.map((profile) => {
    const { levels } = profile;
    const [used, skipped] = [cellsOf(profile.cells), cellsOf(profile.skipped)];
    const { cells: known, blanks = [] } = rule({ name: [], rows: 0, cells: used, checked: [], skipped });
    const [yes, no]: [Bucketed[], Bucketed[]] = [[], []];
    for (const cell of known) {
      const outcome = outcomeOf(cell.prediction === true, cell.label === true);
      if (!among.includes(outcome)) continue;
      const tally = weights ? reweigh(cell.tally, weights[outcome] ?? 1) : cell.tally;
      (of.includes(outcome) ? yes : no).push({ bucket: cell.bucket, tally });
      heaviest = Math.max(heaviest, tally.heaviest);
      clustered ||= cell.bucket !== undefined;
    }
    const { raising, lowering } = pullOf(blanks, { metric, stratum: null, band: null });
    const rows = totalOf(used).rows + totalOf(skipped).rows;
    const pulled = [raising.top, raising.bottom, lowering.top, lowering.bottom];
    const [ofYes, ofNo] = [totalOf(yes), totalOf(no)];
    [allYes, allNo] = [addTallies(allYes, ofYes), addTallies(allNo, ofNo)];
    const amounts = [rows].concat(amountsOf(ofYes), amountsOf(ofNo), pulled);
    return clustered ? { levels, yes, no, amounts } : { levels, yes: NONE, no: NONE, amounts };
  });
  const rows = sum(cells, ({ amounts }) => (amounts[1] ?? 0) + (amounts[4] ?? 0));
  return {
    cells,
    total: { yes: allYes, no: allNo },
    clustered,
    heaviest,
    efficiency: effectiveSize(allYes, allNo) / rows,
  };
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
  const addedAt = (start: number) => ({ top: amounts[start] ?? 0, bottom: amounts[start + 1] ?? 0 });
  const pull = { raising: addedAt(7), lowering: addedAt(9) };
  return { rows: amounts[0] ?? 0, yes: tallyAt(1), no: tallyAt(4), pull };
}
