// The rows of each group of one attribute.

import { groupBy } from "../../collections/group-by.js";
import { memo } from "../../collections/memo.js";
import { canonical } from "../../reading/values.js";
import { InputError } from "../../spec/input-error.js";
import { msg } from "../../spec/message.js";
import type { Notice } from "../../spec/notice.js";
import { listOf, nameOf, quote } from "../../spec/phrases.js";
import { sameName } from "../cells.js";
import type { ReadCell } from "../clean/meaning.js";
import type { Reading } from "../clean/read-field.js";
import type { Attribute } from "../layout/attributes.js";
import { nameOrder } from "../layout/attributes.js";
import type { Loss } from "../table.js";
import { addTallies, type Tally } from "../tally.js";

export interface Members {
  readonly name: string[];
  readonly cells: readonly ReadCell[];
  /** The group's checked rows from outside the data. */
  readonly outside: readonly ReadCell[];
  readonly skipped: readonly ReadCell[];
}

export interface Membership {
  readonly attribute: Attribute;
  readonly isInferred: boolean;
  readonly groups: readonly Members[];
  readonly ungrouped: Members;
  readonly warnings: readonly Notice[];
}

/**
 * Sorts the cells into the attribute's groups. Where its first column is known only through a proxy, `inferred` lists
 * every true group, so that a group which the proxy never guesses is still audited.
 */
export function membershipOf(
  attribute: Attribute,
  { data, checked, skipped }: Readonly<Record<"data" | "checked" | "skipped", readonly ReadCell[]>>,
  losses: readonly Loss[],
  inferred: readonly string[] | null,
): Membership {
  const id = (cell: ReadCell) =>
    JSON.stringify(inferred && cell.groups[0] === "" ? null : attribute.groupOf(cell.groups));
  const [own, outside, lost] = [groupBy(data, id), groupBy(checked, id), groupBy(skipped, id)];
  const membersOf = (key: string, name: string[]): Members => ({
    name,
    cells: own.get(key) ?? [],
    outside: outside.get(key) ?? [],
    skipped: lost.get(key) ?? [],
  });
  const order = nameOrder(attribute.fields);
  const candidates = inferred
    ? [...groupBy(data, ({ groups }) => JSON.stringify(groups.slice(1))).values()].flatMap(([{ groups }]) =>
        inferred.map((name) => groups.with(0, name)),
      )
    : [...own.values()].map(([{ groups }]) => groups);
  const names = new Map(
    candidates.map(attribute.groupOf).flatMap((name) => (name ? [[JSON.stringify(name), name]] : [])),
  );
  const groups = [...names]
    .map(([key, name]) => membersOf(key, name))
    .sort((first, second) => order(first.name, second.name));
  checkSeveral(
    attribute,
    groups.map(({ name }) => name),
    losses,
  );

  const strangers = [...outside]
    .filter(([key]) => key !== "null" && !names.has(key))
    .map(([, [cell]]) => quote(nameOf(attribute.groupOf(cell.groups) ?? [])));
  const message = `Checked rows of ${listOf(strangers)} are not used: the data has no such group.`;
  return {
    attribute,
    isInferred: inferred !== null,
    groups,
    ungrouped: membersOf("null", []),
    warnings: strangers.length > 0 ? [{ code: "unknown-checked-groups", message }] : [],
  };
}

/**
 * For each attribute, the cells with those that differ only in other attributes added up. With many attributes nearly
 * every row is a cell, though each attribute's own table is small.
 */
export function marginsOf(cells: readonly ReadCell[], attributes: readonly Attribute[]): ReadCell[][] {
  const margins = attributes.map((): { cell: ReadCell; tally: Tally }[] => []);
  const sumsOfKind = memo(
    (_: ReadCell) => attributes.map(() => new Map<string | null | undefined, { tally: Tally }>()),
    ({ raw, tally, groups, ...kind }) => JSON.stringify(kind),
  );
  for (const cell of cells) {
    const { groups, tally } = cell;
    sumsOfKind(cell).forEach((sums, index) => {
      const places = attributes[index]?.places ?? [];
      const name =
        places.length > 1 ? JSON.stringify(places.map((place) => groups[place])) : groups[places[0] ?? 0];
      const earlier = sums.get(name);
      if (earlier) earlier.tally = addTallies(earlier.tally, tally);
      else {
        const first = { cell, tally };
        sums.set(name, first);
        margins[index]?.push(first);
      }
    });
  }
  return margins.map((margin) => margin.map(({ cell, tally }) => ({ ...cell, tally })));
}

function checkSeveral(
  { columns }: Attribute,
  [only, second]: readonly string[][],
  losses: readonly Loss[],
): void {
  if (second) return;
  const found = only ? `only one group, ${quote(nameOf(only))},` : "no group";
  const lost = losses.find(({ attribute, whole }) => whole && sameName(attribute, columns));
  const cause = lost
    ? `The rows of ${quote(nameOf(lost.group))} were skipped for lacking ${quote(lost.column)}.`
    : msg`Check --group and --where.`;
  throw new InputError(
    msg`Column ${quote(nameOf(columns))} has ${found} in the rows used, so there is nothing to compare. ${cause}`,
  );
}

/** Checked rows with their groups and strata spelled as the data spells them. */
export function underDataNames(validation: readonly ReadCell[], data: readonly ReadCell[]): ReadCell[] {
  if (validation.length === 0) return [];
  const respell = <T extends Reading | null>(listOfCell: (cell: ReadCell) => readonly T[]) => {
    const key = (name: T, place: number) => `${place}:${canonical(String(name))}`;
    const names = new Map(
      data.flatMap((cell) => listOfCell(cell).map((name, place) => [key(name, place), name] as const)),
    );
    return (cell: ReadCell) =>
      listOfCell(cell).map((name, place) => (name === null ? name : (names.get(key(name, place)) ?? name)));
  };
  const groups = respell((cell) => cell.groups);
  const given = respell((cell) => cell.given);
  return validation.map((cell) => ({ ...cell, groups: groups(cell), given: given(cell) }));
}
