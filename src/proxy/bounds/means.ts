// A mean with no checked rows. A row whose amount lies a share f of the way along its column's range counts as f of a
// yes and 1 − f of a no. The mean is then a rate, and has a rate's bounds. Its sampling error errs wide, since no
// amounts vary more than those at the two ends.

import { memo } from "../../collections/memo.js";
import type { Cell, Counts, GroupCounts, Table } from "../../counts/table.js";
import { NO_MOMENTS } from "../../counts/tally.js";
import { contrastOf } from "../../fairness/contrast.js";
import type { Estimate } from "../../fairness/estimate.js";
import { isMean, type MetricName, RATES, type RateName } from "../../fairness/metrics.js";
import { asMetric, isRoot, rangeOfColumn, summedFor } from "../../fairness/statistics.js";
import { amountsIn } from "../../inference/statistic.js";
import type { Spec } from "../../spec/commands/audit.js";
import type { Interval } from "../../stats/interval.js";
import { clamp, type Span, spanDifference } from "../../stats/span.js";
import { mapGroups } from "../clusters/folds.js";
import {
  boundsOf,
  type GroupPair,
  givesBounds,
  isEstimated,
  joinGrounds,
  type ProxyKnowledge,
  type RateQuestion,
} from "../grounds.js";
import { hasInferredGroup, hasJudge } from "../partition.js";
import { ANY } from "../quality/quality.js";
import { clampedSpan, poolable } from "./joint/contrast.js";

/** The rate that is taken among the same rows as a mean. For a mean of the selected, the decision becomes the label. */
const RATE_AMONG: Partial<Record<MetricName, RateName>> = {
  meanScorePositive: "truePositiveRate",
  meanScoreNegative: "falsePositiveRate",
  meanOutcomeSelected: "truePositiveRate",
};

/** A cell's yes and its no. The yes keeps the sums of the shares f, which a regression needs. */
function yesAndNo(cell: Cell, amount: number, { low, high }: Interval): Cell[] {
  const { tally } = cell;
  const [sums, width] = [amountsIn(tally, amount), high - low];
  const share = clamp((sums.sum / sums.weight - low) / width, ANY);
  const weightedShare = clamp((sums.weightedSum / sums.weightSquared - low) / width, ANY);
  const scatter = sums.weightedSquares - 2 * low * sums.weightedSum + low ** 2 * sums.weightSquared;
  const moments = {
    ...NO_MOMENTS,
    sum: share * sums.weight,
    weightedSum: weightedShare * sums.weightSquared,
    weightedSquares: scatter / width ** 2,
  };
  return [true, false].flatMap((prediction) => {
    const [part, squaredPart] = prediction ? [share, weightedShare] : [1 - share, 1 - weightedShare];
    const products = tally.products && {
      weighted: tally.products.weighted.map((value) => part * value),
      squared: tally.products.squared.map((value) => squaredPart * value),
    };
    const own = {
      rows: part * tally.rows,
      weight: part * tally.weight,
      weightSquared: squaredPart * tally.weightSquared,
      heaviest: tally.heaviest,
      moments: [prediction ? moments : NO_MOMENTS],
      products,
    };
    return own.weight > 0 ? { ...cell, prediction, tally: own } : [];
  });
}

function stretched(estimate: Estimate, factor: number): Estimate {
  if (estimate.kind === "undefined") return estimate;
  const ends = { low: factor * estimate.low, high: estimate.high && factor * estimate.high };
  return estimate.kind === "bounded"
    ? { ...estimate, ...ends }
    : { ...estimate, ...ends, value: factor * estimate.value };
}

