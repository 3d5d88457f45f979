// What a rule does on the rows that it is measured on.
import { totalOf } from "../../counts/tally.js";
import { pullOf, valueAtWorst } from "../../fairness/blanks.js";
import { type BucketedConfusion, mapConfusion } from "../../fairness/confusion.js";
import { undefinedBecause } from "../../fairness/estimate.js";
import { denominatorOf, rateValue } from "../../fairness/exact.js";
import { largestGap, MOST_PAIRED, worseOf } from "../../fairness/largest-gap.js";
import { RATES, rateOf } from "../../fairness/metrics.js";
import { judge, type Tolerance } from "../../fairness/verdict.js";
import { listOf, nameOf } from "../../spec/phrases.js";
import type { Objective } from "./objective.js";
import { COMPARED_RATES, type ComparedRate, type GroupUnderRule, type RuleFigures } from "./result.js";
import type { ThresholdRule } from "./rule.js";
import { type ScoredGroup, talliesAt } from "./score-table.js";

export interface Goal {
  readonly objective: Objective;
  /** The criterion's rates. There are none without a criterion. */
  readonly constrained: readonly ComparedRate[];
  readonly limit: Tolerance;
}

/** A change in a rate that counts as being better or worse off. */
const NOTICEABLE = 0.005;

const byRate = <T>(of: (name: ComparedRate) => T) =>
  Object.fromEntries(COMPARED_RATES.map((name) => [name, of(name)])) as Record<ComparedRate, T>;
const weightsOf = (tallies: BucketedConfusion) => mapConfusion((outcome) => totalOf(tallies[outcome]).weight);

export function figuresOf(
  groups: readonly ScoredGroup[],
  cuts: readonly number[],
  goal: Goal,
  alpha: number,
): RuleFigures {
  const { constrained, limit } = goal;
  const all = groups.map((group, index) => ({ ...group, tallies: talliesAt(group, cuts[index] ?? 0) }));
  const total = mapConfusion((outcome) => all.flatMap(({ tallies }) => tallies[outcome]));
  const objective = goal.objective.estimate(total, alpha);
  if (constrained.length === 0) return { objective, gap: null, ratio: null, verdict: null };

  const judged = all.filter((group) => group.judged);
  const paired = judged.length <= MOST_PAIRED;
  const level =
    alpha / constrained.length / (paired ? (judged.length * (judged.length - 1)) / 2 : judged.length);
  const spreadOf = (blanksOf: (group: ScoredGroup) => ScoredGroup["blanks"]) =>
    constrained
      .map((metric) => {
        const values = judged.map((group) => {
          const value = rateValue(RATES[metric], group.tallies, level);
          const { weight } = totalOf(denominatorOf(group.tallies, metric));
          const pull = pullOf(blanksOf(group) ?? [], { metric, stratum: null, band: null });
          const estimate = valueAtWorst({ ...value, among: { low: weight, high: weight }, pull }, level);
          return { name: group.name, ...value, estimate };
        });
        return largestGap(values, paired, level);
      })
      .reduce(worseOf);
  const known = spreadOf(() => []);
  // The interval that is shown is the one that stops a pass.
  const worst = judge(known, limit) === "within" ? spreadOf(({ blanks }) => blanks) : known;
  const spread = judge(worst, limit) === "within" ? known : worst;
  const verdict = judge(spread, limit);
  if (spread.leftOut.length === 0 || verdict === "exceeds")
    return { objective, gap: spread.difference, ratio: spread.ratio, verdict };
  const none = undefinedBecause(`the rate is undefined in ${listOf(spread.leftOut.map(nameOf))}`);
  return { objective, gap: none, ratio: none, verdict: "undefined" };
}

/** Each group under a rule, and how that differs from the cuts `before`. */
export function groupsUnder(
  groups: readonly ScoredGroup[],
  { rule, cuts }: { readonly rule: ThresholdRule; readonly cuts: readonly number[] },
  before: readonly number[],
  alpha: number,
): GroupUnderRule[] {
  return groups.map((group, index) => {
    const tallies = talliesAt(group, cuts[index] ?? 0);
    const [confusion, earlier] = [weightsOf(tallies), weightsOf(talliesAt(group, before[index] ?? 0))];
    const change = byRate((rate) => {
      const [now, then] = [rateOf(RATES[rate], confusion), rateOf(RATES[rate], earlier)];
      return now === null || then === null ? null : now - then;
    });
    return {
      group: group.name,
      judged: group.judged,
      threshold: rule.thresholds[index]?.threshold ?? null,
      confusion,
      metrics: byRate((rate) => rateValue(RATES[rate], tallies, alpha).estimate),
      change: { selected: confusion.tp + confusion.fp - (earlier.tp + earlier.fp), ...change },
    };
  });
}

/** The judged groups that are better off, and worse off, in some rate of the criterion. */
export function gainersAndLosers(
  groups: readonly GroupUnderRule[],
  constrained: readonly ComparedRate[],
): Record<"gainers" | "losers", GroupUnderRule[]> {
  const moved = (sign: number) =>
    groups.filter(
      ({ judged, change }) =>
        judged &&
        constrained.some(
          (rate) => sign * (change[rate] ?? 0) * (rate === "falsePositiveRate" ? -1 : 1) > NOTICEABLE,
        ),
    );
  return { gainers: moved(1), losers: moved(-1) };
}
