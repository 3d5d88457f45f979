// One gap's finding in plain words: the headline, the two groups' rates, the change, and whom it concerns.

import type { BothGroups, Trend, TrendResult } from "../../audit/trend/result.js";
import { counted } from "../../spec/phrases.js";
import { levelUnit, withUnit } from "../audit/finding.js";
import {
  estimateText,
  figureText,
  inSentence,
  pairName,
  ratesText,
  sentences,
  sideNames,
  sideNouns,
  stepUnit,
  sureSign,
} from "../change-words.js";
import { aboutText, phrasingOf, worseOff, yesWord } from "../plain-words.js";
import { UNITS } from "../wording.js";
import type { KnownPeriod } from "./finding.js";
import type { History } from "./history.js";
import { metricName, periodWord, placeWords, slopeText, spanText } from "./series-text.js";

export function movementHeadline({ trend, finding, periods }: History, result: TrendResult): string {
  const gap = `For ${pairName(trend)}, the gap in ${inSentence(metricName(trend, result))}`;
  const { length } = result.trends;
  switch (finding.kind) {
    case "fitted":
      return trend.moved === "shift"
        ? `${gap} ${finding.way} ${trend.shift?.earliest === trend.shift?.latest ? "in" : "around"} ${trend.shift?.period}`
        : `${gap} has ${finding.way}`;
    case "latest":
      return `${gap} ${finding.way} between ${finding.earlier.period} and ${finding.now.period}`;
    case "episode":
      return `${gap} was wider ${spanText(finding.during)}, and has since narrowed`;
    case "off-fit":
      return `${gap} has moved, but ${finding.now.period} breaks the pattern`;
  }
  const over = periods.filter((period) => period.gap?.verdict === "exceeds").length;
  if (finding.exceeds === "now") return `${gap} exceeds the tolerance`;
  if (finding.exceeds)
    return `${gap} exceeded the tolerance in ${over} of ${counted(periods.length, periodWord(result))}`;
  if (finding.kind === "too-few") return `Too few ${periodWord(result)}s to tell whether a gap has moved`;
  return length === 1
    ? `${gap} is not shown to have moved`
    : `${length > 2 ? `None of the ${counted(length, "gap")}` : "Neither gap"} is shown to have moved`;
}

/** "The gap (b minus a)". Where no rates have named the measure, this does. */
const theGap = (trend: Trend, result: TrendResult) =>
  `The gap${trend.values ? "" : ` in ${inSentence(metricName(trend, result))}`} (${pairName(trend, "minus")})`;

/** The period `now` by its own figures, beside those of some `others`. */
function periodText(trend: Trend, now: KnownPeriod, others: readonly KnownPeriod[], result: TrendResult) {
  const unit = stepUnit(trend);
  const rates = [now.gap.groupValue, now.gap.referenceValue].map((rate) =>
    figureText(rate, levelUnit(trend)),
  );
  const gapIn = ({ gap }: KnownPeriod) => figureText(gap.difference, unit);
  const size = ({ gap }: KnownPeriod) => Math.abs(gap.difference.value ?? 0);
  const [widest] = others.toSorted((one, other) => size(other) - size(one));
  return sentences(
    `In ${now.period}, ${ratesText(trend, rates, result.spec, placeWords(trend, result))}.`,
    `The gap (${pairName(trend, "minus")}) was ${withUnit(gapIn(now), unit)}.`,
    widest && `In ${widest.period} it was ${gapIn(widest)}.`,
  );
}

