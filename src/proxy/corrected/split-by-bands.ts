// Splits rows by the bands of their scores or probabilities, so that each piece gets an estimate of its own.
// Only sizes decide a split, never the answers, so the checked rows of each piece are still a random sample of it.

import { groupBy } from "../../collections/group-by.js";
import { sum } from "../../collections/sum.js";
import type { Role } from "../../counts/layout/roles.js";
import type { Cell, CheckedCell, Table } from "../../counts/table.js";
import { criticalValue } from "../../stats/proportion.js";
import { rowsOf, sampledBy } from "./post-stratify.js";

/** Some rows, and the checked rows that stand for them. */
export interface Sampled {
  readonly cells: readonly Cell[];
  readonly checked: readonly CheckedCell[];
}

/** A row's band of one score or probability, if it has one. */
export type BandOf = (cell: Cell) => number | undefined;

/** The score of each of these proxies that has one, and every probability of an inferred group. */
export function bandReaders({ proxies }: Pick<Table, "proxies">, roles: readonly Role[]): BandOf[] {
  return proxies.flatMap(({ of, kind, probabilities }, place) => {
    const count = roles.includes(of) ? (probabilities?.groups.length ?? Number(kind === "score")) : 0;
    return Array.from(
      { length: count },
      (_, index): BandOf =>
        (cell) =>
          cell.proxies[place]?.bands?.[index],
    );
  });
}

/** Each piece widens the interval by the errors that its checked rows may have missed, so small pieces do not pay. */
const LEAST_CHECKED = 20;

/** Rows are halved at most this often for a narrower interval, which gives up to eight pieces. */
const MOST_HALVINGS = 3;

/** The likelihood-ratio statistic past which two sides were not checked at the same rate. */
const UNEVEN = criticalValue(0.001) ** 2;

/** Rows without a band sort below all others. */
const NO_BAND = -1;

/**
 * Each sampling stratum is split by itself, for two reasons. It must be split where one side was checked more often
 * than the other, as when a user checks the rows of which a judge is unsure. It may be split where both sides have
 * enough rows for which `isComplete` holds. The strata that stay whole come together as the first piece.
 */
export function splitByBands(
  rows: Sampled,
  bands: readonly BandOf[],
  isComplete: (cell: Cell) => boolean = () => true,
): Sampled[] {
  const present = bands.filter((bandOf) => rows.checked.some((cell) => bandOf(cell) !== undefined));
  if (present.length === 0) return [rows];
  const halved = ({ cells, checked }: Sampled, halvings: number): Sampled[] => {
    const cuts = present.flatMap((bandOf) => cutsOf({ cells, checked }, bandOf, isComplete));
    const [needed] = cuts
      .filter(({ unevenness }) => unevenness > UNEVEN)
      .sort((first, second) => second.unevenness - first.unevenness);
    const [useful] = cuts
      .filter(({ hasEnough }) => hasEnough && halvings > 0)
      .sort((first, second) => second.separation - first.separation);
    const cut = needed ?? useful;
    if (!cut) return [{ cells, checked }];
    return [cut.isBelow, (cell: Cell) => !cut.isBelow(cell)].flatMap((isHere) =>
      halved({ cells: cells.filter(isHere), checked: checked.filter(isHere) }, halvings - 1),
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

/** Whether the checking passed over some bands altogether, so that their rows take their worst case. */
export const missesBands = (...split: Parameters<typeof splitByBands>) =>
  splitByBands(...split).some(({ cells, checked }) => cells.length > 0 && checked.length === 0);

/** Every cut between two bands that hold rows. Its `separation` is the bands' sum of squares between the sides. */
function cutsOf({ cells, checked }: Sampled, bandOf: BandOf, isComplete: (cell: Cell) => boolean) {
  if (checked.length === 0) return [];
  const band = (cell: Cell) => bandOf(cell) ?? NO_BAND;
  const weightOf = (some: readonly Cell[]) => sum(some, ({ tally }) => tally.weight);
  const samples = groupBy(checked, band);
  const sizes = [...groupBy(cells, band)].map(([index, members]) => {
    const sample = samples.get(index) ?? [];
    const weight = weightOf(members);
    return { index, weight, drawn: weightOf(sample), complete: rowsOf(sample.filter(isComplete)) };
  });
  const sideOf = (entries: typeof sizes) => {
    const weight = sum(entries, (entry) => entry.weight);
    return {
      weight,
      mean: sum(entries, (entry) => entry.weight * entry.index) / weight,
      drawn: sum(entries, (entry) => entry.drawn),
      complete: sum(entries, (entry) => entry.complete),
    };
  };
  // Kish's effective size. Checked rows that a plan drew are weighted up already, and so look even.
  const size = weightOf(checked) ** 2 / sum(checked, ({ tally }) => tally.weightSquared);
  return sizes.flatMap(({ index: edge }) => {
    const below = sideOf(sizes.filter(({ index }) => index < edge));
    const above = sideOf(sizes.filter(({ index }) => index >= edge));
    if (below.weight === 0 || above.weight === 0) return [];
    const [weight, drawn] = [below.weight + above.weight, below.drawn + above.drawn];
    const divergence = sum([below, above], (side) => {
      const [seen, expected] = [side.drawn / drawn, side.weight / weight];
      return seen > 0 ? seen * Math.log(seen / expected) : 0;
    });
    return {
      isBelow: (cell: Cell) => band(cell) < edge,
      hasEnough: Math.min(below.complete, above.complete) >= LEAST_CHECKED,
      separation: (below.weight * above.weight * (above.mean - below.mean) ** 2) / weight,
      unevenness: 2 * size * divergence,
    };
  });
}
