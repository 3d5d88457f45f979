// The audit for a terminal or a pull request.
import type { AuditResult } from "../../audit/result.js";
import { messages, rowsSection } from "../accounting.js";
import { type Block, command, list, section } from "../blocks.js";
import { answerBlocks, proxyFacts } from "./answer.js";
import { definitionSection, reasoningSection } from "./definitions.js";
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
import { scoreSection } from "./scores.js";
import { withStrataNamed } from "./strata.js";

const MOST_LINES = 30;

function nextStep({ nextCommand }: AuditResult): Block[] {
  const heading = nextCommand?.includes("ID_COLUMN")
    ? "Next: pick rows to check (for ID_COLUMN, name the column that identifies a row)"
    : "Next: pick rows to check";
  return section(heading, nextCommand ? [command(nextCommand)] : []);
}

export function auditSummary(audited: AuditResult): Block[] {
  const result = withStrataNamed(audited);
  return [
    ...answerBlocks(result, ([first]) => (first ? proxyFacts(first, result) : [])),
    ...gapTables(result, mainGaps(result), MOST_LINES),
    readingNote(result),
    ...section("Findings", list(messages(result.findings))),
    ...definitionSection(result, false),
    ...reasoningSection(result),
    ...rateTables(result, MOST_LINES, false),
    ...ratesNote(result),
    ...largestGapSection(result, MOST_LINES),
    ...disparitySection(result, MOST_LINES),
    ...scoreSection(result, MOST_LINES, false),
    ...outcomeSection(result, MOST_LINES),
    ...(result.spec.theorems ? theoremSection(result, MOST_LINES) : []),
    ...section("Assumptions", list(messages(result.assumptions))),
    ...rowsSection(result),
    ...nextStep(result),
  ];
}
