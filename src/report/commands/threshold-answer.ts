// The top of the report on thresholds: which rule is saved, why, and what it does.

import { sum } from "../../collections/sum.js";
import { toleranceOf } from "../../fairness/verdict.js";
import { objectiveOf } from "../../remedies/thresholds/objective.js";
import type { ChosenRule, RuleName, ThresholdResult } from "../../remedies/thresholds/result.js";
import { joinMessages, type Message, msg, type Wording } from "../../spec/message.js";
import { counted, listOf, percent, theGroup, theGroups, thousands } from "../../spec/phrases.js";
import { clustersText } from "../accounting.js";
import { type Block, caution, lead, note, present, tableOf, title } from "../blocks.js";
import { cutoffText, fullText, lowerFirst, plain, rangesText, shortText, verdictEntry } from "../wording.js";

export const unitOf = ({ spec }: ThresholdResult): "plain" | "share" =>
  objectiveOf(spec).sign < 0 ? "plain" : "share";
const isLimited = ({ baseline }: ThresholdResult) => baseline.verdict !== null;
const yesesIn = ({ confusion }: ChosenRule["groups"][number]) => confusion.tp + confusion.fp;
const ruleNamed = (result: ThresholdResult, name: RuleName) => result[name] ?? result.baseline;
const cutsOf = ({ groups }: ChosenRule) => `${groups.map(({ threshold }) => threshold)}`;

/** Where the best single threshold meets the tolerance, `baseline` and `single` are one rule, which is shown once. */
function shownAs(result: ThresholdResult, name: RuleName): RuleName {
  return name === "single" && cutsOf(result.single) === cutsOf(result.baseline) ? "baseline" : name;
}

export function shownRules(result: ThresholdResult): RuleName[] {
  const names: (RuleName | false)[] = [
    result.current !== null && "current",
    "baseline",
    shownAs(result, "single"),
    "perGroup",
    result.recommendation.rule === "blind" && "blind",
  ];
  return [...new Set(names.filter((name) => name !== false))];
}

export function ruleTitle(result: ThresholdResult, name: RuleName): string {
  return {
    current: "The threshold in use",
    baseline: shownAs(result, "single") === "single" ? "One threshold, gap ignored" : "One threshold",
    single: "One threshold",
    perGroup: "A threshold per group",
    blind: `Saying ${result.blind.groups[0]?.threshold === null ? "no" : "yes"} to everybody`,
  }[name];
}

export function markedTitle(result: ThresholdResult, name: RuleName): string {
  const { recommendation, savedRule, spec } = result;
  const marked = spec.out === undefined ? recommendation.rule : savedRule;
  const mark = spec.out === undefined ? " (recommended)" : " (saved)";
  return ruleTitle(result, name) + (marked && shownAs(result, marked) === name ? mark : "");
}

function cutText(result: ThresholdResult, name: RuleName): string {
  const { rule, groups } = ruleNamed(result, name);
  const cuts = new Set(groups.flatMap(({ threshold }) => threshold ?? []).sort((one, other) => one - other));
  const [lowest, ...others] = [...cuts].map(cutoffText);
  if (others.length > 0) return `thresholds from ${lowest} to ${others.at(-1)}`;
  return lowest ? `${rule.score} ${rule.direction === "low" ? "≤" : "≥"} ${lowest}` : "no score accepted";
}

function goalText({ spec, tolerance, minRatio }: ThresholdResult): string {
  const limit =
    minRatio === null ? `to within ${plain((tolerance ?? 0) * 100)} points` : `at a ratio of ${minRatio}`;
  return `${listOf(spec.criterion ?? []).replaceAll("-", " ")} ${limit}`;
}

function savedText(result: ThresholdResult): string {
  const { savedRule } = result;
  const { chosenOn, joint } = ruleNamed(result, savedRule);
  const [name, goal] = [ruleTitle(result, savedRule), goalText(result)];
  if (!isLimited(result))
    return savedRule === "perGroup"
      ? `${name} gives ${lowerFirst(result.objective)} of ${shortText(joint.objective, unitOf(result))}`
      : `The best single threshold is ${cutText(result, savedRule)}`;
  if (joint.verdict === "within") return `${name} reaches ${goal}`;
  if (joint.verdict === "exceeds" || !chosenOn.meetsTolerance) return `${name} falls short of ${goal}`;
  return `${name} may reach ${goal}, but these rows cannot confirm it`;
}

export function headlineOf(result: ThresholdResult): string {
  const { recommendation, spec, current } = result;
  if (recommendation.reason === "score-reversed") return "No rule is recommended: the score seems reversed";
  if (recommendation.reason === "doubtful-data") return "No rule is recommended while the data are in doubt";
  if (spec.rule === undefined && recommendation.rule === "blind")
    return `${ruleTitle(result, "blind")} wins over every single threshold`;
  if (spec.rule || recommendation.rule || current?.joint.verdict === "within") return savedText(result);
  return current
    ? `No rule was shown to beat the one in use, ${cutText(result, "current")}`
    : `No rule was shown to help reach ${goalText(result)}`;
}

