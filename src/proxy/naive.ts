// Exact audits of a table with proxies: by every guess, and by the truth where every row has it.

import { memo } from "../collections/memo.js";
import { mergeCells, naiveCounts, sameName } from "../counts/cells.js";
import { inRole } from "../counts/layout/roles.js";
import type { Cell, Counts, GroupCounts, Table } from "../counts/table.js";
import type { Estimator } from "../fairness/estimator.js";
import { exactEstimator } from "../fairness/exact.js";
import { rowsFor } from "./corrected/parts.js";

/** The exact audit of the table, with each group's cells replaced. It has no use for probabilities, and drops them. */
function exactOn(table: Table, counts: Counts, cellsOf: (group: GroupCounts) => readonly Cell[]): Estimator {
  const keyOf = ({ stratum, prediction, otherPrediction, label, band, bucket, proxies }: Cell) => {
    const truths = proxies.map(({ role, truth }) => role !== "group" && truth);
    return JSON.stringify([stratum, prediction, otherPrediction, label, band, bucket, truths]);
  };
  const replaced = memo((group: GroupCounts) => {
    const cells = cellsOf(group).map(({ tally: { products, ...tally }, ...cell }) => ({ ...cell, tally }));
    return { ...group, cells: mergeCells(cells, keyOf) };
  });
  const exact = memo(() => exactEstimator({ ...table, groups: table.groups.map(replaced) }, counts));
  return {
    metric: (group, question) => exact(null).metric(replaced(group), question),
    gap: (group, reference, question) => exact(null).gap(replaced(group), replaced(reference), question),
    denominator: (group, question) => exact(null).denominator(replaced(group), question),
    pooled: (group, reference, question) =>
      exact(null).pooled(replaced(group), replaced(reference), question),
  };
}

/** Takes every guess for the truth. */
export const byGuess = (table: Table, counts: Counts) =>
  exactOn(
    table.rating ? { ...table, numeric: { prediction: table.rating } } : table,
    counts,
    (group) => naiveCounts(group).cells,
  );

/** Puts each row in its true group, which every row must have. */
export function byTruth(table: Table, counts: Counts): Estimator {
  const { cells } = rowsFor(table, null);
  return exactOn(table, counts, ({ name }) =>
    cells.filter(
      (cell) =>
        inRole(cell.proxies, "group")?.truth === name[0] &&
        sameName(cell.exactParts === undefined ? [] : cell.exactParts, name.slice(1)),
    ),
  );
}
