// Categories that can make a table of impact ratios mislead.

import { sum } from "../../collections/sum.js";
import { sameName } from "../../counts/cells.js";
import type { NamedGroup } from "../../counts/layout/attributes.js";
import type { Table } from "../../counts/table.js";
import { msg } from "../../spec/message.js";
import type { Notice } from "../../spec/notice.js";
import { counted, listOf, nameOf, percent, theGroup } from "../../spec/phrases.js";

/** The city's rule lets an auditor exclude a category under 2% of the data. */
export const isSmall = (rows: number, everyone: number) => rows * 50 < everyone;
export const everyoneIn = ({ groups, ungrouped }: Table) => sum(groups, ({ rows }) => rows) + ungrouped.rows;

export function smallHighest(table: Table, highest: readonly string[] | null): Notice[] {
  const group = table.groups.find(({ name }) => name === highest);
  if (!group || !isSmall(group.rows, everyoneIn(table))) return [];
  const message = msg`Ratios by ${listOf(table.attribute)} are to ${theGroup(group.name, table.attribute)}, which has only ${counted(group.rows, "person", "people")}. --exclude-small leaves out those under 2%.`;
  return [{ code: "small-highest", ...message }];
}

export function largeExclusions(table: Table, excluded: readonly NamedGroup[]): Notice[] {
  const everyone = everyoneIn(table);
  const own = excluded.filter(({ attribute }) => sameName(attribute, table.attribute));
  return table.groups
    .filter(({ name, rows }) => own.some(({ group }) => sameName(group, name)) && !isSmall(rows, everyone))
    .map(({ name, rows }) => ({
      code: "large-exclusion",
      message: `The ${nameOf(name)} category is excluded, though it is ${percent(rows / everyone)} of the rows. Local Law 144 allows that only under 2%.`,
    }));
}
