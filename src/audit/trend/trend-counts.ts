// The whole trend, as a pure function of counts whose cells have periods.

import version from "generated:version";
import { isDoubt } from "../../counts/clean/doubts.js";
import { type Control, pacedMap } from "../../counts/query/control.js";
import type { Counts } from "../../counts/table.js";
import { judge, judgedMetrics, lacksTolerance, toleranceOf } from "../../fairness/verdict.js";
import type { TrendSpec } from "../../spec/commands/trend.js";
import { availableCriteria, checkBands, checkMetrics } from "../criteria.js";
import { leadMetrics } from "../main-gaps.js";
import { toSettleTrend } from "../settle/trend.js";
import { isJudged, type Subject, subjectsOf } from "../subject.js";
import { clusterSummary, proxyQuality } from "../summaries.js";
import { verdictsOf } from "../verdict/by-criterion.js";
import { doubting, reversedScore } from "../verdict/reversed-score.js";
import { driftOf, usableIn } from "./drift.js";
import { fittedValues } from "./fitted-values.js";
import { gateOf, spentOnRun } from "./gate.js";
import { trendNotices } from "./notices.js";
import type { CountedPeriod, GapName, PeriodComparison, Trend, TrendResult } from "./result.js";
import { type Observation, type Series, seriesOf } from "./series.js";

/** The gaps to follow, and the levels that let their statements hold together. */
export function planTrend(counts: Counts, periods: readonly CountedPeriod[], spec: TrendSpec) {
  checkBands(counts, spec);
  checkMetrics(counts, spec);
  availableCriteria(counts, spec.criterion ?? []);
  const subjects = subjectsOf(counts, spec);
  const present = subjects.flatMap(({ metrics }) => metrics.map((metric) => ({ metric })));
  const metrics = leadMetrics({ comparisons: present, spec, proxies: counts.proxies });
  // A period whose rows were all skipped is followed too, or the one before it would be taken for the latest.
  const places = periods.flatMap(({ status }, place) => (status === "empty" ? [] : [place]));
  const all = seriesOf(subjects, { places, metrics, steadyPrecision: spec.steadyPrecision === true }).sort(
    (one, other) => metrics.indexOf(one.question.metric) - metrics.indexOf(other.question.metric),
  );
  const judged = all.filter(
    ({ question: { metric } }) => judgedMetrics(spec).includes(metric) && !lacksTolerance(spec, metric),
  );
  const alpha = 1 - spec.confidence;
  // A gate is run again and again, so its alarms and its findings of drift share what this run may spend.
  const ofRun = spentOnRun(alpha, places.length) / 2;
  return {
    subjects,
    all,
    judged,
    drift: {
      alpha: (spec.gate ? ofRun : alpha) / all.length,
      periodAlpha: alpha / (all.length * places.length),
    },
    gate: { alpha, alarm: ofRun },
  };
}

