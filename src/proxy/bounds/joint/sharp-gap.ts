// Two groups cannot always reach their own extremes at once, because they compete for the same rows.
// Where both groups' sizes are fixed the gap is linear, and one program gives its sharp bounds.

import { sum } from "../../../collections/sum.js";
import type { Interval } from "../../../stats/interval.js";
import { type Constraint, linearRange } from "../../../stats/linear-program.js";
import { claimOf, type Guess, shortfallOf, weightOf } from "./guesses.js";

/** The program's time grows with the cube of the number of guesses. */
const MOST_GUESSES = 20;

const isExact = ({ figures: { precision, recall } }: Guess) =>
  precision.low === precision.high && recall.low === recall.high && precision.low * recall.low > 0;

/**
 * Null unless both groups' figures are single numbers, all figures fit the rows, and every row is in the rate's
 * denominator.
 */
export function sharpGap(guesses: readonly Guess[], group: string, reference: string): Interval | null {
  const pair = [group, reference].flatMap((name) => guesses.find((guess) => guess.name === name) ?? []);
  const total = sum(guesses, weightOf);
  const isLinear = guesses.every(({ parts }) => parts.every(({ effect }) => Math.abs(effect) === 1));
  if (pair.length < 2 || !pair.every(isExact) || !isLinear || guesses.length > MOST_GUESSES) return null;
  if (shortfallOf(guesses) > 1e-9 * total) return null;

  // A variable is the share of all weight that one of the two groups takes from one part of one guess.
  const variables = pair.flatMap((taker, side) =>
    guesses.flatMap((guess, index) =>
      guess.parts.map((part, place) => ({ name: `${side} ${index} ${place}`, taker, guess, part })),
    ),
  );
  type Variable = (typeof variables)[number];
  const termsOf = (coefficient: (variable: Variable) => number | boolean) =>
    Object.fromEntries(
      variables
        .map((each) => [each.name, Number(coefficient(each))] as const)
        .filter(([, value]) => value !== 0),
    );
  const atMost = (weight: number, which: (variable: Variable) => boolean): Constraint => ({
    terms: termsOf(which),
    max: weight / total,
  });
  const exactly = (weight: number, which: (variable: Variable) => boolean): Constraint => ({
    ...atMost(weight, which),
    min: weight / total,
  });

  const keptBy = (guess: Guess) => weightOf(guess) - claimOf(guess).spare;
  const sizeOf = (guess: Guess) => (keptBy(guess) + claimOf(guess).missed) / total;
  const others = guesses.filter((guess) => !pair.includes(guess));
  const unclaimed = total - sum(others, keptBy);
  return linearRange(
    termsOf(({ taker, part }) => (part.effect > 0 ? (taker === pair[0] ? 1 : -1) / sizeOf(taker) : 0)),
    [
      ...guesses.flatMap(({ parts }) =>
        parts.map((part) => atMost(part.weight, (each) => each.part === part)),
      ),
      ...pair.flatMap((own) => [
        exactly(keptBy(own), ({ taker, guess }) => taker === own && guess === own),
        exactly(claimOf(own).missed, ({ taker, guess }) => taker === own && guess !== own),
      ]),
      ...others.flatMap((other) => {
        const { spare, missed } = claimOf(other);
        return [
          atMost(spare, ({ guess }) => guess === other),
          atMost(unclaimed - spare - missed, ({ guess }) => guess !== other),
        ];
      }),
    ],
  );
}