/** Why this rule is the one described. */
function reasonText(result: ThresholdResult): Wording {
  const { recommendation, savedRule, spec } = result;
  const { rule, reason } = recommendation;
  if (spec.rule !== undefined && (rule === null || shownAs(result, rule) !== shownAs(result, savedRule))) {
    const verdict = rule
      ? `${lowerFirst(ruleTitle(result, rule))} is recommended`
      : "it was not shown to help";
    return msg`${ruleTitle(result, savedRule)} is saved as --rule asks, but ${verdict}.`;
  }
  if (reason === "narrows-gap") return "It narrows the gap by more than chance would.";
  if (reason === "better-objective") return "It beats the threshold in use by more than chance would.";
  if (rule !== null) return "";
  const kept = savedRule === "current" ? "the threshold in use" : "the best threshold with the gap ignored";
  return `${spec.out === undefined ? "These figures are for" : "The file holds"} ${kept}.`;
}

function leadText(result: ThresholdResult): Message {
  const { savedRule, current, baseline, perGroup, objective, split, minRatio } = result;
  const [saved, before, unit] = [ruleNamed(result, savedRule), current ?? baseline, unitOf(result)];
  const changed = cutsOf(saved) !== cutsOf(before);
  const then = current
    ? "today"
    : isLimited(result) && savedRule !== "blind"
      ? "with the gap ignored"
      : "at the best single threshold";
  const gapOf = ({ gap, ratio }: ChosenRule) =>
    (minRatio === null ? shortText(gap, "points") : shortText(ratio, "ratio")).replace("+", "");
  const gap = changed ? `goes from ${gapOf(before)} to ${gapOf(saved)}` : `is ${gapOf(saved)}`;
  const everyone = sum(saved.groups, (group) => yesesIn(group) + group.confusion.tn + group.confusion.fn);
  const share = percent(sum(saved.groups, yesesIn) / everyone);
  return joinMessages([
    reasonText(result),
    savedRule !== "blind" &&
      `With ${cutText(result, savedRule)}, ${share} would be ${result.spec.yesMeans ?? "selected"}.`,
    `${objective} is ${shortText(saved.objective, unit)}${changed ? `, against ${shortText(before.objective, unit)} ${then}` : ""}.`,
    isLimited(result) &&
      (minRatio === null
        ? `The largest gap between groups ${gap}${saved.gap?.kind === "undefined" ? "" : " points"}.`
        : `The least ratio between groups ${gap}.`),
    saved.gap?.kind === "undefined" &&
      msg`That is because ${saved.gap.reason}: --min-group sets small groups aside.`,
    changed && whoText(result),
    savedRule !== "perGroup" &&
      result.recommendation.rule !== null &&
      `A threshold per group would give ${shortText(perGroup.objective, unit)}.`,
    split.keptBack > 0
      ? `The thresholds were chosen on ${counted(split.choosing, "row")}, and are measured on the other ${thousands(split.keptBack)}.`
      : "The thresholds are measured on the rows that they were chosen on, which flatters them.",
    clustersText(result.clusters && { ...result.clusters, widening: null }),
  ]);
}

/** Whom the described rule gives more or fewer yeses, for the groups that it changes most. */
function whoText(result: ThresholdResult): string {
  const { yesMeans = "selected", yesIs, weight } = result.spec;
  const moved = ruleNamed(result, result.savedRule)
    .groups.filter(({ change }) => change.selected !== 0)
    .toSorted((one, other) => Math.abs(other.change.selected) - Math.abs(one.change.selected))
    .slice(0, 3);
  if (moved.length === 0 || weight !== undefined) return "";
  const amounts = moved.map(
    ({ group, change: { selected } }) =>
      `${thousands(Math.abs(selected))} ${selected > 0 ? "more" : "fewer"} in ${theGroup(group, result.attribute)}`,
  );
  const losers = moved.filter(({ change }) => yesIs && change.selected < 0 === (yesIs === "good"));
  const cost =
    losers.length > 0
      ? ` That leaves ${theGroups(
          losers.map(({ group }) => group),
          result.attribute,
        )} worse off.`
      : "";
  return `Among the rows measured, ${listOf(amounts)} would be ${yesMeans}.${cost}`;
}

export function thresholdAdvice({ recommendation: { rule, reason }, current }: ThresholdResult): string {
  if (reason === "score-reversed" || reason === "doubtful-data")
    return "deal with the cautions above, and choose again.";
  if (rule === null && current?.joint.verdict === "within") return "keep the threshold in use.";
  if (rule === null) return "try more rows, or a better model, before you change any threshold.";
  return rule === "perGroup"
    ? "ask whether a threshold for each group is lawful where you work. If so, audit the rule on new rows."
    : "try the rule, and audit it on new rows.";
}

export function thresholdAnswer(result: ThresholdResult): Block[] {
  const limit = toleranceOf(result.spec);
  const rules = shownRules(result).map((name) => ({ name, ...ruleNamed(result, name).joint }));
  return present(
    title(headlineOf(result)),
    result.caveats.map(caution),
    lead(leadText(result)),
    tableOf(rules, [
      ["Rule", "l", ({ name }) => markedTitle(result, name)],
      [result.objective, "r", ({ objective }) => fullText(objective, unitOf(result))],
      result.minRatio === null
        ? ["Largest gap", "r", ({ gap }) => fullText(gap, "points", limit).replaceAll("+", "")]
        : ["Least ratio", "r", ({ ratio }) => fullText(ratio, "ratio", limit)],
      ["Verdict", "l", ({ verdict }) => (verdict ? verdictEntry(verdict) : "")],
    ]),
    result.split.keptBack > 0 && note(`${rangesText(result.spec)} for all the rules at once.`),
  );
}
