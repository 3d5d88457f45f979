// The corrected estimate, for any proxy or several at once: double sampling with post-stratification.

import { memo, once } from "../../collections/memo.js";
import { sameName } from "../../counts/cells.js";
import type { GroupCounts, Table } from "../../counts/table.js";
import type { Question } from "../../fairness/estimator.js";
import { isMean, METRICS } from "../../fairness/metrics.js";
import { rangeOfColumn, rateBehind, type SummedColumns, summedFor } from "../../fairness/statistics.js";
import type { Accounts, SpanPair } from "../../inference/contrast.js";
import { correlationOf, type Linearised, linearise } from "../../inference/influence.js";
import { asIfAllChecked, correctedSpan, denominatorMass } from "../../inference/rate-limits.js";
import type { Interval } from "../../stats/interval.js";
import { farther } from "../../stats/jackknife.js";
import type { Span } from "../../stats/span.js";
import { errorInflation } from "../clusters/discount.js";
import { hasInferredGroup, termsOf, type Where } from "../partition.js";
import { type Clustering, clusteredSpans, clusteringIn, postStrataOf, spanFor } from "./arm.js";
import { correlationBetween, withEveryGroup, withMissedMembers } from "./correlation.js";
import { withShares } from "./nested-shares.js";
import { checkedFor, isCheckedFor, readerFor, rolesIn, rowsFor, statisticFor } from "./parts.js";
import { rowsOf } from "./post-stratify.js";
import { sampledParts, sortedStrata } from "./sorted-rows.js";

/** Spans are those of the statistic, before any root is taken. Null means that no row could count in it. */
export interface Correction {
  /** The rows that were checked for every proxied variable that the question needs, by default in all groups. */
  checkedRows(where: Where, groups?: readonly GroupCounts[]): number;
  /** Whether some kinds of row have no such checked row, and so take their worst case. */
  uncovered(where: Where, groups?: readonly GroupCounts[]): boolean;
  span(group: GroupCounts, question: Question): Span | null;
  contrast(group: GroupCounts, reference: GroupCounts, question: Question): Accounts | null;
  /** Each group's estimate with its influence, over the kinds of row that were checked. */
  linearised(group: GroupCounts, reference: GroupCounts, where: Where): (Linearised | null)[];
  /** A contrast of rates, had every row been checked and shown the same shares. */
  ifAllChecked(group: GroupCounts, reference: GroupCounts, question: Question): SpanPair | null;
  /** The weight among which the metric is taken. */
  denominator(group: GroupCounts, question: Question): Interval;
}

/** A group, what is asked of it, and the group that it will be compared with, if any. */
type Pairing = readonly [group: GroupCounts, where: Where, partner?: GroupCounts];

