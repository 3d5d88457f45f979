// Columns that hold percentages: group probabilities from 0 to 100, and amounts that are written with a percent sign.

import { InputError } from "../../spec/input-error.js";
import { msg } from "../../spec/message.js";
import { counted, listOf, quote } from "../../spec/phrases.js";
import type { Layout } from "../layout/layout.js";
import { keyOf, probabilitiesIn, withProbabilities } from "../layout/layout.js";
import { indexOfKey, rangedMeasures, summedMeasures } from "../layout/request.js";
import { type LayoutSettings, numbersIn } from "../layout/resolve.js";
import { BAD_PROBABILITIES, type Measure, numericColumnsOf } from "../query/formula.js";
import { type RawTable, rangeOver, type Source } from "../query/source.js";
import { totalOf } from "../tally.js";

/** Probabilities are read as percentages only if this share of the rows is over 1. A smaller share are mistakes. */
const LEAST_SHARE_OVER_ONE = 0.25;
/** Among percentages, few rows add up to between a half and 1. This many, and this many times those up to 10, are fractions. */
const FRACTIONS = { rows: 10, times: 3 };

/** The layout with its probabilities read as percentages, if they are. That takes a pass where any is over 1. */
export async function asPercentages(
  source: Source,
  layout: Layout,
  table: RawTable,
  settings: LayoutSettings,
): Promise<Layout | null> {
  const field = probabilitiesIn(layout);
  if (!field) return null;
  const { overOne, sumOverOne } = BAD_PROBABILITIES;
  const index = indexOfKey(table.keys, keyOf(field));
  if (!table.cells.some(({ values }) => values[index] === overOne)) return null;

  const { filters, count } = await numbersIn(source, layout, field.column, settings);
  const keys = [0.5, 1, 10].map((scale) => keyOf({ ...field, bands: 1, scale }));
  const { cells } = await source.tally({ keys, filters, count });
  const rowsWith = (place: number, ...codes: number[]) =>
    totalOf(cells.filter(({ values }) => codes.some((code) => code === values[place]))).rows;
  const [pastHalf = 0, pastOne = 0, pastTen = 0] = keys.map((_, place) =>
    rowsWith(place, overOne, sumOverOne),
  );
  const all = totalOf(cells.filter(({ values }) => typeof values[1] === "number")).rows;
  if (pastTen === 0 || rowsWith(1, overOne) <= LEAST_SHARE_OVER_ONE * all) return null;
  if (pastHalf - pastOne >= Math.max(FRACTIONS.rows, FRACTIONS.times * (pastOne - pastTen)))
    throw new InputError(
      `The probabilities in ${listOf(field.columns.map(quote))} are on two scales: ${counted(pastTen, "row")} run up to 100, ` +
        `and ${counted(pastHalf - pastOne, "row")} up to 1. Write them all from 0 to 1.`,
    );
  return withProbabilities(layout, { scale: 100 });
}

/** Every number in the column has a percent sign, or is 0. */
function isInPercent(column: string, layout: Layout, { keys, cells }: RawTable): boolean {
  const place = indexOfKey(keys, { kind: "form", column });
  const unsigned = cells.filter(({ values }) => values[place] === null);
  const { least = 0, greatest = 0 } = rangeOver(unsigned, rangedMeasures(layout).indexOf(column)) ?? {};
  return least === 0 && greatest === 0 && cells.some(({ values }) => values[place] === "%");
}

/**
 * For each summed measure, the factor that turns an amount of `12%` into 12, since its gaps and its tolerance are in
 * the units as written. Engines read it as 0.12, which suits a score, and which `--accept %` keeps.
 */
export function writtenUnits(layout: Layout, table: RawTable, { accept }: LayoutSettings): number[] {
  const ofModels = [...layout.predicted, layout.actual].filter((column) => column !== null);
  const amounts = layout.outcome === null ? ofModels : [...ofModels, layout.outcome];
  const signed = amounts.filter((column) => isInPercent(column, layout, table));
  if (signed.length === 0 || accept?.includes("%")) return [];
  const [marked, bare] = [true, false].map((has) =>
    ofModels.find((column) => signed.includes(column) === has),
  );
  if (marked !== undefined && bare !== undefined)
    throw new InputError(
      msg`Column ${quote(marked)} has a percent sign on every number, and ${quote(bare)} does not.
        If 12% is 12 in ${quote(bare)}, write both one way. If it is 0.12, say so: --accept=%`,
    );
  const factorOf = (measure: Measure, index: number) => {
    const isScore = index === 0 && layout.score !== null;
    if (isScore || !numericColumnsOf(measure).some((column) => signed.includes(column))) return 1;
    return typeof measure !== "string" && measure.kind === "squaredError" ? 100 ** 2 : 100;
  };
  return summedMeasures(layout).map(factorOf);
}

export function inWrittenUnits(layout: Layout, table: RawTable, settings: LayoutSettings): RawTable {
  const factors = writtenUnits(layout, table, settings);
  if (factors.length === 0) return table;
  const cells = table.cells.map(({ values, tally, extremes }) => ({
    values,
    tally: {
      ...tally,
      moments: tally.moments.map(({ sum, squares, weightedSum, weightedSquares }, index) => {
        const factor = factors[index] ?? 1;
        return {
          sum: sum * factor,
          squares: squares * factor ** 2,
          weightedSum: weightedSum * factor,
          weightedSquares: weightedSquares * factor ** 2,
        };
      }),
    },
    extremes: extremes.map((range, index) => {
      const factor = factors[index] ?? 1;
      return range && { least: range.least * factor, greatest: range.greatest * factor };
    }),
  }));
  return { ...table, cells };
}
