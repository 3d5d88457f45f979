import version from "generated:version";
import type { Counts } from "../counts/table.js";
import { combine, toleranceOf } from "../fairness/verdict.js";
import type { Spec } from "../spec/audit-spec.js";
import { distinctNotices } from "../spec/notice.js";
import { caveatsOf, samplingAssumptions } from "./caveats.js";
import { compare } from "./comparisons.js";
import { availableCriteria, checkBands, judgeCriteria } from "./criteria.js";
import { findingsOf } from "./findings.js";
import { groupResults } from "./groups.js";
import type { AuditResult } from "./result.js";
import { subjectsOf } from "./subject.js";
import { disparities, largestGaps } from "./summaries.js";

/** The whole audit, as a pure function of the counts. `spec.quality` must be rows, not a path. */
export function auditCounts(counts: Counts, spec: Spec): Omit<AuditResult, "nextCommand"> {
  const named = spec.criterion ?? [];
  checkBands(counts, spec);
  const available = availableCriteria(counts, named);
  const subjects = subjectsOf(counts, spec);

  const tolerance = toleranceOf(spec);
  const groups = subjects.flatMap(groupResults);
  const { comparisons, outcomes } = compare(subjects);
  const criteria = judgeCriteria(counts, comparisons, {
    available,
    named,
    tolerance,
    minGroup: spec.minGroup ?? 1,
  });
  const summaries = {
    largestGaps: subjects.flatMap(largestGaps),
    disparities: subjects.flatMap(disparities),
  };
  // Readers learn what to warn of as they are questioned, so this comes last.
  const notices = subjects.flatMap(({ reader }) => reader.notices?.() ?? []);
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
    findings: findingsOf({ groups, comparisons, spec }, subjects),
    rows: counts.rows,
    cutoffs: counts.cutoffs,
    proxy: counts.proxy,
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
