// The rows that each group lost to missing values. One total for the file would hide a group that lost all its rows.

import { groupBy } from "../../collections/group-by.js";
import { sum } from "../../collections/sum.js";
import type { Notice } from "../../spec/notice.js";
import { groupText, listOf, nameOf, percent, quote, thousands } from "../../spec/phrases.js";
import { sameName } from "../cells.js";
import type { Attribute } from "../layout/attributes.js";
import type { Loss, RowAccount } from "../table.js";
import { totalOf } from "../tally.js";
import type { ReadCell } from "./meaning.js";
import type { ReadTable } from "./read-cells.js";

export function lossesOf({ cells, lost }: ReadTable, attributes: readonly Attribute[]): Loss[] {
  const losing = [
    ...lost.map((cell) => ({ ...cell, skipped: true })),
    ...cells.flatMap((cell) => cell.lacks.map((column) => ({ ...cell, column, skipped: false }))),
  ];
  if (losing.length === 0) return [];
  return attributes.flatMap(({ columns: attribute, groupOf }) => {
    const keyOf = ({ groups, model }: ReadCell) => JSON.stringify([groupOf(groups), model]);
    const hasModels = cells.some(({ model }) => model !== undefined);
    const [used, left] = [groupBy(cells, keyOf), groupBy(lost, keyOf)];
    return [...groupBy(losing, keyOf)].flatMap(([key, members]) => {
      const group = groupOf(members[0].groups);
      if (!group || group[0] === "") return [];
      const all = totalOf([...(used.get(key) ?? []), ...(left.get(key) ?? [])]).rows;
      return [...groupBy(members, ({ column, skipped }) => `${skipped} ${column}`).values()].map((alike) => {
        const [{ column, skipped, model }] = alike;
        const { rows } = totalOf(alike);
        // A row that names no model is missing from every model's rows, and is no model of its own.
        if (hasModels && model === undefined) {
          const own = cells.filter(({ groups }) => sameName(groupOf(groups), group));
          const share = rows / (all + totalOf(own).rows);
          return { attribute, group, column, skipped, rows, share, whole: own.length === 0 };
        }
        return { attribute, group, model, column, skipped, rows, share: rows / all, whole: !used.has(key) };
      });
    });
  });
}

const NOTABLE = 0.1;
export const GROUP_ROWS_SKIPPED = "group-rows-skipped";

export const whoLostRows = ({ attribute, group, model }: Loss) =>
  `for ${groupText(group, attribute)}${model === undefined ? "" : ` under the model ${quote(model)}`}`;

export function lossNotices(losses: readonly Loss[]): Notice[] {
  const notable = losses
    .filter(({ share, whole }) => whole || share >= NOTABLE)
    .sort((one, other) => other.share - one.share);
  return [...groupBy(notable, ({ column, skipped }) => `${skipped} ${column}`).values()].map((members) => {
    const [{ column, skipped }] = members;
    const shares = members.map(
      (loss) => `${loss.share === 1 ? "all" : percent(loss.share, 0)} ${whoLostRows(loss)}`,
    );
    return {
      code: GROUP_ROWS_SKIPPED,
      message: skipped
        ? `Rows skipped for lacking ${quote(column)}: ${listOf(shares, "and", 5)}. The figures describe only the rows that are left.`
        : `Rows that lack ${quote(column)}: ${listOf(shares, "and", 5)}.`,
    };
  });
}

/** People whose group is unknown may differ from the rest, and may mostly belong to one group. */
export function unknownGroupNotices({ unknown, used, skipped }: RowAccount): Notice[] {
  return unknown.flatMap(({ attribute, count }) => {
    const share = count / (used + sum(skipped, (each) => (each.reason === "missing" ? each.count : 0)));
    const message = `${percent(share, 0)} of the rows (${thousands(count)}) have no known ${quote(nameOf(attribute))}. The result describes only the others, and says nothing of those.`;
    if (attribute.length > 1) return [];
    const few = `This covers the rows whose ${quote(nameOf(attribute))} is known, which is all but ${thousands(count)}.`;
    return [
      share >= NOTABLE
        ? { code: "many-without-group", message }
        : { code: "some-without-group", message: few },
    ];
  });
}
