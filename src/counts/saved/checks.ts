// Answers that were matched by id, as a count file keeps them: on its cells, and without the ids.

import { groupBy } from "../../collections/group-by.js";
import type { ReadCell } from "../clean/meaning.js";
import type { ReadTable } from "../clean/read-cells.js";
import { addCells, type RawCell, type RawTable, type RawValue } from "../query/source.js";
import type { ProxyValue } from "../table.js";
import { sortedJson } from "./sorted-json.js";

type Check = Pick<ReadCell, "checkWeight" | "unreached" | "isUnanswered" | "draw" | "votes"> & {
  /** One for each proxy. */
  readonly truths: readonly (ProxyValue | null)[];
};

export type SavedCell = RawCell & { readonly check?: Check };

/** The raw table, with what its read cells learned from the answers. */
export function withAnswersOf(table: RawTable, { cells, unplaced }: ReadTable): RawTable {
  const checks = new Map(
    [...cells, ...unplaced].map(
      ({ raw, proxies, checkWeight, unreached, isUnanswered, draw, votes }): [RawCell, Check] => [
        raw,
        { truths: proxies.map(({ truth }) => truth), checkWeight, unreached, isUnanswered, draw, votes },
      ],
    ),
  );
  return { ...table, cells: table.cells.map((cell): SavedCell => ({ ...cell, check: checks.get(cell) })) };
}

/** The reverse of `withAnswersOf`. */
export function withSavedAnswers(read: ReadTable): ReadTable {
  const answered = (cell: ReadCell): ReadCell => {
    const { check }: SavedCell = cell.raw;
    if (!check) return cell;
    const { truths, ...rest } = check;
    const proxies = cell.proxies.map((value, place) => ({ ...value, truth: truths[place] ?? null }));
    return { ...cell, ...rest, proxies };
  };
  return { ...read, cells: read.cells.map(answered), unplaced: read.unplaced.map(answered) };
}

/** Adds up the cells that have the same values and the same check. */
export function addAlike(
  cells: readonly SavedCell[],
  valuesOf: (cell: RawCell) => readonly RawValue[],
): SavedCell[] {
  const alike = groupBy(cells, (cell) => JSON.stringify(valuesOf(cell)) + sortedJson(cell.check ?? null));
  return [...alike.values()].map((same) => ({
    ...addCells(valuesOf(same[0]), same),
    ...(same[0].check && { check: same[0].check }),
  }));
}
