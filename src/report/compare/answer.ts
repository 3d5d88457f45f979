// The first screen: the change that matters most, the verdict, what it cost, and the next step.

import { OVERALL_METRICS } from "../../audit/compare/compare-counts.js";
import type { CompareResult, GapChange } from "../../audit/compare/result.js";
import type { ToSettle } from "../../audit/settle/result.js";
import type { Verdict } from "../../fairness/verdict.js";
import type { Wording } from "../../spec/message.js";
import { counted, listOf, quote, thousands } from "../../spec/phrases.js";
import { clustersText } from "../accounting.js";
import { levelUnit } from "../audit/finding.js";
import { type Block, caution, lead, say, title, whatNext } from "../blocks.js";
import { settlingStep, sharedStep } from "../next-step.js";
import { levelText, lowerFirst } from "../wording.js";
import { allowedText, changeEntry, lookOf, measureText, showsGate, stepUnit } from "./change-text.js";
import { changeHeadline, changeText, costText, estimateText, movedText, peopleText } from "./finding.js";
import { changeProxyStory } from "./proxies.js";

/** For gaps that all have one verdict. */
function unanimousText(word: string, count: number): string {
  if (word === "undefined") return count === 1 ? "The gap cannot be compared" : "No gap can be compared";
  if (count === 1)
    return word === "inconclusive"
      ? "The change in size is inconclusive"
      : `The gap is ${word} beyond chance`;
  return word === "inconclusive"
    ? `The new model is not shown to narrow or widen ${count === 2 ? "either gap" : `any of the ${thousands(count)} gaps`}`
    : `${count === 2 ? "Both" : `All ${thousands(count)}`} gaps are ${word}`;
}

function tallyText(judged: readonly GapChange[]): string {
  const words = judged.map((gap) => changeEntry(gap).text);
  const [word, other] = new Set(words);
  if (word === undefined) return "There is no gap to compare";
  if (other === undefined) return unanimousText(word, words.length);
  const parts = ["narrower", "wider", "inconclusive", "undefined"].flatMap((kind) => {
    const count = words.filter((each) => each === kind).length;
    return count > 0 ? `${thousands(count)} ${count === 1 ? "is" : "are"} ${kind}` : [];
  });
  return `Of ${counted(words.length, "gap")}, ${listOf(parts)}`;
}

function verdictLine(result: CompareResult): { text: string; verdict?: Verdict } {
  const judged = [...result.changes, ...result.decidingPairs].filter((change) => change.judged);
  if (!result.gate || !showsGate(result)) return { text: tallyText(judged), verdict: lookOf(result) };
  const count = judged.filter(({ gate }) => gate === result.gate).length;
  const some = judged.length === 1 ? "the gap" : `${thousands(count)} of ${counted(judged.length, "gap")}`;
  const allowed = allowedText(result);
  const text = {
    within: `Within tolerance: no gap grew by more than ${allowed}`,
    exceeds: `Exceeds tolerance: ${some} grew by more than ${allowed}`,
    inconclusive: `No pass: ${some} may have grown by more than ${allowed}`,
    undefined: `No pass, since ${result.reason ?? "there is nothing to judge"}`,
  }[result.gate];
  return { text, verdict: result.gate };
}

function overallText(result: CompareResult): string {
  const [first] = OVERALL_METRICS.flatMap((metric) =>
    result.overall.filter((each) => each.metric === metric && each.change.kind !== "undefined"),
  );
  if (!first) return "";

  return `Over everyone, ${lowerFirst(measureText(first, result))} went ${movedText(first, levelUnit(first))}, a change of ${estimateText(first.change, stepUnit(first))}.`;
}

export const settlingChange = (toSettle: ToSettle, result: CompareResult) =>
  settlingStep(toSettle, {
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
    return "find out why the gap grew before the new model is released.";
  if (result.toSettle && (isGated || result.verdict === "inconclusive"))
    return settlingChange(result.toSettle, result);
  return result.findings.length > 0
    ? "decide whether the narrower gap is worth what it cost."
    : "audit the new model on its own. A gap that has not grown may still be too wide.";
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
  const leadsWithVerdict =
    !first ||
    first.change.kind === "undefined" ||
    (first.verdict === "inconclusive" && (showsGate(result) || changes.length > 1));
  const paragraph = (...sentences: (string | undefined)[]) => sentences.filter(Boolean).join(" ");
  const next = nextStep(result, first);
  return [
    leadsWithVerdict ? title(line.text, line.verdict) : title(changeHeadline(first, result)),
    ...(first
      ? [
          lead(paragraph(changeText(first, result), peopleText(first, result))),
          ...changeProxyStory(first, result),
        ]
      : []),
    ...(leadsWithVerdict ? [] : [{ kind: "heading", level: 3, ...line } as const]),
    say(
      paragraph(
        first && costText(first, result),
        overallText(result),
        `The old model is ${quote(baseline)} and the new one ${quote(model)}.`,
        `Brackets hold ${levelText(spec.confidence)} intervals, which assume that neither model was trained or tuned on these rows.`,
        clustersText(clusters),
      ),
    ),
    ...[...findings.slice(0, 1), ...caveats].map(caution),
    ...picture,
    ...(next ? [whatNext(next)] : []),
  ];
}
