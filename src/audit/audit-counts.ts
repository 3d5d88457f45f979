import version from "generated:version";
import { groupBy } from "../collections/group-by.js";
import { isDoubt } from "../counts/clean/doubts.js";
import type { Control } from "../counts/query/control.js";
import { pacedMap } from "../counts/query/control.js";
import type { Counts } from "../counts/table.js";
import type { MetricName } from "../fairness/metrics.js";
import { combine, toleranceOf } from "../fairness/verdict.js";
import { noticesOf } from "../proxy/notes.js";
import type { Spec } from "../spec/commands/audit.js";
import { distinctNotices } from "../spec/notice.js";
import { caveatsOf, samplingAssumptions } from "./caveats.js";
import { compare } from "./comparisons.js";
import { availableCriteria, checkBands, judgeCriteria } from "./criteria.js";
import { findingsOf } from "./findings.js";
import { groupResults } from "./groups.js";
import type { AuditResult, LargestGap } from "./result.js";
import { subjectsOf } from "./subject.js";
import { disparities, largestGaps } from "./summaries.js";

/** The whole audit, as a pure function of the counts. `spec.quality` must be rows, not a path. */
export async function auditCounts(
  counts: Counts,
  spec: Spec,
  control?: Control,
): Promise<Omit<AuditResult, "nextCommand">> {
  const map = pacedMap(control);
  const named = spec.criterion ?? [];
  checkBands(counts, spec);
  const available = availableCriteria(counts, named);
  const subjects = subjectsOf(counts, spec);

  const tolerance = toleranceOf(spec);
  const ofTables = [];
  for (const [scope, members] of groupBy(subjects, ({ scope }) => scope))
    ofTables.push({ scope, ...(await groupResults(members, map)) });
  const groups = ofTables.flatMap((table) => table.groups);
  const compared = await compare(subjects, map);
  const { outcomes } = compared;
  const doubtful = counts.warnings.some(isDoubt);
  const comparisons = compared.comparisons.map((each) =>
    doubtful && each.verdict === "within" ? { ...each, verdict: "undefined" as const } : each,
  );
  const criteria = judgeCriteria(counts, comparisons, {
    available,
    named,
    tolerance,
    minGroup: spec.minGroup ?? 1,
  });
  const holding = (metric: MetricName) => subjects.filter(({ metrics }) => metrics.includes(metric));
  const largest: LargestGap[] = [];
  for (const subject of subjects) largest.push(...(await largestGaps(subject, map)));
  const summaries = {
    largestGaps: largest,
    disparities: holding("selectionRate").flatMap(disparities),
  };
  const notices = ofTables.map(({ scope, notes }) =>
    noticesOf([...notes, ...(compared.notes.get(scope) ?? [])], spec),
  );
  return {
    schemaVersion: 1,
    version,
    verdict:
      named.length > 0
        ? combine(criteria.filter((entry) => entry.named).map(({ verdict }) => verdict))
        : null,
    caveats: caveatsOf(groups, counts, spec),
    tolerance,
    criteria,
    findings: findingsOf({ groups, comparisons, spec }, holding("accuracy")),
    rows: counts.rows,
    values: counts.values,
    cutoffs: counts.cutoffs,
    proxy: counts.proxies[0] ?? null,
    groups,
    comparisons,
    ...summaries,
    outcomes,
    assumptions: distinctNotices([
      ...samplingAssumptions(counts, spec),
      ...notices.flatMap(({ assumptions }) => assumptions),
    ]),
    warnings: distinctNotices([...counts.warnings, ...notices.flatMap(({ warnings }) => warnings)]),
    spec,
    inputs: counts.inputs,
  };
}
