// Numbers that an engine works out from several fields of a row. `sources/sql/formula.ts` says the same in SQL.

/** Each cluster is hashed to one of this many buckets, so that memory stays flat and saved counts still add up. */
export const BUCKETS = 256;

export const NUMERIC_MEASURES = ["prediction", "error", "absoluteError", "squaredError"] as const;
export type NumericMeasure = (typeof NUMERIC_MEASURES)[number];
