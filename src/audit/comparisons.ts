// Lists every comparison, gives each the level at which its family holds together, and reads it.

import { groupBy } from "../collections/group-by.js";
import { weakMemo } from "../collections/memo.js";
import { sum } from "../collections/sum.js";
import type { PacedMap } from "../counts/query/control.js";
import type { Counts, GroupCounts, Stratum } from "../counts/table.js";
import { confusionIn } from "../fairness/confusion.js";
import type { Gap, Question } from "../fairness/estimator.js";
import { yesAndNoOf } from "../fairness/exact.js";
import { isRate, METRICS, type MetricName, RATES, type Rate } from "../fairness/metrics.js";
import { judge, judgedMetrics, lacksTolerance, toleranceOf } from "../fairness/verdict.js";
import type { ProxyAnswer } from "../proxy/answer.js";
import type { Note } from "../proxy/notes.js";
import { hasInferredGroup } from "../proxy/partition.js";
import { fisherExact } from "../stats/fisher.js";
import { isCompared } from "./adjust/metrics.js";
import { allowsPass } from "./adjust/overlap.js";
import type { AuditResult, Comparison, OutcomeComparison, Scope } from "./result.js";
import { bandsOf, gapForPass, isJudged, metricsOf, rowsIn, type Subject } from "./subject.js";
import { decidingPair, membersOf, type PairOfGaps } from "./verdict/other-pairs.js";
import { type Evidence, NOT_JUDGED, passes, verdictFinder, weighGap, withoutPass } from "./verdict/rule.js";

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

export interface Questions {
  /** At the level at which the family's gaps to the reference hold together. */
  readonly question: Question;
  /** At the plain confidence level. It is `question` itself in a family of one. */
  readonly alone: Question;
  /** At the level at which all the family's pairs hold together. Null where only gaps to the reference count. */
  readonly ofPairs: Question | null;
}

/** Every question of the audit, at its levels, with the groups to ask it of. */
export function questionsOf(subjects: readonly Subject[]): (Batch & Questions)[] {
  const batches = subjects.flatMap(batchesOf);
  const sizes = new Map(
    [...groupBy(batches, familyOf)].map(([family, members]) => [
      family,
      { gaps: sum(members, ({ groups }) => groups.length), pairs: sum(members, pairsIn) },
    ]),
  );
  return batches.map((batch) => {
    const { subject, metric, stratum, band, groups } = batch;
    const among = (size: number) => ({ metric, stratum, band, alpha: (1 - subject.spec.confidence) / size });
    const { gaps = 1, pairs = 1 } = sizes.get(familyOf(batch)) ?? {};
    const alone = among(1);
    return {
      ...batch,
      question: gaps > 1 ? among(gaps) : alone,
      alone,
      ofPairs: pairsIn(batch) > groups.length ? among(pairs) : null,
    };
  });
}

/** How many pairs of groups count, with the reference or without it. */
function pairsIn(batch: Batch): number {
  const { subject, groups } = batch;
  const allCount = !subject.isReferenceNamed && decides(batch, subject.counts.strata.length > 0);
  return allCount ? (groups.length * (groups.length + 1)) / 2 : groups.length;
}

/** The gaps that pass together are those in one metric of one model, over all attributes and strata. */
export function passKey(gap: Pick<Comparison, "model" | "class" | "metric" | "stratum" | "pooled">): string {
  return `${gap.metric} ${gap.pooled} ${gap.stratum === null} ${gap.class}\n${gap.model}`;
}

type Answer = Gap & ProxyAnswer & Pick<Comparison, "adjustment">;

/** One gap at both levels, before its verdict is known. */
interface Measured {
  readonly figures: OutcomeComparison;
  readonly answers: readonly [together: Answer, alone: Answer];
  readonly pValue: number | null;
  readonly evidence: Evidence;
  /** The gap at the plain level, with every blank at its worst. It is worked out only where that could stop a pass. */
  readonly atWorst: Gap | null;
}

/** An estimator keeps the reference's side of a question, so each has one brief form. */
const briefly = weakMemo((question: Question): Question => ({ ...question, isBrief: true }));

function measureGap(
  { subject, metric, stratum, band, pooled, alone }: Batch & Questions,
  [group, reference]: readonly [GroupCounts, GroupCounts],
  question: Question,
): Measured {
  const { estimator, scope, spec, counts, table } = subject;
  const ask = (asked: Question): Answer & { leftOut?: number | null } =>
    pooled ? estimator.pooled(group, reference, asked) : estimator.gap(group, reference, asked);
  const gap = ask(question);
  const own = question === alone ? gap : ask(briefly(alone));
  const tolerance = toleranceOf(spec, metric);
  const isJudging = !lacksTolerance(spec, metric) && !isOutcome(metric);
  const atWorst =
    isJudging && passes(own[tolerance.on], tolerance)
      ? gapForPass(subject, [group, reference], briefly(alone), pooled)
      : null;
  const evidence = isJudging
    ? weighGap(gap[tolerance.on], own[tolerance.on], tolerance, atWorst?.[tolerance.on])
    : NOT_JUDGED;
  // The gap at the plain level is shown only where it may be the one to pass.
  const mayDecide =
    own !== gap && own.proxy && evidence.passes && (evidence.verdict !== "within" || gap.adjustment);
  const isSimpleSample =
    !counts.weighted && !counts.clusters && !hasInferredGroup(table) && ![group, reference].some(hasBlanks);
  const isExact = !pooled && !gap.adjustment && isSimpleSample && (gap.proxy?.basis ?? "full") === "full";
  return {
    // There may be 100,000 comparisons, and Node 20 is slow to add fields to an object that a spread has made.
    figures: {
      attribute: scope.attribute,
      model: scope.model,
      class: scope.class,
      group: group.name,
      reference: reference.name,
      stratum: stratum?.name ?? null,
      pooled,
      leftOut: gap.leftOut ?? null,
      band: band === null ? null : (counts.score?.bands[band] ?? null),
      metric,
      difference: gap.difference,
      ratio: gap.ratio,
      confidence: 1 - question.alpha,
      differenceAlone: own.difference,
      ratioAlone: own.ratio,
    },
    answers: [gap, mayDecide ? ask(alone) : own],
    pValue: isExact ? pValueOf(group, reference, question) : null,
    evidence: gap.adjustment && !allowsPass(gap.adjustment) ? withoutPass(evidence) : evidence,
    atWorst,
  };
}

