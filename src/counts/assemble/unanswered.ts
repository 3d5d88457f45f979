// The share of each kind of row that stands behind rows which were picked for checking, and have no answer.

import { groupBy } from "../../collections/group-by.js";
import { sum } from "../../collections/sum.js";
import type { Notice } from "../../spec/notice.js";
import { counted } from "../../spec/phrases.js";
import { hasAnswer } from "../cells.js";
import type { ReadCell } from "../clean/meaning.js";
import type { Cell } from "../table.js";
import { totalOf } from "../tally.js";

interface Sorted {
  readonly row: ReadCell;
  readonly cell: Cell;
}

const guessesOf = ({ cell }: Sorted) => JSON.stringify(cell.proxies.map(({ reading }) => reading));

function traitsOf({ cell }: Sorted) {
  const { proxies, stratum, prediction, otherPrediction, label, period } = cell;
  return [...proxies.map(({ reading }) => reading), stratum, prediction, otherPrediction, label, period];
}

const kindOf = (sorted: Sorted) => JSON.stringify([sorted.row.draw?.stratum, traitsOf(sorted)]);

/** The two rows agree in all that is known of the first. */
function mayBeLike(vague: Sorted, other: Sorted): boolean {
  const theirs = traitsOf(other);
  return traitsOf(vague).every(
    (trait, place) => trait == null || JSON.stringify(trait) === JSON.stringify(theirs[place]),
  );
}

const gradedKindOf = (sorted: Sorted) => `${kindOf(sorted)}${sorted.cell.proxies.map(({ grade }) => grade)}`;

function unansweredShare(picked: readonly Sorted[], deleted: number): number {
  const weightOf = ({ row }: Sorted) => row.tally.weight * (row.draw?.weight ?? 1);
  const lacking = deleted + sum(picked, (each) => (each.row.isUnanswered ? weightOf(each) : 0));
  return lacking > 0 ? lacking / (deleted + sum(picked, weightOf)) : 0;
}

/**
 * One group's cells, with `unanswered` set. `outside` are checked rows from other files. Those may lack all but the
 * guess, and then speak for every row with that guess.
 */
export function withUnanswered<C extends Cell>(
  data: readonly ReadCell[],
  outside: readonly ReadCell[],
  cellOf: (row: ReadCell) => C,
): C[] {
  if (![...data, ...outside].some(({ isUnanswered, draw }) => isUnanswered || draw?.deleted))
    return data.map(cellOf);
  const sorted = (rows: readonly ReadCell[]) => rows.map((row) => ({ row, cell: cellOf(row) }));
  const [own, others] = [sorted(data), sorted(outside)];
  const picked = [...own, ...others].filter(({ row }) => row.isUnanswered || hasAnswer(row));
  const [byGuess, byKind, byGrade] = [
    groupBy(others, guessesOf),
    groupBy(picked, kindOf),
    groupBy(picked, gradedKindOf),
  ];
  const kinds = groupBy(own, kindOf);
  const ofNoKind = others.filter((each) => each.row.isUnanswered && !kinds.has(kindOf(each)));
  return [...kinds].flatMap(([kind, alike]) => {
    const [{ row }] = alike;
    const { weight, rows } = totalOf(alike.map(({ cell }) => cell));
    const sample = new Set([
      ...(byKind.get(kind) ?? byGuess.get(guessesOf(alike[0])) ?? []),
      ...ofNoKind.filter((each) => mayBeLike(each, alike[0])),
    ]);
    const share = unansweredShare([...sample], ((row.draw?.deleted ?? 0) * weight) / rows);
    return [...groupBy(alike, gradedKindOf)].flatMap(([grade, graded]) => {
      // With no plan to say how rows were picked, a band of the score may have been checked less often than the rest.
      const most = row.draw ? share : Math.max(share, unansweredShare(byGrade.get(grade) ?? [], 0));
      return graded.map(({ cell }) => (most > 0 ? { ...cell, unanswered: most } : cell));
    });
  });
}

export function unansweredNotices(rows: number): Notice[] {
  if (rows === 0) return [];
  const message = `${counted(rows, "row")} picked for checking came back blank, deleted or tied. In the estimates the other answers stand for them, which is wrong if they were the hard ones.`;
  return [{ code: "unanswered-rows", message }];
}
