// A trend as a report to be signed.

import type { TrendResult } from "../../audit/trend/result.js";
import { lacksTolerance, toleranceOf } from "../../fairness/verdict.js";
import { TREND_OPTIONS } from "../../spec/commands/trend.js";
import { counted, listOf } from "../../spec/phrases.js";
import { pageEnding } from "../accounting.js";
import { gapUnit } from "../audit/gap-words.js";
import { APPENDIX, type Block, FOLD, figures, note, type Page, section } from "../blocks.js";
import { gapAxis } from "../change-words.js";
import { type Timeline, toleranceBand } from "../charts/chart.js";
import { modelTitles } from "../model-titles.js";
import { decidingTrend, trendAnswer, trendNextStep } from "./answer.js";
import { type History, rankedHistories } from "./history.js";
import { gapTitle, periodWord } from "./series-text.js";
import { levelsNote, periodRows, periodTable, slopeTable } from "./tables.js";

const [MOST_DRAWN, MOST_SLOPES] = [8, 240];
/** Past these, charts and a table of periods go to the appendix. */
const [FIRST_DRAWN, SHORT_TABLE] = [3, 40];

const LIMITS = [
  "A change in a gap does not show its cause. The model may have changed, or the people it sees, or how they are recorded.",
  "A slope is the straight line that fits best, and a shift the single step that does. A gap that rose and fell again may show as neither.",
  "Where no change is shown, one as large as the slope's interval allows may still be there.",
];

function fitOf({ trend: { moved, shift, line }, finding, periods }: History): Timeline["fit"] {
  if (finding.kind !== "fitted") return null;
  const placeOf = (name: string) => periods.findIndex(({ period }) => period === name);
  if (moved === "drift" && line)
    return {
      name: "Fitted line",
      points: [line.first, line.last].map(({ period, gap }) => [placeOf(period), gap]),
    };
  const [before, after] = [shift?.before.value, shift?.after.value];
  if (!shift || before == null || after == null) return null;
  const step = placeOf(shift.period) - 0.5;
  const isKnown = ({ gap }: History["periods"][number], place: number) =>
    gap?.difference.kind === "estimated" || Math.abs(place - step) < 1;
  return {
    name: "Average before and after the shift",
    points: [
      [periods.findIndex(isKnown), before],
      [step, before],
      [step, after],
      [periods.findLastIndex(isKnown), after],
    ],
  };
}

function picture(history: History, result: TrendResult): Block[] {
  const { trend, periods } = history;
  const tolerance = toleranceOf(result.spec, trend.metric);
  const unit = gapUnit(trend, tolerance);
  const chart: Timeline = {
    kind: "timeline",
    unit,
    axis: gapAxis(unit),
    band: lacksTolerance(result.spec, trend.metric) ? null : toleranceBand(tolerance, unit),
    periods: periods.map(({ period, status, gap }) => ({
      name: period,
      status,
      estimate: gap?.[tolerance.on] ?? null,
      exceeds: gap?.verdict === "exceeds",
    })),
    fit: unit === "ratio" ? null : fitOf(history),
  };
  return figures([{ name: "trend", title: gapTitle(trend, result), chart }]);
}

export function trendPage(result: TrendResult): Page {
  const { spec } = result;
  const ranked = rankedHistories(result);
  const decisive = decidingTrend(result);
  const deciding = ranked.filter(({ trend }) => trend === decisive);
  const ordered = new Set([...ranked.slice(0, 1), ...deciding, ...ranked]);
  const [first, ...others] = [...ordered].slice(0, MOST_DRAWN);
  const word = periodWord(result);
  const tableFor = (history: History) => periodTable(history.trend, periodRows(history), result);
  const folded = (history: History) =>
    tableFor(history).map((table) => ({ ...table, summary: `Each ${word}` }));
  const each = section(`Each ${word}`, first ? tableFor(first) : []);
  const isLong = first !== undefined && periodRows(first).length > SHORT_TABLE;
  const drawing = (some: readonly History[]) =>
    some.flatMap((other) => [...picture(other, result), ...folded(other)]);
  const span = [...new Set([result.periods[0]?.period, result.periods.at(-1)?.period])].join(" to ");
  const cut = (most: number) =>
    ranked.length > most &&
    note(`These are ${most} of ${counted(ranked.length, "gap")}. The JSON result has all.`);
  return {
    title: `Trend of ${listOf(
      modelTitles(
        result.trends.map(({ model }) => model),
        spec,
      ),
    )} by ${listOf(spec.group ?? [])}`,
    cover: { ...spec, period: spec.period ?? span },
    blocks: [
      ...trendAnswer(result, ranked),
      ...(first ? [...picture(first, result), trendNextStep(result, first)] : []),
      FOLD,
      ...(isLong ? [] : each),
      ...section("The slopes", [
        slopeTable(ranked.slice(0, MOST_SLOPES), result),
        cut(MOST_SLOPES),
        levelsNote(result),
      ]),
      ...section("The other gaps", drawing(others.slice(0, FIRST_DRAWN))),
      ...pageEnding("trend", TREND_OPTIONS, result, LIMITS),
      APPENDIX,
      ...(isLong ? each : []),
      ...section("More gaps", [...drawing(others.slice(FIRST_DRAWN)), cut(MOST_DRAWN)]),
    ],
  };
}
