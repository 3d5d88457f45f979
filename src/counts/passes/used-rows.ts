import type { ReadTable } from "../clean/read-cells.js";
import type { Filter } from "../query/source.js";

/** Filters that keep a further pass to the rows that the main one used. */
export function usedRowFilters({ keys, cells, rows }: ReadTable): Filter[] {
  // A row with a count of 0 is left out without being listed as skipped.
  const hasCounts = keys.some((key) => key.kind === "valid" && key.rule === "count");
  if (!hasCounts && rows.skipped.every(({ reason }) => reason === "malformed")) return [];
  return keys
    .map((key, index) => ({ key, values: [...new Set(cells.map(({ raw }) => raw.values[index] ?? null))] }))
    .filter(
      ({ key }) =>
        key.kind !== "listed" &&
        key.kind !== "form" &&
        !(key.kind === "formula" && key.formula.kind === "probabilities"),
    );
}