export async function trendCounts(
  counts: Counts,
  periods: readonly CountedPeriod[],
  spec: TrendSpec,
  control?: Control,
): Promise<Omit<TrendResult, "every" | "periodsFrom">> {
  const map = pacedMap(control);
  const { subjects, all, judged, drift, gate } = planTrend(counts, periods, spec);
  const names = periods.map(({ period }) => period);
  const { latest, decidingPairs, pairs } = gateOf(judged, names, counts, gate);
  const followed = [...all, ...decidingPairs];
  // A deciding pair was picked from many, so its intervals allow for them all.
  const levelsOf = (series: Series) => {
    const share = decidingPairs.includes(series) ? judged.length / pairs : 1;
    return { alpha: drift.alpha * share, periodAlpha: drift.periodAlpha * share };
  };
  const doubtful = counts.warnings.some(isDoubt);

  const comparisons = periods.map((): PeriodComparison[] => []);
  for (const series of followed) {
    const large = series.observations.filter(({ subject, group }) =>
      isJudged(subject, group, series.question.stratum),
    );
    const passed = latest.get(series)?.verdict === "within" ? series.observations.at(-1) : undefined;
    await map(large, (each) => {
      const found = comparisonOf(series, each, levelsOf(series).periodAlpha);
      const isUnfounded = found.verdict === "within" && (doubtful || each.borrowsChecks);
      const verdict = each === passed ? "within" : isUnfounded ? "undefined" : found.verdict;
      comparisons[each.place]?.push({ ...found, verdict });
    });
  }
  const trends = await map(followed, (series): Trend => {
    const moved = driftOf(series, names, levelsOf(series));
    const used = usableIn(series.observations, drift.periodAlpha);
    const start = moved.moved === "shift" ? names.indexOf(moved.shift?.period ?? "") : null;
    return {
      ...nameOfGap(series),
      ...moved,
      ...fittedValues(series, used, moved.moved === "drift" ? "line" : start),
      latest: latest.get(series) ?? null,
    };
  });
  const deciding = trends.flatMap((trend) =>
    trend.latest ? [{ ...trend, ...trend.latest, pooled: false }] : [],
  );
  const reversed = reversedScore(subjects.flatMap(areasOf), spec);
  const { verdict, reason } = verdictsOf(doubting(counts, reversed, spec.scoreDirection), deciding, spec);
  return {
    schemaVersion: 1,
    version,
    verdict,
    reason,
    toSettle: verdict === "inconclusive" ? toSettleTrend(judged, gate, periods.at(-1)?.rows ?? 0) : null,
    moved: trends.some(({ moved }) => moved !== null),
    tolerance: toleranceOf(spec),
    trends,
    periods: periods.map((period, place) => ({ ...period, comparisons: comparisons[place] ?? [] })),
    ...trendNotices(
      { counts, subjects, all, periods, spec, periodAlpha: drift.periodAlpha, reversed },
      trends,
    ),
    rows: counts.rows,
    values: counts.values,
    cutoffs: counts.cutoffs,
    proxies: counts.proxies,
    clusters: clusterSummary(counts, comparisons.flat()),
    proxyQuality: await proxyQuality(counts, spec, map),
    raters: counts.raters,
    spec,
    inputs: counts.inputs,
  };
}

/** Each group's AUC over all the periods. */
function areasOf({ table, estimator, metrics, spec }: Subject) {
  const question = { metric: "auc", stratum: null, band: null, alpha: 1 - spec.confidence } as const;
  return metrics.includes("auc")
    ? table.groups.map((group) => estimator.metric(group, question).estimate)
    : [];
}

function nameOfGap({ subject, group, question: { metric, stratum, band } }: Series): GapName {
  return {
    ...subject.scope,
    group: group.name,
    reference: subject.reference.name,
    stratum: stratum?.name ?? null,
    band: band === null ? null : (subject.counts.score?.bands[band] ?? null),
    metric,
  };
}

function comparisonOf(
  series: Series,
  { gap, values, atWorst }: Observation,
  alpha: number,
): PeriodComparison {
  const [{ spec }, { metric }] = [series.subject, series.question];
  const { difference, ratio, proxy, widening } = gap(alpha);
  const [groupValue, referenceValue] = values();
  const alone = gap(1 - spec.confidence);
  const tolerance = toleranceOf(spec, metric);
  const verdict = judge({ difference, ratio }, tolerance);
  const holds = verdict !== "within" || judge(atWorst() ?? alone, tolerance) === "within";
  return {
    ...nameOfGap(series),
    groupValue,
    referenceValue,
    difference,
    ratio,
    confidence: 1 - alpha,
    differenceAlone: alone.difference,
    ratioAlone: alone.ratio,
    verdict: lacksTolerance(spec, metric) ? "undefined" : holds ? verdict : "inconclusive",
    ...(proxy && { proxy }),
    ...(widening !== undefined && { widening }),
  };
}
