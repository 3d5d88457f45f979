// Which changes a reader sees, in what order, and which way round.

import { CHANGE_SCALES, reversedOnScale } from "../../audit/compare/change.js";
import { sidesFinder } from "../../audit/compare/own-changes.js";
import type { CompareResult, GapBeforeAndAfter, GapChange } from "../../audit/compare/result.js";
import { passes } from "../../audit/verdict/rule.js";
import { type Estimate, intervalOf } from "../../fairness/estimate.js";
import type { ProxyDetail } from "../../proxy/detail.js";
import { judgedFigures, movedWithoutVerdict, showsGate } from "./change-text.js";

/** The same gap with the higher group first, going by the model under which it is larger. */
function higherFirst(gap: GapChange): GapChange {
  const leaning = ({ value, low, high }: Estimate, proxy?: ProxyDetail) =>
    value ?? ((low ?? 0) > 0 ? low : (high ?? 0) < 0 ? high : proxy?.naive.value) ?? 0;
  if (leaning(gap.before, gap.baselineProxy) + leaning(gap.after, gap.proxy) >= 0) return gap;
  const turned = (
    { before, after, change, sizeChange }: GapBeforeAndAfter,
    on: keyof typeof CHANGE_SCALES,
  ) => {
    const turn = (estimate: Estimate) => reversedOnScale(estimate, CHANGE_SCALES[on]);
    return { before: turn(before), after: turn(after), change: turn(change), sizeChange };
  };
  const turnedNaive = (proxy?: ProxyDetail) =>
    proxy && { ...proxy, naive: reversedOnScale(proxy.naive, CHANGE_SCALES.difference) };
  return {
    ...gap,
    group: gap.reference,
    reference: gap.group,
    ...turned(gap, "difference"),
    ratio: gap.ratio && turned(gap.ratio, "ratio"),
    proxy: turnedNaive(gap.proxy),
    baselineProxy: turnedNaive(gap.baselineProxy),
  };
}

/** What stops a release comes first, then what grew, then what shrank, then what merely moved. */
function urgencyOf(gap: GapChange, result: CompareResult): number {
  const { gate, verdict, sizeChangeAlone } = gap;
  const isGated = showsGate(result);
  const stopsPass =
    !sizeChangeAlone || !passes(sizeChangeAlone, { low: -Infinity, high: result.tolerance.high });
  if (isGated && gate === "exceeds") return 0;
  if (isGated && gate === "inconclusive" && stopsPass) return verdict === "wider" ? 1 : 2;
  return { wider: 3, narrower: 4, inconclusive: movedWithoutVerdict(gap) ? 5 : 6 }[verdict];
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
    .map(({ gap }) => higherFirst(gap));
}
