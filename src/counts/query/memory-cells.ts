// Adds rows up into cells. A row allocates nothing unless it opens a cell, which makes a pass about ten times quicker.
import type { Moments, Tally } from "../tally.js";
import { NO_MOMENTS } from "../tally.js";
import { PROBABILITY_UNIT, pairsOf } from "./formula.js";
import type { RawCell, RawValue } from "./source.js";

/** Reads something of the row with this index. */
export type Read<T = RawValue> = (row: number) => T;

/** A request, with a reader in place of each key and column. */
export interface CellReaders {
  readonly keys: readonly Read[];
  readonly isKept: Read<boolean>;
  readonly count: Read<number>;
  readonly weight: Read<number>;
  readonly moments: readonly Read<number>[];
  readonly extremes: readonly Read[];
  /** The row's probabilities in whole units, if it has them all. */
  readonly units?: Read<readonly number[] | RawValue>;
}

type Mutable<T> = { -readonly [K in keyof T]: T[K] };

interface OpenCell extends RawCell {
  readonly tally: Mutable<Omit<Tally, "moments" | "products">> & {
    readonly moments: Mutable<Moments>[];
    products?: { readonly weighted: number[]; readonly squared: number[] };
  };
  readonly extremes: ({ least: number; greatest: number } | null)[];
}

/** A tree with one level for each key, whose leaves hold the cells. */
interface Branch {
  next?: Map<RawValue, Branch>;
  cell?: OpenCell;
}

/** The cells in the order of their first rows. It stops as soon as there are more than `maxCells`. */
export function cellsOfRows(rows: number, readers: CellReaders, maxCells: number): RawCell[] {
  const { keys, isKept, moments, extremes } = readers;
  const root: Branch = {};
  const cells: OpenCell[] = [];
  for (let row = 0; row < rows && cells.length <= maxCells; row++) {
    if (!isKept(row)) continue;
    let branch = root;
    for (const read of keys) branch = childOf(branch, read(row));
    if (!branch.cell) {
      branch.cell = {
        values: valuesAt(keys, row),
        tally: {
          rows: 0,
          weight: 0,
          weightSquared: 0,
          heaviest: 0,
          moments: moments.map(() => ({ ...NO_MOMENTS })),
        },
        extremes: extremes.map(() => null),
      };
      cells.push(branch.cell);
    }
    addRow(branch.cell, row, readers);
  }
  return cells;
}

const valuesAt = (keys: readonly Read[], row: number) => keys.map((read) => read(row));

function childOf(branch: Branch, value: RawValue): Branch {
  branch.next ??= new Map();
  let child = branch.next.get(value);
  if (!child) {
    child = { next: undefined, cell: undefined };
    branch.next.set(value, child);
  }
  return child;
}

function addRow({ tally, extremes }: OpenCell, row: number, readers: CellReaders): void {
  const rows = readers.count(row);
  const rowWeight = readers.weight(row);
  const weight = rows * rowWeight;
  const weightSquared = weight * rowWeight;
  tally.rows += rows;
  tally.weight += weight;
  tally.weightSquared += weightSquared;
  if (rows > 0 && rowWeight > tally.heaviest) tally.heaviest = rowWeight;

  let index = 0;
  for (const moments of tally.moments) {
    const x = readers.moments[index++]?.(row) ?? 0;
    moments.sum += weight * x;
    moments.squares += weight * x * x;
    moments.weightedSum += weightSquared * x;
    moments.weightedSquares += weightSquared * x * x;
  }

  for (index = 0; index < extremes.length; index++) {
    const x = readers.extremes[index]?.(row);
    if (typeof x !== "number") continue;
    const range = extremes[index] ?? { least: x, greatest: x };
    range.least = Math.min(range.least, x);
    range.greatest = Math.max(range.greatest, x);
    extremes[index] = range;
  }

  const units = readers.units?.(row);
  if (!Array.isArray(units)) return;
  tally.products ??= { weighted: [], squared: [] };
  const { weighted, squared } = tally.products;
  for (const [place, [one, other]] of pairsOf([
    1,
    ...units.map((unit) => unit / PROBABILITY_UNIT),
  ]).entries()) {
    weighted[place] = (weighted[place] ?? 0) + weight * (one * other);
    squared[place] = (squared[place] ?? 0) + weightSquared * (one * other);
  }
}
