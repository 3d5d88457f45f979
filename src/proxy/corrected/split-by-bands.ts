// Splits rows by the bands of their scores or probabilities, so that each piece gets an estimate of its own.
// Only sizes decide a split, never the answers, so the checked rows of each piece are still a random sample of it.

import { greatest } from "d3-array";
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

/** A row's band of one score or probability, if it has one. A fraction tells apart the fine bins of one band. */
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

/**
 * The likelihood-ratio statistic past which a run of bins was not checked at the same rate as the others. There are
 * many more runs in the middle than at an end, so one of those must stand out further.
 */
const UNEVEN = { atEnd: criticalValue(0.001) ** 2, inMiddle: criticalValue(0.0001) ** 2 };

/** Rows without a band sort below all others. */
const NO_BAND = -1;

/**
 * Each sampling stratum's pieces. It must be split where one side was checked more often than the other, as when a user
 * checks the rows of which a judge is unsure. It may be split where both sides have enough rows for which `isComplete` holds.
 */
export function piecesByStratum(
  rows: Sampled,
  bands: readonly BandOf[],
  isComplete: (cell: Cell) => boolean,
): Sampled[][] {
  const present = bands.filter((bandOf) => rows.checked.some((cell) => bandOf(cell) !== undefined));
  const halved = ({ cells, checked }: Sampled, halvings: number): Sampled[] => {
    if (checked.length === 0) return [{ cells, checked }];
    const binned = present.map((bandOf) => binsOf({ cells, checked }, bandOf, isComplete));
    const needed = greatest(binned.flatMap(unevenCuts), ({ merit }) => merit);
    const cut =
      needed ?? (halvings > 0 ? greatest(binned.flatMap(usefulCuts), ({ merit }) => merit) : undefined);
    if (!cut) return [{ cells, checked }];
    return [cut.isInside, (cell: Cell) => !cut.isInside(cell)].flatMap((isHere) =>
      halved({ cells: cells.filter(isHere), checked: checked.filter(isHere) }, halvings - 1),
    );
  };
  const samples = groupBy(rows.checked, sampledBy);
  return [...groupBy(rows.cells, sampledBy)].map(([key, cells]) =>
    halved({ cells, checked: samples.get(key) ?? [] }, MOST_HALVINGS),
  );
}

/** The strata that stay whole come together as the first piece. */
export function joinedPieces(strata: readonly (readonly Sampled[])[]): Sampled[] {
  const whole = strata.filter((pieces) => pieces.length === 1).flat();
  const pieces = strata.filter((each) => each.length > 1).flat();
  if (whole.length === 0) return pieces;
  return [
    { cells: whole.flatMap(({ cells }) => cells), checked: whole.flatMap(({ checked }) => checked) },
    ...pieces,
  ];
}

export function splitByBands(rows: Sampled, bands: readonly BandOf[]): Sampled[] {
  const strata = bands.length > 0 ? piecesByStratum(rows, bands, () => true) : [];
  return strata.some((pieces) => pieces.length > 1) ? joinedPieces(strata) : [rows];
}

/** Whether the checking passed over some bands altogether, so that their rows take their worst case. */
export const missesBands = (...split: Parameters<typeof splitByBands>) =>
  splitByBands(...split).some(({ cells, checked }) => cells.length > 0 && checked.length === 0);

/** Parts the rows in two. Of several cuts, the one with the greatest `merit` is made. */
interface Cut {
  readonly isInside: (cell: Cell) => boolean;
  readonly merit: number;
}

const weightOf = (some: readonly Cell[]) => sum(some, ({ tally }) => tally.weight);

/** The bins that hold rows, in order. `size` is Kish's effective number of checked rows. */
function binsOf({ cells, checked }: Sampled, bandOf: BandOf, isComplete: (cell: Cell) => boolean) {
  const binOf = (cell: Cell) => bandOf(cell) ?? NO_BAND;
  const samples = groupBy(checked, binOf);
  const bins = [...groupBy(cells, binOf)]
    .map(([place, members]) => {
      const sample = samples.get(place) ?? [];
      return {
        place,
        weight: weightOf(members),
        drawn: weightOf(sample),
        complete: rowsOf(sample.filter(isComplete)),
      };
    })
    .filter(({ weight }) => weight > 0)
    .sort((one, other) => one.place - other.place);
  return { binOf, bins, size: weightOf(checked) ** 2 / sum(checked, ({ tally }) => tally.weightSquared) };
}

type Binned = ReturnType<typeof binsOf>;

/** The runs of bins that were checked more or less often than the rest. Rows that a plan drew are weighted up, so look even. */
function unevenCuts({ binOf, bins, size }: Binned): Cut[] {
  const [allWeight, allDrawn] = [sum(bins, ({ weight }) => weight), sum(bins, ({ drawn }) => drawn)];
  const divergence = (seen: number, expected: number) =>
    seen > 1e-12 ? seen * Math.log(seen / expected) : 0;
  // A run that ends at the last bin makes the same cut as the run before it.
  return bins.flatMap((first, start) => {
    let [seen, expected] = [0, 0];
    return bins.slice(start, -1).flatMap((last) => {
      seen += last.drawn / allDrawn;
      expected += last.weight / allWeight;
      const statistic = 2 * size * (divergence(seen, expected) + divergence(1 - seen, 1 - expected));
      const merit = statistic - (start === 0 ? UNEVEN.atEnd : UNEVEN.inMiddle);
      return merit > 0
        ? { merit, isInside: (cell: Cell) => binOf(cell) >= first.place && binOf(cell) <= last.place }
        : [];
    });
  });
}

/** The cuts between whole bands that leave enough checked rows. The merit is the bands' sum of squares between the sides. */
function usefulCuts({ binOf, bins }: Binned): Cut[] {
  const sideOf = (side: typeof bins) => {
    const weight = sum(side, (bin) => bin.weight);
    const mean = sum(side, (bin) => bin.weight * Math.floor(bin.place)) / weight;
    return { weight, mean, complete: sum(side, (bin) => bin.complete) };
  };
  return [...new Set(bins.map(({ place }) => Math.floor(place)))].flatMap((edge) => {
    const below = sideOf(bins.filter(({ place }) => place < edge));
    const above = sideOf(bins.filter(({ place }) => place >= edge));
    if (Math.min(below.complete, above.complete) < LEAST_CHECKED) return [];
    const merit =
      (below.weight * above.weight * (above.mean - below.mean) ** 2) / (below.weight + above.weight);
    return { merit, isInside: (cell: Cell) => binOf(cell) < edge };
  });
}
