// The sums of the rows inside and outside each candidate.

import { bisectRight, max, range, sort } from "d3-array";
import { groupBy } from "../../collections/group-by.js";
import { memo } from "../../collections/memo.js";
import { sum } from "../../collections/sum.js";
import type { Conjunction, JointCell, Run } from "./candidates.js";

export interface Split {
  readonly candidate: Conjunction;
  readonly inside: readonly number[];
  readonly outside: readonly number[];
}

/** The cells' amounts inside and outside each candidate. The cells are read once for each set of factors. */
export function* splitsOf(candidates: readonly Conjunction[], cells: readonly JointCell[]): Generator<Split> {
  if (candidates.length === 0) return;
  const columns = columnsOf(cells);
  const runsAt = groupBy(
    candidates.flatMap(({ runs }) => runs),
    ({ place }) => place,
  );
  const axisAt = memo((place: number) => axisOf(cells, place, runsAt.get(place) ?? []));
  const positions = new Int32Array(cells.length);
  for (const [places, alike] of groupBy(candidates, (candidate) => candidate.places)) {
    const axes = places.map(axisAt);
    positions.fill(0);
    for (const axis of axes) placeAlong(axis, positions);
    const size = axes.reduce((product, axis) => product * axis.size, 1);
    const sumsOf = memo((column: Float64Array | null) => column && sumsBy(positions, column, size));
    const margins = columns.map(sumsOf);
    /** The amounts of the cells that lie within a range of stretches on each axis. */
    const amountsIn = (rangeOn: (axis: Axis, depth: number) => readonly number[]) => {
      const held = axes.reduce(
        (earlier, axis, depth) =>
          earlier.flatMap((at) => rangeOn(axis, depth).map((step) => at * axis.size + step)),
        [0],
      );
      return margins.map((sums) => (sums ? sum(held, (at) => sums[at] ?? 0) : 0));
    };
    const known = amountsIn((axis) => range(UNKNOWN + 1, axis.size));
    for (const candidate of alike) {
      const inside = amountsIn(({ stretchOf }, depth) => {
        const { from = 0, to = 0 } = candidate.runs[depth] ?? {};
        return range(stretchOf(from), stretchOf(to) + 1);
      });
      const outside = known.map((all, index) => Math.max(0, all - (inside[index] ?? 0)));
      yield { candidate, inside, outside };
    }
  }
}

/** Each amount over all the cells. Most are 0 throughout, which is null, or repeat another, whose column they share. */
function columnsOf(cells: readonly JointCell[]): (Float64Array | null)[] {
  const columns = (cells[0]?.amounts ?? []).map(() => new Float64Array(cells.length));
  for (const [row, { amounts }] of cells.entries())
    for (const [index, column] of columns.entries()) column[row] = amounts[index] ?? 0;
  return columns.map((column) =>
    column.some((amount) => amount !== 0)
      ? (columns.find((other) => other === column || other.every((amount, row) => amount === column[row])) ??
        column)
      : null,
  );
}

/** One factor, whose levels are joined in stretches wherever no run tells them apart. */
interface Axis {
  readonly size: number;
  readonly stretchOf: (level: number | null) => number;
  /** Each cell's stretch. */
  readonly stretches: Int32Array;
}

/** The stretch of the cells that lack the factor. */
const UNKNOWN = 0;

function axisOf(cells: readonly JointCell[], place: number, runs: readonly Run[]): Axis {
  const starts = sort(new Set([0, ...runs.map(({ from }) => from), ...runs.map(({ to }) => to + 1)]));
  const stretchOf = memo((level: number | null) => (level === null ? UNKNOWN : bisectRight(starts, level)));
  const stretches = new Int32Array(cells.map(({ levels }) => stretchOf(levels[place] ?? null)));
  const last = Math.max(max(stretches) ?? 0, stretchOf(max(runs, ({ to }) => to) ?? 0));
  return { size: last + 1, stretchOf, stretches };
}

function placeAlong({ size, stretches }: Axis, positions: Int32Array): void {
  for (let row = 0; row < positions.length; row++)
    positions[row] = (positions[row] ?? 0) * size + (stretches[row] ?? 0);
}

function sumsBy(positions: Int32Array, amounts: Float64Array, size: number): Float64Array {
  const sums = new Float64Array(size);
  for (let row = 0; row < positions.length; row++) {
    const at = positions[row] ?? 0;
    sums[at] = (sums[at] ?? 0) + (amounts[row] ?? 0);
  }
  return sums;
}
