// Widens any estimator's answers by the worst case of its table's blanks.

import { memo } from "../../collections/memo.js";
import { sum } from "../../collections/sum.js";
import { sameName } from "../../counts/cells.js";
import { inRole } from "../../counts/layout/roles.js";
import type { Cell, Counts, GroupCounts, Table } from "../../counts/table.js";
import type { ValueWithBlanks } from "../../fairness/blanks.js";
import { gapAtWorst, pullOf, pulls, shifted, valueAtWorst } from "../../fairness/blanks.js";
import { bounded, estimated, intervalOf } from "../../fairness/estimate.js";
import type { Gap, Question } from "../../fairness/estimator.js";
import { isRoot, rangeOfMetric } from "../../fairness/statistics.js";
import type { ProxyAnswer } from "../../proxy/answer.js";
import type { ProxyEstimator } from "../../proxy/estimator.js";
import { hasInferredGroup } from "../../proxy/partition.js";
import type { Span } from "../../stats/span.js";

/** The blanks that may be the group's. Under an inferred group, that is all but those known to be another's. */
export function blanksOf(table: Table, { name, blanks = [] }: GroupCounts): readonly Cell[] {
  if (!hasInferredGroup(table)) return blanks;
  const mayBelong = ({ proxies, exactParts }: Cell) =>
    (inRole(proxies, "group")?.truth ?? name[0]) === name[0] &&
    (exactParts === undefined || sameName(exactParts, name.slice(1)));
  return [...table.groups, table.ungrouped].flatMap((holder) => holder.blanks?.filter(mayBelong) ?? []);
}

export function withWorstCase(known: ProxyEstimator, table: Table, counts: Counts): ProxyEstimator {
  const blanksIn = memo((group: GroupCounts) => blanksOf(table, group));
  const sideOf = memo((question: Question) =>
    memo(
      (group: GroupCounts): ValueWithBlanks => ({
        estimate: known.metric(group, question).estimate,
        among: known.denominator(group, question),
        pull: pullOf(blanksIn(group), question),
        range: rangeOfMetric(question.metric, table, counts),
        isRoot: isRoot(question.metric),
      }),
    ),
  );
  const bearOn = (groups: readonly GroupCounts[], question: Question) =>
    groups.some((group) => pulls(pullOf(blanksIn(group), question)));

  /** The ratio of the numbers selected rises by the group's blanks, and falls by the reference's. */
  function countsAtWorst(gap: Gap, groups: readonly GroupCounts[], question: Question): Gap {
    const [own, other] = groups.map((group) => {
      const { raising, lowering } = pullOf(blanksIn(group), question);
      const { low, high } = known.denominator(group, question);
      return { low: Math.log1p(lowering.top / high) || 0, high: Math.log1p(raising.top / low) || 0 };
    });
    if (!own || !other) return gap;
    const [low, high] = [own.low - other.high, own.high - other.low];
    const ratio = shifted(gap.ratio, { low, least: low, greatest: high, high }, "ratio", {
      low: 0,
      high: Infinity,
    });
    const asDifference = (times: number | null) => (times === null ? 1 : (times - 1) / (times + 1));
    const ends = { low: asDifference(ratio.low ?? 0), high: asDifference(ratio.high) };
    return {
      ratio,
      difference:
        ratio.value === null ? bounded(ends) : estimated({ value: asDifference(ratio.value), ...ends }),
    };
  }

  function gap(group: GroupCounts, reference: GroupCounts, question: Question): Gap & ProxyAnswer {
    const found = known.gap(group, reference, question);
    if (!bearOn([group, reference], question)) return found;
    if (question.metric === "numberSelected")
      return { ...found, ...countsAtWorst(found, [group, reference], question) };
    const sides = [sideOf(question)(group), sideOf(question)(reference)] as const;
    return withBoundsMoved(gapAtWorst(found, sides, question.alpha));
  }

  return {
    ...known,
    gap,
    metric(group, question) {
      const found = known.metric(group, question);
      if (!bearOn([group], question)) return found;
      return { ...found, estimate: valueAtWorst(sideOf(question)(group), question.alpha) };
    },
    pooled(group, reference, question) {
      const found = known.pooled(group, reference, question);
      const pair = [group, reference];
      if (!bearOn(pair, question) || !intervalOf(found.difference)) return found;
      // Each stratum moves by its own blanks, and counts by its share of the rows.
      const strata = counts.strata.map((stratum) => {
        const inner = { ...question, stratum };
        const sizes = table.groups.map(sideOf(inner));
        const size = sum(
          sizes,
          ({ among, pull }) => among.high + Math.max(pull.raising.top, pull.lowering.bottom),
        );
        return { size, shift: gap(group, reference, inner).shift };
      });
      const total = sum(strata, ({ size }) => size);
      const shiftOn = (on: "difference" | "ratio"): Span => {
        const mean = (end: keyof Span) =>
          sum(strata, ({ size, shift }) => size * (shift?.[on][end] ?? 0) || 0) / total;
        return { low: mean("low"), least: mean("least"), greatest: mean("greatest"), high: mean("high") };
      };
      const { low, high } = rangeOfMetric(question.metric, table, counts);
      const shift = { difference: shiftOn("difference"), ratio: shiftOn("ratio") };
      return withBoundsMoved({
        ...found,
        shift,
        difference: shifted(found.difference, shift.difference, "difference", {
          low: low - high,
          high: high - low,
        }),
        ratio: intervalOf(found.ratio)
          ? shifted(found.ratio, shift.ratio, "ratio", { low: 0, high: Infinity })
          : found.ratio,
      });
    },
  };
}

/** A proxy's bounds, and the tipping point of its naive verdict, were worked out without the blanks. */
function withBoundsMoved<G extends Gap & ProxyAnswer>(gap: G): G {
  const { proxy, shift, difference } = gap;
  if (!proxy || !shift) return gap;
  const { low = -Infinity, high = Infinity } = intervalOf(difference) ?? {};
  const bounds = proxy.bounds && {
    low: Math.max(low, proxy.bounds.low + shift.difference.least),
    high: Math.min(high, proxy.bounds.high + shift.difference.greatest),
  };
  const isSlight = shift.difference.greatest - shift.difference.least < 0.005;
  return {
    ...gap,
    proxy: { ...proxy, bounds, sharp: false, tippingPoint: isSlight ? proxy.tippingPoint : null },
  };
}