/** `ofRates`, with bounds on the means that checked rows do not correct. `build` gives the knowledge of another table. */
export function withBoundedMeans(
  ofRates: ProxyKnowledge,
  table: Table,
  counts: Counts,
  spec: Spec,
  build: (table: Table, spec: Spec) => ProxyKnowledge,
): ProxyKnowledge {
  // The other assumptions are about decisions, and say nothing of an amount.
  const stated = {
    ...spec,
    diagonal: undefined,
    closeness: undefined,
    residual: undefined,
    independence: hasInferredGroup(table) ? spec.independence : undefined,
  };

  const asRate = memo((metric: MetricName) => {
    const column = summedFor(metric, table, counts);
    const range = rangeOfColumn(column);
    const ofSelected = metric === "meanOutcomeSelected";
    const hasLabelProxy = table.proxies.some(({ of }) => of === "label");
    if (!column || range.low >= range.high || hasJudge(table) || (ofSelected && hasLabelProxy)) return null;
    const shares = mapGroups({ ...table, hasPrediction: true }, (group) => ({
      ...group,
      cells: group.cells.flatMap((cell) =>
        yesAndNo(ofSelected ? { ...cell, label: cell.prediction } : cell, column.index, range),
      ),
      // Rows that were checked elsewhere still measure the proxy's quality.
      checked: group.checked.filter(({ complete }) => !complete),
    }));
    const known = build(shares, stated);
    const name = RATE_AMONG[metric] ?? "selectionRate";
    const asked = (question: RateQuestion) => ({ ...question, metric: name, rate: RATES[name] });
    const own = (group: GroupCounts) => shares.groups[table.groups.indexOf(group)] ?? shares.ungrouped;
    const pairOf = (pair: GroupPair): GroupPair => [own(pair[0]), own(pair[1])];
    const width = range.high - range.low;
    const amountAt = (share: number) => range.low + share * width;
    const amounts = ({ low, least, greatest, high }: Span): Span => ({
      low: amountAt(low),
      least: amountAt(least),
      greatest: amountAt(greatest),
      high: amountAt(high),
    });
    return { known, asked, own, pairOf, width, amounts };
  });
  const rateFor = ({ metric }: RateQuestion) => (isMean(metric) ? asRate(metric) : null);

  function spansOf(pair: GroupPair, question: RateQuestion) {
    const rate = rateFor(question);
    if (!rate) return null;
    const [shares, asked] = [rate.pairOf(pair), rate.asked(question)];
    const [own, other] = shares.map((group) => rate.known.span(group, asked));
    const spans =
      own && other && poolable({ own, other, correlation: rate.known.correlation(shares, asked) });
    return spans && { ...spans, own: rate.amounts(spans.own), other: rate.amounts(spans.other) };
  }

  return {
    ...ofRates,
    /** A mean's basis is "nothing" wherever its bounds would be the whole range. */
    grounds(groups, question) {
      const plain = ofRates.grounds(groups, question);
      if (!isMean(question.metric) || plain.every(isEstimated)) return plain;
      const rate = rateFor(question);
      const grounds = rate?.known.grounds(groups.map(rate.own), rate.asked(question)) ?? [];
      const saysSomething = (group: GroupCounts) => {
        const span = rate?.known.span(rate.own(group), rate.asked(question));
        return span && span.greatest - span.least < 1;
      };
      const isBounded = grounds.every((each) => each.basis !== "nothing" && !isEstimated(each));
      return isBounded && groups.some(saysSomething)
        ? grounds
        : plain.map((each) => ({ ...each, basis: "nothing" }));
    },
    span(group, question) {
      const rate = rateFor(question);
      if (!rate) return ofRates.span(group, question);
      const span = rate.known.span(rate.own(group), rate.asked(question));
      return span && rate.amounts(clampedSpan(span));
    },
    correlation: (pair, question) =>
      spansOf(pair, question)?.correlation ?? ofRates.correlation(pair, question),
    gap(pair, question) {
      const [rate, spans] = [rateFor(question), spansOf(pair, question)];
      if (!rate) return ofRates.gap(pair, question);
      const [shares, asked] = [rate.pairOf(pair), rate.asked(question)];
      const found = rate.known.gap(shares, asked);
      if (!found || !spans) return null;
      const [own, other] = [asMetric(question.metric, spans.own), asMetric(question.metric, spans.other)];
      const areBounds = givesBounds(joinGrounds(rate.known.grounds(shares, asked)));
      const { difference, ratio } = contrastOf(own, other, { ...spans, areBounds });
      return {
        ...found,
        difference: isRoot(question.metric) ? difference : stretched(found.difference, rate.width),
        ratio,
        bounds: boundsOf(spanDifference(own, other)),
        sharp: false,
      };
    },
  };
}
