import { groupBy } from "../collections/group-by.js";
import { weakMemo } from "../collections/memo.js";
import { inRole } from "../counts/layout/roles.js";
import type { Cell, GroupCounts, Stratum } from "../counts/table.js";
import { addTallies, NO_ROWS, type Tally, totalOf } from "../counts/tally.js";
import type { Bucketed } from "../inference/statistic.js";
import { type Outcome, outcomeOf } from "./metrics.js";

export type TalliedConfusion = Readonly<Record<Outcome, Tally>>;

/** Each outcome's rows by bucket. Without clusters an outcome has one entry at most. */
export type BucketedConfusion = Readonly<Record<Outcome, readonly Bucketed[]>>;

// Every metric asks for the same cells and the same matrix, so both are kept.
const cellsByStratum = weakMemo(({ cells }: GroupCounts) =>
  groupBy(cells, (cell) => JSON.stringify(cell.stratum)),
);
const stratumId = weakMemo(({ exact }: Stratum) => JSON.stringify(exact));
const confusionOfAll = weakMemo((cells: readonly Cell[]) => confusionByBucket(cells, trueOutcome));

export function trueOutcome(cell: Cell): Outcome {
  const isYes = (role: "prediction" | "label") => (cell[role] ?? inRole(cell.proxies, role)?.truth) === true;
  return outcomeOf(isYes("prediction"), isYes("label"));
}

/** A group's cells in the exact part of a stratum, and in a score band. Null means all. */
export function cellsIn(
  group: GroupCounts,
  stratum: Stratum | null,
  band: number | null = null,
): readonly Cell[] {
  const cells = stratum?.exact ? (cellsByStratum(group).get(stratumId(stratum)) ?? []) : group.cells;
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
  const cells = cellsIn(group, stratum, band);
  if (truth === null) return confusionOfAll(cells);
  return confusionByBucket(cells, (cell) =>
    inRole(cell.proxies, "given")?.truth === truth ? trueOutcome(cell) : null,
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
