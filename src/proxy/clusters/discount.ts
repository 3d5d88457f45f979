// Tables in which clustered rows count for less, for the tests and intervals that take rows to be independent.

import type { Cell, GroupCounts, Table } from "../../counts/table.js";
import { greatestInflation, lessCertain } from "../../inference/clusters.js";
import { everyGroupIn, mapGroups } from "./folds.js";

const kindOf = ({ proxies, prediction }: Cell) => `${prediction} ${proxies.map(({ reading }) => reading)}`;
const isMisread = ({ proxies }: Cell) =>
  proxies.some(({ reading, truth }) => truth !== null && truth !== reading);

const discounted = (cells: readonly Cell[], factor: number) =>
  cells.map((cell) => ({ ...cell, tally: lessCertain(cell.tally, factor) }));

/** Discounts one side of each group in any copy of a table, by the factor that the table's own group shows. */
function discountOf(
  table: Table,
  side: "cells" | "checked",
  factorOf: (group: GroupCounts) => number,
): (copy: Table) => Table {
  const factors = new Map(everyGroupIn(table).map((group) => [group.name, factorOf(group)]));
  return (copy) =>
    mapGroups(copy, (group) => ({ ...group, [side]: discounted(group[side], factors.get(group.name) ?? 1) }));
}

/** The factor by which checked rows count for less, because the proxy's errors keep together in clusters. */
export function errorInflation(checked: readonly Cell[], alpha: number): number {
  const clustered = checked.filter(({ bucket }) => bucket !== undefined);
  return greatestInflation(clustered, isMisread, alpha);
}

export const checkedDiscount = (table: Table, alpha: number) =>
  discountOf(table, "checked", ({ checked }) => errorInflation(checked, alpha));

/** The data's rows count for as much less as the most clustered kind of row does, in the group or in the table. */
export function rowDiscount(table: Table, alpha: number): (copy: Table) => Table {
  const everyone = everyGroupIn(table).flatMap(({ cells }) => cells);
  const overall = greatestInflation(everyone, kindOf, alpha);
  return discountOf(table, "cells", ({ cells }) =>
    Math.max(overall, greatestInflation(cells, kindOf, alpha)),
  );
}
