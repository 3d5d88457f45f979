// The rows on one side of an adjusted gap. Under a proxy they are the checked rows, weighted up.

import { groupBy } from "../../collections/group-by.js";
import { trueRating } from "../../counts/assemble/ratings.js";
import { naiveCounts } from "../../counts/cells.js";
import type { ControlSample } from "../../counts/controls/patterns.js";
import { inRole } from "../../counts/layout/roles.js";
import type { ControlValues } from "../../counts/query/fitted.js";
import type { Cell, GroupCounts, Table } from "../../counts/table.js";
import { reweigh, type Tally, totalOf } from "../../counts/tally.js";
import { pullOf, pulls } from "../../fairness/blanks.js";
import { cellsIn, trueOutcome } from "../../fairness/confusion.js";
import { rateBehind, termsByOutcome } from "../../fairness/statistics.js";
import { weightedUp } from "../../inference/design.js";
import { candidatesFor, isCheckedFor, rolesIn } from "../../proxy/corrected/parts.js";
import type { Where } from "../../proxy/partition.js";
import { blanksOf } from "../blanks/worst-case.js";

/** A cell that counts in the metric. `factor` multiplies its rows' own weights, and `value` is a rate's 0 or 1, or a checker's rating. */
export interface Member extends Pick<Cell, "bucket"> {
  readonly origin: number;
  readonly factor: number;
  readonly value: number;
}

export interface Side {
  readonly members: readonly Member[];
  /** Rows that may count, and that no member stands for. */
  readonly blanks: readonly Cell[];
  /** Under a proxy, the most that a member which the checked rows missed would weigh. */
  readonly heaviestUnseen: number;
  readonly checkedRows: number;
  /** No truth that the question needs is unknown. */
  readonly isFull: boolean;
}

const kindOf = ({ proxies, stratum, prediction, label, unreached }: Cell) =>
  JSON.stringify([
    stratum,
    prediction,
    label,
    unreached,
    proxies.map(({ reading, grade }) => [reading, grade]),
  ]);

/** The cells whose truth is known, each with the factor that weights it up, and the cells that none of them is like. */
function knownCells(table: Table, group: GroupCounts, where: Where) {
  const roles = rolesIn(table, where);
  const { cells, checked } =
    roles.length > 0
      ? candidatesFor(table, [group], where)
      : { cells: cellsIn(group, where.stratum, where.band), checked: [] };
  const isKnown = isCheckedFor(roles);
  if (cells.every(isKnown))
    return { cells, known: new Map(cells.map((cell) => [cell, 1])), uncovered: [], isFull: true };
  const known = weightedUp<Cell>(cells, checked.filter(isKnown), kindOf);
  const covered = new Set([...known.keys()].map(kindOf));
  return { cells, known, uncovered: cells.filter((cell) => !covered.has(kindOf(cell))), isFull: false };
}

function membersAmong(
  known: Iterable<readonly [Cell, number]>,
  { name }: GroupCounts,
  where: Where,
  { origins }: ControlSample,
  isRated = false,
): Member[] {
  const termsOf = termsByOutcome(rateBehind(where.metric));
  const truth = where.stratum?.truth ?? null;
  return [...known].flatMap(([cell, weighting]) => {
    const { origin = -1, bucket, proxies, tally } = cell;
    const { numerator, denominator } = termsOf(trueOutcome(cell));
    const isInside =
      [name[0], undefined].includes(inRole(proxies, "group")?.truth as string | undefined) &&
      (truth === null || inRole(proxies, "given")?.truth === truth);
    const factor = (weighting * denominator * tally.weight) / (origins[origin]?.raw.tally.weight ?? Infinity);
    const value = isRated ? (trueRating(cell) ?? 0) : numerator / denominator;
    return isInside && factor > 0 ? [{ origin, bucket, factor, value }] : [];
  });
}

/** The metric averages a number that a judge gives in every row, and that only checked rows truly have. */
export const isOfRating = (table: Table, where: Where) =>
  table.rating !== undefined && rolesIn(table, where).includes("prediction");

export function sideOf(table: Table, group: GroupCounts, where: Where, sample: ControlSample): Side {
  const { cells, known, uncovered, isFull } = knownCells(table, group, where);
  const checked = groupBy(isFull ? [] : known.keys(), kindOf);
  const perCheckedRow = [...groupBy(isFull ? [] : cells, kindOf)].map(([kind, alike]) => {
    const { rows } = totalOf(checked.get(kind) ?? []);
    const all = totalOf(alike);
    return rows > 0 && rows < all.rows ? all.weight / rows : 0;
  });
  return {
    members: membersAmong(known, group, where, sample, isOfRating(table, where)),
    blanks: [...blanksOf(table, group), ...uncovered].filter((cell) => pulls(pullOf([cell], where))),
    heaviestUnseen: Math.max(0, ...perCheckedRow),
    checkedRows: totalOf(known.keys()).rows,
    isFull,
  };
}

/** The side as the usual shortcut sees it, with every guess taken for the truth. */
export function guessedSide(group: GroupCounts, where: Where, sample: ControlSample, isBlind: boolean): Side {
  const cells = isBlind ? [] : cellsIn(naiveCounts(group), where.stratum, where.band);
  const members = membersAmong(
    cells.map((cell) => [cell, 1]),
    group,
    where,
    sample,
  );
  return { members, blanks: [], heaviestUnseen: 0, checkedRows: 0, isFull: true };
}

/** Sampled rows that have the same controls, with their mean outcome. */
export interface FittedRow extends Pick<Cell, "bucket"> {
  readonly values: ControlValues;
  readonly tally: Tally;
  readonly outcome: number;
}

/** `amount` is the place in `Tally.moments` of what is averaged. Without one, it is each member's `value`. */
export function rowsOfSide(
  { members }: Side,
  { origins }: ControlSample,
  amount: number | undefined,
): FittedRow[] {
  return members.flatMap(({ origin, bucket, factor, value }) =>
    (origins[origin]?.patterns ?? [])
      .filter(({ tally }) => tally.weight > 0)
      .map(({ values, tally }) => ({
        values,
        bucket,
        tally: factor === 1 ? tally : reweigh(tally, factor),
        outcome: amount === undefined ? value : (tally.moments[amount]?.sum ?? 0) / tally.weight,
      })),
  );
}
