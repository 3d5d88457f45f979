// Splits rows by the bands of a score or probability, as far as the number of checked rows allows.
// Only sizes decide a split, never the answers, so the checked rows of each piece are still a random sample of it.

import { groupBy } from "../../collections/group-by.js";
import { sum } from "../../collections/sum.js";
import type { Cell, CheckedCell } from "../../counts/table.js";
import { rowsOf, sampledBy } from "./post-stratify.js";

/** Some rows, and the checked rows that stand for them. */
export interface Sampled {
  readonly cells: readonly Cell[];
  readonly checked: readonly CheckedCell[];
}

/** A row's band of one score or probability, if it has one. */
export type BandOf = (cell: Cell) => number | undefined;

/** Every piece widens the interval by the errors that its checked rows may have missed, so none has fewer than this. */
const LEAST_CHECKED = 20;

/** Rows are halved at most this often, which leaves about three bands for each of two groups. */
const MOST_HALVINGS = 3;

/** Rows without a band sort below all others. */
const NO_BAND = -1;

/**
 * Each sampling stratum with enough checked rows is split by itself. The others stay together, as the first piece.
 * Only the checked rows for which `isComplete` holds count towards enough.
 */
export function splitByBands(
  rows: Sampled,
  bands: readonly BandOf[],
  isComplete: (cell: Cell) => boolean = () => true,
): Sampled[] {
  const present = bands.filter((bandOf) => rows.checked.some((cell) => bandOf(cell) !== undefined));
  if (present.length === 0) return [rows];
  const halved = ({ cells, checked }: Sampled, times: number): Sampled[] => {
    const complete = checked.filter(isComplete);
    if (times === 0 || rowsOf(complete) < 2 * LEAST_CHECKED) return [{ cells, checked }];
    const [best] = present
      .flatMap((bandOf) => cutsOf({ cells, checked: complete }, bandOf))
      .sort((first, second) => second.separation - first.separation);
    if (!best) return [{ cells, checked }];
    return [best.isBelow, (cell: Cell) => !best.isBelow(cell)].flatMap((isHere) =>
      halved({ cells: cells.filter(isHere), checked: checked.filter(isHere) }, times - 1),
    );
  };
  const samples = groupBy(rows.checked, sampledBy);
  const strata = [...groupBy(rows.cells, sampledBy)].map(([key, cells]) =>
    halved({ cells, checked: samples.get(key) ?? [] }, MOST_HALVINGS),
  );
  const whole = strata.filter((pieces) => pieces.length === 1).flat();
  const pieces = strata.filter((each) => each.length > 1).flat();
  if (pieces.length === 0) return [rows];
  if (whole.length === 0) return pieces;
  return [
    { cells: whole.flatMap(({ cells }) => cells), checked: whole.flatMap(({ checked }) => checked) },
    ...pieces,
  ];
}

/** The cuts that leave enough checked rows on both sides. `separation` is the bands' sum of squares between the sides. */
function cutsOf({ cells, checked }: Sampled, bandOf: BandOf) {
  const band = (cell: Cell) => bandOf(cell) ?? NO_BAND;
  const samples = groupBy(checked, band);
  const sizes = [...groupBy(cells, band)].map(([index, members]) => ({
    index,
    weight: sum(members, ({ tally }) => tally.weight),
    checked: rowsOf(samples.get(index) ?? []),
  }));
  const sideOf = (entries: typeof sizes) => {
    const weight = sum(entries, (entry) => entry.weight);
    const mean = sum(entries, (entry) => entry.weight * entry.index) / weight;
    return { weight, mean, isEnough: weight > 0 && sum(entries, (entry) => entry.checked) >= LEAST_CHECKED };
  };
  return sizes.flatMap(({ index: edge }) => {
    const below = sideOf(sizes.filter(({ index }) => index < edge));
    const above = sideOf(sizes.filter(({ index }) => index >= edge));
    if (!below.isEnough || !above.isEnough) return [];
    const separation =
      (below.weight * above.weight * (above.mean - below.mean) ** 2) / (below.weight + above.weight);
    return [{ separation, isBelow: (cell: Cell) => band(cell) < edge }];
  });
}
