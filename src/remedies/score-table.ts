// Each group's positives and negatives in ascending bins of score, and what any threshold makes of them.
import { randomBinomial } from "d3-random";
import type { Confusion } from "../fairness/metrics.js";
import { seededRandom } from "../stats/random.js";

export interface ScoredGroup {
  readonly name: readonly string[];
  /** Rows in each bin. */
  readonly positives: readonly number[];
  readonly negatives: readonly number[];
}

/** Entry i selects bin i and all above it. The last selects nobody. */
export function confusionsOf({ positives, negatives }: ScoredGroup): Confusion[] {
  const total = (rows: readonly number[]) => rows.reduce((sum, each) => sum + each, 0);
  let confusion = { tp: total(positives), fp: total(negatives), fn: 0, tn: 0 };
  const all = [confusion];
  for (const [bin, yes] of positives.entries()) {
    const no = negatives[bin] ?? 0;
    confusion = {
      tp: confusion.tp - yes,
      fp: confusion.fp - no,
      fn: confusion.fn + yes,
      tn: confusion.tn + no,
    };
    all.push(confusion);
  }
  return all;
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

/** Keeps each row back with the chance `share`. Rows of one cell are alike, so a binomial draw does it exactly. */
export function splitRows(
  groups: readonly ScoredGroup[],
  share: number,
  seed: number,
): { choosing: ScoredGroup[]; keptBack: ScoredGroup[] } {
  const random = seededRandom(seed, "holdout");
  const binomial = randomBinomial.source(random);
  const kept = (rows: number) =>
    rows < 2 ? Number(rows === 1 && random() < share) : binomial(rows, share)();
  const keptBack = groups.map(({ name, positives, negatives }) => ({
    name,
    positives: positives.map(kept),
    negatives: negatives.map(kept),
  }));
  const choosing = groups.map((group, index) => {
    const rest = (side: "positives" | "negatives") =>
      group[side].map((rows, bin) => rows - (keptBack[index]?.[side][bin] ?? 0));
    return { name: group.name, positives: rest("positives"), negatives: rest("negatives") };
  });
  return { choosing, keptBack };
}