/** The fitted rates at the start and at the end, or on average if nothing moved. */
function fittedRates({ trend, periods }: History, result: TrendResult): string {
  const { moved, values, shift, line } = trend;
  if (!values) return "";
  const both = ({ group, reference }: BothGroups) => [group, reference].map(UNITS[levelUnit(trend)]);
  const first = ratesText(trend, both(values.before), result.spec, placeWords(trend, result));
  const later = both(values.after).join(" against ");
  if (moved === "shift")
    return `Before ${shift?.period}, ${first}. Since then the figures have averaged ${later}.`;
  if (moved)
    return `By the line that fits best, in ${line?.first.period}, ${first}. In ${line?.last.period} the figures were ${later}.`;
  return `On average ${spanText(periods.filter(({ gap }) => gap?.difference.value != null))}, ${first}.`;
}

function fittedChange(trend: Trend, result: TrendResult): string {
  const { moved, shift, line, slope } = trend;
  const [unit, gap] = [stepUnit(trend), theGap(trend, result)];
  const rate = slopeText(slope, unit, ` a ${periodWord(result)}`);
  const went = (from: string, to: string) => `${gap} went from ${from} to ${withUnit(to, unit)}, a change of`;
  if (shift && moved === "shift")
    return sentences(
      `${went(figureText(shift.before, unit), figureText(shift.after, unit))} ${estimateText(shift.change, unit)}.`,
      shift.earliest !== shift.latest &&
        `It may have come at any time from ${shift.earliest} to ${shift.latest}.`,
    );
  if (moved && line) return `${went(UNITS[unit](line.first.gap), UNITS[unit](line.last.gap))} ${rate}.`;
  if (slope.kind === "undefined") return `${gap} has no trend yet: ${slope.reason}.`;
  return `${gap} ${moved ? "changed by" : "shows no clear trend:"} ${rate}.`;
}

export function movementText(history: History, result: TrendResult): string {
  const { trend, finding } = history;
  if (!("now" in finding)) return sentences(fittedRates(history, result), fittedChange(trend, result));
  const others =
    finding.kind === "latest" ? [finding.earlier] : finding.kind === "episode" ? finding.during : [];
  return periodText(trend, finding.now, others, result);
}

/** The gap as it stands, group minus reference. It is 0 unless the latest figures show that it is still there. */
export function standingGap({ trend, finding, periods }: History): number {
  const { values, moved, shift, latest } = trend;
  const last = periods.at(-1)?.gap?.difference;
  if ("now" in finding) return sureSign(last) === 0 ? 0 : (last?.value ?? 0);
  const fitted = values ? values.after.group - values.after.reference : 0;
  const shown = [last, latest?.difference, moved === "shift" ? shift?.after : null];
  return (last?.value ?? 0) * fitted > 0 && shown.some((gap) => sureSign(gap) * fitted > 0) ? fitted : 0;
}

/** About how many people the gap now concerns, and who is worse off for it. */
export function stakesNow(history: History, result: TrendResult): string {
  const { trend } = history;
  const { spec } = result;
  const yeses = standingGap(history) * (phrasingOf(trend.metric, spec)?.yeses ?? 0);
  if (yeses === 0) return "";
  const [higher, lower] = standingGap(history) > 0 ? ([0, 1] as const) : ([1, 0] as const);
  const loser = worseOff<0 | 1>(trend.metric, spec, higher, lower);
  const side = loser ?? 0;
  const people = (trend.rowsPerPeriod?.[side === 0 ? "group" : "reference"] ?? 0) * Math.abs(yeses);
  const [names, nouns] = [sideNames(trend), sideNouns(trend)];
  return sentences(
    loser !== undefined && `That leaves ${nouns[side]} worse off.`,
    people >= 1 &&
      `At the rate for ${names[1 - side]}, about ${aboutText(people)} ${yeses > 0 === (side === 0) ? "fewer" : "more"} in ${nouns[side]} would be ${yesWord(spec)} in an average ${periodWord(result)}.`,
  );
}

export function naiveText(trend: Trend, result: TrendResult): string {
  if (trend.naiveSlope?.value == null) return "";
  const rate = slopeText(trend.naiveSlope, stepUnit(trend), ` a ${periodWord(result)}`);
  return ` Uncorrected, the gap changed by ${rate}.`;
}
