// Which rows one question is about, and how it reads them, whichever variables are proxied.

import { trueRating } from "../../counts/assemble/ratings.js";
import { sameName } from "../../counts/cells.js";
import { enters, inRole, makesOutcome, type Role } from "../../counts/layout/roles.js";
import type { Cell, CheckedCell, GroupCounts, ProxyValue, Summed, Table } from "../../counts/table.js";
import { isMean, METRICS, type Outcome, outcomeOf } from "../../fairness/metrics.js";
import { statisticOf } from "../../fairness/statistics.js";
import { NOT_COUNTED, type Statistic } from "../../inference/statistic.js";
import { hasInferredGroup, type Where } from "../partition.js";
import type { Reader } from "./nested-shares.js";
import { sampledBy } from "./post-stratify.js";
import type { Sampled } from "./split-by-bands.js";

/** The proxied variables whose truth the question needs. */
export function rolesIn({ proxies }: Table, { metric, stratum }: Where): Role[] {
  return proxies.map(({ of }) => of).filter((role) => enters(role, METRICS[metric].needs, stratum !== null));
}

/** The roles that say whether a row counts at all. A label or a decision says only how it counts. */
export const decidingMembers = (roles: readonly Role[]) => roles.filter((role) => !makesOutcome(role));

export const isCheckedFor = (roles: readonly Role[]) => (cell: Cell) =>
  roles.every((role) => inRole(cell.proxies, role)?.truth !== null);

/**
 * The entries of the table that hold these groups' rows, or all rows for null. Rows are filed under their guessed
 * group, so the members of an inferred group may be in any entry.
 */
export const holdersOf = (table: Table, groups: readonly GroupCounts[] | null) =>
  groups && !hasInferredGroup(table) ? groups : [...table.groups, table.ungrouped];

const fitsExactParts = ({ exactParts }: Cell, { name }: GroupCounts) =>
  exactParts === undefined || sameName(exactParts, name.slice(1));

export const liesIn = (cell: Cell, { stratum, band }: Where) =>
  (!stratum?.exact || sameName(cell.stratum, stratum.exact)) && (band === null || cell.band === band);

/** The rows that may belong to any of these groups, going by what is known exactly. */
export function rowsFor(table: Table, groups: readonly GroupCounts[] | null): Sampled {
  const holders = holdersOf(table, groups);
  const fits = (cell: Cell) => !groups || groups.some((group) => fitsExactParts(cell, group));
  return {
    cells: holders.flatMap(({ cells }) => cells.filter(fits)),
    checked: holders.flatMap(({ checked }) => checked.filter(fits)),
  };
}

/** The checked rows that may belong to these groups, and lie in the question's stratum. Those that lack the prediction, label, stratum or amount are left out. */
export function checkedFor(table: Table, groups: readonly GroupCounts[], where: Where): CheckedCell[] {
  const hasAmount = ({ tally }: Cell) => !isMean(where.metric) || tally.moments.length > 0;
  const fits = (cell: Cell) => liesIn(cell, where) && groups.some((group) => fitsExactParts(cell, group));
  return holdersOf(table, groups).flatMap(({ checked }) =>
    checked.filter((cell) => cell.complete && hasAmount(cell) && fits(cell)),
  );
}

/** The rows of `rowsFor` that lie in the question's stratum, with their checked rows. */
export function candidatesFor(table: Table, groups: readonly GroupCounts[], where: Where): Sampled {
  const cells = rowsFor(table, groups).cells.filter((cell) => liesIn(cell, where));
  return { cells, checked: checkedFor(table, groups, where) };
}

/** The values in each role that the question is about. */
export function valuesAsked(
  groups: readonly GroupCounts[],
  { stratum }: Where,
): Record<Role, readonly (ProxyValue | null)[]> {
  return {
    group: groups.map(({ name }) => name[0] ?? null),
    label: [true],
    prediction: [true],
    given: [stratum?.truth ?? null],
  };
}

/** What a checked row says of one group's rate: whether it counts, and whether its label or decision is a yes. */
export function readerFor(table: Table, group: GroupCounts, where: Where): Reader {
  const roles = rolesIn(table, where);
  const [deciding, outcome] = [decidingMembers(roles), roles.find(makesOutcome)];
  const targets = valuesAsked([group], where);
  const isTarget = (cell: Cell, role: Role) => {
    const value = inRole(cell.proxies, role);
    return (value?.truth ?? value?.reading) === targets[role][0];
  };
  return {
    isMember: deciding.length > 0 ? (cell) => deciding.every((role) => isTarget(cell, role)) : undefined,
    isTrueCase: outcome && ((cell) => isTarget(cell, outcome)),
    hasBoth: isCheckedFor(roles),
    keyOf: sampledBy,
  };
}

/** A row's place in the group's confusion matrix, or null if it does not count there. An unchecked row goes by its guesses. */
export function outcomeReader(
  table: Table,
  group: GroupCounts,
  where: Where,
): (cell: Cell) => Outcome | null {
  const { isMember = () => true, isTrueCase } = readerFor(table, group, where);
  const roles = rolesIn(table, where);
  const isYes = (cell: Cell, role: "prediction" | "label") =>
    isTrueCase && roles.includes(role) ? isTrueCase(cell) : cell[role] === true;
  return (cell) =>
    fitsExactParts(cell, group) && liesIn(cell, where) && isMember(cell)
      ? outcomeOf(isYes(cell, "prediction"), isYes(cell, "label"))
      : null;
}

/** The metric as a statistic of one group. A true rating is known only in checked rows, so it is a term and no amount. */
export function statisticFor(
  table: Table,
  group: GroupCounts,
  where: Where,
  column: Summed | null,
): Statistic<Cell> {
  const outcomeIn = outcomeReader(table, group, where);
  if (!table.rating || !rolesIn(table, where).includes("prediction"))
    return statisticOf(where.metric, outcomeIn, column);
  return {
    termsOf: (cell) => (outcomeIn(cell) ? { numerator: trueRating(cell) ?? 0, denominator: 1 } : NOT_COUNTED),
  };
}
