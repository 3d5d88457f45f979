// Turns the controls into a regression's terms, flexible enough to follow cut-offs and interactions.

import { sum } from "../../collections/sum.js";
import type { ControlColumn, ControlValues, Curve, Models, Predictor } from "../../counts/query/fitted.js";
import { curveAt, placeAmong } from "../../counts/query/fitted.js";
import { type SparseRows, sparseRows } from "../../stats/regression.js";

/** `share` is the row's part of its own side's weight, so that a rare group has as much say in the knots as the reference. */
export interface BasisRow {
  readonly values: ControlValues;
  readonly isGroup: boolean;
  readonly share: number;
}

/** One term for each knot, from column `first`, and then one for a blank. A row's number is shared between two knots. */
interface Scale {
  readonly knots: readonly number[];
  readonly first: number;
  readonly blankShare: number;
}

export interface TermBasis extends Pick<Models, "positions" | "hats"> {
  readonly scales: readonly Scale[];
  /** The pairs of hats whose products follow the scales' terms, from column `firstProduct`. */
  readonly products: readonly (readonly [number, number])[];
  readonly firstProduct: number;
  /** The number of terms that are free to vary. */
  readonly terms: number;
}

const MOST_STRETCHES = 12;
const TAIL = 0.01;
/** A number with this few values has a knot at each. */
export const FEW_VALUES = 8;
const MOST_PRODUCTS = 300;
/** An interaction needs large coefficients at its corners. Taller terms feel less of the ridge, which would flatten it. */
const PRODUCT_HEIGHT = 4;
/** Blanks take part in products where they are this common. */
const COMMON_BLANKS = 0.05;

/** Quantiles from the 1st to the 99th percentile. A value that most rows have, such as 0, takes up only one of them. */
function quantileKnots(
  shares: readonly (readonly [value: number, share: number])[],
  stretches: number,
): number[] {
  let most = Infinity;
  const total = () => sum(shares, ([, share]) => Math.min(most, share));
  for (let round = 0; round < 8; round++) most = total() / (stretches + 1);
  const whole = total();
  const knots: number[] = [];
  let [reached, passed] = [0, 0];
  for (const [value, share] of shares) {
    reached += Math.min(most, share) / whole;
    const before = passed;
    // The margin keeps a sum that lands on a quantile from falling either way by its last bit.
    while (passed <= stretches && reached + 1e-9 >= Math.min(1 - TAIL, Math.max(TAIL, passed / stretches)))
      passed++;
    if (passed > before) knots.push(value);
  }
  return knots;
}

function knotsOf(
  rows: readonly BasisRow[],
  control: number,
  isCategory: boolean,
  stretches: number,
): number[] {
  const shares = new Map<number, number>();
  for (const { values, share } of rows) {
    const value = values[control] ?? null;
    if (value !== null) shares.set(value, (shares.get(value) ?? 0) + share);
  }
  const values = [...Float64Array.from(shares.keys()).sort()];
  if (isCategory || values.length <= Math.max(FEW_VALUES, stretches + 1))
    return values.length > 0 ? values : [0];
  return quantileKnots(
    values.map((value) => [value, shares.get(value) ?? 0]),
    stretches,
  );
}

/** A control's coarse position, from 0 up to `steps`. A category's commonest levels each have one. */
function positionOf({ knots, blankShare }: Scale, isCategory: boolean, most: number): Curve {
  const steps = Math.min(most, knots.length - 1);
  const blank = blankShare >= COMMON_BLANKS ? steps + 1 : 0;
  if (isCategory) return { knots, values: knots.map((_, rank) => (rank <= steps ? rank : 0)), blank };
  const values = Array.from({ length: steps + 1 }, (_, step) => step);
  return {
    knots: values.map((step) => knots[Math.round((step * (knots.length - 1)) / steps) || 0] ?? 0),
    values,
    blank,
  };
}

function productsOf(positions: readonly Curve[]): Pick<TermBasis, "positions" | "hats" | "products"> {
  const hats = positions.flatMap(({ values, blank }, control) =>
    Array.from({ length: Math.max(blank, ...values) }, (_, step) => [control, step + 1] as const),
  );
  const products = hats.flatMap(([control], first) =>
    hats.flatMap(([other], second) => (other > control ? [[first, second] as const] : [])),
  );
  return products.length > 0 ? { positions, hats, products } : { positions: [], hats: [], products };
}

