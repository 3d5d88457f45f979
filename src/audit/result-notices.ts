// The caveats, assumptions and warnings of any job's result.

import type { Counts } from "../counts/table.js";
import type { MetricName } from "../fairness/metrics.js";
import { type Note, noticesOf } from "../proxy/notes.js";
import type { Spec } from "../spec/commands/audit.js";
import { distinctNotices, type Notice } from "../spec/notice.js";
import { blanksLeaveBounds } from "./blanks/bounded-caveat.js";
import { blanksStopPass } from "./blanks/notices.js";
import { isSelfReported, rowCaveats, samplingAssumptions } from "./caveats.js";
import type { AuditResult } from "./result.js";
import type { Subject } from "./subject.js";
import { referenceCaveats } from "./verdict/reference-caveat.js";

export type ResultNotices = Pick<AuditResult, "caveats" | "assumptions" | "warnings">;

/** What a job found, with any notices of its own. */
interface Found extends Partial<ResultNotices> {
  /** A gap that only blanks keep from passing, if there is one. */
  readonly stopped: { readonly attribute?: readonly string[] } | undefined;
  readonly subjects?: readonly Subject[];
  /** The metrics that the answer leads with. */
  readonly shown?: readonly MetricName[];
  /** What the estimates of each table came with. */
  readonly notes?: readonly (readonly Note[])[];
  /** The codes of shared notices that would be untrue of this result. */
  readonly untrue?: readonly string[];
}

export function resultNotices(counts: Counts, spec: Spec, found: Found): ResultNotices {
  const { stopped, subjects = [], shown = [], notes = [], untrue = [] } = found;
  const kept = (notices: readonly Notice[]) =>
    distinctNotices(notices).filter(({ code }) => !untrue.includes(code));
  const ofTables = notes.map((each) => noticesOf(each, spec));
  const warnings = kept([
    ...counts.warnings,
    ...ofTables.flatMap((table) => table.warnings),
    ...(found.warnings ?? []),
  ]);
  return {
    caveats: kept([
      ...blanksStopPass(stopped, counts),
      ...blanksLeaveBounds(subjects, shown),
      ...rowCaveats(counts),
      ...(found.caveats ?? []),
      ...warnings.filter(isSelfReported),
      ...referenceCaveats(subjects),
    ]),
    assumptions: kept([
      ...samplingAssumptions(counts, spec),
      ...ofTables.flatMap((table) => table.assumptions),
      ...(found.assumptions ?? []),
    ]),
    warnings,
  };
}
