// Each group's positives and negatives in bins of score, and what any threshold makes of them.
// The bins run from the scores that most mean no to those that most mean yes.
import { randomBinomial } from "d3-random";
import { addTallies, NO_ROWS, type Tally } from "../../counts/tally.js";
import type { TalliedConfusion } from "../../fairness/confusion.js";
import { type Confusion, outcomeOf } from "../../fairness/metrics.js";
import { seededRandom } from "../../stats/random.js";

/** Rows of one group with the same label and bin. Where they are to be split, they have the same weight too. */
export interface ScoredCell {
  readonly label: boolean;
  readonly bin: number;
  readonly tally: Tally;
}

export interface ScoredGroup {
  readonly name: readonly string[];
  /** False for a group under `minGroup`, which is in no gap and gets no threshold of its own. */
  readonly judged: boolean;
  readonly bins: number;
  /** In a fixed order, so that a seed always gives the same split. */
  readonly cells: readonly ScoredCell[];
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
export function talliesAt({ cells }: ScoredGroup, cut: number): TalliedConfusion {
  const confusion = { tp: NO_ROWS, fp: NO_ROWS, fn: NO_ROWS, tn: NO_ROWS };
  for (const { label, bin, tally } of cells) {
    const outcome = outcomeOf(bin >= cut, label);
    confusion[outcome] = addTallies(confusion[outcome], tally);
  }
  return confusion;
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
  const kept = groups.map(({ cells }) =>
    cells.map(({ tally: { rows } }) => (rows === 1 ? Number(random() < share) : binomial(rows, share)())),
  );
  const part = (rowsOf: (all: number, back: number) => number) =>
    groups.map((group, index) => ({
      ...group,
      cells: group.cells.flatMap((cell, place) => {
        const rows = rowsOf(cell.tally.rows, kept[index]?.[place] ?? 0);
        return rows > 0 ? [{ ...cell, tally: someOf(cell.tally, rows) }] : [];
      }),
    }));
  return { choosing: part((all, back) => all - back), keptBack: part((_, back) => back) };
}

function someOf(tally: Tally, rows: number): Tally {
  const share = (total: number) => (total / tally.rows) * rows;
  return { ...tally, rows, weight: share(tally.weight), weightSquared: share(tally.weightSquared) };
}
