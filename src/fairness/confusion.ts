import { groupBy } from "../collections/group-by.js";
import { inRole } from "../counts/layout/roles.js";
import type { Cell, GroupCounts, Stratum } from "../counts/table.js";
import { addTallies, NO_ROWS, type Tally, totalOf } from "../counts/tally.js";
import type { Bucketed } from "./clustered.js";
import { type Outcome, outcomeOf } from "./metrics.js";

export type TalliedConfusion = Readonly<Record<Outcome, Tally>>;

/** Each outcome's rows by bucket. Without clusters an outcome has one entry at most. */
export type BucketedConfusion = Readonly<Record<Outcome, readonly Bucketed[]>>;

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
export function bucketedConfusionIn(
  group: GroupCounts,
  stratum: Stratum | null,
  band: number | null,
): BucketedConfusion {
  const truth = stratum?.truth ?? null;
  return confusionByBucket(cellsIn(group, stratum, band), (cell) =>
    truth !== null && inRole(cell.proxies, "given")?.truth !== truth
      ? null
      : outcomeOf(cell.prediction === true, (cell.label ?? inRole(cell.proxies, "label")?.truth) === true),
  );
}

/** The same matrix, with the buckets added up. */
export function confusionIn(
  group: GroupCounts,
  stratum: Stratum | null,
  band: number | null,
): TalliedConfusion {
  const confusion = bucketedConfusionIn(group, stratum, band);
  return mapConfusion((outcome) => totalOf(confusion[outcome]));
}

/** Adds up the cells by outcome and bucket. A cell whose outcome is null is left out. */
export function confusionByBucket<C extends Bucketed>(
  cells: readonly C[],
  outcomeFor: (cell: C) => Outcome | null,
): BucketedConfusion {
  const sums = mapConfusion(() => new Map<number | undefined, Tally>());
  for (const cell of cells) {
    const outcome = outcomeFor(cell);
    if (outcome)
      sums[outcome].set(cell.bucket, addTallies(sums[outcome].get(cell.bucket) ?? NO_ROWS, cell.tally));
  }
  return mapConfusion((outcome) => [...sums[outcome]].map(([bucket, tally]) => ({ bucket, tally })));
}

export function mapConfusion<T>(of: (outcome: Outcome) => T): Record<Outcome, T> {
  return { tp: of("tp"), fp: of("fp"), fn: of("fn"), tn: of("tn") };
}
