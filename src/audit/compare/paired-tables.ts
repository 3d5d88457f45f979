// Tables made from one whose cells hold both models' decisions. Any estimator can be asked about them.

import { hasAnswer, isFullyChecked } from "../../counts/cells.js";
import type { Cell, GroupCounts, Table } from "../../counts/table.js";
import { reweigh, totalOf } from "../../counts/tally.js";
import { weightedUp } from "../../inference/design.js";
import { everyGroupIn, mapGroups } from "../../proxy/clusters/folds.js";
import { sampledBy } from "../../proxy/corrected/post-stratify.js";
import { hasInferredGroup } from "../../proxy/partition.js";

/** The same rows, as decided by a model that says yes where `says` holds. */
export function withDecision(table: Table, says: (cell: Cell) => boolean): Table {
  const decided = <C extends Cell>(cell: C): C =>
    cell.prediction === null ? cell : { ...cell, prediction: says(cell), otherPrediction: undefined };
  return mapGroups(table, (group) => ({
    ...group,
    cells: group.cells.map(decided),
    checked: group.checked.map(decided),
    // Every such model says no where the two agree. Elsewhere a blank row could go either way.
    blanks: group.blanks?.map((cell) => ({
      ...cell,
      prediction: cell.prediction !== null && cell.prediction === cell.otherPrediction ? false : null,
    })),
  }));
}

/** Rows that lack different fields are set apart for different metrics, so they are weighted up apart too. */
const pairedKind = (cell: Cell) => `${sampledBy(cell)} ${cell.lacks}`;

/**
 * Weights the checked rows up to all rows that are alike in both decisions. Rows that were picked by one model's
 * decision then serve for the other's, and every table made from this one implies the same true rows.
 */
export function postStratifiedByBoth(table: Table): Table {
  return mapGroups(table, (group) => {
    const checked = group.checked.map((cell) =>
      table.hasPrediction && cell.otherPrediction === null ? { ...cell, complete: false } : cell,
    );
    const complete = checked.filter((cell) => cell.complete);
    if (complete.length === 0 || isFullyChecked(group)) return { ...group, checked };
    const reached = new Set(complete.map(pairedKind));
    const factors = weightedUp<Cell>(group.cells, complete, pairedKind);
    const scaled = complete.flatMap((cell) => {
      const factor = factors.get(cell);
      return factor ? { ...cell, tally: reweigh(cell.tally, factor) } : [];
    });
    return {
      ...group,
      cells: group.cells.map((cell) => (reached.has(pairedKind(cell)) ? cell : { ...cell, unreached: true })),
      checked: [...scaled, ...checked.filter(({ complete }) => !complete)],
    };
  });
}

/**
 * For models that name classes, a table in which every label is yes, and each decision is "the model was right".
 * It takes each row from the table of its true class, so that class must be known exactly.
 */
export function rightOrWrong(whole: Table, byClass: readonly Table[]): Table {
  const labelled = (own: GroupCounts, groups: readonly (GroupCounts | undefined)[]): GroupCounts => ({
    ...own,
    cells: groups.flatMap((group) => group?.cells.filter(({ label }) => label) ?? []),
    checked: groups.flatMap((group) => group?.checked.filter(({ label }) => label) ?? []),
    blanks: own.blanks?.map((cell) => ({ ...cell, prediction: null, label: true })),
  });
  return {
    ...whole,
    allClasses: false,
    groups: whole.groups.map((group, place) =>
      labelled(
        group,
        byClass.map(({ groups }) => groups[place]),
      ),
    ),
    ungrouped: labelled(
      whole.ungrouped,
      byClass.map(({ ungrouped }) => ungrouped),
    ),
  };
}

/** All the groups as one, for which it no longer matters if they were inferred. */
export function asOneGroup(table: Table): Table {
  const inferred = hasInferredGroup(table);
  const parts = inferred ? everyGroupIn(table) : table.groups;
  const plain = <C extends Cell>(cell: C): C => ({
    ...cell,
    proxies: cell.proxies.filter(({ role }) => role !== "group"),
  });
  const cells = parts.flatMap((group) => {
    // Other groups' checked rows do not speak for a group that has none.
    const unchecked = !group.checked.some(({ complete }) => complete);
    return group.cells.map((cell) => plain(unchecked ? { ...cell, unreached: true } : cell));
  });
  const checked = parts
    .flatMap((group) => group.checked.map(plain))
    .filter((cell) => hasAnswer(cell) && cell.complete);
  const blanks = parts.flatMap((group) => group.blanks?.map(plain) ?? []);
  return {
    ...table,
    proxies: table.proxies.filter(({ of }) => of !== "group"),
    groups: [{ name: [], rows: totalOf(cells).rows, cells, checked, blanks }],
    ungrouped: { name: [], rows: 0, cells: [], checked: [] },
  };
}
