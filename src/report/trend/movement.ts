// How one gap moved, in plain words: the two groups' rates, the change, how surely, and for how many people.

import type { BothGroups, Shift, Trend, TrendResult } from "../../audit/trend/result.js";
import { METRICS } from "../../fairness/metrics.js";
import { counted } from "../../spec/phrases.js";
import { levelUnit, withUnit } from "../audit/finding.js";
import { aboutText, phrasingOf, worseOff } from "../plain-words.js";
import { lowerFirst, UNITS, upperFirst } from "../wording.js";
import type { History } from "./history.js";
import {
  differenceUnit,
  estimateWords,
  groupNames,
  periodWord,
  placeWords,
  slopeText,
} from "./series-text.js";

/** A gap whose sign changes has not simply widened, unless it began or ended close to 0. */
function directionOf({ moved, shift, line }: Trend): string {
  const [from, to] =
    moved === "shift" ? [shift?.before.value, shift?.after.value] : [line?.first.gap, line?.last.gap];
  if (from == null || to == null) return "moved";
  const [before, after] = [Math.abs(from), Math.abs(to)];
  if (from * to < 0 && Math.min(before, after) > Math.max(before, after) / 3) return "reversed";
  return after > before ? "widened" : "narrowed";
}

function gapWords(trend: Trend, result: TrendResult): string {
  const phrasing = phrasingOf(trend.metric, result.spec);
  const what = phrasing ? `being ${phrasing.short}` : lowerFirst(METRICS[trend.metric].title);
  return `the gap between ${groupNames(trend).join(" and ")} in ${what}${placeWords(trend, result)}`;
}

export function movementHeadline(trend: Trend, result: TrendResult): string {
  const gap = gapWords(trend, result);
  if (trend.moved)
    return `${upperFirst(gap)} has ${directionOf(trend)}${trend.moved === "shift" ? ` since ${trend.shift?.period}` : ""}`;
  if (trend.slope.kind === "undefined")
    return `Too few ${periodWord(result)}s to tell whether a gap has moved`;
  const { length } = result.trends;
  const gaps = length > 2 ? `any of ${counted(length, "gap")}` : length > 1 ? "either gap" : gap;
  return `These data do not show that ${gaps} has moved`;
}

/** The two groups' rates at the start and at the end, or on average if nothing moved. */
function ratesText({ trend, periods }: History, result: TrendResult): string {
  const { moved, values, shift, line, metric } = trend;
  if (!values) return "";
  const [higher, lower] = groupNames(trend);
  const phrasing = phrasingOf(metric, result.spec);
  const both = ({ group, reference }: BothGroups) => [group, reference].map(UNITS[levelUnit(trend)]);
  const [own, other] = both(values.before);
  const where = placeWords(trend, result);
  const first = phrasing
    ? `${phrasing.among ? `among those who ${phrasing.among}, ` : ""}${own} of ${higher} were ${phrasing.were}${where}, against ${other} of ${lower}`
    : `the ${lowerFirst(METRICS[metric].title)}${where} was ${own} for ${higher}, against ${other} for ${lower}`;
  const later = both(values.after).join(" against ");
  if (moved === "shift") return `Before ${shift?.period}, ${first}. Since then it has been ${later}.`;
  if (moved)
    return `By the line that fits best, in ${line?.first.period}, ${first}. By ${line?.last.period} it was ${later}.`;
  const filled = periods.filter(({ rows }) => rows > 0);
  const [from, to] = [filled[0]?.period, filled.at(-1)?.period];
  return `${from === to ? `In ${to}` : `From ${from} to ${to}`}, ${first}.`;
}

const doubtOfStart = ({ earliest, latest }: Shift) =>
  earliest === latest ? "" : ` (or any time from ${earliest} to ${latest})`;

function changeText(trend: Trend, result: TrendResult): string {
  const { moved, shift, line, slope, values } = trend;
  const unit = differenceUnit(trend);
  const gap = values ? "The gap" : upperFirst(gapWords(trend, result));
  const rate = slopeText(slope, unit, ` a ${periodWord(result)}`);
  const went = (from: number, to: number) =>
    `went from ${UNITS[unit](from)} to ${withUnit(UNITS[unit](to), unit)}`.replaceAll("+", "");
  if (shift && moved === "shift") {
    const [before, after] = [shift.before.value, shift.after.value];
    const levels = before === null || after === null ? "shifted" : went(before, after);
    return `${gap} ${levels} in ${shift.period}${doubtOfStart(shift)}, a change of ${estimateWords(shift.change, unit)}.`;
  }
  if (moved && line) {
    const step = shift ? ` If that was one step, it came in ${shift.period}${doubtOfStart(shift)}.` : "";
    return `${gap} ${went(line.first.gap, line.last.gap)}, a change of ${rate}.${step}`;
  }
  if (slope.kind === "undefined") return `${gap} has no slope yet: ${slope.reason}.`;
  return `${gap} changed by ${rate}.${moved ? "" : " A drift inside that range could have been missed."}`;
}

/** About how many people the gap now concerns, and who is worse off for it. */
export function stakesNow({ trend, periods }: History, result: TrendResult): string {
  const { metric, values, rowsPerPeriod, moved, shift, latest } = trend;
  const { spec } = result;
  const phrasing = phrasingOf(metric, spec);
  // A gap that has moved may have closed, so it must be shown to be there at the end.
  const atEnd = [
    periods.at(-1)?.gap?.difference,
    latest?.difference,
    moved === "shift" ? shift?.after : null,
  ];
  if (!phrasing || !values || !atEnd.some((gap) => (gap?.low ?? 0) > 0)) return "";
  const loser = worseOff(metric, spec, "group", "reference");
  const [higher, lower] = groupNames(trend);
  const [own, other] = loser === "reference" ? [lower, higher] : [higher, lower];
  const people = (rowsPerPeriod?.[loser ?? "group"] ?? 0) * (values.after.group - values.after.reference);
  return [
    people >= 1 &&
      `At the rate of ${other}, about ${aboutText(people)} ${loser === "reference" ? "more" : "fewer"} of ${own} would be ${phrasing.were} each ${periodWord(result)}.`,
    loser && `Since it is ${spec.yesIs} to be ${spec.yesMeans ?? "selected"}, this leaves ${own} worse off.`,
  ]
    .filter(Boolean)
    .join(" ");
}

export function movementText(history: History, result: TrendResult): string {
  return [ratesText(history, result), changeText(history.trend, result)].filter(Boolean).join(" ");
}

export function naiveText(trend: Trend, result: TrendResult): string {
  if (trend.naiveSlope?.value == null) return "";
  const rate = slopeText(trend.naiveSlope, differenceUnit(trend), ` a ${periodWord(result)}`);
  return ` Taking the proxy at its word, the gap changed by ${rate}.`;
}
