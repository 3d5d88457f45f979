// Sorts a table's rows into parts for one question, whichever variables are proxied.

import { groupBy } from "../../collections/group-by.js";
import { trueRating } from "../../counts/assemble/ratings.js";
import { isChecked, sameName } from "../../counts/cells.js";
import { enters, inRole, makesOutcome, type Role } from "../../counts/layout/roles.js";
import type { Cell, GroupCounts, ProxyValue, Summed, Table } from "../../counts/table.js";
import { totalOf } from "../../counts/tally.js";
import { isMean, METRICS, type Outcome, outcomeOf } from "../../fairness/metrics.js";
import { statisticOf } from "../../fairness/statistics.js";
import { NOT_COUNTED, type Statistic } from "../../inference/statistic.js";
import { hasInferredGroup, massOf, type RowKind, type Where } from "../partition.js";
import { byAnswersHeld, type Reader, type SampledPart } from "./nested-shares.js";
import { sampledBy } from "./post-stratify.js";
import { bandReaders, type Sampled, splitByBands } from "./split-by-bands.js";

/** The proxied variables whose truth the question needs. */
export function rolesIn({ proxies }: Table, { metric, stratum }: Where): Role[] {
  return proxies.map(({ of }) => of).filter((role) => enters(role, METRICS[metric].needs, stratum !== null));
}

/** The roles that say whether a row counts at all. A label or a decision says only how it counts. */
const decidingMembers = (roles: readonly Role[]) => roles.filter((role) => !makesOutcome(role));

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

const isInside = (cell: Cell, { stratum, band }: Where) =>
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

/** The rows of `rowsFor` that lie in the question's stratum. Checked rows that lack the prediction, label, stratum or amount are left out. */
export function candidatesFor(table: Table, groups: readonly GroupCounts[], where: Where): Sampled {
  const { cells, checked } = rowsFor(table, groups);
  const hasAmount = ({ tally }: Cell) => !isMean(where.metric) || tally.moments.length > 0;
  return {
    cells: cells.filter((cell) => isInside(cell, where)),
    checked: checked.filter((cell) => cell.complete && hasAmount(cell) && isInside(cell, where)),
  };
}

/** The values in each role that the question is about. */
function targetsOf(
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

/** Once a part is formed its bands have served, and there may be many thousands of their combinations. */
function withoutBands(cells: readonly Cell[]): Cell[] {
  return [...groupBy(cells, sampledBy).values()]
    .flatMap((alike) => [
      ...groupBy(alike, (cell) => 2 * (cell.bucket ?? 0) + Number(isChecked(cell))).values(),
    ])
    .map((alike) => (alike.length > 1 ? { ...alike[0], tally: totalOf(alike) } : alike[0]));
}

/**
 * One part holds the rows alike in prediction, exact label, guesses and bands. `groups` is one group, or two inferred
 * groups that are to be compared, which must get the same parts for their correlation to be worked out.
 */
export function sampledParts(table: Table, groups: readonly GroupCounts[], where: Where): SampledPart[] {
  const roles = rolesIn(table, where);
  const targets = targetsOf(groups, where);
  const { needs } = METRICS[where.metric];
  const isJudged = roles.includes("prediction");
  const predictions =
    needs.includes("prediction") && !isJudged && !table.allClasses ? [false, true] : [table.allClasses];
  const labels = needs.includes("label") && !roles.includes("label") ? [false, true] : [false];
  const kinds = predictions.flatMap((prediction) =>
    labels.map((label): RowKind => {
      const ifFalse = outcomeOf(prediction, label);
      return {
        flagged: false,
        prediction,
        ifTrue: outcomeOf(prediction || isJudged, label || roles.includes("label")),
        ifFalse,
      };
    }),
  );
  const kindOf = ({ prediction, label }: Cell) =>
    (predictions.length > 1 && prediction ? labels.length : 0) + Number(labels.length > 1 && label === true);
  const guessesOf = (cell: Cell) =>
    roles.map((role) => targets[role].indexOf(inRole(cell.proxies, role)?.reading ?? null)).join();

  const guessesPossible = table.proxies
    .filter(({ of, kind }) => roles.includes(of) && kind !== "none")
    .reduce((count, { of }) => count * (of === "group" ? groups.length : 2), 1);

  // All probabilities count, whichever groups are asked about, so that a gap is the difference of the rates shown.
  const bands = bandReaders(table, roles);
  const [knowsMembers, knowsAll] = [isCheckedFor(decidingMembers(roles)), isCheckedFor(roles)];
  const rows = candidatesFor(table, groups, where);
  // A row that the stratum happens to lack may be as heavy as any of the group's.
  const heaviest = massOf(rowsFor(table, groups).cells).heaviest || 1;
  const [cellsOf, samplesOf] = [
    groupBy(rows.cells, kindOf),
    groupBy(rows.checked.filter(knowsMembers), kindOf),
  ];
  return kinds.flatMap((kind, index) => {
    const samples = groupBy(samplesOf.get(index) ?? [], guessesOf);
    const byGuesses = groupBy(cellsOf.get(index) ?? [], guessesOf);
    const pieces = [...byGuesses].flatMap(([guesses, cells]) =>
      splitByBands({ cells, checked: samples.get(guesses) ?? [] }, bands, knowsAll),
    );
    // A kind of row that happens to be absent is kept, so that the interval still allows for it.
    const absent = Array.from({ length: guessesPossible - byGuesses.size }, () => ({
      cells: [],
      checked: [],
    }));
    return [...pieces, ...absent].flatMap((piece) =>
      byAnswersHeld({ ...piece, kind }, { hasBoth: knowsAll, keyOf: sampledBy }).map((part) => ({
        ...part,
        cells: bands.length > 0 ? withoutBands(part.cells) : part.cells,
        heaviest,
      })),
    );
  });
}

/** What a checked row says of one group's rate: whether it counts, and whether its label or decision is a yes. */
export function readerFor(table: Table, group: GroupCounts, where: Where): Reader {
  const roles = rolesIn(table, where);
  const [deciding, outcome] = [decidingMembers(roles), roles.find(makesOutcome)];
  const targets = targetsOf([group], where);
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
    fitsExactParts(cell, group) && isInside(cell, where) && isMember(cell)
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
