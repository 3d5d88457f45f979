// From counted cells with dates to count tables with periods, and on to the result.

import { sum } from "../../collections/sum.js";
import { buildCounts, type Gathered } from "../../counts/assemble/build.js";
import { atLook } from "../../counts/checked/look.js";
import type { ReadCell } from "../../counts/clean/meaning.js";
import type { Control } from "../../counts/query/control.js";
import type { Counts } from "../../counts/table.js";
import { totalOf } from "../../counts/tally.js";
import type { TrendSpec } from "../../spec/commands/trend.js";
import { InputError } from "../../spec/input-error.js";
import { msg } from "../../spec/message.js";
import type { Notice } from "../../spec/notice.js";
import { counted } from "../../spec/phrases.js";
import { calendarOf, usualUnit } from "./calendar.js";
import type { FilePeriods } from "./file-periods.js";
import { lossOverTime, strayDates } from "./losses.js";
import type { TrendResult } from "./result.js";
import { checkComparisons } from "./series.js";
import { trendCounts } from "./trend-counts.js";

/** `files` places count files that hold no dates. `spec.quality` must be rows, not a path. */
export async function trendGathered(
  gathered: Gathered,
  spec: TrendSpec,
  files?: FilePeriods,
  control?: Control,
): Promise<TrendResult> {
  const { read, validation, warnings } = gathered;
  const datesOf = (cells: readonly ReadCell[]) =>
    [...new Set(cells.map(({ date }) => date))].filter((date) => date !== undefined);
  const dates = datesOf([...read.cells, ...read.unplaced, ...read.lost]);
  const every = files ? files.every : (spec.every ?? usualUnit(dates));
  const calendar = files?.calendar ?? calendarOf(dates, every ?? "month");
  const filled = new Set(datesOf(read.cells).map((date) => calendar.placeOf(date)));
  checkComparisons(fewestGaps(gathered, spec), filled.size);
  const placed = <C extends ReadCell>(cells: readonly C[]) =>
    cells.map((cell) => (cell.date === undefined ? cell : { ...cell, period: calendar.placeOf(cell.date) }));
  const [cells, checked] = [placed(read.cells), placed(validation)];
  const rows = calendar.periods.map(() => 0);
  for (const { period = -1, tally } of cells) rows[period] = (rows[period] ?? 0) + tally.rows;

  const periods = calendar.periods.map((period, place) => ({ ...period, rows: rows[place] ?? 0 }));

  const unused = spec.steadyPrecision ? [] : checked.filter(({ period = -1 }) => !rows[period]);
  const inPeriods = {
    ...gathered,
    read: { ...read, cells, unplaced: placed(read.unplaced), lost: placed(read.lost) },
    validation: checked,
    warnings: [...warnings, ...unplacedChecks(unused, checked), ...strayDates(periods, spec)],
  };
  const counts = {
    ...buildCounts(inPeriods, spec.intersect),
    lostOverTime: lossOverTime(inPeriods, periods, spec),
  };
  if (spec.steadyPrecision) requireChecks(counts);
  return {
    ...(await trendCounts(counts, periods, atLook(spec, counts.look), control)),
    spec,
    every,
    periodsFrom: files?.source ?? "dates",
  };
}

/** Every group but its attribute's reference has a gap, unless it is too small to judge. */
function fewestGaps({ layout, read }: Gathered, { minGroup }: TrendSpec): number {
  if (minGroup !== undefined) return 0;
  return sum(layout.groups.keys(), (place) => {
    const names = new Set(read.cells.map(({ groups }) => groups[place]).filter(Boolean));
    return Math.max(0, names.size - 1);
  });
}

function unplacedChecks(undated: readonly ReadCell[], all: readonly ReadCell[]): Notice[] {
  if (undated.length === 0) return [];
  const advice = msg`Give them the data's date column, or match them with --id.`;
  if (undated.length === all.length)
    throw new InputError(
      msg`No row of --validation is dated in a period of the data, so none can be used. ${advice}`,
    );
  const message = msg`${counted(totalOf(undated).rows, "checked row")} in no period of the data went unused. ${advice}`;
  return [{ code: "checked-rows-undated", ...message }];
}

function requireChecks({ tables }: Counts): void {
  const groups = tables.flatMap((table) => [...table.groups, table.ungrouped]);
  if (sum(groups, ({ checked }) => checked.length) > 0) return;
  throw new InputError(
    msg`--steady-precision needs a proxy and some checked rows. Add them, or leave --steady-precision out.`,
  );
}
