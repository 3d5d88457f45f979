import { groupBy } from "../collections/group-by.js";
import { isDoubt } from "../counts/clean/doubts.js";
import type { Need } from "../counts/layout/roles.js";
import type { Counts, Table } from "../counts/table.js";
import { CRITERIA } from "../fairness/criteria.js";
import type { MetricName } from "../fairness/metrics.js";
import { combine, judgedMetrics, lacksTolerance, toleranceOf } from "../fairness/verdict.js";
import type { Spec } from "../spec/commands/audit.js";
import { InputError } from "../spec/input-error.js";
import { CRITERION_NAMES, type CriterionName } from "../spec/options.js";
import { listOf, nameOf, quote } from "../spec/phrases.js";
import { decides } from "./comparisons.js";
import type { AuditResult, Comparison, CriterionResult } from "./result.js";
import { lacks } from "./subject.js";

const FLAGS: Record<Need, string> = {
  prediction: "--prediction (or --score with --threshold)",
  label: "--label (or --label-proxy)",
  score: "--score",
  outcome: "--outcome",
  predicted: "--predicted",
  actual: "--actual",
};

/** The criteria that the data can speak to. It is an error to name another. */
export function availableCriteria(counts: Counts, named: readonly CriterionName[]): CriterionName[] {
  return CRITERION_NAMES.filter((name) => {
    const { metrics, needsGiven } = CRITERIA[name];
    const needs = counts.tables.flatMap((table) => metrics.flatMap((metric) => lacks(table, counts, metric)));
    const flags = [...new Set(needs)].map((need) => FLAGS[need]);
    if (needsGiven && counts.strata.length === 0) flags.push("--given (or --given-proxy)");
    if (flags.length > 0 && named.includes(name))
      throw new InputError(`--criterion ${name} needs ${listOf(flags)}.`);
    return flags.length === 0;
  });
}

/** With every row in one band, calibration would only compare base rates. */
export function checkBands({ score, tables }: Counts, { scoreBands }: Spec): void {
  if (!score || !scoreBands || score.extremes.least === score.extremes.greatest) return;
  if (new Set(tables[0]?.groups.flatMap(({ cells }) => cells.map(({ band }) => band))).size > 1) return;
  throw new InputError(
    `--score-bands ${scoreBands} leaves every row in one band: the scores run from ${score.extremes.least} to ${score.extremes.greatest}. Give edges between those.`,
  );
}

/** Why the rows rule out a pass, whatever the gaps are, if they do. */
export function unseenReason({ losses, warnings }: Counts, minGroup: number): string | undefined {
  if (warnings.some(isDoubt)) return "it is unclear what some values mean";
  const whole = losses.find(({ whole, rows, share }) => whole && Math.round(rows / share) >= minGroup);
  return whole && `every row of ${nameOf(whole.group)} was skipped for lacking ${quote(whole.column)}`;
}

/** It is an error to name a metric that the data cannot give. */
export function checkMetrics(counts: Counts, { metric = [] }: Spec): void {
  for (const name of metric) {
    const flags = [...new Set(counts.tables.flatMap((table) => lacks(table, counts, name)))].map(
      (need) => FLAGS[need],
    );
    if (flags.length > 0) throw new InputError(`--metric ${name} needs ${listOf(flags)}.`);
  }
}

type Judgement = Pick<CriterionResult, "verdict" | "reason">;

/** The verdict on some metrics of some tables, over all their strata. `deciding` holds those tables' comparisons. */
function judgeMetrics(
  metrics: readonly MetricName[],
  tables: readonly Table[],
  deciding: readonly Comparison[],
  counts: Counts,
  spec: Spec,
): Judgement {
  const basis = deciding.filter(({ metric }) => metrics.includes(metric));
  // An attribute with no group large enough to judge has not been shown to be within tolerance.
  const unjudged = tables.find(
    ({ attribute }) => !basis.some((comparison) => comparison.attribute === attribute),
  );
  const unseen = unseenReason(counts, spec.minGroup ?? 1);
  const verdict = combine([
    ...basis.map((comparison) => comparison.verdict),
    ...(unjudged || unseen ? (["undefined"] as const) : []),
  ]);
  if (verdict !== "undefined") return { verdict, reason: null };
  const [cause] = basis.flatMap(({ [toleranceOf(spec).on]: estimate }) =>
    estimate?.kind === "undefined" ? [estimate.reason] : [],
  );
  return {
    verdict,
    reason: cause ?? unseen ?? `no group of ${nameOf(unjudged?.attribute ?? [])} is large enough to judge`,
  };
}

/** A verdict on each criterion, for each model and class, and the audit's own: on the named criteria, or else the named metrics. */
export function verdictsOf(
  counts: Counts,
  comparisons: readonly Comparison[],
  spec: Spec,
): Pick<AuditResult, "criteria" | "verdict" | "reason"> {
  const modelOf = (entry: { model: string; class: string | null }) =>
    JSON.stringify([entry.model, entry.class]);
  const deciding = groupBy(
    comparisons.filter((comparison) => decides(comparison, counts.strata.length > 0)),
    modelOf,
  );
  const models = [
    ...groupBy(
      counts.tables.filter((table) => !table.allClasses),
      modelOf,
    ),
  ].map(([key, tables]) => ({
    tables,
    judge: (metrics: readonly MetricName[]) =>
      judgeMetrics(metrics, tables, deciding.get(key) ?? [], counts, spec),
  }));
  const available = availableCriteria(counts, spec.criterion ?? []);
  const criteria = models.flatMap(({ tables: [{ model, class: className }], judge }) =>
    available.map((name) => {
      const { family, metrics } = CRITERIA[name];
      return {
        name,
        model,
        class: className,
        family,
        metrics,
        named: spec.criterion?.includes(name) === true,
        ...judge(metrics),
      };
    }),
  );
  const metrics = judgedMetrics(spec).filter((metric) => !lacksTolerance(spec, metric));
  if (metrics.length === 0) return { criteria, verdict: null, reason: null };
  const judged = spec.criterion
    ? criteria.filter(({ named }) => named)
    : models.map(({ judge }) => judge(metrics));
  const verdict = combine(judged.map((each) => each.verdict));
  const reasons = [...new Set(judged.flatMap(({ reason }) => reason ?? []))];
  return { criteria, verdict, reason: verdict === "undefined" ? listOf(reasons, "and", 3) : null };
}