/** Where `clusterAlpha` is given, the limits allow for the cells' buckets, and test at that level how errors cluster. */
export function correctionOf(table: Table, columns: SummedColumns, clusterAlpha?: number): Correction {
  const inferred = hasInferredGroup(table);
  /** Two inferred groups draw on the same rows, unless an exact attribute of an intersection parts them. */
  const drawingTogether = (group: GroupCounts, partner?: GroupCounts): [GroupCounts, ...GroupCounts[]] => {
    if (!inferred || !partner || !sameName(group.name.slice(1), partner.name.slice(1))) return [group];
    return String(group.name) < String(partner.name) ? [group, partner] : [partner, group];
  };
  /** Metrics that need the same columns sort the rows in the same way. */
  const sortingOf = ([group, { metric, stratum, band }, partner]: Pairing) =>
    JSON.stringify([
      METRICS[metric].needs,
      isMean(metric),
      stratum,
      band,
      drawingTogether(group, partner).map(({ name }) => name),
    ]);
  const sorted = memo(([group, where, partner]: Pairing) => {
    const groups = drawingTogether(group, partner);
    const parts = once(() => sampledParts(table, groups, where, { isAddedUp: true }));
    const design = once(() =>
      postStrataOf(
        sampledParts(table, groups, where, { isAddedUp: false }),
        readerFor(table, group, where).hasBoth,
      ),
    );
    const smoothed = once(() =>
      withEveryGroup(
        postStrataOf(parts(), () => true),
        groups,
        where.stratum,
      ),
    );
    const sharesOf = memo((member: GroupCounts) => withShares(parts(), readerFor(table, member, where)));
    return { design, smoothed, sharesOf, isShared: groups.length > 1 };
  }, sortingOf);
  const discountOf = memo((group: GroupCounts) =>
    errorInflation(rowsFor(table, [group]).checked, clusterAlpha ?? 1),
  );

  /** A question is asked at several levels, so all that is the same at each is worked out once. */
  const armOf = memo(
    (pairing: Pairing) => {
      const [group, where] = pairing;
      const { metric } = where;
      const { design, sharesOf } = sorted(pairing);
      const column = summedFor(metric, table, columns);
      const statistic = statisticFor(table, group, where, column);
      const reader = readerFor(table, group, where);
      const rows = { metric, design, shares: () => sharesOf(group), reader, statistic, column };
      let clustering: Clustering | null | undefined;
      const at = memo((alpha: number) => {
        const span = spanFor(rows, alpha);
        if (span && clusterAlpha !== undefined) clustering ??= clusteringIn(rows, span);
        if (!span || !clustering) return span && { span, clustered: null };
        const spans = clusteredSpans(span, clustering, rangeOfColumn(column), alpha);
        return {
          span,
          clustered: { ...spans, discounted: spanFor(rows, alpha, discountOf(group)) ?? span, clustering },
        };
      });
      const ifAllChecked = memo((alpha: number) =>
        correctedSpan(asIfAllChecked(rows.shares()(alpha), alpha), termsOf(rateBehind(metric))),
      );
      return { rows, at, ifAllChecked, correlations: new Map<object, number>() };
    },
    (pairing) => JSON.stringify([sortingOf(pairing), pairing[0].name, pairing[1].metric]),
  );
  const armsOf = (group: GroupCounts, reference: GroupCounts, where: Where) =>
    [armOf([group, where, reference]), armOf([reference, where, group])] as const;

  function contrast(group: GroupCounts, reference: GroupCounts, question: Question): Accounts | null {
    const [ownArm, otherArm] = armsOf(group, reference, question);
    const [own, other] = [ownArm.at(question.alpha), otherArm.at(question.alpha)];
    if (!own || !other) return null;
    const { isShared, design, smoothed } = sorted([group, question, reference]);
    let correlation = 0;
    if (isShared) {
      const arms = [
        [ownArm.rows, own.span],
        [otherArm.rows, other.span],
      ] as const;
      const seen =
        ownArm.correlations.get(otherArm) ??
        correlationBetween(arms, ownArm.rows.column ? design() : smoothed());
      ownArm.correlations.set(otherArm, seen);
      correlation = withMissedMembers(seen, own.span, other.span);
    }
    const byRows = { own: own.span, other: other.span, correlation };
    const [first, second] = [own.clustered, other.clustered];
    if (!first && !second) return [byRows];
    const account = (key: "discounted" | "jackknifed" | "unseen", correlation: number) => ({
      own: first?.[key] ?? own.span,
      other: second?.[key] ?? other.span,
      correlation,
    });
    const across = (end: keyof Interval, opposite: keyof Interval) =>
      first && second
        ? (correlationOf(first.clustering[end], second.clustering[opposite], { byCluster: true }) ?? 0)
        : -1;
    return [
      byRows,
      account("discounted", correlation),
      account("jackknifed", Math.min(across("low", "high"), across("high", "low"))),
      account("unseen", 0),
    ];
  }

  type Asked = readonly [Where, readonly GroupCounts[]];
  const askedKey = ([where, groups]: Asked) =>
    JSON.stringify([
      rolesIn(table, where),
      isMean(where.metric),
      where.stratum,
      where.band,
      groups.map(({ name }) => name.slice(Number(inferred))),
    ]);
  const checkedRows = memo(
    ([where, groups]: Asked) =>
      rowsOf(checkedFor(table, groups, where).filter(isCheckedFor(rolesIn(table, where)))),
    askedKey,
  );
  const isUncovered = memo(([where, groups]: Asked) => {
    const roles = rolesIn(table, where);
    const strata =
      roles.length > 0
        ? groups.flatMap((group) => sortedStrata(table, group, where, { roles, known: roles }))
        : [];
    return strata.some(({ pieces }) => pieces.some(({ checked }) => checked.length === 0));
  }, askedKey);

  return {
    checkedRows: (where, groups = table.groups) => checkedRows([where, groups]),
    uncovered: (where, groups = table.groups) => groups.some((group) => isUncovered([where, [group]])),
    span(group, question) {
      const { span = null, clustered } = armOf([group, question]).at(question.alpha) ?? {};
      return span && clustered
        ? farther(span, clustered.discounted, clustered.jackknifed, clustered.unseen)
        : span;
    },
    contrast,
    linearised: (group, reference, where) =>
      armsOf(group, reference, where).map(({ rows }) => linearise(rows.statistic, rows.design())),
    ifAllChecked(group, reference, question) {
      const [own, other] = armsOf(group, reference, question).map((arm) => arm.ifAllChecked(question.alpha));
      return own && other ? { own, other } : null;
    },
    denominator: (group, question) =>
      denominatorMass(
        armOf([group, question]).rows.shares()(question.alpha),
        termsOf(rateBehind(question.metric)),
      ),
  };
}
