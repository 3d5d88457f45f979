// A score with many values takes four passes: for its range, its bins, its bands and its ranks. But where it spreads
// evenly over a usual scale, as most do, its bins are known beforehand, and one pass by bin gives all four.

import { groupBy } from "../../collections/group-by.js";
import { sum } from "../../collections/sum.js";
import type { Layout } from "../layout/layout.js";
import { indexOfKey, requestFor } from "../layout/request.js";
import { bandAt, positionOf } from "../query/bands.js";
import { addCells, type RawCell, type RawTable, rangeOver, type Source, TooMany } from "../query/source.js";
import type { Bin } from "./histogram.js";
import { affordableBins, binsOfCells, judgesScore, MOST_KEPT } from "./ranked.js";
import { defaultBands, onScale, type ScoreBins, scoreBins } from "./score-bins.js";

/** Enough rows to show that a score has too many values to keep each. */
const GLANCED_ROWS = 16_384;
/** The most kinds of row, the score apart, of which every bin can be kept. */
const MOST_KINDS = 36;

/** The score's bins in the first rows, if those suggest that one pass will do. */
async function expectedBins(glance: Source, layout: Layout, column: string): Promise<ScoreBins | null> {
  const { keys, count } = requestFor(layout);
  // Dates, clusters and probabilities make too many cells, and only some rows' scores count under a filter.
  if (layout.where.length > 0 || keys.some(({ kind }) => kind === "day" || kind === "formula")) return null;
  await glance.tally({ keys: keys.filter((key) => key.column !== column), maxCells: MOST_KINDS });
  const scores = await scoreBins({ source: glance, column, filters: [], count });
  return scores.perUnit === undefined ? null : scores;
}

/** The bins of cells whose last key is the bin, and whose first extremes are the score's. */
function binsAmong(cells: readonly RawCell[]): Bin[] {
  return [...groupBy(cells, ({ values }) => values.at(-1)).values()].flatMap((alike) => {
    const [range, rows] = [rangeOver(alike, 0), sum(alike, ({ tally }) => tally.rows)];
    return range && rows > 0 ? [{ ...range, rows }] : [];
  });
}

/** The cells by bin, gathered under the layout's own keys. It is null if a bin has rows on both sides of a band's edge. */
function byBand(fine: RawTable, layout: Layout): [RawCell["values"], [RawCell, ...RawCell[]]][] | null {
  const { keys } = requestFor(layout);
  const places = keys.map((key) => indexOfKey(fine.keys, key));
  const bandOf = (score: number) => bandAt(positionOf(score, layout.score?.edges ?? []));
  const isSplit = ({ extremes: [range] }: RawCell) => range && bandOf(range.least) !== bandOf(range.greatest);
  if (fine.cells.some(isSplit)) return null;
  const valuesOf = ({ values, extremes: [range] }: RawCell) =>
    places.map((place) => {
      if (place >= 0) return values[place] ?? null;
      // A score that is no number has its text for a band, as it has for a bin.
      return range ? 2 * bandOf(range.least) : (values.at(-1) ?? null);
    });
  return [...groupBy(fine.cells, (cell) => JSON.stringify(valuesOf(cell))).values()].map((alike) => [
    valuesOf(alike[0]),
    alike,
  ]);
}

/**
 * The main pass's table, with its score's bands and, with `keepsScores`, its bins. The first rows decide only whether to
 * try: it is null unless all the rows bear them out, so the bins and bands are always those that four passes would give.
 * A row that lies exactly on a band's edge has the position of the band's other rows.
 */
export async function countScoreOnce(
  source: Source,
  asked: Layout,
  { hasOwnBands, keepsScores }: { readonly hasOwnBands: boolean; readonly keepsScores: boolean },
): Promise<{ layout: Layout; table: RawTable } | null> {
  const [{ score }, glance] = [asked, source.glance?.(GLANCED_ROWS)];
  if (!score || !glance) return null;
  const expected = await expectedBins(glance, asked, score.column).catch(nullIfTooMany);
  if (!expected) return null;
  const fine = await source
    .tally({ ...requestFor(asked, [expected.key]), maxCells: MOST_KEPT / 2, isGlanced: true })
    .catch(nullIfTooMany);
  if (!fine) return null;

  // A sum of fractions depends on their order, and an engine may return its cells in any order.
  const cells = fine.cells.toSorted((one, other) => binOf(one) - binOf(other));
  const scores = onScale(score.column, expected.key, binsAmong(cells));
  if (!scores) return null;
  const layout = hasOwnBands
    ? asked
    : { ...asked, score: { ...score, ...defaultBands(scores.bins, scores.perUnit) } };
  const bands = byBand({ ...fine, cells }, layout);
  // Four passes keep the rows on an edge apart, so they may have twice the cells to pay for.
  if (!bands || scores.bins.length > affordableBins(layout.score?.edges ?? [], 2 * bands.length)) return null;

  const withBins = keepsScores && judgesScore(layout);
  const scoreOf = (value: number) => scores.bins[scores.indexOf(value)]?.least;
  const banded = bands.map(([values, alike]): RawCell => {
    const cell = addCells(values, alike);
    const binned = withBins && { scores: { exact: false, bins: binsOfCells(alike, scoreOf) } };
    return { ...cell, tally: { ...cell.tally, ...binned } };
  });
  return { layout, table: { ...fine, keys: requestFor(layout).keys, cells: banded } };
}

/** A field that is no number has no bin, and is alone in its band. */
const binOf = ({ values }: RawCell) => (typeof values.at(-1) === "number" ? Number(values.at(-1)) : -1);

const nullIfTooMany = (error: unknown) => (error instanceof TooMany ? null : Promise.reject(error));
