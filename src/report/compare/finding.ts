// One gap's change in plain words: the rates before and after, how surely it moved, and for how many people.

import { movement, sidesFinder } from "../../audit/compare/own-changes.js";
import type { BeforeAndAfter, CompareResult, GapChange, GroupChange } from "../../audit/compare/result.js";
import { sameName } from "../../counts/cells.js";
import type { Estimate } from "../../fairness/estimate.js";
import type { MetricName } from "../../fairness/metrics.js";
import { listOf } from "../../spec/phrases.js";
import { groupText, levelUnit, withUnit } from "../audit/finding.js";
import { aboutText, phrasingOf, worseOff } from "../plain-words.js";
import {
  boundsText,
  lowerFirst,
  rangeText,
  shortText,
  UNITS,
  type Unit,
  upperFirst,
  valueText,
} from "../wording.js";
import {
  changeUnit,
  insideText,
  judgedFigures,
  measureText,
  movedWithoutVerdict,
  sideNames,
  stepUnit,
} from "./change-text.js";

/** "from 44.8% to 24.9%". */
export function movedText({ before, after }: Omit<BeforeAndAfter, "change">, unit: Unit): string {
  const end = (estimate: Estimate) =>
    estimate.kind === "bounded" && estimate.high !== null
      ? `between ${rangeText(estimate, unit).replace(" to ", " and ")}`
      : shortText(estimate, unit);
  return withUnit(`from ${end(before)} to ${end(after)}`, unit);
}

/** "−5.6 points (−8.2 to −3.1)", or the bounds where there is no estimate. */
export function estimateText(change: Estimate, unit: Unit): string {
  const range = rangeText(change, unit);
  return change.value === null
    ? boundsText(change, withUnit(range, unit))
    : `${withUnit(valueText(change, unit), unit)} (${range})`;
}

/** "being wrongly flagged", or the metric's own name. */
function subjectText(gap: GapChange, result: CompareResult): string {
  const short = result.spec.yesMeans === undefined ? undefined : phrasingOf(gap.metric, result.spec)?.short;
  return short ? `being ${short}${insideText(gap, result)}` : lowerFirst(measureText(gap, result));
}

export function changeHeadline(gap: GapChange, result: CompareResult): string {
  const subject = `the gap between ${sideNames(gap).join(" and ")} in ${subjectText(gap, result)}`;
  if (gap.verdict === "inconclusive") return `The new model is not shown to narrow or widen ${subject}`;
  const unit = changeUnit(gap);
  const { before, after } = judgedFigures(gap);
  const size = (value: number) =>
    UNITS[unit](gap.ratio ? Math.max(value, 1 / value) : Math.abs(value)).replace("+", "");
  const sizes =
    before.value && after.value
      ? withUnit(
          `, from ${gap.ratio ? "a ratio of " : ""}${size(before.value)} to ${size(after.value)}`,
          unit,
        )
      : "";
  return `The new model ${gap.verdict === "wider" ? "widened" : "narrowed"} ${subject}${sizes}`;
}

/** The two groups' own figures, where all four are estimates of the gap's own metric. */
function knownSides(gap: GapChange, { groups }: CompareResult): readonly [GroupChange, GroupChange] | null {
  const [first, second] = sidesFinder(groups)(gap).filter(
    ({ metric, change }) => metric === gap.metric && change.value !== null,
  );
  return first && second ? [first, second] : null;
}

function ratesText(gap: GapChange, sides: readonly GroupChange[], result: CompareResult): string {
  const [higher, lower] = sideNames(gap);
  const [[was, otherWas] = [], [is, otherIs] = []] = (["before", "after"] as const).map((model) =>
    sides.map((side) => shortText(side[model], levelUnit(gap))),
  );
  const phrasing = phrasingOf(gap.metric, result.spec);
  const old = phrasing
    ? `${phrasing.among ? `among those who ${phrasing.among}, ` : ""}${was} of ${higher} were ${phrasing.were} by the old model${insideText(gap, result)}, against ${otherWas} of ${lower}`
    : `the old model's ${lowerFirst(measureText(gap, result))} was ${was} for ${higher}, against ${otherWas} for ${lower}`;
  return `${upperFirst(old)}. With the new model it is ${is} against ${otherIs}.`;
}

