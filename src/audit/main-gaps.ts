// Which comparisons a reader should see first, and what to do next.

import { sum } from "../collections/sum.js";
import { enters } from "../counts/layout/roles.js";
import type { Estimate } from "../fairness/estimate.js";
import { intervalOf, undefinedBecause } from "../fairness/estimate.js";
import type { Outcome } from "../fairness/metrics.js";
import { isMean, isRate, MEANS, METRICS, type MetricName, OUTCOMES, RATES } from "../fairness/metrics.js";
import { judgedMetrics, toleranceOf } from "../fairness/verdict.js";
import { NEEDS_CHECKED } from "../proxy/notes.js";
import { commandLine } from "../spec/command-line.js";
import { PLAN_OPTIONS } from "../spec/commands/command-options.js";
import { NEEDS_CHECKED_TO_ADJUST } from "./adjust/estimator.js";
import { decides } from "./comparisons.js";
import type { AuditResult, Comparison, GroupResult } from "./result.js";
import { passes } from "./verdict/rule.js";

type Numbers = Pick<AuditResult, "comparisons" | "groups" | "spec" | "proxies">;

/** The metrics that were named, or that the named criteria rest on; or else the few that most audits turn on. */
export function leadMetrics({
  comparisons,
  spec,
  proxies: [proxy],
}: Pick<Numbers, "spec" | "proxies"> & {
  readonly comparisons: readonly Pick<Comparison, "metric">[];
}): MetricName[] {
  const present = new Set(comparisons.map(({ metric }) => metric));
  const usual: MetricName[][] = [
    [...judgedMetrics(spec), ...(spec.metric ?? [])],
    [
      proxy && !enters(proxy.of, METRICS.selectionRate.needs, true) ? [] : (["selectionRate"] as const),
      ["falsePositiveRate", "falseNegativeRate", "precision"] as const,
    ].flat(),
    ["calibration"],
    ["meanError", "meanAbsoluteError", "rootMeanSquaredError", "meanPrediction"],
  ];
  const metrics =
    usual.map((list) => list.filter((metric) => present.has(metric))).find((list) => list.length > 0) ?? [];
  return [
    ...new Set(
      spec.classes && !spec.criterion && !spec.metric && present.has("accuracy")
        ? ["accuracy" as const, ...metrics]
        : metrics,
    ),
  ];
}

/** How far an interval keeps from no gap at all. Under a proxy, the naive one counts too: it is what others would report. */
function certainSize({ difference, proxy }: Comparison): number {
  const sizes = [difference, ...(proxy ? [proxy.naive] : [])]
    .map(intervalOf)
    .map((interval) => (interval ? Math.max(interval.low, -interval.high) : -1));
  return Math.max(...sizes);
}

const URGENCY = ["exceeds", "inconclusive", "undefined", "within"];

export function byUrgency(first: Comparison, second: Comparison): number {
  return (
    URGENCY.indexOf(first.verdict) - URGENCY.indexOf(second.verdict) ||
    certainSize(second) - certainSize(first)
  );
}

const placeKey = (
  { attribute, model, class: name, stratum }: Comparison | GroupResult,
  group: readonly string[],
) => JSON.stringify([attribute, model, name, stratum, group]);

/** Finds the two groups of a comparison. */
export function groupFinder(
  groups: readonly GroupResult[],
): (comparison: Comparison) => (GroupResult | undefined)[] {
  const byPlace = new Map(groups.map((entry) => [placeKey(entry, entry.group), entry]));
  return (comparison) =>
    [comparison.group, comparison.reference].map((name) => byPlace.get(placeKey(comparison, name)));
}

/** About how many of a group's rows a metric is measured among. */
export function rowsAmong(
  { size, confusion, metrics, bands }: GroupResult,
  { metric, band }: Pick<Comparison, "metric" | "band">,
): number {
  if (band !== null) return bands.find((each) => each.band === band)?.size ?? 0;
  const among: readonly Outcome[] = isRate(metric)
    ? RATES[metric].among
    : isMean(metric)
      ? MEANS[metric].among
      : OUTCOMES;
  if (among.length === OUTCOMES.length) return size;
  const rowsOf = (outcomes: readonly Outcome[]) => sum(outcomes, (outcome) => confusion?.[outcome] ?? 0);
  // The confusion matrix leaves out rows with no label.
  if (confusion && rowsOf(OUTCOMES) >= size) return rowsOf(among);
  const isByLabel = among.includes("tp") === among.includes("fn");
  const rate = metrics[isByLabel ? "baseRate" : "selectionRate"] ?? undefinedBecause("");
  const { low = 0, high = 1 } = intervalOf(rate) ?? {};
  const share = (confusion && rate.value) ?? (low + high) / 2;
  return size * (among.includes("tp") ? share : 1 - share);
}

