// Formulas over the columns that a gap is adjusted for. `sources/sql/fitted.ts` says the same in SQL.

import { sum } from "../../collections/sum.js";
import { positionOf } from "./bands.js";

/** A control gives each row a number, or a blank. For a category that is the place of its level, each a list of spellings. */
export interface ControlColumn {
  readonly column: string;
  readonly levels?: readonly (readonly string[])[];
}

export const levelsBySpelling = (levels: readonly (readonly string[])[]) =>
  new Map<unknown, number>(
    levels.flatMap((spellings, level) => spellings.map((text) => [text, level] as const)),
  );

export type ControlValues = readonly (number | null)[];

/** Straight lines between `values` at ascending `knots`, and flat beyond them. */
export interface Curve {
  readonly knots: readonly number[];
  readonly values: readonly number[];
  readonly blank: number;
}

/** A regression's right-hand side: one curve for each control, and products of two hats each. */
export interface Predictor {
  readonly intercept: number;
  readonly curves: readonly Curve[];
  readonly products: readonly (readonly [firstHat: number, secondHat: number, coefficient: number])[];
}

/** The two regressions behind one adjusted gap. */
export interface Models {
  readonly controls: readonly ControlColumn[];
  /** Each control's coarse position. A hat is 1 at one whole position of one control, and falls to 0 at the next. */
  readonly positions: readonly Curve[];
  readonly hats: readonly (readonly [control: number, position: number])[];
  /** The log odds of being in the group, and not the reference. */
  readonly group: Predictor;
  /** The reference's outcome: an amount, or the log odds of a rate. */
  readonly outcome: Predictor;
  /** For a rate, what the group adds to those log odds, and the gap which that makes on average. */
  readonly rate: { readonly effect: number; readonly gap: number } | null;
}

export type FittedFormula<Amount> =
  /** One of `buckets`, scattered as if at random. Rows with the same controls share one. */
  | { readonly kind: "pattern"; readonly controls: readonly ControlColumn[]; readonly buckets: number }
  /** The row's survey weight, times its chance of being on the other side. */
  | {
      readonly kind: "overlapWeight";
      readonly models: Models;
      readonly isGroup: boolean;
      readonly weight: string | null;
    }
  /** The amount, or 0 for a rate, less what the controls lead one to expect. */
  | { readonly kind: "residual"; readonly models: Models; readonly amount: Amount | null };

export const controlsOf = (formula: FittedFormula<unknown>) =>
  formula.kind === "pattern" ? formula.controls : formula.models.controls;

export const logistic = (logOdds: number) => 1 / (1 + Math.exp(-logOdds));

/** The stretch of a curve that holds a number, by its first knot, and how far along it the number lies. */
export function placeAmong(knots: readonly number[], value: number): readonly [knot: number, share: number] {
  const knot = Math.max(0, Math.ceil(positionOf(value, knots) / 2) - 1);
  const [from = 0, to] = [knots[knot], knots[knot + 1]];
  return [knot, to === undefined || value < from ? 0 : (value - from) / (to - from)];
}

export function curveAt({ knots, values, blank }: Curve, value: number | null): number {
  if (value === null) return blank;
  const [knot, share] = placeAmong(knots, value);
  return (1 - share) * (values[knot] ?? 0) + share * (values[knot + 1] ?? 0);
}

/** The expected outcome, less the gap's own part, from the two predictors' values. */
export function expectedFrom({ rate }: Pick<Models, "rate">, group: number, outcome: number): number {
  if (!rate) return outcome;
  const inReference = logistic(outcome);
  return inReference + logistic(group) * (logistic(outcome + rate.effect) - inReference - rate.gap);
}

export function predictorAt(
  { positions, hats }: Models,
  predictor: Predictor,
  values: ControlValues,
): number {
  const places = positions.map((curve, control) => curveAt(curve, values[control] ?? null));
  const heights = hats.map(([control, at]) => Math.max(0, 1 - Math.abs((places[control] ?? 0) - at)));
  let total = predictor.intercept;
  predictor.curves.forEach((curve, control) => {
    total += curveAt(curve, values[control] ?? null);
  });
  for (const [first, second, coefficient] of predictor.products)
    total += coefficient * (heights[first] ?? 0) * (heights[second] ?? 0);
  return total;
}

/**
 * A pattern is hashed by multiplying and dropping whole parts, which every engine does alike, and far quicker than MD5.
 * Each control has two irrational factors, so that large and small numbers both scatter.
 */
export const patternFactors = (control: number) => [
  Math.sqrt(Math.PI + control),
  1e6 * Math.sqrt(Math.E + control),
];
export const PATTERN_BLANK = -Math.PI;
export const PATTERN_MIX = 1000 * Math.E;

const fraction = (value: number) => value - Math.floor(value);

export function patternOf(
  values: ControlValues,
  factors: readonly (readonly number[])[],
  buckets: number,
): number {
  const parts = values.flatMap((value, control) =>
    (factors[control] ?? []).map((factor) => fraction((value ?? PATTERN_BLANK) * factor)),
  );
  return Math.floor(fraction(sum(parts, Number) * PATTERN_MIX) * buckets);
}
