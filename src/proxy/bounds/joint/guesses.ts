// Splits the rows by their guess, and works out how many each group's stated precision and recall need.

import { groupBy } from "../../../collections/group-by.js";
import { sum } from "../../../collections/sum.js";
import type { Cell } from "../../../counts/table.js";
import { countLimits } from "../../../stats/count-limits.js";
import { criticalValue, type Mass } from "../../../stats/proportion.js";
import { massOf } from "../../partition.js";
import { type Quality, type QualityRanges, UNKNOWN_QUALITY } from "../../quality/quality.js";
import { type Effect, guessOf } from "./rows.js";
import type { StatedFigures } from "./stated-figures.js";

/** The rows of one guess that have one effect. */
export interface GuessPart extends Required<Mass> {
  readonly effect: Effect;
  readonly cells: readonly Cell[];
}

export interface Guess {
  /** The group guessed, or "" for rows without a guess. Null stands for all other groups that have no figures. */
  readonly name: string | null;
  readonly figures: QualityRanges;
  readonly parts: readonly GuessPart[];
}

export const weightOf = ({ parts }: Guess) => sum(parts, ({ weight }) => weight);

/**
 * The guess `own` comes first, even if it has no figures. Empty parts are kept too, since another sample might fill
 * them.
 */
export function guessesIn(
  cells: readonly Cell[],
  byGroup: StatedFigures["byGroup"],
  own: string,
  effects: { readonly of: (cell: Cell) => Effect; readonly all: readonly Effect[] },
): Guess[] {
  const names = new Set([own, ...byGroup.keys(), ""]);
  const byName = groupBy(cells, (cell) => (names.has(String(guessOf(cell))) ? String(guessOf(cell)) : null));
  return [...names, null]
    .filter((name) => name === own || byName.has(name))
    .map((name) => {
      const byEffect = groupBy(byName.get(name) ?? [], effects.of);
      return {
        name,
        figures: byGroup.get(name ?? "") ?? UNKNOWN_QUALITY,
        parts: effects.all.map((effect) => {
          const members = byEffect.get(effect) ?? [];
          return { effect, cells: members, ...massOf(members) };
        }),
      };
    });
}

/**
 * The fewest rows that a group needs for its precision and recall to hold. Only that limits the other groups, since
 * any rows left over may belong to a group that the proxy never names.
 */
export interface Claim {
  /** The weight of its guess that is left for other groups. */
  readonly spare: number;
  /** The weight that it needs from other guesses. */
  readonly missed: number;
}

export function claimOf(guess: Guess): Claim {
  const { precision, recall } = guess.figures;
  const kept = weightOf(guess) * Math.max(0, precision.low);
  const found = Math.min(1, recall.high);
  return { spare: weightOf(guess) - kept, missed: found > 0 ? (kept * (1 - found)) / found : 0 };
}

/** By how much the groups' missed rows exceed the rows left for them. The figures fit together if it is 0 or less. */
export function shortfallOf(guesses: readonly Guess[]): number {
  const claims = guesses.map(claimOf);
  const most = Math.max(
    sum(claims, ({ missed }) => missed),
    ...claims.map(({ missed, spare }) => missed + spare),
  );
  return most - sum(claims, ({ spare }) => spare);
}

/** The first guess's own figures, and those over all groups in the form that `limitsOf` reads. */
export function qualityOf(guesses: readonly Guess[], { overall, spread }: StatedFigures): Quality {
  const [first, ...others] = guesses;
  const own = first?.figures ?? UNKNOWN_QUALITY;
  if (!overall) return { own, overall: null };
  const all = sum(guesses, weightOf);
  const blank = sum(others, (guess) => (guess.name === "" ? weightOf(guess) : 0));
  const unflagged = sum(others, weightOf);
  // Only a row with a wrong guess, or with none, is a missed row of some group.
  const mostMissed = (1 - overall.precision.low) * (all - blank) + blank;
  return {
    own,
    overall: {
      ...overall,
      missed: { low: 0, high: mostMissed / (unflagged + all) },
      flagged: { weight: unflagged - blank, weightSquared: 0 },
      unflagged: { weight: all, weightSquared: 0 },
      spread,
    },
  };
}

/** For each part, two copies of the guesses: with that part's weight at its lower and its upper confidence limit. */
export function movedParts(guesses: readonly Guess[], alpha: number) {
  const z = criticalValue(alpha);
  const heaviest = Math.max(...guesses.flatMap(({ parts }) => parts.map((part) => part.heaviest))) || 1;
  return guesses.flatMap((guess, index) =>
    guess.parts.map((part, place) => {
      const limits = countLimits(part, heaviest, z);
      const at = (weight: number) =>
        guesses.with(index, { ...guess, parts: guess.parts.with(place, { ...part, weight }) });
      return { part, range: limits.high - limits.low, states: [at(limits.low), at(limits.high)] };
    }),
  );
}
