// Counts cases in place of rows. `sources/sql/cases-query.ts` says the same in SQL.

import { groupBy } from "../../collections/group-by.js";
import { byCodePoint } from "../../spec/names.js";
import { presentIds } from "./memory-formula.js";
import type { CaseRequest, RawCase, RawCell } from "./source.js";

/** The rows that have no id are each a case of their own. */
export const looseCases = ({ values, rows }: RawCase["members"][number]): RawCase => ({
  count: rows,
  ids: [],
  members: [{ values, rows: 1 }],
});

/** `cells` are counted by the request's keys, and then by the text of the cases' column. */
export function casesOfCells(
  cells: readonly RawCell[],
  { column, anyCase, mostIds }: CaseRequest,
  missing: readonly string[],
): RawCase[] {
  const idOf = presentIds<RawCell>({ text: ({ values }) => values.at(-1)?.toString() ?? null, missing });
  const byId = groupBy(
    cells,
    (cell) => (anyCase ? idOf(cell, column)?.toLowerCase() : idOf(cell, column)) ?? null,
  );
  const memberOf = ({ values, tally }: RawCell) => ({ values: values.slice(0, -1), rows: tally.rows });
  const loose = (byId.get(null) ?? []).map(memberOf).map(looseCases);
  byId.delete(null);
  const cases = [...byId.values()].map((rows) => ({
    id: rows.map((cell) => idOf(cell, column) ?? "").sort(byCodePoint)[0] ?? "",
    members: rows.map(memberOf),
  }));
  const alike = groupBy(cases, ({ members }) =>
    members
      .map((each) => JSON.stringify(each))
      .sort()
      .join(),
  );
  return [...alike.values()]
    .map((same): RawCase => {
      const ids = same.map(({ id }) => id).sort(byCodePoint);
      return { count: same.length, ids: ids.slice(0, mostIds), members: same[0].members };
    })
    .concat(loose);
}
