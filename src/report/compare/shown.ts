// Which changes a reader sees, in what order, and which finding leads.

import { CHANGE_SCALES } from "../../audit/compare/change.js";
import { sidesFinder } from "../../audit/compare/own-changes.js";
import type { CompareResult, GapChange } from "../../audit/compare/result.js";
import { passes } from "../../audit/verdict/rule.js";
import { intervalOf } from "../../fairness/estimate.js";
import { changedSides, judgedFigures, movedWithoutVerdict, showsGate } from "./change-text.js";

/** What stops a release comes first, then what grew or changed sides, then what shrank, then what merely moved. */
function urgencyOf(gap: GapChange, result: CompareResult): number {
  const { gate, verdict, sizeChangeAlone } = gap;
  const isGated = showsGate(result);
  const stopsPass =
    !sizeChangeAlone || !passes(sizeChangeAlone, { low: -Infinity, high: result.tolerance.high });
  if (isGated && gate === "exceeds") return 0;
  if (isGated && gate === "inconclusive" && stopsPass) return verdict === "wider" ? 1 : 2;
  if (verdict === "wider") return 3;
  if (changedSides(gap)) return 4;
  return verdict === "narrower" ? 5 : movedWithoutVerdict(gap) ? 6 : 7;
}

/** How far the interval of the change in size lies from no change. If it includes no change, the same for the new gap. */
function sureSize(gap: GapChange): number {
  const { to } = CHANGE_SCALES[gap.ratio ? "ratio" : "difference"];
  const interval = intervalOf(judgedFigures(gap)[gap.verdict === "inconclusive" ? "after" : "sizeChange"]);
  return interval ? Math.max(0, to(interval.low), -to(interval.high)) : 0;
}

/** The judged gaps and any others asked for. The first is the surest change that touches most people. */
export function shownChanges(result: CompareResult): GapChange[] {
  const named = new Set<string>(result.spec.metric);
  const stratified = result.changes.some(({ stratum }) => stratum !== null);
  const sidesOf = sidesFinder(result.groups);
  const ranked = [...result.changes, ...result.decidingPairs]
    .filter(
      ({ judged, metric, stratum }) => judged || (named.has(metric) && (stratum !== null) === stratified),
    )
    .map((gap) => {
      const people = Math.min(Number.MAX_SAFE_INTEGER, ...sidesOf(gap).map(({ size }) => size));
      const rank = [
        Number(!gap.judged),
        Number(gap.change.kind === "undefined"),
        urgencyOf(gap, result),
        // A mean prediction can differ for good reason, where an error cannot.
        Number(gap.metric === "meanPrediction"),
        -sureSize(gap) * people,
        -people,
      ];
      return { gap, rank };
    });
  return ranked
    .sort((one, other) => one.rank.map((value, index) => value - (other.rank[index] ?? 0)).find(Boolean) ?? 0)
    .map(({ gap }) => gap);
}

export type CompareFinding =
  | { readonly kind: "narrowed" | "widened" | "changed sides" | "unsettled"; readonly gap: GapChange }
  /** No one gap stands out, so the headline is of them all. */
  | { readonly kind: "all" };

/** `changes` are the shown ones, in order. */
export function leadFinding(result: CompareResult, [gap, other]: readonly GapChange[]): CompareFinding {
  if (!gap || gap.change.kind === "undefined") return { kind: "all" };
  if (changedSides(gap)) return { kind: "changed sides", gap };
  if (gap.verdict !== "inconclusive") return { kind: gap.verdict === "wider" ? "widened" : "narrowed", gap };
  return other || showsGate(result) ? { kind: "all" } : { kind: "unsettled", gap };
}
