// Sorts a table's rows into parts for one question, where the group is inferred or several variables are proxied.

import { groupBy } from "../../collections/group-by.js";
import { sameName } from "../../counts/cells.js";
import { enters, inRole, type Role } from "../../counts/layout/roles.js";
import type { Cell, GroupCounts, ProxyValue, Table } from "../../counts/table.js";
import { METRICS, outcomeOf } from "../../fairness/metrics.js";
import { massOf, type RowKind, type Where } from "../partition.js";
import { type CorrectedPart, massWithLimits } from "./corrected.js";
import { type Answer, checkedShare, sampledBy, trueShare } from "./post-stratify.js";
import { type BandOf, type Sampled, splitByBands } from "./split-by-bands.js";

/** Rows of one kind that share their estimates. */
export interface JointPart extends Sampled {
  readonly kind: RowKind;
}

export const hasInferredGroup = ({ proxies }: Pick<Table, "proxies">) =>
  proxies.some(({ of }) => String(of) === "group");

/** The proxied variables whose truth the question needs. */
export function rolesIn({ proxies }: Table, { metric, stratum }: Where): Role[] {
  return proxies.map(({ of }) => of).filter((role) => enters(role, METRICS[metric].needs, stratum !== null));
}

/** The roles that say whether a row counts at all. The label says only how it counts. */
const decidingMembers = (roles: readonly Role[]) => roles.filter((role) => role !== "label");

export const isCheckedFor = (roles: readonly Role[]) => (cell: Cell) =>
  roles.every((role) => inRole(cell.proxies, role)?.truth !== null);

/** The rows that may count in any of these groups' rates, going by what is known exactly. */
export function candidatesFor(
  table: Table,
  groups: readonly GroupCounts[],
  { stratum, band }: Where,
): Sampled {
  const inferred = hasInferredGroup(table);
  const holders = inferred ? [...table.groups, table.ungrouped] : groups;
  const inside = (cell: Cell) =>
    (!stratum?.exact || sameName(cell.stratum, stratum.exact)) &&
    (band === null || cell.band === band) &&
    (cell.exactParts === undefined ||
      groups.some(({ name }) => sameName(cell.exactParts ?? null, name.slice(1))));
  return {
    cells: holders.flatMap(({ cells }) => cells.filter(inside)),
    checked: holders.flatMap(({ checked }) => checked.filter((cell) => cell.complete && inside(cell))),
  };
}

/** The values in each role that the question is about. */
function targetsOf(
  groups: readonly GroupCounts[],
  { stratum }: Where,
): Record<Role, readonly (ProxyValue | null)[]> {
  const targets = {
    group: groups.map(({ name }) => name[0] ?? null),
    label: [true],
    given: [stratum?.truth ?? null],
  };
  return targets;
}

/** `groups` are one group, or two inferred ones that draw on the same rows, and so get the same parts. */
export function jointParts(table: Table, groups: readonly GroupCounts[], where: Where): JointPart[] {
  const roles = rolesIn(table, where);
  const targets = targetsOf(groups, where);
  const { needs } = METRICS[where.metric];
  const predictions = table.allClasses ? [true] : needs.includes("prediction") ? [false, true] : [false];
  const labels = needs.includes("label") && !roles.includes("label") ? [false, true] : [false];
  const kinds = predictions.flatMap((prediction) =>
    labels.map((label): RowKind => {
      const ifFalse = outcomeOf(prediction, label);
      return {
        flagged: false,
        prediction,
        ifTrue: outcomeOf(prediction, label || roles.includes("label")),
        ifFalse,
      };
    }),
  );
  const kindOf = ({ prediction, label }: Cell) =>
    (predictions.length > 1 && prediction ? labels.length : 0) + Number(labels.length > 1 && label === true);
  const guessesOf = (cell: Cell) =>
    roles.map((role) => targets[role].indexOf(inRole(cell.proxies, role)?.reading ?? null)).join();

  const bands = roles.flatMap((role): BandOf[] => {
    const named = table.proxies.find(({ of }) => of === role)?.probabilities?.groups;
    const places = named ? targets[role].map((target) => named.indexOf(String(target))) : [0];
    return places.map((place) => (cell) => inRole(cell.proxies, role)?.bands?.[place]);
  });
  const [knowsMembers, knowsAll] = [isCheckedFor(decidingMembers(roles)), isCheckedFor(roles)];
  const rows = candidatesFor(table, groups, where);
  const [cellsOf, samplesOf] = [
    groupBy(rows.cells, kindOf),
    groupBy(rows.checked.filter(knowsMembers), kindOf),
  ];
  return kinds.flatMap((kind, index): JointPart[] => {
    const cells = cellsOf.get(index);
    // A kind of row that happens to be absent is still allowed for.
    if (!cells) return [{ kind, cells: [], checked: [] }];
    const samples = groupBy(samplesOf.get(index) ?? [], guessesOf);
    return [...groupBy(cells, guessesOf)].flatMap(([guesses, alike]) =>
      splitByBands({ cells: alike, checked: samples.get(guesses) ?? [] }, bands, knowsAll)
        .flatMap((piece) => byWhatIsKnown(piece, knowsAll))
        .map((piece) => ({ ...piece, kind })),
    );
  });
}

/** Sets apart the sampling strata that have no checked row, and those whose checked rows all lack the label. */
function byWhatIsKnown({ cells, checked }: Sampled, knowsAll: (cell: Cell) => boolean): Sampled[] {
  const weighed = checked.filter(({ tally }) => tally.weight > 0);
  const [withMembers, withLabels] = [weighed, weighed.filter(knowsAll)].map(
    (each) => new Set(each.map(sampledBy)),
  );
  const depthOf = (cell: Cell) =>
    Number(withMembers?.has(sampledBy(cell))) + Number(withLabels?.has(sampledBy(cell)));
  const samples = groupBy(weighed, depthOf);
  return [...groupBy(cells, depthOf)].map(([depth, alike]) => ({
    cells: alike,
    checked: samples.get(depth) ?? [],
  }));
}

/**
 * One group's estimates in each part: the share of rows that are its members, and the share of those with a positive
 * label. The second is conditional on the first, so their sampling errors are independent.
 */
export function estimatedParts(
  table: Table,
  parts: readonly JointPart[],
  group: GroupCounts,
  where: Where,
  alpha: number,
): CorrectedPart[] {
  const roles = rolesIn(table, where);
  const deciding = decidingMembers(roles);
  const targets = targetsOf([group], where);
  const isTarget = (cell: Cell, role: Role) => inRole(cell.proxies, role)?.truth === targets[role][0];
  const isMember = (cell: Cell) => deciding.every((role) => isTarget(cell, role));
  const isPositive: Answer = (cell) => (isMember(cell) ? isTarget(cell, "label") : null);
  const shareIn = ({ cells, checked }: Sampled, answer: Answer) => {
    const found = checkedShare(cells, checked, answer, sampledBy);
    return found.covered.weight > 0 ? trueShare(found, alpha) : null;
  };
  const heaviest = massOf(parts.flatMap(({ cells }) => cells)).heaviest || 1;
  return parts.map(({ kind, cells, checked }) => ({
    kind,
    mass: massWithLimits(massOf(cells), heaviest, alpha),
    members: deciding.length > 0 ? shareIn({ cells, checked }, isMember) : undefined,
    share: roles.includes("label")
      ? shareIn({ cells, checked: checked.filter(isCheckedFor(roles)) }, isPositive)
      : null,
  }));
}
