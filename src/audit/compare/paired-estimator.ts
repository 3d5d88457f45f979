// Reads a gap, or one group's own value, under two models, and how it changed.

import { memo } from "../../collections/memo.js";
import { sum } from "../../collections/sum.js";
import { type Estimate, undefinedBecause } from "../../fairness/estimate.js";
import type { Question } from "../../fairness/estimator.js";
import { isMean } from "../../fairness/metrics.js";
import { type ClusteredPoint, clusteredDifference } from "../../inference/clustered-point.js";
import type { ProxyAnswer } from "../../proxy/answer.js";
import { isEstimated } from "../../proxy/grounds.js";
import { bearsOn, hasInferredGroup } from "../../proxy/partition.js";
import type { Interval } from "../../stats/interval.js";
import { clamp, type Span } from "../../stats/span.js";
import { CHANGE_SCALES, changeBetween, estimateOnScale, sizeChangeWithin, spanOnScale } from "./change.js";
import { type ChangeQuestion, type EstimatedTable, type ModelPair, partsFinder } from "./parts.js";
import type { BeforeAndAfter, GapBeforeAndAfter } from "./result.js";

interface Answer extends ProxyAnswer {
  readonly estimate: Estimate;
  readonly span: Span | null;
  readonly clustered?: ClusteredPoint;
}

/** The parts of a clustered answer's error, unless blanks have widened it. */
const errorPartsOf = ({ clustered, span }: Answer) =>
  clustered?.low === span?.low && clustered?.high === span?.high ? clustered : undefined;

/** The two models' own answers, which carry whatever a proxy adds. */
export interface ModelAnswers {
  readonly answers: readonly [before: ProxyAnswer, after: ProxyAnswer];
}

export interface PairedEstimator {
  value(asked: ChangeQuestion): BeforeAndAfter & ModelAnswers;
  gap(asked: ChangeQuestion): GapBeforeAndAfter & ModelAnswers;
}

