// The first screen: whether a gap has moved, where it stands now, and what to do next.

import type { Trend, TrendResult } from "../../audit/trend/result.js";
import { CRITERIA } from "../../fairness/criteria.js";
import { joinMessages, mention, msg, type Wording } from "../../spec/message.js";
import type { Notice } from "../../spec/notice.js";
import { counted } from "../../spec/phrases.js";
import { clustersText } from "../accounting.js";
import { tolerancesText } from "../audit/gap-words.js";
import { proxyStory } from "../audit/proxies.js";
import { type Block, caution, lead, present, say, subhead, title, whatNext } from "../blocks.js";
import { estimateText, inSentence, pairName, sentences, stepUnit, termsText } from "../change-words.js";
import { settlingStep, sharedStep } from "../next-step.js";
import { measureTitle } from "../plain-words.js";
import { judgedTitle, rangesText, VERDICT_WORDS } from "../wording.js";
import { hasMoved } from "./finding.js";
import type { History } from "./history.js";
import { movementHeadline, movementText, naiveText, stakesNow, standingGap } from "./movement.js";
import { metricName, periodWord, spanText } from "./series-text.js";

/** The gap that settled the verdict. */
export function decidingTrend({ verdict, trends }: TrendResult): Trend | undefined {
  const alike = verdict === "within" ? [] : trends.filter(({ latest }) => latest?.verdict === verdict);
  return alike.find(({ latest }) => !latest?.passesAlone) ?? alike[0];
}

function verdictText(result: TrendResult, histories: readonly History[]): string {
  const { verdict, reason, periods, trends, spec, tolerance } = result;
  const now = periods.at(-1)?.period;
  const judged = trends.filter(({ latest }) => latest);
  const metrics = judged.map(({ metric }) => metric);
  const allowed = tolerancesText(spec, metrics);
  if (verdict === "within") {
    const gaps = judged.length > 1 ? `each of the ${counted(judged.length, "gap")} judged` : "the gap";
    return `In ${now}, ${gaps} is within the tolerance, which is ${allowed}.`;
  }
  const trend = decidingTrend(result);
  if (verdict === "undefined" || !trend?.latest) return `There is no verdict on ${now}, since ${reason}.`;
  const { since, until, [tolerance.on]: gap } = trend.latest;
  const isRatio = tolerance.on === "ratio";
  const wouldFail =
    histories.find((each) => each.trend === trend)?.periods.at(-1)?.gap?.verdict === "exceeds";
  return sentences(
    since === until ? `In ${until},` : `On average from ${since} to ${until},`,
    `the ${isRatio ? "ratio" : "gap"} in ${inSentence(metricName(trend, result))} (${pairName(trend, isRatio ? "over" : "minus")})`,
    `was ${estimateText(gap, isRatio ? "ratio" : stepUnit(trend))}. The tolerance is ${allowed}.`,
    verdict === "exceeds"
      ? `The range allows for checking again every ${periodWord(result)}.`
      : wouldFail &&
          `One audit would fail this, but a check that runs every ${periodWord(result)} needs more evidence.`,
  );
}

function verdictBlocks(result: TrendResult, histories: readonly History[]): Block[] {
  const { spec, verdict } = result;
  if (!verdict) return [];
  const names =
    spec.criterion?.map((name) => CRITERIA[name].title) ??
    spec.metric?.map((name) => measureTitle(name, spec));
  const text = `${judgedTitle(names ?? [], verdict)} now: ${VERDICT_WORDS[verdict]}`;
  return [subhead(text, verdict), say(verdictText(result, histories))];
}

/** An audit's account of the proxy, for the latest period in which the most is known of it. */
function proxyText(history: History, result: TrendResult): string {
  const gaps = history.periods.flatMap(({ gap }) => gap ?? []);
  const gap = gaps.findLast(({ difference }) => difference.kind === "estimated") ?? gaps.at(-1);
  return gap ? proxyStory(gap, result) + naiveText(history.trend, result) : "";
}

const isLoss = ({ code }: Notice) => code === "lost-over-time";

/** An audit of the periods in which the gap stands out, or of all where none does. */
function auditStep({ trend, finding, periods }: History, { spec, periodsFrom }: TrendResult): Wording {
  const isOver = finding.kind === "episode";
  const start =
    "now" in finding
      ? finding.now.period
      : trend.moved === "shift"
        ? trend.shift?.period
        : trend.line?.last.period;
  const filled = periods.filter(({ rows }) => rows > 0);
  const place = filled.findIndex(({ period }) => period === start);
  const chosen = isOver ? finding.during : filled.slice("exceeds" in finding ? 0 : place);
  const where = (test: string) => mention("where", `${spec.date}${test}`);
  const picked =
    periodsFrom === "dates" && spec.date !== undefined && chosen[0]?.from && chosen[0] !== filled[0]
      ? msg` (${where(`>=${chosen[0].from}`)}${isOver ? msg` ${where(`<=${chosen.at(-1)?.to}`)}` : ""})`
      : "";
  return msg`run fairbound audit on the rows ${spanText(chosen)}${picked}. Add --given COL to see where the gap arises.`;
}

export function trendNextStep(result: TrendResult, history: History): Block {
  const { trend, finding } = history;
  const word = periodWord(result);
  if (result.caveats.some(isLoss))
    return whatNext("find the rows or values that were lost, and run this again.");
  const hasClosed = "way" in finding && finding.way === "narrowed" && standingGap(history) === 0;
  const isAlarming =
    result.verdict === "exceeds" || ("exceeds" in finding ? finding.exceeds !== null : !hasClosed);
  const shared = sharedStep(result, { again: "run this again", outranksBlanks: isAlarming });
  if (shared) return whatNext(shared);
  if (isAlarming) return whatNext(auditStep(history, result));
  if (trend.slope.kind === "bounded")
    return whatNext(msg`check the truth for a sample of each ${word}'s rows, which fairbound plan can draw.`);
  if (result.toSettle)
    return whatNext(settlingStep(result.toSettle, { spec: result.spec, proviso: () => `, each ${word}` }));
  return whatNext(`run this again when another ${word} has ended.`);
}

/** The first of the `histories` leads. */
export function trendAnswer(result: TrendResult, histories: readonly History[]): Block[] {
  const { spec, verdict } = result;
  const [history, ...others] = histories;
  // An undefined verdict gives the loss as its reason.
  const caveats = result.caveats.filter((caveat) => verdict !== "undefined" || !isLoss(caveat));
  const cautions = caveats.length > 0 ? [caution(joinMessages(caveats))] : [];
  if (!history) return [title("There is no gap to follow"), ...verdictBlocks(result, histories), ...cautions];
  const { trend, finding } = history;
  const moved = others.filter((other) => hasMoved(other.finding)).length;
  const isOverUnasked = "exceeds" in finding && finding.exceeds && !verdict;
  const rest = sentences(
    stakesNow(history, result),
    isOverUnasked && `The tolerance is ${tolerancesText(spec, [trend.metric])}.`,
    moved > 0 && `${counted(moved, "other gap")} moved, of the ${histories.length} followed.`,
    termsText([trend], spec),
    `${rangesText(spec)}.`,
    clustersText(result.clusters),
  );
  return present(
    title(movementHeadline(history, result)),
    lead(movementText(history, result)),
    say(rest),
    say(proxyText(history, result)),
    verdictBlocks(result, histories),
    cautions,
  );
}
