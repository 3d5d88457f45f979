// What some labels would give, found by imagining the answers and running the audit's own estimator on them.

import { randomBinomial, randomGamma } from "d3-random";
import { memo, weakMemo } from "../../collections/memo.js";
import { sum } from "../../collections/sum.js";
import type { CheckedCell, GroupCounts } from "../../counts/table.js";
import { reweigh, type Tally } from "../../counts/tally.js";
import { estimated, pointOf } from "../../fairness/estimate.js";
import type { Gap, Question } from "../../fairness/estimator.js";
import type { Interval } from "../../stats/interval.js";
import { correctedGap } from "../corrected/nearly-point.js";
import { withAnswer } from "./belief.js";
import type { PlanModel, StratumView, Target } from "./plan-model.js";

/** What the audit would find for a target at one of its levels. Null means that no row could count in it. */
export type GapFinder = (target: Target, question: Question) => Gap | null;

/** Shares out a number of rows among answers, given the beliefs in them. */
export type Answerer = (rows: number, beliefs: readonly number[]) => number[];

export interface Imagined {
  /** The new, independent checks in each sampling stratum. */
  readonly checks: readonly number[];
  /** A plan's rows are weighted up to their sampling strata, and a simple random sample's are not. */
  readonly isPlanned: boolean;
  /** The share of the chance of error that the look spends. */
  readonly share: number;
}

export function drawnAmong(count: number, weights: readonly number[], random: () => number): number[] {
  const binomial = randomBinomial.source(random);
  let [left, rest] = [count, sum(weights, Number)];
  return weights.map((weight, place) => {
    // The last weight equals the rest but for rounding, which differs between JavaScript engines.
    const drawn = place === weights.length - 1 || weight >= rest ? left : binomial(left, weight / rest)();
    [left, rest] = [left - drawn, rest - weight];
    return drawn;
  });
}

/** The answers' true shares are drawn with `forTruths`, so that two ways of picking rows can face the same ones. */
export function byChance(random: () => number, forTruths: () => number): Answerer {
  const gamma = randomGamma.source(forTruths);
  return (rows, beliefs) =>
    drawnAmong(
      rows,
      beliefs.map((belief) => gamma(belief)() + Number.MIN_VALUE),
      random,
    );
}

export const asExpected: Answerer = (rows, beliefs) => {
  const upTo = (place: number) =>
    Math.round((rows * sum(beliefs.slice(0, place), Number)) / sum(beliefs, Number));
  return beliefs.map((_, place) => upTo(place + 1) - upTo(place));
};

/** The sums that this many of the rows, drawn at random, are expected to have. */
function partOf(tally: Tally, rows: number): Tally {
  const share = rows / tally.rows;
  return {
    rows,
    weight: tally.weight * share,
    weightSquared: tally.weightSquared * share,
    heaviest: tally.heaviest,
    moments: tally.moments.map(({ sum, squares, weightedSum, weightedSquares }) => ({
      sum: sum * share,
      squares: squares * share,
      weightedSum: weightedSum * share,
      weightedSquares: weightedSquares * share,
    })),
  };
}

/** The naive gap allows for clusters, so it shows what they add. Every imagined future asks for the same few. */
const naiveGaps = weakMemo((model: PlanModel) =>
  memo(
    ({ groups: [reference, group], question }: Pick<Target, "groups" | "question">) =>
      model.naive.gap(group, reference, question),
    ({ groups, question }) => JSON.stringify([groups.map(({ name }) => name), question]),
  ),
);

/** Adds the variance that clusters add to the naive gap. */
function withClusters(gap: Gap, naive: Gap): Gap {
  const added = Math.max(0, 1 - 1 / (naive.widening ?? 1) ** 2);
  const widened = (on: "difference" | "ratio", scale: (value: number) => number, back: typeof scale) => {
    const [own, theirs] = [pointOf(gap[on]), pointOf(naive[on])];
    if (!own || !theirs || !Number.isFinite(scale(own.value) + scale(theirs.value))) return gap[on];
    const reach = (end: keyof Interval) =>
      Math.hypot(
        scale(own[end]) - scale(own.value),
        Math.sqrt(added) * (scale(theirs[end]) - scale(theirs.value)),
      );
    const centre = scale(own.value);
    return estimated({
      value: own.value,
      low: back(centre - reach("low")),
      high: back(centre + reach("high")),
    });
  };
  if (added === 0) return gap;
  return { difference: widened("difference", Number, Number), ratio: widened("ratio", Math.log, Math.exp) };
}

/** The gaps in one imagined future. */
export function imaginedGaps({ checks, isPlanned, share }: Imagined, answerer: Answerer): GapFinder {
  /** The sampling stratum's checked rows, real and imagined. */
  function checkedIn({ samplingStratum, cell, answers }: StratumView): CheckedCell[] {
    const drawn = answerer(
      checks[samplingStratum] ?? 0,
      answers.map(({ belief }) => belief),
    );
    const factor = isPlanned
      ? cell.tally.rows / (sum(drawn, Number) + sum(answers, ({ found }) => found))
      : 1;
    return answers.flatMap((answer, index) => {
      const rows = answer.found + (drawn[index] ?? 0);
      const tally = reweigh(partOf(cell.tally, rows), factor);
      return rows > 0 ? [{ ...withAnswer(cell, answer), complete: true, tally }] : [];
    });
  }
  const contrastsFor = memo((model: PlanModel) =>
    model.contrastsIn(
      memo((group: GroupCounts) => ({
        ...group,
        // Any row may be among those checked, so each is given an answer. The correction reads only those of `checked`.
        cells: model
          .viewsOf(group)
          .map(({ cell, answers: [first] }) => (first ? withAnswer(cell, first) : cell)),
        checked: model.viewsOf(group).flatMap(checkedIn),
      })),
    ),
  );
  return ({ model, groups }, question) => {
    const asked = { groups, question: { ...question, alpha: question.alpha * share } };
    const contrast = contrastsFor(model)(asked);
    const gap = contrast && correctedGap(contrast, question.metric);
    return gap && model.counts.clusters ? withClusters(gap, naiveGaps(model)(asked)) : gap;
  };
}

/** The fewest new labels that are enough, to within about 3%. Null if not even `most` will do. */
export async function fewestLabels(
  most: number,
  isEnough: (labels: number) => Promise<boolean> | boolean,
): Promise<number | null> {
  if (await isEnough(0)) return 0;
  if (!(await isEnough(most))) return null;
  let [tooFew, enough] = [0, most];
  while (enough - tooFew > Math.max(1, 0.03 * enough)) {
    const middle = Math.ceil(Math.sqrt(Math.max(1, tooFew) * enough) - 0.5);
    const labels = Math.min(enough - 1, Math.max(tooFew + 1, middle));
    if (await isEnough(labels)) enough = labels;
    else tooFew = labels;
  }
  return enough;
}
