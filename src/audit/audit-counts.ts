import version from "generated:version";
import type { Counts } from "../counts/table.js";
import { exactReader } from "../fairness/exact.js";
import { referenceFinder } from "../fairness/reference.js";
import { combine, toleranceOf } from "../fairness/verdict.js";
import { proxyReader } from "../proxy/reader.js";
import type { Spec } from "../spec/audit-spec.js";
import { InputError } from "../spec/input-error.js";
import { distinctNotices } from "../spec/notice.js";
import { counted, nameOf, quote } from "../spec/phrases.js";
import { caveatsOf, samplingAssumptions } from "./caveats.js";
import { compare } from "./comparisons.js";
import { availableCriteria, judgeCriteria } from "./criteria.js";
import { findingsOf } from "./findings.js";
import { groupResults } from "./groups.js";
import type { AuditResult } from "./result.js";
import { disparities, largestGaps } from "./summaries.js";

/** The whole audit, as a pure function of the counts. `spec.quality` must be rows, not a path. */
export function auditCounts(counts: Counts, spec: Spec): AuditResult {
  const named = spec.criterion ?? [];
  const available = availableCriteria(counts, named);
  const referenceOf = referenceFinder(counts.tables, spec.reference);
  const subjects = counts.tables.map((table) => {
    const reference = referenceOf(table);
    if (reference.rows < (spec.minGroup ?? 0)) {
      throw new InputError(
        `The reference ${quote(nameOf(reference.name))} has ${counted(reference.rows, "row")}, under --min-group ${spec.minGroup}. Lower that, or choose a larger --reference.`,
      );
    }
    const throughProxy = counts.proxy && proxyReader(table, counts, spec);
    const scope = { attribute: table.attribute, model: table.model, class: table.class };
    return {
      table,
      counts,
      spec,
      scope,
      reference,
      throughProxy,
      reader: throughProxy ?? exactReader(table, counts),
    };
  });

  const tolerance = toleranceOf(spec);
  const groups = subjects.flatMap(groupResults);
  const { comparisons, outcomes } = compare(subjects);
  const criteria = judgeCriteria(counts, comparisons, { available, named, tolerance });
  const summaries = {
    largestGaps: subjects.flatMap(largestGaps),
    disparities: subjects.flatMap(disparities),
  };
  // Readers learn what to warn of as they are questioned, so this comes last.
  const notices = subjects.flatMap(({ throughProxy }) => throughProxy?.notices() ?? []);
  return {
    schemaVersion: 1,
    version,
    verdict:
      named.length > 0
        ? combine(criteria.filter((entry) => entry.named).map(({ verdict }) => verdict))
        : null,
    caveats: caveatsOf(groups, spec),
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
