// What stands in for what, how often it was wrong, and what that did to a gap.

import type { AuditResult, Comparison } from "../../audit/result.js";
import { sameName } from "../../counts/cells.js";
import { ROLES } from "../../counts/layout/roles.js";
import type { ProxyDescription } from "../../counts/table.js";
import type { Estimate } from "../../fairness/estimate.js";
import { toleranceOf } from "../../fairness/verdict.js";
import { counted, listOf, nameOf, percent, theGroup, thousands } from "../../spec/phrases.js";
import { type Block, facts, note, subhead, tableOf, tableSection } from "../blocks.js";
import { pairName, sentences } from "../change-words.js";
import { fullText, plain, rangeText, shortText, upperFirst, VERDICT_WORDS, valueText } from "../wording.js";
import { withUnit } from "./finding.js";
import { basisText, gapUnit, naiveOf, verdictShown, whatText } from "./gap-words.js";
import { capped } from "./gaps.js";

type ProxyFacts = Pick<AuditResult, "proxies" | "proxyQuality" | "raters">;
type Quality = AuditResult["proxyQuality"][number];
/** As much of a gap as the account of a proxy needs. */
type ProxiedGap = Pick<
  Comparison,
  "attribute" | "class" | "stratum" | "group" | "reference" | "difference" | "proxy"
> & { readonly model?: string };

export function standInText({ of, kind, text, truthText, isRating }: ProxyDescription): string {
  const noun = of === "given" ? "value that rows are matched on" : ROLES[of].noun;
  const truth = `the true ${isRating ? "rating" : noun}${truthText ? ` (${truthText})` : ""}`;
  if (kind === "none") return `${upperFirst(truth)} is known only for the rows that were checked.`;
  return kind === "probabilities"
    ? `An estimate of each group's probability (${text}) stands in for ${truth}.`
    : `${text} stands in for ${truth}.`;
}

/** One sentence for each role that has several raters. */
export function agreementTexts(raters: AuditResult["raters"]): string[] {
  return raters.map(({ of, rows, agreement, proxyAgreement }) => {
    const which = raters.length > 1 ? ` for the ${ROLES[of].noun}` : "";
    const proxy = of === "prediction" ? "judge" : "proxy";
    const beside =
      proxyAgreement === null ? "" : ` The ${proxy} agrees with them ${percent(proxyAgreement)} of the time.`;
    return `In the ${counted(rows, "row")} with several answers${which}, two answers agree ${percent(agreement)} of the time.${beside}`;
  });
}

function errorsText(comparison: ProxiedGap, { of }: ProxyDescription, { proxyQuality }: ProxyFacts): string {
  const measured = [comparison.group, comparison.reference].flatMap((name) => {
    const own = proxyQuality.filter(
      (entry) =>
        entry.of === of &&
        (entry.model ?? comparison.model) === comparison.model &&
        sameName(entry.attribute, comparison.attribute) &&
        sameName(entry.group, name),
    );
    const entry = own.find(({ value }) => value === (comparison.class ?? comparison.stratum?.[0])) ?? own[0];
    return entry ? [{ ...entry, name: theGroup(name, comparison.attribute) }] : [];
  });
  if (measured.length < 2) return "";
  const each = (figure: "recall" | "errorRate") =>
    listOf(measured.map((entry) => `${shortText(entry[figure], "share")} of ${entry.name}`));
  const it = comparison.proxy?.basis === "full" ? "It" : "Judging by the checked rows, it";
  return ROLES[of].makesGroups
    ? `${it} recognises ${each("recall")}.`
    : `${it} is wrong for ${each("errorRate")}.`;
}

function effectText({ difference, proxy }: ProxiedGap, descriptions: readonly ProxyDescription[]): string {
  const [naive, truth] = [proxy?.naive.value ?? null, difference.value];
  if (naive === null) return "";
  if (truth === null)
    return proxy?.basis === "nothing"
      ? "Too little is known of its errors to narrow the true gap."
      : "What is known of its errors gives a range for the true gap, but no single figure.";
  if ((difference.low ?? 0) <= naive && naive <= (difference.high ?? Infinity))
    return `The gap above ${proxy?.basis === "full" ? "uses the true column alone" : "allows for its errors"}. The uncorrected one lies inside the same interval.`;
  const cause = descriptions.some(({ of }) => ROLES[of].makesGroups)
    ? "Its errors mix the groups together"
    : `Its errors do not fall evenly over the groups${descriptions.some(({ of }) => of === "prediction") ? "" : " and the model's decisions"}`;
  return `${cause}, so taking it at its word ${naive * truth < 0 ? "reverses" : Math.abs(naive) > Math.abs(truth) ? "overstates" : "understates"} the gap.`;
}

