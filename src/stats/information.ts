import { sum } from "../collections/sum.js";

/** The mean of k·log k, where k is how many of `drawn` rows, taken at random from `all`, are among `marked`. */
function expectedTerm(drawn: number, marked: number, all: number): number {
  const likeliest = Math.floor(((drawn + 1) * (marked + 1)) / (all + 2));
  const up = (k: number) => ((marked - k) * (drawn - k)) / ((k + 1) * (all - marked - drawn + k + 1));
  let [chances, total] = [1, term(likeliest)];
  for (const [step, end] of [
    [1, Math.min(drawn, marked)],
    [-1, Math.max(0, drawn + marked - all)],
  ] as const) {
    for (let k = likeliest, chance = 1; k !== end && chance > 1e-16; k += step) {
      chance *= step > 0 ? up(k) : 1 / up(k - 1);
      chances += chance;
      total += chance * term(k + step);
    }
  }
  return total / chances;
}

const term = (count: number) => (count > 0 ? count * Math.log(count) : 0);

/**
 * The share of the uncertainty about a table's column that its row removes, beyond what shuffled rows would:
 * mutual information less its expectation (Vinh, Epps and Bailey 2010), over the columns' entropy. It is never below 0.
 */
export function informationBeyondChance(table: readonly (readonly number[])[]): number {
  const columns = (table[0] ?? []).map((_, column) => sum(table, (row) => row[column] ?? 0));
  const all = sum(columns, Number);
  const entropy = term(all) - sum(columns, term);
  const bySize = new Map<number, number>();
  const excess = sum(table, (row) => {
    const size = sum(row, Number);
    const expected = bySize.get(size) ?? sum(columns, (marked) => expectedTerm(size, marked, all));
    bySize.set(size, expected);
    return sum(row, term) - expected;
  });
  return entropy > 0 ? Math.max(0, excess / entropy) : 0;
}
