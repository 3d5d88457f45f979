// Sorts a table's cases, for two groups and one question, into those that have both variants and those that lack one.

import { groupBy } from "../../collections/group-by.js";
import { hasAnswer, sameName } from "../../counts/cells.js";
import { supplies } from "../../counts/layout/roles.js";
import type { Case, CaseRows, Cell, GroupCounts, Table } from "../../counts/table.js";
import { repeated, reweigh, totalOf, unweighted } from "../../counts/tally.js";
import { METRICS } from "../../fairness/metrics.js";
import { rateBehind } from "../../fairness/statistics.js";
import { hasJudge, type Where } from "../../proxy/partition.js";

/** A case's rows in the group, and in the reference. */
export interface PairedCase extends Omit<Case, "rows"> {
  readonly sides: readonly (readonly CaseRows[])[];
}

/** The label that a metric is taken among, or null if it is not taken among one. */
export function labelAmong({ metric }: Where): boolean | null {
  const among = rateBehind(metric).among.join();
  return among === "tp,fn" ? true : among === "fp,tn" ? false : null;
}

export interface SortedCases {
  /** The cases that have both variants, less their blank rows. */
  readonly complete: readonly PairedCase[];
  /** Those of them that have no blank row. */
  readonly sound: readonly PairedCase[];
  /** All but the sound cases, with their blank rows. */
  readonly unsound: readonly PairedCase[];
  readonly incomplete: readonly PairedCase[];
}

export function sortedCases(table: Table, places: readonly number[], where: Where): SortedCases {
  const [{ metric, stratum, band }, label] = [where, labelAmong(where)];
  // A verdict that the judge failed to give is a reading of its own, and no blank.
  const needed: readonly string[] = [...METRICS[metric].needs, ...(stratum ? ["stratum"] : [])].filter(
    (need) => !(hasJudge(table) && supplies("prediction", need)),
  );
  const isBlank = ({ isSkipped, cell }: CaseRows) =>
    isSkipped || cell.lacks?.some((lack) => needed.includes(lack));
  const mayBeInside = ({ cell }: CaseRows) =>
    (!stratum?.exact || cell.lacks?.includes("stratum") || sameName(cell.stratum, stratum.exact)) &&
    (band === null || (cell.band ?? band) === band) &&
    (label === null || (cell.label ?? label) === label);
  const cases = (table.cases ?? []).flatMap(({ count, ids, rows }) => {
    const sides = places.map((place) => rows.filter((each) => each.group === place && mayBeInside(each)));
    const known = sides.map((side) => side.filter((each) => !isBlank(each)));
    const isComplete = known.every(({ length }) => length > 0);
    const isSound = isComplete && !sides.flat().some(isBlank);
    return sides.some(({ length }) => length > 0) ? [{ count, ids, sides, known, isComplete, isSound }] : [];
  });
  return {
    complete: cases.flatMap((each) => (each.isComplete ? [{ ...each, sides: each.known }] : [])),
    sound: cases.filter(({ isSound }) => isSound),
    unsound: cases.filter(({ isSound }) => !isSound),
    incomplete: cases.filter(({ isComplete }) => !isComplete),
  };
}

/** One side's rows, weighted so that each case counts once however often its variant was run. */
function cellsOn(side: number, cases: readonly PairedCase[]) {
  const weighted = cases.flatMap(({ count, sides }) => {
    const rows = sides[side] ?? [];
    const runs = totalOf(rows).rows;
    return rows.map((each) => ({ ...each, tally: repeated(reweigh(each.tally, 1 / runs), count) }));
  });
  return [...groupBy(weighted, ({ cell }) => cell)].map(([cell, alike]) => ({
    cell: { ...cell, tally: totalOf(alike) },
    checkWeight: alike[0].checkWeight,
  }));
}

/** The variants that these cases never had, of which only the stratum is known. */
function absentOn(side: number, cases: readonly PairedCase[], { stratum }: Where, table: Table): Cell[] {
  const absent = cases.reduce((all, { count, sides }) => all + (sides[side]?.length ? 0 : count), 0);
  const proxies = table.proxies.map(({ of }) => ({ role: of, reading: null, truth: null }));
  const blank = { stratum: stratum?.exact ?? null, prediction: null, label: null, band: null, proxies };
  return absent > 0 ? [{ ...blank, tally: unweighted(absent) }] : [];
}

/** The table with the two groups' rows cut down to `cases`. The rows of `aside` are set aside as blanks. */
export function tableOfCases(
  table: Table,
  places: readonly number[],
  where: Where,
  { cases, aside }: Readonly<Record<"cases" | "aside", readonly PairedCase[]>>,
): Table {
  const groups = table.groups.map((group, place): GroupCounts => {
    const side = places.indexOf(place);
    if (side < 0) return group;
    const own = cellsOn(side, cases);
    const cells = own.map(({ cell }) => cell);
    const checked = own
      .filter(({ cell, checkWeight }) => hasAnswer(cell) && checkWeight > 0)
      .map(({ cell, checkWeight }) => ({ ...cell, complete: true, tally: reweigh(cell.tally, checkWeight) }));
    const skipped = [...cellsOn(side, aside).map(({ cell }) => cell), ...absentOn(side, aside, where, table)];
    return { name: group.name, rows: totalOf(cells).rows, cells, checked, skipped };
  });
  return { ...table, groups, cases: undefined };
}
