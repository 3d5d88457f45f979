// A comparison of models for a terminal or a pull request.

import type { CompareResult } from "../../audit/compare/result.js";
import { rowsText, summaryEnding } from "../accounting.js";
import { qualitySection } from "../audit/proxies.js";
import { type Block, FOLD, list, note, section } from "../blocks.js";
import { compareAnswer } from "./answer.js";
import { challengersAnswer, hasChallengers } from "./challengers.js";
import { shownChanges } from "./shown.js";
import { briefChanges, changeSections } from "./tables.js";

const MOST_ON_SCREEN = 6;
const MOST_IN_COMMENT = 20;
const MOST_IN_FULL = 240;

/** Markdown has no fold, so it gives each table once, and is kept as short as suits a comment unless `full` is set. */
export function compareSummary(result: CompareResult, { markdown = false, full = false } = {}): Block[] {
  const changes = shownChanges(result);
  const most = markdown && !full ? MOST_IN_COMMENT : MOST_IN_FULL;
  const picture = markdown ? [] : briefChanges(result, changes.slice(0, MOST_ON_SCREEN));
  return [
    ...(hasChallengers(result) ? challengersAnswer(result) : compareAnswer(result, changes, picture)),
    ...(markdown ? [] : [note(rowsText(result.rows))]),
    FOLD,
    ...changeSections(result, changes, most),
    ...qualitySection(result, most),
    ...section("Findings", list(result.findings.slice(1))),
    ...summaryEnding(result),
  ];
}
