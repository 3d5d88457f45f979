// The odds ratio of a plain logistic regression on the groups and the controls. Examiners quote it, and it decides nothing.

import { sum } from "../../collections/sum.js";
import type { ControlColumn } from "../../counts/query/fitted.js";
import { type Estimate, estimated, undefinedBecause } from "../../fairness/estimate.js";
import { bucketSizes } from "../../inference/clusters.js";
import { deviateOf, effectiveBucketsOf, jackknifeVariance } from "../../stats/jackknife.js";
import { criticalValue } from "../../stats/proportion.js";
import {
  fitLogistic,
  inverseInformation,
  linearValues,
  sparseRows,
  sumOfProducts,
} from "../../stats/regression.js";
import { FEW_VALUES } from "./basis.js";
import { effectiveCount } from "./fit.js";
import type { FittedRow } from "./sides.js";

const TOLERANCE = 1e-7;
/** A standard error this large, in log odds, means that the best fit lies at infinity. */
const ENDLESS = 10;
export const NO_ODDS_RATIO = undefinedBecause("the regression has no finite answer");

/** A control's terms, from 0 to `width` − 1. Categories, and numbers with few values, get one for each value but the first. */
function codingOf(rows: readonly FittedRow[], control: number, { levels }: ControlColumn) {
  const present = rows.map(({ values }) => values[control] ?? null).filter((value) => value !== null);
  const distinct = [...new Set(present)];
  if (levels || distinct.length <= FEW_VALUES) {
    const places = new Map([...distinct, null].map((value, place) => [value, place - 1]));
    return {
      width: distinct.length,
      termOf: (value: number | null) => [places.get(value) ?? -1, 1] as const,
    };
  }
  const mean = sum(present, Number) / present.length;
  const spread = Math.sqrt(sum(present, (value) => (value - mean) ** 2) / present.length);
  return {
    width: 2,
    termOf: (value: number | null) => (value === null ? [1, 1] : [0, (value - mean) / spread]),
  };
}

/** Fits one regression to all the groups' rows, and gives the odds ratio of any two, by their places. */
export function oddsRatioFinder(
  controls: readonly ControlColumn[],
  groups: readonly (readonly FittedRow[])[],
  alpha: number,
): (group: number, reference: number) => Estimate {
  const rows = groups.flat();
  const places = groups.flatMap((own, place) => own.map(() => place));
  const codings = controls.map((control, place) => codingOf(rows, place, control));
  const width = groups.length + sum(codings, (coding) => coding.width);
  const terms = sparseRows([...rows.keys()], { width, most: 2 + controls.length }, (row, put) => {
    put(0, 1);
    if (places[row]) put(places[row], 1);
    let first = groups.length;
    codings.forEach((coding, control) => {
      const [term, value] = coding.termOf(rows[row]?.values[control] ?? null);
      if (term >= 0) put(first + term, value);
      first += coding.width;
    });
  });
  const scale = effectiveCount(rows) / sum(rows, ({ tally }) => tally.weight);
  const regression = {
    rows: terms,
    outcomes: new Float64Array(rows.map(({ outcome }) => outcome)),
    weights: new Float64Array(rows.map(({ tally }) => scale * tally.weight)),
    ridge: 0,
  };
  const { coefficients, chances } = fitLogistic(regression, TOLERANCE);
  const solve = inverseInformation(regression, chances);
  const isSimple = rows.every(
    ({ tally, bucket }) => bucket === undefined && tally.weightSquared === tally.rows,
  );

  /** With weights or clusters, the regression's own standard error is no guide, and the sandwich serves. */
  function sandwichReach(direction: Float64Array): number {
    const pulls = linearValues(terms, direction).map(
      (value, row) => scale * value * ((rows[row]?.outcome ?? 0) - (chances[row] ?? 0)),
    );
    const ofRows = sum(rows.entries(), ([row, { tally }]) => tally.weightSquared * (pulls[row] ?? 0) ** 2);
    const deviations = new Map<number, number>();
    for (const [row, { bucket, tally }] of rows.entries())
      if (bucket !== undefined)
        deviations.set(bucket, (deviations.get(bucket) ?? 0) + tally.weight * (pulls[row] ?? 0));
    const jackknife = { deviations, effectiveBuckets: effectiveBucketsOf(bucketSizes(rows)) };
    return Math.max(
      criticalValue(alpha) * Math.sqrt(ofRows),
      deviateOf(jackknife, alpha) * Math.sqrt(jackknifeVariance(jackknife)),
    );
  }

  return (group, reference) => {
    const contrast = new Float64Array(width).map((_, term) =>
      term === 0 ? 0 : Number(term === group) - Number(term === reference),
    );
    const direction = solve(contrast);
    const [value, error] = [
      sumOfProducts(contrast, coefficients),
      Math.sqrt(sumOfProducts(contrast, direction)),
    ];
    if (!(error < ENDLESS)) return NO_ODDS_RATIO;
    const reach = isSimple ? criticalValue(alpha) * error : sandwichReach(direction);
    return estimated({ value: Math.exp(value), low: Math.exp(value - reach), high: Math.exp(value + reach) });
  };
}
