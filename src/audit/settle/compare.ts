import { toleranceOf } from "../../fairness/verdict.js";
import type { CompareResult, GapChange, GroupChange } from "../compare/result.js";
import type { Subject } from "../subject.js";
import { checkedRowsOf, pairKeyFinder } from "./audit.js";
import { dataInHand, whatWouldSettle } from "./forecast.js";
import type { OpenGap } from "./open-gap.js";
import type { ToSettle } from "./result.js";

type Found = Pick<CompareResult, "verdict" | "gate" | "changes" | "decidingPairs" | "groups">;

const keyOf = (
  { model, attribute, class: name, stratum, metric }: GapChange | GroupChange,
  group: readonly string[],
) => JSON.stringify([model, attribute, name, stratum, metric, group]);

/** With a stated tolerance the question is the gate's. Without one, it is first whether any gap changed at all. */
export function toSettleComparison(found: Found, subjects: readonly Subject[]): ToSettle | null {
  const { spec, counts } = subjects[0] ?? {};
  if (!spec || !counts) return null;
  const isStated = found.gate !== null && (spec.tolerance ?? spec.minRatio) !== undefined;
  const isOfAnyChange = !isStated && found.verdict === "inconclusive";
  if (!isOfAnyChange && found.gate !== "inconclusive") return null;
  const groups = new Map(found.groups.map((each) => [keyOf(each, each.group), each]));
  const pairKeyOf = pairKeyFinder(subjects);
  const judged = [...found.changes, ...found.decidingPairs].filter(
    (each) => each.judged && each.change.kind !== "undefined" && each.metric !== "numberSelected",
  );
  const gaps = judged.map((each): OpenGap => {
    const { attribute, stratum, ratio } = each;
    const { before, change } = ratio ?? each;
    const [tolerance, none] = [toleranceOf(spec, each.metric), ratio ? 1 : 0];
    const sideOf = (group: readonly string[]) => {
      const own = groups.get(keyOf(each, group));
      return { attribute, group, stratum, rows: own?.size ?? 0, value: ratio ? undefined : own?.change };
    };
    return {
      gap: change,
      before: before.value ?? none,
      alpha: 1 - each.confidence,
      passAlpha: 1 - spec.confidence,
      excessAlpha: 1 - each.confidence,
      tolerance: isOfAnyChange ? { ...tolerance, low: none, high: none } : tolerance,
      sides: [sideOf(each.group), sideOf(each.reference)],
      pairKey: isOfAnyChange || found.decidingPairs.includes(each) ? undefined : pairKeyOf(each),
      proxy: each.proxy,
      isStoppedByBlanks: !isOfAnyChange && each.sizeChangeAtWorst !== undefined,
    };
  });
  return gaps.length > 0 ? whatWouldSettle(gaps, dataInHand(counts, spec, checkedRowsOf(judged))) : null;
}
