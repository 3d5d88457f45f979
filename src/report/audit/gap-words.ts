// How one comparison is named, and how several are drawn.

import type { AuditResult, Comparison, OutcomeComparison, Scope } from "../../audit/result.js";
import type { Estimate } from "../../fairness/estimate.js";
import { isMean, type MetricName } from "../../fairness/metrics.js";
import { judgedMetrics, lacksTolerance, type Tolerance, toleranceOf } from "../../fairness/verdict.js";
import type { ProxyDetail } from "../../proxy/detail.js";
import type { Spec } from "../../spec/commands/audit.js";
import { counted, listOf, nameOf } from "../../spec/phrases.js";
import { gapAxis, pairName } from "../change-words.js";
import { type IntervalChart, type Mark, toleranceBand } from "../charts/chart.js";
import { measureTitle, type Words } from "../plain-words.js";
import { lowerFirst, toleranceText, type Unit, verdictEntry } from "../wording.js";

export function placeText({ stratum, pooled, band }: OutcomeComparison): string {
  return [pooled ? "all strata, pooled" : stratum && nameOf(stratum), band && `score ${band}`]
    .filter(Boolean)
    .join(", ");
}

export function whatText(comparison: OutcomeComparison, words?: Words): string {
  const inside = [placeText(comparison), comparison.class && `class ${comparison.class}`].filter(Boolean);
  return measureTitle(comparison.metric, words) + (inside.length > 0 ? ` (${inside.join(", ")})` : "");
}

/** One gap among others, with its model where they have several. */
export function gapName(comparison: OutcomeComparison, all: readonly Scope[]): string {
  const model = all.some((each) => each.model !== comparison.model) ? `, under ${comparison.model}` : "";
  return `${pairName(comparison)}: ${lowerFirst(whatText(comparison))}${model}`;
}

/** Beside a named criterion, other named metrics are only shown. A pooled gap never decides. */
export function countsInVerdict({ metric, pooled }: OutcomeComparison, spec: Spec): boolean {
  const named = judgedMetrics(spec);
  return !pooled && !lacksTolerance(spec, metric) && (named.length === 0 || named.includes(metric));
}

/** Null for a gap that the audit's verdict does not count, and for a pass that it does not grant. */
export function verdictShown(gap: Omit<Comparison, "pValue">, { spec, verdict }: AuditResult) {
  const isWithheld = gap.verdict === "within" && verdict === "undefined";
  return countsInVerdict(gap, spec) && !isWithheld ? verdictEntry(gap.verdict) : null;
}

export function gapUnit({ metric }: Pick<Comparison, "metric">, { on }: Pick<Tolerance, "on">): Unit {
  return on === "ratio" ? "ratio" : isMean(metric) ? "signed" : "points";
}

/** The tolerances that judge some metrics: one for rates and one for mean scores, unless ratios are judged. */
export function tolerancesText(spec: Spec, metrics: readonly MetricName[]): string {
  const texts = metrics.map((metric) => {
    const tolerance = toleranceOf(spec, metric);
    return toleranceText(tolerance, gapUnit({ metric }, tolerance));
  });
  return listOf([...new Set(texts)], "or");
}

export function naiveOf({ proxy }: OutcomeComparison, { on }: Pick<Tolerance, "on">): Estimate | undefined {
  const naive = on === "ratio" ? proxy?.naiveRatio : proxy?.naive;
  return naive?.kind === "undefined" ? undefined : naive;
}

export function gapMarks(comparison: Comparison, tolerance: Tolerance): Mark[] {
  const naive = naiveOf(comparison, tolerance);
  const truth: Mark = { series: "true", estimate: comparison[tolerance.on] };
  return naive ? [{ series: "naive", estimate: naive }, truth] : [truth];
}

export function basisText({ basis, checkedRows, checkedItems }: ProxyDetail): string {
  const checked = checkedItems
    ? `a sample of ${counted(checkedItems, "checked item")}`
    : counted(checkedRows, "checked row");
  return {
    nothing: "Bounds, with nothing checked or assumed",
    overall: "Bounds from the proxy's overall quality",
    stated: "Bounds from the proxy's stated quality",
    calibrated: "Bounds, assuming that the probabilities are right",
    residual: "Bounds, assuming the stated residual",
    independence: "Estimated, assuming independence",
    measured: `Bounds from ${checked}`,
    corrected: `Corrected by ${checked}`,
    full: "From the true column, known for every row",
  }[basis];
}

export const scopeKey = ({ attribute, model, class: name }: Scope) =>
  JSON.stringify([attribute, model, name]);

/** The attribute, with the model where the audit has several. */
export function scopeText(scope: Scope, all: readonly Scope[]): string {
  const several = all.some(({ model }) => model !== scope.model);
  const parts = [
    nameOf(scope.attribute),
    several && `model ${scope.model}`,
    scope.class && `class ${scope.class}`,
  ];
  return parts.filter(Boolean).join(" · ");
}

/** The comparisons must share a unit. With `words`, each measure is named in them. */
export function gapChart(
  comparisons: readonly Comparison[],
  tolerance: Tolerance,
  words?: Words,
): IntervalChart {
  const unit = comparisons[0] ? gapUnit(comparisons[0], tolerance) : "points";
  const several = comparisons.some(({ model }) => model !== comparisons[0]?.model);
  return {
    kind: "intervals",
    unit,
    axis: gapAxis(unit),
    band: toleranceBand(tolerance, unit),
    legend: comparisons.some((each) => naiveOf(each, tolerance))
      ? { naive: "Taking the proxy at its word", true: "The true gap" }
      : { true: "The gap, with its interval" },
    rows: comparisons.map((comparison) => ({
      label: pairName(comparison),
      detail: (several ? `${comparison.model}: ` : "") + whatText(comparison, words),
      verdict: verdictEntry(comparison.verdict),
      marks: gapMarks(comparison, tolerance),
    })),
  };
}
