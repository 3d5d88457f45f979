// The usual ways to audit with an inferred group: by the likeliest group, by weighting, and by regression.

import { memo } from "../../collections/memo.js";
import { mergeCells, naiveCounts, sameName } from "../../counts/cells.js";
import { inRole } from "../../counts/layout/roles.js";
import type { Cell, Counts, GroupCounts, Table } from "../../counts/table.js";
import type { Estimator } from "../../fairness/estimator.js";
import { exactEstimator } from "../../fairness/exact.js";
import { rowsFor } from "../corrected/joint-parts.js";
import { type Regression, regressionOf } from "./regression.js";
import { type JointRows, placeOf, type RateQuestion, trueGroupOf } from "./rows.js";
import { type WeightedRate, weightedRate } from "./weighted.js";

/** Remembers an answer for each group and question. */
export function perQuestion<R>(
  compute: (group: GroupCounts, question: RateQuestion) => R,
): (group: GroupCounts, question: RateQuestion) => R {
  const remembered = memo((group: GroupCounts) =>
    memo(
      (question: RateQuestion) => compute(group, question),
      ({ metric, stratum, band, alpha }) => JSON.stringify([metric, stratum, band, alpha]),
    ),
  );
  return (group, question) => remembered(group)(question);
}

/** The exact audit of the table, with each group's cells replaced. It has no use for probabilities, and drops them. */
function exactOn(table: Table, counts: Counts, cellsOf: (group: GroupCounts) => readonly Cell[]): Estimator {
  const keyOf = ({ stratum, prediction, otherPrediction, label, band, bucket, proxies }: Cell) => {
    const truths = [inRole(proxies, "label")?.truth, inRole(proxies, "given")?.truth];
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
  exactOn(table, counts, (group) => naiveCounts(group).cells);

/** Puts each row in its true group, which every row must have. */
export function byTruth(table: Table, counts: Counts): Estimator {
  const { cells } = rowsFor(table, null);
  return exactOn(table, counts, ({ name }) =>
    cells.filter(
      (cell) =>
        trueGroupOf(cell) === name[0] &&
        sameName(cell.exactParts === undefined ? [] : cell.exactParts, name.slice(1)),
    ),
  );
}

/** Both leave out the rows with blank probabilities, and take any other proxy at its word. */
export interface ProbabilityShortcuts {
  /** Null for a group that has no probability. */
  weighted(group: GroupCounts, question: RateQuestion): WeightedRate | null;
  /** The fit on all rows, or for an intersection on those that share its exactly known attributes. */
  regression(group: GroupCounts, question: RateQuestion): Regression;
}

export function probabilityShortcuts(rows: JointRows): ProbabilityShortcuts {
  const { table } = rows;
  const columns = table.proxies.find(({ of }) => of === "group")?.probabilities?.groups.length ?? 0;
  const fitted = memo(
    ([group, question]: readonly [GroupCounts, RateQuestion]) =>
      regressionOf(rows.merged(), rows.apparentEffect(group, question), columns),
    ([{ name }, { metric, stratum, band }]) => JSON.stringify([name.slice(1), metric, stratum, band]),
  );
  return {
    weighted: perQuestion((group, question) => {
      const place = placeOf(table, group);
      return place < 0
        ? null
        : weightedRate(rows.merged(), rows.apparentEffect(group, question), place, question.alpha);
    }),
    regression: (group, question) => fitted([group, question]),
  };
}
