// The one rule by which audit, compare and trend judge many gaps.
//
// To exceed, one gap among many must be beyond the tolerance, so those intervals must hold together. To pass, every
// gap must be inside it. A false pass then needs the gap that is truly outside to be missed by its own interval, so
// that interval needs no allowance for the others (an intersection–union test: Berger 1982).

import { groupBy } from "../../collections/group-by.js";
import { isDoubt } from "../../counts/clean/doubts.js";
import type { Counts, Table } from "../../counts/table.js";
import type { Estimate } from "../../fairness/estimate.js";
import { combine, judgeEstimate, type Verdict } from "../../fairness/verdict.js";
import type { Spec } from "../../spec/commands/audit.js";
import { nameOf } from "../../spec/phrases.js";
import type { Interval } from "../../stats/interval.js";
import { unseenReason } from "./unfounded.js";

/** What one gap shows, before the others are known. */
export interface Evidence {
  /** By the interval that holds together with the rest of its family. */
  readonly verdict: Verdict;
  /** Its own interval is inside the tolerance. */
  readonly passes: boolean;
  /** It would pass, but for the worst case of its blanks. */
  readonly isStoppedByBlanks?: boolean;
}

export const NOT_JUDGED: Evidence = { verdict: "undefined", passes: false };

/** The only test of a pass. `alone` is the gap at the plain confidence level. */
export function passes(alone: Estimate, allowed: Interval): boolean {
  return judgeEstimate(alone, allowed) === "within";
}

/** `atWorst` is `alone` with every blank at its worst, where there are any. */
export function weighGap(together: Estimate, alone: Estimate, allowed: Interval, atWorst = alone): Evidence {
  const verdict = judgeEstimate(together, allowed);
  const isInside = passes(alone, allowed) && passes(atWorst, allowed);
  return {
    verdict: verdict === "within" && !isInside ? "inconclusive" : verdict,
    passes: isInside && verdict !== "exceeds",
    isStoppedByBlanks: !isInside && passes(alone, allowed),
  };
}

/** The evidence of a gap that covers only part of its group. It can exceed the tolerance, but cannot pass. */
export function withoutPass({ verdict }: Evidence): Evidence {
  return { verdict: verdict === "within" ? "inconclusive" : verdict, passes: false };
}

/**
 * Gives each gap its verdict. Gaps with one key pass together: if each passes by its own interval, all are within
 * tolerance. Otherwise each is judged by the intervals that hold together. A doubtful value leaves none within.
 */
export function verdictFinder<Gap extends { readonly evidence: Evidence }>(
  gaps: readonly Gap[],
  keyOf: (gap: Gap) => string,
  { warnings }: Pick<Counts, "warnings">,
): (gap: Gap) => Verdict {
  const within = warnings.some(isDoubt) ? "undefined" : "within";
  const sets = [...groupBy(gaps, keyOf).values()];
  const passed = new Set(sets.filter((set) => set.every(({ evidence }) => evidence.passes)).flat());
  return (gap) => (passed.has(gap) || gap.evidence.verdict === "within" ? within : gap.evidence.verdict);
}

export interface JudgedGap {
  readonly attribute: readonly string[];
  readonly verdict: Verdict;
  /** Why the gap itself is undefined, if it is. */
  readonly reason?: string;
}

export interface Judgement {
  readonly verdict: Verdict;
  readonly reason: string | null;
}

/** The verdict on the gaps of some tables. This is the only place where a reason stops a pass. */
export function overallVerdict(
  gaps: readonly JudgedGap[],
  tables: readonly Table[],
  counts: Counts,
  spec: Spec,
): Judgement {
  const seen = new Set(gaps.map(({ attribute }) => attribute));
  const unjudged = tables.find(({ attribute }) => !seen.has(attribute));
  const reason =
    counts.lostOverTime ??
    gaps.find((gap) => gap.verdict === "undefined" && gap.reason)?.reason ??
    unseenReason(counts, spec) ??
    (unjudged && `fewer than two groups of ${nameOf(unjudged.attribute)} are large enough to judge`);
  const verdict = combine([...gaps.map((gap) => gap.verdict), ...(reason ? (["undefined"] as const) : [])]);
  return { verdict, reason: verdict === "undefined" ? (reason ?? null) : null };
}