/** `size` is the smaller side's effective number of rows. The more there are, the finer the terms. */
export function basisOf(
  controls: readonly ControlColumn[],
  rows: readonly BasisRow[],
  size: number,
): TermBasis {
  const byRows = Math.min(MOST_STRETCHES, Math.max(2, Math.round(Math.cbrt(size) / 1.5)));
  const stretches = Math.max(1, Math.min(byRows, Math.floor(size / (2 * controls.length))));
  let width = 1;
  const scales = controls.map(({ levels }, control): Scale => {
    const knots = knotsOf(rows, control, levels !== undefined, stretches);
    const blankShare = sum(rows, ({ values, share }) => (values[control] === null ? share / 2 : 0));
    width += knots.length + 1;
    return { knots, first: width - knots.length - 1, blankShare };
  });
  const coarse =
    [4, 2, 1]
      .filter((steps) => stretches >= Math.max(4, 2 * steps))
      .map((steps) =>
        productsOf(
          scales.map((scale, control) => positionOf(scale, controls[control]?.levels !== undefined, steps)),
        ),
      )
      .find(({ products }) => products.length <= Math.min(MOST_PRODUCTS, size / 4)) ?? productsOf([]);
  const terms =
    1 +
    sum(scales, ({ knots, blankShare }) => knots.length - 1 + Math.sign(blankShare)) +
    coarse.products.length;
  return { ...coarse, scales, firstProduct: width, terms };
}

/** The rows' terms. The last says whether the row is in the group. */
export function rowTermsOf(
  { scales, positions, hats, products, firstProduct }: TermBasis,
  rows: readonly BasisRow[],
): SparseRows {
  const width = firstProduct + products.length + 1;
  const most = 2 + 2 * scales.length + Math.min(products.length, 2 * scales.length * (scales.length - 1));
  const [places, heights] = [new Float64Array(positions.length), new Float64Array(hats.length)];
  const [firsts, seconds] = [
    Int32Array.from(products, ([first]) => first),
    Int32Array.from(products, ([, second]) => second),
  ];
  return sparseRows(rows, { width, most }, ({ values, isGroup }, put) => {
    put(0, 1);
    scales.forEach(({ knots, first }, control) => {
      const value = values[control] ?? null;
      const place = value === null ? knots.length : placeAmong(knots, value);
      const knot = Math.floor(place);
      const share = place - knot;
      put(first + knot, 1 - share);
      if (share > 0) put(first + knot + 1, share);
    });
    positions.forEach((curve, control) => {
      places[control] = curveAt(curve, values[control] ?? null);
    });
    hats.forEach(([control, at], hat) => {
      heights[hat] = Math.max(0, 1 - Math.abs((places[control] as number) - at));
    });
    for (let product = 0; product < firsts.length; product++) {
      const height =
        (heights[firsts[product] as number] as number) * (heights[seconds[product] as number] as number);
      if (height > 0) put(firstProduct + product, PRODUCT_HEIGHT * height);
    }
    put(width - 1, Number(isGroup));
  });
}

export const withoutGroupTerm = (rows: SparseRows): SparseRows => ({
  ...rows,
  ends: rows.ends.map((end) => end - 1),
  width: rows.width - 1,
});

export function predictorOf(
  { scales, products, firstProduct }: TermBasis,
  coefficients: Float64Array,
): Predictor {
  return {
    intercept: coefficients[0] ?? 0,
    curves: scales.map(({ knots, first }) => ({
      knots,
      values: [...coefficients.subarray(first, first + knots.length)],
      blank: coefficients[first + knots.length] ?? 0,
    })),
    products: products.map(([first, second], index) => [
      first,
      second,
      PRODUCT_HEIGHT * (coefficients[firstProduct + index] ?? 0),
    ]),
  };
}

/** Adds up an amount for each term by the control that it belongs to. A product's is halved between its two. */
export function byControl(
  { scales, hats, products, firstProduct }: TermBasis,
  amounts: Float64Array,
): number[] {
  return scales.map(
    ({ knots, first }, control) =>
      sum(amounts.subarray(first, first + knots.length + 1), Number) +
      sum(products.entries(), ([index, pair]) =>
        pair.some((hat) => hats[hat]?.[0] === control) ? (amounts[firstProduct + index] ?? 0) / 2 : 0,
      ),
  );
}
