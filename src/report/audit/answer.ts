// The first screen: the verdict, and the gap that matters most.
import { leadComparisons, leadMetrics } from "../../audit/main-gaps.js";
import type { AuditResult, Comparison } from "../../audit/result.js";
import { CRITERIA } from "../../fairness/criteria.js";
import type { Estimate } from "../../fairness/estimate.js";
import { METRICS } from "../../fairness/metrics.js";
import { type Tolerance, WORST_FIRST } from "../../fairness/verdict.js";
import { counted, listOf, nameOf, percent, thousands } from "../../spec/phrases.js";
import { messages } from "../accounting.js";
import { type Block, caution, facts, lead, say, title } from "../blocks.js";
import { lowerFirst, rangeText, UNITS, type Unit, upperFirst, VERDICT_WORDS, valueText } from "../wording.js";
import { basisText, gapUnit, naiveOf, pairText, tolerancesText, whatText } from "./gap-words.js";

function headline({ verdict, spec }: AuditResult, leads: readonly Comparison[]): Block {
  if (verdict !== null) {
    const names = (spec.criterion ?? []).map((name) => lowerFirst(CRITERIA[name].title));
    return title(`${upperFirst(listOf(names))}: ${VERDICT_WORDS[verdict]}`, verdict);
  }
  const worst = leads[0]?.verdict;
  if (!worst) return title("There is no gap to judge");
  const count = leads.filter((each) => each.verdict === worst).length;
  const [verb, plural] =
    worst === "exceeds"
      ? ["exceeds the tolerance", "exceed the tolerance"]
      : [`is ${VERDICT_WORDS[worst]}`, `are ${VERDICT_WORDS[worst]}`];
  const subject =
    leads.length === 1
      ? "The main gap"
      : `${count === leads.length ? "All" : `${thousands(count)} of`} ${counted(leads.length, "main gap")}`;
  return title(`${subject} ${count === 1 ? verb : plural}`, worst);
}

const withUnit = (text: string, unit: Unit) => (text && unit === "points" ? `${text} points` : text);

function sizeText(estimate: Estimate, unit: Unit, tolerance: Tolerance): string {
  if (estimate.kind === "undefined") return `undefined, since ${estimate.reason}`;
  const range = rangeText(estimate, unit, tolerance);
  if (estimate.kind === "estimated")
    return `${withUnit(valueText(estimate, unit, tolerance), unit)} (${range})`;
  return estimate.high === null ? range : `somewhere from ${withUnit(range, unit)}`;
}

function gapSentence(comparison: Comparison, { tolerance, groups }: AuditResult): string {
  const { proxy, metric, group, reference } = comparison;
  const [gap, unit, naive] = [
    comparison[tolerance.on],
    gapUnit(comparison, tolerance),
    naiveOf(comparison, tolerance),
  ];
  const model = groups.some((each) => each.model !== comparison.model) ? ` under ${comparison.model}` : "";
  const subject = `the ${tolerance.on === "ratio" ? "ratio" : "gap"} in ${lowerFirst(whatText(comparison))}${model}, ${pairText(comparison)},`;
  if (proxy && naive) {
    const how = proxy.basis === "corrected" ? `${basisText(proxy)}, it` : "In truth it";
    return `Taking the proxy at its word, ${subject} is ${sizeText(naive, unit, tolerance)}. ${how} is ${sizeText(gap, unit, tolerance)}.`;
  }
  const rates = [group, reference].flatMap((name) => {
    const place = (entry: Pick<Comparison, "attribute" | "model" | "class" | "stratum">) =>
      JSON.stringify([entry.attribute, entry.model, entry.class, entry.stratum]);
    const value = groups.find(
      (each) => nameOf(each.group) === nameOf(name) && place(each) === place(comparison),
    )?.metrics[metric]?.value;
    return value == null || comparison.band !== null
      ? []
      : [
          UNITS[
            gapUnit(comparison, { on: "difference" }) === "points" && metric !== "numberSelected"
              ? "share"
              : "plain"
          ](value),
        ];
  });
  return `${upperFirst(subject)} is ${sizeText(gap, unit, tolerance)}${rates.length === 2 ? `: ${rates.join(" against ")}` : ""}.`;
}

