// The corrected estimate, for any proxy or several at once: double sampling with post-stratification.

import { memo } from "../../collections/memo.js";
import { sameName } from "../../counts/cells.js";
import type { GroupCounts, Table } from "../../counts/table.js";
import type { Question } from "../../fairness/estimator.js";
import { isMean, METRICS } from "../../fairness/metrics.js";
import {
  gapInfluence,
  rateBehind,
  type SummedColumns,
  statisticOf,
  summedFor,
} from "../../fairness/statistics.js";
import type { Accounts, SpanPair } from "../../inference/contrast.js";
import { correlationOf, type Influence, linearise } from "../../inference/influence.js";
import { asIfAllChecked, correctedSpan, denominatorMass } from "../../inference/rate-limits.js";
import type { Interval } from "../../stats/interval.js";
import { farther } from "../../stats/jackknife.js";
import type { Span } from "../../stats/span.js";
import { errorInflation } from "../clusters/discount.js";
import { hasInferredGroup, termsOf, type Where } from "../partition.js";
import { type ArmRows, type CorrectedArm, clusteredArm, postStrataOf, spanFor } from "./arm.js";
import { correlationBetween, withEveryGroup } from "./correlation.js";
import { withShares } from "./nested-shares.js";
import {
  candidatesFor,
  isCheckedFor,
  jointParts,
  outcomeReader,
  readerFor,
  rolesIn,
  rowsFor,
} from "./parts.js";
import { rowsOf, sampledBy } from "./post-stratify.js";
import { bandReaders, missesBands } from "./split-by-bands.js";

/** Spans are those of the statistic, before any root is taken. Null means that no row could count in it. */
export interface Correction {
  /** The rows that were checked for every proxied variable that the question needs, by default in all groups. */
  checkedRows(where: Where, groups?: readonly GroupCounts[]): number;
  /** Whether some kinds of row have no such checked row, and so take their worst case. */
  uncovered(where: Where, groups?: readonly GroupCounts[]): boolean;
  span(group: GroupCounts, question: Question): Span | null;
  contrast(group: GroupCounts, reference: GroupCounts, question: Question): Accounts | null;
  /** On the difference. It is null where some rows take their worst case. */
  influence(group: GroupCounts, reference: GroupCounts, question: Question): Influence | null;
  /** A contrast of rates, had every row been checked and shown the same shares. */
  ifAllChecked(group: GroupCounts, reference: GroupCounts, question: Question): SpanPair | null;
  /** The weight among which the metric is taken. */
  denominator(group: GroupCounts, question: Question): Interval;
}

/** A group, what is asked of it, and the group that it will be compared with, if any. */
type Pairing = readonly [group: GroupCounts, question: Question, partner?: GroupCounts];

