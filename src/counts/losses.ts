// The rows that each group lost to missing values. A total would hide a group that lost them all.
import type { Notice } from "../spec/notice.js";
import { listOf, nameOf, percent, quote } from "../spec/phrases.js";
import type { Attribute } from "./attributes.js";
import type { Layout } from "./layout.js";
import type { ReadTable } from "./read-cells.js";
import { groupBy } from "./slice.js";
import type { Loss } from "./table.js";
import { totalOf } from "./tally.js";

function roleOf({ predictions, label, proxy, score, outcome }: Layout, column: string): Loss["role"] {
  if (predictions.some((field) => field.column === column)) return null;
  if (column === (proxy?.of === "label" ? proxy.field : label)?.column) return "label";
  return column === score?.column ? "score" : column === outcome ? "outcome" : null;
}

export function lossesOf(
  layout: Layout,
  { cells, lost }: ReadTable,
  attributes: readonly Attribute[],
): Loss[] {
  if (lost.length === 0) return [];
  return attributes.flatMap(({ columns: attribute, groupOf }) => {
    const keyOf = ({ groups }: Pick<(typeof lost)[number], "groups">) => JSON.stringify(groupOf(groups));
    const used = groupBy(cells, keyOf);
    return [...groupBy(lost, keyOf)].flatMap(([key, members]) => {
      const group = groupOf(members[0].groups);
      if (!group) return [];
      const all = totalOf(used.get(key) ?? []).rows + totalOf(members).rows;
      return [...groupBy(members, ({ column }) => column)].map(([column, alike]) => {
        const { rows } = totalOf(alike);
        return {
          attribute,
          group,
          column,
          role: roleOf(layout, column),
          rows,
          share: rows / all,
          whole: !used.has(key),
        };
      });
    });
  });
}

const NOTABLE = 0.1;

export function lossNotices(losses: readonly Loss[]): Notice[] {
  const notable = losses
    .filter(({ share, whole }) => whole || share >= NOTABLE)
    .sort((one, other) => other.share - one.share);
  return [...groupBy(notable, ({ column }) => column)].map(([column, members]) => {
    const shares = members.map(
      ({ group, share }) => `${share === 1 ? "all" : percent(share, 0)} of ${nameOf(group)}`,
    );
    return {
      code: "group-rows-skipped",
      message: `Skipped for lacking ${quote(column)}: ${listOf(shares, "and", 5)}. The result describes only the rows that are left.`,
    };
  });
}
