// Every gap's change, at the level at which its family holds together, with its verdicts.

import type { PacedMap } from "../../counts/query/control.js";
import type { Counts, GroupCounts } from "../../counts/table.js";
import { type Estimate, intervalOf } from "../../fairness/estimate.js";
import type { Question } from "../../fairness/estimator.js";
import type { MetricName } from "../../fairness/metrics.js";
import {
  judgeEstimate,
  lacksTolerance,
  ROUNDING,
  type Tolerance,
  toleranceOf,
} from "../../fairness/verdict.js";
import type { Note } from "../../proxy/notes.js";
import { decides, passKey, questionsOf } from "../comparisons.js";
import { decidingPair, type GapToReference, membersOf, type PairOfGaps } from "../verdict/other-pairs.js";
import { NOT_JUDGED, passes, verdictFinder, weighGap } from "../verdict/rule.js";
import type { PairedEstimator } from "./paired-estimator.js";
import type { ModelPair } from "./parts.js";
import type { ChangeVerdict, CompareResult, GapChange } from "./result.js";

export interface EstimatedPair extends ModelPair {
  readonly paired: PairedEstimator;
  readonly pairedAtWorst?: PairedEstimator;
}

function verdictOn(sizeChange: Estimate, { on }: Tolerance): ChangeVerdict {
  const interval = intervalOf(sizeChange);
  const none = on === "ratio" ? 1 : 0;
  if (interval && interval.high < none - ROUNDING) return "narrower";
  return interval && interval.low > none + ROUNDING ? "wider" : "inconclusive";
}

/** One gap's change, before its gate is known. */
interface MeasuredChange extends GapToReference {
  readonly figures: Omit<GapChange, "gate">;
  readonly notes: readonly Note[];
}

type Batch = ReturnType<typeof questionsOf>[number];
type Groups = readonly [group: GroupCounts, reference: GroupCounts];

/** The changes of one batch's gaps to the reference, and of any other pair that decides its gate. */
async function measureBatch(
  batch: Batch,
  { paired, pairedAtWorst }: EstimatedPair,
  judged: boolean,
  map: PacedMap,
) {
  const { subject, metric, stratum, groups, alone, ofPairs } = batch;
  const { table, scope, spec } = subject;
  const tolerance = toleranceOf(spec, metric);
  // A gap may shrink by any amount.
  const allowed = { low: -Infinity, high: tolerance.high };
  const read = (sides: Groups, question: Question, on = tolerance.on, estimator = paired) => {
    const places = [table.groups.indexOf(sides[0]), table.groups.indexOf(sides[1])] as const;
    const { answers, ...figures } = estimator.gap({ ...question, places, on });
    return { answers, figures };
  };

  function measure(sides: Groups, question: Question): MeasuredChange {
    const { answers, figures } = read(sides, question, "difference");
    const ratio = tolerance.on === "ratio" ? read(sides, question).figures : null;
    const together = ratio ?? figures;
    // Only a judged gap can stop a pass, so the others are spared a second interval.
    const own = question === alone || !judged ? together : read(sides, alone).figures;
    const mayPass = pairedAtWorst && passes(own.sizeChange, allowed);
    const atWorst = mayPass ? read(sides, alone, tolerance.on, pairedAtWorst).figures : undefined;
    const found = weighGap(together.sizeChange, own.sizeChange, allowed, atWorst?.sizeChange);
    const isContradicted = answers.some(({ proxy }) => proxy && proxy.contradicted.length > 0);
    const [{ proxy: baselineProxy }, { proxy }] = answers;
    return {
      figures: {
        model: scope.model,
        attribute: scope.attribute,
        class: scope.class,
        group: sides[0].name,
        reference: sides[1].name,
        stratum: stratum?.name ?? null,
        metric,
        ...figures,
        ratio,
        confidence: 1 - question.alpha,
        sizeChangeAlone: judged ? own.sizeChange : null,
        ...(found.isStoppedByBlanks && atWorst && { sizeChangeAtWorst: atWorst.sizeChange }),
        verdict: verdictOn(together.sizeChange, tolerance),
        judged,
        ...(proxy && { proxy, baselineProxy }),
      },
      evidence: lacksTolerance(spec, metric) || (isContradicted && found.passes) ? NOT_JUDGED : found,
      gap: (atWorst ?? own).after,
      growth: atWorst ?? own,
      notes: answers.flatMap((answer) => answer.notes ?? []),
    };
  }

  const gaps = await map(groups, (group) => measure([group, subject.reference], batch.question));
  if (!ofPairs || !judged || lacksTolerance(spec, metric)) return { gaps, pairs: [] };
  const growthOf = (pair: PairOfGaps, question: Question) =>
    read(membersOf(pair, groups), question).figures.sizeChange;
  const found = decidingPair(gaps, tolerance, {
    exceeds: (pair) => judgeEstimate(growthOf(pair, ofPairs), allowed) === "exceeds",
    passes: (pair) => measure(membersOf(pair, groups), alone).evidence.passes,
  });
  return { gaps, pairs: found ? [measure(membersOf(found, groups), ofPairs)] : [] };
}

/** `asked` are the metrics to work out, and `judged` those that the result's verdict rests on. */
export async function gapChanges(
  models: readonly EstimatedPair[],
  counts: Counts,
  { asked, judged }: Readonly<Record<"asked" | "judged", readonly MetricName[]>>,
  map: PacedMap,
): Promise<Pick<CompareResult, "changes" | "decidingPairs"> & { notes: Note[] }> {
  const estimators = new Map(models.map((pair) => [pair.after, pair]));
  const batches = [];
  for (const batch of questionsOf([...estimators.keys()])) {
    const paired = estimators.get(batch.subject);
    if (!paired || batch.pooled || !asked.includes(batch.metric)) continue;
    const isJudged = judged.includes(batch.metric) && decides(batch, counts.strata.length > 0);
    batches.push(await measureBatch(batch, paired, isJudged, map));
  }
  const [gaps, pairs] = [batches.flatMap((each) => each.gaps), batches.flatMap((each) => each.pairs)];
  const all = [...gaps, ...pairs];
  // All the challengers pass together. One that passed by its own intervals could be the luckiest of many.
  const gateOf = verdictFinder(
    all,
    ({ figures }) => passKey({ ...figures, model: "", pooled: false }),
    counts,
  );
  const gated = (change: MeasuredChange): GapChange => ({ ...change.figures, gate: gateOf(change) });
  return {
    changes: gaps.map(gated),
    decidingPairs: pairs.map(gated),
    notes: [...new Set(all.flatMap(({ notes }) => notes))],
  };
}