export function proxyStory(comparison: ProxiedGap, result: ProxyFacts): string {
  const { proxies, raters } = result;
  const story = sentences(
    ...proxies.flatMap((each) => [
      standInText(each),
      comparison.proxy && errorsText(comparison, each, result),
    ]),
    comparison.proxy ? effectText(comparison, proxies) : "This gap does not depend on it.",
    ...agreementTexts(raters),
  );
  return comparison.proxy || proxies.length > 0 ? story : "";
}

/** The shortcuts and the true gap, one above the other. */
export function proxyFacts(
  comparison: Comparison,
  result: AuditResult,
  more: readonly (readonly [string, Estimate])[] = [],
): Block[] {
  const [{ proxy, metric }, { spec, proxies }] = [comparison, result];
  if (!proxy) return [];
  const verdict = verdictShown(comparison, result)?.verdict;
  const tolerance = toleranceOf(spec, metric);
  const unit = gapUnit(comparison, tolerance);
  const [first] = proxies;
  const isOfGroups = first !== undefined && ROLES[first.of].makesGroups;
  const ifDifference = (estimate?: Estimate | null) => (tolerance.on === "difference" ? estimate : null);
  const guess = first?.kind === "probabilities" && !spec.groupProxy ? "likeliest" : "guessed";
  const naive = isOfGroups ? `By the ${guess} group, as if always right` : "Taking the proxy at its word";
  const lines = [
    [naive, naiveOf(comparison, tolerance)],
    ["Weighted, as if group did not matter at equal chances", ifDifference(proxy.weighted)],
    ["By regression, as if the chances did not affect decisions", ifDifference(proxy.regression)],
    [basisText(proxy), comparison[tolerance.on]],
    ["The checked rows alone", ifDifference(proxy.checkedOnly)],
    ...more,
  ] as const;
  const rows = lines.flatMap(([name, estimate]) => {
    if (!estimate) return [];
    const range = estimate.kind === "undefined" ? "undefined" : `(${rangeText(estimate, unit, tolerance)})`;
    return [[name, withUnit(valueText(estimate, unit, tolerance), unit), range]];
  });
  const heading = `${whatText(comparison, spec)}, ${pairName(comparison)}${verdict ? `: ${VERDICT_WORDS[verdict]}` : ""}`;
  return [subhead(heading, verdict), ...facts(rows, "lrl")];
}

export function tippingText({ proxy }: Comparison): string {
  if (!proxy || proxy.basis === "full") return "";
  const { tippingPoint, residualTippingPoint: residual, naiveVerdict, basis } = proxy;
  if (residual != null && basis !== "corrected")
    return residual >= 1
      ? "The weighted finding stands whatever the residual, if the probabilities are right."
      : `If the probabilities are right, the weighted finding stands while, at equal probabilities, a group's rate is within ${plain(100 * residual)} points of everyone else's.`;
  if (tippingPoint === null || basis === "corrected") return "";
  const finding = `Taken at its word, the proxy puts the gap ${naiveVerdict === "exceeds" ? "beyond" : "within"} the tolerance. That stands`;
  return tippingPoint >= 0.999
    ? `${finding} only if it is all but perfect.`
    : `${finding} if its precision (how often its yes is right) and recall (how many true cases it finds) are at least ${tippingPoint}.`;
}

export function qualitySection({ proxyQuality: all, proxies }: ProxyFacts, most: number): Block[] {
  const byChecked = (one: Quality, other: Quality) => other.checkedRows - one.checkedRows;
  const { shown, rest } = capped(all, most, byChecked, "most checked");
  const proxyOf = ({ of }: Quality) => proxies.find((each) => each.of === of)?.text ?? "";
  const table = tableOf(shown, [
    ["Proxy", "l", (entry) => (proxies.length > 1 ? proxyOf(entry) : "")],
    ["Model", "l", ({ model }) => model ?? ""],
    ["Group", "l", ({ group }) => (group ? nameOf(group) : "all")],
    ["Value", "l", ({ of, value }) => (typeof value === "string" && !ROLES[of].makesGroups ? value : "")],
    ["Checked", "r", ({ checkedRows }) => thousands(checkedRows)],
    ["Precision", "r", ({ precision }) => fullText(precision, "share")],
    ["Recall", "r", ({ recall }) => fullText(recall, "share")],
  ]);
  const meaning = note(
    "Precision is how often the proxy is right when it gives a value. Recall is how many of the true cases it finds.",
  );
  return tableSection("How good the proxy is", table, rest, meaning);
}
