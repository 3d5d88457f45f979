// Under `--pair`, each gap is asked of the cases that have both variants, by whichever estimator the table needs.

import { memo } from "../../collections/memo.js";
import { isChecked, sameName } from "../../counts/cells.js";
import type { CaseRows, Counts, GroupCounts, Summed, Table } from "../../counts/table.js";
import { momentsAt, totalOf, unweighted } from "../../counts/tally.js";
import { trueOutcome } from "../../fairness/confusion.js";
import { undefinedGap } from "../../fairness/contrast.js";
import { estimated } from "../../fairness/estimate.js";
import type { Question } from "../../fairness/estimator.js";
import { isRate, METRICS, OUTCOMES } from "../../fairness/metrics.js";
import { isRoot, rateBehind, summedFor } from "../../fairness/statistics.js";
import { amountsIn } from "../../inference/statistic.js";
import { rolesIn } from "../../proxy/corrected/parts.js";
import type { ProxyEstimator } from "../../proxy/estimator.js";
import type { Spec } from "../../spec/commands/audit.js";
import type { Point } from "../../stats/interval.js";
import { meanOf } from "../../stats/mean.js";
import { pairedDifference } from "../../stats/paired.js";
import { estimatorFor } from "../estimators.js";
import { labelAmong, type PairedCase, sortedCases, tableOfCases } from "./cases.js";
import { differenceIn, flipsIn } from "./flips.js";

/** Whether each case's own difference is known, and the gap is the mean of those. */
function isMeanOfCases(table: Table, cases: readonly PairedCase[], question: Question): boolean {
  const roles = rolesIn(table, question);
  const isKnown = ({ sides }: PairedCase) => sides.flat().every(({ cell }) => isChecked(cell));
  return (
    !isRoot(question.metric) &&
    (labelAmong(question) !== null || rateBehind(question.metric).among.length === OUTCOMES.length) &&
    (roles.length === 0 || (roles.join() === "prediction" && cases.every(isKnown)))
  );
}

/** Tango's interval for a rate. For a mean it is Student's, with one unseen case that differs by the column's whole range. */
function meanOfCases(
  cases: readonly PairedCase[],
  { metric, alpha }: Question,
  column: Summed | null,
): Point {
  const { of } = rateBehind(metric);
  const read = ({ cell, tally }: CaseRows) =>
    of.includes(trueOutcome(cell)) ? amountsIn(tally, column?.index).sum : 0;
  const differences = cases.map((each) => ({ count: each.count, difference: differenceIn(each, read) }));
  if (!column) return pairedDifference(differences, alpha);
  const all = totalOf(
    differences.map(({ count, difference }) => ({
      tally: { ...unweighted(count), moments: [momentsAt(difference, unweighted(count))] },
    })),
  );
  const most = column.extremes.greatest - column.extremes.least;
  return meanOf(amountsIn(all, 0), { low: -most, high: most }, alpha);
}

/** Where it can, puts the interval by cases in place of that by clusters. Under `--cluster` both must hold. */
function withCaseInterval(
  known: ProxyEstimator,
  cases: readonly PairedCase[],
  { whole: table, counts, spec }: Pairing,
): ProxyEstimator {
  return {
    ...known,
    gap(group, reference, question) {
      const gap = known.gap(group, reference, question);
      const column = summedFor(question.metric, table, counts);
      const isSummed = isRate(question.metric) || column !== null;
      if (gap.difference.kind !== "estimated" || !isSummed || !isMeanOfCases(table, cases, question))
        return gap;
      const { value, low, high } = meanOfCases(cases, question, column);
      if (!spec.cluster) return { ...gap, difference: estimated({ value, low, high }) };
      const ends = {
        low: Math.min(low, gap.difference.low),
        high: Math.max(high, gap.difference.high ?? Infinity),
      };
      return { ...gap, difference: estimated({ value, ...ends }) };
    },
  };
}

interface Pairing {
  /** The table as it was counted. */
  readonly whole: Table;
  readonly counts: Counts;
  readonly spec: Spec;
  /** Sets a table's blanks aside, as they were for the unpaired estimator. */
  readonly prepare: (table: Table) => Table;
  /** The cases that lack a variant or a value take their worst case, as they must for a pass. */
  readonly isAtWorst: boolean;
}

/** `unpaired` still answers for one group alone. */
export function withPairs(unpaired: ProxyEstimator, pairing: Pairing): ProxyEstimator {
  const { whole, counts, spec, prepare, isAtWorst } = pairing;
  const placeOf = ({ name }: GroupCounts) => whole.groups.findIndex((each) => sameName(each.name, name));
  const pairedFor = memo(
    ([places, where]: readonly [readonly number[], Question]) => {
      const sorted = sortedCases(whole, places, where);
      const [cases, aside] = isAtWorst ? [sorted.sound, sorted.unsound] : [sorted.complete, []];
      const table = prepare(tableOfCases(whole, places, where, { cases, aside }));
      const [group = table.ungrouped, reference = table.ungrouped] = places.map(
        (place) => table.groups[place],
      );
      const estimator = estimatorFor(table, counts, spec, (known) => withCaseInterval(known, cases, pairing));
      return { pair: [group, reference] as const, estimator, flips: flipsIn(whole, sorted) };
    },
    ([places, where]) =>
      JSON.stringify([places, where.stratum, where.band, METRICS[where.metric].needs, labelAmong(where)]),
  );
  const paired = (groups: readonly GroupCounts[], question: Question) =>
    pairedFor([groups.map(placeOf), question]);
  return {
    ...unpaired,
    gap(group, reference, question) {
      const { pair, estimator, flips } = paired([group, reference], question);
      const values = pair.map((side) => estimator.metric(side, question).estimate);
      const gap =
        flips.complete > 0 ? estimator.gap(...pair, question) : undefinedGap("no case has both variants");
      return { ...gap, pairs: { ...flips, values }, ...(!spec.cluster && { widening: undefined }) };
    },
    pooled(group, reference, question) {
      const { pair, estimator } = paired([group, reference], question);
      return estimator.pooled(...pair, question);
    },
  };
}
