// Gaps for a page: a line for each group, a column for each measure, and each gap drawn in its cell.

import { byUrgency } from "../../audit/main-gaps.js";
import type { AuditResult, Comparison } from "../../audit/result.js";
import { groupBy } from "../../collections/group-by.js";
import { lacksTolerance, toleranceOf } from "../../fairness/verdict.js";
import { nameOf } from "../../spec/phrases.js";
import { type Block, type Column, section, tableOf } from "../blocks.js";
import { frameOf, type GapEntry, PLACE_MARK, UNFOLDED_ROWS } from "../charts/chart.js";
import { formalTitle } from "../plain-words.js";
import { gapMarks, gapUnit, placeText, scopeText } from "./gap-words.js";
import { capped, footnotes, referenceKey } from "./gaps.js";

/** One group in one place, with its most pressing gap first. */
type Line = readonly [Comparison, ...Comparison[]];

const MOST_COLUMNS = 4;
/** For all of a section's grids together, so that many classes or models keep the file small. */
const MOST_LINES = 100;

/** Measures in one unit share a scale. */
function measureColumns(all: readonly Comparison[], spec: AuditResult["spec"]): Column<Line>[] {
  return [...groupBy(all, ({ metric }) => metric)].map(([metric, [first]]) => {
    const tolerance = toleranceOf(spec, metric);
    const unit = gapUnit(first, tolerance);
    const frame = frameOf(
      { unit, band: tolerance },
      all.filter((each) => gapUnit(each, tolerance) === unit).flatMap((each) => gapMarks(each, tolerance)),
    );
    const entryOf = (gap: Comparison): GapEntry => ({
      text: lacksTolerance(spec, metric) ? "not judged" : gap.verdict,
      verdict: gap.verdict,
      marks: gapMarks(gap, tolerance),
      frame,
    });
    return [
      formalTitle(metric, spec),
      "l",
      (line) => line.filter((gap) => gap.metric === metric).map(entryOf)[0] ?? "",
    ];
  });
}

/** One grid for each attribute, model, class and reference. */
export function gapGrids(
  { tolerance, groups, spec }: AuditResult,
  comparisons: readonly Comparison[],
): Block[] {
  const scopes = [...groupBy(comparisons, referenceKey).values()];
  const most = Math.max(UNFOLDED_ROWS, Math.floor(MOST_LINES / scopes.length));
  const urgency = ([one]: Line, [other]: Line) => byUrgency(one, other);
  return scopes.flatMap((all) => {
    const lines = [...groupBy(all, (each) => JSON.stringify([each.group, placeText(each)])).values()];
    for (const line of lines) line.sort(byUrgency);
    const long = lines.length > UNFOLDED_ROWS;
    const { shown, rest } = capped(long ? lines.sort(urgency) : lines, most, urgency, "most pressing");
    const kept = new Set(shown.flat());
    const gaps = all.filter((each) => kept.has(each));
    const measures = measureColumns(gaps, spec);
    const grids = Math.ceil(measures.length / MOST_COLUMNS);
    const width = Math.ceil(measures.length / grids);
    const names: Column<Line> = [
      long ? "Most pressing first" : "Group",
      "l",
      ([first]) => [nameOf(first.group), placeText(first)].filter(Boolean).join(PLACE_MARK),
    ];
    const tables = Array.from({ length: grids }, (_, index) =>
      tableOf(shown, [names, ...measures.slice(index * width, (index + 1) * width)]),
    );
    const heading = `By ${scopeText(all[0], groups)}, against ${nameOf(all[0].reference)}`;
    return section(heading, [...tables, footnotes(gaps, tolerance), rest], 3);
  });
}
