// Formulas over the columns that a gap is adjusted for. `sources/sql/fitted.ts` says the same in SQL.

import { weakMemo } from "../../collections/memo.js";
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
  /** The row's survey weight, times its chance of being on the other side. A column's one level may mark the group's rows. */
  | {
      readonly kind: "overlapWeight";
      readonly models: Models;
      readonly isGroup: boolean | ControlColumn;
      readonly weight: string | null;
    }
  /** The amount, or 0 for a rate, less what the controls lead one to expect. */
  | { readonly kind: "residual"; readonly models: Models; readonly amount: Amount | null };

export const controlsOf = (formula: FittedFormula<unknown>) =>
  formula.kind === "pattern" ? formula.controls : formula.models.controls;

export const logistic = (logOdds: number) => 1 / (1 + Math.exp(-logOdds));

/** Where a number lies among ascending knots: 2.5 is halfway from the third to the fourth. It is flat beyond the ends. */
export function placeAmong(knots: readonly number[], value: number): number {
  const above = Math.ceil(positionOf(value, knots) / 2);
  if (above === 0 || above === knots.length) return Math.max(0, above - 1);
  const from = knots[above - 1] as number;
  return above - 1 + (value - from) / ((knots[above] as number) - from);
}

export function curveAt({ knots, values, blank }: Curve, value: number | null): number {
  if (value === null) return blank;
  const place = placeAmong(knots, value);
  const knot = Math.floor(place);
  const start = values[knot] as number;
  return place === knot ? start : start + (place - knot) * ((values[knot + 1] as number) - start);
}

/** The expected outcome, less the gap's own part, from the two predictors' values. */
export function expectedFrom(
  { rate }: Pick<Models, "rate">,
  { group, outcome }: Readonly<Record<"group" | "outcome", number>>,
): number {
  if (!rate) return outcome;
  const inReference = logistic(outcome);
  return inReference + logistic(group) * (logistic(outcome + rate.effect) - inReference - rate.gap);
}

/** Works out a row's two predictors. It runs for every row, so it keeps its working in typed arrays. */
export const predictorsFinder = weakMemo(({ positions, hats, group, outcome }: Models) => {
  const [places, heights] = [new Float64Array(positions.length), new Float64Array(hats.length)];
  const [controls, peaks] = [
    Int32Array.from(hats, ([control]) => control),
    Int32Array.from(hats, ([, at]) => at),
  ];
  const finderOf = ({ intercept, curves, products }: Predictor) => {
    const terms = new Float64Array(products.flat());
    return (values: ControlValues) => {
      let total = intercept;
      for (let control = 0; control < curves.length; control++)
        total += curveAt(curves[control] as Curve, values[control] ?? null);
      for (let at = 0; at < terms.length; at += 3)
        total +=
          (heights[terms[at] as number] as number) *
          (heights[terms[at + 1] as number] as number) *
          (terms[at + 2] as number);
      return total;
    };
  };
  const [groupAt, outcomeAt] = [finderOf(group), finderOf(outcome)];
  return (values: ControlValues) => {
    for (let control = 0; control < places.length; control++)
      places[control] = curveAt(positions[control] as Curve, values[control] ?? null);
    for (let hat = 0; hat < heights.length; hat++)
      heights[hat] = Math.max(
        0,
        1 - Math.abs((places[controls[hat] as number] as number) - (peaks[hat] as number)),
      );
    return { group: groupAt(values), outcome: outcomeAt(values) };
  };
});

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
  let total = 0;
  for (let control = 0; control < values.length; control++)
    for (const factor of factors[control] ?? [])
      total += fraction((values[control] ?? PATTERN_BLANK) * factor);
  return Math.floor(fraction(total * PATTERN_MIX) * buckets);
}
