// A trend for a terminal or a pull request.

import type { TrendResult } from "../../audit/trend/result.js";
import { counted } from "../../spec/phrases.js";
import { rowsSection, rowsText } from "../accounting.js";
import { type Block, FOLD, list, note, section } from "../blocks.js";
import { textOf } from "../render/text.js";
import { trendAnswer, trendNextStep } from "./answer.js";
import { historiesOf, rankedTrends } from "./history.js";
import { gapTitle, periodWord } from "./series-text.js";
import { levelsNote, periodRows, periodTable, slopeTable } from "./tables.js";

/** One screen, less the prompt and the note that there is more. */
const ANSWER_LINES = 37;
const [MOST_PERIODS, FEWEST_PERIODS, MOST_OTHERS] = [16, 3, 3];

export function trendSummary(result: TrendResult): Block[] {
  const ranked = rankedTrends(result);
  const [history] = historiesOf(ranked.slice(0, 1), result);
  const answer = trendAnswer(result, history);
  if (!history) return [...answer, note(rowsText(result.rows))];
  const { trend } = history;
  const rows = periodRows(history);
  const pressing = ranked.slice(1).filter(({ moved, latest }) => moved || latest?.verdict === "exceeds");

  const screen = (periods: number): Block[] => [
    ...answer,
    ...section(
      gapTitle(trend, result) +
        (periods < rows.length ? `: the last ${counted(periods, periodWord(result))}` : ""),
      periodTable(trend, rows.slice(-periods), result),
    ),
    ...slopeTable(pressing.slice(0, MOST_OTHERS), result),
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
    ...section("Assumptions", list(result.assumptions)),
    ...rowsSection(result),
  ];
}
