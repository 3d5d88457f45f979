// Rows that a plan drew, and that its sheets no longer list.

import { groupBy } from "../../collections/group-by.js";
import { sum } from "../../collections/sum.js";
import type { DrawRecord } from "./draw-record.js";

export interface DeletedRows {
  readonly rows: number;
  /** The most of them that can be from one sampling stratum, where the records are of one design. */
  readonly inStratum: (samplingStratum: number) => number;
}

/** A record of version 1 does not say how many were drawn, so it shows no deleted row. */
export function deletedRows(records: readonly DrawRecord[]): DeletedRows {
  const listed = (some: readonly DrawRecord[]) => new Set(some.map(({ id }) => id)).size;
  const sheets = [...groupBy(records, ({ wave }) => wave?.sheet).values()].flatMap((sheet) => {
    const { wave } = sheet[0];
    if (!wave) return [];
    const strata = [...groupBy(sheet, ({ samplingStratum }) => samplingStratum)];
    const known = new Map(
      strata.map(([index, alike]) => [index, (alike[0].wave?.drawn ?? 0) - listed(alike)]),
    );
    const rows = wave.allDrawn - listed(sheet);
    // The rest are from sampling strata that lost every row of this sheet, and any one may have lost them all.
    return [{ rows, known, rest: rows - sum(known.values(), Number) }];
  });
  return {
    rows: sum(sheets, ({ rows }) => rows),
    inStratum: (index) => sum(sheets, ({ known, rest }) => known.get(index) ?? rest),
  };
}
