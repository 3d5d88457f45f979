import uncachedBetaQuantile from "@stdlib/stats-base-dists-beta-quantile";
import normalQuantile from "@stdlib/stats-base-dists-normal-quantile";
import type { Point } from "./interval.js";
import { unseenCount, withUnseen } from "./unseen.js";

/** Σw and Σw² of some rows. Unweighted, both are the number of rows. */
export interface Mass {
  readonly weight: number;
  readonly weightSquared: number;
  /** The greatest w of any one row, where it is known. */
  readonly heaviest?: number;
}

/** Up to this many successes or failures, Wilson's interval covers as little as 84%. */
const FEW = 10;

/** Small groups and imagined samples meet the same counts again and again, so the latest quantiles are kept. */
const MOST_KEPT = 50_000;
const betaQuantiles = new Map<string, number>();
const deviates = new Map<number, number>();

function kept<K>(values: Map<K, number>, key: K, compute: () => number): number {
  let value = values.get(key);
  if (value === undefined) {
    if (values.size === MOST_KEPT) values.clear();
    value = compute();
    values.set(key, value);
  }
  return value;
}

const betaQuantile = (share: number, a: number, b: number) =>
  kept(betaQuantiles, `${share} ${a} ${b}`, () => uncachedBetaQuantile(share, a, b));

const Z_AT_95 = criticalValue(0.05);

/** Wilson's interval for a share, or Clopper–Pearson's where either side has few rows. */
export function proportion(successes: number, size: number, alpha: number): Point {
  if (Math.min(successes, size - successes) <= FEW + 1e-9) return clopperPearson(successes, size, alpha);
  return withExactTails(wilson(successes, size, alpha), successes, size, alpha);
}

/**
 * Stretches each end of an approximate interval to the exact one-sided limit, so that neither misses more often
 * than `alpha`. An approximation's error in the tail grows as z³/√count, so the counts that need this grow as z⁶:
 * up to 10 at a level of 95%, and up to 223 at 99.9%.
 */
function withExactTails(interval: Point, successes: number, size: number, alpha: number): Point {
  const most = FEW * Math.max(1, criticalValue(alpha) / Z_AT_95) ** 6;
  if (Math.min(successes, size - successes) > most) return interval;
  const exact = clopperPearson(successes, size, 2 * alpha);
  return {
    value: interval.value,
    low: Math.min(interval.low, exact.low),
    high: Math.max(interval.high, exact.high),
  };
}

/** A weighted share, with at least the interval of an unweighted one of its effective size. */
export function weightedProportion(yes: Mass, no: Mass, alpha: number, limits = proportion): Point {
  const value = yes.weight / (yes.weight + no.weight);
  const size = effectiveSize(yes, no);
  const all = {
    weight: yes.weight + no.weight,
    weightSquared: yes.weightSquared + no.weightSquared,
    heaviest: Math.max(yes.heaviest ?? 0, no.heaviest ?? 0),
  };
  const { low, high } = limits(value * size, size, alpha);
  return withUnseenRows({ value, low, high }, all, alpha);
}

/**
 * Stretches each end to allow for unseen rows, which may be the heaviest kind. Together they weigh no more than as
 * many of the sample's rows could (Cauchy–Schwarz).
 */
export function withUnseenRows(
  point: Point,
  sample: Required<Mass>,
  alpha: number,
  range = { low: 0, high: 1 },
): Point {
  const { value } = point;
  const each = Math.min(sample.heaviest, Math.sqrt(sample.weightSquared / unseenCount(alpha)));
  const { low, high } = withUnseen({ low: value, high: value }, range, sample.weight / each, alpha);
  return { value, low: Math.min(point.low, low), high: Math.max(point.high, high) };
}

/**
 * The lesser of Kish's size and p(1−p)/V, where V is the share's estimated variance. Kish's alone
 * covers as little as 77% when weights go with the outcome.
 */
export function effectiveSize(yes: Mass, no: Mass): number {
  const total = yes.weight + no.weight;
  if (total === 0) return 0;
  const kish = total ** 2 / (yes.weightSquared + no.weightSquared);
  if (yes.weight === 0 || no.weight === 0) return kish;
  const share = yes.weight / total;
  const variance = (yes.weightSquared * (1 - share) ** 2 + no.weightSquared * share ** 2) / total ** 2;
  return Math.min(kish, (share * (1 - share)) / variance);
}

export function wilson(successes: number, size: number, alpha: number): Point {
  const z = criticalValue(alpha);
  const centre = successes + (z * z) / 2;
  const reach = z * Math.sqrt((successes * (size - successes)) / size + (z * z) / 4);
  return {
    value: successes / size,
    low: (centre - reach) / (size + z * z),
    high: (centre + reach) / (size + z * z),
  };
}

export function clopperPearson(successes: number, size: number, alpha: number): Point {
  return {
    value: successes / size,
    low: leastShare(successes, size, alpha),
    high: 1 - leastShare(size - successes, size, alpha),
  };
}

/** Hoeffding's limits, which lie outside Clopper–Pearson's and need no quantile. */
export function hoeffding(successes: number, size: number, alpha: number): Point {
  const value = successes / size;
  const reach = Math.sqrt(Math.log(2 / alpha) / (2 * size));
  return { value, low: Math.max(0, value - reach), high: Math.min(1, value + reach) };
}

/** Jeffreys' interval, which is narrower than Clopper–Pearson's and right on average. */
export function jeffreys(successes: number, size: number, alpha: number): Point {
  const least = (yes: number) => (yes < 0.01 ? 0 : betaQuantile(alpha / 2, yes + 0.5, size - yes + 0.5));
  const interval = { value: successes / size, low: least(successes), high: 1 - least(size - successes) };
  return withExactTails(interval, successes, size, alpha);
}

function leastShare(successes: number, size: number, alpha: number): number {
  // An effective count can be a tiny fraction, for which the quantile is 0 to every digit.
  return successes < 0.01 ? 0 : betaQuantile(alpha / 2, successes, size - successes + 1);
}

/** The normal deviate that leaves `alpha` in the two tails together. */
export function criticalValue(alpha: number): number {
  return kept(deviates, alpha, () => -normalQuantile(alpha / 2, 0, 1));
}
