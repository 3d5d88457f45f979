// Each adjusted gap takes two regressions, and in a large file a pass. So only the metrics that are read get one.

import { isMean, isRate, isScoreMetric, METRICS, type MetricName } from "../../fairness/metrics.js";
import { judgedMetrics } from "../../fairness/verdict.js";
import type { Spec } from "../../spec/commands/audit.js";
import { InputError } from "../../spec/input-error.js";
import { msg } from "../../spec/message.js";

const USUAL: readonly MetricName[] = [
  "selectionRate",
  "truePositiveRate",
  "falsePositiveRate",
  "falseNegativeRate",
  "precision",
];

const namedIn = (spec: Spec) => [...judgedMetrics(spec), ...(spec.metric ?? [])];

/** Whether the audit gives gaps in this metric. Without `adjust` it gives all. */
export function isCompared(spec: Spec, metric: MetricName): boolean {
  const { needs } = METRICS[metric];
  if (!spec.adjust || needs.includes("outcome")) return true;
  if (namedIn(spec).length > 0) return namedIn(spec).includes(metric);
  if (metric === "calibration") return !spec.prediction && spec.threshold === undefined;
  return (
    USUAL.includes(metric) ||
    (needs.includes("predicted") && spec.predicted !== undefined) ||
    (metric === "accuracy" && spec.classes === true)
  );
}

/** Whether the same audit would accept `adjust`. */
export const isAdjustable = (spec: Spec) =>
  namedIn(spec).every(
    (metric) => (isRate(metric) || isMean(metric)) && !(spec.score && isScoreMetric(metric, {})),
  );

export function checkAdjustable(spec: Spec): void {
  const ofScore = spec.adjust && spec.score && namedIn(spec).find((metric) => isScoreMetric(metric, {}));
  if (ofScore)
    throw new InputError(
      msg`--adjust cannot be used with --metric ${ofScore} of a score. Compare inside strata with --given.`,
    );
  const other = spec.adjust && namedIn(spec).find((metric) => !isRate(metric) && !isMean(metric));
  if (other)
    throw new InputError(
      msg`--adjust cannot be used with the metric ${other}, which is no rate or mean over rows. Judge another, such as --metric=selectionRate.`,
    );
}
