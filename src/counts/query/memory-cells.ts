// Adds rows up into cells. It works through one column at a time, in typed arrays, which is many times quicker than
// working through one row at a time.
import type { Moments, Products } from "../tally.js";
import { PROBABILITY_UNIT } from "./formula.js";
import {
  type Extremes,
  MAX_CELLS,
  type RawCell,
  type RawValue,
  type TallyRequest,
  TooMany,
} from "./source.js";

/** Reads something of the row with this index. */
export type Read<T = RawValue> = (row: number) => T;

/** A request, with a reader for each key, and every row's number for each column. */
export interface CellColumns extends Pick<TallyRequest, "maxCells" | "maxValues"> {
  /** The indexes of the rows that pass the filters. */
  readonly rows: Int32Array;
  readonly keys: readonly Read[];
  /** Without them, each row counts once and weighs 1. */
  readonly counts?: Float64Array;
  readonly weights?: Float64Array;
  /** These hold NaN where a row has no number. */
  readonly moments: readonly Float64Array[];
  readonly extremes: readonly Float64Array[];
  /** The row's probabilities in whole units, if it has them all. */
  readonly units?: Read<readonly number[] | RawValue>;
}

/** Gives each of the rows a code from 0 to `size` − 1. Codes are given out in the order in which they first occur. */
interface Coding {
  readonly codes: Int32Array;
  readonly size: number;
}

/** Writes a code for each row's value into `codes`. It gives null as soon as there are more than `most` values. */
function codingOf(rows: Int32Array, read: Read, most: number, codes: Int32Array): Coding | null {
  const known = new Map<RawValue, number>();
  let latest: RawValue | undefined;
  let code = 0;
  for (let at = 0; at < rows.length; at++) {
    const value = read(rows[at] as number);
    if (value !== latest) {
      latest = value;
      code = known.get(value) ?? known.size;
      if (code === known.size && known.set(value, code).size > most) return null;
    }
    codes[at] = code;
  }
  return { codes, size: known.size };
}

/** Up to this many possible pairs of codes are looked up in an array, which is quicker than a map. */
const MOST_LISTED_PAIRS = 2 ** 22;

/** A code for each pair of codes that occurs, written over the first's. */
function paired(first: Coding, second: Coding): Coding {
  if (second.size === 1) return first;
  const { codes } = first;
  const possible = first.size * second.size;
  const listed = possible <= MOST_LISTED_PAIRS ? new Int32Array(possible).fill(-1) : null;
  const mapped = new Map<number, number>();
  let size = 0;
  for (let at = 0; at < codes.length; at++) {
    const pair = (codes[at] as number) * second.size + (second.codes[at] as number);
    let code = (listed ? listed[pair] : mapped.get(pair)) ?? -1;
    if (code < 0) {
      code = size++;
      if (listed) listed[pair] = code;
      else mapped.set(pair, code);
    }
    codes[at] = code;
  }
  return { codes, size };
}

/** Each row's cell. It throws `TooMany` where `checkLimits` would. */
function cellCoding({ rows, keys, maxValues = {}, maxCells = MAX_CELLS }: CellColumns): Coding {
  let cells: Coding = { codes: new Int32Array(rows.length), size: Math.min(1, rows.length) };
  // The keys share one array, since each large new one brings on a collection of the whole heap.
  const codes = new Int32Array(rows.length);
  for (const [index, read] of keys.entries()) {
    const values = codingOf(rows, read, maxValues[index] ?? maxCells, codes);
    if (!values) throw new TooMany(index in maxValues ? index : null);
    cells = paired(cells, values);
  }
  if (cells.size > maxCells) throw new TooMany(null);
  return cells;
}

/** For each cell, its first row and then four sums: its rows, Σw, Σw² and the greatest w. */
function massesOf({ rows, counts, weights }: CellColumns, { codes, size }: Coding) {
  const firsts: number[] = [];
  const sums = new Float64Array(4 * size);
  for (let at = 0; at < rows.length; at++) {
    const row = rows[at] as number;
    const cell = codes[at] as number;
    if (cell === firsts.length) firsts.push(row);
    const count = counts ? (counts[row] as number) : 1;
    const weight = weights ? (weights[row] as number) : 1;
    add(sums, 4 * cell, count);
    add(sums, 4 * cell + 1, count * weight);
    add(sums, 4 * cell + 2, count * weight * weight);
    if (count > 0 && weight > (sums[4 * cell + 3] as number)) sums[4 * cell + 3] = weight;
  }
  return { firsts, sums };
}

