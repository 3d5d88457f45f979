// Tests whether one rule does better than another. Both decide the same rows, so the tests are paired.

import { sum } from "../../collections/sum.js";
import { type Tally, totalOf } from "../../counts/tally.js";
import { bucketSizes, inflationOf } from "../../fairness/clustered.js";
import { coefficients, type Outcome, outcomeOf, type Rate } from "../../fairness/metrics.js";
import type { Tolerance } from "../../fairness/verdict.js";
import { type ByBucket, effectiveBucketsOf } from "../../stats/jackknife.js";
import { criticalValue, type Mass } from "../../stats/proportion.js";
import type { Objective } from "./objective.js";
import type { ScoredGroup } from "./score-table.js";

/** Each group's first selected bin, under the rule to beat and under its rival. */
export type Rivals = Readonly<Record<"before" | "after", readonly number[]>>;

/** Rows with the same outcome under both rules. `spread` is their Σw², with one more row than was seen. */
interface Kind extends Readonly<Record<keyof Rivals, Outcome>> {
  readonly weight: number;
  readonly spread: number;
  readonly tally: Tally;
  readonly buckets: ByBucket;
}

/** A ratio of sums over a sample, with how far a unit of weight in each kind of row moves it. */
interface Linearised {
  readonly sample: readonly Kind[];
  readonly value: number;
  readonly influence: readonly number[];
  /** The denominator in each bucket, and the value less what it would be without that bucket. */
  readonly sizes: ByBucket;
  readonly deviations: ByBucket;
}

function kindsOf({ cells, bins }: ScoredGroup, before = 0, after = 0): Kind[] {
  const all: Mass = totalOf(cells);
  const typical = all.weightSquared / (all.weight || 1);
  const starts = [...new Set([0, before, after])].filter((bin) => bin < bins).sort((a, b) => a - b);
  return starts.flatMap((start, index) =>
    [true, false].map((label) => {
      const members = cells.filter(
        (cell) => cell.label === label && cell.bin >= start && cell.bin < (starts[index + 1] ?? bins),
      );
      const tally = totalOf(members);
      return {
        before: outcomeOf(start >= before, label),
        after: outcomeOf(start >= after, label),
        weight: tally.weight,
        // Without the extra row, a small group in which every row agreed would seem certain.
        spread: tally.weightSquared + typical ** 2,
        tally,
        buckets: bucketSizes(members),
      };
    }),
  );
}

const samplesOf = (groups: readonly ScoredGroup[], { before, after }: Rivals) =>
  groups.map((group, index) => kindsOf(group, before[index], after[index]));

/** Null where the denominator is empty. */
function linearise(
  sample: readonly Kind[],
  { numerator, denominator }: Pick<Objective, "numerator" | "denominator">,
  rule: keyof Rivals,
): Linearised | null {
  const size = sum(sample, (kind) => kind.weight * denominator[kind[rule]]);
  if (size === 0) return null;
  const value = sum(sample, (kind) => kind.weight * numerator[kind[rule]]) / size;
  const influence = sample.map((kind) => (numerator[kind[rule]] - value * denominator[kind[rule]]) / size);
  const counted = sample.filter((kind) => denominator[kind[rule]] > 0);
  const sizes = added(counted.map((kind) => [denominator[kind[rule]], kind.buckets]));
  const pulls = added(sample.map((kind, index) => [influence[index] ?? 0, kind.buckets]));
  const deviations = new Map(
    [...sizes].map(([bucket, own]) => [
      bucket,
      sizes.size > 1 ? (pulls.get(bucket) ?? 0) / (1 - own / size) : 0,
    ]),
  );
  return { sample, value, influence, sizes, deviations };
}

/** The sum, bucket by bucket, of the lists, each times the factor beside it. */
function added(terms: readonly (readonly [number, ByBucket])[]): ByBucket {
  const sums = new Map<number, number>();
  for (const [factor, values] of terms)
    for (const [bucket, value] of values) sums.set(bucket, (sums.get(bucket) ?? 0) + factor * value);
  return sums;
}

type Terms = readonly (readonly [number, Linearised])[];

