// Gives each cell its scores in fine bins, from which AUC is read. They then follow the cell's tally wherever it goes.

import { groupBy } from "../../collections/group-by.js";
import type { Layout } from "../layout/layout.js";
import { type RawCell, type RawTable, type Source, type TallyRequest, TooMany } from "../query/source.js";
import { totalOf } from "../tally.js";
import { coarserBins, type ScoreBins } from "./score-bins.js";

/** The most pairs of a cell and a bin that are kept. Where there could be more, the bins are made coarser. */
export const MOST_KEPT = 200_000;

/** How many bins can be kept for a table of so many cells, which the score's bands have split already. */
export const affordableBins = (edges: readonly number[], cells: number) =>
  (MOST_KEPT * (edges.length + 1)) / cells;

/** The bins of cells that differ only in their last key, whose value `scoreOf` turns into a score. */
export const binsOfCells = (cells: readonly RawCell[], scoreOf: (value: number) => number | undefined) =>
  cells
    // A sum of fractions depends on their order. The key fixes one, where the score cannot: two keys may share a bin.
    .toSorted((one, other) => Number(one.values.at(-1)) - Number(other.values.at(-1)))
    .flatMap(({ values, tally: { weight, weightSquared } }) => {
      const value = values.at(-1);
      const score = typeof value === "number" ? scoreOf(value) : undefined;
      return score === undefined ? [] : [{ score, weight, weightSquared }];
    });

/** The table, after one more pass over its rows. It stays as it is where there would be too many cells. */
async function withBins(
  source: Source,
  { count, weight }: Layout,
  table: RawTable,
  { key, exact }: Pick<ScoreBins, "key" | "exact">,
  scoreOf: (value: number) => number | undefined,
): Promise<RawTable> {
  const request: TallyRequest = {
    keys: [...table.keys, key],
    count: count ?? undefined,
    weight: weight ?? undefined,
  };
  try {
    const { cells } = await source.tally(request);
    const alike = groupBy(cells, ({ values }) => JSON.stringify(values.slice(0, -1)));
    return {
      ...table,
      cells: table.cells.map((cell) => ({
        ...cell,
        tally: {
          ...cell.tally,
          scores: { exact, bins: binsOfCells(alike.get(JSON.stringify(cell.values)) ?? [], scoreOf) },
        },
      })),
    };
  } catch (error) {
    if (error instanceof TooMany) return table;
    throw error;
  }
}

export const judgesScore = ({ label, proxies }: Layout) =>
  label !== null || proxies.some(({ role }) => role === "label");

/** For the data. Where each band is one score, or no finer bins can be kept, the bands serve. */
export async function withScores(
  source: Source,
  layout: Layout,
  table: RawTable,
  all: ScoreBins,
): Promise<RawTable> {
  const { score } = layout;
  if (!score || score.single || !judgesScore(layout)) return table;
  const affordable = affordableBins(score.edges, table.cells.length);
  const fits = all.bins.length <= affordable || totalOf(table.cells).rows <= MOST_KEPT;
  if (!fits && affordable < 2 * score.edges.length) return table;
  const scores = fits ? all : coarserBins(score.column, all.bins, affordable / 2);
  return withBins(source, layout, table, scores, (value) => scores.bins[scores.indexOf(value)]?.least);
}

/** For a file of checked rows, which is small enough to keep every score. */
export async function withOwnScores(source: Source, layout: Layout, table: RawTable): Promise<RawTable> {
  if (!layout.score || !judgesScore(layout)) return table;
  const key = { kind: "number", column: layout.score.column } as const;
  return withBins(source, layout, table, { key, exact: true }, (value) => value);
}
