import version from "generated:version";
import { groupBy } from "../collections/group-by.js";
import type { Control } from "../counts/query/control.js";
import { pacedMap } from "../counts/query/control.js";
import type { Counts } from "../counts/table.js";
import type { MetricName } from "../fairness/metrics.js";
import { toleranceOf } from "../fairness/verdict.js";
import type { Spec } from "../spec/commands/audit.js";
import { adjustmentAssumptions, overlapCaveats } from "./adjust/notices.js";
import { exceedsByBlanks } from "./blanks/exceeds-caveat.js";
import { unjudgedGroups } from "./caveats.js";
import { compareGroups } from "./comparisons.js";
import { availableCriteria, checkBands, checkMetrics } from "./criteria.js";
import { findingsOf } from "./findings.js";
import { groupResults } from "./groups.js";
import { leadComparisons } from "./main-gaps.js";
import type { AuditResult, LargestGap } from "./result.js";
import { resultNotices } from "./result-notices.js";
import { toSettleAudit } from "./settle/audit.js";
import { subjectsOf } from "./subject.js";
import { clusterSummary, disparities, largestGaps, proxyQuality } from "./summaries.js";
import { verdictsOf } from "./verdict/by-criterion.js";
import { doubting, reversedScore } from "./verdict/reversed-score.js";

/** The whole audit, as a pure function of the counts. `spec.quality` must be rows, not a path. */
export async function auditCounts(
  counts: Counts,
  spec: Spec,
  control?: Control,
): Promise<Omit<AuditResult, "nextCommand">> {
  const map = pacedMap(control);

  checkBands(counts, spec);
  checkMetrics(counts, spec);
  availableCriteria(counts, spec.criterion ?? []);
  const subjects = subjectsOf(counts, spec);

  const tolerance = toleranceOf(spec);
  const ofTables = [];
  for (const [scope, members] of groupBy(subjects, ({ scope }) => scope))
    ofTables.push({ scope, ...(await groupResults(members, map)) });
  const groups = ofTables.flatMap((table) => table.groups);
  const compared = await compareGroups(subjects, counts, map);
  const { comparisons, decidingPairs, outcomes } = compared;
  const reversed = reversedScore(
    groups.flatMap(({ metrics, stratum }) => (stratum ? [] : [metrics.auc])),
    spec,
  );
  const doubted = doubting(counts, reversed, spec.scoreDirection);
  const { criteria, verdict, reason } = verdictsOf(doubted, [...comparisons, ...decidingPairs], spec);
  const holding = (metric: MetricName) => subjects.filter(({ metrics }) => metrics.includes(metric));
  const largest: LargestGap[] = [];
  // These summaries have no adjusted form, and beside adjusted gaps they would be taken for one.
  for (const subject of counts.controls ? [] : subjects) largest.push(...(await largestGaps(subject, map)));
  const summaries = {
    largestGaps: largest,
    disparities: counts.controls ? [] : holding("selectionRate").flatMap(disparities),
  };
  const leads = leadComparisons({
    comparisons: [...comparisons, ...decidingPairs],
    groups,
    spec,
    proxies: counts.proxies,
  });
  return {
    schemaVersion: 1,
    version,
    verdict,
    reason,
    toSettle: toSettleAudit(leads, { groups, verdict, decidingPairs }, subjects),
    ...resultNotices(counts, spec, {
      stopped: leads.find(({ atWorst }) => atWorst),
      subjects,
      shown: leads.map(({ metric }) => metric),
      notes: ofTables.map(({ scope, notes }) => [...notes, ...(compared.notes.get(scope) ?? [])]),
      assumptions: adjustmentAssumptions(counts, leads),
      caveats: [
        ...overlapCaveats([...leads, ...outcomes]),
        ...exceedsByBlanks(subjects, leads),
        ...reversed,
        ...unjudgedGroups(groups, spec),
      ],
    }),
    tolerance,
    criteria,
    findings: findingsOf({ groups, comparisons, spec }, holding("accuracy")),
    rows: counts.rows,
    values: counts.values,
    cutoffs: counts.cutoffs,
    proxies: counts.proxies,
    proxyQuality: await proxyQuality(counts, spec, map),
    raters: counts.raters,
    look: counts.look ?? null,
    clusters: clusterSummary(counts, leads),
    groups,
    comparisons,
    decidingPairs,
    ...summaries,
    outcomes,
    spec,
    inputs: counts.inputs,
  };
}
