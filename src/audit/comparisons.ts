// Lists every comparison, gives each the level at which its family holds together, and reads it.

import { groupBy } from "../collections/group-by.js";
import type { PacedMap } from "../counts/query/control.js";
import type { GroupCounts, Stratum } from "../counts/table.js";
import { cellsIn, confusionIn } from "../fairness/confusion.js";
import type { Question } from "../fairness/estimator.js";
import { yesAndNoOf } from "../fairness/exact.js";
import { isRate, METRICS, type MetricName, RATES, type Rate } from "../fairness/metrics.js";
import { judge, judgedMetrics, lacksTolerance, toleranceOf } from "../fairness/verdict.js";
import { hasInferredGroup } from "../proxy/corrected/joint-parts.js";
import type { Note } from "../proxy/notes.js";
import { fisherExact } from "../stats/fisher.js";
import type { Comparison, OutcomeComparison, Scope } from "./result.js";
import { bandsOf, isJudged, metricsOf, type Subject } from "./subject.js";

/** One question, and the groups to compare with the reference on it. */
interface Batch extends Omit<Question, "alpha"> {
  readonly subject: Subject;
  readonly pooled: boolean;
  readonly groups: readonly GroupCounts[];
}

/** Criteria rest on the comparisons inside strata where there are strata, and never on pooled ones. */
export function decides(comparison: { stratum: unknown; pooled: boolean }, stratified: boolean): boolean {
  return !comparison.pooled && (comparison.stratum !== null) === stratified;
}

/** Every question of the audit, at its level, with the groups to ask it of. */
export function questionsOf(subjects: readonly Subject[]): (Batch & { question: Question })[] {
  const batches = subjects.flatMap(batchesOf);
  const sizes = new Map(
    [...groupBy(batches, familyOf)].map(([family, members]) => [
      family,
      members.reduce((total, { groups }) => total + groups.length, 0),
    ]),
  );
  return batches.map((batch) => {
    const { subject, metric, stratum, band } = batch;
    const alpha = (1 - subject.spec.confidence) / (sizes.get(familyOf(batch)) || 1);
    return { ...batch, question: { metric, stratum, band, alpha } };
  });
}

export async function compareGroups(
  subjects: readonly Subject[],
  map: PacedMap,
): Promise<{ comparisons: Comparison[]; outcomes: OutcomeComparison[]; notes: Map<Scope, Set<Note>> }> {
  const notes = new Map(subjects.map(({ scope }) => [scope, new Set<Note>()]));
  const comparisons: Comparison[] = [];
  const outcomes: OutcomeComparison[] = [];
  for (const batch of questionsOf(subjects)) {
    const { subject, metric, stratum, band, pooled, question } = batch;
    const { estimator, reference, scope, spec, counts } = subject;
    const isSimpleSample = !counts.weighted && !counts.clusters && !hasInferredGroup(subject.table);
    const tolerance = lacksTolerance(spec, metric) ? null : toleranceOf(spec, metric);

    await map(batch.groups, (group) => {
      const across = pooled ? estimator.pooled(group, reference, question) : null;
      const gap = across ?? estimator.gap(group, reference, question);
      for (const note of gap.notes ?? []) notes.get(scope)?.add(note);
      // There may be 100,000 comparisons, and Node 20 is slow to add fields to an object that a spread has made.
      const comparison = {
        attribute: scope.attribute,
        model: scope.model,
        class: scope.class,
        group: group.name,
        reference: reference.name,
        stratum: stratum?.name ?? null,
        pooled,
        leftOut: across ? across.leftOut : null,
        band: band === null ? null : (counts.score?.bands[band] ?? null),
        metric,
        difference: gap.difference,
        ratio: gap.ratio,
        confidence: 1 - question.alpha,
      };
      const detail = {
        ...(gap.proxy && { proxy: gap.proxy }),
        ...(gap.widening !== undefined && { widening: gap.widening }),
      };
      if (METRICS[metric].needs.includes("outcome")) outcomes.push(Object.assign(comparison, detail));
      else {
        const exact = !pooled && isSimpleSample && (gap.proxy?.basis ?? "full") === "full";
        const pValue = exact ? pValueOf(subject, group, question) : null;
        const verdict: Comparison["verdict"] = tolerance ? judge(gap, tolerance) : "undefined";
        comparisons.push(Object.assign(comparison, { pValue, verdict }, detail));
      }
    });
  }
  return { comparisons, outcomes, notes };
}

/** All that the verdict rests on are one family. Each other metric is a family of its own. */
function familyOf(batch: Batch): string {
  const { spec, counts } = batch.subject;
  const named = judgedMetrics(spec).includes(batch.metric);
  return named && decides(batch, counts.strata.length > 0) ? "named" : batch.metric;
}

function batchesOf(subject: Subject): Batch[] {
  const { table, counts, reference } = subject;
  const others = table.groups.filter((group) => group !== reference);
  const bands = bandsOf(subject);
  const groupsIn = (stratum: Stratum | null, band: number | null) => {
    const hasRows = (group: GroupCounts) =>
      hasInferredGroup(table) || cellsIn(group, stratum, band).length > 0;
    const referenceHasRows = hasRows(reference);
    return others.filter(
      (group) => isJudged(subject, group, stratum) && (referenceHasRows || hasRows(group)),
    );
  };
  const bandsFor: Partial<Record<MetricName, (number | null)[]>> = {
    calibration: bands,
    meanOutcome: [null, ...bands],
  };
  return metricsOf(subject).flatMap((metric) =>
    (bandsFor[metric] ?? [null]).flatMap((band) => {
      const batch = (stratum: Stratum | null, pooled: boolean) => ({
        subject,
        metric,
        stratum,
        band,
        pooled,
        groups: groupsIn(stratum, band),
      });
      const poolable = counts.strata.length > 1 && metric !== "numberSelected" && band === null;
      return [
        batch(null, false),
        ...counts.strata.map((stratum) => batch(stratum, false)),
        ...(poolable ? [batch(null, true)] : []),
      ];
    }),
  );
}

function pValueOf(
  { reference }: Subject,
  group: GroupCounts,
  { metric, stratum, band }: Question,
): number | null {
  const rate: Rate | null = isRate(metric) ? RATES[metric] : null;
  if (!rate || rate.weights) return null;
  const countsOf = (side: GroupCounts) => {
    const { yes, no } = yesAndNoOf(rate, confusionIn(side, stratum, band));
    return [yes.rows, yes.rows + no.rows] as const;
  };
  const [own, other] = [countsOf(group), countsOf(reference)];
  return own[1] > 0 && other[1] > 0 ? fisherExact(...own, ...other) : null;
}
