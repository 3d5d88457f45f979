// The first screen: the gap that matters most, the verdict, the main caveats and the next step.

import { leadComparisons, leadMetrics } from "../../audit/main-gaps.js";
import type { AuditResult, Comparison } from "../../audit/result.js";
import { sameName } from "../../counts/cells.js";
import { CRITERIA } from "../../fairness/criteria.js";
import { undefinedBecause } from "../../fairness/estimate.js";
import { METRICS } from "../../fairness/metrics.js";
import type { Verdict } from "../../fairness/verdict.js";
import { combine, judgedMetrics, lacksTolerance, toleranceOf, WORST_FIRST } from "../../fairness/verdict.js";
import { msg, type Wording } from "../../spec/message.js";
import { counted, listOf, thousands } from "../../spec/phrases.js";
import { clustersText } from "../accounting.js";
import type { Block, Column } from "../blocks.js";
import { caution, lead, say, tableOf, title, whatNext } from "../blocks.js";
import { settlingStep, sharedStep } from "../next-step.js";
import {
  fullText,
  levelText,
  lowerFirst,
  upperFirst,
  VERDICT_WORDS,
  valueText,
  verdictEntry,
} from "../wording.js";
import { adjustedStep } from "./adjusted.js";
import type { PlainGap } from "./finding.js";
import {
  findingFinder,
  findingHeadline,
  findingText,
  groupText,
  levelUnit,
  stakesText,
  turned,
} from "./finding.js";
import { gapUnit, scopeKey, tolerancesText, whatText } from "./gap-words.js";
import { numericCaveat } from "./numeric.js";
import { pairsStory } from "./pairs.js";
import { proxyStory, tippingText } from "./proxies.js";

function verdictLine(
  { verdict, spec }: AuditResult,
  leads: readonly Comparison[],
): { text: string; verdict?: Verdict } {
  if (verdict !== null) {
    const titles =
      spec.criterion?.map((name) => CRITERIA[name].title) ??
      judgedMetrics(spec).map((metric) => METRICS[metric].title);
    return { text: `${upperFirst(listOf(titles.map(lowerFirst)))}: ${VERDICT_WORDS[verdict]}`, verdict };
  }
  const worst = combine(leads.map((each) => each.verdict));
  if (leads.length === 0) return { text: "There is no gap to judge" };
  if (leads.every(({ metric }) => lacksTolerance(spec, metric)))
    return { text: "There is no verdict, since no tolerance was stated" };
  const count = leads.filter((each) => each.verdict === worst).length;
  const [verb, plural] =
    worst === "exceeds"
      ? ["exceeds the tolerance", "exceed the tolerance"]
      : [`is ${VERDICT_WORDS[worst]}`, `are ${VERDICT_WORDS[worst]}`];
  const subject =
    leads.length === 1
      ? "The main gap"
      : count === 2 && leads.length === 2
        ? "Both main gaps"
        : `${count === leads.length ? "All" : `${thousands(count)} of`} ${counted(leads.length, "main gap")}`;
  return { text: `${subject} ${count === 1 ? verb : plural}`, verdict: worst };
}

function toleranceLine(result: AuditResult, leads: readonly Comparison[]): string {
  const { spec, reason, clusters } = result;
  const metrics = leadMetrics(result).filter((metric) => !lacksTolerance(spec, metric));
  if (metrics.length === 0)
    return leads.length > 0
      ? `Brackets hold ${levelText(spec.confidence)} intervals. ${clustersText(clusters)}`.trim()
      : "";
  const tally = WORST_FIRST.flatMap((verdict) => {
    const count = leads.filter((each) => each.verdict === verdict).length;
    return count > 0
      ? [
          `${thousands(count)} ${verdict === "exceeds" ? "beyond it" : verdict === "within" ? "within it" : verdict}`,
        ]
      : [];
  });
  return [
    reason && `There is no verdict, since ${reason}.`,
    `The tolerance is ${tolerancesText(spec, metrics)}${tally.length > 1 ? `: ${listOf(tally)}` : ""}.`,
    `Brackets hold ${levelText(spec.confidence)} intervals.`,
    clustersText(clusters),
  ]
    .filter(Boolean)
    .join(" ");
}

/** `first` is the most pressing gap. */
function nextStep(result: AuditResult, first: Comparison | undefined): Wording {
  const verdict = first?.verdict;
  const needsTolerance = first !== undefined && lacksTolerance(result.spec, first.metric);
  const shared = sharedStep(result, {
    again: "audit again",
    outranksBlanks: needsTolerance || verdict === "exceeds" || result.toSettle?.obstacle === "bounds",
    orElse: msg`For a label, a random sample of them will do, given as --validation.`,
  });
  if (shared) return shared;
  if (needsTolerance)
    return msg`decide what size of gap matters, and audit again. State it with --tolerance, in the column's units, or with --min-ratio.`;
  const adjusted = first && adjustedStep(result, first);
  if (adjusted) return adjusted;
  if (verdict === "exceeds" && result.spec.pair !== undefined)
    return "read the cases that flipped. A gap alone does not show why the variant matters, nor whether that is lawful.";
  if (verdict === "exceeds")
    return msg`find out why the gap arises: --adjust COL compares rows that are alike in other columns. A gap alone does not show its cause, nor whether that is lawful.`;
  if (verdict === "within" && result.verdict !== "undefined")
    return "audit again when the model or the people change. This covers only these groups and measures.";
  const cluster = result.spec.pair && !result.spec.cluster ? "case" : "cluster";
  return result.toSettle ? settlingStep(result.toSettle, { cluster }) : "";
}