function add(sums: Float64Array | number[], index: number, amount: number): void {
  sums[index] = (sums[index] as number) + amount;
}

function momentsOf({ rows, counts, weights }: CellColumns, { codes, size }: Coding, numbers: Float64Array) {
  const sums = new Float64Array(4 * size);
  for (let at = 0; at < rows.length; at++) {
    const row = rows[at] as number;
    const x = numbers[row] as number;
    if (Number.isNaN(x)) continue;
    const start = 4 * (codes[at] as number);
    const each = weights ? (weights[row] as number) : 1;
    const weight = counts ? (counts[row] as number) * each : each;
    add(sums, start, weight * x);
    add(sums, start + 1, weight * x * x);
    add(sums, start + 2, weight * each * x);
    add(sums, start + 3, weight * each * x * x);
  }
  return (cell: number): Moments => ({
    sum: sums[4 * cell] ?? 0,
    squares: sums[4 * cell + 1] ?? 0,
    weightedSum: sums[4 * cell + 2] ?? 0,
    weightedSquares: sums[4 * cell + 3] ?? 0,
  });
}

function extremesOf({ rows }: CellColumns, { codes, size }: Coding, numbers: Float64Array) {
  const least = new Float64Array(size).fill(Infinity);
  const greatest = new Float64Array(size).fill(-Infinity);
  for (let at = 0; at < rows.length; at++) {
    const x = numbers[rows[at] as number] as number;
    if (Number.isNaN(x)) continue;
    const cell = codes[at] as number;
    least[cell] = Math.min(least[cell] as number, x);
    greatest[cell] = Math.max(greatest[cell] as number, x);
  }
  return (cell: number): Extremes | null => {
    const range = { least: least[cell] ?? Infinity, greatest: greatest[cell] ?? -Infinity };
    return range.least <= range.greatest ? range : null;
  };
}

/** The products of the cells whose rows have probabilities, by cell. */
function productsOf({ rows, counts, weights, units }: CellColumns, { codes }: Coding): Map<number, Products> {
  const products = new Map<number, { weighted: number[]; squared: number[] }>();
  for (let at = 0; units && at < rows.length; at++) {
    const row = rows[at] as number;
    const own = units(row);
    if (!Array.isArray(own)) continue;
    const factors = [1, ...own.map((unit) => unit / PROBABILITY_UNIT)];
    const zeros = () => Array<number>((factors.length * (factors.length + 1)) / 2).fill(0);
    const sums = products.get(codes[at] as number) ?? { weighted: zeros(), squared: zeros() };
    products.set(codes[at] as number, sums);
    const each = weights?.[row] ?? 1;
    const weight = (counts?.[row] ?? 1) * each;
    for (let one = 0, place = 0; one < factors.length; one++) {
      for (let other = 0; other <= one; other++, place++) {
        const product = (factors[one] as number) * (factors[other] as number);
        add(sums.weighted, place, weight * product);
        add(sums.squared, place, weight * each * product);
      }
    }
  }
  return products;
}

/** The cells, in the order of their first rows. */
export function cellsOfRows(columns: CellColumns): RawCell[] {
  const coding = cellCoding(columns);
  const { firsts, sums } = massesOf(columns, coding);
  const moments = columns.moments.map((numbers) => momentsOf(columns, coding, numbers));
  const extremes = columns.extremes.map((numbers) => extremesOf(columns, coding, numbers));
  const products = productsOf(columns, coding);
  return firsts.map((row, cell) => {
    const tally = {
      rows: sums[4 * cell] ?? 0,
      weight: sums[4 * cell + 1] ?? 0,
      weightSquared: sums[4 * cell + 2] ?? 0,
      heaviest: sums[4 * cell + 3] ?? 0,
      moments: moments.map((of) => of(cell)),
    };
    return {
      values: columns.keys.map((read) => read(row)),
      tally: products.has(cell) ? Object.assign(tally, { products: products.get(cell) }) : tally,
      extremes: extremes.map((of) => of(cell)),
    };
  });
}
