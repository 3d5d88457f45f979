// Cells by the one attribute that a remedy works on: a column, or the intersection of several.

import { groupBy } from "../../collections/group-by.js";
import { InputError } from "../../spec/input-error.js";
import { msg } from "../../spec/message.js";
import { nameOf, quote } from "../../spec/phrases.js";
import type { ReadCell } from "../clean/meaning.js";
import type { ReadTable } from "../clean/read-cells.js";
import { nameOrder } from "../layout/attributes.js";
import type { Layout } from "../layout/layout.js";
import { attributeName } from "../layout/layout.js";
import type { RowAccount } from "../table.js";
import { totalOf } from "../tally.js";

export interface Grouped {
  readonly attribute: readonly string[];
  readonly groups: readonly {
    readonly name: readonly string[];
    readonly rows: number;
    readonly cells: readonly ReadCell[];
  }[];
  /** A row that lacks any part of its group is skipped. */
  readonly rows: RowAccount;
}

export function byIntersection(layout: Layout, read: ReadTable): Grouped {
  const [{ groups: fields }, { cells }] = [layout, read];
  const attribute = fields.map(attributeName);
  const order = nameOrder(fields);
  const groups = [
    ...groupBy(
      cells.filter((cell) => !cell.groups.includes(null)),
      (cell) => JSON.stringify(cell.groups),
    ).values(),
  ]
    .map((members) => ({ name: members[0].groups.map(String), rows: totalOf(members).rows, cells: members }))
    .sort((first, second) => order(first.name, second.name));
  if (groups.length < 2) {
    throw new InputError(
      msg`Column ${quote(nameOf(attribute))} has only one group in the rows used, so there is nothing to compare. Check --group and --where.`,
    );
  }
  return { attribute, groups, rows: withWholeGroups(layout, read) };
}

/** The account of the rows, where one that lacks any part of its group is skipped. */
export function withWholeGroups({ groups }: Layout, { cells, rows }: ReadTable): RowAccount {
  const partial = [...groupBy(cells, (cell) => cell.groups.indexOf(null))].flatMap(([place, members]) =>
    place < 0
      ? []
      : [{ reason: "missing" as const, column: groups[place]?.column ?? null, count: totalOf(members).rows }],
  );
  const used = partial.reduce((left, { count }) => left - count, rows.used);
  return { ...rows, used, skipped: [...rows.skipped, ...partial] };
}
