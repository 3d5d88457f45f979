// A numeric column's distribution, refined pass by pass in memory that does not grow with the rows.
import type { Extremes, Filter, Key, Source } from "../query/source.js";

/** The numbers of one column, in the rows that pass the filters. */
export interface NumericColumn {
  readonly source: Source;
  readonly column: string;
  readonly filters: readonly Filter[];
  readonly count?: string;
  /** With a weight, each bin's `rows` are its rows' weight. */
  readonly weight?: string;
}

/** The rows whose number lies from `least` to `greatest`, both of which occur. */
export interface Bin extends Extremes {
  readonly rows: number;
}

/** Ascending bins, one for each value of a numeric key. Text and blanks are left out here: the main pass reports them. */
export async function binsBy(
  numbers: NumericColumn,
  key: Key,
  limits: { within?: Extremes; maxCells?: number } = {},
): Promise<Bin[]> {
  const { source, column, count, weight } = numbers;
  const { within, maxCells } = limits;
  const inside: Filter = within
    ? { key: { kind: "position", column, edges: [within.least, within.greatest] }, values: [1, 2, 3] }
    : { key: { kind: "valid", column, rule: "number" }, values: [1] };
  const { cells } = await source.tally({
    keys: [key],
    filters: [...numbers.filters, inside],
    count,
    weight,
    extremes: [column],
    maxCells,
  });
  return cells
    .flatMap(({ tally: { weight: rows }, extremes: [range] }) =>
      range && rows > 0 ? [{ ...range, rows }] : [],
    )
    .sort((first, second) => first.least - second.least);
}

/** One bin with every number, or undefined if there is none. */
export async function wholeRange(numbers: NumericColumn): Promise<Bin | undefined> {
  const [bin] = await binsBy(numbers, { kind: "valid", column: numbers.column, rule: "number" });
  return bin;
}

/** A key that cuts a range of several numbers into at most `steps` + 1 parts. */
export function cutting(column: string, { least, greatest }: Extremes, steps: number): Key {
  const step = greatest / steps - least / steps;
  return step > 0 ? { kind: "grid", column, start: least, step } : { kind: "number", column };
}
