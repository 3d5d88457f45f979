// What some labels would give, found by imagining the answers and running the audit's own estimator on them.

import { randomBinomial, randomGamma } from "d3-random";
import { memo } from "../../collections/memo.js";
import { sum } from "../../collections/sum.js";
import type { PacedMap } from "../../counts/query/control.js";
import type { CheckedCell, GroupCounts } from "../../counts/table.js";
import { reweigh, type Tally } from "../../counts/tally.js";
import { intervalOf } from "../../fairness/estimate.js";
import type { MetricName } from "../../fairness/metrics.js";
import { combine, judge, type Tolerance } from "../../fairness/verdict.js";
import { seededRandom } from "../../stats/random.js";
import { correctedGap } from "../corrected/nearly-point.js";
import { withAnswer } from "./belief.js";
import type { PlanModel, StratumSize, StratumView, Target } from "./plan-model.js";

export interface Forecast {
  /** The median width of the widest interval behind the criterion. */
  readonly width: number;
  readonly chanceOfVerdict: number;
}

export interface Forecaster {
  readonly targets: readonly Target[];
  readonly samplingStrata: readonly StratumSize[];
  /** Null where the metric has none, and so gets no verdict. */
  readonly toleranceFor: (metric: MetricName) => Tolerance | null;
  readonly seed: number;
  readonly map: PacedMap;
}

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

/** `more` lists the new labels in each sampling stratum. A single number stands for a simple random sample of that size. */
export async function forecast(
  { targets, samplingStrata, toleranceFor, seed, map }: Forecaster,
  more: readonly number[] | number,
  runs: number,
): Promise<Forecast> {
  const random = seededRandom(seed, "forecast");
  const [binomial, gamma] = [randomBinomial.source(random), randomGamma.source(random)];
  const multinomial = (count: number, weights: readonly number[]) => {
    let [left, rest] = [count, sum(weights, (weight) => weight)];
    return weights.map((weight, place) => {
      // The last weight equals the rest but for rounding, which differs between JavaScript engines.
      const drawn = place === weights.length - 1 || weight >= rest ? left : binomial(left, weight / rest)();
      [left, rest] = [left - drawn, rest - weight];
      return drawn;
    });
  };

  /** The sampling stratum's checked rows, real and imagined. Under a plan they are weighted up to the stratum's size. */
  function imagined(
    { samplingStratum, cell, answers }: StratumView,
    taken: readonly number[],
  ): CheckedCell[] {
    const { tally } = cell;
    const drawn = multinomial(
      taken[samplingStratum] ?? 0,
      answers.map(({ belief }) => gamma(belief)() + Number.MIN_VALUE),
    );
    const factor =
      typeof more === "number" ? 1 : tally.rows / (sum(drawn, Number) + sum(answers, ({ found }) => found));
    return answers.flatMap((answer, index) => {
      const rows = answer.found + (drawn[index] ?? 0);
      const scaled = reweigh(partOf(tally, rows), factor);
      return rows > 0 ? [{ ...withAnswer(cell, answer), complete: true, tally: scaled }] : [];
    });
  }

  const outcomes = await map(Array(runs), () => {
    const free = samplingStrata.map((samplingStratum) => samplingStratum.free);
    const taken =
      typeof more === "number"
        ? multinomial(more, free).map((rows, samplingStratum) => Math.min(rows, free[samplingStratum] ?? 0))
        : more;
    const contrastsFor = memo(({ viewsOf, contrastsIn }: PlanModel) =>
      contrastsIn(
        memo((group: GroupCounts) => ({
          ...group,
          // Any row may be among those checked, so each is given an answer. The correction reads only those of `checked`.
          cells: viewsOf(group).map(({ cell, answers: [first] }) => (first ? withAnswer(cell, first) : cell)),
          checked: viewsOf(group).flatMap((view) => imagined(view, taken)),
        })),
      ),
    );
    const gaps = targets.flatMap((target) => {
      const contrast = contrastsFor(target.model)(target);
      if (!contrast) return [];
      const gap = correctedGap(contrast, target.question.metric);
      const tolerance = toleranceFor(target.question.metric);
      const verdict = tolerance ? judge(gap, tolerance) : "undefined";
      return [{ span: intervalOf(gap.difference) ?? { low: 0, high: 0 }, verdict }];
    });
    const verdict = combine(gaps.map((gap) => gap.verdict));
    return {
      width: gaps.reduce((widest, { span }) => Math.max(widest, span.high - span.low), 0),
      decided: verdict === "exceeds" || (verdict === "within" && gaps.length === targets.length),
    };
  });
  const widths = outcomes.map(({ width }) => width).sort((first, second) => first - second);
  return {
    width: widths[runs >> 1] ?? 0,
    chanceOfVerdict: sum(outcomes, ({ decided }) => Number(decided)) / runs,
  };
}

/** The fewest new labels, to within about 3%, for which `widthOf` is at most `target`. Null if not even `most` will do. */
export async function labelsFor(
  target: number,
  most: number,
  widthOf: (labels: number) => Promise<number>,
): Promise<number | null> {
  if ((await widthOf(0)) <= target) return 0;
  if ((await widthOf(most)) > target) return null;
  let [tooFew, enough] = [0, most];
  while (enough - tooFew > Math.max(1, 0.03 * enough)) {
    const middle = Math.ceil(Math.sqrt(Math.max(1, tooFew) * enough) - 0.5);
    const labels = Math.min(enough - 1, Math.max(tooFew + 1, middle));
    if ((await widthOf(labels)) <= target) enough = labels;
    else tooFew = labels;
  }
  return enough;
}
