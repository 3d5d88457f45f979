// The first screen: whether a gap has moved, where it stands now, and what to do next.

import type { Trend, TrendResult } from "../../audit/trend/result.js";
import { CRITERIA } from "../../fairness/criteria.js";
import { METRICS } from "../../fairness/metrics.js";
import { joinMessages } from "../../spec/message.js";
import type { Notice } from "../../spec/notice.js";
import { counted, listOf } from "../../spec/phrases.js";
import { clustersText } from "../accounting.js";
import { tolerancesText } from "../audit/gap-words.js";
import { proxyStory } from "../audit/proxies.js";
import { type Block, caution, lead, say, title, whatNext } from "../blocks.js";
import { settlingStep, sharedStep } from "../next-step.js";
import { levelText, lowerFirst, upperFirst, VERDICT_WORDS } from "../wording.js";
import { type History, historiesOf } from "./history.js";
import { movementHeadline, movementText, naiveText, stakesNow } from "./movement.js";
import { differenceUnit, estimateWords, metricName, pairName, periodWord } from "./series-text.js";

/** The gap that settled the verdict. */
export function decidingTrend({ verdict, trends }: TrendResult): Trend | undefined {
  const alike = verdict === "within" ? [] : trends.filter(({ latest }) => latest?.verdict === verdict);
  return alike.find(({ latest }) => !latest?.passesAlone) ?? alike[0];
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
    const several = judged.length > 2 ? `all ${counted(judged.length, "judged gap")}` : "both judged gaps";
    const gaps = judged.length > 1 ? `${several} are` : "the judged gap is";
    return `In ${now}, ${gaps} within the tolerance, which is ${allowed}.`;
  }
  const [history] = historiesOf([decidingTrend(result) ?? []].flat(), result);
  if (verdict === "undefined" || !history?.trend.latest) return `${now} cannot be judged, since ${reason}.`;
  const { trend } = history;
  const { since, until, [tolerance.on]: gap } = history.trend.latest;
  const isRatio = tolerance.on === "ratio";
  const size = estimateWords(gap, isRatio ? "ratio" : differenceUnit(trend));
  const open =
    history.periods.at(-1)?.gap?.verdict === "exceeds"
      ? ` An alarm needs more than one audit would, since it has a chance to ring in every ${periodWord(result)}.`
      : " The data show neither a pass nor an alarm.";
  return (
    `${since === until ? `In ${until}` : `On average from ${since} to ${until}`}, the ${isRatio ? "ratio" : "gap"} in ${lowerFirst(metricName(trend, result))}, ` +
    `${pairName(trend)}, was ${size}. The tolerance is ${allowed}.${verdict === "inconclusive" ? open : ""}`
  );
}

function verdictBlocks(result: TrendResult): Block[] {
  const { spec, verdict } = result;
  if (!verdict) return [];
  const names =
    spec.criterion?.map((name) => CRITERIA[name].title) ?? spec.metric?.map((name) => METRICS[name].title);
  const text = `${upperFirst(listOf((names ?? []).map(lowerFirst)))} now: ${VERDICT_WORDS[verdict]}`;
  return [{ kind: "heading", level: 3, text, verdict }, say(verdictText(result))];
}

/** An audit's account of the proxy, for the latest period in which the most is known of it. */
function proxyBlocks(history: History, result: TrendResult): Block[] {
  const gaps = history.periods.flatMap(({ gap }) => gap ?? []);
  const gap = gaps.findLast(({ difference }) => difference.kind === "estimated") ?? gaps.at(-1);
  if (!gap) return [];
  return proxyStory(gap, result).map((block) =>
    block.kind === "text" ? say(block.text + naiveText(history.trend, result)) : block,
  );
}

const isLoss = ({ code }: Notice) => code === "lost-over-time";

export function trendNextStep(result: TrendResult, { trend }: History): Block {
  const word = periodWord(result);
  if (result.caveats.some(isLoss))
    return whatNext("find the rows or values that were lost, and run this again.");
  const isAlarming = trend.moved !== null || result.verdict === "exceeds";
  const shared = sharedStep(result, { again: "run this again", outranksBlanks: isAlarming });
  if (shared) return whatNext(shared);
  if (trend.moved === "shift")
    return whatNext(
      `find what changed around ${trend.shift?.period}, in the model, its inputs or the people it sees.`,
    );
  if (isAlarming)
    return whatNext(
      `audit the latest ${word}s in full, comparing like with like, to find where the gap arises.`,
    );
  if (trend.slope.kind === "bounded")
    return whatNext(
      `check the truth for a sample of each ${word}'s rows. Without that, a change is hard to see.`,
    );
  if (result.toSettle) return whatNext(settlingStep(result.toSettle, { proviso: () => `, each ${word}` }));
  return whatNext(`run this again when another ${word} has ended.`);
}

/** `history` is of the gap that moved most surely. */
export function trendAnswer(result: TrendResult, history: History | undefined): Block[] {
  const { spec, trends, verdict } = result;
  // An undefined verdict gives the loss as its reason.
  const caveats = result.caveats.filter((caveat) => verdict !== "undefined" || !isLoss(caveat));
  const cautions = caveats.length > 0 ? [caution(joinMessages(caveats))] : [];
  if (!history) return [title("There is no gap to follow"), ...verdictBlocks(result), ...cautions];
  const others = trends.filter(({ moved }) => moved).length - 1;
  const rest = [
    stakesNow(history, result),
    trends.length > 1 &&
      others >= 0 &&
      `Of ${counted(trends.length, "gap")} followed, ${others > 0 ? `${counted(others, "other")} moved too` : "no other is shown to have moved"}.`,
    `Brackets hold ${levelText(spec.confidence)} intervals.`,
    clustersText(result.clusters),
  ];
  return [
    title(movementHeadline(history.trend, result)),
    lead(movementText(history, result)),
    say(rest.filter(Boolean).join(" ")),
    ...proxyBlocks(history, result),
    ...verdictBlocks(result),
    ...cautions,
  ];
}
