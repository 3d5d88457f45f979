// The audit for a terminal or a pull request.

import type { AuditResult, Comparison } from "../../audit/result.js";
import { rowsText, summaryEnding } from "../accounting.js";
import { type Block, FOLD, list, note, present, section } from "../blocks.js";
import { adjustedAnswer, adjustedSection } from "./adjusted.js";
import { definitionSection, reasoningSection } from "./definitions.js";
import { answerBlocks, answerTable, pickingBlocks } from "./first-screen/answer.js";
import { type FirstScreen, firstScreenOf, gapsShown } from "./first-screen/headline.js";
import {
  disparitySection,
  gapTables,
  largestGapSection,
  mainGaps,
  outcomeSection,
  readingNote,
  theoremSection,
} from "./gaps.js";
import { ratesNote, rateTables } from "./groups.js";
import { flippedIdsHint, flipsSection } from "./pairs.js";
import { proxyFacts, qualitySection } from "./proxies.js";
import { scoreSection } from "./scores.js";

const MOST_LINES = 30;
const MOST_SHOWN = 6;

/** The answer's one table. Under a proxy it sets the true gap beside the shortcuts, unless there are models to tell apart. */
function shortAnswer(screen: FirstScreen): Block[] {
  const { result } = screen;
  const gaps = gapsShown(screen, MOST_SHOWN);
  const [first] = gaps;
  const answer = (shown: Comparison[], table: Block[]) => answerBlocks(screen, shown, table);
  if (result.spec.adjust) return answer(gaps, adjustedAnswer(gaps, result));
  if (first?.proxy && gaps.every(({ model }) => model === first.model))
    return answer([first], proxyFacts(first, result));
  return answer(gaps, answerTable(gaps, result));
}

export function auditSummary(audited: AuditResult): Block[] {
  const screen = firstScreenOf(audited);
  const { result } = screen;
  const isOpen = screen.verdict === "inconclusive" || screen.verdict === "undefined";
  const { spec } = result;
  return present(
    shortAnswer(screen),
    isOpen && pickingBlocks(result),
    result.outcomes.length > 0 && note(`The gaps in ${spec.outcome} are in the full output.`),
    flippedIdsHint(result),
    note(rowsText(result.rows)),
    FOLD,
    !isOpen && pickingBlocks(result),
    spec.adjust
      ? adjustedSection(mainGaps(result), result, MOST_LINES)
      : gapTables(result, mainGaps(result), MOST_LINES),
    readingNote(result),
    flipsSection(result, MOST_LINES),
    qualitySection(result, MOST_LINES),
    section("Findings", list(result.findings)),
    definitionSection(result, false),
    reasoningSection(result),
    rateTables(result, MOST_LINES, false),
    ratesNote(result),
    largestGapSection(result, MOST_LINES),
    disparitySection(result, MOST_LINES),
    scoreSection(result, MOST_LINES, false),
    outcomeSection(result, MOST_LINES),
    spec.theorems && theoremSection(result, MOST_LINES),
    summaryEnding(result),
  );
}