/** A difference and a ratio can move in opposite ways, so the one that is not judged is given too. */
function otherScaleText(gap: GapChange, [higher, lower]: readonly [GroupChange, GroupChange]): string {
  if (gap.ratio) return `As a difference it went ${movedText(gap, stepUnit(gap))}.`;
  const [before = 0, after = 0] = (["before", "after"] as const).map(
    (model) => (higher[model].value ?? 0) / (lower[model].value ?? 0),
  );
  const isUseful =
    gap.metric !== "meanError" && [before, after].every((ratio) => ratio > 0 && ratio < Infinity);
  return isUseful ? `As a ratio it went from ${UNITS.ratio(before)} to ${UNITS.ratio(after)}.` : "";
}

export function changeText(gap: GapChange, result: CompareResult): string {
  const [figures, unit, sides] = [judgedFigures(gap), changeUnit(gap), knownSides(gap, result)];
  const { change } = figures;
  const named = `${gap.ratio ? "ratio" : "gap"} in ${lowerFirst(measureText(gap, result))}, ${sideNames(gap).join(gap.ratio ? " over " : " less ")},`;
  if (change.kind === "undefined") return `The ${named} cannot be compared: ${change.reason}.`;
  const subject = sides ? (gap.ratio ? "ratio" : "gap") : `${gap.proxy ? "true " : ""}${named}`;

  return [
    sides && ratesText(gap, sides, result),
    change.value === null
      ? `The ${subject} was ${estimateText(figures.before, unit)} under the old model, and is ${estimateText(figures.after, unit)} under the new. It changed by ${gap.ratio ? "a factor of " : ""}${withUnit(rangeText(change, unit), unit)}.`
      : `The ${subject} went ${movedText(figures, unit)}, a change ${gap.ratio ? "by a factor of" : "of"} ${estimateText(change, unit)}.`,
    movedWithoutVerdict(gap) && "It moved, but that does not settle whether it is now smaller or larger.",
    sides && otherScaleText(gap, sides),
  ]
    .filter(Boolean)
    .join(" ");
}

/** About how many people the change concerns, and who is worse off under the new model. */
export function peopleText(gap: GapChange, result: CompareResult): string {
  const { spec } = result;
  const phrasing = phrasingOf(gap.metric, spec);
  if (!phrasing) return "";
  const moved = (knownSides(gap, result) ?? []).flatMap((side) =>
    side.rowsChanged
      ? `${aboutText(Math.abs(side.rowsChanged))} ${side.rowsChanged > 0 ? "more" : "fewer"} of ${groupText(side.group, side)}`
      : [],
  );
  const [first, second] = sideNames(gap);
  const loserUnder = ({ low, high }: Estimate) =>
    (low ?? 0) > 0
      ? worseOff(gap.metric, spec, first, second)
      : (high ?? 0) < 0
        ? worseOff(gap.metric, spec, second, first)
        : undefined;
  const loser = loserUnder(gap.after);
  return [
    moved.length > 0 && `About ${listOf(moved)} are ${phrasing.short}.`,
    loser &&
      `Since it is ${spec.yesIs} to be ${spec.yesMeans ?? "selected"}, the new model ${loser === loserUnder(gap.before) ? "still " : ""}leaves ${loser} worse off.`,
  ]
    .filter(Boolean)
    .join(" ");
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
    (own) => `${movedText(own, levelUnit(own))} for ${groupText(own.group, own)}`,
  );
  const plainly = result.spec.yesMeans && phrasingOf(first.metric, result.spec)?.short;
  return `${plainly ? `The share ${plainly}` : measureText(first, result)} got worse: ${listOf(each)}.`;
}
