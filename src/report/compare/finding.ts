// One gap's change in plain words: the rates before and after, how surely it moved, and for how many people.

import { movement, sidesFinder } from "../../audit/compare/own-changes.js";
import type { BeforeAndAfter, CompareResult, GapChange, GroupChange } from "../../audit/compare/result.js";
import { sameName } from "../../counts/cells.js";
import type { MetricName } from "../../fairness/metrics.js";
import { groupText, listOf, theGroup } from "../../spec/phrases.js";
import { levelUnit, withUnit } from "../audit/finding.js";
import { basisText } from "../audit/gap-words.js";
import { proxyStory } from "../audit/proxies.js";
import { insideText } from "../audit/strata.js";
import {
  estimateText,
  figureText,
  inSentence,
  pairName,
  ratesText,
  sentences,
  sideNouns,
  stepUnit,
  sureSign,
} from "../change-words.js";
import { aboutText, phrasingOf, worseOff, yesWord } from "../plain-words.js";
import { lowerFirst, shortText, UNITS, type Unit, upperFirst } from "../wording.js";
import { changeUnit, gapSides, judgedFigures, measureText, movedWithoutVerdict } from "./change-text.js";
import type { CompareFinding } from "./shown.js";

/** "from 44.8% to 24.9%". */
export const movedText = ({ before, after }: Omit<BeforeAndAfter, "change">, unit: Unit) =>
  withUnit(`from ${figureText(before, unit)} to ${figureText(after, unit)}`, unit);

export function changeHeadline(
  { kind, gap }: Exclude<CompareFinding, { kind: "all" }>,
  result: CompareResult,
): string {
  const [pair, subject] = [`For ${pairName(gap)},`, `the gap in ${inSentence(measureText(gap, result))}`];
  if (kind === "unsettled") return `${pair} the new model is not shown to narrow or widen ${subject}`;
  if (kind !== "changed sides") return `${pair} the new model ${kind} ${subject}`;
  return `${pair} ${subject} changed sides under the new model${gap.verdict === "inconclusive" ? "" : `, and is ${gap.verdict}`}`;
}

/** The two groups' own figures, where all four are estimates of the gap's own metric. */
function knownSides(gap: GapChange, { groups }: CompareResult): readonly [GroupChange, GroupChange] | null {
  const [first, second] = sidesFinder(groups)(gap).filter(
    ({ metric, change }) => metric === gap.metric && change.value !== null,
  );
  return first && second ? [first, second] : null;
}

function bothModelsText(gap: GapChange, sides: readonly GroupChange[], result: CompareResult): string {
  const under = (model: "before" | "after") => sides.map((side) => shortText(side[model], levelUnit(gap)));
  const old = ratesText(gap, under("before"), result.spec, insideText(gap, result.spec));
  return `Under the old model, ${old}. Under the new one, the figures are ${under("after").join(" against ")}.`;
}

/** A difference and a ratio can move in opposite ways, so the one that is not judged is given too. */
function otherScaleText(gap: GapChange, [group, reference]: readonly [GroupChange, GroupChange]): string {
  if (gap.ratio) return `As a difference it went ${movedText(gap, stepUnit(gap))}.`;
  const [before = 0, after = 0] = (["before", "after"] as const).map(
    (model) => (group[model].value ?? 0) / (reference[model].value ?? 0),
  );
  const isUseful =
    gap.metric !== "meanError" && [before, after].every((ratio) => ratio > 0 && ratio < Infinity);
  return isUseful ? `As a ratio it went from ${UNITS.ratio(before)} to ${UNITS.ratio(after)}.` : "";
}

