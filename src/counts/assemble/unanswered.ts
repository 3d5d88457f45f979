// The share of each kind of row that stands behind rows which were picked for checking, and have no answer.

import { groupBy } from "../../collections/group-by.js";
import { sum } from "../../collections/sum.js";
import { hasAnswer } from "../cells.js";
import type { ReadCell } from "../clean/meaning.js";
import type { Cell } from "../table.js";
import { totalOf } from "../tally.js";

const guessesOf = ({ proxies }: Cell) => JSON.stringify(proxies.map(({ reading }) => reading));

function skippedShare(picked: readonly ReadCell[], deleted = 0): number {
  const weightOf = ({ tally, draw }: ReadCell) => tally.weight * (draw?.weight ?? 1);
  const skipped = deleted + sum(picked, (cell) => (cell.isUnanswered ? weightOf(cell) : 0));
  return skipped > 0 ? skipped / (deleted + sum(picked, weightOf)) : 0;
}

/**
 * `cellOf`, with `unanswered` set, for the rows of one group. `outside` are its checked rows from other files. Those
 * may lack all but the guess, and then speak for every row with that guess.
 */
export function withUnanswered(
  data: readonly ReadCell[],
  outside: readonly ReadCell[],
  cellOf: (cell: ReadCell) => Cell,
): (cell: ReadCell) => Cell {
  const all = [...data, ...outside];
  if (!all.some(({ isUnanswered, draw }) => isUnanswered || draw?.deleted)) return cellOf;
  const kindOf = (row: ReadCell) => {
    const cell = cellOf(row);
    const { stratum, prediction, otherPrediction, label, period } = cell;
    return JSON.stringify([
      row.draw?.stratum,
      guessesOf(cell),
      stratum,
      prediction,
      otherPrediction,
      label,
      period,
    ]);
  };
  const byGuess = groupBy(outside, (row) => guessesOf(cellOf(row)));
  const shares = new Map<ReadCell, number>();
  for (const rows of groupBy(all, kindOf).values()) {
    const picked = rows.filter((row) => row.isUnanswered || hasAnswer(row));
    const { weight, rows: count } = totalOf(rows);
    const deleted = ((rows[0].draw?.deleted ?? 0) * weight) / count;
    const share = skippedShare(
      picked.length > 0 ? picked : (byGuess.get(guessesOf(cellOf(rows[0]))) ?? []),
      deleted,
    );
    for (const row of rows) shares.set(row, share);
  }
  return (row) => ({ ...cellOf(row), unanswered: shares.get(row) || undefined });
}
