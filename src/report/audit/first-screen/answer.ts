// The first screen: the finding, the verdict, the main caveats, one table or chart, and the next step.

import { isAdjustable } from "../../../audit/adjust/metrics.js";
import type { AuditResult, Comparison } from "../../../audit/result.js";
import { CRITERIA } from "../../../fairness/criteria.js";
import { isMean, METRICS } from "../../../fairness/metrics.js";
import type { Verdict } from "../../../fairness/verdict.js";
import { judgedMetrics, lacksTolerance, toleranceOf, WORST_FIRST } from "../../../fairness/verdict.js";
import { msg, type Wording } from "../../../spec/message.js";
import { listOf, thousands } from "../../../spec/phrases.js";
import { clustersText } from "../../accounting.js";
import type { Block } from "../../blocks.js";
import {
  caution,
  command,
  lead,
  note,
  present,
  say,
  subhead,
  tableOf,
  title,
  whatNext,
} from "../../blocks.js";
import { sentences, sideNames, termsText } from "../../change-words.js";
import { onRows, settlingStep, sharedStep } from "../../next-step.js";
import { fullText, judgedTitle, rangesText, VERDICT_WORDS, valueText } from "../../wording.js";
import { adjustedStep } from "../adjusted.js";
import { levelUnit, plainGapFinder } from "../finding.js";
import { gapUnit, tolerancesText, verdictShown, whatText } from "../gap-words.js";
import { pairsStory } from "../pairs.js";
import { proxyStory, tippingText } from "../proxies.js";
import { gapText, headlineText, stakesText } from "./gap-text.js";
import type { FirstScreen } from "./headline.js";
import { numericCaveat } from "./numeric.js";

/** What is said of one gap, and of several. */
const PREDICATES: Readonly<Record<Verdict, readonly [string, string]>> = {
  exceeds: ["exceeds the tolerance", "exceed the tolerance"],
  undefined: ["cannot be judged", "cannot be judged"],
  inconclusive: ["is inconclusive", "are inconclusive"],
  within: ["is within the tolerance", "are within the tolerance"],
};
const predicateOf = (verdict: Verdict, count: number) => PREDICATES[verdict][count === 1 ? 0 : 1];
const countOf = ({ judged }: FirstScreen, verdict: Verdict) =>
  judged.filter((each) => each.verdict === verdict).length;

function verdictLine(screen: FirstScreen): { text: string; verdict?: Verdict } {
  const { result, leads, judged, verdict } = screen;
  if (result.verdict !== null) {
    const titles =
      result.spec.criterion?.map((name) => CRITERIA[name].title) ??
      judgedMetrics(result.spec).map((metric) => METRICS[metric].title);
    return { text: `${judgedTitle(titles, verdict)}: ${VERDICT_WORDS[verdict]}`, verdict };
  }
  if (leads.length === 0) return { text: "There is no gap to judge" };
  if (judged.length === 0) return { text: "There is no verdict, since no tolerance was stated" };
  const [count, all] = [countOf(screen, verdict), thousands(judged.length)];
  if (verdict === "undefined" && count === judged.length && count > 1)
    return {
      text: `${count === 2 ? "Neither gap" : `None of the ${all} gaps measured`} can be judged`,
      verdict,
    };
  const subject =
    count < judged.length
      ? `${thousands(count)} of the ${all} gaps measured`
      : (["The gap", "Both gaps measured"][count - 1] ?? `All ${all} gaps measured`);
  return { text: `${subject} ${predicateOf(verdict, count)}`, verdict };
}

function toleranceLine(screen: FirstScreen): string {
  const { result, leads, judged, verdict, finding } = screen;
  const { spec, reason, clusters } = result;
  const metrics = judged.map(({ metric }) => metric);
  // Where no definition was named, the verdict's own line has counted the worst gaps.
  const isSaid = (each: Verdict) =>
    each === verdict && (result.verdict === null || countOf(screen, each) === judged.length);
  const tally = WORST_FIRST.filter((each) => countOf(screen, each) > 0 && !isSaid(each)).map((each) => {
    const count = countOf(screen, each);
    return `${thousands(count)} ${predicateOf(each, count)}`;
  });
  const rest =
    result.verdict === null && tally.length === 1
      ? `The other ${listOf(tally).replace(/^\S+/, (count) => (count === "1" ? "gap" : `${count} gaps`))}.`
      : `Of the ${result.verdict === null ? "rest" : "gaps measured"}, ${listOf(tally)}.`;
  return sentences(
    reason ? `There is no verdict, since ${reason}.` : "",
    judged.length > 0 && `The tolerance is ${tolerancesText(spec, metrics)}.`,
    !reason && tally.length > 0 && rest,
    finding.gap?.pooled &&
      "Verdicts are on the gaps inside each set of like rows (a stratum), not on the pooled gap.",
    countOf(screen, "inconclusive") > 0 && "An inconclusive gap could lie on either side of the tolerance.",
    leads.length > 0 && `${rangesText(spec)}.`,
    clustersText(clusters),
  );
}

/** The way to look for a gap's cause that this audit would accept. */
function causeStep({ spec }: AuditResult, { metric, proxy, difference }: Comparison): Wording {
  if (spec.pair !== undefined) return "read the cases that flipped.";
  if (proxy && difference.kind === "bounded")
    return "check the truth for a sample of the rows, so that the gap can be adjusted for other columns.";
  const canAdjust = isAdjustable(spec) && !(spec.score && isMean(metric)) && !(spec.validation && !spec.id);
  return msg`see whether other columns account for the gap, with ${canAdjust ? msg`--adjust COL` : msg`--given COL`}.`;
}

