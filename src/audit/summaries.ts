// What is said of all an attribute's groups together.

import { groupBy } from "../collections/group-by.js";
import { isFullyChecked } from "../counts/cells.js";
import type { PacedMap } from "../counts/query/control.js";
import type { Counts } from "../counts/table.js";
import { disparityEstimator } from "../fairness/disparity.js";
import { largestGap, MOST_PAIRED, worseOf } from "../fairness/largest-gap.js";
import type { MetricName } from "../fairness/metrics.js";
import { measuredQuality } from "../proxy/corrected/measured-quality.js";
import { bearsOn, hasInferredGroup, hasJudge } from "../proxy/partition.js";
import type { Spec } from "../spec/commands/audit.js";
import type { AuditResult, ClusterSummary, Disparity, LargestGap } from "./result.js";
import { isJudged, metricsOf, type Subject } from "./subject.js";

export async function largestGaps(subject: Subject, map: PacedMap): Promise<LargestGap[]> {
  const { table, spec, scope, estimator } = subject;
  const groups = table.groups.filter((group) => isJudged(subject, group, null));
  const spread = (metric: MetricName, alpha: number) => {
    const proxied = bearsOn(table, { metric, stratum: null, band: null });
    const paired = !proxied && groups.length <= MOST_PAIRED;
    const family = Math.max(1, paired ? (groups.length * (groups.length - 1)) / 2 : groups.length);
    const question = { metric, stratum: null, band: null, alpha: alpha / family };
    return largestGap(
      groups.map((group) => ({ name: group.name, ...estimator.metric(group, question) })),
      paired,
      question.alpha,
    );
  };
  const alpha = 1 - spec.confidence;
  const metrics = metricsOf(subject).filter(
    (metric) => metric !== "calibration" && metric !== "numberSelected",
  );
  const gaps: LargestGap[] = await map(metrics, (metric) => ({ ...scope, metric, ...spread(metric, alpha) }));
  if (metrics.includes("truePositiveRate")) {
    gaps.push({
      ...scope,
      metric: "equalizedOdds",
      ...worseOf(spread("truePositiveRate", alpha / 2), spread("falsePositiveRate", alpha / 2)),
    });
  }
  return gaps;
}

export function disparities({ table, counts, spec, scope }: Subject): Disparity[] {
  if (counts.strata.length === 0 || !table.hasPrediction || table.allClasses || hasInferredGroup(table))
    return [];
  if (hasJudge(table) && !table.groups.every(isFullyChecked)) return [];
  const read = disparityEstimator(table, counts, 1 - spec.confidence);
  return table.groups.map((group) => {
    const { overall, conditional } = read(group);
    return {
      ...scope,
      group: group.name,
      demographicDisparity: overall,
      conditionalDemographicDisparity: conditional,
    };
  });
}

/** The proxies' quality is the same under every model, so the first model's tables serve. A judge's is not. */
export async function proxyQuality(
  counts: Counts,
  spec: Spec,
  map: PacedMap,
): Promise<AuditResult["proxyQuality"]> {
  const tables = counts.tables.filter((table) => hasJudge(table) || table.model === counts.tables[0]?.model);
  const measured = await map(tables, (table) =>
    measuredQuality(table, counts, 1 - spec.confidence).map((quality) => ({
      attribute: table.attribute,
      ...(quality.of === "prediction" && table.modelValue !== undefined && { model: table.model }),
      ...quality,
    })),
  );
  const distinct = groupBy(measured.flat(), ({ attribute, model, of, group, value }) =>
    JSON.stringify([attribute, model, of, group, value]),
  );
  return [...distinct.values()].map(([first]) => first);
}

export function clusterSummary(
  { clusters }: Counts,
  gaps: readonly { readonly widening?: number | null }[],
): ClusterSummary | null {
  const widenings = gaps.flatMap(({ widening }) => widening ?? []).sort((one, other) => one - other);
  return clusters ? { ...clusters, widening: widenings[widenings.length >> 1] ?? null } : null;
}
