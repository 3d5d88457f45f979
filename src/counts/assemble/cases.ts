// Gives each case's rows their group and their meaning in one table.

import type { ReadCell } from "../clean/meaning.js";
import type { CountedCase } from "../passes/cases.js";
import type { Case, Cell } from "../table.js";
import type { Members } from "./members.js";
import { withUnanswered } from "./unanswered.js";

export function casesOf(
  cases: readonly CountedCase[],
  groups: readonly Members[],
  modelValue: string | undefined,
  cellOf: (row: ReadCell) => Cell,
): Case[] {
  const ofModel = (rows: readonly ReadCell[]) =>
    rows.filter(({ model = modelValue }) => model === modelValue);
  const traced = (row: ReadCell) => ({ ...cellOf(row), row });
  const byRaw = new Map(
    groups.flatMap(({ cells, skipped }, group) =>
      [withUnanswered(ofModel(cells), [], traced), ofModel(skipped).map(traced)].flatMap((list, place) =>
        list.map(({ row, ...cell }) => [row.raw, { row, cell, group, isSkipped: place === 1 }] as const),
      ),
    ),
  );
  return cases.flatMap(({ count, ids, members }) => {
    const rows = members.flatMap(({ raw, tally }) => {
      const found = byRaw.get(raw);
      if (!found) return [];
      const { row, ...placed } = found;
      const variant = JSON.stringify([row.groups, row.given]);
      return [{ ...placed, variant, checkWeight: row.checkWeight, tally: cellOf({ ...row, tally }).tally }];
    });
    return rows.length > 0 ? [{ count, ids, rows }] : [];
  });
}