/** Where `clusterAlpha` is given, the limits allow for the cells' buckets, and test at that level how errors cluster. */
export function correctionOf(table: Table, columns: SummedColumns, clusterAlpha?: number): Correction {
  const inferred = hasInferredGroup(table);
  /** Two inferred groups draw on the same rows, unless an exact attribute of an intersection parts them. */
  const drawingTogether = (group: GroupCounts, partner?: GroupCounts) =>
    inferred && partner && sameName(group.name.slice(1), partner.name.slice(1))
      ? [group, partner].sort((first, second) => (String(first.name) < String(second.name) ? -1 : 1))
      : [group];
  /** Metrics that need the same columns sort the rows in the same way. */
  const sortingOf = ([group, { metric, stratum, band }, partner]: Pairing) =>
    JSON.stringify([
      METRICS[metric].needs,
      isMean(metric),
      stratum,
      band,
      drawingTogether(group, partner).map(({ name }) => name),
    ]);
  const sorted = memo(([group, question, partner]: Pairing) => {
    const groups = drawingTogether(group, partner);
    const parts = jointParts(table, groups, question);
    const design = memo<void, ReturnType<ArmRows["design"]>>(() =>
      postStrataOf(parts, readerFor(table, group, question).hasBoth),
    );
    const smoothed = memo<void, ReturnType<ArmRows["design"]>>(() =>
      withEveryGroup(
        postStrataOf(parts, () => true),
        groups,
        question.stratum,
      ),
    );
    return { parts, design, smoothed, isShared: groups.length > 1 };
  }, sortingOf);
  const sharesOf = memo(
    (pairing: Pairing) =>
      withShares(sorted(pairing).parts, readerFor(table, pairing[0], pairing[1]), pairing[1].alpha),
    (pairing) => JSON.stringify([sortingOf(pairing), pairing[0].name, pairing[1].alpha]),
  );
  const keyOf = (pairing: Pairing) => JSON.stringify([sortingOf(pairing), pairing[0].name, pairing[1]]);

  const armOf = memo((pairing: Pairing): CorrectedArm | null => {
    const [group, question] = pairing;
    const column = summedFor(question.metric, table, columns);
    const statistic = statisticOf(question.metric, outcomeReader(table, group, question), column);
    const rows = { ...sorted(pairing), reader: readerFor(table, group, question), statistic, column };
    const span = column
      ? spanFor(rows, question)
      : correctedSpan(sharesOf(pairing), termsOf(rateBehind(question.metric)));
    return span && { ...rows, span };
  }, keyOf);

  const discountOf = memo((group: GroupCounts) =>
    errorInflation(rowsFor(table, [group]).checked, clusterAlpha ?? 1),
  );
  const withClusters = memo((pairing: Pairing) => {
    const [[group, question], arm] = [pairing, armOf(pairing)];
    const clustered = arm && clusterAlpha !== undefined && clusteredArm(arm, question);
    return clustered
      ? { ...clustered, discounted: spanFor(arm, question, discountOf(group)) ?? arm.span }
      : null;
  }, keyOf);

  function contrast(group: GroupCounts, reference: GroupCounts, question: Question): Accounts | null {
    const pairings: [Pairing, Pairing] = [
      [group, question, reference],
      [reference, question, group],
    ];
    const [own, other] = pairings.map(armOf);
    if (!own || !other) return null;
    const { isShared, design, smoothed } = sorted(pairings[0]);
    const correlation = isShared ? correlationBetween(own, other, own.column ? design() : smoothed()) : 0;
    const byRows = { own: own.span, other: other.span, correlation };
    const [first, second] = pairings.map(withClusters);
    if (!first && !second) return [byRows];
    const account = (key: "discounted" | "jackknifed" | "unseen", correlation: number) => ({
      own: first?.[key] ?? own.span,
      other: second?.[key] ?? other.span,
      correlation,
    });
    const across = (end: keyof Interval, opposite: keyof Interval) =>
      first && second
        ? (correlationOf(first.influence[end], second.influence[opposite], { byCluster: true }) ?? 0)
        : -1;
    return [
      byRows,
      account("discounted", correlation),
      account("jackknifed", Math.min(across("low", "high"), across("high", "low"))),
      account("unseen", 0),
    ];
  }

  const checkedIn = memo(
    ([where, groups]: readonly [Where, readonly GroupCounts[]]) => {
      const roles = rolesIn(table, where);
      const { cells, checked } = candidatesFor(table, groups, where);
      const usable = checked.filter(isCheckedFor(roles));
      const reached = new Set(usable.map(sampledBy));
      return {
        rows: rowsOf(usable),
        uncovered:
          roles.length > 0 &&
          (cells.some((cell) => !reached.has(sampledBy(cell))) ||
            missesBands({ cells, checked: usable }, bandReaders(table, roles))),
      };
    },
    ([where, groups]) =>
      JSON.stringify([
        rolesIn(table, where),
        isMean(where.metric),
        where.stratum,
        where.band,
        groups.map(({ name }) => name.slice(Number(inferred))),
      ]),
  );

  return {
    checkedRows: (where, groups = table.groups) => checkedIn([where, groups]).rows,
    uncovered: (where, groups = table.groups) =>
      groups.some((group) => checkedIn([where, [group]]).uncovered),
    span(group, question) {
      const [arm, clustered] = [armOf([group, question]), withClusters([group, question])];
      if (!arm || !clustered) return arm?.span ?? null;
      return farther(arm.span, clustered.discounted, clustered.jackknifed, clustered.unseen);
    },
    contrast,
    influence(group, reference, question) {
      const arms = [armOf([group, question, reference]), armOf([reference, question, group])];
      return gapInfluence(
        question.metric,
        arms.map((arm) =>
          arm && arm.span.least === arm.span.greatest ? linearise(arm.statistic, arm.design()) : null,
        ),
      );
    },
    ifAllChecked(group, reference, question) {
      const spanOf = (one: GroupCounts, partner: GroupCounts) =>
        correctedSpan(
          asIfAllChecked(sharesOf([one, question, partner]), question.alpha),
          termsOf(rateBehind(question.metric)),
        );
      const [own, other] = [spanOf(group, reference), spanOf(reference, group)];
      return own && other && { own, other };
    },
    denominator: (group, question) =>
      denominatorMass(sharesOf([group, question]), termsOf(rateBehind(question.metric))),
  };
}
