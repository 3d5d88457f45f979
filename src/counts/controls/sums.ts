// The sums behind an adjusted gap: each row weighted by its chance of being on the other side, and its residual.

import {
  type ControlColumn,
  expectedFrom,
  logistic,
  type Models,
  predictorsFinder,
} from "../query/fitted.js";
import type { Formula } from "../query/formula.js";
import { type RawCell, rangeOver, type Source } from "../query/source.js";
import { type Moments, NO_MOMENTS, reweigh, type Tally, totalOf } from "../tally.js";
import type { ControlSample } from "./patterns.js";
import { filtersFor, originFinder } from "./sample.js";

/** One side of one gap. `amount` is the place in `Tally.moments` of what is averaged, and a rate has none. */
export interface Weighing {
  readonly models: Models;
  readonly isGroup: boolean;
  readonly amount: number | undefined;
}

/** The moments are those of the residual and then of the amount. The extremes are the residual's. */
export type WeighedRows = Pick<RawCell, "tally" | "extremes">;

/** The moments of `scale` × x + `shift`, from those of x in these rows. */
export function transformed(
  x: Moments,
  { weight, weightSquared }: Tally,
  scale: number,
  shift: number,
): Moments {
  return {
    sum: scale * x.sum + shift * weight,
    squares: scale ** 2 * x.squares + 2 * scale * shift * x.sum + shift ** 2 * weight,
    weightedSum: scale * x.weightedSum + shift * weightSquared,
    weightedSquares:
      scale ** 2 * x.weightedSquares + 2 * scale * shift * x.weightedSum + shift ** 2 * weightSquared,
  };
}

/** One cell's sums, from its patterns in the sample. */
export function weighSample(
  { origins }: ControlSample,
  origin: number,
  { models, isGroup, amount }: Weighing,
): WeighedRows {
  const cells = (origins[origin]?.patterns ?? []).map(({ values, tally, extremes }): RawCell => {
    const predictors = predictorsFinder(models)(values);
    const expected = expectedFrom(models, predictors);
    const weighed = reweigh(tally, logistic(isGroup ? -predictors.group : predictors.group));
    const amounts = weighed.moments[amount ?? -1] ?? NO_MOMENTS;
    const { least = 0, greatest = 0 } = extremes[amount ?? -1] ?? {};
    return {
      values,
      tally: { ...weighed, moments: [transformed(amounts, weighed, 1, -expected), amounts] },
      extremes: [{ least: least - expected, greatest: greatest - expected }],
    };
  });
  return { tally: totalOf(cells), extremes: [rangeOver(cells, 0)] };
}

/** A column whose texts tell the group's cells from the reference's, if there is one. */
export function columnBetween(
  { request, origins }: ControlSample,
  sides: readonly [group: ReadonlySet<number>, reference: ReadonlySet<number>],
): ControlColumn | undefined {
  for (const [place, { kind, column }] of request.keys.entries()) {
    const valuesOf = (side: ReadonlySet<number>) =>
      new Set([...side].map((origin) => origins[origin]?.raw.values[place]));
    const [own, others] = [[...valuesOf(sides[0])], valuesOf(sides[1])];
    if (kind === "text" && own.every((value) => typeof value === "string" && !others.has(value)))
      return { column, levels: [own.map(String).sort()] };
  }
  return undefined;
}

/** Some cells' sums over all their rows, in one pass. With a column for `isGroup`, they may be of both sides. */
export async function weighAllRows(
  source: Source,
  { request, origins, all }: ControlSample,
  wanted: ReadonlySet<number>,
  { models, isGroup, amount }: Omit<Weighing, "isGroup"> & { readonly isGroup: boolean | ControlColumn },
): Promise<Map<number, WeighedRows>> {
  const raws = origins.map(({ raw }) => raw);
  const summed = request.moments?.[amount ?? -1] ?? null;
  const measure = summed === null || typeof summed === "string" || "predicted" in summed ? summed : null;
  const residual: Formula = { kind: "residual", models, amount: measure };
  const { cells } = await source.tally({
    keys: request.keys,
    filters: filtersFor(
      request,
      raws.filter((_, origin) => wanted.has(origin)),
      all,
    ),
    count: request.count,
    weight: {
      kind: "overlapWeight",
      models,
      isGroup,
      weight: typeof request.weight === "string" ? request.weight : null,
    },
    moments: measure === null ? [residual] : [residual, measure],
    extremes: [residual],
  });
  const originOf = originFinder(request, raws);
  const found = new Map(cells.map((cell) => [originOf(cell), cell]));
  return new Map(
    [...wanted].map((origin) => [origin, found.get(origin) ?? { tally: totalOf([]), extremes: [] }]),
  );
}