const pairKey = (each?: Comparison) =>
  each && JSON.stringify([scopeKey(each), [each.group, each.reference].sort(), each.stratum, each.band]);

/** The first gap's two groups side by side in every measure, and then the next `most` gaps. */
export function findingTables(
  findings: readonly PlainGap[],
  { spec, groups }: AuditResult,
  most: number,
): Block[] {
  const first = findings[0]?.comparison;
  if (!first) return [];
  const several = groups.some(({ model }) => model !== groups[0]?.model);
  const { on } = toleranceOf(spec);
  const measure: Column<PlainGap> = [
    "Measure",
    "l",
    ({ comparison }) => (several ? `${comparison.model}: ` : "") + whatText(comparison, spec),
  ];
  const outcome: Column<PlainGap>[] = [
    [
      on === "ratio" ? "Ratio" : "Gap",
      "r",
      ({ comparison }) =>
        fullText(comparison[on], gapUnit(comparison, { on }), toleranceOf(spec, comparison.metric)),
    ],
    [
      "Verdict",
      "l",
      ({ comparison }) => (lacksTolerance(spec, comparison.metric) ? "" : verdictEntry(comparison.verdict)),
    ],
  ];
  const isOfPair = ({ comparison }: PlainGap) => pairKey(comparison) === pairKey(first);
  const pair = findings
    .filter(isOfPair)
    .map((each) => (sameName(each.comparison.group, first.group) ? each : turned(each)));
  const sides = [first.group, first.reference].map(
    (name, place): Column<PlainGap> => [
      groupText(name, first),
      "r",
      ({ comparison, values }) => valueText(values[place] ?? undefinedBecause(""), levelUnit(comparison)),
    ],
  );
  const isNamedByRates = pair.some(
    ({ values }) => values.length > 0 && values.every((value) => value?.kind === "estimated"),
  );
  const others = findings.filter((each) => !isNamedByRates || !isOfPair(each));
  return [
    ...(isNamedByRates ? tableOf(pair, [measure, ...sides, ...outcome]) : []),
    ...tableOf(others.slice(0, most), [
      measure,
      ["Group", "l", ({ comparison }) => groupText(comparison.group, comparison)],
      ["Against", "l", ({ comparison }) => groupText(comparison.reference, comparison)],
      ...outcome,
    ]),
  ];
}

/** The first finding's pair of groups in every measure, and then the other gaps, most pressing first. */
function inOrderShown(leads: readonly Comparison[]): Comparison[] {
  return [true, false].flatMap((same) =>
    leads.filter((each) => (pairKey(each) === pairKey(leads[0])) === same),
  );
}

/** `picture` shows the findings, between the verdict and the next step. */
export function answerBlocks(
  result: AuditResult,
  picture: (findings: readonly PlainGap[]) => Block[],
): Block[] {
  const leads = leadComparisons(result);
  const findings = inOrderShown(leads).map(findingFinder(result));
  const [first] = findings;
  const line = verdictLine(result, leads);
  const leadsWithVerdict =
    !first ||
    line.verdict === "within" ||
    first.comparison.difference.kind === "undefined" ||
    (first.comparison.verdict === "within" && !first.isSure);
  const tipping = (first && tippingText(first.comparison)) || "";
  const advice = nextStep(result, first?.comparison);
  return [
    leadsWithVerdict ? title(line.text, line.verdict) : title(findingHeadline(first, result)),
    ...(first
      ? [
          lead(
            [findingText(first, result), line.verdict !== "within" && stakesText(first, result)]
              .filter(Boolean)
              .join(" "),
          ),
          ...pairsStory(first.comparison, result),
          ...proxyStory(first.comparison, result),
        ]
      : []),
    ...(leadsWithVerdict ? [] : [{ kind: "heading", level: 3, ...line } as const]),
    ...[toleranceLine(result, leads)].filter(Boolean).map(say),
    ...[...result.caveats, ...result.findings.filter(({ code }) => code === "gap-reverses").slice(0, 1)].map(
      caution,
    ),
    ...picture(findings),
    ...[first ? numericCaveat(first.comparison, result) : "", advice ? "" : tipping].filter(Boolean).map(say),
    ...(advice ? [whatNext(advice, tipping)] : []),
  ];
}
