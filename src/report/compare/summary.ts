// A comparison of two models for a terminal or a pull request.

import type { CompareResult } from "../../audit/compare/result.js";
import { messages, rowsText } from "../accounting.js";
import { type Block, list, note, section } from "../blocks.js";
import { textOf } from "../render/text.js";
import { compareAnswer } from "./answer.js";
import { gapChangeKey, gapChangeTable, ownChangeTable, sidesBehind } from "./tables.js";
import { shownChanges } from "./words.js";

const SCREEN_LINES = 40;
const MOST_ROWS = 20;

/** For a terminal, the tables lose their least pressing rows until all of it fits one screen. */
export function compareSummary(result: CompareResult, isMarkdown = false): Block[] {
  const changes = shownChanges(result);
  const blocksWith = (rows: number): Block[] => {
    const listed = changes.slice(0, rows);
    const sides = sidesBehind(result, listed).slice(
      0,
      isMarkdown ? Infinity : Math.max(2, rows - (rows % 2)),
    );
    return [
      ...compareAnswer(result, changes),
      ...section("The gaps", gapChangeTable(result, listed, isMarkdown)),
      ...section("Each group's own figure", ownChangeTable(result, sides)),
      note(`${gapChangeKey(listed, changes.length - listed.length)} ${rowsText(result.rows)}`),
      ...(isMarkdown ? section("Assumptions", list(messages(result.assumptions))) : []),
    ];
  };
  const fits = (blocks: readonly Block[]) =>
    textOf(blocks, { colour: false }).split("\n").length - 1 <= SCREEN_LINES;
  let rows = MOST_ROWS;
  while (!isMarkdown && rows > 1 && !fits(blocksWith(rows))) rows--;
  return blocksWith(rows);
}
