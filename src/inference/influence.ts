// How far each row, and each bucket of clusters, moves an estimate: Taylor linearisation, for two-phase samples too.
// Every variance and correlation of estimates that share rows or clusters comes from here.

import { sum } from "../collections/sum.js";
import { type ByBucket, effectiveBucketsOf, type Jackknife } from "../stats/jackknife.js";
import type { PostStrata, PostStratum } from "./design.js";
import { amountsIn, type Bucketed, type Statistic } from "./statistic.js";

/** A row of weight w and amount x moves the estimate by w × (`constant` + `slope` × x). A rate has no slope. */
export interface RowInfluence {
  readonly constant: number;
  readonly slope: number;
}

export interface Influence extends Jackknife {
  /** Two estimates share the rows of the cells that are keys of both. */
  readonly rows: ReadonlyMap<Bucketed, RowInfluence>;
  /** The place of the amount x in `Tally.moments`. */
  readonly amount?: number | undefined;
}

export interface Linearised {
  readonly value: number;
  /** The denominator, and its part in each bucket. */
  readonly size: number;
  readonly sizes: ByBucket;
  readonly influence: Influence;
}

function addTo(sums: Map<number, number>, bucket: number | undefined, amount: number): void {
  if (bucket !== undefined) sums.set(bucket, (sums.get(bucket) ?? 0) + amount);
}

/**
 * A post-stratum's mean terms, by its checked rows. The amounts of all its rows are known, so their total is used, and
 * the checked rows add only the covariance of the amount with the numerator's term (a regression estimator).
 */
export function meanTermsIn<C extends Bucketed>(
  { termsOf, amount }: Statistic<C>,
  { checked = new Map() }: PostStratum<C>,
) {
  let [weight, numerator, denominator, amounts, products] = [0, 0, 0, 0, 0];
  for (const [cell, factor] of checked) {
    const [terms, sums] = [termsOf(cell), amountsIn(cell.tally, amount)];
    weight += factor * sums.weight;
    numerator += factor * sums.weight * terms.numerator;
    denominator += factor * sums.weight * terms.denominator;
    amounts += factor * sums.sum;
    products += factor * sums.sum * terms.numerator;
  }
  const shift = amount === undefined ? 0 : (products - (numerator / weight) * amounts) / weight;
  return { numerator: numerator / weight, denominator: denominator / weight, shift };
}

/**
 * A statistic's value and influence, or null where its denominator is empty. A row counts as the mean of the checked
 * rows in its post-stratum, and each checked row adds its own departure from that mean. `around` may move the value
 * about which the ratio is linearised. With `byCluster`, the influence holds only what a covariance by cluster reads.
 */
export function linearise<C extends Bucketed>(
  statistic: Statistic<C>,
  design: PostStrata<C>,
  around = (value: number) => value,
  { byCluster }: Pick<CovarianceOptions, "byCluster"> = {},
): Linearised | null {
  const { termsOf, amount } = statistic;
  const sizes = new Map<number, number>();
  let [total, size] = [0, 0];
  const strata = design.map((stratum) => {
    const mean = stratum.checked?.size ? meanTermsIn(statistic, stratum) : null;
    const shift = mean?.shift ?? 0;
    let [weight, amounts] = [0, 0];
    const entries = stratum.cells.map((cell) => {
      const [terms, sums] = [mean ?? stratum.assumed ?? termsOf(cell), amountsIn(cell.tally, amount)];
      total += terms.numerator * sums.sum + shift * sums.weight;
      size += terms.denominator * sums.weight;
      weight += sums.weight;
      amounts += sums.sum;
      if (terms.denominator * sums.weight > 0) addTo(sizes, cell.bucket, terms.denominator * sums.weight);
      return { cell, terms, sums };
    });
    return { stratum, mean, shift, entries, weight, centre: amounts / weight || 0 };
  });
  if (size === 0) return null;
  const ratio = around(total / size);

  const rows = new Map<Bucketed, RowInfluence>();
  const put = (cell: Bucketed, constant: number, slope: number) => {
    if (byCluster && cell.bucket !== undefined) return;
    rows.set(
      cell,
      amount === undefined
        ? { constant: (constant + slope) / size, slope: 0 }
        : { constant: constant / size, slope: slope / size },
    );
  };
  const [totals, checkedRows] = [new Map<number, number>(), new Map<number, number>()];
  for (const { stratum, mean, shift, entries, weight, centre } of strata) {
    // A checked row's own amount goes with its departure, so that part of the amounts' spread is counted with it.
    const overlap = mean ? (stratum.overlap ?? 0) : 0;
    for (const { cell, terms, sums } of entries) {
      const constant = shift - ratio * terms.denominator;
      const slope = terms.numerator * Math.sqrt(1 - overlap);
      put(cell, constant + (terms.numerator - slope) * centre, slope);
      addTo(totals, cell.bucket, constant * sums.weight + terms.numerator * sums.sum);
    }
    if (!mean) continue;
    const [departures, drawn] = [new Map<number, number>(), new Map<number, number>()];
    for (const [cell, factor] of stratum.checked ?? []) {
      const [terms, sums] = [termsOf(cell), amountsIn(cell.tally, amount)];
      const constant = -factor * (shift + ratio * (terms.denominator - mean.denominator));
      const slope = factor * (terms.numerator - mean.numerator);
      const own = factor * overlap * mean.numerator;
      put(cell, constant - own * centre, slope + own);
      addTo(departures, cell.bucket, constant * sums.weight + slope * sums.sum);
      addTo(drawn, cell.bucket, (factor * sums.weight) / weight);
      if (mean.denominator > 0) addTo(checkedRows, cell.bucket, cell.tally.rows);
    }
    for (const [bucket, departure] of departures)
      addTo(totals, bucket, leftOut(departure, drawn.get(bucket) ?? 0));
  }
  const deviations = new Map(
    [...totals].map(([bucket, own]) => [bucket, leftOut(own / size, (sizes.get(bucket) ?? 0) / size)]),
  );
  const filled = [sizes, checkedRows].filter((each) => each.size > 0);
  const effectiveBuckets = Math.min(...filled.map(effectiveBucketsOf));
  return { value: total / size, size, sizes, influence: { rows, amount, deviations, effectiveBuckets } };
}

