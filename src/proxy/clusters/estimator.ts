// Makes any estimator that reads through a proxy allow for clusters, without knowing how it works.

import { memo } from "../../collections/memo.js";
import { naiveCounts } from "../../counts/cells.js";
import { inRole } from "../../counts/layout/roles.js";
import type { Counts, GroupCounts, Table } from "../../counts/table.js";
import { totalOf } from "../../counts/tally.js";
import {
  type Bucketed,
  bucketSizes,
  effectiveClusters,
  withUnseenClusters,
} from "../../fairness/clustered.js";
import { bucketedConfusionIn } from "../../fairness/confusion.js";
import { withWidening } from "../../fairness/contrast.js";
import { type Estimate, intervalOf } from "../../fairness/estimate.js";
import { type Estimator, type Gap, NO_SAMPLING_ERROR, type Question } from "../../fairness/estimator.js";
import { denominatorOf, exactEstimator, rangeOfMetric } from "../../fairness/exact.js";
import { judge, toleranceOf } from "../../fairness/verdict.js";
import type { Spec } from "../../spec/commands/audit.js";
import { type Span, spanDifference, spanRatio } from "../../stats/span.js";
import type { ProxyAnswer } from "../answer.js";
import { checkedAlone } from "../corrected/checked-only.js";
import { widthShares } from "../corrected/width.js";
import type { ProxyDetail } from "../detail.js";
import type { ProxyEstimator } from "../estimator.js";
import { type Note, warningNote } from "../notes.js";
import { bearsOn } from "../partition.js";
import { checkedDiscount, rowDiscount } from "./discount.js";
import { everyGroupIn, foldedTable, mapGroups } from "./folds.js";
import { endsOf, jackknifed, linearScale, RATIO_SCALE, type Resampling, stretched } from "./widen.js";

const UNCLUSTERED_CHECKS = warningNote(
  "checked-rows-unclustered",
  "Some checked rows came without their cluster, so they are taken to be independent. If several share one, add the --cluster column to the --validation file, or match its rows by --id.",
);

const contradictionsIn = ({ notes = [] }: ProxyAnswer) =>
  notes.filter((note) => "warning" in note && note.warning.code === "contradicted").length;

/** An estimator for a changed copy of `table`, which is asked about the groups of `table` itself. */
function onCopy<More>(table: Table, copy: Table, build: (copy: Table) => Estimator<More>): Estimator<More> {
  const estimator = build(copy);
  const places = new Map(table.groups.map((group, place) => [group, copy.groups[place]]));
  const own = (group: GroupCounts) => places.get(group) ?? group;
  return {
    metric: (group, question) => estimator.metric(own(group), question),
    gap: (group, reference, question) => estimator.gap(own(group), own(reference), question),
    pooled: (group, reference, question) => estimator.pooled(own(group), own(reference), question),
  };
}

/**
 * Each end of an interval is the farthest of four: the one by rows, the one with the checked rows discounted, the
 * jackknife's, and as far as a few unseen clusters would move it. `build` is given only tables without buckets.
 */