function nextStep({ result, leads, verdict, finding }: FirstScreen): Wording {
  const [first] = leads;
  const { spec, toSettle } = result;
  const needsTolerance = first !== undefined && lacksTolerance(spec, first.metric);
  const shared = sharedStep(result, {
    again: "audit again",
    outranksBlanks: needsTolerance || verdict === "exceeds" || toSettle?.obstacle === "bounds",
    orElse: leads.some(({ pairs }) => pairs?.incomplete)
      ? "A case that lacks a variant counts as blank, so run the missing variants."
      : spec.label && msg`For a label, a random sample of them will do, given as --validation.`,
  });
  if (shared || !first) return shared ?? "";
  if (needsTolerance)
    return msg`decide what size of gap matters, and state it with --tolerance, in the column's units, or with --min-ratio.`;
  const adjusted = adjustedStep(result, first);
  if (adjusted) return adjusted;
  if (verdict === "exceeds")
    return msg`${causeStep(result, first)} A gap alone shows neither its cause nor whether it is lawful.`;
  if (finding.kind === "large-ratio")
    return msg`decide whether this ratio matters, and judge it with --min-ratio=0.8. A tolerance in points overlooks a rare outcome.`;
  if (verdict === "within")
    return "audit again when the model or the people change. This covers only these groups and measures.";
  // The variants share their cases, so no group is known less well than another.
  if (toSettle && spec.pair && !spec.cluster && toSettle.needs.length > 0)
    return settlingStep({ ...toSettle, leastKnown: null }, { spec, cluster: "case" });
  if (toSettle) return settlingStep(toSettle, { spec });
  if (result.nextCommand) return "check the truth for a sample of the rows.";
  return leads.some(({ difference, proxy }) => difference.kind === "undefined" && !proxy)
    ? msg`gather more rows where a gap is undefined, or leave that group out with --where.`
    : "";
}

/** A name that every row shares heads its column of figures. */
export function answerTable(gaps: readonly Comparison[], result: AuditResult): Block[] {
  const { spec, tolerance } = result;
  const [group, reference] = ([0, 1] as const).map((place) => {
    const [name, ...others] = new Set(gaps.map((gap) => sideNames(gap)[place]));
    return others.length === 0 ? name : undefined;
  });
  const isOfModels = result.groups.some(({ model }) => model !== gaps[0]?.model);
  const plainGapOf = plainGapFinder(result);
  const figure = (place: number) => (gap: Comparison) => {
    const value = plainGapOf(gap).values[place];
    return value && reference !== undefined ? valueText(value, levelUnit(gap)) : "";
  };
  const hasFigures = gaps.some((gap) => figure(0)(gap) && figure(1)(gap));
  const [{ on }, hasMeans] = [tolerance, gaps.some(({ metric }) => isMean(metric))];
  const heading = on === "ratio" ? "Ratio" : hasMeans ? "Gap" : "Gap in points";
  return tableOf(gaps, [
    ["Model", "l", ({ model }) => (isOfModels ? model : "")],
    ["Measure", "l", (gap) => whatText(gap, spec)],
    ["Group", "l", (gap) => (hasFigures && group ? "" : sideNames(gap)[0])],
    ["Against", "l", (gap) => (hasFigures ? "" : sideNames(gap)[1])],
    [group ?? (hasMeans ? "Its value" : "Its rate"), "r", (gap) => (hasFigures ? figure(0)(gap) : "")],
    [reference ?? "", "r", (gap) => (hasFigures ? figure(1)(gap) : "")],
    [heading, "r", (gap) => fullText(gap[on], gapUnit(gap, tolerance), toleranceOf(spec, gap.metric))],
    ["Verdict", "l", (gap) => verdictShown(gap, result) ?? ""],
  ]);
}

/** `picture` shows `gaps`, between the verdict and the next step. */
export function answerBlocks(
  screen: FirstScreen,
  gaps: readonly Comparison[],
  picture: readonly Block[],
): Block[] {
  const { result, finding } = screen;
  const line = verdictLine(screen);
  const plain = finding.gap && plainGapFinder(result)(finding.gap);
  const gap = plain?.comparison;
  const advice = onRows(nextStep(screen), result);
  const reversal = result.findings.filter(({ code }) => code === "gap-reverses").slice(0, 1);
  const isByVerdict = finding.kind === "verdict" || !plain;
  return present(
    isByVerdict ? title(line.text, line.verdict) : title(headlineText(finding, plain, result)),
    plain && lead(sentences(gapText(plain, result, isByVerdict), !isByVerdict && stakesText(plain, result))),
    gap && [pairsStory(gap, result), proxyStory(gap, result)].map(say),
    !isByVerdict && subhead(line.text, line.verdict),
    say(toleranceLine(screen)),
    [...result.caveats, ...reversal].map(caution),
    picture,
    note(sentences(termsText(gaps, result.spec), gap && numericCaveat(gap, result), gap && tippingText(gap))),
    advice && whatNext(advice),
  );
}

export function pickingBlocks({ nextCommand }: AuditResult): Block[] {
  if (!nextCommand) return [];
  const hint = nextCommand.includes("ID_COLUMN")
    ? " (for ID_COLUMN, name the column that identifies a row)"
    : "";
  return [say(`To pick the rows${hint}:`), command(nextCommand)];
}