/**
 * How far a ratio moves when a bucket is left out, given the bucket's influence and its share of the denominator.
 * This is the jackknife. The influence alone, as in the usual sandwich, is too small where a few clusters are large.
 */
export const leftOut = (influence: number, share: number) => (share < 1 - 1e-9 ? influence / (1 - share) : 0);

/** The sum, bucket by bucket, of the lists, each times its factor. */
export function sumByBucket(terms: readonly (readonly [factor: number, ByBucket])[]): ByBucket {
  const sums = new Map<number, number>();
  for (const [factor, values] of terms)
    for (const [bucket, value] of values) addTo(sums, bucket, factor * value);
  return sums;
}

/** The influence of a weighted sum of estimates of one amount, such as a gap, a change or a slope. */
export function combinedInfluence(terms: readonly (readonly [factor: number, Influence])[]): Influence {
  const rows = new Map<Bucketed, RowInfluence>();
  for (const [factor, influence] of terms) {
    for (const [cell, { constant, slope }] of influence.rows) {
      const earlier = rows.get(cell) ?? { constant: 0, slope: 0 };
      rows.set(cell, {
        constant: earlier.constant + factor * constant,
        slope: earlier.slope + factor * slope,
      });
    }
  }
  return {
    rows,
    amount: terms[0]?.[1].amount,
    deviations: sumByBucket(terms.map(([factor, { deviations }]) => [factor, deviations])),
    effectiveBuckets: Math.min(...terms.map(([, { effectiveBuckets }]) => effectiveBuckets)),
  };
}

export interface CovarianceOptions {
  /** Where the estimates are of two amounts, the place of each row's difference between them. */
  readonly change?: number | undefined;
  /** Rows that share a bucket go together. Otherwise all rows are taken to be independent. */
  readonly byCluster?: boolean;
}

/** The covariance of two estimates. That of an estimate with itself is its variance. */
export function covariance(one: Influence, other: Influence, options: CovarianceOptions = {}): number {
  const { change, byCluster } = options;
  let ofRows = 0;
  one.rows.forEach((first, cell) => {
    const second = one === other ? first : other.rows.get(cell);
    if (!second || (byCluster && cell.bucket !== undefined)) return;
    const [x, y] = [amountsIn(cell.tally, one.amount), amountsIn(cell.tally, other.amount)];
    const apart = one.amount === other.amount ? 0 : amountsIn(cell.tally, change).weightedSquares;
    ofRows +=
      first.constant * (second.constant * x.weightSquared + second.slope * y.weightedSum) +
      first.slope * second.constant * x.weightedSum +
      (first.slope * second.slope * (x.weightedSquares + y.weightedSquares - apart)) / 2;
  });
  const buckets = Math.max(one.deviations.size, other.deviations.size);
  if (!byCluster || buckets === 0) return ofRows;
  const products = sum(one.deviations, ([bucket, own]) => own * (other.deviations.get(bucket) ?? 0));
  return ofRows + (1 - 1 / buckets) * products;
}

export const standardError = (influence: Influence, options?: CovarianceOptions) =>
  Math.sqrt(Math.max(0, covariance(influence, influence, options)));

/** Null where either estimate shows no spread. */
export function correlationOf(one: Influence, other: Influence, options?: CovarianceOptions): number | null {
  const found =
    covariance(one, other, options) / (standardError(one, options) * standardError(other, options));
  return Number.isFinite(found) ? Math.max(-1, Math.min(1, found)) : null;
}
