// A trend as a report to be signed.

import type { TrendResult } from "../../audit/trend/result.js";
import { lacksTolerance, toleranceOf } from "../../fairness/verdict.js";
import { commandLine } from "../../spec/command-line.js";
import { TREND_OPTIONS } from "../../spec/commands/trend.js";
import { counted, listOf } from "../../spec/phrases.js";
import { messages, reproduction, rowsSection } from "../accounting.js";
import { gapUnit } from "../audit/gap-words.js";
import { type Block, figures, list, note, type Page, say, section } from "../blocks.js";
import type { Timeline } from "../charts/chart.js";
import { toleranceText } from "../wording.js";
import { decidingTrend, trendAnswer } from "./answer.js";
import { levelsNote, periodRows, periodTable, slopeTable } from "./tables.js";
import { type History, historiesOf, metricName, pairName, periodWord, rankedTrends } from "./words.js";

const [MOST_DRAWN, MOST_SLOPES] = [8, 240];

const LIMITS = [
  "A change in a gap does not show its cause. The model may have changed, or the people it sees, or how they are recorded.",
  "A slope is the straight line that fits best, and a shift the single step that does. A gap that rose and fell again may show as neither.",
  "Where no change is shown, one as large as the slope's interval allows may still be there.",
];

function fitOf({ trend: { moved, shift, line }, periods }: History): Timeline["fit"] {
  const placeOf = (name: string) => periods.findIndex(({ period }) => period === name);
  if (moved === "drift" && line)
    return {
      name: "Fitted line",
      points: [line.first, line.last].map(({ period, gap }) => [placeOf(period), gap]),
    };
  const [before, after] = [shift?.before.value, shift?.after.value];
  if (!shift || before == null || after == null) return null;
  const step = placeOf(shift.period) - 0.5;
  return {
    name: "Average before and after the shift",
    points: [
      [0, before],
      [step, before],
      [step, after],
      [periods.length - 1, after],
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
    centre: unit === "ratio" ? 1 : 0,
    axis:
      unit === "ratio"
        ? "Group over reference"
        : `Group minus reference${unit === "points" ? ", in points" : ""}`,
    band: lacksTolerance(result.spec, trend.metric)
      ? null
      : { ...tolerance, name: `Tolerance: ${toleranceText(tolerance, unit)}` },
    periods: periods.map(({ period, status, gap }) => ({
      name: period,
      status,
      estimate: gap?.[tolerance.on] ?? null,
      exceeds: gap?.verdict === "exceeds",
    })),
    fit: unit === "ratio" ? null : fitOf(history),
  };
  return figures([{ name: "trend", title: `${metricName(trend, result)}, ${pairName(trend)}`, chart }]);
}

function nextStep({ moved, verdict }: TrendResult, { trend }: History, word: string): Block {
  if (trend.moved === "shift")
    return say(
      `Next: find what changed around ${trend.shift?.period}, in the model, its inputs or the people it sees.`,
    );
  if (moved || verdict === "exceeds")
    return say(
      `Next: audit the latest ${word}s in full, comparing like with like, to find where the gap arises.`,
    );
  return say(`Next: run this again when another ${word} has ended.`);
}

export function trendPage(result: TrendResult): Page {
  const { spec } = result;
  const ranked = rankedTrends(result);
  const drawn = [...new Set([ranked[0], decidingTrend(result), ...ranked].flatMap((trend) => trend ?? []))];
  const [first, ...others] = historiesOf(drawn.slice(0, MOST_DRAWN), result);
  const word = periodWord(result);
  const tableFor = (history: History) => periodTable(history.trend, periodRows(history), result);
  const folded = (history: History) =>
    tableFor(history).map((table) => ({ ...table, summary: `Each ${word}` }));
  const cut = (most: number) =>
    ranked.length > most
      ? [note(`These are ${most} of ${counted(ranked.length, "gap")}. The JSON result has all.`)]
      : [];
  return {
    title: `Trend of ${listOf([...new Set(ranked.map(({ model }) => model))])} by ${listOf(spec.group ?? [])}`,
    blocks: [
      ...trendAnswer(result, first, first && picture(first, result)),
      ...(first ? [nextStep(result, first, word)] : []),
      ...section("Warnings", list(messages(result.warnings))),
      ...section(`Each ${word}`, first ? [...tableFor(first), levelsNote(result)] : []),
      ...section("The slopes", [...slopeTable(ranked.slice(0, MOST_SLOPES), result), ...cut(MOST_SLOPES)]),
      ...section("The other gaps", [
        ...others.flatMap((each) => [...picture(each, result), ...folded(each)]),
        ...cut(MOST_DRAWN),
      ]),
      ...section("Assumptions", list(messages(result.assumptions))),
      ...section("What the numbers cannot tell", list(LIMITS)),
      ...rowsSection(result),
      ...reproduction(commandLine("trend", spec.input ?? ["FILE"], TREND_OPTIONS, spec), result),
    ],
  };
}