export function changeText(gap: GapChange, result: CompareResult): string {
  const [figures, unit, sides] = [judgedFigures(gap), changeUnit(gap), knownSides(gap, result)];
  const { change } = figures;
  const measure = sides ? "" : ` in ${inSentence(measureText(gap, result))}`;
  const subject = `The ${gap.proxy && !sides ? "true " : ""}${gap.ratio ? "ratio" : "gap"}${measure} (${gapSides(gap)})`;
  if (change.kind === "undefined") return `${subject} cannot be compared: ${change.reason}.`;
  const step = `${gap.ratio ? "a factor of " : ""}${estimateText(change, unit)}`;
  return sentences(
    sides && bothModelsText(gap, sides, result),
    change.value === null
      ? `${subject} was ${estimateText(figures.before, unit)} under the old model, and is ${estimateText(figures.after, unit)} under the new. It changed by ${step}.`
      : `${subject} went ${movedText(figures, unit)}, a change ${gap.ratio ? "by" : "of"} ${step}.`,
    movedWithoutVerdict(gap) && "It moved, but whether it grew or shrank is not settled.",
    sides && otherScaleText(gap, sides),
  );
}

/** About how many people the change concerns, and who is worse off under the new model. */
export function peopleText(gap: GapChange, result: CompareResult): string {
  const { spec } = result;
  const phrasing = phrasingOf(gap.metric, spec);
  if (!phrasing) return "";
  const moved = (knownSides(gap, result) ?? []).flatMap((side) =>
    side.rowsChanged
      ? `${aboutText(Math.abs(side.rowsChanged))} ${side.rowsChanged * phrasing.yeses > 0 ? "more" : "fewer"} in ${theGroup(side.group, side.attribute)}`
      : [],
  );
  const [group, reference] = sideNouns(gap);
  const [was, is] = [sureSign(gap.before), sureSign(gap.after)];
  const loser =
    is !== 0 && worseOff(gap.metric, spec, is > 0 ? group : reference, is > 0 ? reference : group);
  return sentences(
    moved.length > 0 &&
      `${phrasing.among ? `Of those who ${phrasing.among}, about` : "About"} ${listOf(moved)} are ${yesWord(spec)}.`,
    loser && `The new model ${was === is ? "still " : ""}leaves ${loser} worse off.`,
  );
}

/** The measures of error to look at, in order, each with any that is only its complement. */
const COSTS: readonly (readonly [MetricName, MetricName?])[] = [
  ["falseNegativeRate", "truePositiveRate"],
  ["falsePositiveRate", "trueNegativeRate"],
  ["accuracy"],
  ["meanAbsoluteError"],
];

/** Another measure that got worse for the same two groups. A narrower gap in one kind of error is often paid for in the other. */
export function costText(gap: GapChange, result: CompareResult): string {
  const isOfSide = ({ attribute, group, stratum, class: name }: GroupChange) =>
    sameName(attribute, gap.attribute) &&
    sameName(stratum, gap.stratum) &&
    name === gap.class &&
    [gap.group, gap.reference].some((side) => sameName(side, group));
  const worse = result.groups.filter(
    (own) => isOfSide(own) && own.metric !== gap.metric && movement(own, result.spec) < 0,
  );
  const wanted = COSTS.filter(([, mirror]) => mirror !== gap.metric).map(([metric]) => metric);
  const [first, ...rest] =
    wanted.map((metric) => worse.filter((own) => own.metric === metric)).find(({ length }) => length > 0) ??
    [];
  if (!first) return "";
  const each = [first, ...rest].map(
    (own) => `${movedText(own, levelUnit(own))} for ${groupText(own.group, own.attribute)}`,
  );
  return `${upperFirst(inSentence(measureText(first, result)))} got worse: ${listOf(each)}.`;
}

/** What a proxy did to the comparison, in the audit's own words. */
export function changeProxyStory(gap: GapChange, result: CompareResult): string {
  const { proxy, baselineProxy } = gap;
  const story = proxyStory({ ...gap, difference: gap.after }, result);
  if (!proxy || !baselineProxy) return story;
  const naive = { before: baselineProxy.naive, after: proxy.naive };
  const hasValues = naive.before.value !== null && naive.after.value !== null;
  return sentences(
    story,
    hasValues && `Uncorrected, the gap went ${movedText(naive, stepUnit(gap))}.`,
    proxy.basis !== "full" && `For both models, the figures here are ${lowerFirst(basisText(proxy))}.`,
  );
}
