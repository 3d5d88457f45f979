// What the checked rows say of the share of true cases among some rows.

import { groupBy } from "../../collections/group-by.js";
import { sum } from "../../collections/sum.js";
import { truthOf } from "../../counts/cells.js";
import type { Cell, CheckedCell, ProxyValue } from "../../counts/table.js";
import type { Share } from "../../inference/rate-limits.js";
import { effectiveSize, jeffreys, type Mass, withUnseenRows } from "../../stats/proportion.js";
import { massOf } from "../partition.js";

/** The rows split by whether anything like them was checked. `yes` and `no` are checked rows, weighted up. */
export interface CheckedShare {
  readonly covered: Mass;
  readonly uncovered: Mass;
  readonly yes: Mass;
  readonly no: Mass;
  /** The expected sum of squared weights in a sample of this size. A sample that missed the heavy rows understates it. */
  readonly expectedSquares: number;
  /** The greatest weight that one checked row could stand for, counting rows that were not drawn. */
  readonly heaviest: number;
}

const keys = new WeakMap<Cell, string>();

/** A key for the cell's sampling stratum. Rows with the same key are assumed to have had the same chance of being checked. */
export function sampledBy(cell: Cell): string {
  const key =
    keys.get(cell) ??
    JSON.stringify([
      cell.proxies.map(({ reading }) => reading),
      cell.prediction,
      cell.label,
      cell.stratum,
      cell.unreached,
      cell.otherPrediction,
      cell.exactParts,
    ]);
  keys.set(cell, key);
  return key;
}

/** Whether a checked row counts as yes. Null leaves it out, for a share among only some of the rows. */
export type Answer = (cell: CheckedCell) => boolean | null;

/**
 * Post-stratifies: the checked rows of each key are weighted up to all the rows of that key. `target` is the true
 * value that counts as yes, or a function that reads the answer.
 */
export function checkedShare(
  cells: readonly Cell[],
  checked: readonly CheckedCell[],
  target: ProxyValue | Answer,
  keyOf: (cell: Cell) => unknown,
): CheckedShare {
  const answerOf: Answer = typeof target === "function" ? target : (cell) => truthOf(cell) === target;
  const empty = () => ({ weight: 0, weightSquared: 0 });
  const share = { covered: empty(), uncovered: empty(), yes: empty(), no: empty() };
  const leftOut = empty();
  let [expectedSquares, heaviest] = [0, 0];
  const add = (to: ReturnType<typeof empty>, { weight, weightSquared }: Mass, factor: number) => {
    to.weight += weight * factor;
    to.weightSquared += weightSquared * factor ** 2;
  };
  const samples = groupBy(checked, keyOf);
  for (const [key, members] of groupBy(cells, keyOf)) {
    const sample = samples.get(key) ?? [];
    const [all, drawn] = [massOf(members), massOf(sample)];
    add(drawn.weight > 0 ? share.covered : share.uncovered, all, 1);
    if (drawn.weight === 0) continue;
    const [byRows, byWeight] = [rowsOf(members) / rowsOf(sample), all.weight / drawn.weight];
    expectedSquares += all.weightSquared * byRows;
    heaviest = Math.max(heaviest, all.heaviest * byRows, drawn.heaviest * byWeight);
    for (const cell of sample) {
      const answer = answerOf(cell);
      add(answer === null ? leftOut : answer ? share.yes : share.no, cell.tally, byWeight);
    }
  }
  if (leftOut.weight === 0) return { ...share, expectedSquares, heaviest };
  const kept = (share.yes.weight + share.no.weight) / share.covered.weight;
  const covered = { weight: share.covered.weight * kept, weightSquared: share.covered.weightSquared * kept };
  return { ...share, covered, expectedSquares: expectedSquares * kept, heaviest };
}

/**
 * The share of true cases among the covered rows. Their weight must be above 0. `discount` is the
 * factor by which clustered checked rows count for less.
 */
export function trueShare(
  { yes, no, covered, expectedSquares, heaviest }: CheckedShare,
  alpha: number,
  discount = 1,
): Share {
  const value = yes.weight / (yes.weight + no.weight);
  const size = Math.min(effectiveSize(yes, no) / discount, covered.weight ** 2 / expectedSquares);
  const weightSquared = Math.max(expectedSquares, discount * (yes.weightSquared + no.weightSquared));
  const sample = { weight: covered.weight, weightSquared, heaviest: discount * heaviest };
  return { ...withUnseenRows({ ...jeffreys(value * size, size, alpha), value }, sample, alpha), size };
}

export const rowsOf = (cells: readonly Cell[]) => sum(cells, ({ tally }) => tally.rows);
