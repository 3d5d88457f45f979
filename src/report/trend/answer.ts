// The first screen: whether a gap has moved, and where it stands now.

import type { Shift, Trend, TrendResult } from "../../audit/trend/result.js";
import { CRITERIA } from "../../fairness/criteria.js";
import { METRICS } from "../../fairness/metrics.js";
import { counted, listOf, nameOf } from "../../spec/phrases.js";
import { messages } from "../accounting.js";
import { tolerancesText } from "../audit/gap-words.js";
import { type Block, caution, lead, say, title } from "../blocks.js";
import { lowerFirst, UNITS, upperFirst, VERDICT_WORDS } from "../wording.js";
import {
  differenceUnit,
  estimateWords,
  type History,
  inUnits,
  metricName,
  pairName,
  periodWord,
  slopeText,
  valueUnit,
} from "./words.js";

/** A gap whose sign changes has not simply widened, unless it began or ended close to 0. */
function directionOf({ moved, shift, line }: Trend): string {
  const [from, to] =
    moved === "shift" ? [shift?.before.value, shift?.after.value] : [line?.first.gap, line?.last.gap];
  if (from == null || to == null) return "moved";
  const [before, after] = [Math.abs(from), Math.abs(to)];
  if (from * to < 0 && Math.min(before, after) > Math.max(before, after) / 3) return "reversed";
  return after > before ? "widened" : "narrowed";
}

function movementTitle(trend: Trend, result: TrendResult): string {
  if (trend.moved) {
    const when = trend.moved === "shift" ? ` since ${trend.shift?.period}` : "";
    return `The gap in ${lowerFirst(METRICS[trend.metric].title)} has ${directionOf(trend)}${when}`;
  }
  if (trend.slope.kind === "undefined")
    return `Too few ${periodWord(result)}s to tell whether a gap has moved`;
  const gaps = result.trends.length > 1 ? `any of ${counted(result.trends.length, "gap")}` : "the gap";
  return `The data do not show that ${gaps} has moved`;
}

const startText = ({ period, earliest, latest }: Shift) =>
  earliest === latest ? period : `${period} (perhaps ${earliest} to ${latest})`;

function movementText(trend: Trend, result: TrendResult): string {
  const { moved, shift, line, slope, naiveSlope } = trend;
  const unit = differenceUnit(trend);
  const subject = `The gap in ${lowerFirst(metricName(trend, result))}, ${pairName(trend)},`;
  const per = ` a ${periodWord(result)}`;
  const rate = slopeText(slope, unit, per);
  const naive =
    naiveSlope?.value == null
      ? ""
      : ` Taking the proxy at its word, the slope is ${slopeText(naiveSlope, unit, per)}.`;
  if (shift && moved === "shift") {
    const { before, after, change } = shift;
    const levels =
      before.value === null || after.value === null
        ? "shifted"
        : `went from ${UNITS[unit](before.value)} to ${inUnits(UNITS[unit](after.value), unit)}`;
    return `${subject} ${levels} in ${startText(shift)}: a change of ${estimateWords(change, unit)}.${naive}`;
  }
  if (moved && line) {
    const step = shift ? ` If that was one step, it began in ${startText(shift)}.` : "";
    const [first, last] = [line.first, line.last].map(({ gap }) => UNITS[unit](gap));
    return `${subject} went from about ${first} in ${line.first.period} to ${inUnits(last ?? "", unit)} in ${line.last.period}: ${rate}.${step}${naive}`;
  }
  if (slope.kind === "undefined") return `${subject} has no slope yet: ${slope.reason}.`;
  const open = moved ? "" : " Any drift inside that range could have been missed.";
  return `${subject} has a slope of ${rate}.${open}${naive}`;
}

/** The two values behind the latest gap, the higher first. */
function latestValues({ trend, periods }: History): string {
  const { period, gap } = periods.findLast(({ gap }) => gap?.difference.kind === "estimated") ?? {};
  const [own, other] = [gap?.groupValue.value, gap?.referenceValue.value];
  if (own == null || other == null) return "";
  const sides = [[own, trend.group] as const, [other, trend.reference] as const]
    .sort(([one], [another]) => another - one)
    .map(([value, name]) => `${UNITS[valueUnit(trend)](value)} for ${nameOf(name)}`);
  return ` In ${period} the ${lowerFirst(METRICS[trend.metric].title)} was ${listOf(sides)}.`;
}

/** The gap that settled the verdict. */
export function decidingTrend({ verdict, trends }: TrendResult): Trend | undefined {
  return verdict === "within" ? undefined : trends.find(({ latest }) => latest?.verdict === verdict);
}

function verdictText(result: TrendResult): string {
  const { verdict, reason, periods, trends, spec, tolerance } = result;
  const now = periods.at(-1)?.period;
  const judged = trends.filter(({ latest }) => latest);
  const allowed = tolerancesText(
    spec,
    judged.map(({ metric }) => metric),
  );
  if (verdict === "within") {
    const gaps = judged.length > 1 ? `all ${counted(judged.length, "judged gap")} are` : "the judged gap is";
    return `In ${now}, ${gaps} within the tolerance, which is ${allowed}.`;
  }
  const trend = decidingTrend(result);
  if (verdict === "undefined" || !trend?.latest) return `${now} cannot be judged, since ${reason}.`;
  const { since, [tolerance.on]: gap } = trend.latest;
  const isRatio = tolerance.on === "ratio";
  const size = estimateWords(gap, isRatio ? "ratio" : differenceUnit(trend));
  return (
    `${since === now ? `In ${now}` : `On average from ${since} to ${now}`}, the ${isRatio ? "ratio" : "gap"} in ${lowerFirst(metricName(trend, result))}, ` +
    `${pairName(trend)}, was ${size}. The tolerance is ${allowed}.` +
    (verdict === "inconclusive"
      ? ` The data show neither a pass nor an alarm; a longer --every would narrow the interval.`
      : "")
  );
}

function verdictTitle({ spec, verdict }: TrendResult): string {
  const names =
    spec.criterion?.map((name) => CRITERIA[name].title) ?? spec.metric?.map((name) => METRICS[name].title);
  return `${upperFirst(listOf((names ?? []).map(lowerFirst)))} now: ${verdict && VERDICT_WORDS[verdict]}`;
}

/** `picture` goes between the findings and their caveats. */
export function trendAnswer(
  result: TrendResult,
  history: History | undefined,
  picture: readonly Block[] = [],
): Block[] {
  const { verdict, caveats } = result;
  const movement = history ? movementTitle(history.trend, result) : "There is no gap to follow";
  const moved = result.trends.filter((trend) => trend.moved).length;
  const others = moved > 1 ? ` ${counted(moved - 1, "other gap")} moved too.` : "";
  return [
    verdict ? title(`${movement}. ${verdictTitle(result)}`, verdict) : title(movement),
    ...(history ? [lead(movementText(history.trend, result) + latestValues(history) + others)] : []),
    ...(verdict ? [say(verdictText(result))] : []),
    ...picture,
    ...(caveats.length > 0 ? [caution(messages(caveats).join(" "))] : []),
  ];
}
