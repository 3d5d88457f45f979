// A number that a judge gives in every row, and that people give in the rows they check.

import { parseNumber } from "../../reading/numbers.js";
import { InputError } from "../../spec/input-error.js";
import { msg } from "../../spec/message.js";
import { quote } from "../../spec/phrases.js";
import type { ReadCell } from "../clean/meaning.js";
import type { Layout } from "../layout/layout.js";
import { summedMeasures } from "../layout/request.js";
import { inRole } from "../layout/roles.js";
import type { Summed } from "../table.js";
import { momentsAt, NO_MOMENTS, type Tally } from "../tally.js";

/** Null where nobody checked. */
export function trueRating({ proxies }: Pick<ReadCell, "proxies">): number | null {
  const truth = inRole(proxies, "prediction")?.truth ?? null;
  const rating = truth === null ? null : parseNumber(String(truth), null);
  if (truth === null || rating !== null) return rating;
  throw new InputError(
    msg`The column of --predicted holds ${quote(String(truth))}, which is no number. Correct it, or list it with --also-missing.`,
  );
}

/** The rows' sums, followed by those of their true rating. */
export function withTrueRating(cell: ReadCell, layout: Layout): Tally {
  const { tally } = cell;
  const summed = summedMeasures(layout).map((_, index) => tally.moments[index] ?? NO_MOMENTS);
  return { ...tally, moments: [...summed, momentsAt(trueRating(cell) ?? 0, tally)] };
}

/** The true rating as a numeric model's column. It may lie wherever the judge's or a checker's does. */
export function trueRatingColumn(ofJudge: Summed, cells: readonly ReadCell[]): Summed {
  const { least, greatest } = ofJudge.extremes;
  const ratings = [least, greatest, ...new Set(cells.flatMap((cell) => trueRating(cell) ?? []))];
  const extremes = { least: Math.min(...ratings), greatest: Math.max(...ratings) };
  return { ...ofJudge, index: ofJudge.index + 1, extremes, measure: "prediction" };
}
