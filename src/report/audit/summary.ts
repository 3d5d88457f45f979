// The audit for a terminal or a pull request.

import { asDecided, leadComparisons } from "../../audit/main-gaps.js";
import type { AuditResult } from "../../audit/result.js";
import { rowsSection, rowsText } from "../accounting.js";
import { type Block, command, FOLD, list, note, say, section } from "../blocks.js";
import { adjustedAnswer, adjustedSection } from "./adjusted.js";
import { answerBlocks, findingTables } from "./answer.js";
import { definitionSection, reasoningSection } from "./definitions.js";
import type { PlainGap } from "./finding.js";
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
import { withStrataNamed } from "./strata.js";

const MOST_LINES = 30;
const MOST_OTHERS = 3;

function picture(findings: readonly PlainGap[], result: AuditResult): Block[] {
  if (result.spec.adjust)
    return adjustedAnswer(
      findings.map(({ comparison }) => comparison),
      result,
      1 + MOST_OTHERS,
    );
  const shortcuts = findings[0] ? proxyFacts(findings[0].comparison, result) : [];
  const isRepeat = shortcuts.length > 0 && findings.length === 1;
  return [...shortcuts, ...(isRepeat ? [] : findingTables(findings, result, MOST_OTHERS))];
}

function planCommand({ nextCommand }: AuditResult): Block[] {
  if (!nextCommand) return [];
  const hint = nextCommand.includes("ID_COLUMN")
    ? " (for ID_COLUMN, name the column that identifies a row)"
    : "";
  return [say(`To pick the rows${hint}:`), command(nextCommand)];
}

export function auditSummary(audited: AuditResult): Block[] {
  const result = withStrataNamed(asDecided(audited));
  const isOpen = ["inconclusive", "undefined"].includes(leadComparisons(result)[0]?.verdict ?? "");
  return [
    ...answerBlocks(result, (findings) => picture(findings, result)),
    ...(isOpen ? planCommand(result) : []),
    ...(result.outcomes.length > 0
      ? [note(`The gaps in ${result.spec.outcome} are in the full output.`)]
      : []),
    ...flippedIdsHint(result),
    note(rowsText(result.rows)),
    FOLD,
    ...(isOpen ? [] : planCommand(result)),
    ...(result.spec.adjust
      ? adjustedSection(mainGaps(result), result, MOST_LINES)
      : gapTables(result, mainGaps(result), MOST_LINES)),
    readingNote(result),
    ...flipsSection(result, MOST_LINES),
    ...qualitySection(result, MOST_LINES),
    ...section("Findings", list(result.findings)),
    ...definitionSection(result, false),
    ...reasoningSection(result),
    ...rateTables(result, MOST_LINES, false),
    ...ratesNote(result),
    ...largestGapSection(result, MOST_LINES),
    ...disparitySection(result, MOST_LINES),
    ...scoreSection(result, MOST_LINES, false),
    ...outcomeSection(result, MOST_LINES),
    ...(result.spec.theorems ? theoremSection(result, MOST_LINES) : []),
    ...section("Assumptions", list(result.assumptions)),
    ...rowsSection(result),
  ];
}
