// Bounds on a group's rate from the stated precision and recall of every group at once.

import { sum } from "../../../collections/sum.js";
import type { Cell } from "../../../counts/table.js";
import type { Interval } from "../../../stats/interval.js";
import { ratioRange } from "../../../stats/ratio-range.js";
import { clamp, type Span, withSamplingError } from "../../../stats/span.js";
import { ANY, limitsOf, loosestLimits, shiftedFigures, tightened } from "../../quality/quality.js";
import { UNLIMITED } from "./contrast.js";
import { claimOf, type Guess, movedParts, qualityOf, weightOf } from "./guesses.js";
import type { Effect } from "./rows.js";
import type { StatedFigures } from "./stated-figures.js";

export interface StatedSpan extends Span {
  /** How far each bound moves for one more unit of weight in a cell. */
  readonly slopes: ReadonlyMap<Cell, Interval>;
}

interface Amount {
  readonly effect: Effect;
  readonly weight: number;
}

/** Lines the amounts up from the most favourable, and gives the stretch of their weight between `from` and `to`. */
function slice(amounts: readonly Amount[], sign: number, from: number, to: number): Amount[] {
  let before = 0;
  return amounts
    .toSorted((one, other) => sign * (other.effect - one.effect))
    .flatMap(({ effect, weight }) => {
      const inside = Math.min(to, before + weight) - Math.max(from, before);
      before += weight;
      return inside > 0 ? [{ effect, weight: inside }] : [];
    });
}

const stockOf = ({ effect, weight }: Amount) => ({
  size: weight,
  numerator: Math.max(0, effect),
  denominator: Math.abs(effect),
});

/**
 * The bounds for the group of the first guess. The other groups limit it in three ways (Hall's conditions): it can
 * take only what each guess has to spare; it must leave enough in all for their missed rows; and it may have to take
 * from one guess, to leave enough of the rest for that guess's own group.
 *
 * Figures for all groups fit a sample only up to chance. Where they do not, the other groups' claims give way by no
 * more than they must, so that the bounds move smoothly with the counts.
 */
function boundsOf(guesses: readonly Guess[], stated: StatedFigures): Interval | null {
  const [own, ...others] = guesses;
  if (!own) return null;
  const [flagged, unflagged] = [weightOf(own), sum(others, weightOf)];
  const quality = qualityOf(guesses, stated);
  const { kept, missed, recall } = tightened(
    limitsOf(quality, flagged, unflagged) ?? loosestLimits(quality, flagged, unflagged),
  );
  const claims = others.map((guess) => ({ ...claimOf(guess), parts: guess.parts }));
  const spare = sum(claims, (claim) => claim.spare);
  const room = Math.max(flagged + spare - sum(claims, (claim) => claim.missed), kept.low + missed.low);
  const size = Math.min(kept.low + missed.low, flagged + spare - sum(claims, (claim) => claim.missed));
  const sources = claims.map((claim) => ({
    parts: claim.parts,
    least: clamp(size - (flagged + spare - claim.spare - claim.missed), { low: 0, high: claim.spare }),
    most: claim.spare + Math.max(0, missed.low - spare),
  }));
  const mostMissed = Math.max(missed.low, Math.min(missed.high, room - kept.low));
  const free = mostMissed - sum(sources, ({ least }) => least);

  const rangeAt = (sign: number) => {
    const forced = sources.flatMap(({ parts, least }) => slice(parts, sign, 0, least));
    const optional = sources.flatMap(({ parts, least, most }) => slice(parts, sign, least, most));
    const stocks = [...forced, ...slice(optional, sign, 0, free)].map(stockOf);
    return ratioRange({
      numerator: 0,
      denominator: 0,
      first: {
        stocks: own.parts.map(stockOf),
        taken: { low: kept.low, high: Math.max(kept.low, Math.min(kept.high, room - missed.low)) },
      },
      second: {
        stocks,
        taken: {
          low: missed.low,
          high: Math.max(
            missed.low,
            sum(stocks, (stock) => stock.size),
          ),
        },
      },
      share: recall,
    });
  };
  const [lower, upper] = [rangeAt(-1), rangeAt(1)];
  if (!lower && !upper) return null;
  const high = upper?.high ?? 0;
  return { low: Math.min(high, lower?.low ?? 1), high };
}

/** Null where the group can have no row in the denominator. */
export function statedSpan(
  guesses: readonly Guess[],
  stated: StatedFigures,
  alpha: number,
): StatedSpan | null {
  const bounds = boundsOf(guesses, stated);
  if (!bounds) return null;
  const solved = (state: readonly Guess[]) => boundsOf(state, stated) ?? ANY;
  const slopes = new Map<Cell, Interval>();
  const byParts = movedParts(guesses, alpha).map(({ part, range, states }) => {
    const [fewer = ANY, more = ANY] = states.map(solved);
    const slope = { low: (more.low - fewer.low) / range, high: (more.high - fewer.high) / range };
    for (const cell of part.cells) slopes.set(cell, slope);
    return [fewer, more];
  });
  const byFigures = guesses.flatMap((guess, index) =>
    shiftedFigures(guess.figures, alpha).map((pair) =>
      pair.map((figures) => solved(guesses.with(index, { ...guess, figures }))),
    ),
  );
  return { ...withSamplingError(bounds, [...byParts, ...byFigures], UNLIMITED), slopes };
}

/**
 * Each end of a gap pairs one group's lower bound with the other's upper. This is the lesser of the two pairs'
 * correlations, and at most 0.
 */
export function slopeCorrelation(own: StatedSpan["slopes"], other: StatedSpan["slopes"]): number {
  const between = (ownEnd: keyof Interval, otherEnd: keyof Interval) => {
    const total = (amount: (first: number, second: number) => number) =>
      sum(
        own,
        ([cell, slope]) => cell.tally.weightSquared * amount(slope[ownEnd], other.get(cell)?.[otherEnd] ?? 0),
      );
    const scale = Math.sqrt(total((first) => first ** 2) * total((_, second) => second ** 2));
    return scale > 0 ? total((first, second) => first * second) / scale : 0;
  };
  return Math.min(0, between("low", "high"), between("high", "low"));
}