const hasBlanks = ({ blanks, cells }: GroupCounts) =>
  blanks?.length || cells.some(({ tally }) => tally.weight > tally.rows);
const isOutcome = (metric: MetricName) => METRICS[metric].needs.includes("outcome");

function measureDecidingPair(batch: Batch & Questions, gaps: readonly Measured[]): Measured[] {
  const { subject, metric, groups, alone, ofPairs } = batch;
  if (!ofPairs || lacksTolerance(subject.spec, metric) || isOutcome(metric)) return [];
  const tolerance = toleranceOf(subject.spec, metric);
  const gapAt = (pair: PairOfGaps, question: Question) =>
    subject.estimator.gap(...membersOf(pair, groups), briefly(question));
  const found = decidingPair(
    gaps.map(({ evidence, atWorst, answers: [, own] }) => ({
      evidence,
      gap: (atWorst ?? own)[tolerance.on],
    })),
    tolerance,
    {
      exceeds: (pair) => judge(gapAt(pair, ofPairs), tolerance) === "exceeds",
      passes: (pair) => measureGap(batch, membersOf(pair, groups), alone).evidence.passes,
    },
  );
  return found ? [measureGap(batch, membersOf(found, groups), ofPairs)] : [];
}

function detailOf({
  proxy,
  widening,
  pairs,
  adjustment,
}: Answer): Pick<Comparison, "proxy" | "widening" | "pairs" | "adjustment"> {
  return {
    ...(proxy && { proxy }),
    ...(pairs && { pairs }),
    ...(widening !== undefined && { widening }),
    ...(adjustment && { adjustment }),
  };
}

export async function compareGroups(
  subjects: readonly Subject[],
  counts: Counts,
  map: PacedMap,
): Promise<
  Pick<AuditResult, "comparisons" | "decidingPairs" | "outcomes"> & { notes: Map<Scope, Set<Note>> }
> {
  const notes = new Map(subjects.map(({ scope }) => [scope, new Set<Note>()]));
  const gaps: Measured[] = [];
  const pairs: Measured[] = [];
  const batches = questionsOf(subjects);
  for (const [index, batch] of batches.entries()) {
    const { subject, groups, question } = batch;
    const part = { index, of: batches.length };
    const own = await map(groups, (group) => measureGap(batch, [group, subject.reference], question), part);
    const other = measureDecidingPair(batch, own);
    for (const { answers } of [...own, ...other])
      for (const note of answers[0].notes ?? []) notes.get(subject.scope)?.add(note);
    for (const gap of own) gaps.push(gap);
    pairs.push(...other);
  }
  const verdictOf = verdictFinder([...gaps, ...pairs], ({ figures }) => passKey(figures), counts);
  const judged = (gap: Measured): Comparison => {
    const { figures, answers, pValue, evidence, atWorst } = gap;
    const verdict = verdictOf(gap);
    // What is said of a proxy must be about the interval that decided.
    const deciding = verdict === "within" && evidence.verdict !== "within" ? answers[1] : answers[0];
    const blanks = evidence.isStoppedByBlanks &&
      atWorst && { atWorst: { difference: atWorst.difference, ratio: atWorst.ratio } };
    return Object.assign(figures, { pValue, verdict }, detailOf(deciding), blanks);
  };
  return {
    comparisons: gaps.filter(({ figures }) => !isOutcome(figures.metric)).map(judged),
    decidingPairs: pairs.map(judged),
    outcomes: gaps
      .filter(({ figures }) => isOutcome(figures.metric))
      .map(({ figures, answers }) => Object.assign(figures, detailOf(answers[0]))),
    notes,
  };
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
    const hasRows = (group: GroupCounts) => hasInferredGroup(table) || rowsIn(group, stratum, band) > 0;
    const referenceHasRows = hasRows(reference);
    return others.filter(
      (group) => isJudged(subject, group, stratum) && (referenceHasRows || hasRows(group)),
    );
  };
  const bandsFor: Partial<Record<MetricName, (number | null)[]>> = {
    calibration: bands,
    meanOutcome: [null, ...bands],
  };
  const metrics = metricsOf(subject).filter((metric) => isCompared(subject.spec, metric));
  return metrics.flatMap((metric) =>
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
  group: GroupCounts,
  reference: GroupCounts,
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
