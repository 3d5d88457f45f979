// Every gap's change, at the level at which its family holds together, with its verdicts.

import type { PacedMap } from "../../counts/query/control.js";
import { type Estimate, intervalOf } from "../../fairness/estimate.js";
import type { MetricName } from "../../fairness/metrics.js";
import {
  lacksTolerance,
  ROUNDING,
  type Tolerance,
  toleranceOf,
  type Verdict,
} from "../../fairness/verdict.js";
import type { Note } from "../../proxy/notes.js";
import { decides, questionsOf } from "../comparisons.js";
import type { PairedEstimator } from "./paired-estimator.js";
import type { ModelPair } from "./parts.js";
import type { ChangeVerdict, GapChange } from "./result.js";

export interface EstimatedPair extends ModelPair {
  readonly paired: PairedEstimator;
}

function verdictOn(sizeChange: Estimate, { on }: Tolerance): ChangeVerdict {
  const interval = intervalOf(sizeChange);
  const none = on === "ratio" ? 1 : 0;
  if (interval && interval.high < none - ROUNDING) return "narrower";
  return interval && interval.low > none + ROUNDING ? "wider" : "inconclusive";
}

/** A gap may shrink by any amount. */
function gateOn(sizeChange: Estimate, { high: allowed }: Tolerance): Verdict {
  const interval = intervalOf(sizeChange);
  if (!interval) return "undefined";
  if (interval.high <= allowed + ROUNDING) return "within";
  return interval.low > allowed + ROUNDING ? "exceeds" : "inconclusive";
}

/** `asked` are the metrics to work out, and `judged` those that the result's verdict rests on. */
export async function gapChanges(
  pairs: readonly EstimatedPair[],
  { asked, judged }: Readonly<Record<"asked" | "judged", readonly MetricName[]>>,
  map: PacedMap,
): Promise<{ changes: GapChange[]; notes: Note[] }> {
  const estimators = new Map(pairs.map(({ after, paired }) => [after, paired]));
  const notes = new Set<Note>();
  const changes: GapChange[] = [];
  for (const batch of questionsOf([...estimators.keys()])) {
    const { subject, metric, stratum, question } = batch;
    const paired = estimators.get(subject);
    if (!paired || batch.pooled || !asked.includes(metric)) continue;
    const { table, reference, scope, spec, counts } = subject;
    const tolerance = toleranceOf(spec, metric);

    await map(batch.groups, (group) => {
      const places = [table.groups.indexOf(group), table.groups.indexOf(reference)] as const;
      const read = (on: Tolerance["on"]) => {
        const { answers, ...figures } = paired.gap({ ...question, places, on });
        return { answers, figures };
      };
      const { answers, figures } = read("difference");
      const ratio = tolerance.on === "ratio" ? read("ratio").figures : null;
      for (const note of answers.flatMap((answer) => answer.notes ?? [])) notes.add(note);
      const { sizeChange } = ratio ?? figures;
      const gate = lacksTolerance(spec, metric) ? "undefined" : gateOn(sizeChange, tolerance);
      const contradicted = answers.some(({ proxy }) => proxy && proxy.contradicted.length > 0);
      const [{ proxy: baselineProxy }, { proxy }] = answers;
      changes.push({
        attribute: scope.attribute,
        class: scope.class,
        group: group.name,
        reference: reference.name,
        stratum: stratum?.name ?? null,
        metric,
        ...figures,
        ratio,
        confidence: 1 - question.alpha,
        verdict: verdictOn(sizeChange, tolerance),
        gate: contradicted && gate === "within" ? "undefined" : gate,
        judged: judged.includes(metric) && decides(batch, counts.strata.length > 0),
        ...(proxy && { proxy, baselineProxy }),
      });
    });
  }
  return { changes, notes: [...notes] };
}
