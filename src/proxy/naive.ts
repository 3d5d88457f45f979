// Exact audits of a table with proxies: by every guess, and by the truth where every row has it.

import { memo, weakMemo } from "../collections/memo.js";
import { mergeCells, naiveCounts, sameName, withoutProducts } from "../counts/cells.js";
import { inRole } from "../counts/layout/roles.js";
import type { Cell, Counts, GroupCounts, Table } from "../counts/table.js";
import type { Estimator } from "../fairness/estimator.js";
import { exactEstimator } from "../fairness/exact.js";
import { rowsFor } from "./corrected/parts.js";

/** The group with these cells. An exact audit has no use for probabilities or their bands, so they are dropped. */
function withCells(group: GroupCounts, cells: readonly Cell[]): GroupCounts {
  const keyOf = ({ stratum, prediction, otherPrediction, label, band, bucket, proxies }: Cell) => {
    const truths = proxies.map(({ role, truth }) => role !== "group" && truth);
    return JSON.stringify([stratum, prediction, otherPrediction, label, band, bucket, truths]);
  };
  return { ...group, cells: mergeCells(cells.map(withoutProducts), keyOf) };
}

/** A group's rows with every guess taken for the truth. */
export const asGuessed = weakMemo((group: GroupCounts) => withCells(group, naiveCounts(group).cells));

/** The exact audit of the table, with each group replaced. */
function exactOn(table: Table, counts: Counts, replace: (group: GroupCounts) => GroupCounts): Estimator {
  const replaced = memo(replace);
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
  exactOn(table.rating ? { ...table, numeric: { prediction: table.rating } } : table, counts, asGuessed);

/** Puts each row in its true group, which every row must have. */
export function byTruth(table: Table, counts: Counts): Estimator {
  return exactOn(table, counts, (group) => {
    const isMember = ({ proxies, exactParts = [] }: Cell) =>
      inRole(proxies, "group")?.truth === group.name[0] && sameName(exactParts, group.name.slice(1));
    return withCells(group, rowsFor(table, null).cells.filter(isMember));
  });
}