function tippingText({ proxy }: Comparison): string | null {
  if (proxy?.tippingPoint == null) return null;
  const finding = `The naive finding, that the gap ${proxy.naiveVerdict === "exceeds" ? "exceeds the" : "is within"} tolerance,`;
  if (proxy.tippingPoint >= 1) return `${finding} stands only if the proxy is perfect.`;
  return `${finding} stands if the proxy's precision and recall are at least ${proxy.tippingPoint}.`;
}

function widthText({ proxy, verdict }: Comparison): string | null {
  if (verdict !== "inconclusive") return null;
  if (!proxy?.width || proxy.basis === "full")
    return "The interval reaches both sides of the tolerance. Its width is all sampling error, so more rows would help.";
  const advice =
    proxy.width.helps === "more-rows" ? "More rows would help most" : "Checking more rows would help";
  return `Of the interval's width, ${percent(proxy.width.sampling, 0)} is sampling, which only more rows can narrow, and ${percent(proxy.width.proxy, 0)} is the proxy. ${advice}.`;
}

function tallyText(result: AuditResult, leads: readonly Comparison[]): string {
  const tally = WORST_FIRST.flatMap((verdict) => {
    const count = leads.filter((each) => each.verdict === verdict).length;
    return count > 0
      ? [
          `${thousands(count)} ${verdict === "exceeds" ? "beyond it" : verdict === "within" ? "within it" : verdict}`,
        ]
      : [];
  });
  const metrics = leadMetrics(result).map((metric) => lowerFirst(METRICS[metric].title));
  const tolerance = tolerancesText(result.spec, metrics.length > 0 ? leadMetrics(result) : ["selectionRate"]);
  return `The tolerance is ${tolerance}.${leads.length > 1 ? ` Gaps in ${listOf(metrics)}: ${listOf(tally)}.` : ""}`;
}

/** The naive and the true gap, one above the other. */
export function proxyFacts(
  comparison: Comparison,
  { tolerance }: AuditResult,
  more: readonly (readonly [string, Estimate])[] = [],
): Block[] {
  const { proxy, verdict } = comparison;
  const naive = naiveOf(comparison, tolerance);
  if (!proxy || !naive) return [];
  const unit = gapUnit(comparison, tolerance);
  const alone =
    proxy.checkedOnly && tolerance.on === "difference"
      ? [["The checked rows alone", proxy.checkedOnly] as const]
      : [];
  const lines = [
    ["Taking the proxy at its word", naive],
    [basisText(proxy), comparison[tolerance.on]],
    ...alone,
    ...more,
  ] as const;
  return [
    {
      kind: "heading",
      level: 3,
      text: `${whatText(comparison)}, ${pairText(comparison)}: ${VERDICT_WORDS[verdict]}`,
      verdict,
    },
    ...facts(
      lines.map(([name, estimate]) => [
        name,
        withUnit(valueText(estimate, unit, tolerance), unit),
        estimate.kind === "undefined" ? "undefined" : `(${rangeText(estimate, unit, tolerance)})`,
      ]),
      "lrl",
    ),
  ];
}

/** `picture` goes between the answer and the advice. */
export function answerBlocks(
  result: AuditResult,
  picture: (leads: readonly Comparison[]) => Block[],
): Block[] {
  const leads = leadComparisons(result);
  const [first] = leads;
  const reasons = result.criteria.flatMap(({ named, reason }) => (named && reason ? [reason] : []));
  const advice = first
    ? [first.proxy?.basis !== "full" && tippingText(first), widthText(first)].filter(Boolean)
    : [];
  return [
    headline(result, leads),
    lead([first && gapSentence(first, result), tallyText(result, leads)].filter(Boolean).join(" ")),
    ...(result.verdict === "undefined"
      ? [caution(`There is no verdict, since ${listOf([...new Set(reasons)], "and", 3)}.`)]
      : []),
    ...messages(result.caveats).map(caution),
    ...picture(leads),
    ...(advice.length > 0 ? [say(advice.join(" "))] : []),
  ];
}
