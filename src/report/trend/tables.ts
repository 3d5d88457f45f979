// The periods of one gap, and the slopes of all.

import type { Trend, TrendResult } from "../../audit/trend/result.js";
import { lacksTolerance, toleranceOf } from "../../fairness/verdict.js";
import { msg } from "../../spec/message.js";
import { thousands } from "../../spec/phrases.js";
import { levelUnit } from "../audit/finding.js";
import { gapUnit, tolerancesText } from "../audit/gap-words.js";
import { type Block, note, tableOf } from "../blocks.js";
import { pairName, sideNames, stepUnit } from "../change-words.js";
import { levelText, rangeText, upperFirst, valueText, verdictEntry } from "../wording.js";
import { hasMoved } from "./finding.js";
import type { History } from "./history.js";
import { metricName, periodWord, slopeText } from "./series-text.js";

type Row = History["periods"][number];

/** A run of empty periods is one row. */
export function periodRows({ periods }: History): Row[] {
  const isEmpty = (place: number) => periods[place]?.status === "empty";
  return periods.flatMap((row, place) => {
    if (!isEmpty(place) || !(isEmpty(place - 1) || isEmpty(place + 1))) return [row];
    if (isEmpty(place - 1)) return [];
    const next = periods.findIndex((_, later) => later > place && !isEmpty(later));
    return [{ ...row, period: `${row.period} to ${periods[next - 1]?.period}` }];
  });
}

export function periodTable(trend: Trend, rows: readonly Row[], result: TrendResult): Block[] {
  const tolerance = toleranceOf(result.spec, trend.metric);
  const unit = gapUnit(trend, tolerance);
  const [group, reference] = sideNames(trend);
  const { spec } = result;
  const isJudged =
    !lacksTolerance(spec, trend.metric) && (result.verdict ?? spec.tolerance ?? spec.minRatio) !== undefined;
  const gapOf = ({ gap }: Row) => gap?.[tolerance.on];
  const valueIn = (side: "groupValue" | "referenceValue") => (row: Row) =>
    row.gap ? valueText(row.gap[side], levelUnit(trend)) : "";
  const described = (text: typeof valueText) => (row: Row) => {
    const gap = gapOf(row);
    return gap ? text(gap, unit, tolerance) : "";
  };
  const verdictIn = ({ gap, status, rows }: Row) => {
    if (rows === 0) return status === "empty" ? "empty" : "all skipped";
    if (!gap) return "too few rows";
    return isJudged ? verdictEntry(gap.verdict) : "";
  };
  return tableOf(rows, [
    [upperFirst(periodWord(result)), "l", (row) => row.period + (row.status === "partial" ? " (part)" : "")],
    ["Rows", "r", (row) => thousands(row.rows)],
    [group, "r", valueIn("groupValue")],
    [reference, "r", valueIn("referenceValue")],
    [unit === "ratio" ? "Ratio" : "Gap", "r", described(valueText)],
    ["Interval", "r", described(rangeText)],
    [isJudged ? "Verdict" : "Note", "l", verdictIn],
  ]);
}

function movedText({ finding }: History): string {
  if (finding.kind === "episode") return "for a time";
  return "way" in finding && finding.way !== "moved" ? finding.way : hasMoved(finding) ? "yes" : "not shown";
}

export function slopeTable(histories: readonly History[], result: TrendResult): Block[] {
  return tableOf(histories, [
    ["Groups", "l", ({ trend }) => pairName(trend)],
    ["Gap in", "l", ({ trend }) => metricName(trend, result)],
    [`Change a ${periodWord(result)}`, "r", ({ trend }) => slopeText(trend.slope, stepUnit(trend))],
    ["Moved", "l", movedText],
    ["Now", "l", ({ trend: { latest } }) => (latest ? verdictEntry(latest.verdict) : "")],
  ]);
}

const PLACED_BY = {
  dates: "",
  "file-names": " Each count file is placed by the date in its name.",
  "file-order":
    " The count files hold no dates, so each is one period, in the order of the numbers in their names.",
};

export function levelsNote({ spec, trends, periodsFrom }: TrendResult): Block {
  const judged = trends.map(({ metric }) => metric).filter((metric) => !lacksTolerance(spec, metric));
  const allowed =
    judged.length > 0
      ? `, and the tolerance is ${tolerancesText(spec, judged)}`
      : msg`; give --tolerance to judge it`;
  const passed = trends.some(({ latest }) => latest?.verdict === "within")
    ? " A gap that passes in the latest period shows its own interval there."
    : "";
  const runs = spec.gate ? ", over every run of the gate" : "";
  return note(
    msg`A gap is the first group minus the second${allowed}. The periods' intervals hold together at ${levelText(spec.confidence)},
      and so do the slopes and shifts${runs}.${passed}${PLACED_BY[periodsFrom]}`,
  );
}
