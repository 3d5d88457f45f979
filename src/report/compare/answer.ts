// The first screen: the change that matters most, the verdict, what it cost, and the next step.

import { OVERALL_METRICS } from "../../audit/compare/compare-counts.js";
import type { CompareResult, GapChange } from "../../audit/compare/result.js";
import type { ToSettle } from "../../audit/settle/result.js";
import type { Verdict } from "../../fairness/verdict.js";
import { msg, type Wording } from "../../spec/message.js";
import { counted, listOf, quote, thousands } from "../../spec/phrases.js";
import { clustersText } from "../accounting.js";
import { levelUnit } from "../audit/finding.js";
import { type Block, caution, lead, present, say, subhead, title, whatNext } from "../blocks.js";
import { estimateText, inSentence, sentences, stepUnit } from "../change-words.js";
import { onRows, settlingStep, sharedStep } from "../next-step.js";
import { rangesText } from "../wording.js";
import { gateText, judgedFigures, lookOf, measureText, showsGate } from "./change-text.js";
import { changeHeadline, changeProxyStory, changeText, costText, movedText, peopleText } from "./finding.js";
import { leadFinding } from "./shown.js";

const TALLY_WORDS = {
  narrower: "narrowed",
  wider: "widened",
  inconclusive: "did not clearly narrow or widen",
  undefined: "cannot be compared",
} as const;

function tallyText(judged: readonly GapChange[]): string {
  const kindOf = (gap: GapChange) =>
    judgedFigures(gap).sizeChange.kind === "undefined" ? "undefined" : gap.verdict;
  const parts = Object.entries(TALLY_WORDS)
    .map(([kind, did]) => ({ did, count: judged.filter((gap) => kindOf(gap) === kind).length }))
    .filter(({ count }) => count > 0);
  const [first, second] = parts;
  if (!first) return "There is no gap to compare";
  if (second)
    return `Of ${counted(judged.length, "gap")}, ${listOf(parts.map(({ did, count }) => `${thousands(count)} ${did}`))}`;
  if (first.count === 1) return `The gap ${first.did}`;
  if (first.did === TALLY_WORDS.inconclusive)
    return `The new model is not shown to narrow or widen ${first.count === 2 ? "either gap" : `any of the ${thousands(first.count)} gaps`}`;
  return `${first.count === 2 ? "Both" : `All ${thousands(first.count)}`} gaps ${first.did}`;
}

function verdictLine(result: CompareResult): { text: string; verdict?: Verdict } {
  const judged = [...result.changes, ...result.decidingPairs].filter((change) => change.judged);
  if (!result.gate || !showsGate(result)) return { text: tallyText(judged), verdict: lookOf(result) };
  const count = judged.filter(({ gate }) => gate === result.gate).length;
  const some = judged.length === 1 ? "the gap" : `${thousands(count)} of ${counted(judged.length, "gap")}`;
  return { text: gateText(result.gate, some, result), verdict: result.gate };
}

function overallText(result: CompareResult): string {
  const [first] = OVERALL_METRICS.flatMap((metric) =>
    result.overall.filter((each) => each.metric === metric && each.change.kind !== "undefined"),
  );
  if (!first) return "";
  return `Overall, ${inSentence(measureText(first, result))} went ${movedText(first, levelUnit(first))}, a change of ${estimateText(first.change, stepUnit(first))}.`;
}

export const settlingChange = (toSettle: ToSettle, result: CompareResult) =>
  settlingStep(toSettle, {
    spec: result.spec,
    gather: "run the models on",
    noGap: "no gap truly changed",
    ...(!showsGate(result) && { line: "its old size" }),
  });

function nextStep(result: CompareResult, first: GapChange | undefined): Wording {
  const shared = sharedStep(result, { again: "compare again", outranksBlanks: result.gate === "exceeds" });
  if (shared) return shared;
  const isGated = showsGate(result);
  if (!first || first.change.kind === "undefined" || (isGated && result.gate === "undefined")) return "";
  if (isGated ? result.gate === "exceeds" : result.verdict === "wider")
    return msg`see where the gap grew, with --given COL, before you release the new model.`;
  if (result.toSettle && (isGated || result.verdict === "inconclusive"))
    return settlingChange(result.toSettle, result);
  return msg`run fairbound audit on the new model, to learn whether its gaps are small enough.`;
}

/** `picture` shows the `changes`, between the verdict and the next step. */
export function compareAnswer(
  result: CompareResult,
  changes: readonly GapChange[],
  picture: readonly Block[],
): Block[] {
  const { baseline, model, findings, caveats, clusters, spec } = result;
  const [first] = changes;
  const line = verdictLine(result);
  const finding = leadFinding(result, changes);
  // With one gap and no gate, the line would only repeat the headline.
  const addsLine = finding.kind !== "all" && (showsGate(result) || changes.length > 1);
  const next = onRows(nextStep(result, first), result);
  const basis = sentences(
    first && costText(first, result),
    overallText(result),
    `The old model is ${quote(baseline)} and the new one ${quote(model)}.`,
    `${rangesText(spec)}, and assume that neither model was trained or tuned on these rows.`,
    clustersText(clusters),
  );
  return present(
    finding.kind === "all" ? title(line.text, line.verdict) : title(changeHeadline(finding, result)),
    first && lead(sentences(changeText(first, result), peopleText(first, result))),
    first && say(changeProxyStory(first, result)),
    addsLine && subhead(line.text, line.verdict),
    say(basis),
    [...findings.slice(0, 1), ...caveats].map(caution),
    picture,
    next && whatNext(next),
  );
}
