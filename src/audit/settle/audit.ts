import { isRate } from "../../fairness/metrics.js";
import { toleranceOf } from "../../fairness/verdict.js";
import { allowsPass } from "../adjust/overlap.js";
import { groupFinder, rowsAmong } from "../main-gaps.js";
import type { AuditResult, Comparison, GroupResult } from "../result.js";
import type { Subject } from "../subject.js";
import { dataInHand, whatWouldSettle } from "./forecast.js";
import type { GapSide, OpenGap } from "./open-gap.js";
import type { ToSettle } from "./result.js";

type Placed = Pick<Comparison, "attribute" | "stratum" | "metric"> &
  Partial<Pick<Comparison, "model" | "class" | "band">>;

/** The key of the gaps whose groups are also compared with each other. There is none under a named reference. */
export function pairKeyFinder(subjects: readonly Subject[]): (gap: Placed) => string | undefined {
  const named = new Set(subjects.flatMap((each) => (each.isReferenceNamed ? `${each.scope.attribute}` : [])));
  return ({ attribute, model, class: name, stratum, band, metric }) =>
    named.has(`${attribute}`) ? undefined : JSON.stringify([attribute, model, name, stratum, band, metric]);
}

export const checkedRowsOf = (gaps: readonly Pick<Comparison, "proxy">[]) =>
  gaps.reduce((most, { proxy }) => Math.max(most, proxy?.basis === "corrected" ? proxy.checkedRows : 0), 0);

/** `leads` are the comparisons that the verdict rests on, the most pressing first. */
export function toSettleAudit(
  leads: readonly Comparison[],
  { groups, verdict, decidingPairs }: Pick<AuditResult, "groups" | "verdict" | "decidingPairs">,
  subjects: readonly Subject[],
): ToSettle | null {
  const [subject] = subjects;
  if (!subject || (verdict ?? leads[0]?.verdict) !== "inconclusive") return null;
  // More rows of the same kind would overlap no better.
  if (leads.some(({ adjustment }) => adjustment && !allowsPass(adjustment))) return null;
  const { spec, counts } = subject;
  const [groupsOf, pairKeyOf] = [groupFinder(groups), pairKeyFinder(subjects)];
  const judged = leads.filter((each) => each.verdict !== "undefined" && each.metric !== "numberSelected");
  const gaps = judged.map((comparison): OpenGap => {
    const { attribute, stratum, metric, band, adjustment } = comparison;
    const tolerance = toleranceOf(spec, metric);
    const sideOf = (group: readonly string[], found: GroupResult | undefined): GapSide => ({
      attribute,
      group,
      stratum,
      rows: found?.size ?? 0,
      // A group's own value says nothing of an adjusted gap's error.
      value: adjustment
        ? undefined
        : (band === null ? found : found?.bands.find((each) => each.band === band))?.metrics[metric],
      among: found && isRate(metric) && !adjustment ? rowsAmong(found, comparison) : undefined,
    });
    const [own, other] = groupsOf(comparison);
    return {
      gap: tolerance.on === "ratio" ? comparison.ratioAlone : comparison.differenceAlone,
      alpha: 1 - spec.confidence,
      passAlpha: 1 - spec.confidence,
      excessAlpha: 1 - comparison.confidence,
      tolerance,
      sides: [sideOf(comparison.group, own), sideOf(comparison.reference, other)],
      pairKey: decidingPairs.includes(comparison) ? undefined : pairKeyOf(comparison),
      metric,
      proxy: comparison.proxy,
      isStoppedByBlanks: comparison.atWorst !== undefined,
    };
  });
  return gaps.length > 0 ? whatWouldSettle(gaps, dataInHand(counts, spec, checkedRowsOf(judged))) : null;
}
