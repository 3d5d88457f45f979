// A table's rows as candidates for any group, and what each would do to a rate if it belonged there.

import { groupBy } from "../../../collections/group-by.js";
import { memo } from "../../../collections/memo.js";
import { sameName } from "../../../counts/cells.js";
import { inRole, type Role } from "../../../counts/layout/roles.js";
import type { Cell, GroupCounts, ProxyValue, Table } from "../../../counts/table.js";
import { totalOf } from "../../../counts/tally.js";
import { coefficients, OUTCOMES, type Outcome, outcomeOf, type Rate } from "../../../fairness/metrics.js";
import { rolesIn, rowsFor } from "../../corrected/parts.js";
import type { RateQuestion } from "../../grounds.js";
import type { Where } from "../../partition.js";

/** Cells that differ only in their bands of probability, their bucket, or their true group, added up. */
export interface MergedCell extends Cell {
  readonly members: readonly Cell[];
}

/**
 * What one row does to a rate. It is positive if the row counts for the rate, negative if it counts against it, and 0
 * if it is outside the denominator. Its size is 1, except in an F score.
 */
export type Effect = number;

export interface JointRows {
  readonly table: Table;
  /** The cells of every group, and of none. */
  readonly merged: () => readonly MergedCell[];
  /** The proxied variables that a question depends on, less those whose truth is known for every row. */
  readonly openRoles: (where: Where) => Role[];
  /** Gives every effect that a cell's rows could have on the group's rate, if they belong to the group. */
  readonly possibleEffects: (group: GroupCounts | null, question: RateQuestion) => (cell: Cell) => Effect[];
  /** Gives a cell's one effect on the group's rate, if a proxy for the label or the covariate is taken at its word. */
  readonly apparentEffect: (group: GroupCounts, question: RateQuestion) => (cell: Cell) => Effect;
  /** The effects that any row could have, whether or not the sample has such a row. */
  readonly allEffects: (question: RateQuestion) => Effect[];
}

export const guessOf = ({ proxies }: Cell) => inRole(proxies, "group")?.reading ?? "";
export const trueGroupOf = ({ proxies }: Cell) => inRole(proxies, "group")?.truth ?? null;

/** Undefined where the row's probabilities are blank. */
export const probabilityBandsOf = ({ proxies }: Cell) => inRole(proxies, "group")?.bands;

/** The group's place among the table's probabilities, or −1 if it has none. */
export function placeOf({ proxies }: Table, { name }: Pick<GroupCounts, "name">): number {
  return proxies.find(({ of }) => of === "group")?.probabilities?.groups.indexOf(name[0] ?? "") ?? -1;
}

const effectsByOutcome = memo((rate: Rate) => {
  const { numerator, denominator } = coefficients(rate);
  const of = (outcome: Outcome) => (numerator[outcome] > 0 ? numerator[outcome] : 0 - denominator[outcome]);
  return { tp: of("tp"), fp: of("fp"), fn: of("fn"), tn: of("tn") };
});

/** One of the outcomes that have this effect on the rate, or null if none has. */
export const outcomeWith = (effect: Effect, rate: Rate) =>
  OUTCOMES.find((outcome) => effectsByOutcome(rate)[outcome] === effect) ?? null;

/** Cells with the same key have the same effects on every rate. */
export function effectKey({ exactParts, stratum, prediction, label, band, proxies }: Cell): string {
  const others = proxies.map(({ role, reading, truth }) => role !== "group" && [reading, truth]);
  return JSON.stringify([exactParts, stratum, prediction, label, band, others]);
}

/** Groups and questions with the same key find the same effect in every row. */
export const rowsKey = ([{ name }, { metric, stratum, band }]: readonly [GroupCounts, Where]) =>
  JSON.stringify([name.slice(1), metric, stratum, band]);

const mergeKey = (cell: Cell) =>
  `${effectKey(cell)} ${probabilityBandsOf(cell) === undefined} ${guessOf(cell)}`;

export function jointRows(table: Table): JointRows {
  const { cells } = rowsFor(table, null);
  const isOpen = memo((role: Role) => cells.some(({ proxies }) => inRole(proxies, role)?.truth === null));
  const openRoles = (where: Where) => rolesIn(table, where).filter(isOpen);
  let merged: MergedCell[] | undefined;

  /** `valuesOf` gives the values that a proxied label or covariate may have in a cell. */
  const effectsWith =
    (group: GroupCounts | null, { rate, stratum, band }: RateQuestion) =>
    (cell: Cell, valuesOf: (role: Role) => readonly (ProxyValue | null | undefined)[]): Effect[] => {
      const { exactParts } = cell;
      const isInside =
        exactParts !== null &&
        (!exactParts || !group || sameName(exactParts, group.name.slice(1))) &&
        (!stratum?.exact || sameName(cell.stratum, stratum.exact)) &&
        (band === null || cell.band === band);
      if (!isInside) return [0];
      const either = (role: "prediction" | "label") =>
        (inRole(cell.proxies, role) ? valuesOf(role) : [cell[role]]).map((value) => value === true);
      const effects = either("prediction").flatMap((prediction) =>
        either("label").map((label) => effectsByOutcome(rate)[outcomeOf(prediction, label)]),
      );
      if (!stratum || stratum.truth === null) return effects;
      return valuesOf("given").flatMap((value) => (value === stratum.truth ? effects : [0]));
    };

  const apparentEffect = memo(([group, question]: readonly [GroupCounts, RateQuestion]) => {
    const effectsOf = effectsWith(group, question);
    return memo(
      (cell: Cell) =>
        effectsOf(cell, (role) => [inRole(cell.proxies, role)?.[isOpen(role) ? "reading" : "truth"]])[0] ?? 0,
    );
  }, rowsKey);

  return {
    table,
    openRoles,
    merged: () => {
      merged ??= [...groupBy(cells, mergeKey).values()].map((members) => ({
        ...members[0],
        tally: totalOf(members),
        members,
      }));
      return merged;
    },
    possibleEffects(group, question) {
      const [effectsOf, open] = [effectsWith(group, question), openRoles(question)];
      const yesValue = (role: Role) => (role === "given" ? question.stratum?.truth : true);
      return (cell) =>
        effectsOf(cell, (role) =>
          open.includes(role) ? [yesValue(role), null] : [inRole(cell.proxies, role)?.truth],
        );
    },
    apparentEffect: (group, question) => apparentEffect([group, question]),
    allEffects({ rate, stratum, band }) {
      const isNarrowed = stratum !== null || band !== null || table.attribute.length > 1;
      const effects = OUTCOMES.map((outcome) => effectsByOutcome(rate)[outcome]);
      return [...new Set([...effects, ...(isNarrowed ? [0] : [])])];
    },
  };
}