/** A one-sided test at `alpha`, by the delta method, of a value that moves with each term by the factor beside it. */
function isAboveZero(value: number, terms: Terms, alpha: number): boolean {
  const samples = [...new Set(terms.map(([, { sample }]) => sample))];
  const varianceBy = (spreadOf: (kind: Kind) => number) =>
    sum(samples, (sample) => {
      const own = terms.filter(([, term]) => term.sample === sample);
      const influenceOf = (kind: number) =>
        sum(own, ([factor, term]) => factor * (term.influence[kind] ?? 0));
      return sum([...sample.entries()], ([index, kind]) => spreadOf(kind) * influenceOf(index) ** 2);
    });
  const margin = criticalValue(2 * alpha) * Math.sqrt(varianceBy(({ spread }) => spread));
  if (value <= 1e-12 + margin) return false;
  const kinds = samples.flat();
  const sizes = added(kinds.map(({ buckets }) => [1, buckets]));
  if (sizes.size === 0) return true;
  const jackknife = {
    deviations: added(terms.map(([factor, { deviations }]) => [factor, deviations])),
    effectiveBuckets: Math.min(...terms.map(([, term]) => effectiveBucketsOf(term.sizes))),
  };
  const byRows = varianceBy(({ tally }) => tally.weightSquared);
  return value > margin * Math.sqrt(inflationOf(jackknife, byRows, sizes, totalOf(kinds), 2 * alpha));
}

/** The rows show that the rival has the better objective. Where it has not, this holds with a chance of `alpha` at most. */
export function improvesObjective(
  groups: readonly ScoredGroup[],
  rivals: Rivals,
  objective: Objective,
  alpha: number,
): boolean {
  const sample = samplesOf(groups, rivals).flat();
  const [before, after] = [linearise(sample, objective, "before"), linearise(sample, objective, "after")];
  if (!before || !after) return false;
  const { sign } = objective;
  const terms = [[sign, after] as const, [-sign, before] as const];
  return isAboveZero(sign * (after.value - before.value), terms, alpha);
}

/**
 * The rows show that the rival has the smaller largest gap: some pair's gap under the old rule is wider than every
 * pair's under the rival. All of the rival's pairs must pass, so they need no share of `alpha` (an
 * intersection-union test). Any of the old rule's pairs may serve, so each gets a share, except that the pair that
 * was widest on the independent rows `earlier` gets half.
 */
export function narrowsGap(
  groups: readonly ScoredGroup[],
  earlier: readonly ScoredGroup[] | null,
  rivals: Rivals,
  { rates, on }: { readonly rates: readonly Rate[]; readonly on: Tolerance["on"] },
  alpha: number,
): boolean {
  const pairsIn = (samples: readonly Kind[][], rule: keyof Rivals) =>
    rates.flatMap((rate) => {
      const terms = samples
        .filter((_, index) => groups[index]?.judged)
        .map((sample) => linearise(sample, coefficients(rate), rule));
      return terms.flatMap((high, one) =>
        terms.flatMap((low, other) => (one === other ? [] : [high && low ? { high, low } : null])),
      );
    });
  type Pair = { readonly high: Linearised; readonly low: Linearised } | null;
  const widthOf = (pair: Pair) =>
    pair ? (pair.high.value - pair.low.value) / (on === "ratio" ? pair.high.value || 1 : 1) : -Infinity;
  const widest = (pairs: readonly Pair[]) =>
    pairs.reduce((best, pair, index) => (widthOf(pair) > widthOf(pairs[best] ?? null) ? index : best), 0);
  const isWider = (old: Pair, rival: Pair, level: number) => {
    if (!old || !rival) return false;
    // A ratio is compared cross-multiplied, which stays defined where a rate is 0.
    const factor = (term: Linearised) => (on === "ratio" ? term.value : 1);
    const terms = [
      [factor(rival.low), old.high],
      [-factor(rival.high), old.low],
      [factor(old.high), rival.low],
      [-factor(old.low), rival.high],
    ] as const;
    const value = sum(terms, ([by, term]) => by * term.value) / (on === "ratio" ? 2 : 1);
    return isAboveZero(value, terms, level);
  };

  const samples = samplesOf(groups, rivals);
  const [before, after] = [pairsIn(samples, "before"), pairsIn(samples, "after")];
  const passes = (pair: number, share: number) =>
    after.every((rival) => isWider(before[pair] ?? null, rival, alpha * share));
  if (!earlier) return passes(widest(before), 1 / before.length);
  const expected = widest(pairsIn(samplesOf(earlier, rivals), "before"));
  return passes(expected, 1 / 2) || passes(widest(before), 1 / 2 / (before.length - 1));
}
