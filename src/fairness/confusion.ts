import { groupBy } from "../collections/group-by.js";
import { inRole } from "../counts/layout/roles.js";
import type { Cell, GroupCounts, Stratum } from "../counts/table.js";
import { addTallies, NO_ROWS, type Tally } from "../counts/tally.js";
import { type Outcome, outcomeOf } from "./metrics.js";

export type TalliedConfusion = Readonly<Record<Outcome, Tally>>;

const byStratum = new WeakMap<GroupCounts, Map<string, Cell[]>>();

/** A group's cells in the exact part of a stratum, and in a score band. Null means all. */
export function cellsIn(
  group: GroupCounts,
  stratum: Stratum | null,
  band: number | null = null,
): readonly Cell[] {
  let cells = group.cells;
  if (stratum?.exact) {
    const index = byStratum.get(group) ?? groupBy(cells, (cell) => JSON.stringify(cell.stratum));
    byStratum.set(group, index);
    cells = index.get(JSON.stringify(stratum.exact)) ?? [];
  }
  return band === null ? cells : cells.filter((cell) => cell.band === band);
}

/**
 * The confusion matrix, with the truth in place of each proxy. An absent prediction or
 * label counts as no, which leaves right every metric that does not need it.
 */
export function confusionIn(
  group: GroupCounts,
  stratum: Stratum | null,
  band: number | null,
): TalliedConfusion {
  const confusion = { tp: NO_ROWS, fp: NO_ROWS, fn: NO_ROWS, tn: NO_ROWS };
  for (const cell of cellsIn(group, stratum, band)) {
    if (stratum && stratum.truth !== null && inRole(cell.proxies, "given")?.truth !== stratum.truth) continue;
    const outcome = outcomeOf(
      cell.prediction === true,
      (cell.label ?? inRole(cell.proxies, "label")?.truth) === true,
    );
    confusion[outcome] = addTallies(confusion[outcome], cell.tally);
  }
  return confusion;
}

export function mapConfusion<T>(of: (outcome: Outcome) => T): Record<Outcome, T> {
  return { tp: of("tp"), fp: of("fp"), fn: of("fn"), tn: of("tn") };
}
