// Cuts numeric attributes into bands, by their own values alone.

import { groupBy } from "../../collections/group-by.js";
import { sum } from "../../collections/sum.js";
import { type LayoutSettings, numbersIn, resolveLayout } from "../../counts/layout/resolve.js";
import type { Bin } from "../../counts/passes/histogram.js";
import { scoreBins } from "../../counts/passes/score-bins.js";
import { type Key, type RawCell, type Source, TooMany } from "../../counts/query/source.js";
import { totalOf } from "../../counts/tally.js";
import { parseAmount } from "../../reading/amounts.js";
import { missingTest, missingValues } from "../../reading/values.js";
import { pick } from "../../spec/option.js";

/** A column with no more different numbers than this keeps each as a value. */
export const MOST_UNBANDED = 12;
const BANDS = 6;
/** An edge may move by this share of a band to reach a rounder number. */
const LEEWAY = 0.35;
/** Up to this many combinations of numbers, all columns are counted in one pass. */
const MOST_JOINT_CELLS = 10_000;

/** Edges that make about six bands of about equal size. A number that many rows share leaves fewer. */
export function roundEdges(bins: readonly Bin[]): number[] {
  const total = sum(bins, ({ rows }) => rows);
  const binAt = (share: number) => {
    let below = 0;
    return bins.findIndex(({ rows }) => {
      below += rows;
      return below > share * total;
    });
  };
  const edges = new Set<number>();
  for (let band = 1; band < BANDS; band++) {
    // An edge at the least number would leave an empty band under it.
    const [low = 0, middle = 0, high = 0] = [-LEEWAY, 0, LEEWAY].map(
      (shift) => bins[Math.max(1, binAt((band + shift) / BANDS))]?.least,
    );
    edges.add(roundest(middle, low, high));
  }
  return [...edges].sort((one, other) => one - other);
}

function roundest(near: number, low: number, high: number): number {
  if (low <= 0 && high >= 0) return 0;
  const magnitude = Math.ceil(Math.log10(Math.abs(near)));
  for (let power = magnitude; power > magnitude - 12; power--) {
    for (const step of [10 ** power, 10 ** power / 2]) {
      const [edge] = [Math.floor, Math.ceil]
        .map((round) => Number((round(near / step) * step).toPrecision(14)))
        .filter((number) => number >= low && number <= high)
        .sort((one, other) => Math.abs(one - near) - Math.abs(other - near));
      if (edge !== undefined) return edge;
    }
  }
  return near;
}

const numberKey = (column: string): Key => ({ kind: "number", column });

/**
 * Entries for `--bands`, for those of `columns` that hold many numbers and no text. `firstRows` is a few of the
 * source's rows, which rule out most columns of text at no cost. The edges rest on all rows, so their order does not matter.
 */
export async function defaultBandsOf(
  source: Source,
  firstRows: Source,
  columns: readonly string[],
  settings: LayoutSettings,
): Promise<string[]> {
  const isMissing = missingTest(missingValues(settings));
  const holdsText = (cells: readonly RawCell[], place: number) =>
    [...new Set(cells.map(({ values }) => values[place] ?? null))].some(
      (value) =>
        typeof value === "string" &&
        !isMissing(value) &&
        (parseAmount(value, "point") ?? parseAmount(value, "comma")) === null,
    );
  const glance = await firstRows.tally({
    keys: columns.map((column) => ({ kind: "text", column })),
    // Rows in memory are all looked at, and each may be a cell.
    maxCells: 1e9,
  });
  const numeric = columns.filter((_, place) => !holdsText(glance.cells, place));
  const [first] = numeric;
  if (first === undefined) return [];
  const kept = pick(settings, ["where", "count", "missing", "alsoMissing", "accept", "decimal", "dateOrder"]);
  const { filters, count } = await numbersIn(source, await resolveLayout(source, kept), first, settings);

  async function binsOf(together: readonly string[]): Promise<(readonly Bin[])[]> {
    try {
      const request = { keys: together.map(numberKey), filters, count, maxCells: MOST_JOINT_CELLS };
      const { cells } = await source.tally(request);
      return together.map((_, place) => (holdsText(cells, place) ? [] : binsAt(cells, place)));
    } catch (error) {
      if (!(error instanceof TooMany)) throw error;
    }
    const [column = "", ...others] = together;
    if (others.length === 0) return [(await scoreBins({ source, column, filters, count })).bins];
    const half = Math.ceil(together.length / 2);
    return [...(await binsOf(together.slice(0, half))), ...(await binsOf(together.slice(half)))];
  }
  return (await binsOf(numeric)).flatMap((bins, place) =>
    bins.length > MOST_UNBANDED ? [`${numeric[place]}=${roundEdges(bins)}`] : [],
  );
}

function binsAt(cells: readonly RawCell[], place: number): Bin[] {
  return [...groupBy(cells, ({ values }) => values[place])]
    .flatMap(([value, same]) =>
      typeof value === "number" ? [{ least: value, greatest: value, rows: totalOf(same).rows }] : [],
    )
    .filter(({ rows }) => rows > 0)
    .sort((one, other) => one.least - other.least);
}