export function clusteredEstimator(
  table: Table,
  counts: Counts,
  spec: Spec,
  build: (table: Table) => ProxyEstimator,
): ProxyEstimator {
  const folded = foldedTable(table);
  const merged = folded.without(null);
  const testAlpha = 1 - spec.confidence;
  const [fewerChecked, fewerRows] = [checkedDiscount(table, testAlpha), rowDiscount(table, testAlpha)];
  const byRows = onCopy(table, merged, build);
  const cautious = onCopy(table, fewerChecked(merged), build);
  /** Only this one may find a statement contradicted, since chance moves clustered rows farther. */
  const lenient = onCopy(table, fewerChecked(fewerRows(merged)), build);
  const replicate = memo((fold: number | null) =>
    fold === null ? lenient : onCopy(table, fewerChecked(fewerRows(folded.without(fold))), build),
  );
  const exact = exactEstimator(table, counts);
  const believed = memo(naiveCounts);
  const naive = onCopy(table, mapGroups(table, believed), (copy) => exactEstimator(copy, counts));
  const errorless = memo((question: Question) => ({ ...question, alpha: NO_SAMPLING_ERROR }));

  const isInferred = table.proxies.some(({ of }) => of === "group");
  const checked = everyGroupIn(table).flatMap((group) => group.checked);
  const notes: Note[] = checked.some(({ bucket }) => bucket === undefined) ? [UNCLUSTERED_CHECKS] : [];

  /** The rows that a group's figure seems to rest on: its denominator by the proxy's word, and any known members. */
  function rowsBehind(group: GroupCounts, { metric, stratum, band }: Question): readonly Bucketed[] {
    const members = checked.filter(({ proxies }) => inRole(proxies, "group")?.truth === group.name[0]);
    const seeming = denominatorOf(bucketedConfusionIn(believed(group), stratum, band), metric);
    const everyone = () => everyGroupIn(table).flatMap(({ cells }) => cells);
    const unseeming = members.filter(({ proxies }) => inRole(proxies, "group")?.reading !== group.name[0]);
    return (
      [[...seeming, ...unseeming], group.cells].find((cells) => bucketSizes(cells).size > 1) ??
      (isInferred ? everyone() : group.cells)
    );
  }

  /** A group's weight in each fold, and its bounds with room for the clusters that the sample may have missed. */
  const armOf = memo((question: Question) =>
    memo((group: GroupCounts) => {
      const rows = rowsBehind(group, question).filter(({ bucket }) => bucket !== undefined);
      const seen = endsOf(replicate(null).metric(group, errorless(question)).estimate);
      const clusters = effectiveClusters(bucketSizes(rows), totalOf(rows));
      const range = rangeOfMetric(question.metric, table, counts);
      const span: Span | null =
        seen && clusters > 0
          ? {
              least: seen.low,
              greatest: seen.high,
              ...withUnseenClusters(seen, range, clusters, question.alpha),
            }
          : null;
      return {
        span,
        sizes: bucketSizes(rows.map(({ bucket, tally }) => ({ bucket: folded.foldOf(bucket), tally }))),
      };
    }),
  );

  /** The answer by rows, unless it finds a contradiction that clusters explain. */
  function standing<A extends ProxyAnswer>(answer: A, ofLenient: () => A): A {
    return contradictionsIn(answer) > 0 && contradictionsIn(ofLenient()) < contradictionsIn(answer)
      ? ofLenient()
      : answer;
  }

  const alone = memo(checkedAlone);

  /** The checked rows alone need no proxy, so they are clustered as any exact rows are, if each has its cluster. */
  function checkedOnlyGap(groups: readonly GroupCounts[], question: Question): Estimate | null {
    const [group, reference] = groups.map((each) => alone(each));
    return group && reference && notes.length === 0 ? exact.gap(group, reference, question).difference : null;
  }

  function gapOf<G extends Gap>(
    ask: <More>(estimator: Estimator<More>, question: Question) => G & More,
    groups: readonly GroupCounts[],
    question: Question,
  ): G & ProxyAnswer {
    const { alpha, metric } = question;
    const plain = ask(byRows, question);
    if (!plain.proxy) return ask(exact, question);
    const loose = ask(lenient, question);
    const answer = standing(plain, () => loose);
    const detail = answer.proxy ?? plain.proxy;
    const without = memo((fold: number | null) => ask(replicate(fold), errorless(question)));
    const arms = groups.map(armOf(question));
    const [own, other] = arms.map(({ span }) => span);
    const { low, high } = rangeOfMetric(metric, table, counts);
    const differences = linearScale({ low: low - high, high: high - low });

    const widened = (
      estimate: Estimate,
      pick: (gap: Gap & ProxyAnswer) => Estimate | null | undefined,
      scale = differences,
      unseen?: Span | null | false,
    ) =>
      jackknifed(estimate, {
        scale,
        alpha,
        arms: arms.map(({ sizes }) => sizes),
        without: (fold) => pick(without(fold)),
        leastReach: unseen ? reachOf(unseen, scale) : null,
      });
    const figures = (): Gap => {
      if (detail.basis === "full" && !isInferred && answer.difference.kind !== "undefined")
        return ask(exact, question);
      const careful = detail.checkedRows > 0 ? ask(cautious, question) : answer;
      return {
        difference: stretched(
          widened(
            answer.difference,
            (gap) => gap.difference,
            differences,
            own && other && spanDifference(own, other),
          ),
          intervalOf(careful.difference),
        ),
        ratio: stretched(
          widened(
            answer.ratio,
            (gap) => gap.ratio,
            RATIO_SCALE,
            own && other && other.greatest > 0 && spanRatio(own, other),
          ),
          intervalOf(careful.ratio),
        ),
      };
    };
    const { difference, ratio } = figures();
    const tolerance = toleranceOf(spec, metric);
    const naiveGap =
      detail.naive.kind === "undefined"
        ? { difference: detail.naive, ratio: detail.naiveRatio }
        : ask(naive, question);
    const naiveVerdict = judge(naiveGap, tolerance);
    // A tipping point says how far a verdict holds, so it too must come from rows that count for less.
    const tipping = loose.proxy?.naiveVerdict === naiveVerdict ? loose.proxy : null;
    const shortcuts = (["weighted", "regression"] as const).flatMap((key) => {
      const estimate = detail[key];
      return estimate ? [[key, widened(estimate, ({ proxy }) => proxy?.[key])]] : [];
    });
    const proxy: ProxyDetail = {
      ...detail,
      ...Object.fromEntries(shortcuts),
      checkedOnly: detail.checkedOnly && checkedOnlyGap(groups, question),
      naive: naiveGap.difference,
      naiveRatio: naiveGap.ratio,
      naiveVerdict,
      tippingPoint: tipping?.tippingPoint ?? null,
      ...("residualTippingPoint" in detail && {
        residualTippingPoint: loose.proxy?.residualTippingPoint ?? null,
      }),
      width:
        judge({ difference, ratio }, tolerance) === "inconclusive"
          ? widthShares(difference, intervalOf(naiveGap.difference), detail.basis === "full")
          : null,
    };
    return withWidening(
      { ...answer, difference, ratio, proxy, notes: [...(answer.notes ?? []), ...notes] },
      plain,
    );
  }

  return {
    gap: (group, reference, question) =>
      gapOf((estimator, asked) => estimator.gap(group, reference, asked), [group, reference], question),
    pooled: (group, reference, question) =>
      gapOf((estimator, asked) => estimator.pooled(group, reference, asked), [group, reference], question),
    metric(group, question) {
      if (!bearsOn(table, question)) return exact.metric(group, question);
      const answer = standing(byRows.metric(group, question), () => lenient.metric(group, question));
      const { span, sizes } = armOf(question)(group);
      const scale = linearScale(rangeOfMetric(question.metric, table, counts));
      const estimate = jackknifed(answer.estimate, {
        scale,
        alpha: question.alpha,
        arms: [sizes],
        without: memo((fold: number | null) => replicate(fold).metric(group, errorless(question)).estimate),
        leastReach: span && reachOf(span, scale),
      });
      return {
        ...answer,
        estimate: stretched(estimate, intervalOf(cautious.metric(group, question).estimate)),
      };
    },
  };
}

function reachOf({ least, greatest, low, high }: Span, { to }: Resampling["scale"]) {
  return { down: to(least) - to(low), up: to(high) - to(greatest) };
}
