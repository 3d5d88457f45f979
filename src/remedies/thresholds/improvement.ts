// Tests whether one rule does better than another. Both decide the same rows, so the tests are paired.

import { sum } from "../../collections/sum.js";
import { mergeCells } from "../../counts/cells.js";
import { NO_ROWS, totalOf } from "../../counts/tally.js";
import { coefficients, type Outcome, outcomeOf, type Rate } from "../../fairness/metrics.js";
import type { Tolerance } from "../../fairness/verdict.js";
import { bucketSizes, inflationOf } from "../../inference/clusters.js";
import { combinedInfluence, type Linearised, linearise, standardError } from "../../inference/influence.js";
import type { Bucketed } from "../../inference/statistic.js";
import { criticalValue } from "../../stats/proportion.js";
import type { Objective } from "./objective.js";
import type { ScoredGroup } from "./score-table.js";

/** Each group's first selected bin, under the rule to beat and under its rival. */
export type Rivals = Readonly<Record<"before" | "after", readonly number[]>>;

/** Rows with the same outcome under both rules. */
type Kind = Bucketed & Readonly<Record<keyof Rivals, Outcome>>;

function kindsOf({ cells, bins }: ScoredGroup, before = 0, after = 0): Kind[] {
  const kindAt = (bin: number, label: boolean) => ({
    before: outcomeOf(bin >= before, label),
    after: outcomeOf(bin >= after, label),
  });
  const seen = cells.flatMap(({ bin, label, bucket, tally }) =>
    label === null ? [] : { ...kindAt(bin, label), bucket, tally },
  );
  // Each kind has the variance of one more row. Without it, a small group in which every row agreed would seem certain.
  const all = totalOf(cells);
  const tally = { ...NO_ROWS, weightSquared: (all.weightSquared / (all.weight || 1)) ** 2 };
  const unseen = [...new Set([0, before, after])]
    .filter((bin) => bin < bins)
    .flatMap((bin) => [true, false].map((label) => ({ ...kindAt(bin, label), tally })));
  return [...mergeCells(seen, (kind) => `${kind.before} ${kind.after} ${kind.bucket}`), ...unseen];
}

const samplesOf = (groups: readonly ScoredGroup[], { before, after }: Rivals) =>
  groups.map((group, index) => kindsOf(group, before[index], after[index]));

/** Null where the denominator is empty. */
function underRule(
  cells: readonly Kind[],
  { numerator, denominator }: Pick<Objective, "numerator" | "denominator">,
  rule: keyof Rivals,
): Linearised | null {
  const termsOf = (kind: Kind) => ({
    numerator: numerator[kind[rule]],
    denominator: denominator[kind[rule]],
  });
  return linearise({ termsOf }, [{ cells }]);
}

/** A one-sided test at `alpha` of a value that moves with each term by the factor beside it. */
function isAboveZero(
  value: number,
  terms: readonly (readonly [number, Linearised])[],
  alpha: number,
): boolean {
  const influence = combinedInfluence(terms.map(([factor, term]) => [factor, term.influence]));
  const margin = criticalValue(2 * alpha) * standardError(influence);
  if (value <= 1e-12 + margin) return false;
  const seen = new Map([...influence.rows].filter(([{ tally }]) => tally.rows > 0));
  const sizes = bucketSizes(seen.keys());
  if (sizes.size === 0) return true;
  const byRows = standardError({ ...influence, rows: seen }) ** 2;
  return value > margin * Math.sqrt(inflationOf(influence, byRows, sizes, totalOf(seen.keys()), 2 * alpha));
}

/** The rows show that the rival has the better objective. Where it has not, this holds with a chance of `alpha` at most. */
export function improvesObjective(
  groups: readonly ScoredGroup[],
  rivals: Rivals,
  objective: Objective,
  alpha: number,
): boolean {
  const sample = samplesOf(groups, rivals).flat();
  const [before, after] = [underRule(sample, objective, "before"), underRule(sample, objective, "after")];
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
        .map((sample) => underRule(sample, coefficients(rate), rule));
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
