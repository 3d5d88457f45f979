// Each group's rate as a coefficient in the least-squares fit of the outcome on the probabilities.
// It is the true rate if the probabilities are right and, given the true group, the outcome does not depend on them.

import { groupBy } from "../../../collections/group-by.js";
import { sum } from "../../../collections/sum.js";
import { NO_ROWS, type Products, productSum, reweigh, type Tally, totalOf } from "../../../counts/tally.js";
import { amountsIn } from "../../../inference/statistic.js";
import type { Point } from "../../../stats/interval.js";
import { solveNormalEquations } from "../../../stats/least-squares.js";
import { criticalValue } from "../../../stats/proportion.js";
import { clamp } from "../../../stats/span.js";
import { type Effect, type MergedCell, probabilityBandsOf } from "./rows.js";

/** Groups are named by their place among the probabilities. */
export interface Regression {
  /** It may lie outside 0 to 1. Null where the probabilities do not vary enough to tell the group from the others. */
  rate(place: number, alpha: number): Point | null;
  /** The correlation with which two rates' intervals combine to the interval of their difference. */
  correlation(place: number, other: number, alpha: number): number;
}

type Vector = readonly number[];

const dot = (one: Vector, other: Vector) =>
  one.reduce((total, value, index) => total + value * (other[index] ?? 0), 0);

/** Σw·x·x′, where x is each probability and then what is left to 1. A tally holds these sums for (1, p₁, p₂, …). */
function sumsOfProducts(tally: Tally, groups: number, by: keyof Products): number[][] {
  const places = Array.from({ length: groups }, (_, index) => index + 1);
  const withRest = (of: (place: number) => number) => [...places.map(of), of(0) - sum(places, of)];
  const rowOf = (place: number) => withRest((other) => productSum(tally, place, other, by));
  const rows = places.map(rowOf);
  return [...rows, rowOf(0).map((value, column) => value - sum(rows, (row) => row[column] ?? 0))];
}

/** A contrast of the coefficients, with its variance and the most that one row could move it. */
type Fit = (
  coefficientOf: (place: number) => number,
) => { value: number; variance: number; mostOfOneRow: number } | null;

export type Fitting = (
  cells: readonly MergedCell[],
  effectOf: (cell: MergedCell) => Effect,
  groups: number,
) => Fit;

/** The usual robust errors cover too little with few rows, so the variance has the form of Wilson's. */
export const fitRate: Fitting = (cells, effectOf, groups) => {
  const side = (sign: number) =>
    totalOf(
      cells.map((cell) => {
        const size = sign * effectOf(cell);
        return { tally: size > 0 ? reweigh({ ...cell.tally, moments: [] }, size) : NO_ROWS };
      }),
    );
  const [yes, no] = [side(1), side(-1)];
  const all = totalOf([{ tally: yes }, { tally: no }]);
  const sums = sumsOfProducts(all, groups, "weighted");
  const yesSums = sumsOfProducts(yes, groups, "weighted").map((row) => sum(row, (value) => value));
  const squares = [yes, no].map((tally) => sumsOfProducts(tally, groups, "squared"));
  // The probability left for other groups is often only rounding. No one row's can exceed the root of their sum of
  // squares.
  const mostLeft = Math.min(
    all.heaviest,
    Math.sqrt(
      Math.max(
        0,
        sum(squares, (each) => each[groups]?.[groups] ?? 0),
      ),
    ),
  );

  return (coefficientOf) => {
    const solution = solveNormalEquations(
      sums,
      sums.map((_, place) => coefficientOf(place)),
    );
    if (!solution) return null;
    const [fromYes = 0, fromNo = 0] = squares.map((matrix) =>
      Math.max(
        0,
        dot(
          solution,
          matrix.map((row) => dot(row, solution)),
        ),
      ),
    );
    const variance = fromYes + fromNo > 0 ? (fromYes * fromNo) / (fromYes + fromNo) : 0;
    const mostOfOneRow = Math.max(
      ...solution.map((value, place) => Math.abs(value) * (place < groups ? all.heaviest : mostLeft)),
    );
    return { value: dot(solution, yesSums), variance, mostOfOneRow };
  };
};

/**
 * For cells whose first moments are those of an amount from 0 to 1. The counts hold no product of an amount and a
 * probability, so each row takes the mean probabilities of the rows in its bands. That leaves the fit unbiased.
 */
export const fitMean: Fitting = (cells, effectOf, groups) => {
  const counted = cells.filter((cell) => effectOf(cell) !== 0 && probabilityBandsOf(cell));
  const alike = groupBy(
    counted.flatMap(({ members }) => members),
    (cell) => String(probabilityBandsOf(cell)),
  );
  const bands = [...alike.values()].map(totalOf).map((tally) => {
    const means = Array.from(
      { length: groups },
      (_, place) => productSum(tally, 0, place + 1) / tally.weight,
    );
    return {
      ...amountsIn(tally, 0),
      heaviest: tally.heaviest,
      x: [...means, 1 - sum(means, (mean) => mean)],
    };
  });
  const places = Array.from({ length: groups + 1 }, (_, place) => place);
  const totals = (of: (band: (typeof bands)[number]) => number) =>
    places.map((place) => sum(bands, (band) => of(band) * (band.x[place] ?? 0)));
  const sums = places.map((place) => totals(({ weight, x }) => weight * (x[place] ?? 0)));
  const coefficients =
    solveNormalEquations(
      sums,
      totals((band) => band.sum),
    ) ?? [];
  return (coefficientOf) => {
    const solution = solveNormalEquations(sums, places.map(coefficientOf));
    if (!solution) return null;
    const variance = sum(bands, ({ x, weightSquared, weightedSum, weightedSquares }) => {
      const fitted = dot(coefficients, x);
      return (
        dot(solution, x) ** 2 * (weightedSquares - 2 * fitted * weightedSum + fitted ** 2 * weightSquared)
      );
    });
    return {
      value: sum(bands, (band) => dot(solution, band.x) * band.sum),
      variance: Math.max(0, variance),
      mostOfOneRow: bands.reduce(
        (most, { x, heaviest }) => Math.max(most, Math.abs(dot(solution, x)) * heaviest),
        0,
      ),
    };
  };
};

export function regressionOf(contrast: Fit): Regression {
  function estimate(coefficientOf: (place: number) => number, alpha: number): Point | null {
    const found = contrast(coefficientOf);
    if (!found) return null;
    const { value, variance, mostOfOneRow } = found;
    const z = criticalValue(alpha);
    const reach = Math.sqrt(z ** 2 * variance + z ** 4 * mostOfOneRow ** 2);
    return { value, low: value - reach, high: value + reach };
  }

  const rate = (place: number, alpha: number) => estimate((each) => Number(each === place), alpha);
  return {
    rate,
    correlation(place, other, alpha) {
      const difference = estimate((each) => Number(each === place) - Number(each === other), alpha);
      const [first = 0, second = 0, together = 0] = [rate(place, alpha), rate(other, alpha), difference].map(
        (point) => (point ? point.high - point.value : 0),
      );
      if (first * second === 0) return 0;
      return clamp((first ** 2 + second ** 2 - together ** 2) / (2 * first * second), { low: -1, high: 1 });
    },
  };
}
