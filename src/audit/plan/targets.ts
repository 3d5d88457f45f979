// The comparisons that a plan's labels are meant to narrow.

import { memo } from "../../collections/memo.js";
import type { Layout } from "../../counts/layout/layout.js";
import { inRole, ROLES } from "../../counts/layout/roles.js";
import type { Counts } from "../../counts/table.js";
import { CRITERIA } from "../../fairness/criteria.js";
import { isScoreMetric, METRICS, type MetricName, titleInSentence } from "../../fairness/metrics.js";
import { judgedMetrics, lacksTolerance, toleranceOf } from "../../fairness/verdict.js";
import { bearsOn } from "../../proxy/partition.js";
import { planModel, type Target } from "../../proxy/planning/plan-model.js";
import type { Spec } from "../../spec/commands/audit.js";
import { InputError } from "../../spec/input-error.js";
import { mention, msg } from "../../spec/message.js";
import type { Notice } from "../../spec/notice.js";
import type { CriterionName } from "../../spec/options.js";
import { listOf } from "../../spec/phrases.js";
import { decides, questionsOf } from "../comparisons.js";
import { subjectsOf } from "../subject.js";

/** The label's definitions come first, since they use every true column that the checker will fill in. */
function usualCriterion({ proxies, predictions }: Layout): CriterionName {
  const roles = (["label", "given", "prediction", "group"] as const).filter((role) => inRole(proxies, role));
  const usual = roles.flatMap((role) => ROLES[role].usualCriteria);
  const needsPrediction = (name: CriterionName) =>
    CRITERIA[name].metrics.some((metric) => METRICS[metric].needs.includes("prediction"));
  return (
    usual.find((name) => predictions.length > 0 || !needsPrediction(name)) ?? usual[0] ?? "equalized-odds"
  );
}

/** What a plan is for. */
export interface Aim {
  /** Empty where only metrics were named. */
  readonly criteria: readonly CriterionName[];
  /** The metrics whose gaps the plan narrows: the criteria's, or else those that were named. */
  readonly metrics: readonly MetricName[];
}

/** What was named or, failing that, a numeric model's main gaps or the usual criterion. */
export function aimOf(layout: Layout, spec: Spec): Aim {
  // A score's fit rests on the labels of all kinds of row, as the base rate does.
  const named = judgedMetrics(spec).map((metric) =>
    layout.score && isScoreMetric(metric, {}) ? "baseRate" : metric,
  );
  if (spec.criterion ?? spec.metric) return { criteria: spec.criterion ?? [], metrics: [...new Set(named)] };
  if (spec.predicted)
    return { criteria: [], metrics: layout.actual ? ["meanError", "meanAbsoluteError"] : ["meanPrediction"] };
  const criteria = [usualCriterion(layout)];
  return { criteria, metrics: judgedMetrics({ criterion: criteria }) };
}

/** Says so where the plan goes by other gaps than those that decide the verdict. */
export function otherGapsNotice(spec: Spec, { metrics }: Aim): Notice[] {
  const others = judgedMetrics(spec).filter((metric) => !metrics.includes(metric));
  if (!spec.adjust && others.length === 0) return [];
  const message = spec.adjust
    ? "The forecast is of the raw gaps. The adjusted ones, which decide the verdict, usually need more labels."
    : `The forecast is of gaps in the base rate. A verdict on ${listOf(others.map((metric) => titleInSentence(metric)))} may take far more labels, or far fewer.`;
  return [{ code: "forecast-of-other-gaps", message }];
}

/** The audit whose verdict the plan is after. */
export function withAim<Asked extends Spec>(spec: Asked, { criteria, metrics }: Aim): Asked {
  return criteria.length > 0 ? { ...spec, criterion: criteria } : { ...spec, metric: spec.metric ?? metrics };
}

export function targetsOf(
  counts: Counts,
  spec: Spec,
  { criteria, metrics }: Aim,
  checksPerRow: readonly number[],
): Target[] {
  const modelOf = memo((table: Counts["tables"][number]) => planModel(table, counts, spec, checksPerRow));
  const targets = questionsOf(subjectsOf(counts, spec)).flatMap((batch) => {
    const { subject, question, alone, ofPairs, groups, pooled } = batch;
    const { metric, stratum } = question;
    if (
      !metrics.includes(metric) ||
      metric === "numberSelected" ||
      !bearsOn(subject.table, question) ||
      !decides({ stratum, pooled }, counts.strata.length > 0)
    )
      return [];
    return groups.map(
      (group): Target => ({
        model: modelOf(subject.table),
        groups: [subject.reference, group],
        question,
        alone,
        ofPairs,
        tolerance: lacksTolerance(spec, metric) ? null : toleranceOf(spec, metric),
      }),
    );
  });
  if (targets.length > 0) return targets;
  const [names, flag] = criteria.length > 0 ? [criteria, "--criterion"] : [metrics, "--metric"];
  throw new InputError(
    msg`Checking rows would not narrow ${listOf(names)}: it does not depend on what would be checked, or it is no rate or mean. Name another ${mention(flag)}.`,
  );
}