/** A gap in errors cannot be explained by a gap in true outcomes, so it says more than one in the others. */
const isOfErrors = ({ metric }: Comparison) =>
  metric === "falsePositiveRate" || metric === "falseNegativeRate";

/** The result as a reader sees it: with the deciding pairs among the comparisons, each at the interval that decided it. */
export function asDecided<Result extends Pick<AuditResult, "comparisons" | "decidingPairs" | "spec">>(
  result: Result,
): Result {
  const { confidence } = result.spec;
  const comparisons = [...result.comparisons, ...result.decidingPairs].map((each) =>
    each.verdict === "within"
      ? { ...each, difference: each.differenceAlone, ratio: each.ratioAlone, confidence }
      : each,
  );
  return { ...result, comparisons, decidingPairs: [] };
}

/** The comparisons of the lead metrics that verdicts rest on. The first is the surest gap that touches most people. */
export function leadComparisons(result: Numbers): Comparison[] {
  const [metrics, judged] = [leadMetrics(result), judgedMetrics(result.spec)];
  const stratified = result.groups.some(({ stratum }) => stratum !== null);
  const groupsOf = groupFinder(result.groups);
  const ranked = result.comparisons
    .filter((comparison) => metrics.includes(comparison.metric) && decides(comparison, stratified))
    .map((comparison) => {
      const size = certainSize(comparison);
      const tolerance = toleranceOf(result.spec, comparison.metric);
      const people = Math.min(
        ...groupsOf(comparison).map((group) => (group ? rowsAmong(group, comparison) : 0)),
      );
      // Means are in different units, so they keep the order in which they are listed.
      const order = isMean(comparison.metric)
        ? metrics.indexOf(comparison.metric)
        : Number(!isOfErrors(comparison)) + Number(comparison.metric === "numberSelected");
      const rank = [
        Number(!judged.includes(comparison.metric)),
        URGENCY.indexOf(comparison.verdict),
        // A gap whose own interval is inside the tolerance is not what stopped the pass.
        Number(
          passes(tolerance.on === "ratio" ? comparison.ratioAlone : comparison.differenceAlone, tolerance),
        ),
        Number(size <= 0),
        order,
        size > 0 ? -size * people : -people,
      ];
      return { comparison, rank };
    });
  return ranked
    .sort(
      (one, other) =>
        one.rank.map((value, index) => value - (other.rank[index] ?? 0)).find((step) => step !== 0) ?? 0,
    )
    .map(({ comparison }) => comparison);
}

const FIRST_BUDGET = 1000;

const lacksChecks = (difference: Estimate) =>
  difference.kind === "undefined" && [NEEDS_CHECKED, NEEDS_CHECKED_TO_ADJUST].includes(difference.reason);

/** The `plan` command for an audit that checking more rows could settle. */
export function nextCommand(result: Omit<AuditResult, "nextCommand">): string | null {
  const { spec, verdict, rows, look, clusters } = result;
  const open = leadComparisons(asDecided(result)).filter(
    ({ verdict: own, proxy, metric, difference }) =>
      proxy &&
      proxy.basis !== "full" &&
      (own === "inconclusive" ? metric !== "numberSelected" : lacksChecks(difference)),
  );
  if (open.length === 0 || verdict === "exceeds" || !spec.input || spec.count || spec.model) return null;
  const checked = Math.max(
    ...open.map(({ proxy }) =>
      proxy?.basis === "corrected" ? (proxy.checkedItems ?? proxy.checkedRows) : 0,
    ),
  );
  const ids = clusters && String(clusters.columns) === spec.id ? clusters.count : rows.used;
  const doubled = Math.ceil((2 * Math.max(checked, look?.budget ?? 0)) / 100) * 100;
  // The plan stops as soon as it is sure, so its budget is the larger of the amounts that may be needed.
  const more = (result.toSettle?.needs ?? []).flatMap((need) => (need.rows === 0 && need.labels) || []);
  const forecast = more.length > 0 ? Math.max(checked, look?.budget ?? 0) + Math.max(...more) : null;
  const isUnderWay = look !== null && !look.isLast;
  const budget = isUnderWay
    ? look.budget
    : Math.min(100_000, ids, forecast ?? Math.max(FIRST_BUDGET, doubled));
  const waves = spec.validation?.length ?? 0;
  return commandLine("plan", spec.input, PLAN_OPTIONS, {
    ...spec,
    // A plan can build only on checked rows that are matched by id.
    validation: spec.id ? spec.validation : undefined,
    id: spec.id ?? "ID_COLUMN",
    budget,
    untilSure: !isUnderWay || look.untilSure || undefined,
    out: waves > 0 ? `to-check-${waves + 1}.csv` : "to-check.csv",
  });
}
