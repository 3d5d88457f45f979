// What the periods have lost. Without this, a gate would pass on the period before, or on the groups that are left.

import { groupBy } from "../../collections/group-by.js";
import { sum } from "../../collections/sum.js";
import type { Gathered } from "../../counts/assemble/build.js";
import { DOUBT_CODES } from "../../counts/clean/doubts.js";
import type { ReadCell } from "../../counts/clean/meaning.js";
import { attributesOf } from "../../counts/layout/attributes.js";
import { totalOf } from "../../counts/tally.js";
import type { TrendSpec } from "../../spec/commands/trend.js";
import { mention, msg } from "../../spec/message.js";
import type { Notice } from "../../spec/notice.js";
import { counted, listOf, listOfNames, nameOf, quote } from "../../spec/phrases.js";
import type { CountedPeriod } from "./result.js";

const MOST_NAMED = 4;
const MOST_STRAY = 0.05;

/** Why the periods rule out a pass, as a clause, if they do. The cells have their periods. */
export function lossOverTime(
  gathered: Gathered,
  periods: readonly CountedPeriod[],
  spec: TrendSpec,
): string | undefined {
  const { read, layout } = gathered;
  const groupless = read.unplaced.map((cell) => ({ ...cell, column: layout.groups[0]?.column ?? "" }));
  const skipped = [...read.lost, ...groupless];
  const isLost = ({ period = -1 }: ReadCell) => periods[period]?.rows === 0;
  const names = periods.flatMap(({ period, rows, status }) =>
    rows === 0 && status !== "empty" ? period : [],
  );
  const columns = [...new Set(skipped.filter(isLost).map(({ column }) => quote(column)))];
  if (names.length > 0)
    return `every row of ${listOf(names, "and", MOST_NAMED)} was skipped for lacking ${listOf(columns, "or")}`;
  const lately = skipped.filter(({ period }) => period === periods.length - 1);
  const gone = goneGroups(gathered, lately, periods.length - 1, spec);
  if (gone.length > 0)
    return `the ${listOfNames(gone, MOST_NAMED)} ${gone.length > 1 ? "groups" : "group"} could be judged earlier, but too few such rows are left in ${periods.at(-1)?.period}`;
  const { rows } = totalOf(gathered.validation.filter(({ date }) => date === undefined));
  return rows > 0 && !spec.steadyPrecision && !spec.missingAtRandom
    ? `the date is missing in ${counted(rows, "checked row")}, which may differ from the rest unless they are stated to be missing at random`
    : undefined;
}

/**
 * The groups that some period could judge, and that the latest cannot: it has none of their rows, or too few only
 * because of those that were `skipped` there. A group that is merely small is named in a caveat instead.
 */
function goneGroups(
  { read, layout }: Gathered,
  skipped: readonly ReadCell[],
  latest: number,
  { intersect, minGroup }: TrendSpec,
): string[] {
  const least = Math.max(1, minGroup ?? 0);
  return attributesOf(layout.groups, intersect === true).flatMap(({ groupOf }) => {
    // An empty name is a row of unknown group, which could be of any.
    const groupName = ({ groups }: ReadCell) => nameOf(groupOf(groups) ?? []);
    const unused = groupBy(
      [...skipped, ...read.cells.filter((cell) => cell.period === latest && !groupName(cell))],
      groupName,
    );
    return [...groupBy(read.cells, groupName)].flatMap(([name, cells]) => {
      const byPeriod = groupBy(cells, ({ period }) => period);
      const { rows } = totalOf(byPeriod.get(latest) ?? []);
      const { rows: more } = totalOf([...(unused.get(name) ?? []), ...(unused.get("") ?? [])]);
      const wasJudged = [...byPeriod.values()].some((own) => totalOf(own).rows >= least);
      return name && wasJudged && rows < least && (rows === 0 || rows + more >= least) ? [name] : [];
    });
  });
}

/** A few rows far from the rest, as a slip in the year puts them, would steer the slope or be the period that is gated. */
export function strayDates(periods: readonly CountedPeriod[], { accept = [] }: TrendSpec): Notice[] {
  const filled = periods.flatMap((period, place) => (period.rows > 0 ? [{ ...period, place }] : []));
  const total = sum(filled, ({ rows }) => rows);
  return filled.slice(1).flatMap(({ place }, index) => {
    if (place - (filled[index]?.place ?? 0) <= Math.max(2, periods.length / 2)) return [];
    return [filled.slice(0, index + 1), filled.slice(index + 1)].flatMap((side) => {
      const rows = sum(side, (period) => period.rows);
      const dates = [...new Set(side.flatMap(({ from, to }) => [from ?? "", to ?? ""]))];
      if (rows >= MOST_STRAY * total || dates.some((date) => accept.includes(date))) return [];
      const message = msg`The dates of ${counted(rows, "row")} lie far from all the others: ${listOf(dates, "and", MOST_NAMED)}. Nothing can pass while they are unclear.
        If they are slips, mend them or leave them out with --where. If they are right, add ${mention("accept", dates[0] ?? "")}.`;
      return [{ code: DOUBT_CODES.dates, ...message }];
    });
  });
}
