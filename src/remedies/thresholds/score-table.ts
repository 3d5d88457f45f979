// Each group's positives and negatives in bins of score, and what any threshold makes of them.
// The bins run from the scores that most mean no to those that most mean yes.
import { shuffler } from "d3-array";
import { randomBinomial } from "d3-random";
import type { Tally } from "../../counts/tally.js";
import type { BlankCell } from "../../fairness/blanks.js";
import { type BucketedConfusion, confusionByBucket } from "../../fairness/confusion.js";
import { type Confusion, outcomeOf } from "../../fairness/metrics.js";
import { bucketSizes } from "../../inference/clusters.js";
import type { Bucketed } from "../../inference/statistic.js";
import { InputError } from "../../spec/input-error.js";
import { msg } from "../../spec/message.js";
import { seededRandom } from "../../stats/random.js";

/** Rows of one group with the same label, bin and bucket. Where they are to be split, they have the same weight too. */
export interface ScoredCell extends Bucketed {
  readonly label: boolean;
  readonly bin: number;
}

export interface ScoredGroup {
  readonly name: readonly string[];
  /** False for a group under `minGroup`, which is in no gap and gets no threshold of its own. */
  readonly judged: boolean;
  readonly bins: number;
  /** In a fixed order, so that a seed always gives the same split. */
  readonly cells: readonly ScoredCell[];
  /** The rows that were skipped for a blank, whose worst case a pass must allow for. */
  readonly blanks?: readonly BlankCell[];
}

/** Entry i selects bin i and all after it. The last selects nobody. The entries are sums of weights. */
export function confusionsOf({ bins, cells }: ScoredGroup): Confusion[] {
  // Each sum starts from its own end, since subtracting weights would leave a remainder where 0 is right.
  const sums = (label: boolean) => {
    const weights = new Float64Array(bins);
    for (const cell of cells)
      if (cell.label === label) weights[cell.bin] = (weights[cell.bin] ?? 0) + cell.tally.weight;
    const [before, after] = [new Float64Array(bins + 1), new Float64Array(bins + 1)];
    for (let bin = 0; bin < bins; bin++) before[bin + 1] = (before[bin] ?? 0) + (weights[bin] ?? 0);
    for (let bin = bins - 1; bin >= 0; bin--) after[bin] = (after[bin + 1] ?? 0) + (weights[bin] ?? 0);
    return { before, after };
  };
  const [yes, no] = [sums(true), sums(false)];
  return Array.from({ length: bins + 1 }, (_, cut) => ({
    tp: yes.after[cut] ?? 0,
    fp: no.after[cut] ?? 0,
    fn: yes.before[cut] ?? 0,
    tn: no.before[cut] ?? 0,
  }));
}

/** What an interval needs of the confusion matrix, where the bins from `cut` on are selected. */
export function talliesAt({ cells }: ScoredGroup, cut: number): BucketedConfusion {
  return confusionByBucket(cells, ({ label, bin }) => outcomeOf(bin >= cut, label));
}

export function addConfusions(confusions: readonly Confusion[]): Confusion {
  const total = { tp: 0, fp: 0, fn: 0, tn: 0 };
  for (const { tp, fp, fn, tn } of confusions) {
    total.tp += tp;
    total.fp += fp;
    total.fn += fn;
    total.tn += tn;
  }
  return total;
}

/**
 * Keeps each row back with the chance `share`. Rows of one cell are alike, so a binomial draw does it exactly.
 * With clusters, that share of the buckets is kept back whole.
 */
export function splitRows(
  groups: readonly ScoredGroup[],
  share: number,
  seed: number,
): { choosing: ScoredGroup[]; keptBack: ScoredGroup[] } {
  const random = seededRandom(seed, "holdout");
  const binomial = randomBinomial.source(random);
  const buckets = bucketsKeptBack(groups, share, random);
  const kept = groups.map(({ cells }) =>
    cells.map(({ bucket, tally: { rows } }) => {
      if (bucket !== undefined) return buckets.has(bucket) ? rows : 0;
      return rows === 1 ? Number(random() < share) : binomial(rows, share)();
    }),
  );
  const part = (rowsOf: (all: number, back: number) => number) =>
    groups.map((group, index) => ({
      ...group,
      blanks: group.blanks?.map((cell) => ({
        ...cell,
        tally: someOf(cell.tally, rowsOf(cell.tally.rows, share * cell.tally.rows)),
      })),
      cells: group.cells.flatMap((cell, place) => {
        const rows = rowsOf(cell.tally.rows, kept[index]?.[place] ?? 0);
        return rows > 0 ? [{ ...cell, tally: someOf(cell.tally, rows) }] : [];
      }),
    }));
  return { choosing: part((all, back) => all - back), keptBack: part((_, back) => back) };
}

function bucketsKeptBack(groups: readonly ScoredGroup[], share: number, random: () => number): Set<number> {
  const buckets = [...bucketSizes(groups.flatMap(({ cells }) => cells)).keys()].sort(
    (one, other) => one - other,
  );
  if (share === 0 || buckets.length === 0) return new Set();
  if (buckets.length === 1)
    throw new InputError(
      msg`The clusters are too few to keep any back, since a cluster stays on one side of the holdout. Check --cluster.`,
    );
  const count = Math.min(buckets.length - 1, Math.max(1, Math.round(share * buckets.length)));
  return new Set(shuffler(random)(buckets).slice(0, count));
}

function someOf(tally: Tally, rows: number): Tally {
  const share = (total: number) => (total / tally.rows) * rows;
  return { ...tally, rows, weight: share(tally.weight), weightSquared: share(tally.weightSquared) };
}
