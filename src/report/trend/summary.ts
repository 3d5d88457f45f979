// A trend for a terminal or a pull request, on one screen.

import type { TrendResult } from "../../audit/trend/result.js";
import { counted } from "../../spec/phrases.js";
import { messages, rowsText } from "../accounting.js";
import { type Block, note, section } from "../blocks.js";
import { textOf } from "../render/text.js";
import { trendAnswer } from "./answer.js";
import { levelsNote, periodRows, periodTable, slopeTable } from "./tables.js";
import { historiesOf, metricName, pairName, rankedTrends } from "./words.js";

const SCREEN_LINES = 40;
const [MOST_SLOPES, FEWEST_PERIODS] = [6, 3];
/** These hold for every audit, and only the report lists them. */
const USUAL_ASSUMPTIONS = ["independent-rows", "independent-clusters", "recorded-correctly"];

export function trendSummary(result: TrendResult): Block[] {
  const ranked = rankedTrends(result);
  const [history] = historiesOf(ranked.slice(0, 1), result);
  const answer = trendAnswer(result, history);
  if (!history) return [...answer, note(rowsText(result.rows))];
  const { trend } = history;
  const rows = periodRows(history);
  const assumed = messages(result.assumptions.filter(({ code }) => !USUAL_ASSUMPTIONS.includes(code)));

  const showing = (periods: number, slopes: number): Block[] => {
    const cut = [
      ...(periods < rows.length ? ["every period"] : []),
      ...(ranked.length > Math.max(1, slopes) ? [`all ${counted(ranked.length, "gap")}`] : []),
    ];
    const rest = cut.length > 0 ? ` For ${cut.join(" and ")}, use --report or --format json.` : "";
    return [
      ...answer,
      ...section(
        `${metricName(trend, result)}, ${pairName(trend)}`,
        periodTable(trend, rows.slice(-periods), result),
      ),
      ...(ranked.length > 1 ? slopeTable(ranked.slice(0, slopes), result) : []),
      levelsNote(result),
      note(
        [
          rowsText(result.rows) + rest,
          ...assumed.map((text, index) => (index ? text : `Assumed: ${text}`)),
        ].join(" "),
      ),
    ];
  };
  const excess = (blocks: Block[]) =>
    textOf(blocks, { colour: false }).trimEnd().split("\n").length - SCREEN_LINES;
  let [periods, slopes] = [Math.min(rows.length, SCREEN_LINES), Math.min(ranked.length, MOST_SLOPES)];
  while (excess(showing(periods, slopes)) > 0 && (periods > FEWEST_PERIODS || slopes > 0)) {
    if (periods > Math.max(FEWEST_PERIODS, 3 * slopes)) periods--;
    else slopes--;
  }
  return showing(periods, slopes);
}
