import { groupBy } from "../../collections/group-by.js";
import type { Counts } from "../../counts/table.js";
import { CRITERIA } from "../../fairness/criteria.js";
import type { MetricName } from "../../fairness/metrics.js";
import { combine, judgedMetrics, lacksTolerance, toleranceOf } from "../../fairness/verdict.js";
import type { Spec } from "../../spec/commands/audit.js";
import { listOf } from "../../spec/phrases.js";
import { isCompared } from "../adjust/metrics.js";
import { decides } from "../comparisons.js";
import { availableCriteria } from "../criteria.js";
import type { AuditResult, Comparison, Scope } from "../result.js";
import { type JudgedGap, overallVerdict } from "./rule.js";

type Judged = Scope & Pick<Comparison, "stratum" | "pooled" | "metric" | "difference" | "ratio" | "verdict">;

/** A verdict on each criterion, for each model and class, and the audit's own: on the named criteria, or else the named metrics. */
export function verdictsOf(
  counts: Counts,
  comparisons: readonly Judged[],
  spec: Spec,
): Pick<AuditResult, "criteria" | "verdict" | "reason"> {
  const modelOf = (entry: { model: string; class: string | null }) =>
    JSON.stringify([entry.model, entry.class]);
  const deciding = groupBy(
    comparisons.filter((comparison) => decides(comparison, counts.strata.length > 0)),
    modelOf,
  );
  const { on } = toleranceOf(spec);
  const withReason = ({ attribute, verdict, [on]: gap }: Judged): JudgedGap => ({
    attribute,
    verdict,
    reason: gap.kind === "undefined" ? gap.reason : undefined,
  });
  const models = [
    ...groupBy(
      counts.tables.filter((table) => !table.allClasses),
      modelOf,
    ),
  ].map(([key, tables]) => ({
    tables,
    judge: (metrics: readonly MetricName[]) =>
      overallVerdict(
        (deciding.get(key) ?? []).filter(({ metric }) => metrics.includes(metric)).map(withReason),
        tables,
        counts,
        spec,
      ),
  }));
  const available = availableCriteria(counts, spec.criterion ?? []).filter((name) =>
    CRITERIA[name].metrics.every((metric) => isCompared(spec, metric)),
  );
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
