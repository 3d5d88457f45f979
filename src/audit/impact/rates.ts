// A category's selection rate, and the ratio of two: as counted, or through the audit's estimator.

import { memo } from "../../collections/memo.js";
import type { Counts, GroupCounts, Table } from "../../counts/table.js";
import { totalOf } from "../../counts/tally.js";
import type { Estimate } from "../../fairness/estimate.js";
import { estimated, intervalOf } from "../../fairness/estimate.js";
import type { Question } from "../../fairness/estimator.js";
import type { Note } from "../../proxy/notes.js";
import type { Spec } from "../../spec/commands/audit.js";
import type { ImpactSettings } from "../../spec/commands/impact.js";
import type { Interval } from "../../stats/interval.js";
import { ratioOf } from "../../stats/interval.js";
import { proportion } from "../../stats/proportion.js";
import { malformedRows } from "../blanks/notices.js";
import { forPasses, hasBlanks } from "../blanks/set-aside.js";
import { estimatorFor } from "../estimators.js";

export const selectedIn = ({ cells }: GroupCounts) =>
  totalOf(cells.filter(({ prediction }) => prediction)).rows;

export interface RateAnswers {
  readonly notes: readonly Note[];
  readonly widenings: readonly { readonly widening?: number | null }[];
}

interface RateReader {
  rate(group: GroupCounts, alpha: number): Estimate;
  ratio(group: GroupCounts, other: GroupCounts, alpha: number): Interval;
  /** The same with every blank at its worst, where there are any and the user has not assumed them away. */
  readonly ratioAtWorst: RateReader["ratio"] | null;
  /** What the answers so far came with. */
  answers(): RateAnswers;
}

/** The audit that asks what a hiring audit does. */
export function asAuditSpec({ prediction, score, ...spec }: ImpactSettings): Spec {
  return { ...spec, prediction: [], minRatio: 0.8, seed: 1 };
}

export function rateReader(table: Table, counts: Counts, spec: ImpactSettings): RateReader {
  const needs = { lacks: [], answers: true, malformed: malformedRows(counts) };
  const worst = spec.missingAtRandom ? null : forPasses(table, needs);
  const atWorst = worst && knownRateReader(worst, counts, spec);
  const inWorst = (group: GroupCounts) => worst?.groups[table.groups.indexOf(group)] ?? group;
  return {
    ...knownRateReader(table, counts, spec),
    ratioAtWorst: atWorst && ((group, other, alpha) => atWorst.ratio(inWorst(group), inWorst(other), alpha)),
  };
}

function knownRateReader(
  table: Table,
  counts: Counts,
  spec: ImpactSettings,
): Omit<RateReader, "ratioAtWorst"> {
  if (!hasBlanks(table) && table.proxies.length === 0 && !counts.clusters) {
    const shareAt = memo((alpha: number) =>
      memo((group: GroupCounts) => proportion(selectedIn(group), group.rows, alpha)),
    );
    return {
      rate: (group, alpha) => estimated(shareAt(alpha)(group)),
      ratio: (group, other, alpha) => ratioOf(shareAt(alpha)(group), shareAt(alpha)(other)),
      answers: () => ({ notes: [], widenings: [] }),
    };
  }
  const estimator = estimatorFor(table, counts, asAuditSpec(spec));
  const questionAt = memo(
    (alpha: number): Question => ({ metric: "selectionRate", stratum: null, band: null, alpha }),
  );
  const gaps: ReturnType<typeof estimator.gap>[] = [];
  return {
    rate: (group, alpha) => estimator.metric(group, questionAt(alpha)).estimate,
    ratio(group, other, alpha) {
      const gap = estimator.gap(group, other, questionAt(alpha));
      gaps.push(gap);
      return intervalOf(gap.ratio) ?? { low: 0, high: Infinity };
    },
    answers: () => ({ notes: gaps.flatMap(({ notes = [] }) => notes), widenings: gaps }),
  };
}
