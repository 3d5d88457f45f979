// A trend for a terminal or a pull request.

import type { TrendResult } from "../../audit/trend/result.js";
import { counted } from "../../spec/phrases.js";
import { rowsText, summaryEnding } from "../accounting.js";
import { type Block, FOLD, note, section } from "../blocks.js";
import { textOf } from "../render/text.js";
import { trendAnswer, trendNextStep } from "./answer.js";
import { rankedHistories } from "./history.js";
import { gapTitle, periodWord } from "./series-text.js";
import { levelsNote, periodRows, periodTable, slopeTable } from "./tables.js";

/** One screen, less the prompt and the note that there is more. */
const ANSWER_LINES = 37;
const [MOST_PERIODS, FEWEST_PERIODS] = [16, 3];

export function trendSummary(result: TrendResult): Block[] {
  const ranked = rankedHistories(result);
  const [history] = ranked;
  const answer = trendAnswer(result, ranked);
  if (!history) return [...answer, note(rowsText(result.rows))];
  const { trend } = history;
  const rows = periodRows(history);

  const screen = (periods: number): Block[] => [
    ...answer,
    ...section(
      gapTitle(trend, result) +
        (periods < rows.length ? `: the last ${counted(periods, periodWord(result))}` : ""),
      periodTable(trend, rows.slice(-periods), result),
    ),
    trendNextStep(result, history),
    note(rowsText(result.rows)),
  ];
  // The usual cut keeps a table's first rows, and here the last matter most.
  const fits = (blocks: Block[]) =>
    textOf(blocks, { colour: false, full: true }).trimEnd().split("\n").length <= ANSWER_LINES;
  let periods = Math.min(rows.length, MOST_PERIODS);
  while (periods > FEWEST_PERIODS && !fits(screen(periods))) periods--;
  return [
    ...screen(periods),
    FOLD,
    ...section(`Each ${periodWord(result)}`, periods < rows.length ? periodTable(trend, rows, result) : []),
    ...section("The slopes", slopeTable(ranked, result)),
    levelsNote(result),
    ...summaryEnding(result),
  ];
}