export function pairedEstimator(pair: ModelPair): PairedEstimator {
  const partsFor = partsFinder(pair);
  // Estimators keep the reference's side of a question, if it is asked with the same object.
  const sameQuestion = memo(
    (question: Question) => question,
    (question) => JSON.stringify(question),
  );

  function answerOf({ table, estimator }: EstimatedTable, { places, on, ...rest }: ChangeQuestion): Answer {
    const [group = table.ungrouped, reference] = places.map((place) => table.groups[place ?? -1]);
    const question = sameQuestion(rest);
    if (!reference) {
      const answer = estimator.metric(group, question);
      return { ...answer, span: spanOnScale(answer.estimate, CHANGE_SCALES[on]) };
    }
    const gap = estimator.gap(group, reference, question);
    const bounds = on === "difference" ? gap.proxy?.bounds : null;
    const span = spanOnScale(gap[on], CHANGE_SCALES[on], bounds);
    // What blanks could do to one model's gap does not cancel against the other's, as sampling error does.
    const { least = 0, greatest = 0 } = gap.shift?.[on] ?? {};
    const moved = span && {
      ...span,
      least: clamp(span.least + Math.min(0, least), span),
      greatest: clamp(span.greatest + Math.max(0, greatest), span),
    };
    return { ...gap, estimate: gap[on], span: moved };
  }

  /** One group's answer does not say what it rests on, but without checked rows it is no estimate. */
  const isEstimate = ({ proxy }: Answer, asked: ChangeQuestion) => {
    const { table } = pair.after;
    if (proxy) return isEstimated(proxy);
    const inferred = hasInferredGroup(table);
    const sources = table.groups.filter((_, place) => inferred || asked.places.includes(place));
    return !bearsOn(table, asked) || sources.some(({ checked }) => checked.some(({ complete }) => complete));
  };

  /** Whatever the true labels are, accuracy changes only on rows where the models disagree. The limit is set so strictly that it adds little to the chance of a miss. */
  function furthestChange(disagreeing: EstimatedTable, asked: ChangeQuestion): number {
    const question = { ...asked, metric: "selectionRate", alpha: asked.alpha / 20 } as const;
    return sum(
      asked.places,
      (place) => answerOf(disagreeing, { ...question, places: [place ?? -1] }).span?.high ?? 1,
    );
  }

  /** Where the paired parts have no answer, the two models' own intervals still give one. */
  function differenceAt(asked: ChangeQuestion, before: Span, after: Span, estimates: boolean): Interval {
    const { tables, metric, correlation, atMost } = partsFor(asked, estimates);
    if (tables[0] === pair.after) {
      const { low, high } = changeBetween(after, before, estimates ? correlation() : -1);
      const most = atMost && !estimates ? furthestChange(atMost, asked) : Infinity;
      return { low: Math.max(low, -most), high: Math.min(high, most) };
    }
    const answers = tables.flatMap((table) => (table ? answerOf(table, { ...asked, metric }) : []));
    const spans = answers.map(({ span }) => span);
    const [first, second] = spans;
    if (!first || spans.includes(null)) return changeBetween(after, before, -1);
    if (!second) return first;
    const [gained, lost] = answers.map(errorPartsOf);
    if (gained && lost) return clusteredDifference(gained, lost, asked.alpha);
    return changeBetween(
      first,
      second,
      answers.every((each) => isEstimate(each, asked)) ? correlation() : -1,
    );
  }

  /** Both models' answers, and the intervals of their difference and their sum unless either is undefined. */
  function read(asked: ChangeQuestion) {
    const [before, after] = [answerOf(pair.before, asked), answerOf(pair.after, asked)];
    if (!before.span || !after.span) return { before, after, intervals: null };
    const estimates = isEstimate(before, asked) && isEstimate(after, asked);
    const intervals = {
      difference: differenceAt(asked, before.span, after.span, estimates),
      // Two models' gaps mostly err together, so little is lost by taking it that they always do.
      total: { low: before.span.low + after.span.low, high: before.span.high + after.span.high },
    };
    return { before, after, intervals };
  }

  const onScale = ({ value }: Estimate, { on }: ChangeQuestion) => CHANGE_SCALES[on].to(value ?? Number.NaN);
  /** The largest size that one value or gap can have. */
  const mostOf = ({ metric, on }: ChangeQuestion) => (on === "ratio" || isMean(metric) ? Infinity : 1);

  function value(asked: ChangeQuestion): BeforeAndAfter & ModelAnswers {
    const { before, after, intervals } = read(asked);
    const own = { before: before.estimate, after: after.estimate, answers: [before, after] as const };
    if (!intervals) {
      const [model, { estimate }] = before.span ? ["new model", after] : ["old model", before];
      const reason = estimate.kind === "undefined" ? estimate.reason : "";
      return {
        ...own,
        change: undefinedBecause(before.span || after.span ? `under the ${model}, ${reason}` : reason),
      };
    }
    const change = onScale(own.after, asked) - onScale(own.before, asked);
    const most = mostOf(asked) * asked.places.length;
    return { ...own, change: estimateOnScale(intervals.difference, change, CHANGE_SCALES[asked.on], most) };
  }

  return {
    value,
    gap(asked) {
      const found = value(asked);
      if (found.change.kind === "undefined") return { ...found, sizeChange: found.change };
      // The change in size rests on two intervals, which share its chance of missing.
      const { intervals } = read({ ...asked, alpha: asked.alpha / 2 });
      const within = intervals
        ? sizeChangeWithin(intervals.difference, intervals.total)
        : { low: -Infinity, high: Infinity };
      const size = Math.abs(onScale(found.after, asked)) - Math.abs(onScale(found.before, asked));
      return { ...found, sizeChange: estimateOnScale(within, size, CHANGE_SCALES[asked.on], mostOf(asked)) };
    },
  };
}
