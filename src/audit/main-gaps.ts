// Which comparisons an estimator should see first, and what to do next.

import { enters } from "../counts/layout/roles.js";
import { CRITERIA } from "../fairness/criteria.js";
import { intervalOf } from "../fairness/estimate.js";
import { isRate, METRICS, type MetricName } from "../fairness/metrics.js";
import { commandLine } from "../spec/command-line.js";
import { PLAN_OPTIONS } from "../spec/commands/command-options.js";
import { decides } from "./comparisons.js";
import type { AuditResult, Comparison } from "./result.js";

type Numbers = Pick<AuditResult, "comparisons" | "groups" | "spec" | "proxy">;

/** The metrics of the named criteria, or else the few that most audits turn on. */
export function leadMetrics({ comparisons, spec, proxy }: Numbers): MetricName[] {
  const present = new Set(comparisons.map(({ metric }) => metric));
  const usual: MetricName[][] = [
    spec.criterion?.flatMap((name) => CRITERIA[name].metrics) ?? [],
    [
      proxy && !enters(proxy.of, METRICS.selectionRate.needs, true) ? [] : (["selectionRate"] as const),
      ["falsePositiveRate", "truePositiveRate", "precision"] as const,
    ].flat(),
    ["calibration"],
  ];
  const metrics =
    usual.map((list) => list.filter((metric) => present.has(metric))).find((list) => list.length > 0) ?? [];
  return [
    ...new Set(
      spec.classes && !spec.criterion && present.has("accuracy")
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

/** The comparisons of the lead metrics that verdicts rest on, the most pressing first. */
export function leadComparisons(result: Numbers): Comparison[] {
  const metrics = leadMetrics(result);
  const stratified = result.groups.some(({ stratum }) => stratum !== null);
  return result.comparisons
    .filter((comparison) => metrics.includes(comparison.metric) && decides(comparison, stratified))
    .sort(byUrgency);
}

const FIRST_BUDGET = 1000;

/** The `plan` command for an audit that checking more rows could settle. */
export function nextCommand(result: Omit<AuditResult, "nextCommand">): string | null {
  const { spec, verdict, rows } = result;
  const open = leadComparisons(result).filter(
    ({ verdict: own, proxy, metric }) =>
      own === "inconclusive" && proxy && proxy.basis !== "full" && isRate(metric),
  );
  if (open.length === 0 || verdict === "exceeds" || !spec.input || spec.count) return null;
  const checked = Math.max(
    ...open.map(({ proxy }) => (proxy?.basis === "corrected" ? proxy.checkedRows : 0)),
  );
  const budget = Math.min(100_000, rows.used, Math.max(FIRST_BUDGET, Math.ceil((2 * checked) / 100) * 100));
  const waves = spec.validation?.length ?? 0;
  return commandLine("plan", spec.input, PLAN_OPTIONS, {
    ...spec,
    // A plan can build only on checked rows that are matched by id.
    validation: spec.id ? spec.validation : undefined,
    id: spec.id ?? "ID_COLUMN",
    budget,
    out: waves > 0 ? `to-check-${waves + 1}.csv` : "to-check.csv",
  });
}
